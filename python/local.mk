# The extension module of the Python package, which setup.py asks for. It holds both libraries and
# CUDA's runtime, so it loads where CUDA is not installed.

python_sources = %D%/native/arrays.c %D%/native/module.c %D%/native/options.c %D%/native/renderer.c
python_archives = packaging/libglsl2cuda-run.a packaging/libglsl2cuda.a
if HAVE_CUDA
python_cuda_libs = -L$(CUDA_LIBDIR) -lcudart_static -lrt
endif

%D%/_native.so: $(python_sources) %D%/native/native.h $(python_archives)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(COMPILE) $(PYTHON_CFLAGS) -shared -fPIC -fvisibility=hidden \
	    $(filter %.c %.a,$^) -o $@ $(AM_LDFLAGS) $(LDFLAGS) -s -Wl,--exclude-libs,ALL \
	    $(python_cuda_libs) $(RUNTIME_DEPENDENCIES)

CLEANFILES += %D%/_native.so
TESTS += tests/python.sh
EXTRA_DIST += pyproject.toml setup.py MANIFEST.in %D%/glsl2cuda %D%/native %D%/tests tests/python.sh

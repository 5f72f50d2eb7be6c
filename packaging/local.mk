# What `make install` adds to the two programs.

# Only the public API leaves the libraries. The version goes up in a release whose structs have grown,
# so that programs which are already built keep their own libraries.
PUBLIC_ONLY = $(AM_LDFLAGS) -version-info 1:0:0 -no-undefined -export-symbols-regex '^g2c_'

lib_LTLIBRARIES += libglsl2cuda.la libglsl2cuda-run.la
libglsl2cuda_la_SOURCES =
libglsl2cuda_la_LIBADD = libtranslator.la libsupport.la
libglsl2cuda_la_LDFLAGS = $(PUBLIC_ONLY)
libglsl2cuda_run_la_SOURCES =
libglsl2cuda_run_la_LIBADD = libruntime.la libsupport.la libglsl2cuda.la $(CUDA_LIBS)
libglsl2cuda_run_la_LDFLAGS = $(PUBLIC_ONLY)

# A static library is one object whose other symbols are local, so none clashes with a user's.
archivedir = $(libdir)
archive_DATA = %D%/libglsl2cuda.a %D%/libglsl2cuda-run.a
ARCHIVE = $(MKDIR_P) $(@D) && \
    $(LD) -r --whole-archive $(^:%.la=.libs/%.a) -o $(@:.a=.o) && \
    $(OBJCOPY) --wildcard --keep-global-symbol='g2c_*' $(@:.a=.o) && \
    rm -f $@ && $(AR) rcs $@ $(@:.a=.o) && rm $(@:.a=.o)
%D%/libglsl2cuda.a: libtranslator.la libsupport.la
	$(AM_V_GEN)$(ARCHIVE)
%D%/libglsl2cuda-run.a: libruntime.la libsupport.la
	$(AM_V_GEN)$(ARCHIVE)

include_HEADERS = translator/glsl2cuda.h runtime-viewer/glsl2cuda-run.h

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = %D%/glsl2cuda.pc %D%/glsl2cuda-run.pc
cmakedir = $(libdir)/cmake/glsl2cuda
cmake_DATA = %D%/glsl2cuda-config.cmake %D%/glsl2cuda-config-version.cmake
# Their paths are relative to libdir, so that an installed tree can be moved.
FROM_LIBDIR = realpath -ms --relative-to='$(libdir)'
$(pkgconfig_DATA) $(cmake_DATA): %: $(srcdir)/%.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) -e "s|@bindir[@]|`$(FROM_LIBDIR) '$(bindir)'`|" \
	    -e "s|@includedir[@]|`$(FROM_LIBDIR) '$(includedir)'`|" \
	    -e 's|@VERSION[@]|$(VERSION)|' -e 's|@CUDA_LIBS[@]|$(CUDA_LIBS)|' $< >$@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = %D%/completions/glsl2cuda %D%/completions/glsl2cuda-run

# The manual pages are the programs' own --help.
if HAVE_HELP2MAN
man_MANS = %D%/glsl2cuda.1 %D%/glsl2cuda-run.1 $(command_manuals)
command_manuals = %D%/glsl2cuda-run-render.1 %D%/glsl2cuda-run-filter.1 %D%/glsl2cuda-run-view.1 \
    %D%/glsl2cuda-run-compare.1 %D%/glsl2cuda-run-bench.1 %D%/glsl2cuda-run-conform.1 \
    %D%/glsl2cuda-run-textures.1
MANUAL = $(MKDIR_P) $(@D) && $(HELP2MAN) --no-info --version-string=$(VERSION) -o $@ ./$<
%D%/glsl2cuda.1: glsl2cuda$(EXEEXT)
	$(AM_V_GEN)$(MANUAL) --name='translate GLSL fragment shaders to CUDA'
%D%/glsl2cuda-run.1: glsl2cuda-run$(EXEEXT)
	$(AM_V_GEN)$(MANUAL) --name='render, view and compare GLSL shaders on CUDA, and filter films'
$(command_manuals): %D%/glsl2cuda-run-%.1: glsl2cuda-run$(EXEEXT)
	$(AM_V_GEN)$(MANUAL) --name='the command $*' --help-option='$* --help'
endif

CLEANFILES += $(archive_DATA) $(pkgconfig_DATA) $(cmake_DATA) $(man_MANS)
EXTRA_DIST += %D%/glsl2cuda.pc.in %D%/glsl2cuda-run.pc.in %D%/glsl2cuda-config.cmake.in \
    %D%/glsl2cuda-config-version.cmake.in

# Check units: one program a file, each with the shared main.

check_LTLIBRARIES += %D%/libunit.la
%C%_libunit_la_SOURCES = %D%/main.c %D%/unit.h
%C%_libunit_la_LIBADD = $(CHECK_LIBS)

# What a program links unless it sets its own _LDADD, as those that test the runtime do.
LDADD = %D%/libunit.la libtranslator.la libsupport.la
RUNTIME_UNIT_LIBS = %D%/libunit.la $(RUNTIME_LIBS)

check_PROGRAMS += $(UNITS)
TESTS += $(UNITS)

# The unit NAME is built from NAME.c.
UNITS =
UNITS += %D%/project
UNITS += %D%/runtime
%C%_runtime_LDADD = $(RUNTIME_UNIT_LIBS)
UNITS += %D%/batch
%C%_batch_LDADD = $(RUNTIME_UNIT_LIBS)
if HAVE_CUDA
UNITS += %D%/cuda
%C%_cuda_LDADD = $(RUNTIME_UNIT_LIBS)
endif
UNITS += %D%/gl
%C%_gl_LDADD = $(RUNTIME_UNIT_LIBS)
UNITS += %D%/check %D%/messages %D%/preprocess %D%/parse
EXTRA_DIST += %D%/syntax.h

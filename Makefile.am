# The whole build. Each directory's local.mk adds its own files to the lists that start here.

ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE $(JANSSON_CFLAGS) $(PICTURE_CFLAGS) $(XXHASH_CFLAGS) \
    $(KISSFFT_CFLAGS) $(GL_CFLAGS) $(SDL_CFLAGS) $(CUDA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fno-semantic-interposition $(WARNING_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
lib_LTLIBRARIES =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md CHANGELOG.md LICENSE bootstrap docs shaders

# The programs and the tests link these archives, so they need none of our libraries at run time.
noinst_LTLIBRARIES = libsupport.la libtranslator.la libruntime.la libcli.la

libtranslator_la_SOURCES =
nodist_libtranslator_la_SOURCES =
libtranslator_la_LIBADD = $(JANSSON_LIBS) -lm

libsupport_la_SOURCES =

# For the programs alone.
libcli_la_SOURCES =
libcli_la_LIBADD = -lm

libruntime_la_SOURCES =
nodist_libruntime_la_SOURCES =
RUNTIME_DEPENDENCIES = $(PICTURE_LIBS) $(XXHASH_LIBS) $(KISSFFT_LIBS) $(GL_LIBS) $(JANSSON_LIBS) -ldl -lm
libruntime_la_LIBADD = $(RUNTIME_DEPENDENCIES) $(CUDA_LIBS)

# libtool drops the path to CUDA's libraries from an archive, so each program names it again.
RUNTIME_LIBS = libruntime.la libtranslator.la libsupport.la $(CUDA_LIBS)

# Makes a C file with each prerequisite as a text: a.cu gives embedded_a_cu.
EMBED = $(MKDIR_P) $(@D) && for file in $^; do \
	    echo "const char embedded_`basename $$file | tr . _`[] = {" && \
	    od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g' && echo '0};' || exit; \
	done > $@.part && mv $@.part $@

include compat-header/local.mk
include support/local.mk
include translator/local.mk
include translator/base/local.mk
include translator/syntax/local.mk
include translator/project/local.mk
include translator/check/local.mk
include translator/lower/local.mk
include translator/emit/local.mk
include translator/ir/local.mk
include translator/cli/local.mk
include runtime-viewer/local.mk
include runtime-viewer/app/local.mk
include runtime-viewer/conform/local.mk
include runtime-viewer/backend/gl/local.mk
include runtime-viewer/compare/local.mk
include runtime-viewer/view/local.mk
include packaging/local.mk
include runtime-viewer/conform/generated/local.mk
include tests/local.mk
include python/local.mk
include tests/unit/local.mk
include tests/header/local.mk
include tests/viewer/local.mk
include tests/fuzz/local.mk
include tests/random/local.mk

# For .ci/lint.
.PHONY: lint-flags
lint-flags:
	@echo -std=c11 $(DEFS) -I$(abs_top_srcdir) -I$(abs_top_builddir) $(AM_CPPFLAGS) \
	    -I$(abs_top_srcdir)/runtime-viewer $(PYTHON_CFLAGS:-I%=-isystem %)

# For tests/fuzz/run.
.PHONY: built-sources
built-sources: $(BUILT_SOURCES)

# The test harness. Every test prints TAP, so that the summary counts single checks.

TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SOURCE_DIR='$(abs_top_srcdir)' BUILD_DIR='$(abs_top_builddir)' \
    NVCC='$(NVCC)' XDG_CACHE_HOME='$(TEST_CACHE)';
TEST_CACHE = $(abs_top_builddir)/tests/cache

TESTS += %D%/harness.sh
EXTRA_DIST += %D%/tap.sh %D%/harness.sh

clean-local:
	rm -rf tests/cache

TESTS += %D%/cases.sh %D%/errors.sh %D%/snapshots.sh %D%/cli.sh %D%/dialects.sh %D%/examples.sh \
    %D%/porting.sh
EXTRA_DIST += %D%/cases.sh %D%/errors.sh %D%/snapshots.sh %D%/cli.sh %D%/dialects.sh \
    %D%/examples.sh %D%/porting.sh %D%/render.sh %D%/cases %D%/errors %D%/snapshots

TESTS += %D%/limits.sh %D%/untrusted.sh %D%/saved-files.sh %D%/overwriting.sh
EXTRA_DIST += %D%/limits.sh %D%/untrusted.sh %D%/saved-files.sh %D%/overwriting.sh
check_PROGRAMS += %D%/localised-host
%C%_localised_host_LDADD = libtranslator.la libsupport.la

TESTS += %D%/ir.sh %D%/levels.sh %D%/docs.sh %D%/released.sh
EXTRA_DIST += %D%/ir.sh %D%/ir %D%/levels.sh %D%/docs.sh %D%/released.sh %D%/released
TESTS += %D%/port/constants.sh %D%/port/common.sh %D%/port/pipeline.sh \
    %D%/port/macros.sh
EXTRA_DIST += %D%/port

.PHONY: update-snapshots
update-snapshots: all
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/%D%/snapshots.sh --update
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/%D%/ir.sh --update
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/%D%/docs.sh --update

RUNTIME_TESTS = %D%/runtime/passes.sh %D%/runtime/samplers.sh %D%/runtime/render.sh \
    %D%/runtime/rows.sh %D%/runtime/frames.sh %D%/runtime/films.sh %D%/runtime/gpu.sh
TESTS += $(RUNTIME_TESTS)
EXTRA_DIST += $(RUNTIME_TESTS) %D%/runtime/helpers.sh

TESTS += %D%/runtime/tables.sh
EXTRA_DIST += %D%/runtime/tables.sh %D%/runtime/two_streams.cu
check_PROGRAMS += %D%/runtime/two_renderers
%C%_runtime_two_renderers_LDADD = $(RUNTIME_LIBS)

if HAVE_CUDA
check_PROGRAMS += %D%/runtime/cuda_caller %D%/runtime/cuda_stream
%C%_runtime_cuda_caller_LDADD = $(RUNTIME_LIBS)
%C%_runtime_cuda_stream_LDADD = $(RUNTIME_LIBS)
endif

TESTS += %D%/conform.sh
EXTRA_DIST += %D%/conform.sh %D%/conform
EXTRA_DIST += %D%/benchmarks

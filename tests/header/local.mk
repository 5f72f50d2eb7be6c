# Tests of glsl_compat.cuh.

check_PROGRAMS += %D%/uses
%C%_uses_LDADD = libtranslator.la libsupport.la

if HAVE_CUDA
check_PROGRAMS += %D%/cuda-compile
%C%_cuda_compile_LDADD = $(CUDA_LIBS)
endif

UNITS += %D%/table
TESTS += %D%/header.sh %D%/generated.sh %D%/toolkit.sh
EXTRA_DIST += %D%/header.sh %D%/generated.sh %D%/toolkit.sh %D%/kernels.cu

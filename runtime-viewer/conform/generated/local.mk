# The suite that `glsl2cuda-run conform` generates from the table of built-ins.

glsl2cuda_run_SOURCES += \
    %D%/batch.c \
    %D%/batch.h \
    %D%/maths.c \
    %D%/probe.c \
    %D%/probe.h \
    %D%/sampling.c \
    %D%/sampling.h \
    %D%/suite.c \
    %D%/suite.h \
    %D%/swizzles.c \
    %D%/textures.c

# glsl2cuda-run conform. The readers are a library of their own, for the fuzz target's sake.

noinst_LTLIBRARIES += %D%/libreaders.la
%C%_libreaders_la_SOURCES = %D%/deqp.h %D%/deqp_build.c %D%/deqp_read.c %D%/piglit.c \
    %D%/suite.c %D%/suite.h

glsl2cuda_run_SOURCES += %D%/perform.c %D%/report.c %D%/run.c %D%/run.h

# The program glsl2cuda, and the options that it shares with glsl2cuda-run.

libcli_la_SOURCES += %D%/options.c %D%/options.h

bin_PROGRAMS += glsl2cuda
glsl2cuda_SOURCES = %D%/main.c %D%/command.c %D%/command.h %D%/plan.c %D%/plan.h %D%/job.c \
    %D%/job.h %D%/conflicts.c %D%/conflicts.h %D%/exports.c %D%/exports.h \
    %D%/workers.c %D%/workers.h
glsl2cuda_LDADD = libcli.la libtranslator.la libsupport.la

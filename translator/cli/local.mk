# The program glsl2cuda, and what it shares with glsl2cuda-run.

libsupport_la_SOURCES += %D%/cores.c %D%/cores.h %D%/files.c %D%/files.h %D%/options.c \
    %D%/options.h

bin_PROGRAMS += glsl2cuda
glsl2cuda_SOURCES = %D%/main.c %D%/command.c %D%/command.h %D%/plan.c %D%/plan.h %D%/job.c \
    %D%/job.h %D%/conflicts.c %D%/conflicts.h
glsl2cuda_LDADD = libsupport.la libtranslator.la

# The program glsl2cuda, and what it shares with glsl2cuda-run.

libsupport_la_SOURCES += %D%/files.c %D%/files.h %D%/options.c %D%/options.h

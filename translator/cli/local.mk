# The program glsl2cuda, and the options that it shares with glsl2cuda-run.

libcli_la_SOURCES += %D%/options.c %D%/options.h

bin_PROGRAMS += glsl2cuda
glsl2cuda_SOURCES = %D%/main.c %D%/command.c %D%/command.h %D%/plan.c %D%/plan.h %D%/job.c \
    %D%/job.h %D%/conflicts.c %D%/conflicts.h %D%/exports.c %D%/exports.h \
    %D%/project.c %D%/project.h %D%/workers.c %D%/workers.h
glsl2cuda_LDADD = libcli.la libtranslator.la libsupport.la

# What --project writes.
PROJECT_TEMPLATE = %D%/template/CMakeLists.txt.in %D%/template/files.cpp.in \
    %D%/template/files.h.in %D%/template/main.cu.in
EXTRA_DIST += $(PROJECT_TEMPLATE)
nodist_glsl2cuda_SOURCES = %D%/template.c
CLEANFILES += %D%/template.c

%D%/template.c: $(PROJECT_TEMPLATE)
	$(AM_V_GEN)$(EMBED)

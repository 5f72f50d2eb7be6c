# The CUDA printer.

libtranslator_la_SOURCES += \
    %D%/comments.c \
    %D%/common.c \
    %D%/declarations.c \
    %D%/emit.h \
    %D%/expressions.c \
    %D%/file.c \
    %D%/global_names.def \
    %D%/guards.c \
    %D%/inputs.c \
    %D%/kernel.c \
    %D%/keywords.def \
    %D%/macro_names.def \
    %D%/macros.c \
    %D%/names.c \
    %D%/parts.c \
    %D%/passes.c \
    %D%/pipeline.c \
    %D%/premises.c \
    %D%/printer.h \
    %D%/reserved.c \
    %D%/statements.c \
    %D%/values.c \
    %D%/writer.c

EXTRA_DIST += %D%/find-taken-names

.PHONY: update-taken-names
update-taken-names: glsl_compat.cuh
	$(srcdir)/%D%/find-taken-names glsl_compat.cuh

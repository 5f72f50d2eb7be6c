# The CUDA printer.

libtranslator_la_SOURCES += \
    %D%/comments.c \
    %D%/declarations.c \
    %D%/emit.h \
    %D%/expressions.c \
    %D%/file.c \
    %D%/guards.c \
    %D%/kernel.c \
    %D%/names.c \
    %D%/passes.c \
    %D%/printer.h \
    %D%/reserved.c \
    %D%/reserved_words.h \
    %D%/statements.c \
    %D%/values.c \
    %D%/writer.c

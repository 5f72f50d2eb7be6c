libruntime_la_SOURCES += %D%/context.c %D%/draw.c %D%/gl.c %D%/gl.h %D%/kernel.c %D%/text.c \
    %D%/text.h %D%/texture.c

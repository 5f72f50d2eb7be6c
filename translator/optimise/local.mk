# The optimiser.

libtranslator_la_SOURCES += \
    %D%/costs.c \
    %D%/frames.c \
    %D%/frames.h \
    %D%/loops.c \
    %D%/optimise.c \
    %D%/optimise.h \
    %D%/optimiser.h \
    %D%/pipes.c \
    %D%/prepare.c \
    %D%/rejoin.c \
    %D%/slots.c \
    %D%/stages.c

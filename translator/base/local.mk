# Memory, names, sources and messages.

libtranslator_la_SOURCES += \
    %D%/buffer.c %D%/buffer.h %D%/context.c %D%/context.h \
    %D%/diagnostics.c %D%/diagnostics.h %D%/files.c %D%/files.h \
    %D%/hash.h %D%/table.c %D%/table.h \
    %D%/limits.h %D%/messages.c %D%/source.c %D%/source.h \
    %D%/spelling.c %D%/spelling.h %D%/utf8.c %D%/utf8.h

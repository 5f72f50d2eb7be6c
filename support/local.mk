# What the libraries and the programs share.

libsupport_la_SOURCES += %D%/files.c %D%/files.h %D%/inputs.c %D%/inputs.h %D%/paths.c \
    %D%/paths.h %D%/threads.c %D%/threads.h

libcli_la_SOURCES += %D%/cli/messages.c %D%/cli/messages.h %D%/cli/options.c %D%/cli/options.h

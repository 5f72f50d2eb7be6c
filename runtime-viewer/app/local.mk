# What glsl2cuda-run's commands share.

glsl2cuda_run_SOURCES += %D%/arguments.h %D%/batch.c %D%/batch.h %D%/cell.c %D%/cell.h \
    %D%/feed.c %D%/feed.h \
    %D%/film_feed.c %D%/font.c %D%/font.h %D%/picture_feed.c \
    %D%/setup.c %D%/setup.h %D%/sheet.c %D%/sheet.h %D%/status.c %D%/status.h \
    %D%/table.c %D%/table.h

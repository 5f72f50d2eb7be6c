# What glsl2cuda-run's commands share.

glsl2cuda_run_SOURCES += %D%/arguments.h %D%/batch.c %D%/batch.h %D%/feed.c %D%/feed.h \
    %D%/film_feed.c %D%/font.c %D%/font.h %D%/picture_feed.c \
    %D%/setup.c %D%/setup.h %D%/status.c %D%/status.h

glsl2cuda_run_SOURCES += runtime-viewer/cli/compare.c %D%/comparison.c %D%/comparison.h \
    %D%/difference.c %D%/difference.h %D%/report.c

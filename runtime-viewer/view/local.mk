glsl2cuda_run_SOURCES += runtime-viewer/cli/view.c %D%/audio.c %D%/audio.h %D%/cuda_interop.c \
    %D%/frames.c %D%/input.c %D%/keys.c %D%/knobs.c %D%/knobs.h \
    %D%/overlay.c %D%/paint.c %D%/paint.h %D%/panels.c %D%/reload.c %D%/screen.c %D%/screen.h \
    %D%/view.c %D%/view.h %D%/watch.c %D%/watch.h %D%/window.c %D%/worker.c %D%/worker.h

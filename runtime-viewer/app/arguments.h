/* What the user asked of a command. */
#ifndef G2C_RUN_APP_ARGUMENTS_H
#define G2C_RUN_APP_ARGUMENTS_H

#include "runtime-viewer/graph/settings.h"

enum { MAX_OWN_OPTIONS = 16 };

typedef struct Arguments {
    char *const *inputs;
    size_t input_count;
    const char *source;     /* what `filter` feeds to the first shader, or NULL */
    const char *out;        /* -o, or NULL */
    g2c_run_options run;    /* `backend` is NULL for auto */
    unsigned width, height; /* the command's default unless `size_given` */
    bool size_given, fps_given;
    double time, fps;
    unsigned frames; /* 0 unless given */
    float mouse[4];
    int debug_pixel[2]; /* -1, -1 unless given */
    double date;
    unsigned jobs;     /* -j; by default the usable cores */
    Settings settings; /* --set */
    g2c_message_style style;
    bool shader_chosen; /* by --shader */
    /* The command's own options, in its order: the value, "" for a flag, or NULL if not given. */
    const char *own[MAX_OWN_OPTIONS];
} Arguments;

#endif

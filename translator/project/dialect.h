/* The hosts that fragment shaders are written for. */
#ifndef G2C_PROJECT_DIALECT_H
#define G2C_PROJECT_DIALECT_H

#include "translator/project/draft.h"

typedef struct Dialect {
    const char *name;
    /* `trial` has been read on the guess that the file is of the commonest dialect. */
    bool (*recognises)(const Draft *trial);
    /* Finishes every pass. `image` is a draft of the Image pass, which need not be used. */
    void (*load)(Draft *image, const Survey *trial);
    Language language;
    g2c_define macro;      /* one that the host defines, if it has a name */
    const HostName *names; /* offered to every pass; NULL, or ends with a zeroed row */
    g2c_input sampler;     /* how a picture is read where the shader does not say */
    bool opaque;
} Dialect;

extern const Dialect shadertoy_dialect, plain_dialect, sandbox_dialect, glslviewer_dialect,
    twigl_dialect, isf_dialect, transition_dialect, bonzomatic_dialect;

/* Without #version: a version that has both the old and the new way to say most things. */
#define ANY_VERSION                                                                                \
    { .version = 330, .compatibility = true }
#define WEBGL_1                                                                                    \
    { .version = 100, .es = true }

#endif

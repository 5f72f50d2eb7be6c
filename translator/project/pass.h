/* One parsed pass, with what its host gives it: all that the later steps know of a dialect. */
#ifndef G2C_PROJECT_PASS_H
#define G2C_PROJECT_PASS_H

#include "translator/syntax/ast.h"

/* A name that a dialect's host gives a meaning to. */
typedef struct HostName {
    const char *name;
    const char *declaration; /* GLSL for the prelude; NULL where the author declares it */
    g2c_role role;           /* of a uniform */
    unsigned channel;
    bool always;          /* declared even where the shader does not name it */
    const double *values; /* a uniform's default; a single value fills a vector */
    unsigned value_count;
} HostName;

typedef LIST(HostName) HostNameList;

typedef struct Pass {
    g2c_pass info; /* kind, name, inputs and glsl; the later steps fill in the rest */
    /* What the host declares: GLSL in a scope around the author's, who may declare its names again.
     * Only what is used is printed, apart from uniforms that are no arrays, structs or samplers. */
    Unit *prelude; /* or NULL */
    Unit *unit;    /* the author's text, after Common */
    /* Defines `void gl_shade(vec2 gl_coord, inout vec4 gl_color)`, out of the author's macros'
     * reach, which calls the entry point. The shader's own outputs, if it has any, are the result;
     * otherwise gl_color is. It may assign to the shader's `in` variables. NULL for a library. */
    Unit *entry;
    const char *entry_name;      /* the function that the author must define */
    const char *entry_signature; /* for messages */
    HostNameList host_names;
    g2c_input own_sampler;  /* how a sampler that the author declares is read */
    LIST(g2c_input) inputs; /* what info.inputs points to */
} Pass;

/* Puts the input on the first channel from `first` on that no name has taken, and returns it. */
unsigned pass_add_input(Context *cx, Pass *pass, unsigned first, g2c_input input);

/* As the reflection and the header spell it. */
const char *role_name(g2c_role role);

/* Respells the host's private gl_ names, a prefix that a driver keeps for itself. */
const char *with_legal_names(Context *cx, const char *text);

#endif

/* Turns an input, in any dialect, into parsed passes. */
#ifndef G2C_PROJECT_PROJECT_H
#define G2C_PROJECT_PROJECT_H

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

typedef struct Pass {
    g2c_pass info; /* kind, name, inputs and glsl; the later stages fill in the rest */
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
    LIST(HostName) host_names;
    LIST(g2c_input) inputs; /* what info.inputs points to */
} Pass;

typedef struct Project {
    Source *source;
    const struct Dialect *dialect;
    const char *dialect_name;
    const char *title, *author, *id; /* each may be NULL */
    bool opaque;
    size_t shader_count;
    LIST(Pass) passes;        /* in the order in which they run */
    const char *preprocessed; /* under -E, in place of the passes */
    LIST(g2c_file) files;     /* under --unpack, likewise */
} Project;

/* Returns false after an error. */
bool project_load(Context *cx, const char *path, const char *text, size_t size, Project *project);

/* Once a pass's uniforms are laid out: gives them their roles and channels, adds inputs for the
 * author's own samplers, and writes the defaults that the dialect keeps outside the GLSL. */
void project_bind_uniforms(Context *cx, const Project *project, Pass *pass, g2c_uniform *uniforms,
                           void *defaults);

#endif

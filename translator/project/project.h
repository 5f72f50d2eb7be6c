/* Turns an input, in any dialect, into parsed passes. */
#ifndef G2C_PROJECT_PROJECT_H
#define G2C_PROJECT_PROJECT_H

#include "translator/project/pass.h"

typedef struct Project {
    Source *source;
    const struct Dialect *dialect;
    const char *dialect_name;
    const char *name_space;          /* once the passes are named */
    const char *title, *author, *id; /* each may be NULL */
    bool opaque;
    size_t shader_count;
    LIST(Pass) passes;             /* in the order in which they run */
    const char *preprocessed;      /* under -E, in place of the passes */
    LIST(g2c_file) files;          /* under --unpack, likewise */
    HostNameList exposed;          /* the uniforms that take the place of constants */
    LIST(const Name *) overridden; /* what the options found to replace */
} Project;

/* `project` starts zeroed, but for `exposed`. Returns false after an error. */
bool project_load(Context *cx, const char *path, const char *text, size_t size, Project *project);

/* For a name in an option that the shader does not have. */
void report_unmatched_option(Context *cx, const Project *project, const char *code,
                             const char *text);

/* NULL, or what is wrong with the dialect or the version that the options name. */
const char *project_check_options(const g2c_options *options);

#endif

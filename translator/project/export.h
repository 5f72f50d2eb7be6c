/* ShaderToy's JSON, in each of the shapes that the site and its API have given it. */
#ifndef G2C_PROJECT_EXPORT_H
#define G2C_PROJECT_EXPORT_H

#include "translator/project/project.h"

typedef struct Tab {
    g2c_pass_kind kind;
    const char *name;
    Source *source;
    g2c_input inputs[G2C_CHANNEL_COUNT]; /* `pass` is an index into the tabs */
} Tab;

typedef struct Export {
    Source *common; /* or NULL */
    LIST(Tab) tabs; /* in the order in which they run */
} Export;

/* What follows the opening white space. */
const char *text_start(const Source *source);

bool is_json(const Source *source);

/* Reads the shader that the options choose, and sets the project's title, author, id and count. */
bool export_read(Context *cx, Project *project, Export *export);

/* Whether the path names one of ShaderToy's stock pictures that have a red channel only. */
bool is_red_only_picture(const char *path);

#endif

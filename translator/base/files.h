/* Reads the files that a shader refers to. */
#ifndef G2C_BASE_FILES_H
#define G2C_BASE_FILES_H

#include "translator/base/source.h"

/* Adds the file to the context's dependencies. Reports a failure at `from`, and returns NULL. */
Source *source_read(Context *cx, const char *path, Location from);

/* `name` as seen from the directory that holds the file `anchor`. */
const char *path_beside(Context *cx, const char *anchor, const char *name);

#endif

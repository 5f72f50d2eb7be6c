/* Finds the file that a shader names. */
#ifndef G2C_RUN_MEDIA_LOCATE_H
#define G2C_RUN_MEDIA_LOCATE_H

#include "runtime-viewer/base/error.h"

typedef struct MediaSearch {
    const char *media_dir; /* or NULL */
    const char *shader_path;
    bool confined; /* no name leads out of those two folders, not even through a link */
} MediaSearch;

/* Tries the name, and then its last part, in the media folder and beside the shader. Returns a
 * path for free(). */
char *media_locate(const MediaSearch *search, const char *name, Error *error);

#endif

/* What a path names. */
#ifndef G2C_SUPPORT_PATHS_H
#define G2C_SUPPORT_PATHS_H

#include <limits.h>
#include <stdbool.h>

bool is_directory(const char *path);

/* A device, a pipe, or a name such as /dev/stdout: it is written to, never replaced. */
bool is_stream(const char *path);

/* Whether both exist and are one file or directory. */
bool same_file(const char *a, const char *b);

/* Where writing to `path` would land once its missing folders are made: an absolute path without
 * symbolic links or dots, as from `realpath -m`. A failure leaves its cause in errno. */
bool path_resolve(const char *path, char place[PATH_MAX]);

/* The dot that opens the extension, or the path's end if there is none. */
const char *path_extension(const char *path);

/* Whatever its case. The list ends with NULL; its entries have their dots. */
bool has_extension(const char *path, const char *const *extensions);

#endif

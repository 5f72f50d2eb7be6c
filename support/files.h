/* Reading, finding and safely writing files. A function that fails leaves the cause in errno. */
#ifndef G2C_SUPPORT_FILES_H
#define G2C_SUPPORT_FILES_H

#include "support/paths.h"

#include <stddef.h>
#include <stdio.h>

/* Returns the bytes, NUL-terminated, for the caller to free. "-" is standard input. */
char *file_read(const char *path, size_t *size);

/* Zeroed, it is empty. */
typedef struct PathList {
    char **paths;
    size_t count;
} PathList;

extern const char *const shader_extensions[];

/* Appends, in sorted order, the files under `directory` that have one of the extensions. Each path
 * starts with `directory`. Hidden entries are passed over. */
bool find_files(const char *directory, const char *const *extensions, PathList *list);
bool path_list_add(PathList *list, const char *path);
void path_list_free(PathList *list);

/* A file that replaces `path` whole or not at all. A stream is written directly. */
typedef struct Output {
    FILE *stream;
    char *temporary; /* what `stream` writes, with the same extension; NULL for a device or pipe */
    char *path;
} Output;

/* Makes missing directories. End each opened output with one of the two calls below. */
bool output_open(Output *output, const char *path);
bool output_commit(Output *output);
void output_abandon(Output *output);

bool file_holds(const char *path, const void *bytes, size_t size);

/* Whether something else is at the path already. */
bool file_differs(const char *path, const void *bytes, size_t size);

/* Writes through an Output, unless the file already holds these bytes. */
bool file_write(const char *path, const void *bytes, size_t size);

#endif

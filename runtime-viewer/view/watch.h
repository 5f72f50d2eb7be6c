/* Notices when files are saved.
 *
 * It asks for each path's status, rather than for notifications. That sees through renames and
 * links, and works on network file systems too. */
#ifndef G2C_RUN_VIEW_WATCH_H
#define G2C_RUN_VIEW_WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

/* Changes whenever the file does. Zero for a missing file. */
typedef unsigned long long Stamp;
Stamp file_stamp(const char *path);

typedef struct WatchedFile {
    char *path;
    Stamp read, seen; /* when it was last read, and at the last look */
} WatchedFile;

/* Zeroed, it is empty. */
typedef struct Watch {
    WatchedFile *files;
    size_t count;
    struct timespec read_at;
} Watch;

/* Call this just before the files are read. */
void watch_reset(Watch *watch);

/* Adds a file that has been read since the reset. One that has changed since counts as saved. */
void watch_add(Watch *watch, const char *path);

/* Whether a file has changed, and then stayed as it is since the call before this one. */
bool watch_saved(Watch *watch);

void watch_free(Watch *watch);

#endif

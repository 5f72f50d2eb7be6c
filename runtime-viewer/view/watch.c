/* Notices when files are saved. */
#include "runtime-viewer/view/watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

Stamp file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    const long long facts[] = {status.st_ino,         status.st_size,
                               status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                               status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts);
}

void watch_reset(Watch *watch) {
    clock_gettime(CLOCK_REALTIME_COARSE, &watch->read_at); /* the clock that dates files */
    for (size_t i = 0; i < watch->count; i++)
        watch->files[i].read = watch->files[i].seen = file_stamp(watch->files[i].path);
}

static bool changed_since(const char *path, struct timespec moment) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    return status.st_ctim.tv_sec != moment.tv_sec ? status.st_ctim.tv_sec > moment.tv_sec
                                                  : status.st_ctim.tv_nsec >= moment.tv_nsec;
}

void watch_add(Watch *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++)
        if (strcmp(watch->files[i].path, path) == 0)
            return;
    WatchedFile *files = reallocarray(watch->files, watch->count + 1, sizeof *files);
    if (!files)
        return;
    watch->files = files;
    Stamp stamp = file_stamp(path);
    WatchedFile file = {strdup(path), changed_since(path, watch->read_at) ? 0 : stamp, stamp};
    if (file.path)
        files[watch->count++] = file;
}

bool watch_saved(Watch *watch) {
    bool changed = false, settled = true;
    for (size_t i = 0; i < watch->count; i++) {
        WatchedFile *file = &watch->files[i];
        Stamp stamp = file_stamp(file->path);
        changed |= stamp != file->read;
        settled &= stamp == file->seen;
        file->seen = stamp;
    }
    return changed && settled;
}

void watch_free(Watch *watch) {
    for (size_t i = 0; i < watch->count; i++)
        free(watch->files[i].path);
    free(watch->files);
    *watch = (Watch){0};
}

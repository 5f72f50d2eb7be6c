/* Files are known by their inodes, so that no link or spelling hides one. */
#include "support/inputs.h"

#include "support/paths.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct FileId {
    dev_t device;
    ino_t inode;
} FileId;

static int compare_ids(const void *left, const void *right) {
    const FileId *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

bool inputs_add(Inputs *inputs, const char *path) {
    struct stat status;
    int failed = strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status);
    if (failed || !S_ISREG(status.st_mode))
        return true;
    FileId *id = malloc(sizeof *id);
    if (!id)
        return false;
    *id = (FileId){status.st_dev, status.st_ino};
    FileId *const *kept = tsearch(id, &inputs->tree, compare_ids);
    if (!kept || *kept != id)
        free(id);
    return kept != NULL;
}

bool inputs_add_all(Inputs *inputs, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (paths[i] && !inputs_add(inputs, paths[i]))
            return false;
    return true;
}

bool would_overwrite(const Inputs *inputs, const char *output) {
    char place[PATH_MAX];
    struct stat status;
    return path_resolve(output, place) && stat(place, &status) == 0 &&
           tfind(&(FileId){status.st_dev, status.st_ino}, &inputs->tree, compare_ids);
}

void inputs_free(Inputs *inputs) {
    tdestroy(inputs->tree, free);
    inputs->tree = NULL;
}

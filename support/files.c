/* Reading, finding and safely writing files. */
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Ends the reading of an endless stream. */
enum { LARGEST_FILE = 512 << 20 };

const char *const shader_extensions[] = {".glsl", ".frag", ".fs", ".fsh", ".json", NULL};

static char *read_stream(FILE *stream, size_t *size) {
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16; capacity <= LARGEST_FILE; capacity *= 2) {
        char *larger = realloc(bytes, capacity + 1);
        if (!larger)
            break;
        bytes = larger;
        *size += fread(bytes + *size, 1, capacity - *size, stream);
        if (ferror(stream))
            break;
        if (*size < capacity) {
            bytes[*size] = '\0';
            return bytes;
        }
        errno = EFBIG;
    }
    free(bytes);
    return NULL;
}

char *file_read(const char *path, size_t *size) {
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, size);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return NULL;
    char *bytes = read_stream(stream, size);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return bytes;
}

bool path_list_add(PathList *list, const char *path) {
    char **paths = reallocarray(list->paths, list->count + 1, sizeof *paths);
    if (!paths)
        return false;
    list->paths = paths;
    return (paths[list->count++] = strdup(path)) != NULL;
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool find_files(const char *directory, const char *const *extensions, PathList *list) {
    char *roots[] = {(char *)directory, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
    if (!walk)
        return false;
    int cause = 0;
    for (FTSENT *entry; !cause && (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            cause = entry->fts_errno;
        else if (entry->fts_info == FTS_F && has_extension(entry->fts_name, extensions))
            cause = path_list_add(list, entry->fts_path) ? 0 : ENOMEM;
    }
    fts_close(walk);
    errno = cause;
    return !cause;
}

void path_list_free(PathList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (PathList){0};
}

/* A failure shows when the file is opened. */
static void make_parents(const char *path) {
    char parent[PATH_MAX];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
        if (snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path) < PATH_MAX)
            mkdir(parent, 0777);
}

static bool open_temporary(Output *output) {
    static atomic_uint serial;
    const char *path = output->path;
    do {
        char *name;
        if (asprintf(&name, "%.*s.part-%d-%u%s", (int)(basename(path) - path), path, getpid(),
                     serial++, path_extension(path)) < 0)
            return false;
        free(output->temporary);
        output->temporary = name;
        output->stream = fopen(output->temporary, "wbxe");
    } while (!output->stream && errno == EEXIST);
    return output->stream != NULL;
}

bool output_open(Output *output, const char *path) {
    *output = (Output){0};
    make_parents(path);
    if (is_stream(path) || is_directory(path))
        return (output->stream = fopen(path, "abe")) != NULL;

    /* A symbolic link stays one, and a replaced file keeps its permissions. */
    char place[PATH_MAX];
    if (!path_resolve(path, place) || !(output->path = strdup(place)) || !open_temporary(output)) {
        output_abandon(output);
        return false;
    }
    struct stat status;
    if (stat(place, &status) == 0)
        fchmod(fileno(output->stream), status.st_mode & ACCESSPERMS);
    return true;
}

static void output_release(Output *output) {
    free(output->temporary);
    free(output->path);
    *output = (Output){0};
}

bool output_commit(Output *output) {
    bool written = !ferror(output->stream);
    written &= fclose(output->stream) == 0;
    output->stream = NULL;
    if (!written || (output->temporary && rename(output->temporary, output->path) != 0)) {
        output_abandon(output);
        return false;
    }
    output_release(output);
    return true;
}

void output_abandon(Output *output) {
    int cause = errno;
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    output_release(output);
    errno = cause;
}

bool file_holds(const char *path, const void *bytes, size_t size) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != size)
        return false;
    size_t old_size;
    char *old = file_read(path, &old_size);
    bool same = old && old_size == size && memcmp(old, bytes, size) == 0;
    free(old);
    return same;
}

bool file_differs(const char *path, const void *bytes, size_t size) {
    char place[PATH_MAX];
    return path_resolve(path, place) && access(place, F_OK) == 0 && !file_holds(place, bytes, size);
}

bool file_write(const char *path, const void *bytes, size_t size) {
    if (!is_stream(path) && file_holds(path, bytes, size))
        return true;
    Output output;
    if (!output_open(&output, path))
        return false;
    fwrite(bytes, 1, size, output.stream);
    return output_commit(&output);
}

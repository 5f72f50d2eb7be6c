/* Finds the file that a shader names. */
#include "runtime-viewer/media/locate.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_inside(const char *path, const char *folder) {
    char real_path[PATH_MAX], real_folder[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(folder, real_folder))
        return false;
    size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 && real_path[length] == '/';
}

static bool find_in(const char *folder, const char *name, bool confined, char path[PATH_MAX]) {
    const char *const spellings[] = {name + strspn(name, "/"), basename(name)};
    for (size_t i = 0; folder && i < 2; i++)
        if (snprintf(path, PATH_MAX, "%s/%s", folder, spellings[i]) < PATH_MAX && is_file(path) &&
            (!confined || is_inside(path, folder)))
            return true;
    return false;
}

/* The name comes from a stranger, and goes to a terminal. */
static void fail_missing(const MediaSearch *search, const char *name, Error *error) {
    char shown[512];
    snprintf(shown, sizeof shown, "%s", name);
    for (char *c = shown; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    fail(error, G2C_MISSING_MEDIA,
         "%s needs the media file %s, which is not %s%s%sbeside it; name its folder with --media, "
         "or another file with --channel0 to --channel3",
         search->shader_path, shown, search->media_dir ? "in " : "",
         search->media_dir ? search->media_dir : "", search->media_dir ? " or " : "");
}

char *media_locate(const MediaSearch *search, const char *name, Error *error) {
    char beside[PATH_MAX], path[PATH_MAX];
    int length = (int)(basename(search->shader_path) - search->shader_path);
    snprintf(beside, sizeof beside, "%.*s", length > 1 ? length - 1 : 1,
             length ? search->shader_path : ".");
    if (!search->confined && name[0] == '/' && is_file(name))
        return new_text(error, "%s", name);
    if (find_in(search->media_dir, name, search->confined, path) ||
        find_in(beside, name, search->confined, path))
        return new_text(error, "%s", path);
    fail_missing(search, name, error);
    return NULL;
}

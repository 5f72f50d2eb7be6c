/* What a path names. */
#include "support/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_stream(const char *path) {
    struct stat status;
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool give_up(int cause) {
    errno = cause;
    return false;
}

static bool walk(char place[PATH_MAX], const char *path, int *links);

/* Moves `place`, which is "" for the root, on by one name. */
static bool step(char place[PATH_MAX], const char *name, int length, int *links) {
    char *end = place + strlen(place), target[PATH_MAX];
    if (length <= 2 && strncmp(name, "..", (size_t)length) == 0) {
        if (length == 2 && *place)
            *strrchr(place, '/') = '\0';
        return true;
    }
    if (end + 1 + length >= place + PATH_MAX)
        return give_up(ENAMETOOLONG);
    sprintf(end, "/%.*s", length, name);
    ssize_t size = readlink(place, target, sizeof target - 1);
    if (size < 0)
        return true;
    target[size] = *end = '\0';
    return ++*links > MOST_LINKS ? give_up(ELOOP) : walk(place, target, links);
}

static bool walk(char place[PATH_MAX], const char *path, int *links) {
    if (*path == '/')
        *place = '\0';
    for (const char *end; *path; path = end + (*end == '/')) {
        end = strchrnul(path, '/');
        if (!step(place, path, (int)(end - path), links))
            return false;
    }
    return true;
}

bool path_resolve(const char *path, char place[PATH_MAX]) {
    int links = 0;
    if (*path != '/' && !getcwd(place, PATH_MAX))
        return false;
    if (*path == '/' || strcmp(place, "/") == 0)
        *place = '\0';
    if (!walk(place, path, &links))
        return false;
    if (!*place)
        memcpy(place, "/", sizeof "/");
    return true;
}

const char *path_extension(const char *path) {
    const char *name = basename(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool has_extension(const char *path, const char *const *extensions) {
    for (; *extensions; extensions++)
        if (strcasecmp(path_extension(path), *extensions) == 0)
            return true;
    return false;
}

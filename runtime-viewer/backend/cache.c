/* Keeps compiled code between runs. An entry is its bytes, then a checksum of them and its name. */
#include "runtime-viewer/backend/cache.h"

#include "runtime-viewer/base/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Each first digit of a name has its own folder and its share of the limit, so that a store has few
 * entries to look through. */
enum { CACHE_LIMIT = 256 << 20, FOLDER_LIMIT = CACHE_LIMIT / 16 };

CacheKey cache_key(const char *const *texts) {
    XXH128_hash_t chain[2] = {{0}};
    for (; *texts; texts++) {
        chain[1] = XXH3_128bits(*texts, strlen(*texts));
        chain[0] = XXH3_128bits(chain, sizeof chain);
    }
    CacheKey key;
    snprintf(key.name, sizeof key.name, "%016" PRIx64 "%016" PRIx64, chain[0].high64,
             chain[0].low64);
    return key;
}

static XXH64_hash_t checksum(const CacheKey *key, const char *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(key->name, sizeof key->name));
}

/* Goes down into a folder, making it if need be, and closes the parent. */
static int enter(int parent, const char *name) {
    mkdirat(parent, name, S_IRWXU);
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent >= 0)
        close(parent);
    return folder;
}

/* The entries are run as code, so nobody else may be able to write them. */
static bool make_private(int folder) {
    struct stat status;
    return fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
           ((status.st_mode & (S_IRWXG | S_IRWXO)) == 0 || fchmod(folder, S_IRWXU) == 0);
}

static int open_folder(const CacheKey *key) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (getenv(NO_CACHE_VARIABLE))
        return -1;
    int folder = -1;
    if (base && base[0] == '/')
        folder = enter(AT_FDCWD, base);
    else if (home && home[0] == '/')
        folder = enter(open(home, O_RDONLY | O_DIRECTORY | O_CLOEXEC), ".cache");
    const char *const names[] = {"glsl2cuda", (char[]){key->name[0], '\0'}};
    for (size_t i = 0; i < 2 && folder >= 0; i++) {
        folder = enter(folder, names[i]);
        if (folder >= 0 && !make_private(folder)) {
            close(folder);
            return -1;
        }
    }
    return folder;
}

static char *read_entry(int file, const CacheKey *key, size_t *size) {
    Error ignored;
    XXH64_hash_t stored = 0;
    char *bytes = descriptor_contents(file, size, &ignored);
    if (bytes && *size >= sizeof stored) {
        *size -= sizeof stored;
        memcpy(&stored, bytes + *size, sizeof stored);
        if (stored == checksum(key, bytes, *size))
            return bytes;
    }
    free(bytes);
    return NULL;
}

char *cache_load(const CacheKey *key, size_t *size) {
    int folder = open_folder(key);
    if (folder < 0)
        return NULL;
    int file = openat(folder, key->name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    close(folder);
    if (file < 0)
        return NULL;
    struct stat status;
    bool ours = fstat(file, &status) == 0 && status.st_uid == geteuid();
    char *bytes = ours ? read_entry(file, key, size) : NULL;
    futimens(file, NULL); /* the entries that were used longest ago go first */
    close(file);
    return bytes;
}

/* Returns the folder's size, and names its oldest file. */
static size_t survey(DIR *listing, char oldest[NAME_MAX + 1]) {
    size_t total = 0;
    time_t earliest = 0;
    rewinddir(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        if (total == 0 || status.st_mtime < earliest) {
            earliest = status.st_mtime;
            snprintf(oldest, NAME_MAX + 1, "%s", entry->d_name);
        }
        total += (size_t)status.st_size + 1;
    }
    return total;
}

/* Also closes the folder. */
static void trim(int folder) {
    DIR *listing = fdopendir(folder);
    if (!listing) {
        close(folder);
        return;
    }
    char oldest[NAME_MAX + 1];
    while (survey(listing, oldest) > FOLDER_LIMIT && unlinkat(folder, oldest, 0) == 0) {
    }
    closedir(listing);
}

void cache_store(const CacheKey *key, const char *bytes, size_t size) {
    int folder = size < FOLDER_LIMIT ? open_folder(key) : -1;
    if (folder < 0)
        return;
    char partial[sizeof key->name + 32];
    snprintf(partial, sizeof partial, "%s.%d", key->name, (int)gettid());
    int file = openat(folder, partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0) {
        XXH64_hash_t sum = checksum(key, bytes, size);
        bool written = write_fully(file, bytes, size) && write_fully(file, &sum, sizeof sum);
        if (close(file) != 0 || !written || renameat(folder, partial, folder, key->name) != 0)
            unlinkat(folder, partial, 0);
    }
    trim(folder);
}

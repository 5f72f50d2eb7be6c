/* Reads the files that a shader refers to. */
#include "translator/base/files.h"

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void add_dependency(Context *cx, const char *path) {
    path = intern_text(cx, path)->text;
    FOR_EACH (known, cx->dependencies)
        if (*known == path)
            return;
    PUSH(cx, cx->dependencies, path);
}

/* Returns why it failed, or NULL. Pipes and devices are refused, since they may never end. */
static const char *read_file(Context *cx, const char *path, char **text, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not an ordinary file";
    if (status.st_size > LIMIT_FILE_SIZE)
        return format_text(cx, "it is larger than the limit of %d MB", LIMIT_FILE_SIZE >> 20);
    *text = allocate(cx, (size_t)status.st_size);
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    *size = fread(*text, 1, (size_t)status.st_size, file);
    const char *failure = ferror(file) ? strerror(errno) : NULL;
    (void)fclose(file);
    return failure;
}

Source *source_read(Context *cx, const char *path, Location from) {
    char *text = NULL;
    size_t size = 0;
    const char *failure = read_file(cx, path, &text, &size);
    if (failure) {
        report_error(cx, from, "unreadable-file", "cannot read '%s': %s", path, failure);
        return NULL;
    }
    add_dependency(cx, path);
    Source *source = source_new(cx, path, NULL, text, size);
    if (source)
        source->may_include = true;
    return source;
}

const char *path_beside(Context *cx, const char *anchor, const char *name) {
    const char *slash = strrchr(anchor, '/');
    if (!slash || name[0] == '/')
        return name;
    return format_text(cx, "%.*s%s", (int)(slash + 1 - anchor), anchor, name);
}

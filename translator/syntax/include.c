/* #include and #pragma once. */
#include "translator/base/files.h"
#include "translator/syntax/preprocessor.h"

#include <sys/stat.h>

static bool identify(const char *path, FileIdentity *identity) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return false;
    *identity = (FileIdentity){status.st_dev, status.st_ino};
    return true;
}

static bool is_read_once(const Preprocessor *pp, FileIdentity identity) {
    FOR_EACH (known, pp->read_once)
        if (known->device == identity.device && known->inode == identity.inode)
            return true;
    return false;
}

void run_pragma_once(Preprocessor *pp) {
    const Source *source = pp->file->scanner->source;
    FileIdentity identity;
    if (source->may_include && identify(source->path, &identity) && !is_read_once(pp, identity))
        PUSH(pp->cx, pp->read_once, identity);
}

void include_source(Preprocessor *pp, Source *source, Location at) {
    if (pp->file->depth >= LIMIT_INCLUDE_DEPTH)
        report_fatal(
            pp->cx, at, "include-too-deep",
            "includes nest more deeply than the limit of %d; a file that includes itself needs '#pragma once'",
            LIMIT_INCLUDE_DEPTH);
    pp->included_size += source->size;
    if (++pp->include_count > LIMIT_INCLUDES || pp->included_size > LIMIT_FILE_SIZE)
        report_fatal(pp->cx, at, "too-many-includes",
                     "the includes pass the limit of %d files or %d MB", LIMIT_INCLUDES,
                     LIMIT_FILE_SIZE >> 20);
    open_file(pp, source, pp->file);
}

/* The name between the quotes or angle brackets, as written; NULL if there is none. */
static const char *read_name(Preprocessor *pp, const Token *directive, Location *at) {
    const Token *first = directive + 1, *last = first;
    if (is_sign(first, '<'))
        while (last->kind != TOKEN_END && !is_sign(last, '>'))
            last++;
    if (first->kind != TOKEN_STRING && !(is_sign(first, '<') && is_sign(last, '>')))
        return NULL;
    if (!is_sign(last + 1, ';'))
        expect_line_end(pp, directive, last + 1);
    *at = span_location((Span){first, last});
    return copy_text(pp->cx, at->source->text + at->offset + 1, at->length - 2);
}

/* Beside the includer for a quoted name, then in each -I directory. NULL if it is nowhere. */
static const char *find_file(Preprocessor *pp, const char *name, bool quoted,
                             FileIdentity *identity) {
    const char *path = path_beside(pp->cx, pp->file->scanner->source->path, name);
    if ((quoted || name[0] == '/') && identify(path, identity))
        return path;
    const g2c_options *options = pp->cx->options;
    for (size_t i = 0; i < options->include_dir_count; i++) {
        path = format_text(pp->cx, "%s/%s", options->include_dirs[i], name);
        if (identify(path, identity))
            return path;
    }
    return NULL;
}

void run_include(Preprocessor *pp, const Token *directive) {
    if (!pp->file->scanner->source->may_include)
        report_fatal(pp->cx, directive->at, "include-refused",
                     "a shader from a JSON export may not include local files");
    Location at;
    const char *name = read_name(pp, directive, &at);
    if (!name) {
        report_error(pp->cx, directive[1].at, "bad-include",
                     "expected \"file\" or <file> after #include");
        return;
    }
    FileIdentity identity;
    const char *path = find_file(pp, name, directive[1].kind == TOKEN_STRING, &identity);
    if (!path)
        report_fatal(pp->cx, at, "include-not-found",
                     "cannot find '%s'; add the directory that holds it with -I", name);
    if (is_read_once(pp, identity))
        return;
    Source *source = source_read(pp->cx, path, at);
    if (source)
        include_source(pp, source, at);
}

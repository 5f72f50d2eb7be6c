/* Takes in texts, and finds their lines. */
#include "translator/base/source.h"

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"

#include <string.h>

static bool starts_with(const char *text, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

/* Without a byte order mark, it shows in the zero half of each ASCII character. */
static bool is_utf16(const char *text, size_t size) {
    if (starts_with(text, size, "\xFF\xFE") || starts_with(text, size, "\xFE\xFF"))
        return true;
    return size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
}

Source *source_new(Context *cx, const char *path, const char *pass, const char *text, size_t size) {
    Source *source = NEW(cx, Source);
    source->path = copy_text(cx, path, strlen(path));
    source->pass = pass ? copy_text(cx, pass, strlen(pass)) : NULL;
    if (size > LIMIT_FILE_SIZE) {
        report_error(cx, whole_file(source), "file-too-large",
                     "the file is larger than the limit of %d MB", LIMIT_FILE_SIZE >> 20);
        return NULL;
    }
    if (is_utf16(text, size)) {
        report_error(cx, whole_file(source), "utf-16", "the file is in UTF-16; save it as UTF-8");
        return NULL;
    }
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (starts_with(text, size, byte_order_mark)) {
        text += strlen(byte_order_mark);
        size -= strlen(byte_order_mark);
    }
    source->text = copy_text(cx, text, size);
    source->size = (uint32_t)size;
    uint32_t first_nul = (uint32_t)strlen(source->text);
    if (first_nul < size) {
        report_error(cx, (Location){.source = source, .offset = first_nul}, "nul-byte",
                     "a NUL byte: this is a binary or damaged file, not GLSL text");
        return NULL;
    }
    return source;
}

static void find_lines(Context *cx, Source *source) {
    if (source->line_starts.count)
        return;
    const char *text = source->text;
    PUSH(cx, source->line_starts, 0);
    for (uint32_t i = 0; i < source->size; i++)
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            PUSH(cx, source->line_starts, i + 1);
}

unsigned source_line(Context *cx, Source *source, uint32_t offset) {
    find_lines(cx, source);
    uint32_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

const char *source_line_text(Context *cx, Source *source, unsigned line) {
    find_lines(cx, source);
    if (!source->lines) {
        source->lines = copy_text(cx, source->text, source->size);
        for (uint32_t i = 0; i < source->size; i++)
            if (source->lines[i] == '\n' || source->lines[i] == '\r')
                source->lines[i] = '\0';
    }
    return source->lines + source->line_starts.items[line - 1];
}

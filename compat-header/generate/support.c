/* Memory and text for the generator. */
#include "compat-header/generate/support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

/* Under a sanitizer, what the generator leaves to the system is no leak. */
const char *__asan_default_options(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "detect_leaks=0";
}

void *grow(void *items, size_t count, size_t item_size) {
    bool full = (count & (count - 1)) == 0;
    if (full && !(items = reallocarray(items, count ? 2 * count : 1, item_size)))
        fail("out of memory");
    return items;
}

void fail(const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    fputs("generate: ", stderr);
    vfprintf(stderr, message, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    if (vasprintf(&text, pattern, arguments) < 0)
        fail("out of memory");
    va_end(arguments);
    return text;
}

Strings split(const char *text, char separator) {
    Strings parts = {0};
    for (;;) {
        const char *end = strchrnul(text, separator), *last = end;
        while (text < end && *text == ' ')
            text++;
        while (last > text && last[-1] == ' ')
            last--;
        APPEND(parts, format("%.*s", (int)(last - text), text));
        if (!*end)
            return parts;
        text = end + 1;
    }
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

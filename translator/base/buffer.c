/* Text that grows at its end. */
#include "translator/base/buffer.h"

#include <string.h>

enum { FIRST_CAPACITY = 128 };

/* Makes room for `more` bytes and a NUL. The old bytes stay valid, as they may be the input. */
static void reserve(Buffer *buffer, size_t more) {
    if (more < buffer->capacity - buffer->size)
        return;
    size_t capacity = 2 * buffer->capacity + more + FIRST_CAPACITY;
    char *bytes = allocate(buffer->cx, capacity);
    if (buffer->size)
        memcpy(bytes, buffer->bytes, buffer->size);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void buffer_append(Buffer *buffer, const char *bytes, size_t size) {
    if (!size)
        return;
    reserve(buffer, size);
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

void buffer_put(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_put_char(Buffer *buffer, char c) {
    reserve(buffer, 1);
    buffer->bytes[buffer->size++] = c;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_put(buffer, format_text_list(buffer->cx, format, arguments));
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    reserve(buffer, 0);
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

/* Text that grows at its end. */
#include "translator/base/buffer.h"

enum { FIRST_CAPACITY = 128 };

void buffer_grow(Buffer *buffer, size_t more) {
    size_t capacity = 2 * buffer->capacity + more + FIRST_CAPACITY;
    char *bytes = allocate(buffer->cx, capacity);
    if (buffer->bytes)
        memcpy(bytes, buffer->bytes, buffer->size);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_put(buffer, format_text_list(buffer->cx, format, arguments));
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    if (!buffer->capacity)
        buffer_grow(buffer, 0);
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

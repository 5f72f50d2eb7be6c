/* Text that grows at its end, in a context's memory. */
#ifndef G2C_BASE_BUFFER_H
#define G2C_BASE_BUFFER_H

#include "translator/base/context.h"

#include <string.h>

/* Starts as {.cx = cx}. */
typedef struct Buffer {
    Context *cx;
    char *bytes;
    size_t size, capacity;
} Buffer;

/* Makes room for `more` bytes and a NUL. The old bytes stay valid, as they may be the input. */
void buffer_grow(Buffer *buffer, size_t more);

static inline void buffer_put_char(Buffer *buffer, char c) {
    if (buffer->capacity - buffer->size <= 1)
        buffer_grow(buffer, 1);
    buffer->bytes[buffer->size++] = c;
}

/* Inline, since most texts are a few characters that the compiler can see. */
static inline void buffer_append(Buffer *buffer, const char *bytes, size_t size) {
    if (!buffer->bytes || buffer->capacity - buffer->size <= size)
        buffer_grow(buffer, size);
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

static inline void buffer_put(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents, NUL-terminated; valid until the buffer next changes. */
const char *buffer_text(Buffer *buffer);

#endif

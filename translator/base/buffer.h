/* Text that grows at its end, in a context's memory. */
#ifndef G2C_BASE_BUFFER_H
#define G2C_BASE_BUFFER_H

#include "translator/base/context.h"

/* Starts as {.cx = cx}. */
typedef struct Buffer {
    Context *cx;
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_append(Buffer *buffer, const char *bytes, size_t size);
void buffer_put(Buffer *buffer, const char *text);
void buffer_put_char(Buffer *buffer, char c);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents, NUL-terminated; valid until the buffer next changes. */
const char *buffer_text(Buffer *buffer);

#endif

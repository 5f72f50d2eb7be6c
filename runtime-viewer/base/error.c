/* How the runtime reports failure. */
#include "runtime-viewer/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool fail(Error *error, g2c_status status, const char *format, ...) {
    /* An argument may be the error's own earlier text. */
    Error next = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *error = next;
    return false;
}

bool fail_out_of_memory(Error *error) {
    return fail(error, G2C_BAD_INPUT, "out of memory; try a smaller size");
}

bool fail_no_thread(Error *error) {
    return fail(error, G2C_DEVICE_FAILED, "cannot start a thread; raise the memory limit");
}

void *new_zeroed(size_t count, size_t size, Error *error) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        fail_out_of_memory(error);
    return memory;
}

char *new_text(Error *error, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length >= 0)
        return text;
    fail_out_of_memory(error);
    return NULL;
}

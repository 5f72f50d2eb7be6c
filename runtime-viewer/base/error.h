/* How the runtime reports failure: a function fills in an Error and returns false or NULL. */
#ifndef G2C_RUN_BASE_ERROR_H
#define G2C_RUN_BASE_ERROR_H

#include "runtime-viewer/glsl2cuda-run.h"

typedef g2c_error Error;

/* These return false, so that a caller can write `return fail(...)`. The text has no last newline
 * and no "error:" in front. */
bool fail(Error *error, g2c_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool fail_out_of_memory(Error *error);
bool fail_no_thread(Error *error);

/* Zeroed memory, or NULL after an error. */
void *new_zeroed(size_t count, size_t size, Error *error);

/* A new string for free(), or NULL after an error. */
char *new_text(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif

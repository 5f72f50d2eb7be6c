/* A file that is written whole or not at all, also when the program is interrupted. */
#ifndef G2C_RUN_OUTPUT_DESTINATION_H
#define G2C_RUN_OUTPUT_DESTINATION_H

#include "runtime-viewer/base/error.h"
#include "support/files.h"

/* It may not move while it is open, and `path` must last as long. */
typedef struct Destination {
    Output output;
    const char *path;
    struct Destination *next;
} Destination;

/* "-" is standard output. */
bool destination_open(Destination *destination, const char *path, Error *error);
bool destination_write(Destination *destination, const void *bytes, size_t size, Error *error);
bool destination_flush(Destination *destination, Error *error);

/* With `complete`, puts the file in place; otherwise removes it. Returns whether it is in place. */
bool destination_close(Destination *destination, bool complete, Error *error);

/* From now on, a signal that ends the program first removes the unfinished files, and a closed pipe
 * or a file size limit is an ordinary error. Call it before any thread is started. */
void destinations_guard(void);

#endif

/* One picture as a .png or a .npy file, written in strips from the top down. */
#ifndef G2C_RUN_OUTPUT_STILL_H
#define G2C_RUN_OUTPUT_STILL_H

#include "runtime-viewer/output/png.h"

typedef struct Still {
    Destination destination;
    PngEncoder *png; /* NULL for .npy */
    unsigned width;
} Still;

extern const char *const still_extensions[];

/* The format of the pixels that a file takes. */
g2c_format still_format(const char *path);

bool still_open(Still *still, const char *path, unsigned width, unsigned height, Error *error);

/* `strip` is tightly packed, top row first. */
bool still_write(Still *still, void *strip, unsigned rows, Error *error);

/* As destination_close(). */
bool still_close(Still *still, bool complete, Error *error);

#endif

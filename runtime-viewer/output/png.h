/* Writes PNG files. */
#ifndef G2C_RUN_OUTPUT_PNG_H
#define G2C_RUN_OUTPUT_PNG_H

#include "runtime-viewer/base/pixels.h"

/* Writes RGBA8 host pixels to a file, whole or not at all. */
bool png_save(const char *path, Pixels pixels, unsigned width, unsigned height, Error *error);

#endif

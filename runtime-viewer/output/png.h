/* Writes PNG files. */
#ifndef G2C_RUN_OUTPUT_PNG_H
#define G2C_RUN_OUTPUT_PNG_H

#include "runtime-viewer/base/pixels.h"
#include "runtime-viewer/output/destination.h"

/* Writes RGBA8 host pixels to a file, whole or not at all. */
bool png_save(const char *path, Pixels pixels, unsigned width, unsigned height, Error *error);

/* The same in strips, from the top down. The last strip ends the picture. */
typedef struct PngEncoder PngEncoder;
PngEncoder *png_encoder_open(Destination *destination, unsigned width, unsigned height,
                             Error *error);
bool png_encoder_write(PngEncoder *encoder, Pixels strip, unsigned rows, Error *error);
void png_encoder_close(PngEncoder *encoder); /* takes NULL */

#endif

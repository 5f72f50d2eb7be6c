/* Rectangles of pixels in host memory, and their formats. */
#ifndef G2C_RUN_BASE_PIXELS_H
#define G2C_RUN_BASE_PIXELS_H

#include "compat-header/host/texels.h"
#include "runtime-viewer/base/error.h"

typedef g2c_pixels Pixels;

/* In picture coordinates, whose origin is at the bottom left. */
typedef struct Region {
    unsigned x, y, width, height;
} Region;

size_t pixel_size(g2c_format format);

/* The same memory, starting x pixels to the right and y rows up. */
Pixels pixels_offset(Pixels pixels, unsigned x, unsigned y);

/* Tightly packed host memory whose first row is the bottom, or the top, of the picture. */
Pixels pixels_bottom_first(void *data, g2c_format format, unsigned width);
Pixels pixels_top_first(void *data, g2c_format format, unsigned width, unsigned height);

/* The same memory, upside down. */
Pixels pixels_flipped(Pixels pixels, unsigned height);

Texels pixels_as_texels(Pixels pixels, unsigned width, unsigned height);

/* One pixel from four floats. */
void pixel_store(void *pixel, g2c_format format, const float rgba[4]);

/* Copies between host memories, converting the format. `opaque` makes alpha 1. */
void pixels_convert(Pixels to, Pixels from, unsigned width, unsigned height, bool opaque);

#endif

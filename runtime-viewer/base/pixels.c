/* Rectangles of pixels in host memory. */
#include "runtime-viewer/base/pixels.h"

#include <string.h>

size_t pixel_size(g2c_format format) {
    static const size_t sizes[] = {[G2C_RGBA8] = 4, [G2C_RGBA16F] = 8, [G2C_RGBA32F] = 16};
    return sizes[format];
}

Pixels pixels_offset(Pixels pixels, unsigned x, unsigned y) {
    pixels.data = (char *)pixels.data + (ptrdiff_t)y * pixels.pitch + x * pixel_size(pixels.format);
    return pixels;
}

Pixels pixels_bottom_first(void *data, g2c_format format, unsigned width) {
    return (Pixels){data, (ptrdiff_t)(width * pixel_size(format)), format, false};
}

Pixels pixels_top_first(void *data, g2c_format format, unsigned width, unsigned height) {
    return pixels_flipped(pixels_bottom_first(data, format, width), height);
}

Pixels pixels_flipped(Pixels pixels, unsigned height) {
    pixels = pixels_offset(pixels, 0, height - 1);
    pixels.pitch = -pixels.pitch;
    return pixels;
}

Texels pixels_as_texels(Pixels pixels, unsigned width, unsigned height) {
    return (Texels){pixels.data, pixels.pitch, (int)pixel_size(pixels.format),
                    (int)width,  (int)height,  1};
}

void pixel_store(void *pixel, g2c_format format, const float rgba[4]) {
    texel_store(pixel, (int)pixel_size(format), rgba);
}

void pixels_convert(Pixels to, Pixels from, unsigned width, unsigned height, bool opaque) {
    Texels target = pixels_as_texels(to, width, height);
    Texels source = pixels_as_texels(from, width, height);
    for (int y = 0; y < target.height; y++) {
        if (to.format == from.format && !opaque)
            memcpy(texel_at(target, 0, y, 0), texel_at(source, 0, y, 0),
                   (size_t)width * target.size);
        else
            for (int x = 0; x < target.width; x++)
                texel_convert(target, source, x, y, opaque);
    }
}

/* How far two pictures are from each other. */
#include "runtime-viewer/compare/difference.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LEVELS = 256 };

static void make_palette(uint8_t palette[LEVELS][4], unsigned tolerance) {
    for (unsigned distance = 0; distance < LEVELS; distance++) {
        float near = distance ? 0.4F + 0.6F * distance / MAX(tolerance, 1) : 0;
        float far = sqrtf(distance / (LEVELS - 1.0F));
        const float cold[] = {0.05F * near, 0.25F * near, 0.7F * near, 1};
        const float hot[] = {0.6F + 1.5F * far, 1.8F * far - 0.35F, 3 * far - 2, 1};
        pixel_store(palette[distance], G2C_RGBA8, distance > tolerance ? hot : cold);
    }
}

Difference difference_map(Pixels ours, Pixels theirs, Pixels map, unsigned width, unsigned height,
                          unsigned tolerance) {
    uint8_t palette[LEVELS][4];
    make_palette(palette, tolerance);
    size_t off = 0, sum = 0;
    unsigned largest = 0;
    for (unsigned y = 0; y < height; y++) {
        const uint8_t *a = pixels_offset(ours, 0, y).data, *b = pixels_offset(theirs, 0, y).data;
        uint8_t *out = pixels_offset(map, 0, y).data;
        for (size_t x = 0; x < (size_t)4 * width; x += 4) {
            unsigned distance = 0;
            for (size_t i = x; i < x + 4; i++)
                distance = MAX(distance, (unsigned)abs(a[i] - b[i]));
            off += distance > tolerance;
            sum += distance;
            largest = MAX(largest, distance);
            memcpy(out + x, palette[distance], sizeof *palette);
        }
    }
    double count = (double)width * height;
    return (Difference){100 * (off / count), sum / count, largest};
}

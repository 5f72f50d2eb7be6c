/* Reads Radiance's .hdr files, which ffmpeg does only from version 6 on. */
#include "runtime-viewer/media/bitmap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPONENT_BIAS = 128 + 8, RUN = 128, LONGEST_SIZE_LINE = 64 };

static const unsigned char *take(Bytes *file, size_t count) {
    if (count > file->size)
        return NULL;
    *file = (Bytes){file->data + count, file->size - count};
    return file->data - count;
}

/* The header ends with an empty line, and one such as "-Y 480 +X 640". */
static bool read_header(Bytes *file, Bitmap *bitmap, bool *bottom_first, Error *error) {
    const unsigned char *end = memmem(file->data, file->size, "\n\n", 2);
    if (end && memmem(file->data, (size_t)(end - file->data), "32-bit_rle_xyze", 15))
        return fail(error, G2C_BAD_INPUT, "its colours are XYZ, not RGB");
    if (!end || !take(file, (size_t)(end + 2 - file->data)) ||
        !(end = memchr(file->data, '\n', file->size)))
        return fail_cut_short(error);
    size_t length = (size_t)(end - file->data);
    char line[LONGEST_SIZE_LINE] = "", *rest = NULL;
    memcpy(line, take(file, length + 1), length < sizeof line ? length : 0);
    size_t height = strtoul(line + 2, &rest, 10);
    if (line[1] != 'Y' || strncmp(rest, " +X ", 4) != 0)
        return fail(error, G2C_BAD_INPUT, "its rows do not run from left to right");
    *bottom_first = line[0] == '+';
    return bitmap_allocate(bitmap, strtoul(rest + 4, NULL, 10), height, error);
}

/* One component of a row, in runs and stretches. */
static bool expand(Bytes *file, unsigned char *to, size_t width) {
    for (size_t x = 0; x < width;) {
        const unsigned char *code = take(file, 1);
        bool run = code && *code > RUN;
        size_t count = !code ? 0 : run ? *code - RUN : *code;
        const unsigned char *values = take(file, run ? 1 : count);
        if (!values || count == 0 || count > width - x)
            return false;
        for (size_t i = 0; i < count; i++)
            to[4 * x++] = values[run ? 0 : i];
    }
    return true;
}

static bool read_row(Bytes *file, unsigned char *rgbe, size_t width) {
    const unsigned char *start = file->data;
    if (file->size >= 4 && start[0] == 2 && start[1] == 2 &&
        (size_t)(start[2] << 8 | start[3]) == width) {
        take(file, 4);
        for (int i = 0; i < 4; i++)
            if (!expand(file, rgbe + i, width))
                return false;
        return true;
    }
    return take(file, 4 * width) && memcpy(rgbe, start, 4 * width);
}

bool radiance_parse(Bytes file, Bitmap *bitmap, Error *error) {
    bool bottom_first = false;
    bitmap->depth = FLOAT_DEPTH;
    if (!read_header(&file, bitmap, &bottom_first, error))
        return false;
    size_t width = bitmap->width, height = bitmap->height, row = 0;
    unsigned char *rgbe = new_zeroed(width, 4, error);
    if (!rgbe)
        return false;
    for (; row < height && read_row(&file, rgbe, width); row++) {
        float *to = (float *)bitmap->pixels + 4 * width * (bottom_first ? height - 1 - row : row);
        for (const unsigned char *from = rgbe; from < rgbe + 4 * width; from += 4, to += 4) {
            float scale = from[3] ? ldexpf(1, from[3] - EXPONENT_BIAS) : 0;
            for (int i = 0; i < 3; i++)
                to[i] = (float)from[i] * scale;
            to[3] = 1;
        }
    }
    free(rgbe);
    return row == height || fail(error, G2C_BAD_INPUT, "row %zu is damaged or missing", row);
}

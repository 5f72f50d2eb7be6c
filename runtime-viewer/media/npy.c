/* Reads NumPy's arrays as pictures: (height, width), or (height, width, 1 to 4 channels). */
#include "runtime-viewer/media/bitmap.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, LONGEST_HEADER = 256 };

typedef struct Array {
    bool floating, columns_first;
    size_t item_size, shape[3];
    const unsigned char *items;
} Array;

/* What follows a key of the header's dictionary, or "". */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": (") : "";
}

static bool read_type(const char *type, Array *array, Error *error) {
    static const char *const types[] = {"|u1", "<u2", "<f2", "<f4", "<f8"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strncmp(type, types[i], 3) == 0) {
            array->floating = type[1] == 'f';
            array->item_size = (size_t)(type[2] - '0');
            return true;
        }
    }
    return fail(error, G2C_BAD_INPUT, "its type is '%.*s', not a float, uint8 or uint16",
                (int)strcspn(type, "'\""), type);
}

static bool read_shape(const char *text, Array *array, Error *error) {
    const char *at = text;
    size_t count = 0;
    array->shape[2] = 1;
    for (char *end = NULL; count < 3 && *at >= '0' && *at <= '9'; at = end + strspn(end, "L, "))
        array->shape[count++] = strtoul(at, &end, 10);
    return (count >= 2 && *at == ')' && array->shape[2] >= 1 && array->shape[2] <= 4) ||
           fail(error, G2C_BAD_INPUT, "its shape is (%.*s), not (height, width, 1 to 4)",
                (int)strcspn(text, ")"), text);
}

static bool read_header(Bytes *file, Array *array, Error *error) {
    size_t start = file->size > VERSION_AT && file->data[VERSION_AT] == 1 ? 10 : 12;
    uint32_t length = 0;
    if (file->size >= start)
        memcpy(&length, file->data + LENGTH_AT, start - LENGTH_AT);
    if (file->size < start + length)
        return fail_cut_short(error);
    char header[LONGEST_HEADER] = "";
    memcpy(header, file->data + start, length < sizeof header ? length : sizeof header - 1);
    *file = (Bytes){file->data + start + length, file->size - start - length};
    array->items = file->data;
    array->columns_first = *value_of(header, "fortran_order") == 'T';
    return read_type(value_of(header, "descr"), array, error) &&
           read_shape(value_of(header, "shape"), array, error);
}

static float item_at(const Array *array, size_t row, size_t column, size_t channel) {
    const size_t *shape = array->shape;
    size_t index = array->columns_first ? (channel * shape[1] + column) * shape[0] + row
                                        : (row * shape[1] + column) * shape[2] + channel;
    union {
        uint16_t word;
        float single;
        double wide;
    } item;
    const unsigned char *at = array->items + index * array->item_size;
    switch (array->item_size) {
    case 1: return (float)*at / UINT8_MAX;
    case 2:
        memcpy(&item, at, 2);
        return array->floating ? half_to_float(item.word) : (float)item.word / UINT16_MAX;
    case 4: memcpy(&item, at, 4); return item.single;
    default: memcpy(&item, at, 8); return (float)item.wide;
    }
}

bool npy_parse(Bytes file, Bitmap *bitmap, Error *error) {
    Array array = {0};
    if (!read_header(&file, &array, error))
        return false;
    size_t height = array.shape[0], width = array.shape[1], channels = array.shape[2];
    if ((double)height * (double)width * (double)(channels * array.item_size) > (double)file.size)
        return fail_cut_short(error);
    bitmap->depth = array.floating ? FLOAT_DEPTH : 8 * (int)array.item_size;
    bitmap->alpha = channels % 2 == 0;
    if (!bitmap_allocate(bitmap, width, height, error))
        return false;
    g2c_format format = bitmap_pixels(bitmap).format;
    char *to = bitmap->pixels;
    for (size_t row = 0; row < height; row++) {
        for (size_t column = 0; column < width; column++, to += pixel_size(format)) {
            float rgba[4] = {[3] = bitmap->alpha ? item_at(&array, row, column, channels - 1) : 1};
            for (size_t i = 0; i < 3; i++)
                rgba[i] = item_at(&array, row, column, channels < 3 ? 0 : i);
            pixel_store(to, format, rgba);
        }
    }
    return true;
}

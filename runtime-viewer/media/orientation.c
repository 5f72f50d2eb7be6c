/* Turns a picture upright, as its EXIF orientation says. */
#include "runtime-viewer/media/bitmap.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

unsigned exif_orientation(Bytes exif) {
    static const char opening[6] = "Exif";
    if (exif.size > sizeof opening && memcmp(exif.data, opening, sizeof opening) == 0)
        exif = (Bytes){exif.data + sizeof opening, exif.size - sizeof opening};
    unsigned char *block = exif.size ? malloc(sizeof opening + exif.size) : NULL;
    if (!block)
        return 1;
    memcpy(mempcpy(block, opening, sizeof opening), exif.data, exif.size);
    ExifData *data = exif_data_new_from_data(block, (unsigned)(sizeof opening + exif.size));
    free(block);
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    unsigned orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                               ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                               : 1;
    exif_data_unref(data);
    return orientation;
}

bool bitmap_turn_upright(Bitmap *bitmap, unsigned orientation, Error *error) {
    if (orientation < 2 || orientation > 8)
        return true;
    /* Which of the stored picture's axes run backwards, and whether they change places. */
    bool columns_back = (1 << orientation & 0x18c) != 0, rows_back = (1 << orientation & 0xd8) != 0;
    bool swapped = orientation >= 5;
    Bitmap turned = *bitmap;
    if (!bitmap_allocate(&turned, swapped ? bitmap->height : bitmap->width,
                         swapped ? bitmap->width : bitmap->height, error))
        return false;
    size_t size = pixel_size(bitmap_pixels(bitmap).format);
    char *to = turned.pixels;
    for (size_t y = 0; y < turned.height; y++) {
        for (size_t x = 0; x < turned.width; x++) {
            size_t column = swapped ? y : x, row = swapped ? x : y;
            column = columns_back ? bitmap->width - 1 - column : column;
            row = rows_back ? bitmap->height - 1 - row : row;
            to = mempcpy(to, (char *)bitmap->pixels + (row * bitmap->width + column) * size, size);
        }
    }
    free(bitmap->pixels);
    *bitmap = turned;
    return true;
}

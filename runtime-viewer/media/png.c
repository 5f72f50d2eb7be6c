/* Reads PNG files. */
#include "runtime-viewer/media/bitmap.h"

#include <png.h>
#include <stdint.h>
#include <string.h>

static void on_error(png_structp png, png_const_charp message) {
    fail(png_get_error_ptr(png), G2C_BAD_INPUT, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size) {
    Bytes *rest = png_get_io_ptr(png);
    if (size > rest->size) {
        fail_cut_short(png_get_error_ptr(png));
        png_longjmp(png, 1);
    }
    memcpy(bytes, rest->data, size);
    *rest = (Bytes){rest->data + size, rest->size - size};
}

/* In place, from the end, since the floats are twice as large. */
static void widen(Bitmap *bitmap) {
    const unsigned char *bytes = bitmap->pixels;
    float *values = bitmap->pixels;
    for (size_t i = (size_t)4 * bitmap->width * bitmap->height; i--;)
        values[i] = (float)(bytes[2 * i] << 8 | bytes[2 * i + 1]) / UINT16_MAX;
}

static bool decode(png_structp png, png_infop info, Bitmap *bitmap, Error *error) {
    png_read_info(png, info);
    bitmap->depth = png_get_bit_depth(png, info) == 16 ? 16 : 8;
    bitmap->alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA ||
                    png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (!bitmap_allocate(bitmap, png_get_image_width(png, info), png_get_image_height(png, info),
                         error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < bitmap->height; row++)
            png_read_row(png, (png_bytep)bitmap->pixels + row * png_get_rowbytes(png, info), NULL);
    if (bitmap->depth == 16)
        widen(bitmap);

    png_charp name = NULL;
    png_bytep bytes = NULL;
    png_uint_32 size = 0;
    if (png_get_iCCP(png, info, &name, &(int){0}, &bytes, &size))
        bitmap->profile = profile_copy((Bytes){bytes, size});
    return !png_get_eXIf_1(png, info, &size, &bytes) ||
           bitmap_turn_upright(bitmap, exif_orientation((Bytes){bytes, size}), error);
}

static bool decode_or_jump(png_structp png, png_infop info, Bitmap *bitmap, Error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return decode(png, info, bitmap, error);
}

bool png_parse(Bytes file, Bitmap *bitmap, Error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    png_set_read_fn(png, &file, on_bytes);
    bool ok = info ? decode_or_jump(png, info, bitmap, error) : fail_out_of_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

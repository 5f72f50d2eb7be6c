/* Writes PNG files, with the settings that are quickest for rendered pictures. */
#include "runtime-viewer/output/still.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct Encoder {
    png_structp png;
    png_infop info;
    Error *error; /* of the call under way */
} Encoder;

static void on_error(png_structp png, png_const_charp message) {
    const Still *still = png_get_error_ptr(png);
    fail(((Encoder *)still->encoder)->error, G2C_BAD_INPUT, "cannot write %s: %s", still->path,
         message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size) {
    Still *still = png_get_io_ptr(png);
    if (!destination_write(&still->destination, bytes, size, ((Encoder *)still->encoder)->error))
        png_longjmp(png, 1);
}

static bool start(Still *still, Error *error) {
    Encoder *encoder = still->encoder = new_zeroed(1, sizeof *encoder, error);
    if (!encoder)
        return false;
    encoder->error = error;
    encoder->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, still, on_error, on_warning);
    return (encoder->png && (encoder->info = png_create_info_struct(encoder->png))) ||
           fail_out_of_memory(error);
}

static void write_header(Still *still, png_structp png, png_infop info) {
    const Layout *layout = &still->layout;
    png_set_write_fn(png, still, on_bytes, NULL);
    png_set_IHDR(png, info, layout->width, layout->height, layout->coding.depth,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_benign_errors(png, true); /* a flawed profile is left out */
    if (still->profile.bytes)
        png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, still->profile.bytes,
                     (png_uint_32)still->profile.size);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_set_compression_buffer_size(png, 1 << 18);
    png_write_info(png, info);
    png_set_swap(png);
}

static bool write_strip(Still *still, const void *strip, unsigned rows, Error *error) {
    if (!still->encoder && !start(still, error))
        return false;
    Encoder *encoder = still->encoder;
    encoder->error = error;
    if (setjmp(png_jmpbuf(encoder->png)))
        return false;
    if (still->rows_written == 0)
        write_header(still, encoder->png, encoder->info);
    size_t row_bytes = layout_size(&still->layout) / still->layout.height;
    for (size_t i = 0; i < rows; i++)
        png_write_row(encoder->png, (png_const_bytep)strip + i * row_bytes);
    if (still->rows_written + rows == still->layout.height)
        png_write_end(encoder->png, NULL);
    return true;
}

static void finish(Still *still) {
    Encoder *encoder = still->encoder;
    png_destroy_write_struct(&encoder->png, &encoder->info);
    free(encoder);
}

const StillFormat png_format = {.extensions = {".png"},
                                .depth_names = "8 or 16",
                                .depths = {8, 16},
                                .holds_alpha = true,
                                .write = write_strip,
                                .finish = finish};

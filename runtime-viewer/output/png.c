/* Writes PNG files, with the settings that are quickest for rendered pictures. */
#include "runtime-viewer/output/png.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

struct PngEncoder {
    png_structp png;
    png_infop info;
    Destination *destination;
    unsigned width, height, rows_written;
    Error *error; /* of the call under way */
};

static void on_error(png_structp png, png_const_charp message) {
    const PngEncoder *encoder = png_get_error_ptr(png);
    fail(encoder->error, G2C_BAD_INPUT, "cannot write %s: %s", encoder->destination->path, message);
    png_longjmp(png, 1);
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size) {
    const PngEncoder *encoder = png_get_io_ptr(png);
    if (!destination_write(encoder->destination, bytes, size, encoder->error))
        png_longjmp(png, 1);
}

PngEncoder *png_encoder_open(Destination *destination, unsigned width, unsigned height,
                             Error *error) {
    PngEncoder *encoder = new_zeroed(1, sizeof *encoder, error);
    if (!encoder)
        return NULL;
    *encoder =
        (PngEncoder){.destination = destination, .width = width, .height = height, .error = error};
    encoder->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, encoder, on_error, NULL);
    if (encoder->png && (encoder->info = png_create_info_struct(encoder->png)))
        return encoder;
    png_encoder_close(encoder);
    fail_out_of_memory(error);
    return NULL;
}

static void write_header(PngEncoder *encoder) {
    png_structp png = encoder->png;
    png_set_write_fn(png, encoder, on_bytes, NULL);
    png_set_IHDR(png, encoder->info, encoder->width, encoder->height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_set_compression_buffer_size(png, 1 << 18);
    png_write_info(png, encoder->info);
}

bool png_encoder_write(PngEncoder *encoder, Pixels strip, unsigned rows, Error *error) {
    encoder->error = error;
    if (setjmp(png_jmpbuf(encoder->png)))
        return false;
    if (encoder->rows_written == 0)
        write_header(encoder);
    for (unsigned i = 1; i <= rows; i++)
        png_write_row(encoder->png, pixels_offset(strip, 0, rows - i).data);
    encoder->rows_written += rows;
    if (encoder->rows_written == encoder->height)
        png_write_end(encoder->png, NULL);
    return true;
}

void png_encoder_close(PngEncoder *encoder) {
    if (encoder)
        png_destroy_write_struct(&encoder->png, &encoder->info);
    free(encoder);
}

bool png_save(const char *path, Pixels pixels, unsigned width, unsigned height, Error *error) {
    Destination destination;
    if (!destination_open(&destination, path, error))
        return false;
    PngEncoder *encoder = png_encoder_open(&destination, width, height, error);
    bool written = encoder && png_encoder_write(encoder, pixels, height, error);
    png_encoder_close(encoder);
    return destination_close(&destination, written, error);
}

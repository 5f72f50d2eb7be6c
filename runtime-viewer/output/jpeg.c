/* Writes JPEG files. */
#include "runtime-viewer/media/jpeg.h"
#include "runtime-viewer/output/still.h"

#include <stdlib.h>

enum { DEFAULT_QUALITY = 95, FULL_CHROMA_FROM = 90 };

typedef struct Encoder {
    struct jpeg_compress_struct jpeg;
    JpegErrors errors;
} Encoder;

static void start(const Still *still, struct jpeg_compress_struct *jpeg) {
    int quality = still->encoding.quality ? (int)still->encoding.quality : DEFAULT_QUALITY;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, still->destination.output.stream);
    jpeg->image_width = still->layout.width;
    jpeg->image_height = still->layout.height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    if (quality >= FULL_CHROMA_FROM)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    if (still->profile.bytes)
        jpeg_write_icc_profile(jpeg, still->profile.bytes, (unsigned)still->profile.size);
}

static bool write_strip(Still *still, const void *strip, unsigned rows, Error *error) {
    if (!still->encoder && !(still->encoder = new_zeroed(1, sizeof(Encoder), error)))
        return false;
    Encoder *encoder = still->encoder;
    encoder->jpeg.err = jpeg_errors_start(&encoder->errors, error);
    if (setjmp(encoder->errors.escape))
        return fail(error, G2C_BAD_INPUT, "cannot write %s: %s", still->path, error->text);
    if (still->rows_written == 0)
        start(still, &encoder->jpeg);
    for (size_t i = 0; i < rows; i++)
        jpeg_write_scanlines(&encoder->jpeg,
                             &(JSAMPROW){(JSAMPROW)strip + i * 4 * still->layout.width}, 1);
    if (still->rows_written + rows == still->layout.height)
        jpeg_finish_compress(&encoder->jpeg);
    return true;
}

static void finish(Still *still) {
    jpeg_destroy_compress(&((Encoder *)still->encoder)->jpeg);
    free(still->encoder);
}

const StillFormat jpeg_format = {.extensions = {".jpg", ".jpeg"},
                                 .depth_names = "8",
                                 .depths = {8, 8},
                                 .has_quality = true,
                                 .write = write_strip,
                                 .finish = finish};

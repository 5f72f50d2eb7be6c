/* Reads JPEG files. */
#include "runtime-viewer/media/jpeg.h"

#include "runtime-viewer/media/bitmap.h"

#include <jerror.h>
#include <stdint.h>
#include <stdlib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2 };

static void on_error(j_common_ptr jpeg) {
    JpegErrors *errors = (JpegErrors *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    errors->manager.format_message(jpeg, message);
    fail(errors->error, G2C_BAD_INPUT, "%s", message);
    longjmp(errors->escape, 1);
}

/* After these, the decoder would make pixels up. Cameras' whole files get other warnings. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

struct jpeg_error_mgr *jpeg_errors_start(JpegErrors *errors, Error *error) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = on_error;
    errors->manager.emit_message = on_message;
    errors->error = error;
    return &errors->manager;
}

/* The inks are stored inverted, as Photoshop began to and every reader expects. */
static void inks_to_rgba(unsigned char *pixel, size_t count) {
    for (; count > 0; count--, pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (unsigned char)((pixel[i] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        pixel[3] = UINT8_MAX;
    }
}

/* XMP has the same marker. */
static unsigned orientation_of(const struct jpeg_decompress_struct *jpeg) {
    unsigned orientation = 1;
    for (jpeg_saved_marker_ptr at = jpeg->marker_list; at && orientation == 1; at = at->next)
        if (at->marker == EXIF_MARKER)
            orientation = exif_orientation((Bytes){at->data, at->data_length});
    return orientation;
}

static bool decode(struct jpeg_decompress_struct *jpeg, Bytes file, Bitmap *bitmap, Error *error) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, PROFILE_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    bool inks = jpeg->num_components == 4;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    if (!bitmap_allocate(bitmap, jpeg->image_width, jpeg->image_height, error))
        return false;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < bitmap->height) {
        JSAMPROW row = (JSAMPROW)bitmap->pixels + (size_t)4 * bitmap->width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (inks)
            inks_to_rgba(row, bitmap->width);
    }
    JOCTET *profile = NULL;
    unsigned size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &size))
        bitmap->profile = profile_copy((Bytes){profile, size});
    free(profile);
    return bitmap_turn_upright(bitmap, orientation_of(jpeg), error);
}

static bool decode_or_jump(struct jpeg_decompress_struct *jpeg, Bytes file, Bitmap *bitmap,
                           Error *error) {
    if (setjmp(((JpegErrors *)jpeg->err)->escape))
        return false;
    return decode(jpeg, file, bitmap, error);
}

bool jpeg_parse(Bytes file, Bitmap *bitmap, Error *error) {
    JpegErrors errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_errors_start(&errors, error)};
    bool ok = decode_or_jump(&jpeg, file, bitmap, error);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}

/* Fuzzes the readers of pictures and of YUV4MPEG2's header. */
#include "runtime-viewer/media/bitmap.h"
#include "runtime-viewer/media/y4m.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bitmap bitmap;
    Error error;
    if (bitmap_parse("input", (Bytes){data, size}, &bitmap, &(bool){false}, &error)) {
        /* An upload would read up to here. */
        Pixels last = pixels_offset(bitmap_pixels(&bitmap), bitmap.width - 1, 0);
        (void)((volatile char *)last.data)[pixel_size(last.format) - 1];
    }
    bitmap_free(&bitmap);

    FILE *stream = size ? fmemopen((void *)data, size, "rb") : NULL;
    FilmFormat format;
    if (stream && y4m_read_header(stream, "input", &format, &error))
        layout_size(&format.layout);
    if (stream)
        fclose(stream);
    return 0;
}

/* One picture as a .png or a .npy file. */
#include "runtime-viewer/output/still.h"

const char *const still_extensions[] = {".png", ".npy", NULL};

g2c_format still_format(const char *path) {
    return has_extension(path, (const char *[]){".npy", NULL}) ? G2C_RGBA32F : G2C_RGBA8;
}

/* NumPy's format 1.0: a signature, a length, and a dictionary padded to a multiple of 64 bytes. */
static bool write_npy_header(Still *still, unsigned height, Error *error) {
    enum { HEADER_SIZE = 128, TEXT_SIZE = HEADER_SIZE - 10 };
    char dictionary[TEXT_SIZE], header[HEADER_SIZE + 1];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '<f4', 'fortran_order': False, 'shape': (%u, %u, 4), }", height,
             still->width);
    snprintf(header, sizeof header, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, TEXT_SIZE, 0, TEXT_SIZE - 1,
             dictionary);
    return destination_write(&still->destination, header, HEADER_SIZE, error);
}

bool still_open(Still *still, const char *path, unsigned width, unsigned height, Error *error) {
    *still = (Still){.width = width};
    if (!destination_open(&still->destination, path, error))
        return false;
    bool started =
        still_format(path) == G2C_RGBA32F
            ? write_npy_header(still, height, error)
            : (still->png = png_encoder_open(&still->destination, width, height, error)) != NULL;
    return started || still_close(still, false, error);
}

bool still_write(Still *still, void *strip, unsigned rows, Error *error) {
    if (still->png)
        return png_encoder_write(still->png, pixels_top_first(strip, G2C_RGBA8, still->width, rows),
                                 rows, error);
    return destination_write(&still->destination, strip,
                             pixel_size(G2C_RGBA32F) * still->width * rows, error);
}

bool still_close(Still *still, bool complete, Error *error) {
    png_encoder_close(still->png);
    return destination_close(&still->destination, complete, error);
}

/* Writes NumPy's arrays. */
#include "runtime-viewer/output/still.h"

/* Format 1.0: a signature, a length, and a dictionary padded to a multiple of 64 bytes. */
bool npy_write_header(Destination *file, bool bytes, unsigned depth, unsigned height,
                      unsigned width, Error *error) {
    enum { HEADER_SIZE = 128, TEXT_SIZE = HEADER_SIZE - 10 };
    char slices[16] = "", dictionary[TEXT_SIZE], header[HEADER_SIZE + 1];
    if (depth)
        snprintf(slices, sizeof slices, "%u, ", depth);
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%s%u, %u, 4), }",
             bytes ? "|u1" : "<f4", slices, height, width);
    snprintf(header, sizeof header, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, TEXT_SIZE, 0, TEXT_SIZE - 1,
             dictionary);
    return destination_write(file, header, HEADER_SIZE, error);
}

static bool write_strip(Still *still, const void *strip, unsigned rows, Error *error) {
    return (still->rows_written > 0 ||
            npy_write_header(&still->destination, false, still->stacked, still->layout.height,
                             still->layout.width, error)) &&
           destination_write(&still->destination, strip,
                             pixel_size(G2C_RGBA32F) * still->layout.width * rows, error);
}

const StillFormat npy_format = {.extensions = {".npy"},
                                .depth_names = "32",
                                .depths = {FLOAT_DEPTH, FLOAT_DEPTH},
                                .holds_alpha = true,
                                .raw = true,
                                .write = write_strip};

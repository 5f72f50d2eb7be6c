/* One picture as a file, written in strips from the top down. */
#include "runtime-viewer/output/still.h"

#include <stdlib.h>
#include <string.h>

const StillFormat *still_format(const char *path) {
    static const StillFormat *const formats[] = {&png_format, &jpeg_format, &exr_format,
                                                 &npy_format};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_extension(path, formats[i]->extensions))
            return formats[i];
    return NULL;
}

bool still_check(const char *path, const Encoding *encoding, Error *error) {
    const StillFormat *format = still_format(path);
    const char *kind = format->extensions[0];
    unsigned depth = encoding->depth;
    if (encoding->codec || encoding->has_crf)
        return fail(error, G2C_BAD_USAGE, "%s is for films, not for a %s file",
                    encoding->codec ? "--codec" : "--crf", kind);
    if (encoding->quality && !format->has_quality)
        return fail(error, G2C_BAD_USAGE, "--quality is for JPEG, not for a %s file", kind);
    if (depth && depth != format->depths[0] && depth != format->depths[1])
        return fail(error, G2C_BAD_USAGE, "a %s file cannot hold --depth %u; it takes %s", kind,
                    depth, format->depth_names);
    return !encoding->alpha || format->holds_alpha ||
           fail(error, G2C_BAD_USAGE, "a %s file cannot hold --alpha; write a .png or an .exr",
                kind);
}

Layout still_layout(const char *path, const Encoding *encoding, int input_depth, unsigned width,
                    unsigned height) {
    const StillFormat *format = still_format(path);
    unsigned depth = format->depths[0];
    if (depth != FLOAT_DEPTH)
        depth = encoding->depth ? encoding->depth : format->depths[input_depth > 8];
    Layout layout = layout_packed((int)depth, width, height);
    if (format->whole)
        layout.coding.model = MODEL_GBR;
    return layout;
}

static Still *open_as(const StillFormat *format, const char *path, Layout layout, Error *error) {
    Still *still = new_zeroed(1, sizeof *still + strlen(path) + 1, error);
    if (!still)
        return NULL;
    *still = (Still){.format = format, .layout = layout};
    memcpy(still->path, path, strlen(path) + 1);
    if (destination_open(&still->destination, still->path, error))
        return still;
    free(still);
    return NULL;
}

Still *still_open(const char *path, const Encoding *encoding, Layout layout, Profile profile,
                  Error *error) {
    Still *still = open_as(still_format(path), path, layout, error);
    if (still) {
        still->encoding = *encoding;
        still->profile = profile_copy((Bytes){profile.bytes, profile.size});
    }
    return still;
}

bool still_write(Still *still, const void *strip, unsigned rows, Error *error) {
    bool ok = still->format->write(still, strip, rows, error);
    still->rows_written += rows;
    return ok;
}

bool still_close(Still *still, bool complete, Error *error) {
    if (still->encoder)
        still->format->finish(still);
    complete = destination_close(&still->destination, complete, error);
    free(still->profile.bytes);
    free(still);
    return complete;
}

bool png_save(const char *path, Pixels pixels, unsigned width, unsigned height, Error *error) {
    Still *still = open_as(&png_format, path, layout_packed(8, width, height), error);
    bool ok = still != NULL;
    for (unsigned y = height; ok && y > 0; y--)
        ok = still_write(still, pixels_offset(pixels, 0, y - 1).data, 1, error);
    return still && still_close(still, ok, error);
}

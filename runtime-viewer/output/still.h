/* One picture as a file, written in strips from the top down. */
#ifndef G2C_RUN_OUTPUT_STILL_H
#define G2C_RUN_OUTPUT_STILL_H

#include "runtime-viewer/media/bitmap.h"
#include "runtime-viewer/output/destination.h"
#include "runtime-viewer/output/encoding.h"

typedef struct Still Still;

typedef struct StillFormat {
    const char *extensions[3];
    const char *depth_names;
    unsigned depths[2]; /* the first is the default, and the second is for a deeper input */
    bool holds_alpha, has_quality;
    bool raw;   /* it always gets the shader's own alpha */
    bool whole; /* it takes planes of floats, in one strip */
    /* The last strip ends the picture. `finish` frees `encoder`, and may be NULL. */
    bool (*write)(Still *still, const void *strip, unsigned rows, Error *error);
    void (*finish)(Still *still);
} StillFormat;

extern const StillFormat png_format, jpeg_format, exr_format, npy_format;

struct Still {
    const StillFormat *format;
    Layout layout; /* a strip has this, but for its height */
    Encoding encoding;
    Profile profile;
    unsigned stacked; /* not 0: so many pictures follow each other, which only .npy can hold */
    unsigned pictures_added; /* to a recorder */
    size_t rows_written;
    void *encoder; /* the format's own */
    Destination destination;
    char path[];
};

/* NULL if the name is no picture's. */
const StillFormat *still_format(const char *path);

/* Refuses what the format cannot hold. */
bool still_check(const char *path, const Encoding *encoding, Error *error);

Layout still_layout(const char *path, const Encoding *encoding, int input_depth, unsigned width,
                    unsigned height);

/* Copies the profile. */
Still *still_open(const char *path, const Encoding *encoding, Layout layout, Profile profile,
                  Error *error);
bool still_write(Still *still, const void *strip, unsigned rows, Error *error);

/* As destination_close(), and frees it. */
bool still_close(Still *still, bool complete, Error *error);

/* Writes RGBA8 host pixels to a PNG file, whole or not at all. */
bool png_save(const char *path, Pixels pixels, unsigned width, unsigned height, Error *error);

/* For RGBA as bytes or floats. With a depth of 0, the array has no axis for it. */
bool npy_write_header(Destination *file, bool bytes, unsigned depth, unsigned height,
                      unsigned width, Error *error);

#endif

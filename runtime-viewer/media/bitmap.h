/* Reads a picture file as it is: upright, with straight alpha, and with no colour conversion. */
#ifndef G2C_RUN_MEDIA_BITMAP_H
#define G2C_RUN_MEDIA_BITMAP_H

#include "runtime-viewer/base/layout.h"

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

/* An ICC profile of RGB colours. Zeroed, there is none. */
typedef struct Profile {
    unsigned char *bytes;
    size_t size;
} Profile;

/* The caller frees its bytes. A profile of other colours gives none. */
Profile profile_copy(Bytes profile);

/* Zeroed, it is empty. */
typedef struct Bitmap {
    void *pixels; /* tightly packed, top row first: RGBA8 for a depth of 8, otherwise RGBA32F */
    unsigned width, height;
    int depth;  /* the file's: 8, 16 or FLOAT_DEPTH */
    bool alpha; /* the file has it */
    Profile profile;
} Bitmap;

/* Goes by the file's contents. Call bitmap_free() after a failure too. */
bool bitmap_read(const char *path, Bitmap *bitmap, Error *error);
void bitmap_free(Bitmap *bitmap);

Pixels bitmap_pixels(const Bitmap *bitmap);

bool is_picture_path(const char *path);
extern const char *const picture_extensions[];

/* A media file's bytes, for free(). */
unsigned char *media_file_read(const char *path, size_t *size, Error *error);

/* ---- The formats that need no ffmpeg ---- */

/* `*known` is false, with no error, if the bytes are in none of them. */
bool bitmap_parse(const char *name, Bytes file, Bitmap *bitmap, bool *known, Error *error);

/* After a failure, the error holds only the cause. */
bool png_parse(Bytes file, Bitmap *bitmap, Error *error);
bool jpeg_parse(Bytes file, Bitmap *bitmap, Error *error);
bool tiff_parse(Bytes file, Bitmap *bitmap, Error *error);
bool npy_parse(Bytes file, Bitmap *bitmap, Error *error);
bool radiance_parse(Bytes file, Bitmap *bitmap, Error *error);

bool exr_is_cut_short(Bytes file);

/* For the readers. The first makes the pixels, once the depth is set. */
bool bitmap_allocate(Bitmap *bitmap, size_t width, size_t height, Error *error);
bool bitmap_turn_upright(Bitmap *bitmap, unsigned orientation, Error *error);
unsigned exif_orientation(Bytes exif);
bool fail_cut_short(Error *error);

#endif

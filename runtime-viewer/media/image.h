/* Pictures, cubemaps and volumes, read from files into host memory. */
#ifndef G2C_RUN_MEDIA_IMAGE_H
#define G2C_RUN_MEDIA_IMAGE_H

#include "runtime-viewer/backend/backend.h"
#include "runtime-viewer/media/bitmap.h"

enum { CUBE_FACES = 6, MAX_VOLUME_SIDE = 2048 };

/* Level 0 of a texture. The caller frees `texels`, which is NULL after a failure. */
typedef struct Image {
    TextureInfo info;
    void *texels;
} Image;

/* With `vflip`, the file's bottom row comes first. The second takes over the picture's pixels. */
bool image_read(const char *path, bool vflip, Image *image, Error *error);
Image image_from_bitmap(Bitmap *bitmap, bool vflip);

/* The faces are +X, -X, +Y, -Y, +Z and -Z. */
bool cubemap_read(char *const paths[CUBE_FACES], bool vflip, Image *image, Error *error);

/* The path of a later face, for free(): "sky.png" gives "sky_1.png" to "sky_5.png". */
char *cubemap_face_path(const char *first, unsigned face, Error *error);

/* ShaderToy's .bin files. */
bool volume_read(const char *path, Image *image, Error *error);
bool volume_parse(const char *name, const unsigned char *bytes, size_t size, Image *image,
                  Error *error);

/* Makes the texels sample as (r, 0, 0, 1). */
void image_keep_red(Image *image);

/* Makes the texels linear floats. */
bool image_decode_srgb(Image *image, Error *error);

/* Gives the image the shape and the kind of texel that a sampler takes. */
bool image_fit(Image *image, const g2c_uniform *sampler, Error *error);

/* Whether it is neither an integer sampler nor a shadow sampler. */
bool sampler_takes_plain_texels(const g2c_uniform *sampler);

#endif

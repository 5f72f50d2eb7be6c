/* Pictures and cubemaps, read from files into host memory. */
#include "runtime-viewer/media/image.h"

#include "runtime-viewer/base/light.h"
#include "support/files.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void swap_bytes(char *restrict a, char *restrict b, size_t size) {
    char piece[4096];
    for (size_t done = 0; done < size; done += sizeof piece) {
        size_t count = size - done < sizeof piece ? size - done : sizeof piece;
        memcpy(piece, a + done, count);
        memcpy(a + done, b + done, count);
        memcpy(b + done, piece, count);
    }
}

Image image_from_bitmap(Bitmap *bitmap, bool vflip) {
    g2c_format format = bitmap_pixels(bitmap).format;
    Image image = {texture_info_2d((TexelFormat)format, bitmap->width, bitmap->height),
                   bitmap->pixels};
    bitmap->pixels = NULL;
    size_t row = pixel_size(format) * bitmap->width;
    for (size_t y = 0; vflip && y < bitmap->height / 2; y++)
        swap_bytes((char *)image.texels + y * row,
                   (char *)image.texels + (bitmap->height - 1 - y) * row, row);
    return image;
}

bool image_read(const char *path, bool vflip, Image *image, Error *error) {
    Bitmap bitmap;
    bool ok = bitmap_read(path, &bitmap, error);
    *image = ok ? image_from_bitmap(&bitmap, vflip) : (Image){0};
    bitmap_free(&bitmap);
    return ok;
}

static size_t texel_count(const Image *image) {
    return (size_t)image->info.width * image->info.height * image->info.depth;
}

/* Bytes become floats from 0 to 1. */
static bool widen(Image *image, Error *error) {
    if (image->info.format != TEXEL_RGBA8)
        return true;
    size_t count = texel_count(image);
    float *wide = new_zeroed(count, 4 * sizeof *wide, error);
    if (!wide)
        return false;
    for (size_t i = 0; i < count; i++)
        texel_load((const char *)image->texels + 4 * i, 4, wide + 4 * i);
    free(image->texels);
    image->texels = wide;
    image->info.format = TEXEL_RGBA32F;
    return true;
}

char *cubemap_face_path(const char *first, unsigned face, Error *error) {
    const char *extension = path_extension(first);
    int stem = (int)(extension - first);
    /* ShaderToy's older files number the first face too. */
    if (stem > 2 && strncmp(extension - 2, "_0", 2) == 0)
        stem -= 2;
    return new_text(error, "%.*s_%u%s", stem, first, face, extension);
}

static bool add_face(Image *cube, unsigned index, Image *face, const char *path, Error *error) {
    if (cube->texels && cube->info.format != face->info.format &&
        (!widen(cube, error) || !widen(face, error)))
        return false;
    size_t size = texture_level_bytes(&face->info, 0);
    if (!cube->texels) {
        cube->info = face->info;
        cube->info.shape = G2C_SHAPE_CUBE;
        cube->info.depth = CUBE_FACES;
        if (!(cube->texels = new_zeroed(CUBE_FACES, size, error)))
            return false;
    }
    if (face->info.width != cube->info.width || face->info.height != cube->info.width)
        return fail(error, G2C_BAD_INPUT,
                    "%s is %ux%u, but a cubemap's six faces must be squares of one size", path,
                    face->info.width, face->info.height);
    memcpy((char *)cube->texels + index * size, face->texels, size);
    return true;
}

bool cubemap_read(char *const paths[CUBE_FACES], bool vflip, Image *image, Error *error) {
    static const unsigned flipped_order[CUBE_FACES] = {0, 1, 3, 2, 4, 5};
    *image = (Image){0};
    bool ok = true;
    for (unsigned i = 0; ok && i < CUBE_FACES; i++) {
        Image face;
        ok = image_read(paths[i], vflip, &face, error) &&
             add_face(image, vflip ? flipped_order[i] : i, &face, paths[i], error);
        free(face.texels);
    }
    if (!ok) {
        free(image->texels);
        image->texels = NULL;
    }
    return ok;
}

void image_keep_red(Image *image) {
    int size = (int)texel_size(image->info.format);
    char *texel = image->texels;
    for (size_t i = texel_count(image); i > 0; i--, texel += size) {
        float rgba[4];
        texel_load(texel, size, rgba);
        texel_store(texel, size, (float[]){rgba[0], 0, 0, 1});
    }
}

bool image_decode_srgb(Image *image, Error *error) {
    if (!widen(image, error))
        return false;
    float *values = image->texels;
    for (size_t i = 0; i < texel_count(image) * 4; i++)
        if (i % 4 != 3)
            values[i] = srgb_to_linear(values[i]);
    return true;
}

bool sampler_takes_plain_texels(const g2c_uniform *sampler) {
    return !sampler->shadow && sampler->scalar != G2C_INT && sampler->scalar != G2C_UINT;
}

bool image_fit(Image *image, const g2c_uniform *sampler, Error *error) {
    TextureInfo *info = &image->info;
    info->shape = sampler->shape;
    info->layered = sampler->layered;
    if (info->shape == G2C_SHAPE_1D) {
        info->depth = info->layered ? info->height : 1;
        info->height = 1;
    }
    if (sampler_takes_plain_texels(sampler))
        return true;
    if (!widen(image, error))
        return false;
    info->format = sampler->shadow              ? TEXEL_DEPTH32F
                   : sampler->scalar == G2C_INT ? TEXEL_RGBA32I
                                                : TEXEL_RGBA32UI;
    FloatBits *words = image->texels;
    for (size_t i = 0; !sampler->shadow && i < texel_count(image) * 4; i++)
        words[i].bits = float_to_byte(words[i].value);
    return true;
}

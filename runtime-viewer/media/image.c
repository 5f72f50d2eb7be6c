/* Pictures and cubemaps, read from files into host memory. */
#include "runtime-viewer/media/image.h"

#include "support/files.h"

#include <SDL_image.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

unsigned char *media_file_read(const char *path, size_t *size, Error *error) {
    char *bytes = file_read(path, size);
    if (!bytes)
        fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    return (unsigned char *)bytes;
}

/* The decoder would fill in the rest with grey. A whole JPEG has an end marker after its headers.
 */
static bool is_truncated_jpeg(const unsigned char *bytes, size_t size) {
    if (size < 2 || bytes[0] != 0xff || bytes[1] != 0xd8)
        return false;
    size_t at = 2;
    while (at + 4 <= size && bytes[at] == 0xff && bytes[at + 1] != 0xda)
        at += bytes[at + 1] == 0xff ? 1 : 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
    return at >= size || !memmem(bytes + at, size - at, "\xff\xd9", 2);
}

static SDL_Surface *decode(const char *path, Error *error) {
    size_t size = 0;
    unsigned char *bytes = media_file_read(path, &size, error);
    if (!bytes)
        return NULL;
    SDL_Surface *decoded = NULL;
    if (size == 0 || is_truncated_jpeg(bytes, size))
        SDL_SetError("the file ends too early");
    else
        decoded = IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes, (int)size), 1,
                                   *path_extension(path) ? path_extension(path) + 1 : NULL);
    SDL_Surface *surface =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (!surface)
        fail(error, G2C_BAD_INPUT,
             "%s is not a readable picture (%s); replace it with a whole PNG or JPEG file", path,
             SDL_GetError());
    SDL_FreeSurface(decoded);
    free(bytes);
    return surface;
}

bool picture_read(const char *path, bool vflip, Image *image, Error *error) {
    *image = (Image){0};
    SDL_Surface *surface = decode(path, error);
    if (!surface)
        return false;
    unsigned width = (unsigned)surface->w, height = (unsigned)surface->h;
    image->info = texture_info_2d(TEXEL_RGBA8, width, height);
    image->texels = new_zeroed(texture_level_bytes(&image->info, 0), 1, error);
    Pixels rows = {surface->pixels, surface->pitch, G2C_RGBA8, false};
    if (image->texels)
        pixels_convert(pixels_bottom_first(image->texels, G2C_RGBA8, width),
                       vflip ? pixels_flipped(rows, height) : rows, width, height, false);
    SDL_FreeSurface(surface);
    return image->texels != NULL;
}

char *cubemap_face_path(const char *first, unsigned face, Error *error) {
    const char *extension = path_extension(first);
    int stem = (int)(extension - first);
    /* ShaderToy's older files number the first face too. */
    if (stem > 2 && strncmp(extension - 2, "_0", 2) == 0)
        stem -= 2;
    return new_text(error, "%.*s_%u%s", stem, first, face, extension);
}

static bool add_face(Image *cube, unsigned index, const Image *face, const char *path,
                     Error *error) {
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
        ok = picture_read(paths[i], vflip, &face, error) &&
             add_face(image, vflip ? flipped_order[i] : i, &face, paths[i], error);
        free(face.texels);
    }
    if (!ok) {
        free(image->texels);
        image->texels = NULL;
    }
    return ok;
}

static size_t texel_count(const Image *image) {
    return (size_t)image->info.width * image->info.height * image->info.depth;
}

void image_keep_red(Image *image) {
    unsigned char *texel = image->texels;
    for (size_t i = texel_count(image); i > 0; i--, texel += 4) {
        texel[1] = texel[2] = 0;
        texel[3] = UINT8_MAX;
    }
}

/* Bytes become the whole numbers 0 to 255, or floats from 0 to 1. */
static bool widen(Image *image, TexelFormat format, Error *error) {
    size_t count = texel_count(image) * 4;
    FloatBits *wide = new_zeroed(count, sizeof *wide, error);
    if (!wide)
        return false;
    const unsigned char *bytes = image->texels;
    for (size_t i = 0; i < count; i++) {
        if (format == TEXEL_DEPTH32F || format == TEXEL_RGBA32F)
            wide[i].value = (float)bytes[i] / UINT8_MAX;
        else
            wide[i].bits = bytes[i];
    }
    free(image->texels);
    image->texels = wide;
    return true;
}

bool image_decode_srgb(Image *image, Error *error) {
    if (!widen(image, TEXEL_RGBA32F, error))
        return false;
    image->info.format = TEXEL_RGBA32F;
    float *values = image->texels;
    for (size_t i = 0; i < texel_count(image) * 4; i++)
        if (i % 4 != 3)
            values[i] = values[i] <= 0.04045F ? values[i] / 12.92F
                                              : powf((values[i] + 0.055F) / 1.055F, 2.4F);
    return true;
}

bool image_fit(Image *image, const g2c_uniform *sampler, Error *error) {
    TextureInfo *info = &image->info;
    info->shape = sampler->shape;
    info->layered = sampler->layered;
    if (info->shape == G2C_SHAPE_1D) {
        info->depth = info->layered ? info->height : 1;
        info->height = 1;
    }
    TexelFormat format = sampler->shadow               ? TEXEL_DEPTH32F
                         : sampler->scalar == G2C_INT  ? TEXEL_RGBA32I
                         : sampler->scalar == G2C_UINT ? TEXEL_RGBA32UI
                                                       : info->format;
    if (format != info->format && info->format == TEXEL_RGBA8 && !widen(image, format, error))
        return false;
    info->format = format;
    return true;
}

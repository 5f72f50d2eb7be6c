/* ShaderToy's volumes: "BIN\0", three sizes, the channel count and the format, then the texels. */
#include "runtime-viewer/media/image.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 20, FORMAT_BYTES = 0, FORMAT_FLOATS = 10 };

static unsigned little_endian(const unsigned char *bytes, unsigned size) {
    unsigned value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static bool fail_volume(const char *name, const char *cause, Error *error) {
    return fail(error, G2C_BAD_INPUT,
                "%s is not a readable volume (%s); replace it with a whole ShaderToy .bin file",
                name, cause);
}

/* The channels that the file lacks are those of (0, 0, 0, 1). */
static void expand(Image *image, const unsigned char *from, size_t count, unsigned channels) {
    static const float absent[4] = {0, 0, 0, 1};
    size_t size = texel_size(image->info.format), stored = size / 4 * channels;
    unsigned char *to = image->texels;
    for (size_t i = 0; i < count; i++) {
        texel_store(to + i * size, (int)size, absent);
        memcpy(to + i * size, from + i * stored, stored);
    }
}

bool volume_parse(const char *name, const unsigned char *bytes, size_t size, Image *image,
                  Error *error) {
    *image = (Image){0};
    if (size < HEADER_SIZE || memcmp(bytes, "BIN", 4) != 0)
        return fail_volume(name, "it has no BIN header", error);
    unsigned sides[3], channels = bytes[16], format = little_endian(bytes + 18, 2);
    for (size_t i = 0; i < 3; i++) {
        sides[i] = little_endian(bytes + 4 + 4 * i, 4);
        if (sides[i] == 0 || sides[i] > MAX_VOLUME_SIDE)
            return fail_volume(name, "a side is not from 1 to 2048", error);
    }
    if (channels < 1 || channels > 4 || (format != FORMAT_BYTES && format != FORMAT_FLOATS))
        return fail_volume(name, "its format is unknown", error);
    image->info = (TextureInfo){.shape = G2C_SHAPE_3D,
                                .format = format == FORMAT_BYTES ? TEXEL_RGBA8 : TEXEL_RGBA32F,
                                .width = sides[0],
                                .height = sides[1],
                                .depth = sides[2]};
    size_t count = (size_t)sides[0] * sides[1] * sides[2], texel = texel_size(image->info.format);
    if (size - HEADER_SIZE < count * (texel / 4) * channels)
        return fail_volume(name, "the file ends too early", error);
    if ((image->texels = new_zeroed(count, texel, error)))
        expand(image, bytes + HEADER_SIZE, count, channels);
    return image->texels != NULL;
}

bool volume_read(const char *path, Image *image, Error *error) {
    *image = (Image){0};
    size_t size = 0;
    unsigned char *bytes = media_file_read(path, &size, error);
    bool ok = bytes && volume_parse(path, bytes, size, image, error);
    free(bytes);
    return ok;
}

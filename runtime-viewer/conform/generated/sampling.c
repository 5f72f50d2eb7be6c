/* The suite's textures, and OpenGL's rules for sampling them. */
#include "runtime-viewer/conform/generated/sampling.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

TestTexture test_texture(const GlslType *sampler, unsigned round) {
    static const g2c_filter filters[] = {G2C_FILTER_MIPMAP, G2C_FILTER_LINEAR, G2C_FILTER_MIPMAP,
                                         G2C_FILTER_NEAREST};
    static const TexelFormat colors[] = {TEXEL_RGBA32F, TEXEL_RGBA8, TEXEL_RGBA16F};
    bool cube = sampler->shape == SHAPE_CUBE, rectangle = sampler->shape == SHAPE_RECT;
    TestTexture texture = {
        .sampler = sampler,
        .info = {(g2c_shape)sampler->shape, sampler->layered, colors[round / 3 % 3], 8, 4, 1,
                 false},
        .filter = rectangle && round % 2 == 0 ? G2C_FILTER_LINEAR : filters[round % 4],
        .wrap = cube || rectangle ? G2C_WRAP_CLAMP : (g2c_wrap)(round % 3),
        .axes = sampler->shape <= SHAPE_3D ? sampler->shape - SHAPE_NONE : 2,
    };
    TextureInfo *info = &texture.info;
    if (sampler->scalar != SCALAR_FLOAT)
        info->format = sampler->scalar == SCALAR_INT ? TEXEL_RGBA32I : TEXEL_RGBA32UI;
    if (sampler->shadow)
        info->format = TEXEL_DEPTH32F;
    if (cube || sampler->shape == SHAPE_1D)
        info->height = cube ? info->width : 1;
    info->depth = sampler->shape == SHAPE_3D ? 2 : (cube ? 6 : 1) * (sampler->layered ? 3 : 1);
    info->mipmapped = texture.filter == G2C_FILTER_MIPMAP;
    return texture;
}

int test_size(const TestTexture *texture, unsigned level, unsigned axis) {
    TextureInfo info = texture_level(&texture->info, level);
    return (int)(axis == 0 ? info.width : axis == 1 ? info.height : info.depth);
}

double test_texel(const TestTexture *texture, unsigned level, const int at[3], unsigned channel) {
    int key[] = {at[0], at[1], at[2], (int)level, (int)channel};
    uint32_t noise = XXH32(key, sizeof key, 0);
    uint32_t whole = noise >> noise % 32; /* many have the bits of a denormal float */
    if (texture->sampler->scalar != SCALAR_FLOAT)
        return texture->sampler->scalar == SCALAR_INT ? (double)(int32_t)(0U - whole) : whole;
    return noise % 256 / (texture->info.format == TEXEL_RGBA8 ? 255.0 : 256.0);
}

static void fill_level(const TestTexture *texture, unsigned level, char *bytes) {
    TextureInfo info = texture_level(&texture->info, level);
    g2c_format format = info.format <= TEXEL_RGBA32F ? (g2c_format)info.format : G2C_RGBA32F;
    for (unsigned n = 0; n < info.width * info.height * info.depth; n++) {
        int at[] = {(int)(n % info.width), (int)(n / info.width % info.height),
                    (int)(n / info.width / info.height)};
        void *texel = bytes + n * texel_size(info.format);
        float color[4];
        for (unsigned channel = 0; channel < 4; channel++) {
            double value = test_texel(texture, level, at, channel);
            color[channel] = (float)value;
            if (texture->sampler->scalar != SCALAR_FLOAT)
                ((uint32_t *)texel)[channel] = (uint32_t)(int64_t)value;
        }
        if (texture->sampler->scalar == SCALAR_FLOAT)
            pixel_store(texel, format, color);
    }
}

Texture *create_test_texture(Backend *backend, const TestTexture *texture, Error *error) {
    char *bytes = new_zeroed(texture_level_bytes(&texture->info, 0), 1, error);
    Texture *made = bytes ? backend->ops->create_texture(backend, &texture->info, error) : NULL;
    for (unsigned level = 0; made && level < texture_level_count(&texture->info); level++) {
        fill_level(texture, level, bytes);
        if (!backend->ops->upload(backend, made, level, bytes, error)) {
            backend_free_texture(backend, made);
            made = NULL;
        }
    }
    free(bytes);
    return made;
}

/* ---- Cubes ---- */

/* For each face, the directions of s, of t, and outwards. */
static const signed char face_axes[6][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

void cube_direction(int face, double s, double t, double out, double direction[3]) {
    for (int i = 0; i < 3; i++)
        direction[i] =
            s * face_axes[face][0][i] + t * face_axes[face][1][i] + out * face_axes[face][2][i];
}

static double along(const signed char axis[3], const double direction[3]) {
    return axis[0] * direction[0] + axis[1] * direction[1] + axis[2] * direction[2];
}

/* Folds a texel that is one step over an edge down onto the next face. */
static void fold_over_edge(int at[3], int size) {
    double s = (2 * at[0] + 1.0) / size - 1, t = (2 * at[1] + 1.0) / size - 1, direction[3];
    cube_direction(at[2] % 6, fmax(-1, fmin(s, 1)), fmax(-1, fmin(t, 1)), 1 - 1.0 / size,
                   direction);
    for (int face = 0; face < 6; face++)
        if (along(face_axes[face][2], direction) == 1) {
            for (int i = 0; i < 2; i++)
                at[i] = (int)((along(face_axes[face][i], direction) + 1) / 2 * size);
            at[2] += face - at[2] % 6;
        }
}

/* ---- Sampling ---- */

static int wrap(int i, int size, g2c_wrap mode) {
    if (mode == G2C_WRAP_CLAMP)
        return i < 0 ? 0 : i >= size ? size - 1 : i;
    int copy = (int)floor((double)i / size), within = i - copy * size;
    return mode == G2C_WRAP_MIRROR && copy % 2 ? size - 1 - within : within;
}

static double read_texel(const TestTexture *texture, const TestPlace *place, unsigned level,
                         int at[3], unsigned channel) {
    if (texture->sampler->shape == SHAPE_CUBE) {
        int size = test_size(texture, level, 0);
        int edges = (at[0] < 0 || at[0] >= size) + (at[1] < 0 || at[1] >= size);
        if (edges == 2)
            return NAN;
        if (edges)
            fold_over_edge(at, size);
    }
    for (unsigned axis = 0; axis < 3; axis++) /* a slice is always in range */
        at[axis] = wrap(at[axis], test_size(texture, level, axis), texture->wrap);
    double value = test_texel(texture, level, at, channel);
    return texture->sampler->shadow ? place->reference <= value : value;
}

static double in_texels(const TestTexture *texture, const TestPlace *place, unsigned level,
                        unsigned axis) {
    return place->at[axis] * test_size(texture, level, axis) + place->offset[axis];
}

static bool is_linear(const TestTexture *texture) {
    return texture->filter != G2C_FILTER_NEAREST && texture->sampler->scalar == SCALAR_FLOAT;
}

static double sample_level(const TestTexture *texture, const TestPlace *place, unsigned level,
                           unsigned channel) {
    bool linear = is_linear(texture);
    double sum = 0;
    for (unsigned corner = 0; corner < (linear ? 1U << texture->axes : 1); corner++) {
        int at[3] = {0, 0, place->slice};
        double weight = 1;
        for (unsigned axis = 0; axis < texture->axes; axis++) {
            double u = in_texels(texture, place, level, axis) - (linear ? 0.5 : 0);
            at[axis] = (int)floor(u) + (int)(corner >> axis & 1);
            weight *= linear ? 1 - fabs(u - at[axis]) : 1;
        }
        sum += weight * read_texel(texture, place, level, at, channel);
    }
    return sum;
}

double test_level(const TestTexture *texture, double lod) {
    lod = fmax(0, fmin(lod, texture_level_count(&texture->info) - 1));
    return is_linear(texture) ? lod : round(lod);
}

double test_sample(const TestTexture *texture, const TestPlace *place, double lod,
                   unsigned channel) {
    double level, blend = modf(test_level(texture, lod), &level);
    double value = sample_level(texture, place, (unsigned)level, channel);
    if (blend > 0)
        value += blend * (sample_level(texture, place, (unsigned)level + 1, channel) - value);
    return value;
}

double test_gather(const TestTexture *texture, const TestPlace *place, int right, int up,
                   unsigned channel) {
    int at[3] = {(int)floor(in_texels(texture, place, 0, 0) - 0.5) + right,
                 (int)floor(in_texels(texture, place, 0, 1) - 0.5) + up, place->slice};
    return read_texel(texture, place, 0, at, channel);
}

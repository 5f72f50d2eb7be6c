/* What the cuda and cpu back ends share. */
#include "runtime-viewer/backend/native.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

char *native_source(const g2c_result *const *shaders, size_t count, Error *error) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += shaders[i]->text_size;
    char *source = new_zeroed(size, 1, error), *end = source;
    for (size_t i = 0; source && i < count; i++)
        end = mempcpy(end, shaders[i]->text, shaders[i]->text_size);
    return source;
}

const char *native_header(const char *source) {
    return strstr(source, "\n#include \"" HEADER_NAME "\"") ? g2c_header() : "";
}

static enum GlslFormat abi_format(TexelFormat format) {
    return format == TEXEL_RGBA8     ? GLSL_RGBA8
           : format == TEXEL_RGBA16F ? GLSL_RGBA16F
                                     : GLSL_RGBA32F;
}

static GlslSampler describe(const Binding *binding) {
    static const unsigned char filters[] = {[G2C_FILTER_NEAREST] = GLSL_NEAREST,
                                            [G2C_FILTER_LINEAR] = GLSL_LINEAR,
                                            [G2C_FILTER_MIPMAP] = GLSL_MIPMAP};
    static const unsigned char wraps[] = {[G2C_WRAP_REPEAT] = GLSL_REPEAT,
                                          [G2C_WRAP_CLAMP] = GLSL_CLAMP,
                                          [G2C_WRAP_MIRROR] = GLSL_MIRROR};
    const TextureInfo *info = &binding->texture->info;
    GlslSampler sampler = {.width = (int)info->width,
                           .height = (int)info->height,
                           .depth = (int)info->depth,
                           .levels = (int)texture_level_count(info),
                           .format = abi_format(info->format),
                           .top_first = info->top_first,
                           .lacks_alpha = binding->texture->lacks_alpha};
    glsl_set_sampling(&sampler, filters[binding->filter],
                      info->shape == G2C_SHAPE_RECT ? GLSL_CLAMP : wraps[binding->wrap],
                      info->shape == G2C_SHAPE_CUBE);
    if (texel_is_integer(info->format))
        sampler.filter = sampler.level_filter = GLSL_NEAREST;
    return sampler;
}

static bool bind_sampler(const Binding *binding, TextureHandles *handles, Spread *spread,
                         Error *error) {
    GlslSampler sampler = describe(binding);
    const unsigned long long *all = handles(binding->texture, &sampler, error);
    if (!all)
        return false;
    sampler.texture = all[0];
    size_t offset = binding->uniform->offset + binding->element * binding->uniform->stride;
    memcpy(spread->shared + offset, &sampler, sizeof sampler);
    unsigned pictures = binding->texture->info.pictures;
    if (pictures > 1)
        spread->columns[spread->column_count++] =
            (Column){.from = strided_list(all, NUMBER_INT64, pictures),
                     .offset = (int)(offset + offsetof(GlslSampler, texture)),
                     .components = 1,
                     .count = 1,
                     .type = NUMBER_INT64};
    return true;
}

bool native_spread(const Draw *draw, TextureHandles *handles, Spread *spread, Error *error) {
    size_t bytes = draw->kernel->pass->uniforms_size, size = roundup(bytes + 1, sizeof(WidePixel));
    size_t columns = draw->column_count + (draw->pictures > 1 ? draw->binding_count : 0);
    char *block = new_zeroed(size + columns * sizeof(Column), 1, error);
    if (!block)
        return false;
    *spread = (Spread){.shared = block,
                       .columns = (Column *)(void *)(block + size),
                       .size = (int)size,
                       .column_count = (int)draw->column_count,
                       .pictures = (int)MAX(draw->pictures, 1)};
    if (bytes)
        memcpy(block, draw->uniforms, bytes);
    if (draw->column_count)
        memcpy(spread->columns, draw->columns, draw->column_count * sizeof(Column));
    for (size_t i = 0; i < draw->binding_count; i++) {
        if (draw->bindings[i].texture &&
            !bind_sampler(&draw->bindings[i], handles, spread, error)) {
            free(block);
            return false;
        }
    }
    return true;
}

/* The choice must not depend on the number of pictures, or a picture's bits might. */
size_t native_frame_tables(const Draw *draw) {
    enum { PIXELS_AN_ENTRY = 4, BYTES_A_PIXEL = 16 };
    const g2c_tables *tables = &draw->kernel->pass->frame_tables;
    size_t pixels = (size_t)draw->width * draw->height;
    bool pay = pixels >= (size_t)tables->entries * PIXELS_AN_ENTRY &&
               tables->bytes <= pixels * BYTES_A_PIXEL;
    return tables->kernel && (pay || !draw->pictures) ? roundup(tables->bytes, TABLE_ALIGNMENT) : 0;
}

GlslTarget native_target(const Draw *draw, Pixels pixels) {
    Region region = draw->region;
    ptrdiff_t corner = region.y * pixels.pitch + (ptrdiff_t)(region.x * pixel_size(pixels.format));
    return (GlslTarget){
        .pixels = pixels.data ? (char *)pixels.data - corner : NULL,
        .pitch = pixels.pitch,
        .x = (int)region.x,
        .y = (int)region.y,
        .width = (int)region.width,
        .height = (int)region.height,
        .format = abi_format((TexelFormat)pixels.format),
        .opaque = draw->opaque,
    };
}

Texels native_level(const TextureInfo *info, unsigned level, void *data) {
    TextureInfo sizes = texture_level(info, level);
    int size = (int)texel_size(info->format);
    return (Texels){data,
                    (long long)sizes.width * size,
                    size,
                    (int)sizes.width,
                    (int)sizes.height,
                    (int)sizes.depth};
}

Texels native_picture(Texels first, unsigned picture) {
    first.data += (long long)picture * first.depth * first.height * first.pitch;
    return first;
}

Region native_overlap(const Texture *a, const Texture *b) {
    return (Region){0, 0, MIN(a->info.width, b->info.width), MIN(a->info.height, b->info.height)};
}

bool fail_texture_too_large(const TextureInfo *info, const char *memory, Error *error) {
    if (info->pictures > 1)
        return fail(
            error, G2C_BAD_INPUT,
            "%u buffers or textures of %ux%u (%zu MiB) do not fit in %s; make the batch smaller",
            info->pictures, info->width, info->height, texture_level_bytes(info, 0) >> 20, memory);
    return fail(error, G2C_BAD_INPUT,
                "a %ux%u buffer or texture (%zu MiB) does not fit in %s; choose a smaller --size",
                info->width, info->height, texture_level_bytes(info, 0) >> 20, memory);
}

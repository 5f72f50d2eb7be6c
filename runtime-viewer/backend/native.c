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
    return strstr(source, "\"" HEADER_NAME "\"") ? g2c_header() : "";
}

static enum GlslFormat abi_format(TexelFormat format) {
    return format == TEXEL_RGBA8     ? GLSL_RGBA8
           : format == TEXEL_RGBA16F ? GLSL_RGBA16F
                                     : GLSL_RGBA32F;
}

static GlslSampler describe(const Binding *binding) {
    static const unsigned char wraps[] = {[G2C_WRAP_REPEAT] = GLSL_REPEAT,
                                          [G2C_WRAP_CLAMP] = GLSL_CLAMP,
                                          [G2C_WRAP_MIRROR] = GLSL_MIRROR};
    const TextureInfo *info = &binding->texture->info;
    bool integer = texel_is_integer(info->format);
    bool clamped = info->shape == G2C_SHAPE_CUBE || info->shape == G2C_SHAPE_RECT;
    unsigned char filter =
        binding->filter == G2C_FILTER_NEAREST || integer ? GLSL_NEAREST : GLSL_LINEAR;
    return (GlslSampler){
        .width = (int)info->width,
        .height = (int)info->height,
        .depth = (int)(info->shape == G2C_SHAPE_CUBE ? info->depth / 6 : info->depth),
        .levels = binding->filter == G2C_FILTER_MIPMAP ? (int)texture_level_count(info) : 1,
        .format = abi_format(info->format),
        .filter = filter,
        .level_filter = filter,
        .wrap = clamped ? GLSL_CLAMP : wraps[binding->wrap],
        .compare = GLSL_LEQUAL,
    };
}

void *native_uniforms(const Draw *draw, TextureHandle *handle, Error *error) {
    const g2c_pass *pass = draw->kernel->pass;
    char *uniforms = new_zeroed(pass->uniforms_size, 1, error);
    if (!uniforms)
        return NULL;
    if (pass->uniforms_size)
        memcpy(uniforms, draw->uniforms, pass->uniforms_size);
    for (size_t i = 0; i < draw->binding_count; i++) {
        const Binding *binding = &draw->bindings[i];
        if (!binding->texture)
            continue;
        GlslSampler sampler = describe(binding);
        sampler.texture = handle(binding->texture, &sampler, error);
        if (!sampler.texture) {
            free(uniforms);
            return NULL;
        }
        size_t offset = binding->uniform->offset + binding->element * binding->uniform->stride;
        memcpy(uniforms + offset, &sampler, sizeof sampler);
    }
    return uniforms;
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

Region native_overlap(const Texture *a, const Texture *b) {
    return (Region){0, 0, MIN(a->info.width, b->info.width), MIN(a->info.height, b->info.height)};
}

bool fail_texture_too_large(const TextureInfo *info, const char *memory, Error *error) {
    return fail(error, G2C_BAD_INPUT,
                "a %ux%u buffer or texture (%zu MiB) does not fit in %s; choose a smaller --size",
                info->width, info->height, texture_level_bytes(info, 0) >> 20, memory);
}

/* The gl back end's textures and samplers. */
#include "runtime-viewer/backend/gl/gl.h"

#include <stdint.h>
#include <stdlib.h>

static const struct {
    GLenum stored, layout, type;
} formats[] = {
    [TEXEL_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TEXEL_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [TEXEL_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TEXEL_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    [TEXEL_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [TEXEL_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

static GLenum target_of(const TextureInfo *info) {
    static const GLenum targets[][2] = {
        [G2C_SHAPE_1D] = {GL_TEXTURE_1D, GL_TEXTURE_1D_ARRAY},
        [G2C_SHAPE_2D] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY},
        [G2C_SHAPE_3D] = {GL_TEXTURE_3D, GL_TEXTURE_3D},
        [G2C_SHAPE_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_ARRAY},
        [G2C_SHAPE_RECT] = {GL_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE},
    };
    return targets[info->shape][info->layered];
}

/* How many coordinates address a texel, counting the face or layer. */
static int dimensions(const TextureInfo *info) {
    if (info->shape == G2C_SHAPE_3D || info->shape == G2C_SHAPE_CUBE)
        return 3;
    return (info->shape == G2C_SHAPE_1D ? 1 : 2) + info->layered;
}

/* GL keeps the layers of a 1D array as rows. */
static unsigned row_count(const TextureInfo *info) {
    return info->shape == G2C_SHAPE_1D ? info->depth : info->height;
}

GLenum gl_texture_format(const Texture *texture) {
    return formats[texture->info.format].stored;
}

static void reserve(GLuint name, const TextureInfo *info) {
    GLsizei levels = texture_level_count(info);
    GLenum stored = formats[info->format].stored;
    if (dimensions(info) == 1)
        glTextureStorage1D(name, levels, stored, info->width);
    else if (dimensions(info) == 2 || target_of(info) == GL_TEXTURE_CUBE_MAP)
        glTextureStorage2D(name, levels, stored, info->width, row_count(info));
    else
        glTextureStorage3D(name, levels, stored, info->width, info->height, info->depth);
}

Texture *gl_texture_create(Gl *gl, const TextureInfo *info, Error *error) {
    GlTexture *texture = gl_check(gl, error) ? new_zeroed(1, sizeof *texture, error) : NULL;
    if (!texture)
        return NULL;
    texture->base.info = *info;
    glCreateTextures(target_of(info), 1, &texture->name);
    reserve(texture->name, info);
    if (glGetError() != GL_NO_ERROR) {
        gl_texture_free(&texture->base);
        fail(error, G2C_BAD_INPUT,
             "the OpenGL driver cannot hold a picture or texture of %ux%u; choose a smaller --size",
             info->width, info->height);
        return NULL;
    }
    for (unsigned level = 0; level < texture_level_count(info); level++)
        glClearTexImage(texture->name, level, formats[info->format].layout,
                        formats[info->format].type, NULL);
    return &texture->base;
}

void gl_texture_free(Texture *texture) {
    if (texture)
        glDeleteTextures(1, &((GlTexture *)texture)->name);
    free(texture);
}

static void store(const Texture *texture, unsigned level, Region region, unsigned slice,
                  unsigned slices, const void *texels) {
    GLuint name = gl_texture_name(texture);
    GLenum layout = formats[texture->info.format].layout, type = formats[texture->info.format].type;
    if (dimensions(&texture->info) == 1)
        glTextureSubImage1D(name, level, region.x, region.width, layout, type, texels);
    else if (dimensions(&texture->info) == 2)
        glTextureSubImage2D(name, level, region.x, region.y, region.width, region.height, layout,
                            type, texels);
    else
        glTextureSubImage3D(name, level, region.x, region.y, slice, region.width, region.height,
                            slices, layout, type, texels);
}

bool gl_texture_upload(Texture *texture, unsigned level, const void *texels, Error *error) {
    TextureInfo sizes = texture_level(&texture->info, level);
    float *depths = NULL;
    if (sizes.format == TEXEL_DEPTH32F) {
        size_t count = (size_t)sizes.width * sizes.height * sizes.depth;
        depths = new_zeroed(count, sizeof *depths, error);
        if (!depths)
            return false;
        for (size_t i = 0; i < count; i++)
            depths[i] = ((const float *)texels)[4 * i];
    }
    store(texture, level, (Region){0, 0, sizes.width, row_count(&sizes)}, 0, sizes.depth,
          depths ? depths : texels);
    free(depths);
    return true;
}

void gl_texture_attach(Gl *gl, const Texture *texture, unsigned slice) {
    GLuint name = gl_texture_name(texture);
    if (texture && dimensions(&texture->info) == 3)
        glNamedFramebufferTextureLayer(gl->framebuffer, GL_COLOR_ATTACHMENT0, name, 0, slice);
    else
        glNamedFramebufferTexture(gl->framebuffer, GL_COLOR_ATTACHMENT0, name, 0);
}

/* Tightly packed memory for a region's texels. */
static Pixels staging(const Texture *texture, Region region, Error *error) {
    TexelFormat texels = texture->info.format;
    g2c_format format = texel_is_integer(texels) ? G2C_RGBA32F : (g2c_format)texels;
    void *data = new_zeroed((size_t)region.width * region.height, pixel_size(format), error);
    return pixels_bottom_first(data, format, region.width);
}

typedef union Word {
    float real;
    int32_t integer;
    uint32_t natural;
} Word;

bool gl_texture_read(Gl *gl, const Texture *texture, unsigned slice, Region region, Pixels to,
                     bool opaque, Error *error) {
    Pixels packed = staging(texture, region, error);
    if (!packed.data)
        return false;
    TexelFormat format = texture->info.format;
    gl_texture_attach(gl, texture, slice);
    glReadPixels(region.x, region.y, region.width, region.height, formats[format].layout,
                 formats[format].type, packed.data);
    gl_texture_attach(gl, NULL, 0);
    Word *words = packed.data;
    for (size_t i = 0; texel_is_integer(format) && i < (size_t)4 * region.width * region.height;
         i++)
        words[i].real = format == TEXEL_RGBA32I ? (float)words[i].integer : (float)words[i].natural;
    pixels_convert(to, packed, region.width, region.height, opaque);
    free(packed.data);
    return true;
}

bool gl_texture_write(Texture *texture, unsigned slice, Region region, Pixels from, Error *error) {
    Pixels packed = staging(texture, region, error);
    if (!packed.data)
        return false;
    pixels_convert(packed, from, region.width, region.height, false);
    Word *words = packed.data;
    if (texel_is_integer(texture->info.format))
        for (size_t i = 0; i < (size_t)4 * region.width * region.height; i++)
            words[i].natural = (uint32_t)(int64_t)words[i].real;
    store(texture, 0, region, slice, 1, packed.data);
    free(packed.data);
    return true;
}

static GLuint sampler_for(Gl *gl, bool linear, bool levels, g2c_wrap wrap, bool shadow) {
    static const GLint filters[2][2] = {{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                        {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    static const GLint wraps[] = {[G2C_WRAP_REPEAT] = GL_REPEAT,
                                  [G2C_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [G2C_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &gl->samplers[linear][levels][wrap][shadow];
    if (*sampler)
        return *sampler;
    glCreateSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filters[linear][false]);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[linear][levels]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_R, wraps[wrap]);
    if (shadow)
        glSamplerParameteri(*sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return *sampler;
}

void gl_texture_bind(Gl *gl, const Binding *binding, GLuint unit) {
    const TextureInfo *info = &binding->texture->info;
    bool linear = binding->filter != G2C_FILTER_NEAREST && !texel_is_integer(info->format);
    bool levels = binding->filter == G2C_FILTER_MIPMAP && info->mipmapped;
    bool clamped = info->shape == G2C_SHAPE_CUBE || info->shape == G2C_SHAPE_RECT;
    glBindTextureUnit(unit, gl_texture_name(binding->texture));
    glBindSampler(unit, sampler_for(gl, linear, levels, clamped ? G2C_WRAP_CLAMP : binding->wrap,
                                    binding->uniform->shadow));
}

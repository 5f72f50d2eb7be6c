/* What a stage does in each frame: sizes its surfaces, and readies its passes for drawing. */
#include "runtime-viewer/graph/stage.h"
#include "runtime-viewer/graph/uniforms.h"

#include <string.h>

/* ---- Surfaces ---- */

static void drop(Backend *backend, Texture **texture) {
    backend_free_texture(backend, *texture);
    *texture = NULL;
}

void stage_free_surfaces(Stage *stage) {
    for (size_t i = 0; i < stage->pass_count; i++) {
        for (size_t output = 0; output < MAX_OUTPUTS; output++) {
            drop(stage->backend, &stage->passes[i].surfaces[output].front);
            drop(stage->backend, &stage->passes[i].surfaces[output].back);
            drop(stage->backend, &stage->passes[i].surfaces[output].floats);
        }
    }
}

static void move_surfaces(StagePass *heir, StagePass *old) {
    for (size_t output = 0; output < MAX_OUTPUTS; output++) {
        Surface *to = &heir->surfaces[output], *from = &old->surfaces[output];
        to->front = from->front;
        to->back = from->back;
        to->floats = from->floats;
        from->front = from->back = from->floats = NULL;
    }
}

void stage_inherit(Stage *heir, Stage *old) {
    for (size_t i = 0; i < heir->pass_count; i++) {
        const g2c_pass *info = heir->passes[i].info;
        for (size_t j = 0; j < old->pass_count; j++) {
            const g2c_pass *other = old->passes[j].info;
            if (info->kind == other->kind && strcmp(info->name, other->name) == 0) {
                move_surfaces(&heir->passes[i], &old->passes[j]);
                break;
            }
        }
    }
}

static TextureInfo surface_info(const StagePass *pass, const Surface *surface, unsigned pictures) {
    bool eight_bit = pass->info->eight_bit && surface->read;
    TextureInfo info =
        texture_info_2d(eight_bit ? TEXEL_RGBA8 : TEXEL_RGBA32F, pass->width, pass->height);
    if (pass->info->kind == G2C_PASS_CUBE) {
        info.shape = G2C_SHAPE_CUBE;
        info.format = TEXEL_RGBA16F;
        info.depth = CUBE_FACES;
    }
    info.mipmapped = surface->mipmapped;
    info.pictures = pictures;
    return info;
}

/* What a surface's contents are to be at the start of a frame. */
typedef enum Contents { CONTENTS_KEPT, CONTENTS_ZERO, CONTENTS_ANY } Contents;

/* Makes, frees, clears or resizes a texture. Resizing keeps the bottom-left overlap. */
static bool fit_texture(Backend *backend, Texture **texture, const TextureInfo *info, bool wanted,
                        Contents contents, Error *error) {
    Texture *old = *texture;
    if (wanted && old && texture_infos_match(&old->info, info) &&
        (contents != CONTENTS_ZERO || backend->ops->clear))
        return contents != CONTENTS_ZERO || backend->ops->clear(backend, old, error);
    bool resized = wanted && old && contents == CONTENTS_KEPT && info->shape == G2C_SHAPE_2D &&
                   old->info.format == info->format &&
                   texture_pictures(&old->info) == texture_pictures(info);
    if (!resized) {
        drop(backend, texture);
        return !wanted || (*texture = backend->ops->create_texture(backend, info, error));
    }
    Texture *fresh = backend->ops->create_texture(backend, info, error);
    if (!fresh)
        return false;
    *texture = fresh;
    bool ok = backend->ops->copy(backend, fresh, old, error) &&
              (!info->mipmapped || backend->ops->build_mipmaps(backend, fresh, error));
    backend_free_texture(backend, old);
    return ok;
}

static bool fit_surfaces(Stage *stage, StagePass *pass, const FrameInput *input, bool feeds_next,
                         Error *error) {
    bool remembers = pass->info->discards && !input->single_frame;
    /* Once any output has been fed back, drawing the pass again would give another picture. */
    for (size_t output = 0; output < MAX_OUTPUTS; output++)
        remembers |= pass->surfaces[output].read;
    /* A batch draws only a first output straight into its canvas. */
    bool picture_kept =
        pass == stage->image && (feeds_next || remembers || (input->batch && pass->shown));
    Contents contents = input->frame.index != 0                                     ? CONTENTS_KEPT
                        : pass->info->discards || stage_reads_earlier_frames(stage) ? CONTENTS_ZERO
                                                                                    : CONTENTS_ANY;
    unsigned pictures = input->batch ? input->batch->pictures : 1;
    for (size_t output = 0; output < MAX_OUTPUTS; output++) {
        Surface *surface = &pass->surfaces[output];
        bool kept = surface->read || (picture_kept && output == pass->shown);
        if (!kept && !surface->front && !surface->floats)
            continue;
        TextureInfo info = surface_info(pass, surface, pictures);
        TextureInfo floats = texture_info_2d(TEXEL_RGBA32F, pass->width, pass->height);
        floats.pictures = pictures;
        bool narrowed = picture_kept && output == pass->shown && info.format == TEXEL_RGBA8;
        if (!fit_texture(stage->backend, &surface->floats, &floats, narrowed, contents, error) ||
            !fit_texture(stage->backend, &surface->front, &info, kept, contents, error) ||
            !fit_texture(stage->backend, &surface->back, &info, surface->read, contents, error))
            return false;
    }
    return true;
}

/* ---- Uniforms and bindings ---- */

static void store_frame(StagePass *pass, const FrameInput *input, unsigned width, unsigned height) {
    g2c_frame frame = input->frame;
    frame.width = width;
    frame.height = height;
    uniforms_store_frame(pass->info, pass->uniforms, &frame);
}

static void store_settings(StagePass *pass, const FrameInput *input) {
    settings_apply(input->settings, pass->info, pass->uniforms);
    for (size_t i = 0; i < pass->shared.count; i++)
        for (int j = 0; j < pass->shared.items[i].count; j++)
            column_store(&pass->shared.items[i], 0, j, pass->uniforms);
}

static Binding bind(const StagePass *pass, size_t channel, const FrameInput *input) {
    if (channel >= pass->info->input_count)
        return (Binding){0};
    const g2c_input *settings = &pass->info->inputs[channel];
    const Link *link = &pass->links[channel];
    if (link->surface)
        return (Binding){.texture = link->surface->front,
                         .filter = settings->filter,
                         .wrap = link->surface->wrap};
    if (link->supplied.texture)
        return link->supplied;
    if (link->media)
        return media_binding(link->media, settings);
    return (Binding){.texture = link->previous_stage ? input->previous : NULL,
                     .filter = G2C_FILTER_LINEAR,
                     .wrap = G2C_WRAP_CLAMP};
}

static bool suits(const Texture *texture, const g2c_uniform *sampler) {
    const TextureInfo *info = &texture->info;
    bool integer = texel_is_integer(info->format);
    return info->shape == sampler->shape && info->layered == sampler->layered &&
           sampler->shadow == (info->format == TEXEL_DEPTH32F) &&
           integer == (sampler->scalar == G2C_INT || sampler->scalar == G2C_UINT);
}

static Vector channel_resolution(const Texture *texture, const Media *media) {
    if (!texture || (media && media->info.kind == G2C_INPUT_CUBEMAP))
        return (Vector){{0}};
    const TextureInfo *info = &texture->info;
    return (Vector){{info->width, info->height, info->shape == G2C_SHAPE_3D ? info->depth : 1}};
}

static void store_channel(StagePass *pass, const g2c_uniform *uniform, size_t element,
                          const FrameInput *input) {
    size_t channel = uniform->channel + element;
    Binding binding = bind(pass, channel, input);
    const Media *media = binding.texture && !pass->links[channel].supplied.texture
                             ? pass->links[channel].media
                             : NULL;
    if (uniform->role == G2C_ROLE_CHANNEL_RESOLUTION) {
        uniform_store_vector(uniform, element, pass->uniforms,
                             channel_resolution(binding.texture, media));
    } else if (uniform->role == G2C_ROLE_CHANNEL_TIME) {
        bool fed = binding.texture && binding.texture == input->previous;
        double time = media ? media->time : fed ? input->previous_time : 0;
        uniform_store_vector(uniform, element, pass->uniforms, (Vector){{time}});
    } else if (binding.texture && suits(binding.texture, uniform)) {
        binding.uniform = uniform;
        binding.element = element;
        pass->bindings[pass->binding_count++] = binding;
    }
}

Draw pass_prepare(StagePass *pass, const FrameInput *input, unsigned face) {
    const g2c_pass *info = pass->info;
    store_frame(pass, input, pass->width, pass->height);
    pass->binding_count = 0;
    for (size_t i = 0; i < info->uniform_count; i++) {
        const g2c_uniform *uniform = &info->uniforms[i];
        g2c_role role = uniform->role;
        if (role == G2C_ROLE_CUBE_FACE)
            uniform_store_vector(uniform, 0, pass->uniforms, (Vector){{face}});
        if (role == G2C_ROLE_CHANNEL || role == G2C_ROLE_CHANNEL_RESOLUTION ||
            role == G2C_ROLE_CHANNEL_TIME)
            for (size_t element = 0; element < uniform->count; element++)
                store_channel(pass, uniform, element, input);
    }
    store_settings(pass, input);
    return (Draw){.kernel = pass->kernels[input->batch ? VARIANT_BATCHED : VARIANT_PLAIN],
                  .uniforms = pass->uniforms,
                  .bindings = pass->bindings,
                  .binding_count = pass->binding_count,
                  .width = pass->width,
                  .height = pass->height,
                  .region = {0, 0, pass->width, pass->height},
                  .output = pass->shown,
                  .slice = face,
                  .pictures = input->batch ? input->batch->pictures : 0,
                  .columns = pass->varying.items,
                  .column_count = pass->varying.count,
                  .canvas = input->batch ? &input->batch->canvas : NULL};
}

/* ---- Frames ---- */

static void size_pass(StagePass *pass, const FrameInput *input) {
    pass->width = input->frame.width;
    pass->height = input->frame.height;
    if (pass->info->kind == G2C_PASS_CUBE) {
        pass->width = pass->height = GLSL_CUBE_SIDE;
    } else if (pass->info->kind == G2C_PASS_BUFFER) {
        store_frame(pass, input, pass->width, pass->height);
        store_settings(pass, input);
        g2c_pass_size(pass->info, pass->uniforms, &pass->width, &pass->height);
    }
}

static bool update_media(Stage *stage, const FrameInput *input, Error *error) {
    for (size_t i = 0; i < stage->media_count; i++)
        if (!media_update(&stage->media[i], stage->backend, input->frame.time, input->keyboard,
                          error))
            return false;
    return true;
}

static bool check_supplied(const StagePass *pass, Error *error) {
    for (const Link *link = pass->links; link < pass->links + pass->info->input_count; link++)
        if (link->missing && !link->supplied.texture)
            return fail(error, G2C_MISSING_MEDIA, "%s", link->missing);
    return true;
}

bool stage_begin(Stage *stage, const FrameInput *input, bool feeds_next, Error *error) {
    if (!stage_load(stage, input->batch ? VARIANT_BATCHED : VARIANT_PLAIN, error))
        return false;
    for (size_t i = 0; i < stage->pass_count; i++) {
        StagePass *pass = &stage->passes[i];
        if (pass == stage->sound)
            continue;
        size_pass(pass, input);
        pass->seconds_so_far = 0;
        if (!check_supplied(pass, error) || !fit_surfaces(stage, pass, input, feeds_next, error))
            return false;
    }
    return update_media(stage, input, error);
}

bool pass_finish(Stage *stage, StagePass *pass, Error *error) {
    for (size_t output = 0; output < MAX_OUTPUTS; output++) {
        Surface *surface = &pass->surfaces[output];
        if (!surface->back)
            continue;
        Texture *drawn = surface->back;
        if (surface->floats &&
            !backend_convert(stage->backend, drawn, surface->floats, &stage->exchange, error))
            return false;
        surface->back = surface->front;
        surface->front = drawn;
        if (surface->mipmapped && !stage->backend->ops->build_mipmaps(stage->backend, drawn, error))
            return false;
    }
    return true;
}

/* A batch's textures: the caller's arrays, and each picture's own moment of a video or music. */
#include "runtime-viewer/graph/batch.h"
#include "runtime-viewer/graph/uniforms.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A caller's texture, as its sampler takes it. */
typedef struct Offer {
    const g2c_uniform *sampler;
    const char *name;
    Strided texels;
    TextureInfo info;
} Offer;

/* ---- Which samplers take a texture ---- */

static bool is_open(const StagePass *pass, size_t channel) {
    return channel < pass->info->input_count && !pass->links[channel].surface &&
           !pass->links[channel].previous_stage;
}

static const g2c_uniform *sampler_for(const StagePass *pass, const g2c_texture *texture,
                                      size_t *channel) {
    size_t element = 0;
    const g2c_uniform *sampler = texture->name ? uniform_find(pass->info, texture->name, &element)
                                               : channel_sampler(pass->info, texture->channel);
    if (!sampler || sampler->role != G2C_ROLE_CHANNEL)
        return NULL;
    *channel = texture->name ? sampler->channel + element : texture->channel;
    return is_open(pass, *channel) ? sampler : NULL;
}

static bool fail_no_sampler(const Batch *batch, const g2c_texture *texture, Error *error) {
    char names[G2C_ERROR_CAPACITY / 4] = "", entry[256];
    EACH_PASS (pass, batch) {
        for (size_t channel = 0; channel < pass->info->input_count; channel++) {
            const g2c_uniform *sampler = channel_sampler(pass->info, channel);
            if (!sampler || !is_open(pass, channel))
                continue;
            snprintf(entry, sizeof entry, ", %zu (%s)", channel, sampler->name);
            if (!strstr(names, entry))
                strncat(names, entry, sizeof names - strlen(names) - 1);
        }
    }
    if (texture->name)
        snprintf(entry, sizeof entry, "'%s'", texture->name);
    else
        snprintf(entry, sizeof entry, "%u", texture->channel);
    return fail(error, G2C_BAD_USAGE,
                "there is no channel %s to give a texture to; the shader has %s", entry,
                *names ? names + 2 : "none, apart from any that hold a buffer or the stage before");
}

/* ---- What a sampler takes ---- */

static bool has_slices(const g2c_uniform *sampler) {
    return sampler->layered || sampler->shape == G2C_SHAPE_3D || sampler->shape == G2C_SHAPE_CUBE;
}

static bool fail_shape(const Offer *offer, const g2c_texture *texture, Error *error) {
    const g2c_uniform *sampler = offer->sampler;
    const char *slices = sampler->shape == G2C_SHAPE_CUBE
                             ? (sampler->layered ? "6 * cubes, " : "6, ")
                         : sampler->layered    ? "layers, "
                         : has_slices(sampler) ? "depth, "
                                               : "";
    const char *sides = sampler->shape == G2C_SHAPE_CUBE ? "side, side"
                        : sampler->shape == G2C_SHAPE_1D ? "width"
                                                         : "height, width";
    return fail(
        error, G2C_BAD_USAGE,
        "'%s' is a %s and takes the shape (%s%s%s%s), with or without pictures in front, not %s",
        offer->name, sampler->type, texture->planar ? "1 to 4, " : "", slices, sides,
        texture->planar ? "" : ", 1 to 4", shape_text(&texture->texels).text);
}

/* Returns whether the array's rank is one that the sampler takes. */
static bool list_axes(const g2c_uniform *sampler, const g2c_texture *texture, int *axes) {
    size_t sides = 1 + (size_t)has_slices(sampler) + (sampler->shape != G2C_SHAPE_1D);
    size_t rank = texture->texels.rank;
    if (rank < sides || rank > sides + 2)
        return false;
    if (rank == sides + 2)
        *axes++ = AXIS_PICTURE;
    if (rank > sides && texture->planar)
        *axes++ = AXIS_COMPONENT;
    if (has_slices(sampler))
        *axes++ = AXIS_SLICE;
    if (sampler->shape != G2C_SHAPE_1D)
        *axes++ = AXIS_ROW;
    *axes++ = AXIS_COLUMN;
    if (rank > sides && !texture->planar)
        *axes = AXIS_COMPONENT;
    return true;
}

static bool choose_format(Offer *offer, Error *error) {
    const g2c_uniform *sampler = offer->sampler;
    Number type = offer->texels.type;
    bool integer = sampler->scalar == G2C_INT || sampler->scalar == G2C_UINT;
    bool fractional = type >= NUMBER_HALF && type <= NUMBER_DOUBLE;
    if (integer ? fractional : type >= NUMBER_INT32)
        return fail(error, G2C_BAD_USAGE, "'%s' is a %s and takes %s, not %s", offer->name,
                    sampler->type, integer ? "integers" : "floats, uint8, uint16 or bool",
                    type_name(type));
    offer->info.format = integer ? (sampler->scalar == G2C_INT ? TEXEL_RGBA32I : TEXEL_RGBA32UI)
                         : sampler->shadow      ? TEXEL_DEPTH32F
                         : type <= NUMBER_FLOAT ? (TexelFormat)type
                                                : TEXEL_RGBA32F;
    return true;
}

static bool fit_texture(Offer *offer, const g2c_texture *texture, Error *error) {
    const g2c_uniform *sampler = offer->sampler;
    const int *sizes = offer->texels.sizes;
    TextureInfo *info = &offer->info;
    *info = (TextureInfo){.shape = sampler->shape,
                          .layered = sampler->layered,
                          .width = (unsigned)sizes[AXIS_COLUMN],
                          .height = (unsigned)sizes[AXIS_ROW],
                          .depth = (unsigned)sizes[AXIS_SLICE],
                          .pictures = (unsigned)sizes[AXIS_PICTURE]};
    bool cubic = info->width == info->height &&
                 (info->layered ? info->depth % CUBE_FACES == 0 : info->depth == CUBE_FACES);
    if (sizes[AXIS_COMPONENT] > 4 || (info->shape == G2C_SHAPE_CUBE && !cubic))
        return fail_shape(offer, texture, error);
    if (info->width > MAX_PICTURE_SIDE || info->height > MAX_PICTURE_SIDE ||
        info->depth > MAX_VOLUME_SIDE ||
        (double)info->pictures * info->depth * info->height > INT_MAX)
        return fail(
            error, G2C_BAD_USAGE,
            "'%s' has the shape %s, but a texture has at most %d texels a side and %d slices",
            offer->name, shape_text(&texture->texels).text, MAX_PICTURE_SIDE, MAX_VOLUME_SIDE);
    if (!choose_format(offer, error))
        return false;
    info->mipmapped = texture->filter == G2C_FILTER_MIPMAP && info->format <= TEXEL_RGBA32F &&
                      info->shape != G2C_SHAPE_RECT;
    return true;
}

static bool take_texture(Batch *batch, const g2c_texture *texture, Offer *offer, Error *error) {
    *offer = (Offer){0};
    size_t channel = 0;
    EACH_PASS (pass, batch) {
        const g2c_uniform *sampler = sampler_for(pass, texture, &channel);
        if (sampler && !(offer->sampler && offer->sampler->used))
            offer->sampler = sampler;
    }
    if (!offer->sampler)
        return fail_no_sampler(batch, texture, error);
    offer->name = texture->name ? texture->name : offer->sampler->name;
    if ((unsigned)texture->filter > G2C_FILTER_MIPMAP || (unsigned)texture->wrap > G2C_WRAP_MIRROR)
        return fail(error, G2C_BAD_USAGE, "'%s' needs a g2c_filter and a g2c_wrap", offer->name);
    int axes[G2C_MAX_RANK];
    if (!list_axes(offer->sampler, texture, axes))
        return fail_shape(offer, texture, error);
    return batch_take(batch, offer->name, &texture->texels, axes, &offer->texels, error) &&
           fit_texture(offer, texture, error);
}

bool batch_check_textures(Batch *batch, Error *error) {
    Offer offer;
    for (size_t i = 0; i < batch->call->texture_count; i++)
        if (!take_texture(batch, &batch->call->textures[i], &offer, error))
            return false;
    return true;
}

/* ---- The caller's textures ---- */

static bool fill(Batcher *batcher, Texture **texture, const TextureInfo *info,
                 const Strided *texels, Error *error) {
    Backend *backend = batcher->backend;
    if (*texture && !texture_infos_match(&(*texture)->info, info)) {
        backend_free_texture(backend, *texture);
        *texture = NULL;
    }
    return (*texture || (*texture = backend->ops->create_texture(backend, info, error))) &&
           backend_fill(backend, *texture, texels, &batcher->inputs, error) &&
           (!info->mipmapped || backend->ops->build_mipmaps(backend, *texture, error));
}

/* What might be sampled in place keeps its order of rows also when it is copied, so that the
 * picture does not depend on where the texels lie. */
static Texture *make_texture(const Batch *batch, Offer *offer, Texture **copy, Error *error) {
    Backend *backend = batch->batcher->backend;
    TextureInfo *info = &offer->info;
    info->top_first = backend->ops->view && info->shape == G2C_SHAPE_2D && !info->layered &&
                      !info->mipmapped && info->format <= TEXEL_RGBA32F;
    Texture *view = info->top_first && !strided_overlap(&offer->texels, &batch->out)
                        ? backend->ops->view(backend, info, &offer->texels)
                        : NULL;
    if (view)
        return view;
    bool as_given = info->top_first || info->shape == G2C_SHAPE_3D || info->shape == G2C_SHAPE_CUBE;
    Strided texels = as_given ? offer->texels : strided_flipped(offer->texels);
    return fill(batch->batcher, copy, info, &texels, error) ? *copy : NULL;
}

static bool reserve_copies(Batcher *batcher, size_t count, Error *error) {
    if (count <= batcher->copy_count)
        return true;
    Texture **copies = (Texture **)reallocarray((void *)batcher->copies, count, sizeof(Texture *));
    if (!copies)
        return fail_out_of_memory(error);
    for (batcher->copies = copies; batcher->copy_count < count;)
        copies[batcher->copy_count++] = NULL;
    return true;
}

static bool supply(Batch *batch, size_t index, Error *error) {
    const g2c_texture *given = &batch->call->textures[index];
    Offer offer;
    Texture *texture = take_texture(batch, given, &offer, error)
                           ? make_texture(batch, &offer, &batch->batcher->copies[index], error)
                           : NULL;
    size_t channel = 0;
    EACH_PASS (pass, batch)
        if (sampler_for(pass, given, &channel))
            pass->links[channel].supplied =
                (Binding){.texture = texture, .filter = given->filter, .wrap = given->wrap};
    return texture != NULL;
}

/* ---- Media that follow the time ---- */

static bool stack_moments(Batch *batch, Media *media, Error *error) {
    Backend *backend = batch->batcher->backend;
    Exchange *exchange = &batch->batcher->inputs;
    free(media->stack_times);
    if (!(media->stack_times = new_zeroed(batch->count, sizeof(double), error)))
        return false;
    TextureInfo info = {0};
    Strided moments = {0};
    for (unsigned i = 0; i < batch->count; i++) {
        double time = number_load(strided_number(&batch->times, (int)i, 0), batch->times.type);
        if (!media_update(media, backend, time, NULL, error))
            return false;
        media->stack_times[i] = media->time;
        info = media->texture->info;
        info.pictures = batch->count;
        if (!staging_reserve(backend, &exchange->array, texture_level_bytes(&info, 0), false,
                             error))
            return false;
        moments = texture_as_array(backend, &info, exchange->array.device);
        Strided one = texture_as_array(backend, &media->texture->info,
                                       moments.data + i * moments.strides[AXIS_PICTURE]);
        if (!backend_export(backend, &one, media->texture, false, exchange, error))
            return false;
    }
    return fill(batch->batcher, &media->stack, &info, &moments, error);
}

static bool wants_moments(const StagePass *pass, size_t channel, const Media *media) {
    const Link *link = &pass->links[channel];
    return link->media == media && !link->supplied.texture && reads_channel(pass->info, channel);
}

static bool link_moments(const Batch *batch, StagePass *pass, size_t channel, Error *error) {
    Link *link = &pass->links[channel];
    link->supplied = media_binding(link->media, &pass->info->inputs[channel]);
    link->supplied.texture = link->media->stack;
    Strided times = strided_list(link->media->stack_times, NUMBER_DOUBLE, batch->count);
    for (size_t i = 0; i < pass->info->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->info->uniforms[i];
        if (uniform->role == G2C_ROLE_CHANNEL_TIME && covers_channel(uniform, channel) &&
            !batch_add_numbers(pass, uniform, channel - uniform->channel, &times, error))
            return false;
    }
    return true;
}

static bool supply_moments(Batch *batch, Media *media, Error *error) {
    bool stacked = false;
    EACH_PASS (pass, batch) {
        for (size_t channel = 0; channel < pass->info->input_count; channel++) {
            if (!wants_moments(pass, channel, media))
                continue;
            if (batch->times.on_device)
                return fail(error, G2C_BAD_USAGE,
                            "%s is read at the host's pace, so 'time' must be in host memory",
                            media->info.paths[0]);
            if (!(stacked = stacked || stack_moments(batch, media, error)) ||
                !link_moments(batch, pass, channel, error))
                return false;
        }
    }
    return true;
}

bool batch_supply_textures(Batch *batch, Error *error) {
    bool ok = reserve_copies(batch->batcher, batch->call->texture_count, error);
    for (size_t i = 0; ok && i < batch->call->texture_count; i++)
        ok = supply(batch, i, error);
    for (Stage *const *stage = player_stages(batch->batcher->player); batch->times.data && *stage;
         stage++)
        for (Media *media = (*stage)->media; media < (*stage)->media + (*stage)->media_count;
             media++)
            ok = ok &&
                 (!(media->video || media->music.samples) || supply_moments(batch, media, error));
    return ok;
}

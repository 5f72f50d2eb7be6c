/* A batch from its arrays to its pictures. */
#include "runtime-viewer/graph/batch.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)NUMBER_INT64 == (int)G2C_TYPE_INT64 && (int)NUMBER_FLOAT == (int)G2C_RGBA32F,
               "a Number is a g2c_type, and the first three are g2c_formats");

/* ---- Arrays ---- */

ShapeText shape_text(const g2c_array *array) {
    ShapeText shape = {"("};
    size_t length = 1;
    for (size_t i = 0; i < array->rank && i < G2C_MAX_RANK; i++)
        length += (size_t)snprintf(shape.text + length, sizeof shape.text - length, "%s%zu",
                                   i ? ", " : "", array->shape[i]);
    snprintf(shape.text + length, sizeof shape.text - length, array->rank == 1 ? ",)" : ")");
    return shape;
}

const char *type_name(Number type) {
    static const char *const names[] = {"uint8",  "float16", "float32", "float64", "bool",
                                        "uint16", "int32",   "uint32",  "int64"};
    return names[type];
}

static bool count_pictures(Batch *batch, const char *name, unsigned count, Error *error) {
    if (batch->counted_by && count != batch->count)
        return fail(error, G2C_BAD_USAGE, "'%s' is for %u picture%s, but '%s' is for %u", name,
                    count, count == 1 ? "" : "s", batch->counted_by, batch->count);
    batch->count = count;
    batch->counted_by = batch->counted_by ? batch->counted_by : name;
    return true;
}

bool batch_take(Batch *batch, const char *name, const g2c_array *array, const int *axes,
                Strided *strided, Error *error) {
    const Backend *backend = batch->batcher->backend;
    if ((unsigned)array->type > G2C_TYPE_INT64)
        return fail(error, G2C_BAD_USAGE, "'%s' needs a g2c_type", name);
    if (array->on_device && !backend->ops->staging)
        return fail(error, G2C_BAD_USAGE, "'%s' is on a GPU, but the back end is %s", name,
                    backend->name);
    *strided = (Strided){array->data, {0}, {1, 1, 1, 1, 1}, (Number)array->type, array->on_device};
    size_t size = (size_t)number_size(strided->type), packed = size;
    uintptr_t addresses = (uintptr_t)array->data;
    for (size_t i = array->rank; i-- > 0; packed *= array->shape[i]) {
        if (array->shape[i] > INT_MAX || (array->shape[i] == 0 && axes[i] != AXIS_PICTURE))
            return fail(error, G2C_BAD_USAGE, "'%s' cannot have the shape %s", name,
                        shape_text(array).text);
        strided->sizes[axes[i]] = (int)array->shape[i];
        if (array->shape[i] > 1)
            strided->strides[axes[i]] = array->strides ? array->strides[i] : (long long)packed;
        addresses |= (uintptr_t)strided->strides[axes[i]];
    }
    if (strided->sizes[AXIS_PICTURE] && (!array->data || addresses % size))
        return fail(error, G2C_BAD_USAGE,
                    "'%s' needs an address and strides that are multiples of %zu bytes", name,
                    size);
    return array->rank == 0 || axes[0] != AXIS_PICTURE ||
           count_pictures(batch, name, (unsigned)array->shape[0], error);
}

/* ---- The output ---- */

static const int *output_axes(bool planar, bool stacked) {
    static const int axes[][4] = {{AXIS_PICTURE, AXIS_ROW, AXIS_COLUMN, AXIS_COMPONENT},
                                  {AXIS_PICTURE, AXIS_COMPONENT, AXIS_ROW, AXIS_COLUMN}};
    return axes[planar] + !stacked;
}

static void shape_output(const Batch *batch, bool stacked, size_t components, g2c_array *out) {
    const size_t sizes[] = {batch->count, 1, batch->frame.height, batch->frame.width, components};
    const int *axes = output_axes(batch->call->planar, stacked);
    out->rank = stacked ? 4 : 3;
    for (size_t i = 0; i < out->rank; i++)
        out->shape[i] = sizes[axes[i]];
}

static bool check_output_shape(const Batch *batch, Error *error) {
    const g2c_array *out = &batch->call->out;
    bool plausible = out->rank == 3 || out->rank == 4;
    size_t components = !plausible ? 0 : out->shape[out->rank - (batch->call->planar ? 3 : 1)];
    Batch sized = *batch;
    if (!batch->counted_by && out->rank == 4)
        sized.count = (unsigned)out->shape[0];
    g2c_array wanted;
    shape_output(&sized, batch->counted_by || out->rank == 4,
                 components >= 1 && components <= 4 ? components : 4, &wanted);
    return (out->rank == wanted.rank &&
            memcmp(out->shape, wanted.shape, out->rank * sizeof *out->shape) == 0) ||
           fail(error, G2C_BAD_USAGE, "'out' has the shape %s, but this call gives %s",
                shape_text(out).text, shape_text(&wanted).text);
}

static bool take_output(Batch *batch, Error *error) {
    const g2c_array *out = &batch->call->out;
    if (!check_output_shape(batch, error) ||
        !batch_take(batch, "out", out, output_axes(batch->call->planar, out->rank == 4),
                    &batch->out, error))
        return false;
    if (batch->out.type > NUMBER_FLOAT)
        return fail(error, G2C_BAD_USAGE, "pictures are float32, float16 or uint8, not %s",
                    type_name(batch->out.type));
    return !batch->count || strided_is_distinct(&batch->out) ||
           fail(error, G2C_BAD_USAGE, "'out' has several elements at one address");
}

/* ---- Calls ---- */

static bool take_inputs(Batch *batch, Batcher *batcher, const g2c_batch *call, Error *error) {
    *batch = (Batch){.batcher = batcher, .call = call, .frame = call->frame, .count = 1};
    if ((call->value_count && !call->values) || (call->texture_count && !call->textures))
        return fail(error, G2C_BAD_USAGE,
                    "a batch counts values or textures that it does not have");
    return frame_check(&call->frame, error) && batch_take_values(batch, error) &&
           batch_check_textures(batch, error);
}

static void forget_call(const Batch *batch) {
    EACH_PASS (pass, batch) {
        pass->shared.count = pass->varying.count = 0;
        for (size_t i = 0; i < pass->info->input_count; i++)
            pass->links[i].supplied.texture = NULL;
    }
}

bool batch_shape(Batcher *batcher, g2c_batch *call, size_t components, Error *error) {
    if (components < 1 || components > 4)
        return fail(error, G2C_BAD_USAGE, "a picture has 1 to 4 components, not %zu", components);
    Batch batch;
    bool ok = take_inputs(&batch, batcher, call, error);
    if (ok)
        shape_output(&batch, batch.counted_by, components, &call->out);
    forget_call(&batch);
    return ok;
}

static bool check_playable(const Batch *batch, Error *error) {
    const Backend *backend = batch->batcher->backend;
    if (batch->count > 1 && strcmp(backend->name, "gl") == 0)
        return fail(error, G2C_BAD_USAGE, "the gl back end renders one picture at a time, not %u",
                    batch->count);
    if ((double)batch->count * batch->frame.height > INT_MAX)
        return fail(error, G2C_BAD_USAGE, "a batch can have at most %d rows in all", INT_MAX);
    Stage *const *stage = player_stages(batch->batcher->player);
    for (; *stage; stage++)
        if ((*stage)->image)
            return true;
    return fail(error, G2C_BAD_INPUT, "%s has no Image pass", stage[-1]->shader->path);
}

static bool draw(Batch *batch, Error *error) {
    Batcher *batcher = batch->batcher;
    Strided canvas;
    if (!batch_supply_textures(batch, error) ||
        !canvas_begin(batcher->backend, &batch->out, &batcher->output, &canvas, error))
        return false;
    BatchInput input = {batch->count, strided_flipped(canvas), &batcher->output,
                        !batch->out.on_device};
    return player_draw_batch(batcher->player, &batch->frame, &input, error) &&
           canvas_end(batcher->backend, &batch->out, &canvas, error);
}

bool batch_render(Batcher *batcher, const g2c_batch *call, Error *error) {
    Batch batch;
    bool ok = take_inputs(&batch, batcher, call, error) && take_output(&batch, error) &&
              check_playable(&batch, error) && (batch.count == 0 || draw(&batch, error));
    forget_call(&batch);
    if (call->value_count)
        player_reset_uniforms(batcher->player);
    return ok;
}

void batcher_free(Batcher *batcher) {
    for (size_t i = 0; i < batcher->copy_count; i++)
        backend_free_texture(batcher->backend, batcher->copies[i]);
    free((void *)batcher->copies);
    exchange_free(batcher->backend, &batcher->inputs);
    exchange_free(batcher->backend, &batcher->output);
}

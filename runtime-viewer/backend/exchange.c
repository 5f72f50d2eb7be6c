/* Moves pictures between strided arrays and a back end's textures. */
#include "runtime-viewer/backend/exchange.h"

#include <stdint.h>
#include <stdlib.h>

void exchange_free(Backend *backend, Exchange *exchange) {
    staging_free(backend, &exchange->texels);
    staging_free(backend, &exchange->array);
}

static bool has_own_memory(const Backend *backend) {
    return backend->ops->staging != NULL;
}

Strided texture_as_array(const Backend *backend, const TextureInfo *info, void *data) {
    static const Number types[] = {
        [TEXEL_RGBA8] = NUMBER_UINT8,     [TEXEL_RGBA16F] = NUMBER_HALF,
        [TEXEL_RGBA32F] = NUMBER_FLOAT,   [TEXEL_RGBA32I] = NUMBER_INT32,
        [TEXEL_RGBA32UI] = NUMBER_UINT32, [TEXEL_DEPTH32F] = NUMBER_FLOAT};
    Strided array = {.sizes = {(int)texture_pictures(info), (int)info->depth, (int)info->height,
                               (int)info->width, 4},
                     .type = types[info->format]};
    return strided_packed(array, data, has_own_memory(backend));
}

/* Both are in the back end's own memory. */
static bool rearrange(Backend *backend, const Strided *to, const Strided *from, bool opaque,
                      Error *error) {
    Rearrangement task = {*to, *from, opaque, strided_has_whole_pixels(to)};
    const int *sizes = to->sizes;
    unsigned columns = (unsigned)sizes[AXIS_COLUMN];
    unsigned rows = (unsigned)(sizes[AXIS_PICTURE] * sizes[AXIS_SLICE] * sizes[AXIS_ROW]);
    if (has_own_memory(backend))
        return backend->ops->staging->run(backend, ROUTINE_REARRANGE, &task, columns, rows, error);
    host_run(ROUTINE_REARRANGE, &task, columns, rows);
    return true;
}

/* Makes room on the device for a host array: with its own strides unless it has gaps. */
static bool mirror(Backend *backend, const Strided *array, Staging *staging, Strided *twin,
                   Error *error) {
    if (!staging_reserve(backend, staging, strided_bytes(array), false, error))
        return false;
    *twin = strided_is_dense(array) ? strided_moved(*array, staging->device, true)
                                    : strided_packed(*array, staging->device, true);
    return true;
}

/* Copies from a host array to its twin, or back. */
static bool cross(Backend *backend, const Strided *array, const Strided *twin, bool sends,
                  Error *error) {
    Span device = strided_span(twin);
    bool dense = strided_is_dense(array);
    char *host = dense ? strided_span(array).start : new_zeroed(device.size, 1, error);
    if (!host)
        return false;
    Strided packed = strided_packed(*array, host, false);
    if (!dense && sends)
        strided_copy(&packed, array);
    bool ok = backend->ops->staging->move(backend, sends ? device.start : host,
                                          sends ? host : device.start, device.size, error);
    if (!dense && !sends && ok)
        strided_copy(array, &packed);
    if (!dense)
        free(host);
    return ok;
}

bool backend_fill(Backend *backend, Texture *to, const Strided *from, Exchange *exchange,
                  Error *error) {
    Strided source = *from;
    if (has_own_memory(backend) && !from->on_device &&
        !(mirror(backend, from, &exchange->array, &source, error) &&
          cross(backend, from, &source, true, error)))
        return false;
    Strided packed = texture_as_array(backend, &to->info, NULL);
    if (has_own_memory(backend) && texture_is_flat(&to->info))
        return backend->ops->staging->fill(backend, to,
                                           &(Rearrangement){.to = packed, .from = source}, error);
    Pixels pixels;
    if (!begin_texels(backend, to, &exchange->texels, &pixels, error))
        return false;
    packed.data = pixels.data;
    return rearrange(backend, &packed, &source, false, error) &&
           end_texels(backend, to, pixels, error);
}

/* Gives level 0 in the back end's packed memory. */
static bool load(Backend *backend, Texture *texture, Staging *scratch, Strided *packed,
                 Error *error) {
    Pixels pixels;
    if (!begin_texels(backend, texture, scratch, &pixels, error))
        return false;
    *packed = texture_as_array(backend, &texture->info, pixels.data);
    if (has_own_memory(backend))
        return backend->ops->staging->load(backend, texture, pixels.data, error);
    Region all = {0, 0, texture->info.width, texture->info.height};
    return texture->host_texels ||
           backend->ops->read(backend, texture, 0, all, pixels, false, error);
}

bool backend_export(Backend *backend, const Strided *to, Texture *from, bool opaque,
                    Exchange *exchange, Error *error) {
    Strided packed;
    return load(backend, from, &exchange->texels, &packed, error) &&
           rearrange(backend, to, &packed, opaque, error);
}

bool backend_convert(Backend *backend, Texture *to, Texture *from, Exchange *exchange,
                     Error *error) {
    Strided packed;
    return load(backend, from, &exchange->array, &packed, error) &&
           backend_fill(backend, to, &packed, exchange, error);
}

bool canvas_begin(Backend *backend, const Strided *out, Exchange *exchange, Strided *canvas,
                  Error *error) {
    *canvas = *out;
    if (has_own_memory(backend))
        return out->on_device || mirror(backend, out, &exchange->array, canvas, error);
    if (strided_has_whole_pixels(out))
        return true;
    canvas->sizes[AXIS_COMPONENT] = 4;
    if (!staging_reserve(backend, &exchange->array, strided_bytes(canvas), false, error))
        return false;
    *canvas = strided_packed(*canvas, exchange->array.host, false);
    return true;
}

bool canvas_end(Backend *backend, const Strided *out, const Strided *canvas, Error *error) {
    if (canvas->data == out->data)
        return true;
    return has_own_memory(backend) ? cross(backend, out, canvas, false, error)
                                   : rearrange(backend, out, canvas, false, error);
}

/* Linear memory on a back end's device, and the routines that work there. */
#include "runtime-viewer/backend/staging.h"

#include <stdlib.h>
#include <sys/param.h>

bool staging_reserve(Backend *backend, Staging *staging, size_t size, bool mirrored, Error *error) {
    if (size <= staging->size)
        return true;
    const StagingOps *ops = backend->ops->staging;
    if (ops && !backend->ops->finish(backend, error))
        return false;
    staging_free(backend, staging);
    staging->size = size;
    if (ops ? ops->allocate(backend, staging, mirrored, error)
            : (staging->host = staging->device = new_zeroed(size, 1, error)) != NULL)
        return true;
    staging_free(backend, staging);
    return false;
}

void staging_free(Backend *backend, Staging *staging) {
    if (!backend->ops->staging)
        free(staging->host);
    else if (staging->size)
        backend->ops->staging->free(backend, staging);
    *staging = (Staging){0};
}

bool staging_send(Backend *backend, Staging *staging, size_t size, Error *error) {
    return !backend->ops->staging || backend->ops->staging->send(backend, staging, size, error);
}

bool staging_fetch(Backend *backend, Staging *staging, size_t size, Error *error) {
    return !backend->ops->staging || backend->ops->staging->fetch(backend, staging, size, error);
}

bool staging_await(Backend *backend, Staging *staging, Error *error) {
    return !backend->ops->staging || backend->ops->staging->await(backend, staging, error);
}

Pixels staging_pixels(const Staging *staging, g2c_format format, unsigned width, unsigned height) {
    Pixels pixels = pixels_top_first(staging->device, format, width, height);
    pixels.on_device = staging->device != staging->host;
    return pixels;
}

/* `ops` is NULL for the host. */
static bool run(const StagingOps *ops, Backend *backend, Routine routine, const void *task,
                Texels area, Error *error) {
    unsigned side = routine == ROUTINE_GATHER ? 1 : 2;
    unsigned columns = howmany(area.width, side), rows = howmany(area.height, side);
    if (ops)
        return ops->run(backend, routine, task, columns, rows, error);
    host_run(routine, task, columns, rows);
    return true;
}

bool backend_pack(Backend *backend, const Conversion *task, Error *error) {
    return run(backend->ops->staging, backend, ROUTINE_PACK, task, task->picture, error);
}

bool backend_gather(Backend *backend, const Gathering *task, Error *error) {
    return run(backend->ops->staging, backend, ROUTINE_GATHER, task, task->sum, error);
}

void planes_unpack(Texels to, const Planes *from) {
    run(NULL, NULL, ROUTINE_UNPACK, &(Conversion){.planes = *from, .picture = to}, to, NULL);
}

bool begin_texels(Backend *backend, Texture *texture, Staging *scratch, Pixels *pixels,
                  Error *error) {
    const TextureInfo *info = &texture->info;
    *pixels = pixels_bottom_first(texture->host_texels, texel_layout(info->format), info->width);
    if (pixels->data)
        return true;
    if (!staging_reserve(backend, scratch, texture_level_bytes(info, 0), false, error))
        return false;
    pixels->data = scratch->device;
    pixels->on_device = backend->ops->staging != NULL;
    return true;
}

bool end_texels(Backend *backend, Texture *texture, Pixels pixels, Error *error) {
    if (pixels.on_device)
        return backend->ops->staging->store(backend, texture, pixels.data, error);
    return texture->host_texels || backend->ops->upload(backend, texture, 0, pixels.data, error);
}

bool backend_unpack(Backend *backend, Texture *to, const Planes *from, bool vflip, Staging *scratch,
                    Error *error) {
    Pixels pixels;
    if (!begin_texels(backend, to, scratch, &pixels, error))
        return false;
    unsigned width = to->info.width, height = to->info.height;
    Conversion task = {.planes = *from,
                       .picture = pixels_as_texels(vflip ? pixels_flipped(pixels, height) : pixels,
                                                   width, height)};
    return run(backend->ops->staging, backend, ROUTINE_UNPACK, &task, task.picture, error) &&
           end_texels(backend, to, pixels, error);
}

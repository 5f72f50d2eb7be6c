/* The public interface: one shader on a back end of its own. */
#include "runtime-viewer/graph/player.h"

#include <stdint.h>
#include <stdlib.h>

struct g2c_renderer {
    Backend *backend;
    Shader *shader;
    Player *player;
};

static bool attach(Backend *backend, void *stream, Error *error) {
    return !backend->ops->attach || backend->ops->attach(backend, stream, error);
}

static void detach(Backend *backend) {
    if (backend->ops->detach)
        backend->ops->detach(backend);
}

/* The player reads the options only while it opens a stage, which happens here alone. */
static bool start(g2c_renderer *renderer, const char *path, const g2c_run_options *options,
                  Error *error) {
    if (!path)
        return fail(error, G2C_BAD_USAGE, "g2c_open needs a shader's path");
    if (!(renderer->shader = shader_read(path, options, false, error)) ||
        !renderer->shader->result->ok || !(renderer->backend = backend_open(options, error)))
        return false;
    Backend *backend = renderer->backend;
    bool ok = attach(backend, NULL, error) &&
              (renderer->player = player_open(backend, options, error)) &&
              player_set_stage(renderer->player, 0, renderer->shader, NULL, error) &&
              backend->ops->finish(backend, error);
    detach(backend);
    return ok;
}

g2c_renderer *g2c_open(const char *path, const g2c_run_options *options, g2c_error *error) {
    static const g2c_run_options defaults;
    Error ignored;
    error = error ? error : &ignored;
    g2c_renderer *renderer = new_zeroed(1, sizeof *renderer, error);
    if (renderer && start(renderer, path, options ? options : &defaults, error)) {
        error->status = G2C_OK;
        return renderer;
    }
    g2c_close(renderer);
    return NULL;
}

void g2c_close(g2c_renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->player) {
        Error ignored;
        attach(renderer->backend, NULL, &ignored);
        player_close(renderer->player);
        detach(renderer->backend);
    }
    backend_close(renderer->backend);
    shader_free(renderer->shader);
    free(renderer);
}

const g2c_result *g2c_reflection(const g2c_renderer *renderer) {
    return renderer ? renderer->shader->result : NULL;
}

const char *g2c_backend_name(const g2c_renderer *renderer) {
    return renderer ? renderer->backend->name : NULL;
}

bool g2c_set_uniform(g2c_renderer *renderer, const char *name, const double *values, size_t count,
                     g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    if (!renderer || !name || !values)
        return fail(error, G2C_BAD_USAGE, "g2c_set_uniform needs a renderer, a name and values");
    return player_set_uniform(renderer->player, name, values, count, error);
}

static bool check_pixels(const g2c_pixels *pixels, unsigned width, Error *error) {
    if (!pixels || !pixels->data || (unsigned)pixels->format > G2C_RGBA32F)
        return fail(error, G2C_BAD_USAGE, "the pixels need an address and a g2c_format");
    size_t size = pixel_size(pixels->format), pitch = (size_t)labs(pixels->pitch);
    if ((uintptr_t)pixels->data % size || pitch % size || pitch < width * size)
        return fail(error, G2C_BAD_USAGE,
                    "the pixels' address and pitch must be multiples of %zu bytes, and the pitch "
                    "at least a row",
                    size);
    return true;
}

bool g2c_render(g2c_renderer *renderer, const g2c_frame *frame, const g2c_pixels *pixels,
                void *stream, g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    if (!renderer || !frame)
        return fail(error, G2C_BAD_USAGE, "g2c_render needs a renderer and a frame");
    if (!check_pixels(pixels, frame->width, error))
        return false;
    bool ok = attach(renderer->backend, stream, error) &&
              player_draw(renderer->player, frame, pixels, error);
    detach(renderer->backend);
    return ok;
}

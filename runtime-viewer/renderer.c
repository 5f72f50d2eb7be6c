/* The public interface: a chain of shaders on a back end of its own. */
#include "runtime-viewer/graph/batch.h"

#include <stdint.h>
#include <stdlib.h>

struct g2c_renderer {
    Backend *backend;
    Shader *shaders[MAX_STAGES];
    Player *player; /* NULL if it is only for reflection */
    Batcher batcher;
};

static bool attach(Backend *backend, void *stream, Error *error) {
    return !backend->ops->attach || backend->ops->attach(backend, stream, error);
}

static void detach(Backend *backend) {
    if (backend->ops->detach)
        backend->ops->detach(backend);
}

static bool read_stages(g2c_renderer *renderer, const g2c_source *stages, size_t count,
                        const g2c_run_options *options, Error *error) {
    if (!stages || count < 1 || count > MAX_STAGES)
        return fail(error, G2C_BAD_USAGE, "a chain has 1 to %d stages, not %zu", MAX_STAGES,
                    stages ? count : 0);
    const char *mistake = g2c_check_options(&options->translator);
    if (mistake)
        return fail(error, G2C_BAD_USAGE, "%s", mistake);
    for (size_t i = 0; i < count; i++) {
        if (!stages[i].path && !stages[i].text)
            return fail(error, G2C_BAD_USAGE, "a shader needs a path or a text");
        if (!(renderer->shaders[i] = shader_open(&stages[i], options, i > 0, error)) ||
            !renderer->shaders[i]->result->ok)
            return false;
    }
    return true;
}

/* The player reads the options only while it opens a stage, which happens here alone. */
static bool start(g2c_renderer *renderer, size_t count, const g2c_run_options *options,
                  Error *error) {
    Backend *backend = renderer->backend = backend_open(options, error);
    if (!backend)
        return false;
    bool ok =
        attach(backend, NULL, error) && (renderer->player = player_open(backend, options, error));
    renderer->batcher = (Batcher){.backend = backend, .player = renderer->player};
    for (size_t i = 0; ok && i < count; i++)
        ok = player_set_stage(renderer->player, i, renderer->shaders[i], NULL, error);
    ok = ok && backend->ops->finish(backend, error);
    detach(backend);
    return ok;
}

g2c_renderer *g2c_open_chain(const g2c_source *stages, size_t count, const g2c_run_options *options,
                             g2c_error *error) {
    static const g2c_run_options defaults;
    Error ignored;
    error = error ? error : &ignored;
    options = options ? options : &defaults;
    g2c_renderer *renderer = new_zeroed(1, sizeof *renderer, error);
    if (renderer && read_stages(renderer, stages, count, options, error) &&
        (options->translator.check_only || start(renderer, count, options, error))) {
        error->status = G2C_OK;
        return renderer;
    }
    g2c_close(renderer);
    return NULL;
}

g2c_renderer *g2c_open(const char *path, const g2c_run_options *options, g2c_error *error) {
    return g2c_open_chain(&(g2c_source){.path = path}, 1, options, error);
}

void g2c_close(g2c_renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->player) {
        Error ignored;
        attach(renderer->backend, NULL, &ignored);
        batcher_free(&renderer->batcher);
        player_close(renderer->player);
        detach(renderer->backend);
    }
    backend_close(renderer->backend);
    for (size_t i = 0; i < MAX_STAGES; i++)
        shader_free(renderer->shaders[i]);
    free(renderer);
}

const g2c_result *g2c_stage_reflection(const g2c_renderer *renderer, size_t stage) {
    return renderer && stage < MAX_STAGES && renderer->shaders[stage]
               ? renderer->shaders[stage]->result
               : NULL;
}

const g2c_result *g2c_reflection(const g2c_renderer *renderer) {
    return g2c_stage_reflection(renderer, 0);
}

const char *g2c_backend_name(const g2c_renderer *renderer) {
    return renderer && renderer->backend ? renderer->backend->name : NULL;
}

/* `needs` names the call and its arguments. */
static bool check_call(const g2c_renderer *renderer, bool has_arguments, const char *needs,
                       Error *error) {
    if (!renderer || !has_arguments)
        return fail(error, G2C_BAD_USAGE, "%s", needs);
    return renderer->player ||
           fail(error, G2C_BAD_USAGE, "the renderer was opened with check_only");
}

bool g2c_set_uniform(g2c_renderer *renderer, const char *name, const double *values, size_t count,
                     g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    return check_call(renderer, name && values,
                      "g2c_set_uniform needs a renderer, a name and values", error) &&
           player_set_uniform(renderer->player, name, values, count, error);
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
    if (!check_call(renderer, frame, "g2c_render needs a renderer and a frame", error) ||
        !check_pixels(pixels, frame->width, error))
        return false;
    bool ok = attach(renderer->backend, stream, error) &&
              player_draw(renderer->player, frame, pixels, error);
    detach(renderer->backend);
    return ok;
}

bool g2c_finish(g2c_renderer *renderer, g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    if (!check_call(renderer, true, "g2c_finish needs a renderer", error))
        return false;
    Backend *backend = renderer->backend;
    bool ok = attach(backend, NULL, error) && backend->ops->finish(backend, error);
    detach(backend);
    return ok;
}

bool g2c_shape_batch(g2c_renderer *renderer, g2c_batch *batch, size_t components,
                     g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    return check_call(renderer, batch, "g2c_shape_batch needs a renderer and a batch", error) &&
           batch_shape(&renderer->batcher, batch, components, error);
}

bool g2c_render_batch(g2c_renderer *renderer, const g2c_batch *batch, void *stream,
                      g2c_error *error) {
    Error ignored;
    error = error ? error : &ignored;
    if (!check_call(renderer, batch, "g2c_render_batch needs a renderer and a batch", error))
        return false;
    bool ok =
        attach(renderer->backend, stream, error) && batch_render(&renderer->batcher, batch, error);
    detach(renderer->backend);
    return ok;
}

/* Chooses a back end, and holds what all of them share. */
#include "runtime-viewer/backend/backend.h"

#include "support/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMPILER_STACK_SIZE = 64 << 20 };

static const struct {
    const char *name;
    Backend *(*open)(int device, Error *error);
} backends[] = {
    {"cuda", cuda_backend_open},
    {"cpu", cpu_backend_open},
    {"gl", gl_backend_open},
};

bool backend_exists(const char *name) {
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++)
        if (strcmp(name, backends[i].name) == 0)
            return true;
    return false;
}

static Backend *open_named(const char *name, int device, Error *error) {
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++)
        if (strcmp(name, backends[i].name) == 0)
            return backends[i].open(device, error);
    fail(error, G2C_BAD_USAGE, "there is no back end '%s'; choose auto, cuda, cpu or gl", name);
    return NULL;
}

static Backend *open_best(int device, Error *error) {
    Backend *backend = cuda_backend_open(device, error);
    /* Whoever picks a device other than the first wants a GPU. */
    return backend || device != 0 ? backend : cpu_backend_open(device, error);
}

Backend *backend_open(const g2c_run_options *options, Error *error) {
    error->status = G2C_OK;
    Backend *backend = options->backend && strcmp(options->backend, "auto") != 0
                           ? open_named(options->backend, options->device, error)
                           : open_best(options->device, error);
    if (backend)
        backend->timeout = options->timeout;
    return backend;
}

void backend_close(Backend *backend) {
    if (backend)
        backend->ops->close(backend);
}

void backend_free_program(Backend *backend, Program *program) {
    if (program)
        backend->ops->free_program(backend, program);
}

void backend_free_kernel(Backend *backend, Kernel *kernel) {
    if (kernel)
        backend->ops->free_kernel(backend, kernel);
}

void backend_free_texture(Backend *backend, Texture *texture) {
    if (texture)
        backend->ops->free_texture(backend, texture);
}

double backend_patience(const Backend *backend) {
    return backend->timeout > 0 ? backend->timeout : DEFAULT_TIMEOUT_SECONDS;
}

bool fail_timed_out(const Backend *backend, Error *error) {
    return fail(error, G2C_TIMED_OUT,
                "the shader timed out after %g s; it may loop endlessly, and if it is only slow, "
                "raise --timeout",
                backend_patience(backend));
}

/* A limit that suits a frame may be less than a compiler takes to start. */
double compiling_patience(const Backend *backend, size_t shader_count) {
    double each = backend->timeout > 0 ? fmax(backend->timeout, LEAST_COMPILING_SECONDS)
                                       : DEFAULT_COMPILING_SECONDS;
    return each * (double)shader_count;
}

bool fail_compiling_timed_out(double seconds, Error *error) {
    return fail(error, G2C_TIMED_OUT,
                "compiling the shader timed out after %g s; to wait longer, raise --timeout",
                seconds);
}

typedef struct Compilation {
    void (*work)(void *job);
    max_align_t job[];
} Compilation;

static void *run_compilation(void *data) {
    Compilation *compilation = data;
    compilation->work(compilation->job);
    return NULL;
}

bool compile_in_time(Backend *backend, size_t shader_count, void (*work)(void *job), void *job,
                     size_t size, Error *error) {
    Compilation *compilation = new_zeroed(1, sizeof *compilation + size, error);
    if (!compilation)
        return false;
    compilation->work = work;
    memcpy(compilation->job, job, size);
    pthread_t thread;
    if (!thread_start(&thread, COMPILER_STACK_SIZE, run_compilation, compilation)) {
        free(compilation);
        return fail_no_thread(error);
    }
    double seconds = compiling_patience(backend, shader_count);
    for (long polls = 1; !thread_join_soon(thread); polls++) {
        if ((double)polls * JOIN_MILLISECONDS >= seconds * 1e3) {
            pthread_detach(thread);
            backend->lost = true;
            return fail_compiling_timed_out(seconds, error);
        }
    }
    memcpy(job, compilation->job, size);
    free(compilation);
    return true;
}

g2c_format texel_layout(TexelFormat format) {
    return format <= TEXEL_RGBA32F ? (g2c_format)format : G2C_RGBA32F;
}

size_t texel_size(TexelFormat format) {
    return pixel_size(texel_layout(format));
}

bool texel_is_integer(TexelFormat format) {
    return format == TEXEL_RGBA32I || format == TEXEL_RGBA32UI;
}

TextureInfo texture_info_2d(TexelFormat format, unsigned width, unsigned height) {
    return (TextureInfo){
        .shape = G2C_SHAPE_2D, .format = format, .width = width, .height = height, .depth = 1};
}

unsigned texture_level_count(const TextureInfo *info) {
    unsigned depth = info->shape == G2C_SHAPE_3D ? info->depth : 0;
    return info->mipmapped ? glsl_level_count(info->width, info->height, depth) : 1;
}

unsigned texture_pictures(const TextureInfo *info) {
    return info->pictures ? info->pictures : 1;
}

bool texture_is_flat(const TextureInfo *info) {
    return info->shape != G2C_SHAPE_3D && info->shape != G2C_SHAPE_CUBE && !info->layered;
}

bool texture_infos_match(const TextureInfo *a, const TextureInfo *b) {
    return a->shape == b->shape && a->layered == b->layered && a->format == b->format &&
           a->width == b->width && a->height == b->height && a->depth == b->depth &&
           a->mipmapped == b->mipmapped && texture_pictures(a) == texture_pictures(b) &&
           a->top_first == b->top_first;
}

TextureInfo texture_level(const TextureInfo *info, unsigned level) {
    TextureInfo result = *info;
    result.width = glsl_halved(info->width, level);
    result.height = glsl_halved(info->height, level);
    if (info->shape == G2C_SHAPE_3D)
        result.depth = glsl_halved(info->depth, level);
    return result;
}

size_t texture_level_bytes(const TextureInfo *info, unsigned level) {
    TextureInfo sizes = texture_level(info, level);
    return texel_size(info->format) * sizes.width * sizes.height * sizes.depth *
           texture_pictures(info);
}

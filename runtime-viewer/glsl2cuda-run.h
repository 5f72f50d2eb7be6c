/* libglsl2cuda-run: opens a shader and renders it into the caller's memory.
 *
 * The library never prints or exits, and leaves the thread's current CUDA device as it was. One
 * thread at a time may use a renderer. */
#ifndef GLSL2CUDA_RUN_H
#define GLSL2CUDA_RUN_H

#include "glsl2cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum g2c_status {
    G2C_OK,
    G2C_BAD_INPUT,     /* a shader, a media file, or a size that does not fit */
    G2C_BAD_USAGE,     /* an argument that makes no sense */
    G2C_MISSING_MEDIA, /* a file that the shader names is nowhere to be found */
    G2C_TIMED_OUT,
    G2C_DEVICE_FAILED, /* a device or a tool is missing or has failed */
} g2c_status;

enum { G2C_ERROR_CAPACITY = 8192 };

/* Filled in by a call that returns false or NULL. A caller that does not want it passes NULL. */
typedef struct g2c_error {
    g2c_status status;
    char text[G2C_ERROR_CAPACITY]; /* the cause and the mend */
} g2c_error;

/* ---- Pixels ---- */

typedef enum g2c_format {
    G2C_RGBA8,   /* clamped and rounded; opaque where the shader's host shows it so */
    G2C_RGBA16F, /* as the shader wrote it */
    G2C_RGBA32F, /* likewise */
} g2c_format;

/* Rows go upwards from `data`, the bottom-left pixel. For the top row first, point `data` at the
 * last row in memory and make `pitch` negative. Both are multiples of a pixel's size. */
typedef struct g2c_pixels {
    void *data;
    ptrdiff_t pitch; /* bytes from one row to the row above */
    g2c_format format;
    bool on_device; /* CUDA device memory, which only the cuda back end takes */
} g2c_pixels;

/* ---- Renderers ---- */

/* A zeroed struct gives the defaults. */
typedef struct g2c_run_options {
    g2c_options translator;
    const char *backend; /* "cuda", "cpu", "gl", or NULL: cuda where a device works, else cpu */
    int device;
    /* The seconds that one pass may take; INFINITY for no limit. With 0, it may take any time
     * provided that some part of it finishes every 30 seconds. Compiling gets the same limit, but
     * at least 10 seconds; with 0, ten minutes. */
    double timeout;
    const char *media_dir;                        /* searched before the shader's own folder */
    const char *channel_files[G2C_CHANNEL_COUNT]; /* replace iChannel0..3 */
    const char *output;                           /* which `out` variable; NULL: the first */
} g2c_run_options;

typedef struct g2c_frame {
    unsigned width, height;
    int index; /* iFrame. Buffers hold what the frames before left, and are cleared at 0. */
    double time, time_delta; /* seconds */
    float mouse[4];          /* ShaderToy's iMouse */
    double date;             /* iDate, in seconds since 1970 */
} g2c_frame;

typedef struct g2c_renderer g2c_renderer;

/* Translates and compiles a GLSL file or a ShaderToy export, and loads its media. `options` may be
 * NULL, and need not outlive the call. */
g2c_renderer *g2c_open(const char *path, const g2c_run_options *options, g2c_error *error);
void g2c_close(g2c_renderer *renderer);

/* The passes, their uniforms, and the translator's warnings. */
const g2c_result *g2c_reflection(const g2c_renderer *renderer);

/* "cuda", "cpu" or "gl". */
const char *g2c_backend_name(const g2c_renderer *renderer);

/* Sets a uniform, such as "tint", "weights[2]" or "lights[1].color", for all later frames. Matrices
 * go column by column. One value fills a whole vector. */
bool g2c_set_uniform(g2c_renderer *renderer, const char *name, const double *values, size_t count,
                     g2c_error *error);

/* Renders all the passes of one frame. Into device memory, the work is queued on `stream` (a
 * cudaStream_t, or NULL) and the call returns at once; otherwise it returns with the pixels. The
 * work follows that of earlier calls, whatever their streams, and the stream may be destroyed once
 * the call returns. */
bool g2c_render(g2c_renderer *renderer, const g2c_frame *frame, const g2c_pixels *pixels,
                void *stream, g2c_error *error);

#ifdef __cplusplus
}
#endif
#endif

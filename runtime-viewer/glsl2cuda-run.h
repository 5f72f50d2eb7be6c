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

/* ---- Arrays ---- */

typedef enum g2c_type {
    G2C_TYPE_UINT8,
    G2C_TYPE_FLOAT16,
    G2C_TYPE_FLOAT32,
    G2C_TYPE_FLOAT64,
    G2C_TYPE_BOOL, /* one byte */
    G2C_TYPE_UINT16,
    G2C_TYPE_INT32,
    G2C_TYPE_UINT32,
    G2C_TYPE_INT64,
} g2c_type;

enum { G2C_MAX_RANK = 5 };

/* Numbers in the caller's memory, as NumPy would describe them. Pictures have the top row first. */
typedef struct g2c_array {
    void *data;
    g2c_type type;
    bool on_device; /* CUDA device memory, which only the cuda back end takes */
    size_t rank;    /* 0 for a single number */
    size_t shape[G2C_MAX_RANK];
    /* Bytes from one index to the next, which may be negative or 0. They and `data` are multiples
     * of a number's size. NULL: tightly packed, with the last axis fastest. */
    const ptrdiff_t *strides;
} g2c_array;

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
    /* It is for g2c_render_batch: those kernels are the ones compiled at once, and missing media is
     * an error only in a call that gives no texture in its place. */
    bool batches;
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

/* A shader: a file, or text in memory. With text, `path` names it in messages, anchors #include and
 * media, and tells a .cu stage; it need not exist, and may be NULL. */
typedef struct g2c_source {
    const char *path;
    const char *text; /* NULL: the file is read */
    size_t size;      /* of the text; 0 if it ends with a NUL */
} g2c_source;

/* Opens one shader, or a chain of up to 16 in which each picture is the next stage's iChannel0.
 * With `check_only` in the translator's options, it opens no back end and gives only reflection. */
g2c_renderer *g2c_open_chain(const g2c_source *stages, size_t count, const g2c_run_options *options,
                             g2c_error *error);
void g2c_close(g2c_renderer *renderer);

/* The passes, their uniforms, and the translator's warnings: of the first stage, or of any. The
 * second gives NULL past the last. */
const g2c_result *g2c_reflection(const g2c_renderer *renderer);
const g2c_result *g2c_stage_reflection(const g2c_renderer *renderer, size_t stage);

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

/* Waits, within the time-out, for the work of all earlier calls. */
bool g2c_finish(g2c_renderer *renderer, g2c_error *error);

/* ---- Batches ---- */

/* A uniform's own axes are those of its array, columns and components, where it has them. With one
 * more in front, each picture has its own value; otherwise all share the numbers, as in
 * g2c_set_uniform. */
typedef struct g2c_value {
    const char *name;
    g2c_array numbers;
} g2c_value;

/* Texels for a sampler, in place of its media. It never replaces a buffer or the stage before.
 *
 * The shape is (height, width, components), or (height, width) for one component. A 1D sampler has
 * no height, and layers, a volume's slices or a cube's faces come before it. With components, one
 * more axis in front gives each picture its own texture. A cube's faces and a volume's slices have
 * their first row at t = 0; otherwise it is the top.
 *
 * Components that are left out read as those of (0, 0, 0, 1). UINT8 and UINT16 run from 0 to 1,
 * except that an integer sampler takes any integers as they are. */
typedef struct g2c_texture {
    const char *name; /* the sampler's; NULL: whichever is `channel` */
    unsigned channel;
    g2c_array texels;
    bool planar; /* the components are the axis after the pictures', rather than the last */
    g2c_filter filter;
    g2c_wrap wrap;
} g2c_texture;

/* One frame of any number of pictures. Its values and textures count for this call alone. */
typedef struct g2c_batch {
    g2c_frame frame;
    const g2c_array *times; /* a number, or one for each picture; NULL: the frame's */
    const g2c_value *values;
    size_t value_count;
    const g2c_texture *textures;
    size_t texture_count;
    /* (pictures, height, width, components), without the first axis for a single picture. It is
     * UINT8, FLOAT16 or FLOAT32, as in g2c_format, and gets the first 1 to 4 components. */
    g2c_array out;
    bool planar; /* (pictures, components, height, width) */
} g2c_batch;

/* Checks all but `out`, and gives that the rank and shape that the call needs. */
bool g2c_shape_batch(g2c_renderer *renderer, g2c_batch *batch, size_t components, g2c_error *error);

/* Renders each pass of all the pictures in one launch. Each has its own buffers, which start from
 * zero at frame 0 and when the number of pictures changes. A picture has the same bits in any batch
 * and alone. Nothing runs if an array does not fit. The gl back end takes one picture at a time.
 *
 * The stream is as in g2c_render. Host arrays may change once the call returns; device arrays are
 * read and written in the stream's order. After one call with the same shapes, a call with textures
 * and `out` on the device can be captured in a CUDA graph, which is valid until g2c_close. */
bool g2c_render_batch(g2c_renderer *renderer, const g2c_batch *batch, void *stream,
                      g2c_error *error);

#ifdef __cplusplus
}
#endif
#endif

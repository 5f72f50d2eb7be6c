/* One interface to the three ways of running a pass: cuda, cpu and gl.
 *
 * One thread at a time uses a back end and what it made, except that `compile` and `free_program`
 * may be called from any threads at any time. Several back ends may be open at once. Work is done
 * in the order given, but may still be under way when a call returns. */
#ifndef G2C_RUN_BACKEND_BACKEND_H
#define G2C_RUN_BACKEND_BACKEND_H

#include "compat-header/host/sampling.h"
#include "runtime-viewer/base/arrays.h"

#include <stdatomic.h>

typedef struct Backend Backend;

/* ---- Code ---- */

/* One or more shaders, compiled together. Each back end has its own struct behind this name. */
typedef struct Program Program;

typedef struct BlockShape {
    unsigned width, height;
} BlockShape;

/* A pass that is ready to draw. A back end's own struct begins with this one. */
typedef struct Kernel {
    const g2c_pass *pass;
    BlockShape block;                /* zero where threads come in no blocks */
    unsigned registers, local_bytes; /* of one thread; cuda only */
    double tabulating_seconds;       /* that its lasting tables took to fill; cuda only */
} Kernel;

/* ---- Textures ---- */

/* The first three equal the g2c_formats, and only they can be drawn into, read or mipmapped. */
typedef enum TexelFormat {
    TEXEL_RGBA8 = G2C_RGBA8,
    TEXEL_RGBA16F = G2C_RGBA16F,
    TEXEL_RGBA32F = G2C_RGBA32F,
    TEXEL_RGBA32I,
    TEXEL_RGBA32UI,
    TEXEL_DEPTH32F, /* four floats, of which a shadow sampler compares the first (less or equal) */
} TexelFormat;

typedef struct TextureInfo {
    g2c_shape shape;
    bool layered;
    TexelFormat format;
    unsigned width, height; /* the height of a 1D texture is 1, also where it is layered */
    unsigned depth; /* slices: a volume's depth, an array's layers, 6 a cube, and otherwise 1 */
    bool mipmapped; /* it has all levels down to 1x1, rather than one */
    /* Above 1, it is a stack: a texture for each picture of a batch. In packed memory they follow
     * each other. Only cuda and cpu have stacks, and `read` takes none. */
    unsigned pictures;
    bool top_first; /* its rows are stored from t = 1 down; only where the back end has `view` */
} TextureInfo;

/* A back end's own struct begins with this one. */
typedef struct Texture {
    TextureInfo info;
    void *host_texels; /* level 0, tightly packed, where the host may write it in place; or NULL */
    bool lacks_alpha;  /* it is a view of one or two components */
} Texture;

g2c_format texel_layout(TexelFormat format); /* the pixels of the same size */
size_t texel_size(TexelFormat format);
bool texel_is_integer(TexelFormat format);
TextureInfo texture_info_2d(TexelFormat format, unsigned width, unsigned height);
unsigned texture_level_count(const TextureInfo *info);
unsigned texture_pictures(const TextureInfo *info); /* at least 1 */
bool texture_is_flat(const TextureInfo *info);      /* it has no slices, layers or faces */
bool texture_infos_match(const TextureInfo *a, const TextureInfo *b);

/* The sizes of one level, and its bytes when tightly packed. */
TextureInfo texture_level(const TextureInfo *info, unsigned level);
size_t texture_level_bytes(const TextureInfo *info, unsigned level);

/* ---- Drawing ---- */

/* A sampler without a binding, or with a NULL texture, gives (0, 0, 0, 1). */
typedef struct Binding {
    const g2c_uniform *uniform;
    size_t element; /* in an array of samplers */
    Texture *texture;
    g2c_filter filter; /* G2C_FILTER_MIPMAP on a texture with one level means linear */
    g2c_wrap wrap;
} Binding;

typedef struct Draw {
    Kernel *kernel;
    const void *uniforms; /* the pass's Uniforms struct; the samplers in it are ignored */
    const Binding *bindings;
    size_t binding_count;
    unsigned width, height; /* of the whole picture */
    Region region;          /* the part to shade */
    size_t output;          /* which of the pass's outputs to keep */

    /* The target is level 0 of a texture of the picture's size, where a discarded pixel keeps its
     * value. Without a texture it is `pixels`, which starts at the region's bottom-left corner. A
     * discarded pixel keeps its value there too, and host memory is complete on return. */
    Texture *texture;
    unsigned slice;
    Pixels pixels;
    bool opaque; /* store alpha as 1 */

    /* If not NULL, the call waits for the pass, and stores the seconds that the device took for
     * one of `repeats` runs of it (0 means 1). */
    double *seconds;
    unsigned repeats;

    /* Not 0 for a kernel that was compiled with GLSL_BATCHED: that many pictures, which differ by
     * the columns and by the stacks among the textures. Without a texture, the target is `canvas`,
     * which is the back end's own memory and of which `pixels` gives the rows. It has whole pixels
     * unless it is on a GPU. The pass then discards nothing, and `output` is 0. */
    unsigned pictures;
    const Column *columns;
    size_t column_count;
    const Strided *canvas;
} Draw;

typedef struct BackendOps {
    void (*close)(Backend *backend);

    /* The shaders have different namespaces, and if there are several, none is standalone. They
     * must outlive the program, and the program its kernels. */
    Program *(*compile)(Backend *backend, const g2c_result *const *shaders, size_t count,
                        Error *error);
    void (*free_program)(Backend *backend, Program *program);

    /* A zero `block` leaves the choice to the back end. With another, gl runs the pass as a compute
     * shader with that group size. A shader that the GL driver refuses is G2C_BAD_INPUT. */
    Kernel *(*load_kernel)(Backend *backend, Program *program, const g2c_pass *pass,
                           BlockShape block, Error *error);
    void (*free_kernel)(Backend *backend, Kernel *kernel);

    /* A new texture holds zeros. */
    Texture *(*create_texture)(Backend *backend, const TextureInfo *info, Error *error);
    void (*free_texture)(Backend *backend, Texture *texture);

    /* Replaces a whole level with tightly packed texels: x fastest, then y from t = 0, then slices.
     */
    bool (*upload)(Backend *backend, Texture *texture, unsigned level, const void *texels,
                   Error *error);
    bool (*build_mipmaps)(Backend *backend, Texture *texture, Error *error);

    /* NULL where a new texture is as quick. */
    bool (*clear)(Backend *backend, Texture *texture, Error *error);

    /* A 2D texture that samples the device's memory in place, or NULL where that cannot be done or
     * does not pay. It stays the back end's, and lasts until detach(). NULL but on cuda. */
    Texture *(*view)(Backend *backend, const TextureInfo *info, const Strided *texels);

    /* Copies the bottom-left overlap of level 0, between 2D textures of one format. */
    bool (*copy)(Backend *backend, Texture *to, Texture *from, Error *error);

    bool (*draw)(Backend *backend, const Draw *draw, Error *error);

    /* Converts a region of level 0 into `to`, which starts at the region's bottom-left corner. Host
     * memory is complete on return. */
    bool (*read)(Backend *backend, Texture *texture, unsigned slice, Region region, Pixels to,
                 bool opaque, Error *error);

    /* Waits for all the work given so far. */
    bool (*finish)(Backend *backend, Error *error);

    /* For calls from another program, whose thread has CUDA state of its own; NULL but on cuda.
     * Between the two, work goes to `stream`, behind all earlier work. detach() follows even a
     * failure, gives the thread its device back and forgets the stream. */
    bool (*attach)(Backend *backend, void *stream, Error *error);
    void (*detach)(Backend *backend);

    const struct StagingOps *staging; /* see staging.h; NULL where the host's memory serves */
} BackendOps;

/* A back end's own struct begins with this one. */
struct Backend {
    const BackendOps *ops;
    const char *name;        /* "cuda", "cpu" or "gl" */
    char device_name[256];   /* such as the GPU's model */
    double timeout;          /* see g2c_run_options */
    atomic_bool interrupted; /* any thread may set it: on cpu, a long draw then times out at once */
    /* The device or its compiler is stuck or broken: only freeing works, and the process should
     * end. */
    atomic_bool lost;
    bool has_watchdog;     /* the display's driver ends a launch that takes seconds */
    unsigned least_launch; /* fewer pixels than this leave the device idle, and take as long */
};

enum {
    DEFAULT_TIMEOUT_SECONDS = 30,
    DEFAULT_COMPILING_SECONDS = 600,
    LEAST_COMPILING_SECONDS = 10
};

/* The runtime's default is the fast kernel. */
static inline g2c_level runtime_level(const g2c_options *options) {
    return options->level ? (g2c_level)options->level : G2C_LEVEL_FAST;
}

bool backend_exists(const char *name);

/* Opens the back end that `options` names. Where it chooses cpu for want of a GPU, it leaves the
 * reason in `error`, whose status is otherwise G2C_OK after success. */
Backend *backend_open(const g2c_run_options *options, Error *error);
void backend_close(Backend *backend); /* takes NULL, as the three below do */
void backend_free_program(Backend *backend, Program *program);
void backend_free_kernel(Backend *backend, Kernel *kernel);
void backend_free_texture(Backend *backend, Texture *texture);

typedef struct DeviceInfo {
    char name[256];
    int architecture; /* such as 90 */
    int multiprocessors, resident_threads;
    bool has_watchdog;
    size_t memory;
    int texture_alignment, pitch_alignment, longest_pitch; /* of memory that is sampled in place */
} DeviceInfo;

/* With 0, the error says why there is no device. */
int cuda_device_count(Error *error);
bool cuda_device_info(int device, DeviceInfo *info, Error *error);

/* Fails if the device is older than this build's toolkit can compile for. */
bool cuda_device_check(const DeviceInfo *info, Error *error);

/* For the back ends themselves. */
double backend_patience(const Backend *backend); /* the time-out in force, in seconds */
bool fail_timed_out(const Backend *backend, Error *error);
double compiling_patience(const Backend *backend, size_t shader_count);
bool fail_compiling_timed_out(double seconds, Error *error);

/* For a compiler that cannot be stopped: calls work() on a copy of the job in another thread, and
 * copies it back. After a time-out the back end is lost and the thread runs on, so nothing that the
 * job points to may be freed. */
bool compile_in_time(Backend *backend, size_t shader_count, void (*work)(void *job), void *job,
                     size_t size, Error *error);

Backend *cuda_backend_open(int device, Error *error);
Backend *cpu_backend_open(int device, Error *error);
Backend *gl_backend_open(int device, Error *error);

#endif

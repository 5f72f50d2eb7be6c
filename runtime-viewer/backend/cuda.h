/* The parts of the cuda back end. */
#ifndef G2C_RUN_BACKEND_CUDA_H
#define G2C_RUN_BACKEND_CUDA_H

#include "runtime-viewer/backend/cuda_libraries.h"
#include "runtime-viewer/backend/native.h"
#include "runtime-viewer/backend/staging.h"

#include <cuda_runtime_api.h>

/* Linear device memory that grows on demand, and is reused in the stream's order. */
typedef struct Scratch {
    void *data;
    size_t size;
} Scratch;

/* The first two are for pixels. */
enum { SCRATCH_UNIFORMS = 2, SCRATCH_TABLES, SCRATCH_COUNT };

/* Pinned host memory, which takes a batch's uniforms to the device. */
typedef struct Parcel {
    void *data;
    size_t size;
    cudaEvent_t sent;
} Parcel;

enum { PARCEL_COUNT = 16, VIEW_COUNT = 64 };
enum { MOST_BLOCKS = 65535 }; /* of a grid, in y and in z */

typedef struct CudaTexture CudaTexture;
typedef struct Keepsake Keepsake;

typedef struct Cuda {
    Backend base;
    DeviceInfo info;
    int version; /* the older of the toolkit's and the driver's, as in CUDART_VERSION */
    const Driver *driver;
    CUcontext context;   /* the device's primary one, which the runtime shares */
    CUcontext callers;   /* what detach() puts back */
    cudaStream_t stream; /* NULL unless a caller has attached its own */
    Scratch scratch[SCRATCH_COUNT];
    cudaEvent_t start, stop;
    cudaEvent_t detached; /* follows the work on the last caller's stream, which may be gone */
    unsigned long long last_stream; /* that stream's id, which no other ever gets */
    bool attached;
    CUmodule helpers; /* cuda_helpers.cu, loaded on first use */
    Parcel parcels[PARCEL_COUNT];
    size_t parcels_sent;
    CudaTexture *views[VIEW_COUNT];
    unsigned long long calls, last_capture; /* calls count from 1, each from attach() to detach() */
    bool capturing;
    enum cudaStreamCaptureMode capture_mode; /* the caller's */
    Keepsake *keepsakes;
} Cuda;

typedef struct CudaArray {
    cudaMipmappedArray_t whole;
    cudaArray_t levels[MAX_LEVELS];
} CudaArray;

struct CudaTexture {
    Texture base;
    Cuda *cuda;
    unsigned long long made_in_call, viewed_in_call;
    Strided viewed; /* the caller's memory, if it is a view; it then has no arrays */
    /* Of a flat texture. There is one for each level and then picture; a stack has them on the
     * device too. */
    cudaSurfaceObject_t *surfaces, *surfaces_on_device;
    size_t surface_count;
    cudaTextureObject_t *objects[GLSL_SAMPLING_COUNT]; /* for each picture; made on demand */
    CudaArray arrays[];                                /* for each picture */
};

/* A kernel's second parameter. One that is not for batches takes only the first part. */
typedef struct CudaTarget {
    GlslTarget base;
    GlslBatch batch;
} CudaTarget;

typedef struct Launch {
    GlslLaunchShape shape;
    CudaTarget target;
    GlslTables tables;
} Launch;

typedef struct CudaKernel {
    Kernel base;
    CUfunction function;
    CUfunction prepare; /* or NULL */
    GlslTables tables;
} CudaKernel;

/* ---- cuda.c ---- */

/* Turns a call's result into an error. `action` follows "while", as in "copying pixels". */
bool cuda_check(Cuda *cuda, cudaError_t result, const char *action, Error *error);

/* The same for the driver, whose codes are the runtime's. */
bool cuda_check_driver(Cuda *cuda, CUresult result, const char *action, Error *error);

/* Makes the device this thread's. Every operation starts so. */
bool cuda_enter(Cuda *cuda, Error *error);

/* Waits for the stream, within the time-out. It must precede any call that may block. */
bool cuda_wait(Cuda *cuda, Error *error);

/* Waits, and says whether resources can be freed: on a stuck device that would never return. */
bool cuda_can_free(Cuda *cuda);

/* Takes over the code, also on failure. */
bool cuda_load_module(Cuda *cuda, char *code, CUmodule *module, Error *error);

CUresult cuda_launch(Cuda *cuda, CUfunction function, GlslLaunchShape shape, void **arguments);

/* ---- cuda_batch.c ---- */

/* Gives the device the pictures' uniforms, and fits a launch of one picture to all of them. */
bool cuda_plan_batch(Cuda *cuda, const Draw *draw, Spread *spread, Launch *launch, Error *error);

/* The launch for as many pictures from `first` on as a grid holds. */
Launch cuda_launch_part(Launch launch, unsigned first, unsigned pictures);
void cuda_free_parcels(Cuda *cuda);

/* ---- cuda_capture.c ---- */

/* Around a caller's call, once its stream is the back end's. */
void cuda_begin_call(Cuda *cuda);
void cuda_end_call(Cuda *cuda);
bool cuda_check_uncaptured(const Cuda *cuda, Error *error);

/* Frees what the device may be using: now, or at the end if a graph may hold it. On a stuck device
 * it does nothing. */
typedef void Release(void *thing);
void cuda_release(Cuda *cuda, unsigned long long made_in_call, Release *release, void *thing);
void cuda_release_keepsakes(Cuda *cuda);

/* ---- cuda_compile.c ---- */

typedef struct CudaSource {
    const char *text, *header_name, *header; /* the text may include the header */
    size_t shader_count;                     /* in the text, for the time-out */
    bool unfused;
} CudaSource;

/* A cubin or PTX for free(), from the cache or from NVRTC. Neither uses the device. */
char *cuda_compile(Cuda *cuda, const CudaSource *source, Error *error);
char *cuda_compile_shaders(Cuda *cuda, const g2c_result *const *shaders, size_t count,
                           Error *error);

/* ---- cuda_memory.c ---- */

Release cuda_free_memory;
void *cuda_scratch(Cuda *cuda, size_t which, size_t size, Error *error);

/* Packed device pixels at `data`, whose rows run the same way as those of `like`. */
Pixels cuda_packed(void *data, Pixels like, Region region);

/* Copies between memories of either kind, which have one format and one direction of rows. Host
 * memory is complete on return. */
bool cuda_copy_pixels(Cuda *cuda, Pixels to, Pixels from, Region region, Error *error);

/* The code of cuda_helpers.cu, as from cuda_compile(). */
char *cuda_compile_helpers(Cuda *cuda, Error *error);

/* Runs one of its kernels, with a thread for each texel of `grid`. */
bool cuda_launch_helper(Cuda *cuda, const char *name, Texels grid, void **arguments, Error *error);

/* Two of those, on device memory. */
bool cuda_convert(Cuda *cuda, Texels to, Texels from, bool opaque, Error *error);
bool cuda_shrink(Cuda *cuda, Texels to, Texels from, Error *error);

/* ---- cuda_sampling.c ---- */

TextureHandles cuda_texture_handles;
Texture *cuda_view(Backend *backend, const TextureInfo *info, const Strided *texels);

/* ---- cuda_staging.c ---- */

extern const StagingOps cuda_staging;

/* ---- cuda_tables.c ---- */

/* Also fills the lasting ones. */
bool cuda_load_tables(Cuda *cuda, CUmodule module, CudaKernel *kernel, Error *error);
void cuda_free_tables(Cuda *cuda, CudaKernel *kernel);
/* Fills a frame's tables, if the launch has any. The arguments are the kernel's own. */
CUresult cuda_prepare(Cuda *cuda, const CudaKernel *kernel, const Launch *launch, void **arguments);

/* ---- cuda_texture.c ---- */

Texture *cuda_create_texture(Backend *backend, const TextureInfo *info, Error *error);
void cuda_free_texture(Backend *backend, Texture *texture);
bool cuda_upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                 Error *error);
bool cuda_build_mipmaps(Backend *backend, Texture *texture, Error *error);
bool cuda_copy(Backend *backend, Texture *to, Texture *from, Error *error);
bool cuda_read(Backend *backend, Texture *texture, unsigned slice, Region region, Pixels to,
               bool opaque, Error *error);
bool cuda_clear(Backend *backend, Texture *texture, Error *error);
struct cudaChannelFormatDesc cuda_channel_format(TexelFormat format, int components);

typedef enum Direction { STORE, FETCH } Direction;

/* These move a level, or a region of level 0, between a texture and packed device memory. */
bool cuda_transfer_level(Texture *texture, unsigned level, void *data, Direction direction,
                         Error *error);
bool cuda_transfer(Texture *texture, unsigned slice, Region region, void *data, Direction direction,
                   Error *error);

#endif

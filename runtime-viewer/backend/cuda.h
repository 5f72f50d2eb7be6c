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

typedef struct Cuda {
    Backend base;
    DeviceInfo info;
    int version; /* the older of the toolkit's and the driver's, as in CUDART_VERSION */
    const Driver *driver;
    CUcontext context;   /* the device's primary one, which the runtime shares */
    CUcontext callers;   /* what detach() puts back */
    cudaStream_t stream; /* NULL unless a caller has attached its own */
    Scratch scratch[2];
    cudaEvent_t start, stop;
    cudaEvent_t detached; /* follows the work on the last caller's stream, which may be gone */
    CUmodule helpers;     /* cuda_helpers.cu, loaded on first use */
} Cuda;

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

/* ---- cuda_staging.c ---- */

extern const StagingOps cuda_staging;

/* ---- cuda_tables.c ---- */

/* Also fills the lasting ones. */
bool cuda_load_tables(Cuda *cuda, CUmodule module, CudaKernel *kernel, Error *error);
void cuda_free_tables(Cuda *cuda, CudaKernel *kernel);
/* Fills a frame's tables, if there are any. The arguments are the kernel's own. */
CUresult cuda_prepare(Cuda *cuda, const CudaKernel *kernel, void **arguments);

/* ---- cuda_texture.c ---- */

Texture *cuda_create_texture(Backend *backend, const TextureInfo *info, Error *error);
void cuda_free_texture(Backend *backend, Texture *texture);
bool cuda_upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                 Error *error);
bool cuda_build_mipmaps(Backend *backend, Texture *texture, Error *error);
bool cuda_copy(Backend *backend, Texture *to, Texture *from, Error *error);
bool cuda_read(Backend *backend, Texture *texture, unsigned slice, Region region, Pixels to,
               bool opaque, Error *error);
TextureHandle cuda_texture_handle;

/* 0 unless a kernel can store straight into the texture. */
cudaSurfaceObject_t cuda_surface(const Texture *texture);

typedef enum Direction { STORE, FETCH } Direction;

/* Moves a region of level 0 between a texture and packed device memory. */
bool cuda_transfer(Texture *texture, unsigned slice, Region region, void *data, Direction direction,
                   Error *error);

#endif

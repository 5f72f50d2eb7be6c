/* Linear device memory: scratch space, copies, and the helper kernels that work on it. */
#include "runtime-viewer/backend/cuda.h"
#include "runtime-viewer/base/embedded.h"

#include <stdlib.h>
#include <sys/param.h>

void cuda_free_memory(void *memory) {
    cudaFree(memory);
}

void *cuda_scratch(Cuda *cuda, size_t which, size_t size, Error *error) {
    Scratch *scratch = &cuda->scratch[which];
    if (size <= scratch->size)
        return scratch->data;
    if (!cuda_wait(cuda, error))
        return NULL;
    cuda_release(cuda, 0, cuda_free_memory, scratch->data);
    *scratch = (Scratch){0};
    if (!cuda_check(cuda, cudaMalloc(&scratch->data, size), "allocating", error))
        return NULL;
    scratch->size = size;
    return scratch->data;
}

Pixels cuda_packed(void *data, Pixels like, Region region) {
    Pixels packed = like.pitch < 0
                        ? pixels_top_first(data, like.format, region.width, region.height)
                        : pixels_bottom_first(data, like.format, region.width);
    packed.on_device = true;
    return packed;
}

bool cuda_copy_pixels(Cuda *cuda, Pixels to, Pixels from, Region region, Error *error) {
    if (to.pitch < 0) {
        to = pixels_flipped(to, region.height);
        from = pixels_flipped(from, region.height);
    }
    bool blocks = !to.on_device || !from.on_device;
    if (blocks && !cuda_wait(cuda, error))
        return false;
    cudaError_t result = cudaMemcpy2DAsync(to.data, to.pitch, from.data, from.pitch,
                                           region.width * pixel_size(to.format), region.height,
                                           cudaMemcpyDefault, cuda->stream);
    return cuda_check(cuda, result, "copying pixels", error) && (!blocks || cuda_wait(cuda, error));
}

char *cuda_compile_helpers(Cuda *cuda, Error *error) {
    char *header = new_text(error, "%s%s%s%s%s", embedded_texels_h, embedded_planes_h,
                            embedded_packing_h, embedded_light_h, embedded_strided_h);
    CudaSource source = {embedded_cuda_helpers_cu, "routines.h", header, 1, false};
    char *code = header ? cuda_compile(cuda, &source, error) : NULL;
    free(header);
    return code;
}

static bool load_helpers(Cuda *cuda, Error *error) {
    if (cuda->helpers)
        return true;
    char *code = cuda_check_uncaptured(cuda, error) ? cuda_compile_helpers(cuda, error) : NULL;
    return code && cuda_load_module(cuda, code, &cuda->helpers, error);
}

bool cuda_launch_helper(Cuda *cuda, const char *name, Texels grid, void **arguments, Error *error) {
    enum { WIDTH = 32, HEIGHT = 8 };
    GlslLaunchShape shape = {
        {howmany(grid.width, WIDTH), MIN(howmany(grid.height, HEIGHT), MOST_BLOCKS), grid.depth},
        {WIDTH, HEIGHT, 1}};
    CUfunction function = NULL;
    return load_helpers(cuda, error) &&
           cuda_check_driver(cuda,
                             cuda->driver->cuModuleGetFunction(&function, cuda->helpers, name),
                             "loading", error) &&
           cuda_check_driver(cuda, cuda_launch(cuda, function, shape, arguments),
                             "launching a kernel", error);
}

bool cuda_convert(Cuda *cuda, Texels to, Texels from, bool opaque, Error *error) {
    int flag = opaque;
    return cuda_launch_helper(cuda, "convert", to, (void *[]){&to, &from, &flag}, error);
}

bool cuda_shrink(Cuda *cuda, Texels to, Texels from, Error *error) {
    return cuda_launch_helper(cuda, "shrink", to, (void *[]){&to, &from}, error);
}

/* The tables of an optimised kernel. Each loaded kernel has its own, and the back end's work runs
 * in order, so nothing else can disturb them. */
#include "runtime-viewer/backend/cuda.h"

#include "runtime-viewer/base/system.h"

static bool load_filler(Cuda *cuda, CUmodule module, const g2c_tables *tables, CUfunction *filler,
                        void **memory, Error *error) {
    return !tables->kernel ||
           (cuda_check_driver(cuda,
                              cuda->driver->cuModuleGetFunction(filler, module, tables->kernel),
                              "loading the kernel", error) &&
            cuda_check(cuda, cudaMalloc(memory, tables->bytes), "making the shader's tables",
                       error));
}

bool cuda_load_tables(Cuda *cuda, CUmodule module, CudaKernel *kernel, Error *error) {
    const g2c_pass *pass = kernel->base.pass;
    CUfunction tabulate = NULL;
    double start = monotonic_seconds();
    if (!load_filler(cuda, module, &pass->lasting_tables, &tabulate, &kernel->tables.lasting,
                     error))
        return false;
    if (tabulate) {
        void *arguments[] = {(void *)pass->defaults, &(CudaTarget){.base.width = 0},
                             &kernel->tables};
        GlslLaunchShape shape = glsl_fill_shape(pass->lasting_tables.entries);
        if (!cuda_check_driver(cuda, cuda_launch(cuda, tabulate, shape, arguments),
                               "filling the shader's tables", error) ||
            !cuda_wait(cuda, error))
            return false;
        kernel->base.tabulating_seconds = monotonic_seconds() - start;
    }
    return load_filler(cuda, module, &pass->frame_tables, &kernel->prepare, &kernel->tables.frame,
                       error);
}

void cuda_free_tables(Cuda *cuda, CudaKernel *kernel) {
    /* The wait is needed without tables too, since its program may be unloaded next. */
    if (!cuda_can_free(cuda))
        return;
    cudaFree(kernel->tables.frame);
    cudaFree(kernel->tables.lasting);
}

CUresult cuda_prepare(Cuda *cuda, const CudaKernel *kernel, const Launch *launch,
                      void **arguments) {
    if (!launch->tables.frame)
        return CUDA_SUCCESS;
    GlslLaunchShape shape = glsl_fill_shape(kernel->base.pass->frame_tables.entries);
    shape.grid[2] = launch->shape.grid[2];
    return cuda_launch(cuda, kernel->prepare, shape, arguments);
}

/* The cuda back end: the device, its kernels and their launches. */
#include "runtime-viewer/backend/cuda.h"

#include "runtime-viewer/base/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OLDEST_ARCHITECTURE = CUDART_VERSION >= 13000 ? 75 : 50 };

struct Program {
    char *cubin;
    cudaLibrary_t library; /* loaded with the first kernel */
};

typedef struct CudaKernel {
    Kernel base;
    cudaKernel_t function;
} CudaKernel;

/* ---- Errors and waiting ---- */

bool cuda_check(Cuda *cuda, cudaError_t result, const char *action, Error *error) {
    if (result == cudaSuccess)
        return true;
    (void)cudaGetLastError();
    if (result == cudaErrorMemoryAllocation)
        return fail(error, G2C_BAD_INPUT,
                    "the GPU ran out of memory while %s; choose a smaller --size", action);
    /* Some errors stick to the context, and then every call repeats them. */
    cudaError_t state = cudaStreamQuery(cuda->base.stream);
    cuda->base.lost |= state != cudaSuccess && state != cudaErrorNotReady;
    if (result == cudaErrorLaunchTimeout)
        return fail(error, G2C_TIMED_OUT,
                    "the display's watchdog stopped the shader; choose a smaller --size, or a "
                    "--device that drives no display");
    return fail(error, G2C_DEVICE_FAILED, "CUDA failed while %s: %s (%s)", action,
                cudaGetErrorString(result), cudaGetErrorName(result));
}

bool cuda_enter(Cuda *cuda, Error *error) {
    if (cuda->base.lost)
        return fail(error, G2C_DEVICE_FAILED, "the GPU is unusable until this process ends");
    return cuda_check(cuda, cudaSetDevice(cuda->device), "choosing the device", error);
}

bool cuda_wait(Cuda *cuda, Error *error) {
    static const double spin_seconds = 2e-3, longest_nap = 1e-3;
    double start = monotonic_seconds();
    cudaError_t result;
    while ((result = cudaStreamQuery(cuda->base.stream)) == cudaErrorNotReady) {
        double waited = monotonic_seconds() - start;
        if (waited > backend_patience(&cuda->base)) {
            cuda->base.lost = true; /* a kernel cannot be stopped */
            return fail_timed_out(&cuda->base, error);
        }
        if (waited > spin_seconds)
            usleep((useconds_t)(fmin(waited / 100, longest_nap) * 1e6));
    }
    if (result == cudaSuccess) /* a query alone does not flush the device's printf */
        result = cudaStreamSynchronize(cuda->base.stream);
    return cuda_check(cuda, result, "running the shader", error);
}

bool cuda_can_free(Cuda *cuda) {
    Error ignored;
    return cuda_enter(cuda, &ignored) && cuda_wait(cuda, &ignored);
}

static bool finish(Backend *backend, Error *error) {
    return cuda_enter((Cuda *)backend, error) && cuda_wait((Cuda *)backend, error);
}

/* ---- Programs and kernels ---- */

static Program *compile(Backend *backend, const g2c_result *const *shaders, size_t count,
                        Error *error) {
    char *source = native_source(shaders, count, error);
    Program *program = source ? new_zeroed(1, sizeof *program, error) : NULL;
    if (program)
        program->cubin = cuda_compile(((Cuda *)backend)->architecture, source, HEADER_NAME,
                                      native_header(source), error);
    free(source);
    if (program && program->cubin)
        return program;
    free(program);
    return NULL;
}

static void free_program(Backend *backend, Program *program) {
    /* Each of its kernels waited for the device when it was freed. */
    if (program->library && !backend->lost)
        cudaLibraryUnload(program->library);
    free(program->cubin);
    free(program);
}

bool cuda_load_library(Cuda *cuda, const char *cubin, cudaLibrary_t *library, Error *error) {
    return cuda_wait(cuda, error) &&
           cuda_check(cuda, cudaLibraryLoadData(library, cubin, NULL, NULL, 0, NULL, NULL, 0),
                      "loading compiled code", error);
}

/* Takes the shape that keeps the most threads resident, and among equals the largest. */
static bool fit_block(Cuda *cuda, CudaKernel *kernel, int thread_limit, Error *error) {
    static const BlockShape shapes[] = {{16, 16}, {16, 8}, {8, 8}, {8, 4}};
    int best = 0;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        int threads = (int)(shapes[i].width * shapes[i].height), blocks = 0;
        if (threads > thread_limit)
            continue;
        cudaError_t result =
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel->function, threads, 0);
        if (!cuda_check(cuda, result, "fitting the kernel", error))
            return false;
        if (blocks * threads > best) {
            best = blocks * threads;
            kernel->base.block = shapes[i];
        }
    }
    return best > 0 ||
           fail(error, G2C_BAD_INPUT, "the shader needs more than this GPU has; try --backend cpu");
}

static Kernel *load_kernel(Backend *backend, Program *program, const g2c_pass *pass,
                           BlockShape block, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    CudaKernel kernel = {.base = {.pass = pass, .block = block}};
    struct cudaFuncAttributes attributes;
    if (!cuda_enter(cuda, error) ||
        (!program->library && !cuda_load_library(cuda, program->cubin, &program->library, error)) ||
        !cuda_check(cuda, cudaLibraryGetKernel(&kernel.function, program->library, pass->kernel),
                    "finding the kernel", error) ||
        !cuda_check(cuda, cudaFuncGetAttributes(&attributes, kernel.function), "loading the kernel",
                    error) ||
        (!block.width && !fit_block(cuda, &kernel, attributes.maxThreadsPerBlock, error)))
        return NULL;
    kernel.base.registers = (unsigned)attributes.numRegs;
    kernel.base.local_bytes = (unsigned)attributes.localSizeBytes;
    CudaKernel *result = new_zeroed(1, sizeof kernel, error);
    if (result)
        *result = kernel;
    return (Kernel *)result;
}

static void free_kernel(Backend *backend, Kernel *kernel) {
    cuda_can_free((Cuda *)backend); /* its program may be unloaded next */
    free(kernel);
}

/* ---- Drawing ---- */

static bool launch_repeatedly(Cuda *cuda, const Draw *draw, GlslTarget *target, unsigned repeats,
                              Error *error) {
    const CudaKernel *kernel = (const CudaKernel *)draw->kernel;
    GlslLaunchShape shape = glsl_launch_shape(
        target, kernel->base.block.width, kernel->base.block.height,
        kernel->base.pass->rows_per_thread ? kernel->base.pass->rows_per_thread : 1);
    dim3 grid = {shape.grid[0], shape.grid[1], shape.grid[2]};
    dim3 block = {shape.block[0], shape.block[1], shape.block[2]};
    void *uniforms = native_uniforms(draw, cuda_texture_handle, error);
    if (!uniforms)
        return false;
    cudaError_t result = cudaSuccess;
    for (unsigned i = 0; result == cudaSuccess && i < repeats; i++)
        result = cudaLaunchKernel(kernel->function, grid, block, (void *[]){uniforms, target}, 0,
                                  cuda->base.stream);
    free(uniforms);
    return cuda_check(cuda, result, "launching the shader", error);
}

static bool record(Cuda *cuda, cudaEvent_t event, Error *error) {
    return cuda_check(cuda, cudaEventRecord(event, cuda->base.stream), "timing", error);
}

static bool launch(Cuda *cuda, const Draw *draw, GlslTarget target, Error *error) {
    unsigned repeats = draw->repeats ? draw->repeats : 1;
    if (!draw->seconds)
        return launch_repeatedly(cuda, draw, &target, repeats, error);
    float milliseconds = 0;
    bool ok = record(cuda, cuda->start, error) &&
              launch_repeatedly(cuda, draw, &target, repeats, error) &&
              record(cuda, cuda->stop, error) && cuda_wait(cuda, error) &&
              cuda_check(cuda, cudaEventElapsedTime(&milliseconds, cuda->start, cuda->stop),
                         "timing", error);
    *draw->seconds = milliseconds / 1e3 / repeats;
    return ok;
}

static bool move_scratch(Cuda *cuda, const Draw *draw, Pixels packed, Direction direction,
                         Error *error) {
    if (draw->texture)
        return cuda_transfer(draw->texture, draw->slice, draw->region, packed.data, direction,
                             error);
    return direction == STORE ? cuda_copy_pixels(cuda, draw->pixels, packed, draw->region, error)
                              : cuda_copy_pixels(cuda, packed, draw->pixels, draw->region, error);
}

/* For what a kernel cannot store into: host memory, a slice, or an output after the first. */
static bool draw_through_scratch(Cuda *cuda, const Draw *draw, Pixels like, Error *error) {
    const g2c_pass *pass = draw->kernel->pass;
    size_t plane = pixel_size(like.format) * draw->region.width * draw->region.height;
    char *planes = cuda_scratch(cuda, 0, draw->output ? plane * pass->output_count : plane, error);
    if (!planes)
        return false;
    GlslTarget target = native_target(draw, cuda_packed(planes, like, draw->region));
    target.output_stride = draw->output ? (long long)plane : 0;
    Pixels kept = cuda_packed(planes + draw->output * plane, like, draw->region);
    return (!pass->discards || move_scratch(cuda, draw, kept, FETCH, error)) &&
           launch(cuda, draw, target, error) && move_scratch(cuda, draw, kept, STORE, error);
}

static bool draw_pass(Backend *backend, const Draw *draw, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    if (!cuda_enter(cuda, error))
        return false;
    Pixels pixels =
        draw->texture ? (Pixels){.format = (g2c_format)draw->texture->info.format} : draw->pixels;
    GlslTarget target = native_target(draw, pixels);
    target.surface = draw->texture ? cuda_surface(draw->texture) : 0;
    if (draw->output == 0 && (target.surface || pixels.on_device))
        return launch(cuda, draw, target, error);
    return draw_through_scratch(cuda, draw, pixels, error);
}

/* ---- The device ---- */

static void close_cuda(Backend *backend) {
    Cuda *cuda = (Cuda *)backend;
    if (cuda_can_free(cuda)) {
        cudaFree(cuda->scratch[0].data);
        cudaFree(cuda->scratch[1].data);
        if (cuda->helpers)
            cudaLibraryUnload(cuda->helpers);
        if (cuda->start)
            cudaEventDestroy(cuda->start);
        if (cuda->stop)
            cudaEventDestroy(cuda->stop);
    }
    free(cuda);
}

int cuda_device_count(Error *error) {
    int count = 0, driver = 0;
    cudaError_t result = cudaGetDeviceCount(&count);
    if (result == cudaSuccess && count > 0)
        return count;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        fail(error, G2C_DEVICE_FAILED, "no NVIDIA driver is installed");
    else if (result == cudaErrorInsufficientDriver)
        fail(error, G2C_DEVICE_FAILED,
             "the NVIDIA driver supports CUDA %d.%d, but this build needs %d.0; update the driver",
             driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    else
        fail(error, G2C_DEVICE_FAILED, "no CUDA device can be used: %s",
             cudaGetErrorString(result));
    return 0;
}

bool cuda_device_info(int device, DeviceInfo *info, Error *error) {
    struct cudaDeviceProp properties;
    cudaError_t result = cudaGetDeviceProperties(&properties, device);
    if (result != cudaSuccess)
        return fail(error, G2C_DEVICE_FAILED, "cannot query CUDA device %d: %s", device,
                    cudaGetErrorString(result));
    *info = (DeviceInfo){.architecture = properties.major * 10 + properties.minor,
                         .multiprocessors = properties.multiProcessorCount,
                         .memory = properties.totalGlobalMem};
    snprintf(info->name, sizeof info->name, "%s", properties.name);
    return true;
}

static bool find_device(int device, DeviceInfo *info, Error *error) {
    int count = cuda_device_count(error);
    if (count == 0)
        return false;
    if (device < 0 || device >= count)
        return fail(error, G2C_DEVICE_FAILED,
                    "there is no CUDA device %d; 'glsl2cuda-run devices' lists them", device);
    return cuda_device_info(device, info, error) &&
           (info->architecture >= OLDEST_ARCHITECTURE ||
            fail(error, G2C_DEVICE_FAILED, "the %s is too old for CUDA %d", info->name,
                 CUDART_VERSION / 1000));
}

Backend *cuda_backend_open(int device, Error *error) {
    static const BackendOps ops = {
        .close = close_cuda,
        .compile = compile,
        .free_program = free_program,
        .load_kernel = load_kernel,
        .free_kernel = free_kernel,
        .create_texture = cuda_create_texture,
        .free_texture = cuda_free_texture,
        .upload = cuda_upload,
        .build_mipmaps = cuda_build_mipmaps,
        .copy = cuda_copy,
        .draw = draw_pass,
        .read = cuda_read,
        .finish = finish,
    };
    DeviceInfo info = {0};
    Cuda *cuda = find_device(device, &info, error) ? new_zeroed(1, sizeof *cuda, error) : NULL;
    if (!cuda)
        return NULL;
    *cuda = (Cuda){
        .base = {.ops = &ops, .name = "cuda"}, .device = device, .architecture = info.architecture};
    snprintf(cuda->base.device_name, sizeof cuda->base.device_name, "%s", info.name);
    if (cuda_enter(cuda, error) &&
        cuda_check(cuda, cudaEventCreate(&cuda->start), "starting", error) &&
        cuda_check(cuda, cudaEventCreate(&cuda->stop), "starting", error))
        return &cuda->base;
    error->status = G2C_DEVICE_FAILED;
    close_cuda(&cuda->base);
    return NULL;
}

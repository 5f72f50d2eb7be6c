/* The cuda back end: the device, its kernels and their launches. */
#include "runtime-viewer/backend/cuda.h"

#include "runtime-viewer/base/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    OLDEST_IN_CUDA_12 = 50,
    OLDEST_ARCHITECTURE = CUDART_VERSION >= 13000 ? 75 : OLDEST_IN_CUDA_12
};
enum { BUSY_THREADS = 256 }; /* of one multiprocessor */

struct Program {
    char *code; /* until the first kernel loads it */
    CUmodule module;
};

/* ---- Errors and waiting ---- */

bool cuda_check(Cuda *cuda, cudaError_t result, const char *action, Error *error) {
    if (result == cudaSuccess)
        return true;
    (void)cudaGetLastError();
    if (result == cudaErrorMemoryAllocation)
        return fail(error, G2C_BAD_INPUT,
                    "the GPU ran out of memory while %s; choose a smaller --size", action);
    /* Some errors stick to the context, and then every call repeats them. */
    cudaError_t state = cuda->capturing ? cudaSuccess : cudaStreamQuery(cuda->stream);
    if (state != cudaSuccess && state != cudaErrorNotReady)
        cuda->base.lost = true;
    if (result == cudaErrorLaunchTimeout)
        return fail(error, G2C_TIMED_OUT,
                    "the display's watchdog stopped the shader; choose a smaller --size, or a "
                    "--device that drives no display");
    return fail(error, G2C_DEVICE_FAILED, "CUDA failed while %s: %s (%s)", action,
                cudaGetErrorString(result), cudaGetErrorName(result));
}

bool cuda_check_driver(Cuda *cuda, CUresult result, const char *action, Error *error) {
    return cuda_check(cuda, (cudaError_t)result, action, error);
}

bool cuda_enter(Cuda *cuda, Error *error) {
    if (cuda->base.lost)
        return fail(error, G2C_DEVICE_FAILED, "the GPU is unusable until this process ends");
    return cuda->attached || cuda_check_driver(cuda, cuda->driver->cuCtxSetCurrent(cuda->context),
                                               "choosing the device", error);
}

bool cuda_wait(Cuda *cuda, Error *error) {
    static const double spin_seconds = 2e-3, longest_nap = 1e-3;
    if (!cuda_check_uncaptured(cuda, error))
        return false;
    double start = monotonic_seconds();
    cudaError_t result;
    while ((result = cudaStreamQuery(cuda->stream)) == cudaErrorNotReady) {
        double waited = monotonic_seconds() - start;
        if (waited > backend_patience(&cuda->base)) {
            cuda->base.lost = true; /* a kernel cannot be stopped */
            return fail_timed_out(&cuda->base, error);
        }
        if (waited > spin_seconds)
            usleep((useconds_t)(fmin(waited / 100, longest_nap) * 1e6));
    }
    if (result == cudaSuccess) /* a query alone does not flush the device's printf */
        result = cudaStreamSynchronize(cuda->stream);
    return cuda_check(cuda, result, "running the shader", error);
}

bool cuda_can_free(Cuda *cuda) {
    Error ignored;
    return cuda_enter(cuda, &ignored) && cuda_wait(cuda, &ignored);
}

static bool finish(Backend *backend, Error *error) {
    return cuda_enter((Cuda *)backend, error) && cuda_wait((Cuda *)backend, error);
}

/* ---- The caller's thread ---- */

/* Returns the thread's context before. Going back by cudaSetDevice() would start a device that
 * the caller may never use. */
static CUcontext swap_context(const Cuda *cuda, CUcontext context) {
    CUcontext before = NULL;
    cuda->driver->cuCtxGetCurrent(&before);
    if (context != before)
        cuda->driver->cuCtxSetCurrent(context);
    return before;
}

static bool follow_last_call(Cuda *cuda, Error *error) {
    unsigned long long last = cuda->last_stream;
    if (cuda->driver->cuStreamGetId(cuda->stream, &cuda->last_stream) == CUDA_SUCCESS &&
        cuda->last_stream == last)
        return true;
    return cuda_check(cuda, cudaStreamWaitEvent(cuda->stream, cuda->detached, 0),
                      "joining the stream", error);
}

static bool attach(Backend *backend, void *stream, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    cuda->callers = swap_context(cuda, cuda->context);
    cuda->stream = stream;
    cuda->attached = true;
    cuda_begin_call(cuda);
    return cuda_enter(cuda, error) && (cuda->capturing || follow_last_call(cuda, error));
}

static void detach(Backend *backend) {
    Cuda *cuda = (Cuda *)backend;
    if (!backend->lost && !cuda->capturing)
        cuda->driver->cuEventRecord(cuda->detached, cuda->stream);
    cuda_end_call(cuda);
    cuda->stream = NULL;
    cuda->attached = false;
    swap_context(cuda, cuda->callers);
}

/* ---- Programs and kernels ---- */

static Program *compile(Backend *backend, const g2c_result *const *shaders, size_t count,
                        Error *error) {
    Program *program = new_zeroed(1, sizeof *program, error);
    if (program && (program->code = cuda_compile_shaders((Cuda *)backend, shaders, count, error)))
        return program;
    free(program);
    return NULL;
}

static void free_program(Backend *backend, Program *program) {
    const Cuda *cuda = (Cuda *)backend;
    /* Each of its kernels waited for the device when it was freed. */
    if (program->module && !backend->lost) {
        CUcontext before = swap_context(cuda, cuda->context);
        cuda->driver->cuModuleUnload(program->module);
        swap_context(cuda, before);
    }
    free(program->code);
    free(program);
}

typedef struct Load {
    const Driver *driver;
    CUcontext context;
    char *code;
    CUmodule module;
    CUresult result;
} Load;

static void load_module(void *job) {
    Load *load = job;
    if ((load->result = load->driver->cuCtxSetCurrent(load->context)) == CUDA_SUCCESS)
        load->result = load->driver->cuModuleLoadData(&load->module, load->code);
}

/* The driver compiles what is PTX. */
bool cuda_load_module(Cuda *cuda, char *code, CUmodule *module, Error *error) {
    Load load = {.driver = cuda->driver, .context = cuda->context, .code = code};
    bool idle = cuda_wait(cuda, error);
    bool ran = idle && compile_in_time(&cuda->base, 1, load_module, &load, sizeof load, error);
    if (!idle || !cuda->base.lost)
        free(code);
    *module = load.module;
    return ran && cuda_check_driver(cuda, load.result, "loading compiled code", error);
}

static bool load_program(Cuda *cuda, Program *program, Error *error) {
    char *code = program->code;
    program->code = NULL;
    return !code || cuda_load_module(cuda, code, &program->module, error);
}

static unsigned attribute(const Cuda *cuda, const CudaKernel *kernel, CUfunction_attribute which) {
    int value = 0;
    cuda->driver->cuFuncGetAttribute(&value, which, kernel->function);
    return (unsigned)value;
}

/* Takes the shape that keeps the most threads resident, and among equals the largest. */
static bool fit_block(Cuda *cuda, CudaKernel *kernel, Error *error) {
    static const BlockShape shapes[] = {{16, 16}, {16, 8}, {8, 8}, {8, 4}};
    int best = 0,
        thread_limit = (int)attribute(cuda, kernel, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        int threads = (int)(shapes[i].width * shapes[i].height), blocks = 0;
        if (threads > thread_limit)
            continue;
        CUresult result = cuda->driver->cuOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, kernel->function, threads, 0);
        if (!cuda_check_driver(cuda, result, "fitting the kernel", error))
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
    if (!cuda_enter(cuda, error) || !load_program(cuda, program, error) ||
        !cuda_check_driver(
            cuda,
            cuda->driver->cuModuleGetFunction(&kernel.function, program->module, pass->kernel),
            "loading the kernel", error) ||
        (!block.width && !fit_block(cuda, &kernel, error)))
        return NULL;
    kernel.base.registers = attribute(cuda, &kernel, CU_FUNC_ATTRIBUTE_NUM_REGS);
    kernel.base.local_bytes = attribute(cuda, &kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
    CudaKernel *result = new_zeroed(1, sizeof kernel, error);
    if (result && cuda_load_tables(cuda, program->module, &kernel, error)) {
        *result = kernel;
        return &result->base;
    }
    cuda_free_tables(cuda, &kernel);
    free(result);
    return NULL;
}

static void free_kernel(Backend *backend, Kernel *kernel) {
    cuda_free_tables((Cuda *)backend, (CudaKernel *)kernel);
    free(kernel);
}

/* ---- Drawing ---- */

CUresult cuda_launch(Cuda *cuda, CUfunction function, GlslLaunchShape shape, void **arguments) {
    return cuda->driver->cuLaunchKernel(function, shape.grid[0], shape.grid[1], shape.grid[2],
                                        shape.block[0], shape.block[1], shape.block[2], 0,
                                        cuda->stream, arguments, NULL);
}

/* The stacks are all that a launch allocates. */
static bool fail_no_room_for_stacks(const Cuda *cuda, const Kernel *kernel, Error *error) {
    size_t free_bytes = 0, total = 0;
    cudaMemGetInfo(&free_bytes, &total);
    return fail(
        error, G2C_BAD_INPUT,
        "a pixel's arrays take %u KB, which CUDA reserves for each of the %d threads that this GPU holds: %.1f GB at any picture size, and %.1f GB are free; make the arrays smaller, or use --backend cpu",
        kernel->local_bytes / 1000, cuda->info.resident_threads,
        1e-9 * kernel->local_bytes * cuda->info.resident_threads, 1e-9 * (double)free_bytes);
}

static CUresult launch_parts(Cuda *cuda, const CudaKernel *kernel, const Spread *spread,
                             const Launch *whole) {
    CUresult result = CUDA_SUCCESS;
    unsigned pictures = (unsigned)spread->pictures;
    for (unsigned first = 0; result == CUDA_SUCCESS && first < pictures; first += MOST_BLOCKS) {
        Launch part = cuda_launch_part(*whole, first, pictures);
        void *arguments[] = {spread->shared, &part.target, &part.tables};
        if ((result = cuda_prepare(cuda, kernel, &part, arguments)) == CUDA_SUCCESS)
            result = cuda_launch(cuda, kernel->function, part.shape, arguments);
    }
    return result;
}

static bool launch_repeatedly(Cuda *cuda, const Draw *draw, const CudaTarget *target,
                              unsigned repeats, Error *error) {
    const CudaKernel *kernel = (CudaKernel *)draw->kernel;
    Launch launch = {glsl_launch_shape(&target->base, kernel->base.block.width,
                                       kernel->base.block.height,
                                       MAX(kernel->base.pass->rows_per_thread, 1)),
                     *target, kernel->tables};
    Spread spread;
    if (!native_spread(draw, cuda_texture_handles, &spread, error))
        return false;
    bool planned = !draw->pictures || cuda_plan_batch(cuda, draw, &spread, &launch, error);
    CUresult result = CUDA_SUCCESS;
    for (unsigned i = 0; planned && result == CUDA_SUCCESS && i < repeats; i++)
        result = launch_parts(cuda, kernel, &spread, &launch);
    free(spread.shared);
    if (result == CUDA_ERROR_OUT_OF_MEMORY && kernel->base.local_bytes)
        return fail_no_room_for_stacks(cuda, &kernel->base, error);
    return planned && cuda_check_driver(cuda, result, "launching the shader", error);
}

static bool record(Cuda *cuda, cudaEvent_t event, Error *error) {
    return cuda_check(cuda, cudaEventRecord(event, cuda->stream), "timing", error);
}

static bool launch(Cuda *cuda, const Draw *draw, CudaTarget target, Error *error) {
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
    size_t size = pixel_size(like.format) * draw->region.width * draw->region.height;
    size_t plane = size * MAX(draw->pictures, 1);
    char *planes = cuda_scratch(cuda, 0, draw->output ? plane * pass->output_count : plane, error);
    if (!planes)
        return false;
    CudaTarget target = {native_target(draw, cuda_packed(planes, like, draw->region)),
                         {.picture_stride = (long long)size}};
    target.base.output_stride = draw->output ? (long long)plane : 0;
    Pixels kept = cuda_packed(planes + draw->output * plane, like, draw->region);
    return (!pass->discards || move_scratch(cuda, draw, kept, FETCH, error)) &&
           launch(cuda, draw, target, error) && move_scratch(cuda, draw, kept, STORE, error);
}

static GlslBatch batch_for_canvas(const Strided *canvas) {
    return (GlslBatch){.picture_stride = canvas->strides[AXIS_PICTURE],
                       .pixel_stride = canvas->strides[AXIS_COLUMN],
                       .component_stride = canvas->strides[AXIS_COMPONENT],
                       .components =
                           strided_has_whole_pixels(canvas) ? 0 : canvas->sizes[AXIS_COMPONENT]};
}

static bool draw_pass(Backend *backend, const Draw *draw, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    if (!cuda_enter(cuda, error))
        return false;
    Pixels pixels =
        draw->texture ? (Pixels){.format = (g2c_format)draw->texture->info.format} : draw->pixels;
    CudaTarget target = {.base = native_target(draw, pixels)};
    const CudaTexture *texture = (CudaTexture *)draw->texture;
    if (texture && texture->surfaces) {
        target.base.surface = texture->surfaces[0];
        target.batch.surfaces = texture->surfaces_on_device;
    } else if (!texture && draw->canvas) {
        target.batch = batch_for_canvas(draw->canvas);
    }
    if (draw->output == 0 && (target.base.surface || pixels.on_device))
        return launch(cuda, draw, target, error);
    return draw_through_scratch(cuda, draw, pixels, error);
}

/* ---- The device ---- */

static void close_cuda(Backend *backend) {
    Cuda *cuda = (Cuda *)backend;
    CUcontext before = swap_context(cuda, cuda->context);
    if (cuda_can_free(cuda)) {
        for (size_t i = 0; i < VIEW_COUNT; i++)
            if (cuda->views[i])
                cuda_free_texture(backend, &cuda->views[i]->base);
        cuda_release_keepsakes(cuda);
        cuda_free_parcels(cuda);
        for (size_t i = 0; i < SCRATCH_COUNT; i++)
            cudaFree(cuda->scratch[i].data);
        if (cuda->helpers)
            cuda->driver->cuModuleUnload(cuda->helpers);
        const cudaEvent_t events[] = {cuda->start, cuda->stop, cuda->detached};
        for (size_t i = 0; i < 3 && events[i]; i++)
            cudaEventDestroy(events[i]);
    }
    swap_context(cuda, before);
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
    int watchdog = 0;
    cudaError_t result = cudaGetDeviceProperties(&properties, device);
    if (result == cudaSuccess)
        result = cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, device);
    if (result != cudaSuccess)
        return fail(error, G2C_DEVICE_FAILED, "cannot query CUDA device %d: %s", device,
                    cudaGetErrorString(result));
    *info = (DeviceInfo){.architecture = properties.major * 10 + properties.minor,
                         .multiprocessors = properties.multiProcessorCount,
                         .resident_threads = properties.multiProcessorCount *
                                             properties.maxThreadsPerMultiProcessor,
                         .has_watchdog = watchdog,
                         .memory = properties.totalGlobalMem,
                         .texture_alignment = (int)properties.textureAlignment,
                         .pitch_alignment = (int)properties.texturePitchAlignment,
                         .longest_pitch = properties.maxTexture2DLinear[2]};
    snprintf(info->name, sizeof info->name, "%s", properties.name);
    return true;
}

bool cuda_device_check(const DeviceInfo *info, Error *error) {
    return info->architecture >= OLDEST_ARCHITECTURE ||
           fail(error, G2C_DEVICE_FAILED, "the %s is sm_%d, and CUDA %d needs sm_%d or later%s",
                info->name, info->architecture, CUDART_VERSION / 1000, OLDEST_ARCHITECTURE,
                info->architecture >= OLDEST_IN_CUDA_12 ? "; to use it, build with CUDA 12" : "");
}

static bool find_device(int device, DeviceInfo *info, Error *error) {
    int count = cuda_device_count(error);
    if (count == 0)
        return false;
    if (device < 0 || device >= count)
        return fail(error, G2C_DEVICE_FAILED,
                    "there is no CUDA device %d; 'glsl2cuda-run devices' lists them", device);
    return cuda_device_info(device, info, error) && cuda_device_check(info, error);
}

/* As with the runtime's own hold on it, the context stays until the process ends. */
static bool start_device(Cuda *cuda, int device, Error *error) {
    CUdevice handle = 0;
    CUresult result = cuda->driver->cuDeviceGet(&handle, device);
    if (result == CUDA_SUCCESS)
        result = cuda->driver->cuDevicePrimaryCtxRetain(&cuda->context, handle);
    return result == CUDA_SUCCESS || fail(error, G2C_DEVICE_FAILED, "cannot start the %s: %s",
                                          cuda->info.name, cudaGetErrorString((cudaError_t)result));
}

static bool make_events(Cuda *cuda, Error *error) {
    CUcontext before = swap_context(cuda, cuda->context);
    bool ok = cuda_check(cuda, cudaEventCreate(&cuda->start), "starting", error) &&
              cuda_check(cuda, cudaEventCreate(&cuda->stop), "starting", error) &&
              cuda_check(cuda, cudaEventCreateWithFlags(&cuda->detached, cudaEventDisableTiming),
                         "starting", error);
    swap_context(cuda, before);
    return ok;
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
        .clear = cuda_clear,
        .view = cuda_view,
        .copy = cuda_copy,
        .draw = draw_pass,
        .read = cuda_read,
        .finish = finish,
        .attach = attach,
        .detach = detach,
        .staging = &cuda_staging,
    };
    Cuda found = {.base = {.ops = &ops, .name = "cuda"}};
    if (!find_device(device, &found.info, error) || !(found.driver = load_driver(error)) ||
        !start_device(&found, device, error))
        return NULL;
    Cuda *cuda = new_zeroed(1, sizeof *cuda, error);
    if (!cuda)
        return NULL;
    *cuda = found;
    cudaDriverGetVersion(&cuda->version);
    cuda->version = MIN(cuda->version, CUDART_VERSION);
    cuda->base.has_watchdog = cuda->info.has_watchdog;
    cuda->base.least_launch = (unsigned)cuda->info.multiprocessors * BUSY_THREADS;
    snprintf(cuda->base.device_name, sizeof cuda->base.device_name, "%s", cuda->info.name);
    if (make_events(cuda, error))
        return &cuda->base;
    error->status = G2C_DEVICE_FAILED;
    close_cuda(&cuda->base);
    return NULL;
}

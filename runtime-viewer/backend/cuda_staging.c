/* The cuda back end's staging memory. Each piece has a stream of its own, so that its copies run
 * beside the kernels and beside each other. */
#include "runtime-viewer/backend/cuda.h"

static bool allocate(Backend *backend, Staging *staging, bool mirrored, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    if (!cuda_enter(cuda, error))
        return false;
    cudaStream_t stream = NULL;
    cudaEvent_t event = NULL;
    void *device = NULL, *host = NULL;
    cudaError_t result = cudaMalloc(&device, staging->size);
    if (mirrored && result == cudaSuccess)
        result = cudaMallocHost(&host, staging->size);
    if (mirrored && result == cudaSuccess)
        result = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (mirrored && result == cudaSuccess)
        result = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    *staging = (Staging){device, host, staging->size, stream, event};
    return cuda_check(cuda, result, "allocating", error);
}

static bool await(Backend *backend, Staging *staging, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    cudaStream_t kernels = cuda->stream;
    cuda->stream = staging->stream;
    bool ok = cuda_enter(cuda, error) && cuda_wait(cuda, error);
    cuda->stream = kernels;
    return ok;
}

static void free_staging(Backend *backend, Staging *staging) {
    Error ignored;
    if (!cuda_can_free((Cuda *)backend) || !await(backend, staging, &ignored))
        return;
    if (staging->event)
        cudaEventDestroy(staging->event);
    if (staging->stream)
        cudaStreamDestroy(staging->stream);
    if (staging->host)
        cudaFreeHost(staging->host);
    cuda_release((Cuda *)backend, 0, cuda_free_memory, staging->device);
}

/* Makes what comes next on one stream wait for the work so far on another. */
static bool follow(Cuda *cuda, cudaStream_t follower, cudaStream_t leader, cudaEvent_t event,
                   Error *error) {
    return cuda_check(cuda, cudaEventRecord(event, leader), "copying a frame", error) &&
           cuda_check(cuda, cudaStreamWaitEvent(follower, event, 0), "copying a frame", error);
}

static bool copy(Cuda *cuda, void *to, const void *from, size_t size, cudaStream_t stream,
                 Error *error) {
    return cuda_check(cuda, cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream),
                      "copying a frame", error);
}

static bool send(Backend *backend, Staging *staging, size_t size, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    return cuda_enter(cuda, error) &&
           copy(cuda, staging->device, staging->host, size, staging->stream, error) &&
           follow(cuda, cuda->stream, staging->stream, staging->event, error);
}

static bool fetch(Backend *backend, Staging *staging, size_t size, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    return cuda_enter(cuda, error) &&
           follow(cuda, staging->stream, cuda->stream, staging->event, error) &&
           copy(cuda, staging->host, staging->device, size, staging->stream, error);
}

static bool run(Backend *backend, Routine routine, const void *task, unsigned columns,
                unsigned rows, Error *error) {
    static const char *const kernels[] = {[ROUTINE_UNPACK] = "unpack",
                                          [ROUTINE_PACK] = "pack",
                                          [ROUTINE_GATHER] = "gather",
                                          [ROUTINE_REARRANGE] = "rearrange"};
    Cuda *cuda = (Cuda *)backend;
    Texels grid = {.width = (int)columns, .height = (int)rows, .depth = 1};
    return cuda_enter(cuda, error) &&
           cuda_launch_helper(cuda, kernels[routine], grid, (void *[]){(void *)task}, error);
}

static bool store(Backend *backend, Texture *texture, void *texels, Error *error) {
    return cuda_enter((Cuda *)backend, error) &&
           cuda_transfer_level(texture, 0, texels, STORE, error);
}

static bool load(Backend *backend, Texture *texture, void *texels, Error *error) {
    return cuda_enter((Cuda *)backend, error) &&
           cuda_transfer_level(texture, 0, texels, FETCH, error);
}

static bool fill(Backend *backend, Texture *texture, const Rearrangement *task, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    CudaTexture *own = (CudaTexture *)texture;
    const int *sizes = task->to.sizes;
    Texels grid = {
        .width = sizes[AXIS_COLUMN], .height = sizes[AXIS_PICTURE] * sizes[AXIS_ROW], .depth = 1};
    void *arguments[] = {(void *)task, (void *)&own->surfaces_on_device, own->surfaces};
    return cuda_enter(cuda, error) && cuda_launch_helper(cuda, "fill", grid, arguments, error);
}

static bool move(Backend *backend, void *to, const void *from, size_t size, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    return cuda_enter(cuda, error) && cuda_wait(cuda, error) &&
           copy(cuda, to, from, size, cuda->stream, error) && cuda_wait(cuda, error);
}

const StagingOps cuda_staging = {.allocate = allocate,
                                 .free = free_staging,
                                 .send = send,
                                 .fetch = fetch,
                                 .await = await,
                                 .run = run,
                                 .store = store,
                                 .load = load,
                                 .fill = fill,
                                 .move = move};

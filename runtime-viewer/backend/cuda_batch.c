/* Launches a pass for all the pictures of a batch. The host sends only what differs between them,
 * and the device makes each picture's uniforms from that. */
#include "runtime-viewer/backend/cuda.h"

#include <string.h>
#include <sys/param.h>

enum { WARP = 32 };

static void free_pinned(void *memory) {
    cudaFreeHost(memory);
}

/* A graph reads its parcel each time that it runs. */
static char *parcel_for_graph(Cuda *cuda, size_t size, Error *error) {
    void *memory = NULL;
    if (!cuda_check(cuda, cudaMallocHost(&memory, size), "allocating", error))
        return NULL;
    cuda_release(cuda, cuda->calls, free_pinned, memory);
    return memory;
}

static char *reuse_parcel(Cuda *cuda, Parcel *parcel, size_t size, Error *error) {
    cudaError_t result = parcel->sent
                             ? cudaEventQuery(parcel->sent)
                             : cudaEventCreateWithFlags(&parcel->sent, cudaEventDisableTiming);
    if (result == cudaSuccess && size <= parcel->size)
        return parcel->data;
    if ((result != cudaErrorNotReady && !cuda_check(cuda, result, "sending uniforms", error)) ||
        !cuda_wait(cuda, error))
        return NULL;
    if (size > parcel->size) {
        cudaFreeHost(parcel->data);
        *parcel = (Parcel){.sent = parcel->sent};
        if (!cuda_check(cuda, cudaMallocHost(&parcel->data, size), "allocating", error))
            return NULL;
        parcel->size = size;
    }
    return parcel->data;
}

void cuda_free_parcels(Cuda *cuda) {
    for (Parcel *parcel = cuda->parcels; parcel < cuda->parcels + PARCEL_COUNT; parcel++) {
        if (parcel->sent)
            cudaEventDestroy(parcel->sent);
        cudaFreeHost(parcel->data);
    }
}

static size_t aligned(size_t size) {
    return roundup(size, sizeof(WidePixel));
}

/* A parcel holds the shared uniforms, the columns, and the numbers of those that the host has. */
static size_t parcel_size(const Spread *spread) {
    size_t size = (size_t)spread->size + aligned(spread->column_count * sizeof(Column));
    for (int i = 0; i < spread->column_count; i++)
        if (!spread->columns[i].from.on_device)
            size += aligned(strided_bytes(&spread->columns[i].from));
    return size;
}

/* Returns the task as the device will see it. */
static Spread pack_parcel(const Spread *spread, char *host, char *device) {
    Spread task = *spread;
    task.shared = device;
    task.columns = (Column *)(void *)(device + spread->size);
    Column *columns = mempcpy(host, spread->shared, (size_t)spread->size);
    size_t at = (size_t)spread->size + aligned(spread->column_count * sizeof(Column));
    for (int i = 0; i < spread->column_count; i++) {
        const Strided *from = &spread->columns[i].from;
        columns[i] = spread->columns[i];
        if (from->on_device)
            continue;
        Strided packed = strided_packed(*from, host + at, false);
        strided_copy(&packed, from);
        columns[i].from = strided_packed(*from, device + at, true);
        at += aligned(strided_bytes(from));
    }
    task.records = device + at;
    return task;
}

static bool make_records(Cuda *cuda, Spread *spread, Error *error) {
    size_t size = parcel_size(spread);
    Parcel *parcel = &cuda->parcels[cuda->parcels_sent++ % PARCEL_COUNT];
    char *device =
        cuda_scratch(cuda, SCRATCH_UNIFORMS, size + (size_t)spread->pictures * spread->size, error);
    char *host = !device           ? NULL
                 : cuda->capturing ? parcel_for_graph(cuda, size, error)
                                   : reuse_parcel(cuda, parcel, size, error);
    if (!host)
        return false;
    Spread task = pack_parcel(spread, host, device);
    spread->records = task.records;
    cudaError_t result = cudaMemcpyAsync(device, host, size, cudaMemcpyHostToDevice, cuda->stream);
    if (result == cudaSuccess && !cuda->capturing)
        result = cudaEventRecord(parcel->sent, cuda->stream);
    Texels grid = {.width = WARP, .height = spread->pictures, .depth = 1};
    return cuda_check(cuda, result, "sending uniforms", error) &&
           cuda_launch_helper(cuda, "spread", grid, (void *[]){&task}, error);
}

bool cuda_plan_batch(Cuda *cuda, const Draw *draw, Spread *spread, Launch *launch, Error *error) {
    GlslBatch *batch = &launch->target.batch;
    if (spread->column_count && !make_records(cuda, spread, error))
        return false;
    batch->uniforms = spread->records;
    batch->uniforms_stride = spread->size;
    size_t tables = native_frame_tables(draw);
    batch->tables_stride = (long long)tables;
    if (!tables)
        launch->tables.frame = NULL;
    else if (draw->pictures > 1 && !(launch->tables.frame = cuda_scratch(
                                         cuda, SCRATCH_TABLES, tables * draw->pictures, error)))
        return false;

    /* It is the whole batch that has to fill the GPU. */
    const Kernel *kernel = draw->kernel;
    unsigned rows = MAX(kernel->pass->rows_per_thread, 1), *grid = launch->shape.grid;
    launch->shape =
        glsl_launch_shape(&launch->target.base, kernel->block.width, kernel->block.height, 1);
    if ((size_t)grid[0] * grid[1] * draw->pictures >= (size_t)GLSL_BLOCKS_TO_FILL * rows)
        grid[1] = howmany(grid[1], rows);
    return true;
}

Launch cuda_launch_part(Launch launch, unsigned first, unsigned pictures) {
    GlslBatch *batch = &launch.target.batch;
    launch.shape.grid[2] = MIN(pictures - first, MOST_BLOCKS);
    if (batch->uniforms)
        batch->uniforms += first * batch->uniforms_stride;
    if (batch->surfaces)
        batch->surfaces += first;
    if (launch.target.base.pixels)
        launch.target.base.pixels =
            (char *)launch.target.base.pixels + first * batch->picture_stride;
    if (launch.tables.frame)
        launch.tables.frame = (char *)launch.tables.frame + first * batch->tables_stride;
    return launch;
}

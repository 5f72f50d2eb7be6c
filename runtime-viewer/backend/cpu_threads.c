/* Runs a kernel on all cores, tile by tile, and stops it if it does not end. */
#include "runtime-viewer/backend/cpu.h"
#include "support/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { TILE_WIDTH = 32, TILE_HEIGHT = 4 };
enum { THREAD_STACK_SIZE = 32 << 20 };

typedef struct Job {
    HostKernel *kernel;
    CpuLaunch launch;
    size_t columns, picture_tiles, tile_count;
    atomic_size_t next_tile;
} Job;

typedef struct Worker {
    Job *job;
    pthread_t thread;
    char *lane_stacks;
} Worker;

/* Tiles start at even coordinates, so that no quad is shaded twice. */
static GlslTarget tile_target(const Job *job, size_t tile) {
    const GlslTarget *whole = &job->launch.target;
    int left = (whole->x & ~1) + (int)(tile % job->columns) * TILE_WIDTH;
    int bottom = (whole->y & ~1) + (int)(tile / job->columns) * TILE_HEIGHT;
    GlslTarget target = *whole;
    target.x = MAX(left, whole->x);
    target.y = MAX(bottom, whole->y);
    target.width = MIN(left + TILE_WIDTH, whole->x + whole->width) - target.x;
    target.height = MIN(bottom + TILE_HEIGHT, whole->y + whole->height) - target.y;
    return target;
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Job *job = worker->job;
    /* A kernel holds no lock and owns no memory, so it can be cancelled anywhere. */
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    for (size_t tile; (tile = job->next_tile++) < job->tile_count;) {
        const CpuLaunch *launch = &job->launch;
        long long picture = (long long)(tile / job->picture_tiles);
        GlslTarget target = tile_target(job, tile % job->picture_tiles);
        GlslTables tables = launch->tables;
        if (target.pixels)
            target.pixels = (char *)target.pixels + picture * launch->picture_stride;
        if (tables.frame)
            tables.frame = (char *)tables.frame + picture * launch->tables_stride;
        target.lane_stacks = worker->lane_stacks;
        job->kernel(launch->uniforms + picture * launch->uniforms_stride, &target, &tables);
    }
    return NULL;
}

static char *map_lane_stacks(void) {
    char *stacks =
        mmap(NULL, (size_t)GLSL_LANE_STACK_COUNT * GLSL_LANE_STACK_SIZE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED)
        return NULL;
    for (size_t lane = 0; lane < GLSL_LANE_STACK_COUNT; lane++)
        mprotect(stacks + lane * GLSL_LANE_STACK_SIZE, (size_t)getpagesize(), PROT_NONE);
    return stacks;
}

static void unmap_lane_stacks(char *stacks) {
    if (stacks)
        munmap(stacks, (size_t)GLSL_LANE_STACK_COUNT * GLSL_LANE_STACK_SIZE);
}

static bool start(Worker *worker, Job *job, bool quads) {
    *worker = (Worker){.job = job, .lane_stacks = quads ? map_lane_stacks() : NULL};
    if (quads && !worker->lane_stacks)
        return false;
    bool started = thread_start(&worker->thread, THREAD_STACK_SIZE, work, worker);
    if (!started)
        unmap_lane_stacks(worker->lane_stacks);
    return started;
}

/* Joins the workers in order until time runs out, and returns how many it joined. */
static size_t join_in_time(const Backend *backend, const Job *job, Worker *workers, size_t count) {
    size_t joined = 0, progress = 0;
    double waited = 0;
    while (joined < count && waited <= backend_patience(backend)) {
        if (thread_join_soon(workers[joined].thread))
            joined++;
        else if (backend->interrupted)
            break;
        else
            waited += JOIN_MILLISECONDS * 1e-3;
        size_t reached = job->next_tile;
        if (backend->timeout <= 0 && reached != progress)
            waited = 0;
        progress = reached;
    }
    return joined;
}

static size_t tiles_across(int start, int size, int tile) {
    return (size_t)((size + (start & 1) + tile - 1) / tile);
}

bool cpu_run(const Backend *backend, HostKernel *kernel, bool quads, const CpuLaunch *launch,
             Error *error) {
    Job job = {.kernel = kernel, .launch = *launch};
    const GlslTarget *target = &launch->target;
    job.columns = tiles_across(target->x, target->width, TILE_WIDTH);
    job.picture_tiles = job.columns * tiles_across(target->y, target->height, TILE_HEIGHT);
    job.tile_count = job.picture_tiles * launch->pictures;
    size_t wanted = MIN(usable_cores(), job.tile_count), count = 0;
    Worker *workers = new_zeroed(wanted, sizeof *workers, error);
    if (!workers)
        return false;
    while (count < wanted && start(&workers[count], &job, quads))
        count++;
    size_t joined = join_in_time(backend, &job, workers, count);
    for (size_t i = joined; i < count; i++)
        pthread_cancel(workers[i].thread);
    for (size_t i = 0; i < count; i++) {
        if (i >= joined)
            pthread_join(workers[i].thread, NULL);
        unmap_lane_stacks(workers[i].lane_stacks);
    }
    free(workers);
    if (count == 0 && wanted > 0)
        return fail_no_thread(error);
    return joined == count || fail_timed_out(backend, error);
}

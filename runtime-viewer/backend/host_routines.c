/* Runs the routines of packing.h, light.h and strided.h on the host's cores. */
#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/base/packing.h"
#include "support/threads.h"

#include <sys/param.h>

/* Less work than BLOCKS_A_THREAD takes no longer than starting a thread does. */
enum { MAX_THREADS = 64, BLOCKS_A_THREAD = 1 << 14, ROWS_AT_ONCE = 8 };

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* a sanitizer's checks keep a loop scalar */
#endif
#ifdef __x86_64__
#define VECTOR_CODE __attribute__((target("avx2")))
#define RUNS_VECTOR_CODE __builtin_cpu_supports("avx2")
#else
#define VECTOR_CODE
#define RUNS_VECTOR_CODE true
#endif

typedef struct Job {
    Routine routine;
    const void *task;
    int columns, rows;
    atomic_int next_row;
} Job;

/* What a loop knows of its task. */
typedef struct Known {
    Routine routine;
    Coding coding;
    int texel_size;
    const Coding *original;
} Known;

TEXEL_FN void convert_block(Known known, const Conversion *task, Spot spot) {
    if (known.routine == ROUTINE_UNPACK)
        unpack_block(known.coding, known.texel_size, task, spot);
    else
        pack_block(known.coding, known.original, task, spot);
}

TEXEL_FN void convert_inner(Known known, const Conversion *shared, int columns, int row) {
    Conversion task = *shared; /* a copy, which no store can change */
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
    for (int x = 1; x < columns - 1; x++)
        convert_block(known, &task, (Spot){x, row, true});
}

/* A loop for each use of one coding. Returns whether the task is one of them. */
TEXEL_FN bool convert_inner_as(Coding coding, Known known, const Conversion *task, int columns,
                               int row) {
    if (!codings_match(coding, known.coding) ||
        (known.original && !codings_match(coding, *known.original)))
        return false;
    if (known.routine == ROUTINE_UNPACK && known.texel_size == 4 && coding.depth == 8)
        convert_inner((Known){ROUTINE_UNPACK, coding, 4, NULL}, task, columns, row);
    else if (known.texel_size != 16)
        return false;
    else if (known.routine == ROUTINE_UNPACK)
        convert_inner((Known){ROUTINE_UNPACK, coding, 16, NULL}, task, columns, row);
    else if (known.original)
        convert_inner((Known){ROUTINE_PACK, coding, 16, &coding}, task, columns, row);
    else
        convert_inner((Known){ROUTINE_PACK, coding, 16, NULL}, task, columns, row);
    return true;
}

/* The commonest codings get vector code. */
static VECTOR_CODE bool convert_quickly(Known known, const Conversion *task, int columns, int row) {
    return convert_inner_as((Coding){MODEL_YUV, CHROMA_420, 8, false}, known, task, columns, row) ||
           convert_inner_as((Coding){MODEL_YUV, CHROMA_420, 10, false}, known, task, columns, row);
}

static void convert_row(const Job *job, int row) {
    const Conversion *task = job->task;
    Known known = {job->routine, task->planes.coding, task->picture.size,
                   task->original.of[0].data ? &task->original.coding : NULL};
    int columns = job->columns;
    int step = columns > 1 && RUNS_VECTOR_CODE && convert_quickly(known, task, columns, row)
                   ? columns - 1
                   : 1;
    for (int x = 0; x < columns; x += step)
        convert_block(known, task, (Spot){x, row, false});
}

/* The task is a copy, which no store can change. */
static void rearrange_row(Rearrangement task, int row) {
    for (int x = 0; x < task.to.sizes[AXIS_COLUMN]; x++)
        rearrange_pixel(&task, x, row);
}

static void *work(void *argument) {
    Job *job = argument;
    for (int first; (first = atomic_fetch_add(&job->next_row, ROWS_AT_ONCE)) < job->rows;) {
        for (int row = first; row < MIN(first + ROWS_AT_ONCE, job->rows); row++) {
            if (job->routine == ROUTINE_GATHER)
                for (int x = 0; x < job->columns; x++)
                    gather_pixel(job->task, x, row);
            else if (job->routine == ROUTINE_REARRANGE)
                rearrange_row(*(const Rearrangement *)job->task, row);
            else
                convert_row(job, row);
        }
    }
    return NULL;
}

void host_run(Routine routine, const void *task, unsigned columns, unsigned rows) {
    Job job = {.routine = routine, .task = task, .columns = (int)columns, .rows = (int)rows};
    size_t wanted = MIN(MIN(usable_cores(), MAX_THREADS), (size_t)columns * rows / BLOCKS_A_THREAD);
    pthread_t helpers[MAX_THREADS];
    size_t count = 0;
    while (count + 1 < wanted && pthread_create(&helpers[count], NULL, work, &job) == 0)
        count++;
    work(&job);
    while (count)
        pthread_join(helpers[--count], NULL);
}

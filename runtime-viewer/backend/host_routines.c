/* Runs the routines of packing.h and light.h on the host's cores. */
#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/base/packing.h"
#include "support/threads.h"

#include <sys/param.h>

/* Less work than BLOCKS_A_THREAD takes no longer than starting a thread does. */
enum { MAX_THREADS = 64, BLOCKS_A_THREAD = 1 << 14, ROWS_AT_ONCE = 8 };

typedef struct Job {
    Routine routine;
    const void *task;
    int columns, rows;
    atomic_int next_row;
} Job;

BLOCK_FN void convert_as(Coding coding, Coding original, const Job *job, int row) {
    Conversion task = *(const Conversion *)job->task; /* a copy, which no store can change */
    int columns = job->columns;
    if (job->routine == ROUTINE_UNPACK)
        for (int x = 0; x < columns; x++)
            unpack_block(coding, &task, x, row);
    else
        for (int x = 0; x < columns; x++)
            pack_block(coding, original, &task, x, row);
}

/* The commonest codings get loops of their own. */
static void convert_row(const Job *job, int row) {
    static const Coding eight = {MODEL_YUV, CHROMA_420, 8, false};
    static const Coding ten = {MODEL_YUV, CHROMA_420, 10, false};
    const Conversion *task = job->task;
    Coding coding = task->planes.coding;
    Coding original = task->original.of[0].data ? task->original.coding : coding;
    if (codings_match(coding, eight) && codings_match(original, eight))
        convert_as(eight, eight, job, row);
    else if (codings_match(coding, ten) && codings_match(original, ten))
        convert_as(ten, ten, job, row);
    else
        convert_as(coding, original, job, row);
}

static void *work(void *argument) {
    Job *job = argument;
    for (int first; (first = atomic_fetch_add(&job->next_row, ROWS_AT_ONCE)) < job->rows;) {
        for (int row = first; row < MIN(first + ROWS_AT_ONCE, job->rows); row++) {
            if (job->routine != ROUTINE_GATHER)
                convert_row(job, row);
            else
                for (int x = 0; x < job->columns; x++)
                    gather_pixel(job->task, x, row);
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

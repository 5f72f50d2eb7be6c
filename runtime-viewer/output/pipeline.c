/* Hands rendered pixels to encoder threads, through a ring of chunks. */
#include "runtime-viewer/output/pipeline.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_THREADS = 256, SPARE_SLOTS = 2 };

typedef struct Slot {
    Chunk chunk;
    bool busy;
} Slot;

struct Pipeline {
    Encode *encode;
    void *data;
    size_t chunk_size;
    pthread_t threads[MAX_THREADS];
    unsigned thread_count;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t filled, emptied;
    Slot slots[MAX_THREADS + SPARE_SLOTS];
    size_t slot_count, submitted, started;
    bool ending, failed;
    Error error;
};

static void *encode_chunks(void *argument) {
    Pipeline *pipeline = argument;
    Error error;
    pthread_mutex_lock(&pipeline->lock);
    for (;;) {
        while (pipeline->started == pipeline->submitted && !pipeline->ending)
            pthread_cond_wait(&pipeline->filled, &pipeline->lock);
        if (pipeline->started == pipeline->submitted || pipeline->failed)
            break;
        Slot *slot = &pipeline->slots[pipeline->started++ % pipeline->slot_count];
        pthread_mutex_unlock(&pipeline->lock);
        bool encoded = pipeline->encode(&slot->chunk, pipeline->data, &error);
        pthread_mutex_lock(&pipeline->lock);
        if (!encoded && !pipeline->failed) {
            pipeline->failed = true;
            pipeline->error = error;
        }
        slot->busy = false;
        pthread_cond_signal(&pipeline->emptied);
    }
    pthread_mutex_unlock(&pipeline->lock);
    return NULL;
}

Pipeline *pipeline_start(unsigned threads, size_t chunk_size, Encode *encode, void *data,
                         Error *error) {
    Pipeline *pipeline = new_zeroed(1, sizeof *pipeline, error);
    if (!pipeline)
        return NULL;
    threads = threads < MAX_THREADS ? threads : MAX_THREADS;
    *pipeline = (Pipeline){.encode = encode,
                           .data = data,
                           .chunk_size = chunk_size,
                           .slot_count = threads + SPARE_SLOTS,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .filled = PTHREAD_COND_INITIALIZER,
                           .emptied = PTHREAD_COND_INITIALIZER};
    while (pipeline->thread_count < threads &&
           pthread_create(&pipeline->threads[pipeline->thread_count], NULL, encode_chunks,
                          pipeline) == 0)
        pipeline->thread_count++;
    if (pipeline->thread_count > 0)
        return pipeline;
    free(pipeline);
    fail_no_thread(error);
    return NULL;
}

Chunk *pipeline_next(Pipeline *pipeline, Error *error) {
    pthread_mutex_lock(&pipeline->lock);
    Slot *slot = &pipeline->slots[pipeline->submitted % pipeline->slot_count];
    while (slot->busy && !pipeline->failed)
        pthread_cond_wait(&pipeline->emptied, &pipeline->lock);
    bool failed = pipeline->failed;
    if (failed)
        *error = pipeline->error;
    pthread_mutex_unlock(&pipeline->lock);
    if (!failed && !slot->chunk.pixels)
        slot->chunk.pixels = new_zeroed(pipeline->chunk_size, 1, error);
    return !failed && slot->chunk.pixels ? &slot->chunk : NULL;
}

void pipeline_submit(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->slots[pipeline->submitted++ % pipeline->slot_count].busy = true;
    pthread_cond_signal(&pipeline->filled);
    pthread_mutex_unlock(&pipeline->lock);
}

bool pipeline_finish(Pipeline *pipeline, bool ok, Error *error) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->ending = true;
    pthread_cond_broadcast(&pipeline->filled);
    pthread_mutex_unlock(&pipeline->lock);
    for (unsigned i = 0; i < pipeline->thread_count; i++)
        pthread_join(pipeline->threads[i], NULL);
    if (ok && pipeline->failed) {
        *error = pipeline->error;
        ok = false;
    }
    for (size_t i = 0; i < pipeline->slot_count; i++)
        free(pipeline->slots[i].chunk.pixels);
    free(pipeline);
    return ok;
}

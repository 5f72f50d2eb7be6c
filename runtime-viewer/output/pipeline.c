/* Hands numbered jobs to other threads. */
#include "runtime-viewer/output/pipeline.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

struct Pipeline {
    Work *work;
    void *data;
    pthread_t threads[MAX_PIPELINE_THREADS];
    unsigned thread_count;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t added, ended;
    size_t submitted, started;
    bool done[MAX_PIPELINE_JOBS], closing;
    size_t failed; /* the first job that did, or SIZE_MAX */
    Error error;
};

static void *do_jobs(void *argument) {
    Pipeline *pipeline = argument;
    Error error;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    pthread_mutex_lock(&pipeline->lock);
    for (;;) {
        while (pipeline->started == pipeline->submitted && !pipeline->closing)
            pthread_cond_wait(&pipeline->added, &pipeline->lock);
        if (pipeline->started == pipeline->submitted || pipeline->failed != SIZE_MAX)
            break;
        size_t job = pipeline->started++;
        pthread_mutex_unlock(&pipeline->lock);
        bool ok = pipeline->work(job, pipeline->data, &error);
        pthread_mutex_lock(&pipeline->lock);
        if (!ok && job < pipeline->failed) {
            pipeline->failed = job;
            pipeline->error = error;
        }
        pipeline->done[job % MAX_PIPELINE_JOBS] = true;
        pthread_cond_signal(&pipeline->ended);
    }
    pthread_mutex_unlock(&pipeline->lock);
    return NULL;
}

Pipeline *pipeline_start(unsigned threads, Work *work, void *data, Error *error) {
    Pipeline *pipeline = new_zeroed(1, sizeof *pipeline, error);
    if (!pipeline)
        return NULL;
    *pipeline = (Pipeline){.work = work,
                           .data = data,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .added = PTHREAD_COND_INITIALIZER,
                           .ended = PTHREAD_COND_INITIALIZER,
                           .failed = SIZE_MAX};
    while (pipeline->thread_count < threads &&
           pthread_create(&pipeline->threads[pipeline->thread_count], NULL, do_jobs, pipeline) == 0)
        pipeline->thread_count++;
    if (pipeline->thread_count > 0)
        return pipeline;
    free(pipeline);
    fail_no_thread(error);
    return NULL;
}

void pipeline_submit(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->done[pipeline->submitted++ % MAX_PIPELINE_JOBS] = false;
    pthread_cond_signal(&pipeline->added);
    pthread_mutex_unlock(&pipeline->lock);
}

static bool is_done(const Pipeline *pipeline, size_t job) {
    return pipeline->failed <= job || pipeline->done[job % MAX_PIPELINE_JOBS];
}

bool pipeline_is_done(Pipeline *pipeline, size_t job) {
    pthread_mutex_lock(&pipeline->lock);
    bool done = is_done(pipeline, job);
    pthread_mutex_unlock(&pipeline->lock);
    return done;
}

bool pipeline_await(Pipeline *pipeline, size_t job, Error *error) {
    pthread_mutex_lock(&pipeline->lock);
    while (!is_done(pipeline, job))
        pthread_cond_wait(&pipeline->ended, &pipeline->lock);
    bool ok = pipeline->failed > job;
    if (!ok)
        *error = pipeline->error;
    pthread_mutex_unlock(&pipeline->lock);
    return ok;
}

static void join(Pipeline *pipeline, bool cancelling) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->closing = true;
    if (cancelling)
        pipeline->submitted = pipeline->started;
    for (unsigned i = 0; cancelling && i < pipeline->thread_count; i++)
        pthread_cancel(pipeline->threads[i]);
    pthread_cond_broadcast(&pipeline->added);
    pthread_mutex_unlock(&pipeline->lock);
    for (unsigned i = 0; i < pipeline->thread_count; i++)
        pthread_join(pipeline->threads[i], NULL);
}

bool pipeline_finish(Pipeline *pipeline, bool ok, Error *error) {
    join(pipeline, false);
    if (ok && pipeline->failed != SIZE_MAX) {
        *error = pipeline->error;
        ok = false;
    }
    free(pipeline);
    return ok;
}

void pipeline_cancel(Pipeline *pipeline) {
    if (pipeline)
        join(pipeline, true);
    free(pipeline);
}

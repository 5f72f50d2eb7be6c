/* A thread that does one task at a time. */
#include "runtime-viewer/view/worker.h"

#include "runtime-viewer/base/system.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

struct Worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    void (*task)(void *data); /* NULL while idle */
    void *data;
    bool closing;
};

static void *serve(void *argument) {
    Worker *worker = argument;
    pthread_mutex_lock(&worker->lock);
    while (worker->task || !worker->closing) {
        if (!worker->task) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        worker->task(worker->data);
        pthread_mutex_lock(&worker->lock);
        worker->task = NULL;
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_open(Error *error) {
    Worker *worker = new_zeroed(1, sizeof *worker, error);
    if (!worker)
        return NULL;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    if (pthread_create(&worker->thread, NULL, serve, worker) == 0)
        return worker;
    free(worker);
    fail_no_thread(error);
    return NULL;
}

void worker_close(Worker *worker) {
    if (!worker)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->closing = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    free(worker);
}

void worker_start(Worker *worker, void (*task)(void *data), void *data) {
    pthread_mutex_lock(&worker->lock);
    worker->task = task;
    worker->data = data;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

bool worker_wait(Worker *worker, double seconds) {
    double end = monotonic_seconds() + seconds;
    struct timespec limit = {(time_t)end, (long)(fmod(end, 1) * 1e9)};
    pthread_mutex_lock(&worker->lock);
    bool patient = seconds > 0;
    while (worker->task && patient)
        patient = !pthread_cond_clockwait(&worker->changed, &worker->lock, CLOCK_MONOTONIC, &limit);
    bool idle = !worker->task;
    pthread_mutex_unlock(&worker->lock);
    return idle;
}

/* Runs jobs in processes of their own, and reports them in order. */
#include "runtime-viewer/app/batch.h"

#include <errno.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Job {
    pid_t process;
    bool ended, crashed;
} Job;

typedef struct Run {
    const Batch *batch;
    Job *jobs;
    char *results; /* shared with the jobs */
    size_t stride, started, running, reported;
} Run;

static bool start_next(Run *run, Error *error) {
    size_t index = run->started;
    fflush(NULL);
    pid_t process = fork();
    if (process < 0)
        return fail(error, G2C_DEVICE_FAILED, "cannot start a process: %s", strerror(errno));
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        run->batch->job(index, run->results + index * run->stride, run->batch->data);
        fflush(NULL);
        _exit(0); /* exit handlers could wait for a stuck device */
    }
    run->jobs[run->started++].process = process;
    run->running++;
    return true;
}

static bool await_one(Run *run, Error *error) {
    int ending = 0;
    pid_t process = TEMP_FAILURE_RETRY(wait(&ending));
    if (process < 0)
        return fail(error, G2C_DEVICE_FAILED, "lost track of a process: %s", strerror(errno));
    for (size_t i = run->reported; i < run->started; i++) {
        if (run->jobs[i].process == process) {
            run->jobs[i] = (Job){.ended = true, .crashed = ending != 0};
            run->running--;
        }
    }
    for (size_t i; (i = run->reported) < run->started && run->jobs[i].ended; run->reported++)
        run->batch->done(i, run->results + i * run->stride, run->jobs[i].crashed, run->batch->data);
    return true;
}

bool run_batch(const Batch *batch, Error *error) {
    Run run = {.batch = batch, .stride = roundup(batch->result_size, alignof(max_align_t))};
    size_t size = run.stride * batch->count + 1;
    run.results = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run.results == MAP_FAILED)
        return fail_out_of_memory(error);
    bool ok = (run.jobs = new_zeroed(batch->count, sizeof *run.jobs, error)) != NULL;
    while (ok && run.reported < batch->count) {
        bool room = run.started < batch->count && run.running < MAX(batch->jobs, 1);
        ok = room ? start_next(&run, error) : await_one(&run, error);
    }
    free(run.jobs);
    munmap(run.results, size);
    return ok;
}

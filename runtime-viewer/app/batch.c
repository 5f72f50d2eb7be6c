/* Runs jobs in other processes, and reports them in order. A worker is sent a job's index, and
 * answers with one byte. */
#include "runtime-viewer/app/batch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Ending { UNFINISHED, RETURNED, CRASHED } Ending;

typedef struct Worker {
    pid_t process; /* 0 for none */
    size_t job;
} Worker;

typedef struct Run {
    const Batch *batch;
    Worker *workers;
    struct pollfd *lines; /* to each worker */
    Ending *endings;      /* of each job */
    char *results;        /* shared with the workers */
    size_t worker_count, stride, started, reported;
} Run;

static void *result_of(const Run *run, size_t job) {
    return run->results + job * run->stride;
}

static _Noreturn void work(const Run *run, int line) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t job; TEMP_FAILURE_RETRY(read(line, &job, sizeof job)) == sizeof job;) {
        run->batch->job(job, result_of(run, job), run->batch->data);
        fflush(NULL);
        send(line, "", 1, MSG_NOSIGNAL);
    }
    _exit(0); /* exit handlers could wait for a stuck device */
}

static bool hire(Run *run, size_t slot, Error *error) {
    int ends[2] = {-1, -1};
    fflush(NULL);
    pid_t process = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (process == 0)
        work(run, ends[1]);
    if (process < 0)
        fail(error, G2C_DEVICE_FAILED, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    run->workers[slot].process = MAX(process, 0);
    run->lines[slot] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    return process > 0;
}

static void dismiss(Run *run, size_t slot) {
    pid_t process = run->workers[slot].process;
    if (process && kill(process, SIGKILL) == 0)
        TEMP_FAILURE_RETRY(waitpid(process, NULL, 0));
    close(run->lines[slot].fd);
    run->workers[slot].process = 0;
    run->lines[slot].fd = -1;
}

static bool start_next(Run *run, size_t slot, Error *error) {
    Worker *worker = &run->workers[slot];
    if (!worker->process && !hire(run, slot, error))
        return false;
    worker->job = run->started++;
    send(run->lines[slot].fd, &worker->job, sizeof worker->job, MSG_NOSIGNAL);
    return true;
}

static bool take_answer(Run *run, size_t slot, Error *error) {
    const Batch *batch = run->batch;
    size_t job = run->workers[slot].job;
    bool returned = TEMP_FAILURE_RETRY(read(run->lines[slot].fd, &(char){0}, 1)) == 1;
    bool more = run->started < batch->count;
    run->endings[job] = returned ? RETURNED : CRASHED;
    if (!more || !returned || !batch->is_harmless || !batch->is_harmless(result_of(run, job)))
        dismiss(run, slot);
    return !more || start_next(run, slot, error);
}

static bool await_answers(Run *run, Error *error) {
    if (TEMP_FAILURE_RETRY(poll(run->lines, run->worker_count, -1)) < 0)
        return fail(error, G2C_DEVICE_FAILED, "lost track of a process: %s", strerror(errno));
    for (size_t slot = 0; slot < run->worker_count; slot++)
        if (run->lines[slot].revents && !take_answer(run, slot, error))
            return false;
    for (size_t job; (job = run->reported) < run->started && run->endings[job]; run->reported++)
        run->batch->done(job, result_of(run, job), run->endings[job] == CRASHED, run->batch->data);
    return true;
}

bool run_batch(const Batch *batch, Error *error) {
    Run run = {.batch = batch, .stride = roundup(batch->result_size, alignof(max_align_t))};
    size_t size = run.stride * batch->count + 1, wanted = MIN(MAX(batch->jobs, 1), batch->count);
    run.results = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run.results == MAP_FAILED)
        return fail_out_of_memory(error);
    bool ok = (run.endings = new_zeroed(batch->count, sizeof *run.endings, error)) &&
              (run.workers = new_zeroed(wanted, sizeof *run.workers, error)) &&
              (run.lines = new_zeroed(wanted, sizeof *run.lines, error));
    while (ok && run.worker_count < wanted)
        ok = start_next(&run, run.worker_count++, error);
    while (ok && run.reported < batch->count)
        ok = await_answers(&run, error);
    for (size_t slot = 0; slot < run.worker_count; slot++)
        dismiss(&run, slot);
    free(run.endings);
    free(run.workers);
    free(run.lines);
    munmap(run.results, size);
    return ok;
}

/* Each worker takes the next job from a shared counter, and appends what the job leaves to a file
 * in memory. The parent reads that file when the worker ends, and replaces a worker that crashes.
 */
#include "translator/cli/workers.h"

#include "translator/cli/job.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Memory that a job frees is kept for the next, which saves the page faults. */
enum { KEPT_BYTES = 16 << 20 };

typedef struct Worker {
    pid_t process;
    FILE *reports;
    size_t job; /* the last that it took */
} Worker;

/* In memory that all the processes share. */
typedef struct Pool {
    atomic_size_t next_job;
    Worker workers[];
} Pool;

/* ---- Reports: each of these functions writes, or reads what it wrote ---- */

typedef struct Channel {
    FILE *stream;
    bool reads;
} Channel;

static void carry(Channel channel, void *bytes, size_t size) {
    if (size && (channel.reads ? fread(bytes, size, 1, channel.stream)
                               : fwrite(bytes, size, 1, channel.stream)) != 1) {
        complain("cannot hand a result over: %s", strerror(errno));
        _exit(EXIT_FAILURE);
    }
}

static void *carry_array(Channel channel, void *items, size_t *count, size_t item_size) {
    carry(channel, count, sizeof *count);
    if (channel.reads) {
        free(items);
        items = *count ? or_exit(calloc(*count, item_size)) : NULL;
    }
    carry(channel, items, *count * item_size);
    return items;
}

static void carry_text(Channel channel, char **text) {
    size_t size = *text ? strlen(*text) + 1 : 0;
    *text = carry_array(channel, *text, &size, 1);
}

static void carry_report(Channel channel, Job *job) {
    carry(channel, &job->outcome, sizeof job->outcome);
    carry(channel, &job->is_invalid, sizeof job->is_invalid);
    carry(channel, &job->shader_count, sizeof job->shader_count);
    carry_text(channel, &job->text);
    carry_text(channel, &job->messages);
    carry_text(channel, &job->export);
    for (size_t i = 0; i < DESTINATION_COUNT; i++)
        carry_text(channel, &job->contents[i]);
    job->definitions =
        carry_array(channel, job->definitions, &job->definition_count, sizeof *job->definitions);
    PathList *included = &job->dependencies;
    carry(channel, &included->count, sizeof included->count);
    if (channel.reads && included->count)
        included->paths = or_exit(calloc(included->count, sizeof *included->paths));
    for (size_t i = 0; i < included->count; i++)
        carry_text(channel, &included->paths[i]);
}

/* ---- Workers ---- */

static _Noreturn void work(Plan *plan, JobAction *action, Pool *pool, Worker *worker) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    Channel channel = {.stream = worker->reports};
    while ((worker->job = pool->next_job++) < plan->count) {
        Job *job = &plan->jobs[worker->job];
        if (job->outcome != OUTCOME_PENDING)
            continue;
        action(plan, job);
        carry(channel, &worker->job, sizeof worker->job);
        carry_report(channel, job);
        if (fflush(channel.stream) != 0)
            _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
}

static bool start(Plan *plan, JobAction *action, Pool *pool, Worker *worker) {
    *worker = (Worker){.reports = fdopen(memfd_create("reports", 0), "w+"), .job = plan->count};
    pid_t process = worker->reports ? fork() : -1;
    if (process == 0)
        work(plan, action, pool, worker);
    worker->process = process;
    if (process < 0 && worker->reports)
        fclose(worker->reports);
    return process > 0;
}

/* The report of a job that crashed may be cut short, and is the last. */
static void take_reports(Plan *plan, const Worker *worker, int ending) {
    rewind(worker->reports);
    for (size_t job; fread(&job, sizeof job, 1, worker->reports) == 1 && job != worker->job;)
        carry_report((Channel){worker->reports, .reads = true}, &plan->jobs[job]);
    fclose(worker->reports);
    if (worker->job < plan->count)
        fail_job(plan, &plan->jobs[worker->job], "internal",
                 new_text("the translator stopped on this file (%s); please report it",
                          WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it gave up"));
}

static bool run_in_workers(Plan *plan, JobAction *action, size_t count) {
    size_t size = sizeof(Pool) + count * sizeof(Worker), running = 0;
    Pool *pool = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    or_exit(pool == MAP_FAILED ? NULL : pool);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, wait() tells nothing */
    while (running < count && start(plan, action, pool, &pool->workers[running]))
        running++;
    for (int ending = 0; running;) {
        pid_t process = wait(&ending);
        for (Worker *worker = pool->workers; worker < pool->workers + count; worker++) {
            if (process < 0 || worker->process != process)
                continue;
            take_reports(plan, worker, ending);
            running -= pool->next_job >= plan->count || !start(plan, action, pool, worker);
        }
    }
    bool finished =
        pool->next_job >= plan->count || complain("cannot start a process: %s", strerror(errno));
    munmap(pool, size);
    return finished;
}

bool run_pending(Plan *plan, JobAction *action) {
    size_t pending = 0;
    for (size_t i = 0; i < plan->count; i++)
        pending += plan->jobs[i].outcome == OUTCOME_PENDING;
    /* A lone file has no others to lose, and would wait longer for a process than for itself. */
    if (plan->count == 1 && pending)
        action(plan, plan->jobs);
    else if (pending)
        return run_in_workers(plan, action, MIN(plan->command->threads, pending));
    return true;
}

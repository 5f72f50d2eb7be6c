/* Shares the cases out among processes, each of which compiles its share in one run. A case that
 * crashes or hangs its process fails alone, and the rest of its share goes into the next round. */
#include "runtime-viewer/conform/run.h"

#include "runtime-viewer/app/batch.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_SHARE = 200 };

/* What a process hands back. */
typedef struct Share {
    Outcome outcomes[MAX_SHARE];
    size_t current; /* the case in hand */
    char backend[300];
    Error error; /* why there is no back end */
} Share;

typedef struct Round {
    const Arguments *arguments;
    LIST(Case *) pending;
    size_t share_count;
    bool named_backend;
    int status;
} Round;

typedef struct Worker {
    Backend *backend;
    Share *share;
    const Case *cases[MAX_SHARE];
    /* Those that are to be compiled, and their places in the share. */
    const g2c_result *shaders[MAX_SHARE];
    size_t places[MAX_SHARE], count;
} Worker;

static const g2c_message *first_error(const g2c_result *result) {
    size_t i = 0;
    while (result->messages[i].severity != G2C_ERROR)
        i++;
    return &result->messages[i];
}

static bool reads_inputs(const g2c_pass *pass) {
    for (size_t i = 0; i < pass->uniform_count; i++)
        if (pass->uniforms[i].varying && pass->uniforms[i].used)
            return true;
    return false;
}

/* Leaves the outcome pending if the case must go on to the back end. */
static void judge_translation(const Case *test, const g2c_result *result, Outcome *outcome) {
    if (!result) {
        settle(outcome, VERDICT_FAILED, "the translator ran out of memory");
    } else if (!result->ok && test->expectation == EXPECT_REFUSAL) {
        outcome->verdict = VERDICT_PASSED;
    } else if (!result->ok) {
        const g2c_message *error = first_error(result);
        if (strcmp(error->code, "unsupported") == 0)
            settle(outcome, VERDICT_SKIPPED, "%s", error->text);
        const char *line = error->source_line ? error->source_line : "";
        settle(outcome, VERDICT_FAILED, "expected to compile, got '%s' at: %s", error->text,
               line + strspn(line, " \t"));
    } else if (test->tests_linking && reads_inputs(result->passes)) {
        settle(outcome, VERDICT_SKIPPED, NEEDS_VERTEX_SHADER);
    } else if (test->expectation == EXPECT_REFUSAL) {
        settle(outcome, VERDICT_FAILED, "expected an error, but it compiles");
    }
}

static void translate(Worker *worker, const Arguments *arguments, size_t place) {
    const Case *test = worker->cases[place];
    char name_space[32];
    snprintf(name_space, sizeof name_space, "case%zu", place);
    g2c_options options = {.dialect = "plain",
                           .std = test->std,
                           .name_space = name_space,
                           .pedantic = true,
                           .exact_math = arguments->run.translator.exact_math,
                           .level = runtime_level(&arguments->run.translator),
                           .verify_ir = arguments->run.translator.verify_ir,
                           .no_warnings = true};
    worker->share->current = place;
    g2c_result *result = g2c_translate("case.frag", test->source, strlen(test->source), &options);
    judge_translation(test, result, &worker->share->outcomes[place]);
    if (worker->share->outcomes[place].verdict != VERDICT_PENDING) {
        g2c_free(result);
        return;
    }
    worker->shaders[worker->count] = result;
    worker->places[worker->count++] = place;
}

static void run_case(Worker *worker, Program *program, size_t index) {
    Backend *backend = worker->backend;
    size_t place = worker->share->current = worker->places[index];
    Outcome *outcome = &worker->share->outcomes[place];
    Error error;
    Kernel *kernel = backend->ops->load_kernel(backend, program, worker->shaders[index]->passes,
                                               (BlockShape){0}, &error);
    if (kernel)
        case_perform(worker->cases[place], backend, kernel, outcome);
    else
        settle(outcome, VERDICT_FAILED, "%s", error.text);
    backend_free_kernel(backend, kernel);
}

/* Where the compiler refuses the lot, halving finds the cases that it minds. */
static void compile_and_run(Worker *worker, size_t first, size_t count) {
    Backend *backend = worker->backend;
    if (backend->lost)
        return;
    Error error;
    worker->share->current = worker->places[first];
    Program *program = backend->ops->compile(backend, worker->shaders + first, count, &error);
    if (program) {
        for (size_t i = first; i < first + count && !backend->lost; i++)
            run_case(worker, program, i);
        backend_free_program(backend, program);
    } else if (error.status == G2C_DEVICE_FAILED || backend->lost) {
        worker->share->error = error;
    } else if (count == 1) {
        settle(&worker->share->outcomes[worker->places[first]], VERDICT_FAILED, "%s", error.text);
    } else {
        compile_and_run(worker, first, count / 2);
        compile_and_run(worker, first + count / 2, count - count / 2);
    }
}

/* Shares take the cases in turn, so that each gets its part of a slow file. */
static Case *case_of(const Round *round, size_t share, size_t place) {
    size_t index = place * round->share_count + share;
    return index < round->pending.count ? round->pending.items[index] : NULL;
}

static void work(size_t index, void *result, void *data) {
    const Round *round = data;
    Worker worker = {.share = result};
    Error error;
    if (!(worker.backend = backend_open(&round->arguments->run, &error))) {
        worker.share->error = error;
        return;
    }
    snprintf(worker.share->backend, sizeof worker.share->backend, "%s back end (%s)",
             worker.backend->name, worker.backend->device_name);
    for (size_t place = 0; case_of(round, index, place); place++) {
        worker.cases[place] = case_of(round, index, place);
        translate(&worker, round->arguments, place);
    }
    if (worker.count)
        compile_and_run(&worker, 0, worker.count);
    for (size_t i = 0; i < worker.count; i++)
        g2c_free((g2c_result *)worker.shaders[i]);
    if (!worker.backend->lost)
        backend_close(worker.backend);
}

static void collect(size_t index, const void *result, bool crashed, void *data) {
    Round *round = data;
    const Share *share = result;
    if (share->error.status != G2C_OK && round->status == STATUS_OK)
        round->status = report(&share->error);
    if (share->backend[0] && !round->named_backend && !round->arguments->run.backend)
        note("using the %s", share->backend);
    round->named_backend |= share->backend[0] != '\0';
    for (size_t place = 0; case_of(round, index, place); place++)
        case_of(round, index, place)->outcome = share->outcomes[place];
    if (crashed)
        settle(&case_of(round, index, share->current)->outcome, VERDICT_FAILED,
               "its process crashed");
}

static void gather_pending(Round *round, const Suite *suite) {
    round->pending.count = 0;
    FOR_EACH (test, suite->cases)
        if ((*test)->outcome.verdict == VERDICT_PENDING)
            PUSH(suite->cx, round->pending, *test);
}

int suite_run(Suite *suite, const Arguments *arguments) {
    Round round = {.arguments = arguments};
    for (gather_pending(&round, suite); round.pending.count && round.status == STATUS_OK;
         gather_pending(&round, suite)) {
        size_t count = round.pending.count;
        round.share_count = MIN(roundup(howmany(count, MAX_SHARE), arguments->jobs), count);
        Batch batch = {
            round.share_count, sizeof(Share), arguments->jobs, work, collect, &round, NULL};
        Error error;
        if (!run_batch(&batch, &error))
            return report(&error);
    }
    return round.status;
}

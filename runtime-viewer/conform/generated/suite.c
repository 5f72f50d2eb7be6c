/* Runs the generated suite: compiles batches on all cores, draws each probe, and judges it. */
#include "runtime-viewer/conform/generated/suite.h"

#include "runtime-viewer/conform/generated/batch.h"
#include "runtime-viewer/conform/generated/sampling.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_WIDTH = 2 * SAMPLES_PER_ROUND };

/* The result that used most of its tolerance. */
typedef struct Worst {
    double share, error, tolerance;
    size_t judged;
} Worst;

typedef struct Suite {
    Backend *backend;
    g2c_options options;
    const SuiteRequest *request;
    Worst *worst; /* at the index of each name's first overload */
    Sample samples[SAMPLES_PER_ROUND];
    float pixels[2 * MAX_RESULTS][PICTURE_WIDTH][4];
    char failure[G2C_ERROR_CAPACITY];
} Suite;

typedef struct Batch {
    const Suite *suite;
    const Probe *probes;
    size_t count;
    pthread_t thread;
    bool started;
    g2c_result *shader;
    Program *program;
    Error error; /* why there is no program */
} Batch;

/* ---- Judging ---- */

static uint32_t result_word(const Suite *suite, unsigned sample, size_t word) {
    const float *pixel = suite->pixels[2 * word][2 * sample];
    return (uint32_t)lrintf(pixel[0]) | (uint32_t)lrintf(pixel[1]) << 16;
}

static double read_result(const Suite *suite, unsigned sample, GlslScalar scalar, size_t *word) {
    union {
        uint32_t words[2];
        int32_t whole;
        float single;
        double real;
    } bits = {{result_word(suite, sample, (*word)++)}};
    if (scalar == SCALAR_DOUBLE) {
        bits.words[1] = result_word(suite, sample, (*word)++);
        return bits.real;
    }
    if (scalar == SCALAR_FLOAT)
        return bits.single;
    return scalar == SCALAR_INT ? (double)bits.whole : (double)bits.words[0];
}

static void describe_failure(Suite *suite, const Sample *sample, size_t index, double got) {
    const Expected *wanted = &sample->results[index];
    char *end = suite->failure;
    end +=
        *wanted->label ? sprintf(end, "%s", wanted->label) : sprintf(end, "component %zu", index);
    end += sprintf(end, ": expected %.10g within %.2g, got %.10g; round %u, inputs", wanted->value,
                   wanted->tolerance, got, sample->round);
    for (size_t i = 0; i < sample->input_count; i++)
        end += sprintf(end, " %.10g", sample->inputs[i]);
}

static void judge(Suite *suite, const Sample *sample, Worst *worst) {
    size_t word = 0;
    for (size_t i = 0; i < sample->result_count; i++) {
        const Expected *wanted = &sample->results[i];
        double got = read_result(suite, sample->index, wanted->scalar, &word);
        if (isnan(wanted->value))
            continue;
        worst->judged++;
        double error = got == wanted->value ? 0 : fabs(got - wanted->value);
        error = isnan(error) ? INFINITY : fmin(error, fabs(error - wanted->jump));
        if (error > 0 && error / wanted->tolerance > worst->share)
            *worst = (Worst){error / wanted->tolerance, error, wanted->tolerance, worst->judged};
        if (error > wanted->tolerance && !*suite->failure)
            describe_failure(suite, sample, i, got);
    }
}

/* ---- Drawing ---- */

/* By its name, or a sampler by its type. */
static const g2c_uniform *find_uniform(const g2c_pass *pass, const char *wanted) {
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const char *name = pass->uniforms[i].name;
        if (strcmp(pass->uniforms[i].shape ? pass->uniforms[i].type : name, wanted) == 0)
            return &pass->uniforms[i];
    }
    abort(); /* write_batch declares all that are asked for */
}

/* Fills in the round's samples and their uniform. Returns how many words a sample's results take.
 */
static unsigned prepare_round(Suite *suite, const Probe *probe, unsigned round, char *data) {
    for (unsigned i = 0; i < SAMPLES_PER_ROUND; i++) {
        Sample *sample = &suite->samples[i];
        sample->round = round;
        sample->index = i;
        sample->random = round * SAMPLES_PER_ROUND + i;
        sample->word_count = sample->input_count = sample->result_count = 0;
        probe->kind->prepare(probe, sample);
        memcpy(data + i * sizeof sample->words, sample->words, sizeof sample->words);
    }
    unsigned words = 0;
    for (size_t i = 0; i < suite->samples->result_count; i++)
        words += suite->samples->results[i].scalar == SCALAR_DOUBLE ? 2 : 1;
    return words;
}

static bool draw_round(Suite *suite, Kernel *kernel, char *uniforms, const Probe *probe,
                       unsigned round, Error *error) {
    Backend *backend = suite->backend;
    const g2c_pass *pass = kernel->pass;
    unsigned words =
        prepare_round(suite, probe, round, uniforms + find_uniform(pass, "data")->offset);
    Binding binding = {0};
    if (probe->kind == &texture_probe) {
        TestTexture test = test_texture(&glsl_types[probe->overload->parameters[0].type], round);
        binding = (Binding){find_uniform(pass, test.sampler->name), 0,
                            create_test_texture(backend, &test, error), test.filter, test.wrap};
        if (!binding.texture)
            return false;
    }
    Draw draw = {.kernel = kernel,
                 .uniforms = uniforms,
                 .bindings = &binding,
                 .binding_count = binding.texture != NULL,
                 .width = PICTURE_WIDTH,
                 .height = 2 * words,
                 .region = {0, 0, PICTURE_WIDTH, 2 * words},
                 .pixels = pixels_bottom_first(suite->pixels, G2C_RGBA32F, PICTURE_WIDTH)};
    bool drawn = backend->ops->draw(backend, &draw, error);
    backend_free_texture(backend, binding.texture);
    return drawn;
}

static bool run_probe(Suite *suite, Kernel *kernel, char *uniforms, const Probe *probe,
                      Error *error) {
    Worst worst = {0};
    *suite->failure = '\0';
    for (unsigned round = 0; round < probe->kind->rounds; round++) {
        if (!draw_round(suite, kernel, uniforms, probe, round, error))
            return false;
        for (unsigned i = 0; i < SAMPLES_PER_ROUND; i++)
            judge(suite, &suite->samples[i], &worst);
    }
    if (!worst.judged)
        strcpy(suite->failure, "no input had a defined result");
    suite->request->verdict(suite->request->context, probe->name,
                            *suite->failure ? suite->failure : NULL);
    if (probe->overload) {
        size_t count;
        Worst *of_name =
            &suite->worst[builtin_find(probe->overload->name, &count) - builtin_overloads];
        size_t judged = of_name->judged + worst.judged;
        if (worst.share > of_name->share)
            *of_name = worst;
        of_name->judged = judged;
    }
    return true;
}

/* ---- Batches ---- */

static void *compile_batch(void *argument) {
    Batch *batch = argument;
    Backend *backend = batch->suite->backend;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        write_batch(out, batch->probes, batch->count);
        if (fclose(out) == 0)
            batch->shader = g2c_translate("generated.frag", text, size, &batch->suite->options);
    }
    free(text);
    if (!batch->shader) {
        fail_out_of_memory(&batch->error);
    } else if (!batch->shader->ok) {
        char *messages = g2c_format_messages(batch->shader, G2C_STYLE_PLAIN);
        fail(&batch->error, G2C_BAD_INPUT, "%s", messages ? messages : "");
        free(messages);
    } else {
        const g2c_result *shader = batch->shader;
        batch->program = backend->ops->compile(backend, &shader, 1, &batch->error);
    }
    return NULL;
}

/* A shader that does not compile fails all of its probes. */
static bool run_batch(Suite *suite, Batch *batch, Error *error) {
    Backend *backend = suite->backend;
    Kernel *kernel = NULL;
    *error = batch->error;
    if (batch->program)
        kernel = backend->ops->load_kernel(backend, batch->program, batch->shader->passes,
                                           (BlockShape){0, 0}, error);
    if (!kernel) {
        for (size_t i = 0; error->status == G2C_BAD_INPUT && i < batch->count; i++)
            suite->request->verdict(suite->request->context, batch->probes[i].name,
                                    i ? "its shader did not compile" : error->text);
        return error->status == G2C_BAD_INPUT;
    }
    char *uniforms = new_zeroed(kernel->pass->uniforms_size, 1, error);
    bool ok = uniforms != NULL;
    for (int32_t i = 0; ok && (size_t)i < batch->count; i++) {
        memcpy(uniforms + find_uniform(kernel->pass, "probe")->offset, &i, sizeof i);
        ok = run_probe(suite, kernel, uniforms, &batch->probes[i], error);
    }
    free(uniforms);
    backend_free_kernel(backend, kernel);
    return ok;
}

/* Later batches compile while earlier ones run. */
static bool run_batches(Suite *suite, Batch *batches, size_t count, Error *error) {
    bool ok = true;
    for (size_t i = 0, begun = 0; i < (ok ? count : begun); i++) {
        for (; ok && begun < count && begun < i + suite->request->jobs; begun++)
            batches[begun].started =
                pthread_create(&batches[begun].thread, NULL, compile_batch, &batches[begun]) == 0;
        if (batches[i].started)
            pthread_join(batches[i].thread, NULL);
        else
            compile_batch(&batches[i]);
        ok = ok && run_batch(suite, &batches[i], error);
        backend_free_program(suite->backend, batches[i].program);
        g2c_free(batches[i].shader);
    }
    return ok;
}

static void write_table(FILE *table, const Worst *worst) {
    bool first = true;
    for (size_t i = 0; i < builtin_overload_count; i++) {
        if (!worst[i].judged)
            continue;
        if (first)
            fprintf(table, "%-26s %9s %12s %12s\n", "built-in", "results", "worst error",
                    "its bound");
        first = false;
        fprintf(table, "%-26s %9zu ", builtin_overloads[i].name, worst[i].judged);
        if (worst[i].error > 0)
            fprintf(table, "%12.2g %12.2g\n", worst[i].error, worst[i].tolerance);
        else
            fprintf(table, "%12s\n", "none");
    }
}

bool run_generated_suite(Backend *backend, const SuiteRequest *request, Error *error) {
    size_t probe_count = 0, batch_count = 0;
    Probe *probes = list_probes(request->only ? request->only : "", &probe_count, error);
    for (size_t i = 0; i < probe_count; i += batch_length(probes + i, probe_count - i))
        batch_count++;
    Batch *batches = new_zeroed(batch_count + 1, sizeof *batches, error);
    Worst *worst = new_zeroed(builtin_overload_count, sizeof *worst, error);
    Suite *suite = new_zeroed(1, sizeof *suite, error);
    bool ok = probes && batches && worst && suite &&
              (probe_count || fail(error, G2C_BAD_INPUT, "there is no case to run"));
    if (ok) {
        suite->backend = backend;
        suite->options = (g2c_options){.standalone = true,
                                       .exact_math = request->options->exact_math,
                                       .level = runtime_level(request->options),
                                       .verify_ir = request->options->verify_ir};
        suite->request = request;
        suite->worst = worst;
        for (size_t i = 0, first = 0; i < batch_count; first += batches[i++].count)
            batches[i] = (Batch){.suite = suite,
                                 .probes = probes + first,
                                 .count = batch_length(probes + first, probe_count - first)};
        ok = run_batches(suite, batches, batch_count, error);
        write_table(request->table, worst);
    }
    free(suite);
    free(worst);
    free(batches);
    free(probes);
    return ok;
}

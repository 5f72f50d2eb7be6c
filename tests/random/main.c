/* Tries random shaders on a back end. Those with whole numbers are held to the GL driver, at both
 * levels; of a scene, the fast kernel is held to the port. */
#include "runtime-viewer/backend/backend.h"
#include "runtime-viewer/graph/uniforms.h"
#include "tests/random/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_PIXELS = 70 * 11, BATCH = 100, PATIENCE = 20, MOST_CODES = 32 };

static const char usage[] = "usage: random-shaders [levels] cpu|cuda FIRST_SEED COUNT\n"
                            "       random-shaders print|print-oracle|print-scene SEED\n";

typedef enum Variant { PORT, FAST, ORACLE } Variant;
static const char *const variant_names[] = {"port", "fast", "oracle"};

static const g2c_frame whole_frame = {.width = 4, .height = 4, .index = 5, .time = 3};
static const g2c_frame scene_frames[] = {
    {.width = 16, .height = 8, .index = 0, .time = 0},
    {.width = 70, .height = 11, .index = 7, .time = 3.71, .mouse = {31, 9, 31, 9}},
    {.width = 5, .height = 33, .index = 74, .time = 123.4, .mouse = {2, 20, -2, -20}},
};

typedef struct Picture {
    float values[MOST_PIXELS * 4];
} Picture;

/* How often --explain made remarks of one code. */
typedef struct Tally {
    char code[32];
    unsigned remarks, shaders, last_seed;
} Tally;

typedef struct Run {
    Backend *oracle; /* NULL for scenes */
    Backend *tested;
    unsigned failures;
    Tally tallies[MOST_CODES];
} Run;

static void complain(Run *run, unsigned seed, const char *variant, const char *problem) {
    printf("seed %u, %s: %s\n", seed, variant, problem);
    fflush(stdout);
    run->failures++;
}

static void count_remarks(Run *run, unsigned seed, const g2c_result *result) {
    for (const g2c_message *remark = result->messages;
         remark < result->messages + result->message_count; remark++) {
        if (strcmp(remark->code, "not-optimised") == 0)
            complain(run, seed, variant_names[FAST], remark->text);
        Tally *tally = run->tallies;
        while (tally + 1 < run->tallies + MOST_CODES && tally->remarks &&
               strcmp(tally->code, remark->code) != 0)
            tally++;
        snprintf(tally->code, sizeof tally->code, "%s", remark->code);
        tally->shaders += !tally->remarks++ || tally->last_seed != seed;
        tally->last_seed = seed;
    }
}

/* Complains, and returns NULL, if the translator refuses the shader. */
static g2c_result *translate(Run *run, unsigned seed, Variant variant) {
    Context cx = {0};
    const char *text =
        run->oracle ? random_shader(&cx, seed, variant == ORACLE) : random_scene(&cx, seed);
    g2c_options options = {.name_space = format_text(&cx, "%s%u", variant_names[variant], seed),
                           .level = variant == FAST ? G2C_LEVEL_FAST : G2C_LEVEL_PORT,
                           .unfused = !run->oracle,
                           .explain = true,
                           .verify_ir = true,
                           .no_warnings = true};
    g2c_result *result = g2c_translate("random.glsl", text, strlen(text), &options);
    context_release(&cx);
    if (result && result->ok) {
        count_remarks(run, seed, result);
        return result;
    }
    complain(run, seed, variant_names[variant],
             result ? result->messages[0].text : "out of memory");
    g2c_free(result);
    return NULL;
}

static bool draw(Backend *backend, Program *program, const g2c_pass *pass, const g2c_frame *frame,
                 Picture *picture, Error *error) {
    Kernel *kernel = backend->ops->load_kernel(backend, program, pass, (BlockShape){0}, error);
    void *uniforms = kernel ? new_zeroed(pass->uniforms_size, 1, error) : NULL;
    if (uniforms)
        uniforms_store_frame(pass, uniforms, frame);
    Draw job = {.kernel = kernel,
                .uniforms = uniforms,
                .width = frame->width,
                .height = frame->height,
                .region = {0, 0, frame->width, frame->height},
                .pixels = pixels_bottom_first(picture->values, G2C_RGBA32F, frame->width)};
    bool drawn = uniforms && backend->ops->draw(backend, &job, error);
    free(uniforms);
    backend_free_kernel(backend, kernel);
    return drawn;
}

static bool draw_oracle(Run *run, unsigned seed, Picture *picture, Error *error) {
    Backend *oracle = run->oracle;
    g2c_result *shader = translate(run, seed, ORACLE);
    if (!shader)
        return fail(error, G2C_BAD_INPUT, "there is no text for the driver");
    Program *program = oracle->ops->compile(oracle, (const g2c_result *[]){shader}, 1, error);
    bool drawn = program && draw(oracle, program, shader->passes, &whole_frame, picture, error);
    backend_free_program(oracle, program);
    g2c_free(shader);
    return drawn;
}

/* All NaNs are alike, and so are both zeros. */
static bool agree(const g2c_frame *frame, const Picture *expected, const Picture *actual,
                  Error *error) {
    for (unsigned i = 0; i < frame->width * frame->height * 4; i++) {
        float wanted = expected->values[i], got = actual->values[i];
        if (got != wanted && !(isnan(got) && isnan(wanted)))
            return fail(error, G2C_BAD_INPUT,
                        "frame %d, pixel (%u, %u), channel %u: expected %.9g, got %.9g",
                        frame->index, i / 4 % frame->width, i / 4 / frame->width, i % 4, wanted,
                        got);
    }
    return true;
}

static void try_shader(Run *run, Program *program, unsigned seed, g2c_result *const *variants) {
    Picture expected = {0}, actual = {0};
    Error error;
    if (!draw_oracle(run, seed, &expected, &error)) {
        complain(run, seed, variant_names[ORACLE], error.text);
        return;
    }
    for (Variant i = PORT; i <= FAST; i++)
        if (!draw(run->tested, program, variants[i]->passes, &whole_frame, &actual, &error) ||
            !agree(&whole_frame, &expected, &actual, &error))
            complain(run, seed, variant_names[i], error.text);
}

static void try_scene(Run *run, Program *program, unsigned seed, g2c_result *const *variants) {
    Picture expected, actual;
    Error error;
    for (const g2c_frame *frame = scene_frames; frame < scene_frames + COUNT_OF(scene_frames);
         frame++) {
        bool has_port =
            draw(run->tested, program, variants[PORT]->passes, frame, &expected, &error);
        if (!has_port ||
            !draw(run->tested, program, variants[FAST]->passes, frame, &actual, &error) ||
            !agree(frame, &expected, &actual, &error)) {
            complain(run, seed, variant_names[has_port ? FAST : PORT], error.text);
            return;
        }
    }
}

static void try_batch(Run *run, unsigned first, unsigned end) {
    g2c_result *shaders[BATCH * 2];
    unsigned seeds[BATCH], count = 0;
    for (unsigned seed = first; seed < end; seed++) {
        g2c_result **pair = shaders + count * 2;
        pair[PORT] = translate(run, seed, PORT);
        pair[FAST] = pair[PORT] ? translate(run, seed, FAST) : NULL;
        if (pair[FAST])
            seeds[count++] = seed;
        else
            g2c_free(pair[PORT]);
    }
    if (!count)
        return;
    Error error;
    Program *program = run->tested->ops->compile(run->tested, (const g2c_result *const *)shaders,
                                                 count * 2, &error);
    if (!program)
        complain(run, first, "and the rest of its batch", error.text);
    for (unsigned i = 0; program && i < count; i++)
        (run->oracle ? try_shader : try_scene)(run, program, seeds[i], shaders + i * 2);
    backend_free_program(run->tested, program);
    for (unsigned i = 0; i < count * 2; i++)
        g2c_free(shaders[i]);
}

/* The arguments are the back end, the first seed and the count. */
static int try_seeds(bool scenes, char **arguments) {
    unsigned first = strtoul(arguments[1], NULL, 10), count = strtoul(arguments[2], NULL, 10);
    Error error;
    Run run = {.oracle = scenes ? NULL : backend_open(&(g2c_run_options){.backend = "gl"}, &error)};
    if (scenes || run.oracle)
        run.tested =
            backend_open(&(g2c_run_options){.backend = arguments[0], .timeout = PATIENCE}, &error);
    for (unsigned done = 0; run.tested && done < count; done += BATCH)
        try_batch(&run, first + done, first + MIN(count, done + BATCH));
    for (const Tally *each = run.tallies; each < run.tallies + MOST_CODES && each->remarks; each++)
        printf("%s: %u times, in %u shaders\n", each->code, each->remarks, each->shaders);
    bool passed = run.tested && !run.failures;
    if (run.tested)
        printf("%u shaders, %u failures\n", count, run.failures);
    else
        fprintf(stderr, "%s\n", error.text);
    backend_close(run.tested);
    backend_close(run.oracle);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* NULL for an unknown command. */
static const char *text_for(Context *cx, const char *command, unsigned seed) {
    bool for_oracle = strcmp(command, "print-oracle") == 0;
    if (for_oracle || strcmp(command, "print") == 0)
        return random_shader(cx, seed, for_oracle);
    return strcmp(command, "print-scene") == 0 ? random_scene(cx, seed) : NULL;
}

int main(int argc, char **argv) {
    bool scenes = argc == 5 && strcmp(argv[1], "levels") == 0;
    if (argc == 4 || scenes)
        return try_seeds(scenes, argv + argc - 3);
    Context cx = {0};
    const char *text = argc == 3 ? text_for(&cx, argv[1], strtoul(argv[2], NULL, 10)) : NULL;
    fputs(text ? text : usage, text ? stdout : stderr);
    context_release(&cx);
    return text ? EXIT_SUCCESS : 2;
}

/* Tries random shaders on a back end, with the optimiser on and off, against the GL driver. */
#include "runtime-viewer/backend/backend.h"
#include "runtime-viewer/graph/uniforms.h"
#include "tests/random/generator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, BATCH = 125, VARIANTS = 2, PATIENCE = 2 };

static const char usage[] = "usage: random-shaders cpu|cuda FIRST_SEED COUNT\n"
                            "       random-shaders print|print-oracle SEED\n";
static const char *const variant_names[VARIANTS] = {"plain", "optimised"};

typedef struct Picture {
    float values[SIDE * SIDE * 4];
} Picture;

typedef struct Run {
    Backend *oracle, *tested;
    unsigned failures;
} Run;

static void complain(Run *run, unsigned seed, const char *variant, const char *problem) {
    printf("seed %u, %s: %s\n", seed, variant, problem);
    fflush(stdout);
    run->failures++;
}

/* Ends the program if the translator refuses the shader. */
static g2c_result *translate(unsigned seed, const char *variant) {
    Context cx = {0};
    const char *text = random_shader(&cx, seed, strcmp(variant, "oracle") == 0);
    g2c_options options = {.name_space = format_text(&cx, "%s%u", variant, seed),
                           .level = strcmp(variant, "optimised") ? G2C_LEVEL_PORT : G2C_LEVEL_FAST,
                           .no_warnings = true};
    g2c_result *result = g2c_translate("random.glsl", text, strlen(text), &options);
    if (!result || !result->ok) {
        printf("seed %u, %s: %s", seed, variant,
               result ? g2c_format_messages(result, G2C_STYLE_PLAIN) : "out of memory\n");
        exit(EXIT_FAILURE);
    }
    context_release(&cx);
    return result;
}

static bool draw(Backend *backend, Program *program, const g2c_pass *pass, Picture *picture,
                 Error *error) {
    Kernel *kernel = backend->ops->load_kernel(backend, program, pass, (BlockShape){0}, error);
    void *uniforms = kernel ? new_zeroed(pass->uniforms_size, 1, error) : NULL;
    if (uniforms)
        uniforms_store_frame(pass, uniforms,
                             &(g2c_frame){.width = SIDE, .height = SIDE, .index = 5, .time = 3});
    Draw job = {.kernel = kernel,
                .uniforms = uniforms,
                .width = SIDE,
                .height = SIDE,
                .region = {0, 0, SIDE, SIDE},
                .pixels = pixels_bottom_first(picture->values, G2C_RGBA32F, SIDE)};
    bool drawn = uniforms && backend->ops->draw(backend, &job, error);
    free(uniforms);
    backend_free_kernel(backend, kernel);
    return drawn;
}

static bool draw_expected(Backend *oracle, unsigned seed, Picture *picture, Error *error) {
    g2c_result *shader = translate(seed, "oracle");
    Program *program = oracle->ops->compile(oracle, (const g2c_result *[]){shader}, 1, error);
    bool drawn = program && draw(oracle, program, shader->passes, picture, error);
    backend_free_program(oracle, program);
    g2c_free(shader);
    return drawn;
}

static bool agree(const Picture *expected, const Picture *actual, Error *error) {
    for (unsigned i = 0; i < COUNT_OF(actual->values); i++)
        if (actual->values[i] != expected->values[i])
            return fail(error, G2C_BAD_INPUT, "pixel %u, channel %u: expected %g, got %g", i / 4,
                        i % 4, expected->values[i], actual->values[i]);
    return true;
}

static void try_shader(Run *run, Program *program, unsigned seed, g2c_result *const *variants) {
    Picture expected, actual;
    Error error;
    if (!draw_expected(run->oracle, seed, &expected, &error)) {
        complain(run, seed, "oracle", error.text);
        return;
    }
    for (unsigned i = 0; i < VARIANTS; i++)
        if (!draw(run->tested, program, variants[i]->passes, &actual, &error) ||
            !agree(&expected, &actual, &error))
            complain(run, seed, variant_names[i], error.text);
}

static void try_batch(Run *run, unsigned first, unsigned count) {
    g2c_result *shaders[BATCH * VARIANTS];
    for (unsigned i = 0; i < count * VARIANTS; i++)
        shaders[i] = translate(first + i / VARIANTS, variant_names[i % VARIANTS]);
    Error error;
    Program *program = run->tested->ops->compile(run->tested, (const g2c_result *const *)shaders,
                                                 count * VARIANTS, &error);
    if (!program)
        complain(run, first, "and the rest of its batch", error.text);
    for (unsigned i = 0; program && i < count; i++)
        try_shader(run, program, first + i, shaders + i * VARIANTS);
    backend_free_program(run->tested, program);
    for (unsigned i = 0; i < count * VARIANTS; i++)
        g2c_free(shaders[i]);
}

static int try_seeds(const char *backend, unsigned first, unsigned count) {
    Error error;
    Run run = {.oracle = backend_open(&(g2c_run_options){.backend = "gl"}, &error)};
    if (run.oracle)
        run.tested =
            backend_open(&(g2c_run_options){.backend = backend, .timeout = PATIENCE}, &error);
    for (unsigned done = 0; run.tested && done < count; done += BATCH)
        try_batch(&run, first + done, count - done < BATCH ? count - done : BATCH);
    bool passed = run.tested && !run.failures;
    if (run.tested)
        printf("%u shaders, %u failures\n", count, run.failures);
    else
        fprintf(stderr, "%s\n", error.text);
    backend_close(run.tested);
    backend_close(run.oracle);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc == 4)
        return try_seeds(argv[1], strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    bool for_oracle = argc == 3 && strcmp(argv[1], "print-oracle") == 0;
    if (argc != 3 || (!for_oracle && strcmp(argv[1], "print") != 0)) {
        fputs(usage, stderr);
        return 2;
    }
    Context cx = {0};
    fputs(random_shader(&cx, strtoul(argv[2], NULL, 10), for_oracle), stdout);
    context_release(&cx);
    return EXIT_SUCCESS;
}

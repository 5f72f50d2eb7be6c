/* Chains, textures and batches through the public header. The Python package's tests go further. */
#include "runtime-viewer/glsl2cuda-run.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { COUNT = 3, HEIGHT = 2, WIDTH = 4 };

static const g2c_source stages[] = {
    {.text = "uniform vec2 gain; void mainImage(out vec4 c, vec2 p) {"
             "c = textureLod(iChannel0, p / iResolution.xy, 0.) * gain.y; }"},
    {.text =
         "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + iTime; }"},
};
static g2c_error error;

static g2c_renderer *open_stages(size_t count, g2c_run_options options) {
    options.backend = "cpu";
    g2c_renderer *renderer = g2c_open_chain(stages, count, &options, &error);
    ck_assert_msg(renderer, "%s", error.text);
    return renderer;
}

START_TEST(each_picture_has_its_time_value_and_texture) {
    g2c_renderer *renderer = open_stages(2, (g2c_run_options){.batches = true});
    ck_assert(g2c_stage_reflection(renderer, 1) && !g2c_stage_reflection(renderer, 2));
    double times[COUNT] = {100, 200, 300};
    int gains[COUNT][2] = {{0, 1}, {0, 2}, {0, 3}};
    float texels[COUNT][HEIGHT][WIDTH + 1], out[COUNT][3][HEIGHT][WIDTH];
    for (int i = 0; i < COUNT * HEIGHT * (WIDTH + 1); i++)
        texels[i / (HEIGHT * (WIDTH + 1))][i / (WIDTH + 1) % HEIGHT][i % (WIDTH + 1)] = (float)i;
    const ptrdiff_t strides[] = {sizeof texels[0], sizeof texels[0][0], sizeof(float), 0};
    g2c_batch batch = {
        .frame = {.width = WIDTH, .height = HEIGHT},
        .times = &(g2c_array){times, G2C_TYPE_FLOAT64, .rank = 1, .shape = {COUNT}},
        .values = &(g2c_value){"gain", {gains, G2C_TYPE_INT32, .rank = 2, .shape = {COUNT, 2}}},
        .value_count = 1,
        .textures =
            &(g2c_texture){
                .texels = {texels, G2C_TYPE_FLOAT32, false, 4, {COUNT, HEIGHT, WIDTH, 1}, strides},
                .filter = G2C_FILTER_MIPMAP},
        .texture_count = 1,
        .out = {out, G2C_TYPE_FLOAT32},
        .planar = true};
    ck_assert_msg(g2c_shape_batch(renderer, &batch, 3, &error) &&
                      g2c_render_batch(renderer, &batch, NULL, &error) &&
                      g2c_finish(renderer, &error),
                  "%s", error.text);
    ck_assert_mem_eq(batch.out.shape, ((size_t[]){COUNT, 3, HEIGHT, WIDTH}), 4 * sizeof(size_t));
    for (int i = 0; i < COUNT * HEIGHT * WIDTH; i++) {
        int n = i / (HEIGHT * WIDTH), y = i / WIDTH % HEIGHT, x = i % WIDTH;
        ck_assert_float_eq(out[n][0][y][x], texels[n][y][x] * gains[n][1] + times[n]);
        ck_assert_float_eq(out[n][2][y][x], times[n]);
    }
    batch.out.shape[0] = COUNT - 1;
    ck_assert(!g2c_render_batch(renderer, &batch, NULL, &error) && error.status == G2C_BAD_USAGE);
    g2c_close(renderer);
}
END_TEST

START_TEST(a_batch_leaves_the_renderers_own_values_alone) {
    g2c_renderer *renderer = open_stages(1, (g2c_run_options){0});
    _Alignas(16) float pixel[4], gain = 5;
    g2c_batch batch = {.frame = {.width = 1, .height = 1},
                       .values = &(g2c_value){"gain", {&gain, G2C_TYPE_FLOAT32, .rank = 0}},
                       .value_count = 1,
                       .out = {pixel, G2C_TYPE_FLOAT32, .rank = 3, .shape = {1, 1, 4}}};
    ck_assert(g2c_set_uniform(renderer, "gain", (double[]){2}, 1, NULL));
    ck_assert(g2c_render_batch(renderer, &batch, NULL, NULL) && pixel[3] == 5);
    g2c_pixels pixels = {pixel, sizeof pixel, G2C_RGBA32F, false};
    ck_assert(g2c_render(renderer, &batch.frame, &pixels, NULL, NULL) && pixel[3] == 2);
    g2c_close(renderer);
}
END_TEST

START_TEST(an_integer_sampler_takes_numbers_as_they_are) {
    g2c_source source = {.text = "#version 450\nuniform isampler2D counts; out vec4 c;"
                                 "void main() { c = vec4(texelFetch(counts, ivec2(0), 0)); }"};
    g2c_renderer *renderer =
        g2c_open_chain(&source, 1, &(g2c_run_options){.backend = "cpu", .batches = true}, &error);
    int64_t counts[] = {-70000, 3};
    float pixel[4];
    g2c_batch batch = {.frame = {.width = 1, .height = 1},
                       .textures =
                           &(g2c_texture){"counts", .texels = {counts, G2C_TYPE_INT64, .rank = 3,
                                                               .shape = {1, 1, 2}}},
                       .texture_count = 1,
                       .out = {pixel, G2C_TYPE_FLOAT32, .rank = 3, .shape = {1, 1, 4}}};
    ck_assert_msg(renderer && g2c_render_batch(renderer, &batch, NULL, &error), "%s", error.text);
    ck_assert(pixel[0] == -70000 && pixel[1] == 3 && pixel[2] == 0 && pixel[3] == 1);
    g2c_close(renderer);
}
END_TEST

START_TEST(what_makes_no_sense_is_refused) {
    ck_assert(!g2c_open_chain(stages, 0, NULL, &error) && error.status == G2C_BAD_USAGE);
    ck_assert(!g2c_open_chain(&(g2c_source){0}, 1, NULL, NULL));
    ck_assert(
        !g2c_open_chain(&(g2c_source){"a.glsl", "float x = y; and more", 12}, 1, NULL, &error));
    ck_assert_msg(strstr(error.text, "a.glsl:1:11") && !strstr(error.text, "more"), "%s",
                  error.text);
    g2c_renderer *checked = open_stages(1, (g2c_run_options){.translator.check_only = true});
    g2c_batch batch = {.frame = {.width = 1, .height = 1}};
    ck_assert(g2c_reflection(checked)->pass_count == 1 && !g2c_backend_name(checked));
    ck_assert(!g2c_render_batch(checked, &batch, NULL, &error) && strstr(error.text, "check_only"));
    ck_assert(!g2c_shape_batch(NULL, &batch, 4, NULL) && !g2c_finish(NULL, NULL));
    g2c_close(checked);
}
END_TEST

void add_tests(TCase *tests) {
    setenv("GLSL2CUDA_NO_CACHE", "1", true);
    tcase_add_test(tests, each_picture_has_its_time_value_and_texture);
    tcase_add_test(tests, a_batch_leaves_the_renderers_own_values_alone);
    tcase_add_test(tests, an_integer_sampler_takes_numbers_as_they_are);
    tcase_add_test(tests, what_makes_no_sense_is_refused);
}

/* The runtime's library: its public calls, the player's live input, and texel arithmetic. */
#include "runtime-viewer/graph/player.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHANNEL(type, id)                                                                          \
    "\"inputs\": [{\"channel\": 0, \"ctype\": \"" type "\", \"id\": " #id ", \"src\": \"x\"}]"
#define CODE(body) "\"code\": \"void mainImage(out vec4 c, vec2 p) { " body " }\""
#define FETCH(at) "texelFetch(iChannel0, ivec2(" at "), 0)"

/* clang-format off */
static const char counter[] =
    "{\"renderpass\": ["
    "{\"type\": \"image\", " CHANNEL("buffer", 257) ", " CODE("c = " FETCH("p") ";") "},"
    "{\"type\": \"buffer\", \"outputs\": [{\"id\": 257}], " CHANNEL("buffer", 257) ", "
    CODE("c = vec4(" FETCH("p") ".x + 1., p, 0);") "}]}";
static const char keys[] =
    "{\"renderpass\": [{\"type\": \"image\", " CHANNEL("keyboard", 33) ", "
    CODE("c = vec4(" FETCH("65, 0") ".x, " FETCH("65, 1") ".x, " FETCH("65, 2") ".x, 1);") "}]}";
/* clang-format on */

enum { SIDE = 100 };
static const g2c_run_options options = {.backend = "cpu"};
static char path[] = "/tmp/glsl2cuda-test-XXXXXX";
static Error error;
static float picture[SIDE][SIDE][4];
static const Pixels pixels = {picture, sizeof picture[0], G2C_RGBA32F, false};

static Backend *backend;
static Shader *shader;
static Player *player;

static void write_shader(const char *text) {
    setenv("GLSL2CUDA_NO_CACHE", "1", true);
    memset(path + sizeof path - 7, 'X', 6);
    FILE *file = fdopen(mkstemp(path), "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void play(const char *text) {
    write_shader(text);
    shader = shader_read(path, &options, false, &error);
    unlink(path);
    ck_assert_msg(shader && shader->result->ok && (backend = backend_open(&options, &error)) &&
                      (player = player_open(backend, &options, &error)) &&
                      player_set_stage(player, 0, shader, NULL, &error),
                  "%s", error.text);
}

static void stop(void) {
    player_close(player);
    backend_close(backend);
    shader_free(shader);
}

static void draw(int index, unsigned width, unsigned height) {
    g2c_frame frame = {.width = width, .height = height, .index = index};
    ck_assert_msg(player_draw(player, &frame, &pixels, &error), "%s", error.text);
}

START_TEST(the_library_renders_into_host_memory) {
    write_shader(
        "uniform vec2 tint; void mainImage(out vec4 c, vec2 p) { c = vec4(tint, p.y / 4., iTime); }");
    g2c_renderer *renderer = g2c_open(path, &options, &error);
    unlink(path);
    ck_assert_msg(renderer, "%s", error.text);
    ck_assert_str_eq(g2c_backend_name(renderer), "cpu");
    ck_assert(g2c_set_uniform(renderer, "tint", (double[]){1, 0.2}, 2, &error));
    ck_assert(!g2c_set_uniform(renderer, "tint", (double[]){1, 2, 3}, 3, &error));

    _Alignas(4) unsigned char bytes[2][4];
    g2c_frame frame = {.width = 1, .height = 2};
    ck_assert(
        g2c_render(renderer, &frame, &(g2c_pixels){bytes[1], -4, G2C_RGBA8, false}, NULL, &error));
    ck_assert_mem_eq(bytes, ((unsigned char[]){255, 51, 96, 255, 255, 51, 32, 255}), sizeof bytes);
    ck_assert(
        !g2c_render(renderer, &frame, &(g2c_pixels){bytes, 2, G2C_RGBA8, false}, NULL, &error));
    ck_assert_int_eq(error.status, G2C_BAD_USAGE);
    g2c_close(renderer);
}
END_TEST

START_TEST(null_arguments_are_refused_and_the_error_is_optional) {
    ck_assert(!g2c_open(NULL, NULL, &error) && error.status == G2C_BAD_USAGE);
    ck_assert(!g2c_open("/no/such/file.glsl", &options, NULL));
    ck_assert(!g2c_reflection(NULL) && !g2c_backend_name(NULL));
    write_shader("uniform float red; void mainImage(out vec4 c, vec2 p) { c = vec4(red); }");
    g2c_renderer *renderer = g2c_open(path, &options, NULL);
    unlink(path);
    ck_assert(renderer);
    const double half = 0.5;
    const g2c_frame frame = {.width = 1, .height = 1};
    g2c_error *const errors[] = {NULL, &error};
    for (size_t i = 0; i < 2; i++) {
        ck_assert(!g2c_set_uniform(NULL, "red", &half, 1, errors[i]));
        ck_assert(!g2c_set_uniform(renderer, NULL, &half, 1, errors[i]));
        ck_assert(!g2c_set_uniform(renderer, "red", NULL, 1, errors[i]));
        ck_assert(!g2c_set_uniform(renderer, "red", &half, 0, errors[i]));
        ck_assert(!g2c_render(NULL, &frame, &pixels, NULL, errors[i]));
        ck_assert(!g2c_render(renderer, NULL, &pixels, NULL, errors[i]));
        ck_assert(!g2c_render(renderer, &frame, NULL, NULL, errors[i]));
    }
    ck_assert(g2c_set_uniform(renderer, "red", &half, 1, NULL));
    ck_assert(g2c_render(renderer, &frame, &pixels, NULL, NULL) && picture[0][0][0] == half);
    g2c_close(renderer);
}
END_TEST

START_TEST(a_discarded_pixel_keeps_its_value_in_a_huge_picture) {
    play(
        "void mainImage(out vec4 c, vec2 p) { if (iFrame > 0 || p.x + p.y > 1.) discard; c = vec4(.25); }");
    for (int i = 0; i < 2; i++)
        ck_assert_msg(player_draw(player, &(g2c_frame){.width = 8200, .height = 8192, .index = i},
                                  NULL, &error),
                      "%s", error.text);
    ck_assert(player_redraw(player, (Region){0, 0, 2, 1}, &pixels, &error));
    ck_assert(picture[0][0][0] == 0.25 && picture[0][1][0] == 0);
    stop();
}
END_TEST

/* The cpu back end as a display's GPU on which each row takes this long. */
static const double row_seconds = 0.04;
static const BackendOps *real_ops;
static unsigned most_rows;

static bool draw_watched(Backend *watched, const Draw *launch, Error *failure) {
    most_rows = launch->region.height > most_rows ? launch->region.height : most_rows;
    bool ok = real_ops->draw(watched, launch, failure);
    if (launch->seconds)
        *launch->seconds = row_seconds * launch->region.height;
    return ok;
}

static void add_watchdog(void) {
    static BackendOps ops;
    real_ops = backend->ops;
    ops = *real_ops;
    ops.draw = draw_watched;
    backend->ops = &ops;
    backend->has_watchdog = true;
}

START_TEST(a_watchdog_gets_short_launches_and_the_same_picture) {
    play(counter);
    add_watchdog();
    draw(0, SIDE, SIDE);
    ck_assert_uint_lt(most_rows, SIDE / 2);
    most_rows = 0;
    draw(1, SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        ck_assert(picture[y][0][0] == 2 && picture[y][0][2] == (float)y + 0.5F);
    ck_assert(player_redraw(player, (Region){3, 7, 9, SIDE - 7}, &pixels, &error));
    for (int y = 0; y < SIDE - 7; y++)
        ck_assert(picture[y][0][1] == 3.5 && picture[y][0][2] == (float)y + 7.5F);
    ck_assert(most_rows * row_seconds < 1);
    stop();
}
END_TEST

START_TEST(a_watchdog_gets_sound_in_short_launches_too) {
    static float samples[2 * SOUND_BLOCK_SAMPLES];
    play("vec2 mainSound(int s, float t) { return vec2(s % 1000) / 1024.; }");
    add_watchdog();
    ck_assert_msg(player_sound(player, 0, 0, samples, &error), "%s", error.text);
    for (size_t i = 0; i < SOUND_BLOCK_SAMPLES; i += 499)
        ck_assert_float_eq(samples[2 * i] * 1024, i % 1000);
    ck_assert(most_rows * row_seconds < 1);
    stop();
}
END_TEST

static void never_end(void *job) {
    (void)job;
    for (;;)
        pause();
}

START_TEST(a_compiler_that_cannot_be_stopped_is_left_behind) {
    Backend stuck = {.timeout = 0.1};
    ck_assert(!compile_in_time(&stuck, 0, never_end, &(char){0}, 1, &error));
    ck_assert(error.status == G2C_TIMED_OUT && stuck.lost);
}
END_TEST

START_TEST(buffers_survive_resizing_and_reloading_but_not_a_restart) {
    play(counter);
    draw(0, 2, 4);
    draw(1, 4, 2);
    ck_assert(picture[1][1][0] == 2 && picture[1][2][0] == 1);
    ck_assert(player_set_stage(player, 0, shader, NULL, &error));
    draw(2, 4, 4);
    ck_assert(picture[1][1][0] == 3 && picture[2][1][0] == 1);
    draw(0, 4, 4);
    ck_assert(picture[1][1][0] == 1);

    g2c_frame frame = {.width = SIDE, .height = SIDE, .index = 1};
    ck_assert(player_begin(player, &frame, &error));
    int steps = 0;
    for (bool finished = false; !finished; steps++)
        ck_assert(player_advance(player, &pixels, 0, &finished, &error));
    ck_assert_int_gt(steps, 2);
    for (int y = 0; y < SIDE; y++)
        ck_assert(picture[y][0][0] == (y < 4 ? 2 : 1) && picture[y][0][2] == (float)y + 0.5F);
    stop();
}
END_TEST

static void expect_key(int index, float held, float pressed, float toggled) {
    draw(index, 1, 1);
    ck_assert_float_eq(picture[0][0][0], held);
    ck_assert_float_eq(picture[0][0][1], pressed);
    ck_assert_float_eq(picture[0][0][2], toggled);
}

START_TEST(keys_are_held_pressed_and_toggled) {
    play(keys);
    player_key(player, 'A', true);
    expect_key(0, 1, 1, 1);
    player_key(player, 'A', true);
    expect_key(1, 1, 0, 1);
    player_key(player, 'A', false);
    expect_key(2, 0, 0, 1);
    player_key(player, 'A', true);
    expect_key(3, 1, 1, 0);
    stop();
}
END_TEST

START_TEST(halves_convert_exactly) {
    for (unsigned half = 0; half < 0x7c00; half++) {
        int exponent = (int)(half >> 10);
        float value = ldexpf((float)((half & 0x3ff) | (exponent ? 0x400 : 0)),
                             (exponent ? exponent : 1) - 25);
        float midpoint = (value + (half < 0x7bff ? half_to_float(half + 1) : 65536)) / 2;
        if (half_to_float(half) != value || float_to_half(-value) != (half | 0x8000) ||
            float_to_half(midpoint) != half + half % 2)
            ck_abort_msg("wrong for %#x", half);
    }
    ck_assert(isinf(half_to_float(float_to_half(1e9F))) &&
              isnan(half_to_float(float_to_half(NAN))));
}
END_TEST

START_TEST(a_volume_needs_all_its_texels) {
    static const unsigned char file[] = {'B', 'I', 'N', 0, 1, 0, 0, 0, 1, 0, 0,
                                         0,   2,   0,   0, 0, 1, 0, 0, 0, 7, 9};
    Image image;
    for (size_t size = 0; size < sizeof file; size++)
        ck_assert(!volume_parse("cut.bin", file, size, &image, &error));
    ck_assert(volume_parse("whole.bin", file, sizeof file, &image, &error));
    ck_assert_mem_eq(image.texels, ((unsigned char[]){7, 0, 0, 255, 9, 0, 0, 255}), 8);
    free(image.texels);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_library_renders_into_host_memory);
    tcase_add_test(tests, null_arguments_are_refused_and_the_error_is_optional);
    tcase_add_test(tests, a_discarded_pixel_keeps_its_value_in_a_huge_picture);
    tcase_add_test(tests, a_watchdog_gets_short_launches_and_the_same_picture);
    tcase_add_test(tests, a_watchdog_gets_sound_in_short_launches_too);
    tcase_add_test(tests, a_compiler_that_cannot_be_stopped_is_left_behind);
    tcase_add_test(tests, buffers_survive_resizing_and_reloading_but_not_a_restart);
    tcase_add_test(tests, keys_are_held_pressed_and_toggled);
    tcase_add_test(tests, halves_convert_exactly);
    tcase_add_test(tests, a_volume_needs_all_its_texels);
}

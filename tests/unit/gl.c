/* The gl back end alone, on passes that are described by hand, since it is the translator's judge.
 */
#include "runtime-viewer/backend/backend.h"
#include "tests/unit/unit.h"

#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ES3 "#version 300 es\nprecision highp float;\n"
#define DESKTOP "#version 450\nout vec4 color;\n"

enum { WIDTH = 5, HEIGHT = 3, UNTOUCHED = 9 };

static Backend *gl;
static Error error;
static float picture[HEIGHT][WIDTH][4];

static void open_gl(void) {
    gl = gl_backend_open(0, &error);
    ck_assert_msg(gl, "%s", error.text);
}

static Kernel *load(g2c_pass *pass, BlockShape block) {
    static const g2c_output color = {"color", "vec4", 0};
    pass->name = "Image";
    if (!pass->outputs) {
        pass->outputs = &color;
        pass->output_count = 1;
    }
    return gl->ops->load_kernel(gl, NULL, pass, block, &error);
}

static void draw_as(g2c_pass pass, Draw draw, BlockShape block) {
    draw.kernel = load(&pass, block);
    ck_assert_msg(draw.kernel, "%s", error.text);
    for (size_t i = 0; i < sizeof picture / sizeof(float); i++)
        ((float *)picture)[i] = UNTOUCHED;
    draw.width = WIDTH;
    draw.height = HEIGHT;
    if (draw.region.width == 0)
        draw.region = (Region){0, 0, WIDTH, HEIGHT};
    draw.pixels = pixels_offset(pixels_bottom_first(picture, G2C_RGBA32F, WIDTH), draw.region.x,
                                draw.region.y);
    ck_assert_msg(gl->ops->draw(gl, &draw, &error), "%s", error.text);
    backend_free_kernel(gl, draw.kernel);
}

static void draw(g2c_pass pass, Draw draw) {
    draw_as(pass, draw, (BlockShape){0});
}

static void expect(int x, int y, float r, float g, float b, float a) {
    const float wanted[] = {r, g, b, a};
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq_tol(picture[y][x][i], wanted[i], 1e-5F);
}

static const char *const versions[] = {
    "#version 100\nprecision highp float;\nvoid main() { gl_FragColor = gl_FragCoord; }",
    "#version 120\nvoid main() { gl_FragColor = gl_FragCoord; }",
    "#version 330 compatibility\nvoid main() { gl_FragData[0] = gl_FragCoord; }",
    ES3 "out vec4 color; void main() { vec4 unset; color = gl_FragCoord + unset; }",
    ES3 "out vec4 color; uniform vec2 a = vec2(1, 2), b = vec2(3);\n"
        "void main() { vec4 one = vec4(1); color = gl_FragCoord * one + vec4(a, b); }",
    "#version 320 es\nout highp vec4 color; void main() { color = gl_FragCoord; }",
    DESKTOP "#extension GL_EXT_debug_printf : require\n"
            "void main() { color = gl_FragCoord; debugPrintfEXT(\"\\\") %f\", (color.x)); }",
};

START_TEST(every_version_runs) {
    draw((g2c_pass){.glsl = versions[_i]}, (Draw){0});
    expect(4, 1, 4.5F, 1.5F, 0.5F, 1);
}
END_TEST

START_TEST(medium_precision_is_full_as_in_a_desktop_browser) {
    draw((g2c_pass){.glsl = "#version 100\nprecision mediump float;\n"
                            "void main() { vec4 v = gl_FragCoord; gl_FragColor = v * v + 4096.; }"},
         (Draw){0});
    expect(0, 0, 4096.25F, 4096.25F, 4096.25F, 4097);
}
END_TEST

START_TEST(a_refusal_quotes_the_driver) {
    ck_assert(
        !load(&(g2c_pass){.glsl = DESKTOP "void main() { color = absent; }"}, (BlockShape){0}));
    ck_assert_int_eq(error.status, G2C_BAD_INPUT);
    ck_assert(strstr(error.text, "absent"));
}
END_TEST

START_TEST(regions_and_discards_leave_the_rest) {
    g2c_pass pass = {.glsl = DESKTOP
                     "void main() { if (gl_FragCoord.x > 3) discard; color = gl_FragCoord; }",
                     .discards = true};
    draw_as(pass, (Draw){.region = {1, 1, 3, 1}}, _i ? (BlockShape){8, 8} : (BlockShape){0});
    expect(2, 1, 2.5F, 1.5F, 0.5F, 1);
    expect(3, 1, UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED);
    expect(2, 0, UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED);
}
END_TEST

START_TEST(an_es_shader_runs_timed_as_a_compute_shader) {
    double seconds = 0;
    draw_as((g2c_pass){.glsl = ES3 "layout(location = 0) out highp vec4 color;\n"
                                   "void paint(out vec4 buffer) { buffer = gl_FragCoord; }\n"
                                   "void main() { paint(color); }"},
            (Draw){.seconds = &seconds, .repeats = 2}, (BlockShape){2, 2});
    expect(4, 2, 4.5F, 2.5F, 0.5F, 1);
    ck_assert(seconds > 0);
}
END_TEST

#define FIELD(field, glsl_type, kind, row_count, column_count)                                     \
    .type = (glsl_type), .scalar = (kind), .rows = (row_count), .columns = (column_count),         \
    .offset = offsetof(struct Values, field), .stride = sizeof values.field[0],                    \
    .count = COUNT(values.field)

static const struct Values {
    float matrix[1][6], pairs[2][2], step[1][2];
    bool flags[1][2];
    double wide[1];
    int whole[1];
} values = {{{1, 2, 3, 4, 5, 6}}, {{1, 2}, {3, 4}}, {{10, 100}}, {{false, true}}, {0.25}, {-7}};

START_TEST(uniforms_arrive) {
    const char *block = _i ? "B" : NULL;
    const g2c_uniform uniforms[] = {
        {"m", FIELD(matrix, "mat2x3", G2C_FLOAT, 3, 2), .block = block},
        {"pairs", FIELD(pairs, "vec2", G2C_FLOAT, 2, 1), .block = block},
        {"flags", FIELD(flags, "bvec2", G2C_BOOL, 2, 1), .block = block},
        {"wide", FIELD(wide, "double", G2C_DOUBLE, 1, 1), .block = block},
    };
#define MEMBERS "uniform mat2x3 m; uniform vec2 pairs[2]; uniform bvec2 flags; uniform double wide;"
#define MAIN "void main() { color = vec4(m[1][0], pairs[1].x, flags.y && !flags.x, wide); }"
    const char *texts[] = {DESKTOP MEMBERS MAIN, DESKTOP "uniform B {" MEMBERS "};" MAIN,
                           DESKTOP "layout(std140, row_major) uniform B {" MEMBERS "};" MAIN};
    draw((g2c_pass){.glsl = texts[_i], .uniforms = uniforms, .uniform_count = COUNT(uniforms)},
         (Draw){.uniforms = &values});
    expect(0, 0, 4, 3, 1, 0.25F);
}
END_TEST

START_TEST(in_variables_are_fed) {
    g2c_uniform uniforms[] = {
        {"uv", FIELD(step, "vec2", G2C_FLOAT, 2, 1), .varying = true},
        {"uv step", FIELD(step, "vec2", G2C_FLOAT, 2, 1), .role = G2C_ROLE_VARYING_STEP},
        {"n", FIELD(whole, "int", G2C_INT, 1, 1), .varying = true},
        {"pairs", FIELD(pairs, "vec2", G2C_FLOAT, 2, 1), .varying = true},
    };
#define FED "void main() { color = vec4(round(uv), n, pairs[1].y); }"
    const char *texts[] = {
        ES3 "out vec4 color; in vec2 uv; flat in int n; flat in vec2 pairs[2];" FED,
        DESKTOP "layout(location = 3) in vec2 uv; layout(location = 1) flat in int n;"
                "layout(location = 6) in vec2 pairs[2];" FED,
        DESKTOP "in Data { vec2 uv; flat int n; vec2 pairs[2]; };" FED};
    draw((g2c_pass){.glsl = texts[_i], .uniforms = uniforms, .uniform_count = COUNT(uniforms)},
         (Draw){.uniforms = &values});
    expect(2, 1, 35, 250, -7, 4);
}
END_TEST

START_TEST(any_output_can_be_kept) {
    static const g2c_output outputs[] = {
        {"color", "vec4", 0}, {"n", "ivec2", 1}, {"f", "float", 3}};
    g2c_pass pass = {.glsl =
                         ES3 "layout(location = 0) out vec4 color;"
                             "layout(location = 1) out ivec2 n; layout(location = 3) out float f;"
                             "void main() { color = vec4(2); n = ivec2(-3, 4); f = 5.; }",
                     .outputs = outputs,
                     .output_count = COUNT(outputs)};
    draw(pass, (Draw){.opaque = true});
    expect(0, 0, 2, 2, 2, 1);
    draw(pass, (Draw){.output = 1});
    expect(0, 0, -3, 4, 0, 1);
    draw(pass, (Draw){.output = 2});
    expect(0, 0, 5, 0, 0, 1);
}
END_TEST

/* Each reads the last texel of a texture whose texels count up from 1. */
#define SAMPLE(type, call) DESKTOP "uniform " type " s; void main() { color = vec4(" call "); }"
static const struct {
    TextureInfo info;
    const char *glsl;
    float red;
} samplers[] = {
    {{G2C_SHAPE_1D, false, TEXEL_RGBA32F, 2, 1, 1, .mipmapped = false},
     SAMPLE("sampler1D", "texture(s, .9)"),
     2},
    {{G2C_SHAPE_1D, true, TEXEL_RGBA32F, 2, 1, 3, .mipmapped = false},
     SAMPLE("sampler1DArray", "texture(s, vec2(.9, 2))"),
     6},
    {{G2C_SHAPE_2D, true, TEXEL_RGBA32I, 2, 2, 3, .mipmapped = false},
     SAMPLE("isampler2DArray", "texture(s, vec3(.9, .9, 2))"),
     12},
    {{G2C_SHAPE_RECT, false, TEXEL_RGBA32F, 3, 2, 1, .mipmapped = false},
     SAMPLE("sampler2DRect", "texture(s, vec2(2.5, 1.5))"),
     6},
    {{G2C_SHAPE_3D, false, TEXEL_RGBA32UI, 2, 2, 2, .mipmapped = false},
     SAMPLE("usampler3D", "texture(s, vec3(.9))"),
     8},
    {{G2C_SHAPE_CUBE, false, TEXEL_RGBA32F, 1, 1, 6, .mipmapped = false},
     SAMPLE("samplerCube", "texture(s, vec3(0, 0, -1))"),
     6},
    {{G2C_SHAPE_CUBE, true, TEXEL_RGBA32F, 1, 1, 12, .mipmapped = false},
     SAMPLE("samplerCubeArray", "texture(s, vec4(0, 0, -1, 1))"),
     12},
    {{G2C_SHAPE_2D, false, TEXEL_DEPTH32F, 1, 1, 1, .mipmapped = false},
     SAMPLE("sampler2DShadow", "texture(s, vec3(.5)) + 2 * texture(s, vec3(1.5))"),
     1},
};

START_TEST(every_sampler_kind_reads) {
    const TextureInfo *info = &samplers[_i].info;
    union {
        float real;
        int whole;
    } texels[12][4] = {0};
    for (int i = 0; i < 12; i++) {
        if (info->format == TEXEL_RGBA32I || info->format == TEXEL_RGBA32UI)
            texels[i][0].whole = i + 1;
        else
            texels[i][0].real = (float)i + 1;
    }
    g2c_uniform uniform = {"s", .shape = info->shape, .count = 1,
                           .shadow = info->format == TEXEL_DEPTH32F};
    Binding binding = {&uniform, .texture = gl->ops->create_texture(gl, info, &error)};
    ck_assert_msg(binding.texture && gl->ops->upload(gl, binding.texture, 0, texels, &error), "%s",
                  error.text);
    g2c_pass pass = {.glsl = samplers[_i].glsl, .uniforms = &uniform, .uniform_count = 1};
    draw(pass, (Draw){.uniforms = &values, .bindings = &binding, .binding_count = 1});
    ck_assert_float_eq(picture[0][0][0], samplers[_i].red);
    draw(pass, (Draw){.uniforms = &values});
    ck_assert_float_eq(picture[0][0][0], 0);
    backend_free_texture(gl, binding.texture);
}
END_TEST

static void *draw_elsewhere(void *unused) {
    draw((g2c_pass){.glsl = versions[0]}, (Draw){0});
    return unused;
}

START_TEST(another_thread_can_take_over) {
    pthread_t thread;
    ck_assert(pthread_create(&thread, NULL, draw_elsewhere, NULL) == 0);
    pthread_join(thread, NULL);
    expect(0, 0, 0.5F, 0.5F, 0.5F, 1);
}
END_TEST

static void close_gl(void) {
    backend_close(gl);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_gl, close_gl);
    tcase_add_loop_test(tests, every_version_runs, 0, COUNT(versions));
    tcase_add_test(tests, medium_precision_is_full_as_in_a_desktop_browser);
    tcase_add_test(tests, a_refusal_quotes_the_driver);
    tcase_add_loop_test(tests, regions_and_discards_leave_the_rest, 0, 2);
    tcase_add_test(tests, an_es_shader_runs_timed_as_a_compute_shader);
    tcase_add_loop_test(tests, uniforms_arrive, 0, 3);
    tcase_add_loop_test(tests, in_variables_are_fed, 0, 3);
    tcase_add_test(tests, any_output_can_be_kept);
    tcase_add_loop_test(tests, every_sampler_kind_reads, 0, COUNT(samplers));
    tcase_add_test(tests, another_thread_can_take_over);
}

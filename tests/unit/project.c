/* Telling dialects apart, reading ShaderToy's JSON, and what is refused. */
#include "tests/unit/unit.h"
#include "translator/glsl2cuda.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define IMAGE "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }"
#define MAIN "void main() { gl_FragColor = vec4(1); }"

/* In these texts, an apostrophe stands for a double quote. */
static g2c_result *check_text(const char *text) {
    char quoted[2048];
    ck_assert_int_lt(snprintf(quoted, sizeof quoted, "%s", text), sizeof quoted);
    for (char *c = quoted; (c = strchr(c, '\''));)
        *c = '"';
    g2c_result *result =
        g2c_translate("test", quoted, strlen(quoted), &(g2c_options){.check_only = true});
    ck_assert_ptr_nonnull(result);
    return result;
}

static g2c_result *check_valid_text(const char *text) {
    g2c_result *result = check_text(text);
    ck_assert_msg(result->ok, "%s", result->messages[0].text);
    return result;
}

static const struct {
    const char *dialect, *text;
} dialects[] = {
    {"shadertoy", IMAGE},
    {"shadertoy", "#define E mainImage\nvoid E(out vec4 c, vec2 p) {}"},
    {"shadertoy", "void main() { gl_FragColor = vec4(iGlobalTime); }"},
    {"shadertoy", "vec2 mainSound(float t) { return vec2(t); }"},
    {"shadertoy", "vec4 transition(vec2 p) { return p.xyxy; }" IMAGE},
    {"shadertoy", "/* {'INPUTS': []} */" IMAGE},
    {"plain", MAIN},
    {"plain", "centroid in vec2 uv; flat in int n; float smooth(float flat) { return flat; }" MAIN},
    {"plain", "// mainImage u_time\n#if 0\nuniform float time;\n#endif\n" MAIN},
    {"plain", "void main() { float r = 1., t = r; gl_FragColor = vec4(t); }"},
    {"plain", "out vec4 o; void main() { o = vec4(1u); }"},
    {"sandbox", "uniform highp float a, time;" MAIN},
    {"sandbox", "uniform float time; void main() { float a, iTime = time; }"},
    {"glslviewer", "uniform vec2 u_resolution;" MAIN},
    {"bonzomatic", "#version 410 core\nuniform float fGlobalTime; out vec4 c; void main() {}"},
    {"transition", "vec4 transition(vec2 p) { return getToColor(p); }"},
    {"isf", "/*{'CREDIT':\xC2\xA0'Ren\xE9\n\tand co.', 'INPUTS': []}*/" MAIN},
    {"isf", "/*{}*/ void main() { gl_FragColor = vec4(TIME); }"},
    {"twigl", "for (int i; i < 2; i++) if (t > 1.) { o.x++; } else if (t > 0.) { o.y++; }"},
    {"twigl", "{ gl_FragColor = FC / r.x; }"},
    {"twigl", "void main() { o = vec4(t); }"},
    {"twigl", "uniform vec2 r; out vec4 o; void main() { o = r.xyxy; }"},
};

START_TEST(tells_the_dialect) {
    g2c_result *result = check_valid_text(dialects[_i].text);
    ck_assert_str_eq(result->dialect, dialects[_i].dialect);
    g2c_free(result);
}
END_TEST

static const struct {
    const char *code, *text;
} refusals[] = {
    {"empty-file", " \n"},
    {"api-error", "{'Error': 'Shader not found'}"},
    {"empty-export", "[]"},
    {"not-a-shader", "{'name': 'package'}"},
    {"bad-json", "{'Shader': {'renderpass': ["},
    {"bad-export", "{'renderpass': []}"},
    {"bad-export", "{'renderpass': [{'type': 'image'}]}"},
    {"bad-export", "{'renderpass': [{'type': 'image', 'code': ''}, {'type': 'mesh', 'code': ''}]}"},
    {"bad-input", "{'renderpass': [{'type': 'image', 'code': '', 'inputs': [{'channel': 4, "
                  "'type': 'texture'}]}]}"},
    {"bad-directive", "#iChannel4 'self'\n" IMAGE},
    {"bad-directive", "#iChannel0::WrapMode 'Sideways'\n" IMAGE},
    {"bad-directive", "#iUniform float\n" IMAGE},
    {"remote-input", "#iChannel0 'https://example.com/a.png'\n" IMAGE},
    {"missing-module", "#pragma glslify: a = require(./no-such-module)\n" MAIN},
    {"bad-header", "/*{'INPUTS': [{'NAME': 'a; float b', 'TYPE': 'float'}]}*/" MAIN},
    {"bad-header", "/*{'INPUTS': [], 'PASSES': [{'WIDTH': '$WIDTH +'}]}*/" MAIN},
    {"unsupported", "/*{'INPUTS': []}*/ varying vec2 left;" MAIN},
};

START_TEST(refuses) {
    g2c_result *result = check_text(refusals[_i].text);
    ck_assert(!result->ok);
    ck_assert_str_eq(result->messages[0].code, refusals[_i].code);
    g2c_free(result);
}
END_TEST

START_TEST(orders_and_connects_the_passes) {
    g2c_result *result = check_valid_text(
        "{'info': {'name': 'T', 'username': 'U'}, 'renderpass': ["
        "{'type': 'image', 'code': '" IMAGE "', 'inputs': ["
        "  {'channel': 2, 'type': 'cubemap', 'id': '4dX3Rr', 'sampler': {'filter': 'linear'}},"
        "  {'channel': 0, 'ctype': 'buffer', 'id': 258, 'sampler': {'wrap': 'clamp'}},"
        "  {'channel': '1', 'ctype': 'volume', 'src': '/a.bin', 'sampler': {'vflip': 'true'}}]},"
        "{'type': 'cubemap', 'outputs': [{'id': 41}],"
        "  'code': 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) {}'},"
        "{'type': 'buffer', 'outputs': [{'id': 'XsXGR8'}], 'code': '" IMAGE "'},"
        "{'type': 'sound', 'code': 'vec2 mainSound(int s, float t) { return vec2(t); }'}]}");
    static const char *const names[] = {"Sound", "Buffer B", "Cube A", "Image"};
    ck_assert_uint_eq(result->pass_count, COUNT(names));
    for (int i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(result->passes[i].name, names[i]);
    const g2c_input *inputs = result->passes[3].inputs;
    ck_assert(inputs[0].kind == G2C_INPUT_PASS && inputs[0].pass == 1);
    ck_assert(inputs[0].wrap == G2C_WRAP_CLAMP && inputs[0].filter == G2C_FILTER_NEAREST);
    ck_assert(inputs[1].kind == G2C_INPUT_VOLUME && inputs[1].shape == G2C_SHAPE_3D &&
              !inputs[1].vflip);
    ck_assert(inputs[2].kind == G2C_INPUT_PASS && inputs[2].pass == 2);
    ck_assert(inputs[2].shape == G2C_SHAPE_CUBE && inputs[2].filter == G2C_FILTER_LINEAR);
    ck_assert_int_eq(inputs[3].kind, G2C_INPUT_NONE);
    ck_assert_str_eq(result->author, "U");
    g2c_free(result);
}
END_TEST

START_TEST(counts_lines_within_a_tab) {
    g2c_result *result = check_text("{'renderpass': [{'type': 'common', 'code': '\\n\\n\\n'},"
                                    "{'type': 'image', 'code': '\\nfloat a = b;" IMAGE "'}]}");
    ck_assert_str_eq(result->messages[0].pass, "Image");
    ck_assert_uint_eq(result->messages[0].line, 2);
    g2c_free(result);
}
END_TEST

START_TEST(lets_no_export_read_files) {
    static const char *const lines[] = {"#include \\'other.glsl\\'",
                                        "#iChannel0 \\'file://other.glsl\\'"};
    char text[256];
    snprintf(text, sizeof text, "{'renderpass': [{'type': 'image', 'code': '%s\\n" IMAGE "'}]}",
             lines[_i]);
    g2c_result *result = check_text(text);
    ck_assert(!result->ok);
    ck_assert_str_ne(result->messages[0].code, "unreadable-file");
    ck_assert_uint_eq(result->messages[0].line, 1);
    g2c_free(result);
}
END_TEST

START_TEST(gives_samplers_channels_in_order) {
    g2c_result *result = check_valid_text("uniform samplerCube sky; uniform sampler2D wall;" MAIN);
    const g2c_pass *pass = result->passes;
    ck_assert_uint_eq(pass->input_count, 2);
    for (unsigned i = 0; i < 2; i++)
        ck_assert(pass->uniforms[i].role == G2C_ROLE_CHANNEL && pass->uniforms[i].channel == i);
    ck_assert(pass->inputs[0].shape == G2C_SHAPE_CUBE && pass->inputs[1].shape == G2C_SHAPE_2D);
    g2c_free(result);
}
END_TEST

START_TEST(evaluates_size_formulas) {
    g2c_pass pass = {.width = "max(floor($WIDTH / 3), 2) * (1 + 1) - -1",
                     .height = "$HEIGHT - 1000"};
    unsigned width = 100, height = 50;
    g2c_pass_size(&pass, NULL, &width, &height);
    ck_assert_uint_eq(width, 67);
    ck_assert_uint_eq(height, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tells_the_dialect, 0, COUNT(dialects));
    tcase_add_loop_test(tests, refuses, 0, COUNT(refusals));
    tcase_add_test(tests, orders_and_connects_the_passes);
    tcase_add_test(tests, counts_lines_within_a_tab);
    tcase_add_loop_test(tests, lets_no_export_read_files, 0, 2);
    tcase_add_test(tests, gives_samplers_channels_in_order);
    tcase_add_test(tests, evaluates_size_formulas);
}

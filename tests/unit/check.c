/* The checker's verdicts, by default and under --pedantic. */
#include "tests/unit/unit.h"
#include "translator/glsl2cuda.h"

#include <stdio.h>

#define REQUIRE(name) "#extension GL_" #name " : require\n"

/* The code of the first error, or "" for none. */
static const struct {
    const char *version, *globals, *statements, *lenient, *pedantic;
} verdicts[] = {
    {"300 es", "uniform B { in highp float a; };", "", "bad-qualifier", "bad-qualifier"},
    {"330", "in B { uniform float a; };", "", "bad-qualifier", "bad-qualifier"},
    {"330", "uniform B { uniform float a; }; in C { smooth in float b; };", "", "", ""},
    {"330", "uniform B { float a; } B;", "", "", "redeclared"},
    {"330", "uniform B { float a; }; void B() {}", "", "", "redeclared"},
    {"330", "uniform B { float a; };", "float B;", "", ""},
    {"310 es", "uniform B { int a; } b[2][2];", "", "", "bad-declaration"},
    {"430", "uniform B { int a; } b[2][2];", "", "", ""},
    {"300 es", "uniform sampler3D s;", "", "", "no-precision"},
    {"300 es", "precision lowp sampler3D; uniform sampler3D s; uniform sampler2D t;", "", "", ""},
    {"300 es", "precision lowp sampler3D; uniform isampler3D s;", "", "", "no-precision"},
    {"100", "uniform sampler3D s;", "", "", "undeclared-name"},
    {"110", "uniform sampler2DRect s;", "", "", ""},
    {"330", "", "int, a; a = 1;", "", ""},
    {"330", "struct S { int, a; };", "", "syntax", "syntax"},
    {"330", "#define QUOTE(x) #x", "", "", "stray-character"},
    {"430", "layout(location = 0) uniform mat2 a[2]; layout(location = 2) uniform int b;", "", "",
     ""},
    {"430", "layout(location = 0) uniform mat2 a[3]; layout(location = 2) uniform int b;", "", "",
     "bad-interface"},
    {"120", "", "gl_FragColor = gl_Fog.color;", "unsupported", "unsupported"},
    {"120", "float a[]; uniform int i;", "a[i] = 1.0;", "bad-array-size", "bad-array-size"},
    {"120", "float a[];", "a[0] = float(a.length());", "bad-array-size", "bad-array-size"},
    {"120", "", "float a[]; a[2] = 1.0; float a[2];", "bad-array-size", "bad-array-size"},
    {"120", "", "float a[]; float a[2]; float a[2];", "redeclared", "redeclared"},
    {"120", "float a[];", "a[2000000000] = 1.0;", "too-large", "too-large"},
    {"300 es", "uniform int a; int b = a;", "", "", "not-in-version"},
    {"300 es", REQUIRE(EXT_shader_non_constant_global_initializers) "uniform int a; int b = a;", "",
     "", ""},
    {"300 es", REQUIRE(NV_shader_noperspective_interpolation) "noperspective in highp vec2 a;", "",
     "", ""},
    {"300 es", REQUIRE(OES_sample_variables), "gl_SampleMask[0] = gl_SampleID;", "", ""},
    {"300 es", REQUIRE(EXT_separate_shader_objects) "layout(location = 1) in highp vec2 a;", "", "",
     ""},
    {"310 es", REQUIRE(OES_texture_cube_map_array) "uniform highp samplerCubeArray s;", "", "", ""},
    {"130", REQUIRE(ARB_sample_shading), "gl_NumSamples;", "", ""},
    {"150", REQUIRE(ARB_fragment_layer_viewport), "gl_Layer + gl_ViewportIndex;", "", ""},
    {"130", "out vec4 a;", "gl_FragColor = a = vec4(0);", "bad-interface", "bad-interface"},
    {"300 es", "int a[];", "", "bad-declaration", "bad-declaration"},
};

static void expect_code(const char *text, int size, bool pedantic, const char *code) {
    g2c_options options = {.dialect = "plain", .pedantic = pedantic, .no_warnings = true};
    g2c_result *result = g2c_translate("test.frag", text, (size_t)size, &options);
    ck_assert_str_eq(result->ok ? "" : result->messages[0].code, code);
    g2c_free(result);
}

START_TEST(judges) {
    char text[512];
    int size = snprintf(text, sizeof text, "#version %s\n%s\nvoid main() { %s }\n",
                        verdicts[_i].version, verdicts[_i].globals, verdicts[_i].statements);
    expect_code(text, size, false, verdicts[_i].lenient);
    expect_code(text, size, true, verdicts[_i].pedantic);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, judges, 0, sizeof verdicts / sizeof *verdicts);
}

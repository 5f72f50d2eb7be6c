/* The table of built-ins, its reference values, and the header's pieces. */
#include "compat-header/pieces.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first overload with `count` parameters that starts with that type. */
static const BuiltinOverload *overload(const char *name, const char *type, size_t count) {
    size_t total;
    const BuiltinOverload *all = builtin_find(name, &total);
    for (size_t i = 0; i < total; i++)
        if (all[i].parameters[0].type == glsl_type_named(type) && all[i].parameter_count == count)
            return &all[i];
    ck_abort_msg("no %s(%s, ...)", name, type);
    return NULL;
}

START_TEST(type_ids_match_the_types) {
    for (size_t id = 1; id < glsl_type_count; id++) {
        const GlslType *type = &glsl_types[id];
        ck_assert_int_eq(glsl_type_id(type->scalar, type->rows, type->columns),
                         type->shape ? 0 : id);
    }
    ck_assert_str_eq(glsl_types[glsl_type_id(SCALAR_FLOAT, 3, 2)].name, "mat2x3");
    ck_assert_int_eq(glsl_type_id(SCALAR_INT, 2, 2), 0);
}

START_TEST(overloads_have_their_versions) {
    size_t count;
    ck_assert_ptr_null(builtin_find("lerp", &count));
    ck_assert_ptr_null(builtin_find("zzz", &count));
    ck_assert_int_eq(overload("abs", "float", 1)->es_since, 100);
    ck_assert_int_eq(overload("abs", "int", 1)->es_since, 300);
    ck_assert_int_eq(overload("abs", "double", 1)->desktop_since, 400);
    ck_assert_int_eq(overload("texture2D", "sampler2D", 3)->es_until, 100);
    ck_assert_str_eq(overload("texture2DProjLodEXT", "sampler2D", 3)->cuda_name, "textureProjLod");
    ck_assert(overload("texture", "isampler3D", 2)->derivative);
    ck_assert(!overload("texture", "sampler2DRect", 2)->derivative);
    ck_assert(!overload("textureLod", "sampler2D", 3)->derivative);
}

static const struct {
    const char *name, *type;
    size_t count;
    double arguments[3][4], wanted[4];
} known[] = {
    {"mod", "float", 2, {{-1.5}, {2}}, {0.5}},
    {"smoothstep", "float", 3, {{3}, {1}, {1.5}}, {0.84375}},
    {"pow", "float", 2, {{-2}, {2}}, {4}},
    {"pow", "float", 2, {{-2}, {0.5}}, {NAN}},
    {"sqrt", "float", 1, {{2}}, {(float)M_SQRT2}},
    {"sqrt", "double", 1, {{2}}, {M_SQRT2}},
    {"inverse", "mat2", 1, {{1, 2, 3, 4}}, {-2, 1, 1.5, -0.5}},
    {"cross", "vec3", 2, {{1, 2, 3}, {4, 5, 6}}, {-3, 6, -3}},
    {"refract", "vec2", 3, {{1, 0}, {0, 1}, {2}}, {0, 0}},
    {"packHalf2x16", "vec2", 1, {{1.5, -3}}, {0xc2003e00}},
    {"packSnorm4x8", "vec4", 1, {{-2, 1, 0, 0.25}}, {0x20007f81}},
    {"unpackHalf2x16", "uint", 1, {{0x7bff0001}}, {0x1p-24, 65504}},
    {"bitfieldExtract", "int", 3, {{0xe0}, {4}, {4}}, {-2}},
    {"findMSB", "ivec3", 1, {{-1, -9, 8}}, {-1, 3, 3}},
    {"dFdx", "float", 1, {{7}}, {0}},
};

START_TEST(constants_have_known_values) {
    const BuiltinOverload *function = overload(known[_i].name, known[_i].type, known[_i].count);
    GlslValue arguments[3][4], result[4];
    for (size_t n = 0; n < function->parameter_count; n++)
        for (size_t i = 0; i < 4; i++) {
            double value = known[_i].arguments[n][i];
            bool real = glsl_types[function->parameters[n].type].scalar >= SCALAR_FLOAT;
            arguments[n][i] = real ? (GlslValue){.f = value} : (GlslValue){.u = (int64_t)value};
        }
    const GlslValue *pointers[] = {arguments[0], arguments[1], arguments[2]};
    ck_assert(builtin_evaluate(function, pointers, result));
    const GlslType *type = &glsl_types[function->result];
    for (int i = 0; i < type->rows * type->columns; i++) {
        double wanted = known[_i].wanted[i];
        if (type->scalar < SCALAR_FLOAT)
            ck_assert_uint_eq(result[i].u, (uint32_t)(int64_t)wanted);
        else
            ck_assert(isnan(wanted) ? isnan(result[i].f) : result[i].f == wanted);
    }
}

START_TEST(only_pure_functions_are_constant) {
    GlslValue zeros[16] = {{.f = 0}}, result[16];
    const GlslValue *arguments[] = {zeros, zeros, zeros, zeros, zeros, zeros};
    for (const BuiltinOverload *it = builtin_overloads;
         it < builtin_overloads + builtin_overload_count; it++) {
        bool pure = !glsl_types[it->parameters[0].type].shape && !strstr(it->name, "noise") &&
                    !strstr(it->name, "interpolate") &&
                    !it->parameters[it->parameter_count - 1].out;
        ck_assert_msg(builtin_evaluate(it, arguments, result) == pure, "%s", it->name);
    }
}

static void collect(void *context, const char *text, size_t size) {
    fwrite(text, 1, size, context);
}

START_TEST(pieces_hold_only_what_is_used) {
    HeaderUses *uses = calloc(1, header_uses_size());
    GlslTypeId vec3 = glsl_type_named("vec3");
    header_use_function(uses, 0, "normalize", &vec3, 1);
    header_use_function(uses, glsl_type_named("ivec3"), "zx", NULL, 0);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    header_write(uses, collect, out);
    fclose(out);
    const char *present[] = {"operator*(vec3 a, float b)", "dot(vec3 x", " zx()", "struct tvec2 {"};
    const char *absent[] = {
        "operator*(vec3 a, vec3", "operator*(float", "dot(vec2",   "double", " xz()",
        "set_zx(tvec2",           "struct tvec4 {",  "GlslSampler"};
    for (size_t i = 0; i < sizeof present / sizeof *present; i++)
        ck_assert_msg(strstr(text, present[i]), "%s is missing", present[i]);
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        ck_assert_msg(!strstr(text, absent[i]), "%s is there", absent[i]);
    free(text);
    free(uses);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, type_ids_match_the_types);
    tcase_add_test(tests, overloads_have_their_versions);
    tcase_add_loop_test(tests, constants_have_known_values, 0, sizeof known / sizeof *known);
    tcase_add_test(tests, only_pure_functions_are_constant);
    tcase_add_test(tests, pieces_hold_only_what_is_used);
}

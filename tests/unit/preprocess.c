/* The preprocessor. */
#include "tests/unit/syntax.h"
#include "translator/base/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *spelt(Preprocessed preprocessed) {
    Buffer text = {.cx = cx};
    for (size_t i = 0; i < preprocessed.count; i++)
        buffer_printf(&text, "%s%s", i ? " " : "", preprocessed.tokens[i].text->text);
    return buffer_text(&text);
}

static const char *expand(const char *text) {
    return spelt(read_text(text, false).preprocessed);
}

static const char *const expansions[][2] = {
    {"a+++b<<=0xE+1 1.e-3f .5.x", "a ++ + b <<= 0xE + 1 1.e-3f .5 . x"},
    {"bri\\\nght +\\\r\n= /\\\n/ gone \\\n // too\rx", "bright += x"},
    {"a\xC2\xA0"
     "b\xEF\xBB\xBF"
     "c /* \xFF **/ d",
     "a b c d"},
    {"#define A B\n#define B A x\nA B", "A x B x"},
    {"#define F(x) x*F(x)\nF(F(1))", "1 * F ( 1 ) * F ( 1 * F ( 1 ) )"},
    {"#define F(x) x\nF F\n(2) F", "F 2 F"},
    {"#define F(x) [x]\n#define G F\nG((a, b)) G()", "[ ( a , b ) ] [ ]"},
    {"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"},
    {"#define OPEN F(\n#define F(x) <x>\nOPEN 1)", "< 1 >"},
    {"#define F (x)\n#define G() 4\nF G()", "( x ) 4"},
    {"#define F(x) x\nF(\n#if 0\na\n#else\nb\n#endif\n)", "b"},
    {"#define N 1\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(x, N) K(x, N)", "xN x1"},
    {"#define J(a, b, c) [a##b##c]\nJ(,,) J(,x,) J(1,,2) J(+,=,) J(/,*,)",
     "[ ] [ x ] [ 12 ] [ += ] [ / * ]"},
    {"#if 1 + 2 * 3 == 7 && -7 / 2 == -3 && (1 << 4 | 010) == 0x18 && !~-1\na\n#endif", "a"},
    {"#if 0 && 1 / 0\n#elif MISSING\n#elif 2 > 1\na\n#elif 1 / 0\n#else\n#endif", "a"},
    {"#define D defined(D)\n#if D && !defined E\na\n#endif", "a"},
    {"#if 0\n#if (\n#else\nx\n#endif junk\n#bad\ndon't\n#else\na\n#endif", "a"},
    {"/* */ # /* */ define A 1\nA # A", "1 # 1"},
    {"#define L __LINE__\n#define F(x) x L\nF(\n__LINE__\n)", "4 5"},
    {"#line 20 3\n__LINE__ __FILE__", "20 3"},
    {"#version 120\n#line 20\n__LINE__ __VERSION__ GL_ES", "21 120 GL_ES"},
    {"#version 330\nGL_core_profile GL_ARB_gpu_shader5", "1 1"},
    {"#version 100\nGL_ES GL_OES_standard_derivatives", "1 1"},
    {"GL_FRAGMENT_PRECISION_HIGH GL_EXT_frag_depth", "1 GL_EXT_frag_depth"},
};

START_TEST(expands) {
    ck_assert_str_eq(expand(expansions[_i][0]), expansions[_i][1]);
    ck_assert_str_eq(complaints(), "");
}

static const Verdict verdicts[] = {
    {"\n/* a\nb", "2:unterminated-comment", NULL},
    {"#if 1\n#if 0\n#endif", "1:unterminated-conditional", NULL},
    {"#endif\n#if 0\n#else\n#elif 1\n#endif", "1:unmatched-directive 4:unmatched-directive", NULL},
    {"#if 1.5\n#elif 1 / 0\n#endif", "1:directive-expression 2:directive-expression", NULL},
    {"#if (1\n#elif 1 1\n#endif", "1:directive-expression 2:directive-expression", NULL},
    {"#if MISSING\n#endif", "", "1:directive-expression"},
    {"#version 330\n#if MISSING\n#endif", "", NULL},
    {"#if 1\n#endif X", "(2:extra-tokens)", "2:extra-tokens"},
    {"#define A 1+2\n#define A 1+2\n#define A 1 + 2", "(3:macro-redefined)", "3:macro-redefined"},
    {"#define GL_MINE\n#undef __LINE__", "", "1:reserved-macro 2:reserved-macro"},
    {"#define J(a) a##1", "", "1:token-pasting"},
    {"#define F(a, a)\n#define G(a\n#define 1", "1:macro-parameter 2:macro-parameter 3:macro-name",
     NULL},
    {"#define F(a)\nF(1, 2)\nF(", "2:macro-argument-count 3:unterminated-macro-call", NULL},
    {"#error stop\n#defin A", "1:error-directive 2:unknown-directive", NULL},
    {"#version 300", "1:unknown-version", NULL},
    {"x\n#version 300 es", "2:misplaced-version", NULL},
    {"#define A\n#version 300 es", "", "2:misplaced-version"},
    {"#extension GL_no : enable\n#extension GL_no : require",
     "(1:unsupported-extension) 2:unsupported-extension", NULL},
    {"#extension all : enable", "1:bad-extension", NULL},
    {"x\n#extension all : warn", "", "2:misplaced-extension"},
    {"#define F(a,) a\n#define G(,)", "2:macro-parameter", "1:macro-parameter 2:macro-parameter"},
    {"a\n// C:\\\nb", "(2:multi-line-comment)", NULL},
    {"// \\\r\n // \\\r\n b", "(2:multi-line-comment)", NULL},
    {"// a \\\n  // b \\\n\n#if 0\n// \\\nc\n#endif\n// \\", "", NULL},
    {"#extension GL_GOOGLE_cpp_style_line_directive : require\n#line 7 \"a.glsl\"", "", NULL},
    {"#include \"no such file\"", "1:include-not-found", NULL},
};

START_TEST(judges) {
    check_verdict(verdicts[_i], false);
}

START_TEST(applies_defines_in_order) {
    static const g2c_define defines[] = {{"A", "1"}, {"F(x)", "x\nA"}, {"B", "2"}, {"B", NULL}};
    options.defines = defines;
    options.define_count = COUNT_OF(defines);
    ck_assert_str_eq(expand("F(B)"), "B 1");
}

START_TEST(starts_each_run_without_macros) {
    ck_assert_str_eq(expand("#define A 1\nA"), "1");
    ck_assert_str_eq(expand("A"), "A");
}

START_TEST(hangs_each_comment_on_one_token) {
    Preprocessed result =
        read_text(
            "#define T(x) x /*1*/ x //2\n#define E\n#if 0\n//no\n#endif\n/*3*/ E T(/*4*/a) b\n\n//5",
            false)
            .preprocessed;
    ck_assert_ptr_nonnull(result.tokens);
    Buffer seen = {.cx = cx};
    for (const Token *token = result.tokens; token <= result.tokens + result.count; token++) {
        for (const Trivia *trivia = token->trivia; trivia; trivia = trivia->next)
            buffer_printf(&seen, "%s%.*s|", trivia->after_blank_line ? "^" : "",
                          (int)trivia->at.length, trivia->at.source->text + trivia->at.offset);
        buffer_put(&seen, token->text->text);
    }
    ck_assert_str_eq(
        buffer_text(&seen),
        "#define T(x) x /*1*/ x|//2|#define E|#if 0\n//no\n#endif|/*3*/|aa/*4*/|b^//5|");
}

START_TEST(places_tokens_where_the_author_sees_them) {
    const Token *tokens =
        read_text("#define A\\\n 1\n#define F(x) A x\n\nF(y)", false).preprocessed.tokens;
    ck_assert_ptr_nonnull(tokens);
    ck_assert_str_eq(tokens[0].at.source->text + tokens[0].at.offset, "F(y)");
    ck_assert_str_eq(tokens[0].at.expansion->name->text, "A");
    ck_assert_str_eq(tokens[0].at.expansion->outer->name->text, "F");
    ck_assert(tokens[0].starts_line && tokens[0].after_blank_line);
    ck_assert_str_eq(tokens[1].at.source->text + tokens[1].at.offset, "y)");
    ck_assert_ptr_null(tokens[1].at.expansion);
}

START_TEST(prints_text_that_reads_the_same) {
    Outcome outcome =
        read_text("#version 450\n#define M -t\n#define T(x) x\nt-M;\n  T(a)T(b)", false);
    ck_assert_str_eq(preprocessed_text(cx, &outcome.preprocessed), "#version 450\nt- -t;\n  a b\n");
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(includes_files) {
    char folder[] = "/tmp/glsl2cuda-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && mkdir("lib", 0700) == 0);
    write_file("lib/a.glsl", "#pragma once\na\n#include \"b.glsl\"");
    write_file("lib/b.glsl", "b");
    write_file("self.glsl", "#include \"self.glsl\"");
    options.include_dirs = (const char *const[]){"lib"};
    options.include_dir_count = 1;
    const char *text = expand("#include \"./lib/a.glsl\"\n#include <a.glsl>\n#include <b.glsl>\nc");
    uint32_t dependencies = cx->dependencies.count;
    read_text("#include \"self.glsl\"", false);
    ck_assert(!remove("lib/a.glsl") && !remove("lib/b.glsl") && !remove("self.glsl"));
    ck_assert(!remove("lib") && !remove(folder));
    ck_assert_str_eq(text, "a b b c");
    ck_assert_uint_eq(dependencies, 3);
    ck_assert_str_eq(complaints(), "1:include-too-deep");
}

START_TEST(refuses_devices_as_includes) {
    read_text("#include \"/dev/null\"", false);
    ck_assert_str_eq(complaints(), "1:unreadable-file");
}

static const char *macro_chain(int length, const char *link) {
    Buffer text = {.cx = cx};
    buffer_put(&text, "#define M0 x\n");
    for (int i = 1; i < length; i++)
        buffer_printf(&text, "#define M%d M%d%s%d\n", i, i - 1, link, i - 1);
    buffer_printf(&text, "M%d", length - 1);
    return buffer_text(&text);
}

START_TEST(limits_the_depth_of_macros) {
    read_text(macro_chain(LIMIT_MACRO_DEPTH, " "), false);
    ck_assert_str_eq(complaints(), "");
    read_text(macro_chain(LIMIT_MACRO_DEPTH + 1, " "), false);
    ck_assert_str_eq(cx->messages.items[0].code, "macro-too-deep");
}

START_TEST(limits_the_growth_of_macros) {
    ck_assert_uint_eq(read_text(macro_chain(21, " M"), false).preprocessed.count, 1 << 20);
    read_text(macro_chain(60, " M"), false);
    ck_assert_str_eq(complaints(), "61:macro-too-large");
}

START_TEST(limits_the_number_of_tokens) {
    read_text(repeat(";", LIMIT_TOKENS + _i), false);
    ck_assert_str_eq(complaints(), _i ? "1:too-many-tokens" : "");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, expands, 0, COUNT_OF(expansions));
    tcase_add_loop_test(tests, judges, 0, COUNT_OF(verdicts));
    tcase_add_test(tests, applies_defines_in_order);
    tcase_add_test(tests, starts_each_run_without_macros);
    tcase_add_test(tests, hangs_each_comment_on_one_token);
    tcase_add_test(tests, places_tokens_where_the_author_sees_them);
    tcase_add_test(tests, prints_text_that_reads_the_same);
    tcase_add_test(tests, includes_files);
    tcase_add_test(tests, refuses_devices_as_includes);
    tcase_add_test(tests, limits_the_depth_of_macros);
    tcase_add_test(tests, limits_the_growth_of_macros);
    tcase_add_loop_test(tests, limits_the_number_of_tokens, 0, 2);
}

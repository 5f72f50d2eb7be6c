/* The parser. */
#include "tests/unit/syntax.h"
#include "translator/base/limits.h"

#include <math.h>

static const Expr *parse_expression(const char *text) {
    Unit *unit = read_text(format_text(cx, "int x = (%s);", text), true).unit;
    ck_assert_msg(unit, "%s", complaints());
    return unit->decls.items[0]->declarators.items[0].initialiser;
}

/* In prefix form, with [] for each size of an array constructor. */
static const char *shape(const Expr *expr) {
    if (!expr->operands.count && expr->kind != EXPR_CALL)
        return expr->token->text->text;
    Buffer text = {.cx = cx};
    buffer_printf(&text, "(%s", expr->token->text->text);
    if (expr->kind == EXPR_CALL)
        buffer_put(&text, repeat("[]", (int)expr->call.sizes.count));
    FOR_EACH (operand, expr->operands)
        buffer_printf(&text, " %s", shape(*operand));
    buffer_put_char(&text, ')');
    return buffer_text(&text);
}

static const char *const shapes[][2] = {
    {"a - b - c * -d++", "(- (- a b) (* c (- (++ d))))"},
    {"a || b ^^ c && d | e ^ f & g", "(|| a (^^ b (&& c (| d (^ e (& f g))))))"},
    {"a == b < c << d + e", "(== a (< b (<< c (+ d e))))"},
    {"a = b += c, d", "(, (= a (+= b c)) d)"},
    {"a = b ? c, d : e ? f : g = h", "(= a (? b (, c d) (? e f (= g h))))"},
    {"f(void).xy[1].length()", "(length ([ (xy (f)) 1))"},
    {"float[][2](a, (b, c))", "(float[][] a (, b c))"},
};

START_TEST(binds_operators) {
    ck_assert_str_eq(shape(parse_expression(shapes[_i][0])), shapes[_i][1]);
}

static const struct {
    const char *text;
    g2c_scalar scalar;
    double value;
} numbers[] = {
    {"017", G2C_INT, 15},
    {"0xFFFFFFFF", G2C_INT, -1},
    {"2147483648", G2C_INT, INT32_MIN},
    {"4294967295U", G2C_UINT, UINT32_MAX},
    {"0x1f", G2C_INT, 31},
    {"0.1", G2C_FLOAT, 0.1F},
    {"09.5f", G2C_FLOAT, 9.5},
    {"1E3", G2C_FLOAT, 1000},
    {"43758.5453123", G2C_FLOAT, 43758.5453123F},
    {"16777217.000000001", G2C_FLOAT, 16777218},
    {".1lf", G2C_DOUBLE, 0.1},
    {"1e-99999999999999999999", G2C_FLOAT, 0},
    {"1e39", G2C_FLOAT, INFINITY},
};

START_TEST(reads_numbers) {
    const Expr *expr = parse_expression(numbers[_i].text);
    g2c_scalar scalar = expr->literal.scalar;
    GlslValue value = expr->literal.value;
    ck_assert_int_eq(scalar, numbers[_i].scalar);
    ck_assert((scalar == G2C_INT    ? value.i
               : scalar == G2C_UINT ? value.u
                                    : value.f) == numbers[_i].value);
}

static const struct {
    const char *text;
    DeclKind kind;
    unsigned declarators;
} declarations[] = {
    {"S[2] S, b[] = {{1}, {2,},};", DECL_VARIABLES, 2},
    {"struct { int a, b[2]; }, c;", DECL_VARIABLES, 1},
    {"const float;", DECL_VARIABLES, 0},
    {"vec3[2] f(const in float, int b[2]);", DECL_FUNCTION, 1},
    {"layout(std140, binding = 1 + 1) uniform B { int a; } b[2];", DECL_BLOCK, 1},
    {"precision highp float;", DECL_PRECISION, 0},
    {"invariant a;", DECL_QUALIFIERS, 1},
    {"invariant a, b, c;", DECL_QUALIFIERS, 3},
    {"layout(shared) uniform;", DECL_QUALIFIERS, 0},
};

START_TEST(reads_declarations_in_and_outside_functions) {
    const char *text = declarations[_i].text;
    Unit *unit = read_text(format_text(cx, "%s void g() { %s }", text, text), true).unit;
    ck_assert_msg(unit, "%s", complaints());
    const Decl *both[] = {unit->decls.items[0],
                          unit->decls.items[1]->body->statements.items[0]->decl};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        ck_assert_int_eq(both[i]->kind, declarations[_i].kind);
        ck_assert_uint_eq(both[i]->declarators.count, declarations[_i].declarators);
        ck_assert_uint_eq(span_location(both[i]->span).length, strlen(text));
    }
}

START_TEST(gives_else_to_the_nearest_if) {
    Unit *unit = read_text("void f() { for (; bool a = b; c) if (d) if (e); else; }", true).unit;
    ck_assert_msg(unit, "%s", complaints());
    const Stmt *loop = unit->decls.items[0]->body->statements.items[0];
    ck_assert(!loop->init && loop->decl && loop->step);
    ck_assert(!loop->body->otherwise && loop->body->body->otherwise);
}

static const Verdict verdicts[] = {
    {"float half, sample, double;", "", "1:reserved-word 1:reserved-word 1:reserved-word"},
    {"float packed, buffer, dmat2;", "", NULL},
    {"#version 100\nfloat uint, smooth, layout, case;\nfloat packed;", "", "3:reserved-word"},
    {"struct S { int vec2; };\nvoid mat3() {}", "1:reserved-word 2:reserved-word", NULL},
    {"sample in vec2 v;", "", "1:needs-version"},
    {"#version 120\nflat in vec2 v;", "2:needs-version", NULL},
    {"#version 110\nprecision highp float;", "", "2:needs-version"},
    {"#version 100\nfloat x = 1.0f;", "", "2:bad-number"},
    {"float x = 1f;", "", "1:bad-number"},
    {"int a = 08,\nb = 1x,\nc = 4294967296;", "1:bad-number 2:bad-number 3:bad-number", NULL},
    {"void f() {\na = b\nc = d;\ng()\nh();\nreturn\n}",
     "2:missing-semicolon 4:missing-semicolon 6:missing-semicolon", NULL},
    {"struct S { int a; }\nS f() { return S(1); }", "1:missing-semicolon", NULL},
    {"void f() {\nfor (int i = 0, i < 3; i++) { a; }\nif (a >) b; else c;\ng(1;\n}",
     "2:syntax 3:syntax 4:syntax", NULL},
    {"void f(int a int b) { a; }\nint c[] = {1 2};\nint d;\nint e\n", "1:syntax 2:syntax", NULL},
    {"void f() {\ndo a; b;\nc;\n}", "2:syntax", NULL},
    {"void f() { if (a) {\n}\nvoid g() { }\nvoid h() { }", "3:syntax", NULL},
    {"void f() {\n", "1:syntax", NULL},
    {"}\nint a;\nint b = $;", "1:syntax 3:stray-character", NULL},
    {"int a = (b)(c),\nd = e.f();", "1:not-callable 2:not-callable", NULL},
};

START_TEST(judges) {
    check_verdict(verdicts[_i], true);
}

static const char *const explanations[][2] = {
    {"int in = 1;", "'in' is a keyword, so it cannot be a name"},
    {"int a = (int)b;", "GLSL has no casts; write int(...)"},
    {"a = 1;", "only declarations may stand outside a function"},
    {"int a = f(1,);", "expected an expression before ')'"},
    {"int a = b[1;", "expected ']' before ';'"},
    {"void f() { a; else b; }", "'else' without an 'if' before it"},
    {"void f() { a;", "expected '}' at the end of the text"},
};

START_TEST(explains) {
    read_text(explanations[_i][0], true);
    ck_assert_str_eq(cx->messages.items[0].text, explanations[_i][1]);
}

static const struct {
    const char *start, *before, *middle, *after, *end;
    int most;
} nestings[] = {
    {"int a = ", "(", "1", ")", ";", LIMIT_BRACKET_DEPTH},
    {"int a = ", "1 + ", "1", "", ";", LIMIT_EXPRESSION_HEIGHT - 1},
    {"int a = ", "b ? 1 : ", "1", "", ";", LIMIT_EXPRESSION_HEIGHT - 1},
    {"void f() {", "if (a) b; else ", "c;", "", "}", LIMIT_STATEMENT_HEIGHT - 2},
    {"int a", "[1]", "", "", ";", LIMIT_ARRAY_DIMENSIONS},
};

START_TEST(limits_nesting) {
    const int most = nestings[_i].most, depths[] = {most, most + 1, 200000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        read_text(format_text(cx, "%s%s%s%s%s", nestings[_i].start,
                              repeat(nestings[_i].before, depths[i]), nestings[_i].middle,
                              repeat(nestings[_i].after, depths[i]), nestings[_i].end),
                  true);
        ck_assert_str_eq(complaints(), i ? "1:too-deep" : "");
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, binds_operators, 0, COUNT_OF(shapes));
    tcase_add_loop_test(tests, reads_numbers, 0, COUNT_OF(numbers));
    tcase_add_loop_test(tests, reads_declarations_in_and_outside_functions, 0,
                        COUNT_OF(declarations));
    tcase_add_test(tests, gives_else_to_the_nearest_if);
    tcase_add_loop_test(tests, judges, 0, COUNT_OF(verdicts));
    tcase_add_loop_test(tests, explains, 0, COUNT_OF(explanations));
    tcase_add_loop_test(tests, limits_nesting, 0, COUNT_OF(nestings));
}

/* The expressions of a random scene. */
#include "tests/random/scene.h"

static const char *const type_names[] = {NULL, "float", "vec2", "vec3"};

static const char *const of_any_size[] = {
    "($g + $g)",
    "($g - $1)",
    "($g * $1)",
    "($g * $c + $c)",
    "($c - $g)",
    "($g / (abs($g) + 0.3))",
    "($g / 4.0)",
    "(-$g)",
    "abs($g)",
    "floor($g * 2.3)",
    "fract($g)",
    "mod($g, 2.0)",
    "mod($g, abs($1) + 0.7)",
    "sin($g)",
    "cos($g * $c)",
    "sqrt(abs($g))",
    "exp(-abs($g))",
    "pow(abs($g), $T(0.45))",
    "min($g, $g)",
    "max($g, $c)",
    "clamp($g, 0.0, 1.0)",
    "clamp($g, -0.6, abs($k))",
    "smoothstep(0.25, 0.75, $g)",
    "smoothstep(0.5, 0.0, $g)",
    "mix($g, $g, $1)",
    "mix($g, $T($k), $z)",
    "mix($T($k), $g, $z)",
    "($z * $g * $k)",
    "($g + $k * $z)",
    "($g * $u)",
    "($? ? $g : $g)",
    "($? ? $g : $T($k))",
};
static const char *const scalars[] = {"dot($2, $2)",
                                      "length($3)",
                                      "distance($2, $2)",
                                      "$2.y",
                                      "$3.z",
                                      "atan($1, abs($1) + 0.2)",
                                      "log(abs($1) + 1.5)",
                                      "tanh($1)",
                                      "$k",
                                      "min($1, min($k, $k))",
                                      "max(max($k, $1), -$k)",
                                      "min(length($3) - $c, max($k, $1))",
                                      "max(0.0, mix($1 * 3.0 + $k, $1 - 0.5 * $k, $z) - 2.0)",
                                      "smoothstep(0.25, 0.0, abs($1 * 3.0 + 0.3 * $k))",
                                      "min($c, length(vec2($1 * 3.0, $k)))",
                                      "max($c, exp($1 * 2.0 - 2.0 + $k))",
                                      "smooth_min($1, $k)",
                                      "box($3, vec3(0.4, 0.7, 0.3))",
                                      "(float(int($1 * 3.0) / 2 % 5) + $1)",
                                      "hash(floor($2))"};
static const char *const pairs[] = {"vec2($1, $1)", "$3.zx", "($2 * turn($u))", "(turn($1) * $2)",
                                    "hash2(floor($2 * 1.7))"};
static const char *const triples[] = {"vec3($2, $1)", "vec3($1, $2)", "$2.xyx", "cross($3, $3)",
                                      "normalize(abs($3) + 0.1)"};
static const char *const costly[] = {"noise($2 * 3.1)", "noise($2 + $u)",
                                     "fbm($2, $n)",     "voronoi($2 * 2.2)",
                                     "field($3)",       "sin(exp(cos($1)) * atan($1))"};
static const char *const weights[] = {"step($1, $c)", "clamp($1 * 6.0, 0.0, 1.0)", "max($1, 0.0)",
                                      "smoothstep(0.25, 0.5, $1)", "float($?)"};
static const char *const conditions[] = {"($1 < $c)",  "($1 > $1)",         "($u > $c)",
                                         "($k <= $1)", "(iFrame % 2 == 0)", "(iMouse.z > 0.0)",
                                         "($? && $?)", "($? || $1 < $1)"};
static const char *const counts[] = {"2", "3", "5", "(iFrame % 3 + 1)"};

const Value *pick_value(Scene *s, ValueKind kind, unsigned size) {
    const Value *chosen = NULL;
    FOR_EACH (value, s->values)
        if (value->kind == kind && value->size == size && !(value->axes & ~s->axes) &&
            (!chosen || chance(&s->g, 45)))
            chosen = value;
    return chosen;
}

static const char *input(Scene *s) {
    static const char *const uniforms[] = {"iTime", "(iTime * 0.37)", "(iMouse.x / iResolution.x)",
                                           "(float(iFrame) * 0.11)"};
    static const char *const coordinates[][2] = {
        [ON_X] = {"(gl_FragCoord.x / iResolution.y)", "(gl_FragCoord.x * 0.07 - 0.9)"},
        [ON_Y] = {"(gl_FragCoord.y / iResolution.y)", "(0.6 - gl_FragCoord.y * 0.09)"}};
    Generator *g = &s->g;
    Axes axis = s->axes == ON_BOTH ? ON_X + below(g, 2) : s->axes;
    return axis && chance(g, 80) ? PICK(g, coordinates[axis]) : PICK(g, uniforms);
}

static const char *leaf(Scene *s, unsigned size) {
    static const char *const spread[] = {NULL, NULL, "vec2($1, $1)", "vec3($2, $1)"};
    Generator *g = &s->g;
    const Value *variable = chance(g, 75) ? pick_value(s, VALUE_VARIABLE, size) : NULL;
    const char *text = variable   ? variable->name
                       : size > 1 ? fill(s, spread[size], size, 0)
                                  : input(s);
    const Value *counter = chance(g, 40) ? pick_value(s, VALUE_COUNTER, 1) : NULL;
    return counter ? TEXT(g, "(%s + %s * %s)", text, counter->name, fill(s, "$c", 1, 0)) : text;
}

static const char *floats(Scene *s, unsigned size, int depth) {
    Generator *g = &s->g;
    if (depth < 0 || chance(g, 12))
        return leaf(s, size);
    Axes axes = s->axes;
    if (chance(g, 20))
        s->axes &= below(g, ON_BOTH);
    const Value *array = size == 1 && chance(g, 15) ? pick_value(s, VALUE_ARRAY, 1) : NULL;
    const char *pattern = array           ? TEXT(g, "%s[$i]", array->name)
                          : chance(g, 60) ? PICK(g, of_any_size)
                          : size == 1     ? PICK(g, scalars)
                          : size == 2     ? PICK(g, pairs)
                                          : PICK(g, triples);
    const char *text = fill(s, pattern, size, depth);
    s->axes = axes;
    return text;
}

/* Calls multiply the work of compiling and of running, so a shader has only so many. */
static const char *costly_float(Scene *s, int depth) {
    Generator *g = &s->g;
    if (!g->calls_left)
        return fill(s, "sin($1 * 1.9)", 1, depth);
    g->calls_left--;
    const Value *function = chance(g, 50) ? pick_value(s, VALUE_FUNCTION, 1) : NULL;
    if (function)
        return fill(s, TEXT(g, chance(g, 50) ? "%s($2, $u, $n)" : "%s($2, $1, $n)", function->name),
                    1, depth);
    return fill(s, PICK(g, costly), 1, depth);
}

static const char *uniform_float(Scene *s, int depth) {
    Axes axes = s->axes;
    s->axes = ON_NEITHER;
    const char *text = floats(s, 1, depth);
    s->axes = axes;
    return text;
}

static const char *array_index(Scene *s, int depth) {
    const Value *counter = chance(&s->g, 60) ? pick_value(s, VALUE_COUNTER, 1) : NULL;
    if (counter)
        return TEXT(&s->g, "int(%s) & %d", counter->name, ARRAY_LENGTH - 1);
    return fill(s, "int($1 * 3.0)", 1, depth); /* often out of range */
}

static const char *operand(Scene *s, char letter, unsigned size, int depth) {
    Generator *g = &s->g;
    switch (letter) {
    case 'T': return type_names[size];
    case 'g': return floats(s, size, depth);
    case 'k': return costly_float(s, depth);
    case 'u': return uniform_float(s, depth);
    case 'z': return fill(s, PICK(g, weights), 1, depth);
    case '?': return fill(s, depth < 0 ? conditions[0] : PICK(g, conditions), 1, depth);
    case 'i': return array_index(s, depth);
    case 'n': return PICK(g, counts);
    case 'c': {
        unsigned whole = chance(g, 25);
        return TEXT(g, "%u.%02u", whole, 1 + below(g, 99));
    }
    default: return floats(s, (unsigned)(letter - '0'), depth);
    }
}

const char *fill(Scene *s, const char *pattern, unsigned size, int depth) {
    Buffer text = {.cx = s->g.cx};
    for (; *pattern; pattern++)
        if (*pattern == '$')
            buffer_put(&text, operand(s, *++pattern, size, depth - 1));
        else
            buffer_put_char(&text, *pattern);
    return buffer_text(&text);
}

/* Random expressions, from patterns in which $ and a letter stand for an operand:
 *
 *   s h w    the same type: small, held or wide        T  the type's name
 *   f i u b  as many small floats, ints, uints, bools  p  a place of the same type
 *   1        a small scalar of the same base           m  a small matrix that fits the vector
 *   ?        a bool                                    v  a small vec3
 *   x y      two of one type, whichever it is          !  a store of any type */
#include "tests/random/generator.h"

#include <string.h>

enum { MOST_OPERANDS = 4, MOST_WORK = 600 };

static const char *const small_floats[] = {"mod($w, 8.0)",
                                           "mod($w, 16.0)",
                                           "clamp($w, -9.0, 9.0)",
                                           "sign($w)",
                                           "step($h, $h)",
                                           "$T($i & 15)",
                                           "$T($u >> 28)",
                                           "$T($b)",
                                           "floor($s / 2.0)",
                                           "(fract($w * 0.25) * 4.0)",
                                           "(-$s)"};
/* Each is far enough from where its rounding turns. */
static const char *const costly_floats[] = {
    "round(3.0 * sin($s))", "round(exp2(log2(abs($s) + 1.0)) - 1.0)", "floor(sqrt(abs($s) + 0.5))",
    "floor(($s + 0.5) / (abs($1) + 2.0))", "round(pow(abs($s) + 1.0, $T(0.5)))"};
static const char *const held_floats[] = {
    "($s + $s)",   "($s - $1)", "($s * $s)", "($1 * $s)",       "min($h, $h)",
    "max($h, $1)", "abs($h)",   "(-$h)",     "$T(dot($v, $v))", "mix($h, $h, $b)"};
static const char *const wide_floats[] = {"($h + $h)", "($h - $h)", "($h * 3.0 + $s)"};
static const char *const vector_products[] = {"($s * $m)", "($m * $s)"};
static const char *const matrices[] = {"($s * $s)", "($s + $s)", "transpose($h)", "(-$h)",
                                       "matrixCompMult($s, $s)"};
static const char *const ints[] = {"($h + $h)",
                                   "($h - $1)",
                                   "($h * $h)",
                                   "(-$h)",
                                   "(~$h)",
                                   "($h ^ $h)",
                                   "($h | $1)",
                                   "($h & $h)",
                                   "($h / (($h & 7) + 1))",
                                   "(($h & 0x7fffffff) % (($1 & 255) + 1))",
                                   "($h << ($u & 31u))",
                                   "($h >> ($1 & 31))",
                                   "min($h, $h)",
                                   "clamp($h, -5, 9)",
                                   "sign($h)",
                                   "$T($f)",
                                   "$T($u)",
                                   "$T($b)"};
static const char *const uints[] = {
    "($h + $h)",          "($1 - $h)",        "($h * $h)",        "(-$h)",
    "($h ^ $h)",          "($h / ($h | 1u))", "($h % ($1 | 1u))", "($h << ($i & 31))",
    "($h >> ($1 & 31u))", "max($h, $h)",      "$T($i)",           "$T(abs($f))"};
static const char *const bools[] = {"($f < $f)",  "($f >= $f)",      "($i > $i)",
                                    "($u <= $u)", "(($i & 1) == 0)", "($h && $h)",
                                    "($h || $h)", "($h ^^ $h)",      "(!$h)",
                                    "($x == $y)", "($x != $y)",      "any(lessThan($v, $v))"};
static const char *const bool_vectors[] = {"lessThan($f, $f)", "equal($i & 1, $i & 1)", "not($h)",
                                           "greaterThan($u, $u)", "$T($f)"};
static const char *const any_type[] = {"($? ? $h : $h)", "($? ? $h : $h)", "($!, $h)"};

static const char *const float_stores[] = {"$p = $h", "$p += $s", "$p -= $1",  "$p++",
                                           "--$p",    "$p = $h",  "$p *= -1.0"};
static const char *const integer_stores[] = {
    "$p = $h", "$p += $h", "$p *= $1",       "$p ^= $h",        "$p--",
    "++$p",    "$p++",     "$p <<= $i & 31", "$p >>= $u & 31u", "$p /= ($h & $T(7)) + $T(1)"};
static const char *const matrix_stores[] = {"$p = $h", "$p += $s", "$p++"};

const char *literal(Generator *g, const Shape *shape) {
    static const char *const scalars[][12] = {
        [FLOAT] = {"0.0", "1.0", "2.", "3.0", "(-1.0)", "5.0", "7e0", "(-4.0)", "THREE", "LESS",
                   "12.0", "6.0"},
        [INT] = {"0", "1", "2", "3", "(-1)", "7", "COUNT", "(-13)", "2147483647", "0x80000000",
                 "65536", "46341"},
        [UINT] = {"0u", "1u", "2u", "5u", "31u", "32u", "MASK", "0xffffffffu", "2147483648u",
                  "1664525u", "017u", "9u"}};
    if (shape->count == 1)
        return shape->base != BOOL ? PICK(g, scalars[shape->base])
               : chance(g, 50)     ? "true"
                                   : "false";
    const char *parts = literal(g, part_of(shape, 0));
    for (unsigned i = 1; i < shape->count; i++)
        parts = TEXT(g, "%s, %s", parts, literal(g, part_of(shape, i)));
    return TEXT(g, "%s(%s)", shape->name, parts);
}

/* Operands in their order of evaluation. */
typedef struct Operands {
    const char *texts[MOST_OPERANDS];
    bool is_value[MOST_OPERANDS];
    unsigned count, effects;
} Operands;

/* Mesa reads an operand after the side effects of later ones, unless it goes through a call. */
static void add_operand(Generator *g, Operands *operands, const char *text, bool is_value) {
    for (unsigned i = 0; operands->effects != g->effects && i < operands->count; i++)
        if (operands->is_value[i]) {
            operands->texts[i] = TEXT(g, "ORACLE(same)(%s)", operands->texts[i]);
            operands->is_value[i] = false;
        }
    operands->effects = g->effects;
    operands->is_value[operands->count] = is_value;
    operands->texts[operands->count++] = text;
}

static const char *apply(Generator *g, const char *name, const Operands *operands) {
    const char *list = "";
    for (unsigned i = 0; i < operands->count; i++)
        list = TEXT(g, "%s%s%s", list, i ? ", " : "", operands->texts[i]);
    return TEXT(g, "%s(%s)", name, list);
}

static const Shape *matrix_for(const Shape *column) {
    unsigned i = 0;
    while (!is_matrix(shape_at(i)) || shape_at(i)->element != column)
        i++;
    return shape_at(i);
}

static const char *operand(Generator *g, char letter, const Shape *shape, const Shape *other,
                           int depth) {
    static const char bases[] = "fiub", sizes[] = "shw";
    if (strchr(bases, letter))
        return expression(g, vector_of(strchr(bases, letter) - bases, shape->count), SMALL, depth);
    if (strchr(sizes, letter))
        return expression(g, shape, strchr(sizes, letter) - sizes, depth);
    switch (letter) {
    case 'p': return random_access(g, shape, true);
    case '!': return random_store(g, other, depth);
    case '1': return expression(g, vector_of(shape->base, 1), SMALL, depth);
    case '?': return expression(g, vector_of(BOOL, 1), HELD, depth);
    case 'v': return expression(g, vector_of(FLOAT, 3), SMALL, depth - 1);
    case 'm': return expression(g, matrix_for(shape), SMALL, depth - 1);
    default: return expression(g, other, HELD, depth - 1);
    }
}

/* NULL if an operand cannot be had. */
static const char *expand(Generator *g, const char *pattern, const Shape *shape, int depth) {
    Operands operands = {0};
    const Shape *other = random_shape(g);
    for (const char *at = pattern; (at = strchr(at, '$')); at++) {
        if (at[1] == 'T')
            continue;
        const char *text = operand(g, at[1], shape, other, depth - 1);
        if (!text)
            return NULL;
        add_operand(g, &operands, text, !strchr("p!", at[1]));
    }
    Buffer text = {.cx = g->cx};
    for (unsigned next = 0; *pattern; pattern++)
        if (*pattern != '$')
            buffer_put_char(&text, *pattern);
        else if (*++pattern == 'T')
            buffer_put(&text, shape->name);
        else if (next < operands.count)
            buffer_put(&text, operands.texts[next++]);
    return buffer_text(&text);
}

const char *random_store(Generator *g, const Shape *shape, int depth) {
    if (g->pure)
        return NULL;
    const char *pattern = shape->base == FLOAT ? PICK(g, float_stores)
                          : shape->base < BOOL ? PICK(g, integer_stores)
                          : is_matrix(shape)   ? PICK(g, matrix_stores)
                                               : "$p = $h";
    const char *text = expand(g, pattern, shape, depth + 1);
    g->effects += text != NULL;
    return text;
}

/* Whether `place` is in a variable of which `earlier` is only a part. GLSL leaves the order of
 * copying back open, and Mesa takes swizzles last. */
static bool follows_part(const char *earlier, const char *place) {
    size_t name = strcspn(earlier, ".[");
    return earlier[name] && strcspn(place, ".[") == name && strncmp(earlier, place, name) == 0;
}

const char *random_call(Generator *g, const Routine *routine, int depth) {
    bool stores = routine->has_effects, pure = g->pure, uniform = g->uniform;
    for (unsigned i = 0; i < routine->parameter_count; i++)
        stores |= routine->parameters[i].passing != PASS_IN;
    if (!g->calls_left || g->times * routine->work > MOST_WORK || (stores && pure) ||
        (uniform && !routine->uniform) || (routine->has_effects && !g->routine->has_effects))
        return NULL;
    g->calls_left--;
    Operands operands = {0};
    for (unsigned i = 0; i == operands.count && i < routine->parameter_count; i++) {
        const Variable *parameter = &routine->parameters[i].variable;
        bool is_value = routine->parameters[i].passing == PASS_IN;
        g->uniform = uniform || (parameter->uniform && chance(g, 90));
        const char *text = is_value ? expression(g, parameter->shape, HELD, depth - 1)
                                    : random_access(g, parameter->shape, true);
        for (unsigned j = 0; text && !is_value && j < i; j++)
            if (routine->parameters[j].passing != PASS_IN && follows_part(operands.texts[j], text))
                text = NULL;
        if (text)
            add_operand(g, &operands, text, is_value);
        /* Mesa copies an inout argument late too, and no call can stand in for a place. */
        g->pure |= !is_value;
    }
    g->pure = pure;
    g->uniform = uniform;
    if (operands.count < routine->parameter_count)
        return NULL;
    g->effects += stores;
    g->routine->work += g->times * routine->work;
    return apply(g, routine->name, &operands);
}

static const char *construct(Generator *g, const Shape *shape, Size size, int depth) {
    Operands operands = {0};
    for (unsigned i = 0; i < shape->count; i++) {
        const Shape *part = part_of(shape, i);
        if (shape->base != AGGREGATE) {
            part = vector_of(shape->base, 1 + below(g, shape->count - i));
            i += part->count - 1;
        }
        add_operand(g, &operands, expression(g, part, size, depth - 1), true);
    }
    return apply(g, shape->name, &operands);
}

static const char *input(Generator *g, const Shape *shape) {
    static const char *const uniforms[] = {"iTime", "iResolution.x", "float(iFrame)", "iTime"};
    static const char *const coordinates[] = {"floor(gl_FragCoord.x)", "floor(gl_FragCoord.y)"};
    const char *value = g->uniform || chance(g, 30) ? PICK(g, uniforms) : PICK(g, coordinates);
    return shape == vector_of(FLOAT, 1) ? value : TEXT(g, "%s(%s)", shape->name, value);
}

static const char *leaf(Generator *g, const Shape *shape, Size size) {
    const char *text = chance(g, 80) ? random_access(g, shape, false) : NULL;
    if (text && size == SMALL && is_matrix(shape))
        return construct(g, shape, size, 0);
    if (text)
        return size == SMALL && shape->base == FLOAT ? TEXT(g, "mod(%s, 8.0)", text) : text;
    return shape->base != AGGREGATE && chance(g, 50) ? input(g, shape) : literal(g, shape);
}

const char *costly_value(Generator *g, const Shape *shape, int depth) {
    return expand(g, PICK(g, costly_floats), shape, depth);
}

static const char *operation(Generator *g, const Shape *shape, Size size, int depth) {
    const char *pattern = NULL;
    if (size != SMALL && chance(g, 12))
        pattern = PICK(g, any_type);
    else if (shape->base == FLOAT && chance(g, g->uniform ? 50 : 10))
        pattern = PICK(g, costly_floats);
    else if (shape->base == FLOAT && size == HELD && shape->count / 2 == 1 && chance(g, 10))
        pattern = PICK(g, vector_products);
    else if (shape->base == FLOAT)
        pattern = size == SMALL  ? PICK(g, small_floats)
                  : size == HELD ? PICK(g, held_floats)
                                 : PICK(g, wide_floats);
    else if (shape->base < BOOL)
        pattern = shape->base == INT ? PICK(g, ints) : PICK(g, uints);
    else if (shape->base == BOOL)
        pattern = shape->count == 1 ? PICK(g, bools) : PICK(g, bool_vectors);
    else if (is_matrix(shape) && size != SMALL)
        pattern = PICK(g, matrices);
    /* GLSL ES has no ?: or comma for arrays. */
    bool has_array =
        shape->base == AGGREGATE && !is_matrix(shape) && strcmp(shape->name, "Frame") != 0;
    return pattern && !has_array ? expand(g, pattern, shape, depth) : NULL;
}

/* What a call or a store gives may be as large as a variable. */
static const char *call_or_store(Generator *g, const Shape *shape, int depth) {
    const char *text = NULL;
    FOR_EACH (routine, g->routines)
        if (!text && routine->result == shape && chance(g, 50))
            text = random_call(g, routine, depth);
    if (!text && !g->uniform && chance(g, 20) && (text = random_store(g, shape, depth - 1)))
        text = TEXT(g, "(%s)", text);
    return text;
}

const char *expression(Generator *g, const Shape *shape, Size size, int depth) {
    if (depth <= 0 || chance(g, 15))
        return leaf(g, shape, size);
    if (shape->base != FLOAT && !is_matrix(shape))
        size = HELD;
    bool uniform = g->uniform;
    g->uniform |= chance(g, 12);
    const char *text = size == SMALL ? NULL : call_or_store(g, shape, depth);
    if (!text && (shape->count == 1 || chance(g, 80)))
        text = operation(g, shape, size, depth);
    if (!text)
        text = shape->count > 1 ? construct(g, shape, size, depth) : leaf(g, shape, size);
    g->uniform = uniform;
    return text;
}

/* Interval arithmetic, in one sweep. Plain intervals forget that two operands are related, so the
 * two relations that matter in shaders are looked for: an interpolation, and a polynomial. */
#include "translator/ir/analysis/analysis.h"

#include <float.h>
#include <math.h>

struct Ranges {
    Interval *by_id;
};

/* Bounds move outwards by this share, for rounding and for a GPU's approximations. */
static const double slack = 1e-6;

enum { MOST_DEGREE = 5, MOST_TERMS_DEEP = 6, POLYNOMIAL_STEPS = 64 };

static Interval whole_type(GlslScalar type) {
    if (ir_is_real(type))
        return (Interval){-INFINITY, INFINITY, true, false};
    if (type == SCALAR_INT)
        return (Interval){INT32_MIN, INT32_MAX, false, true};
    return (Interval){0, type == SCALAR_BOOL ? 1 : UINT32_MAX, false, true};
}

Interval ir_range(const Ranges *ranges, const Node *value) {
    if (!ir_is_constant(value))
        return value->id ? ranges->by_id[value->id] : whole_type(value->type);
    double x = scalar_as_double(value->value, value->type);
    return isnan(x) ? whole_type(value->type) : (Interval){x, x, false, x == floor(x)};
}

static double size_of(Interval a) {
    return fmax(fabs(a.low), fabs(a.high));
}

static bool is_finite(Interval a) {
    return isfinite(size_of(a));
}

static bool has_zero(Interval a) {
    return a.low <= 0 && a.high >= 0;
}

static Interval hull(Interval a, Interval b) {
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high), a.nan || b.nan, a.whole && b.whole};
}

/* Small whole numbers are exact. A tiny bound becomes zero, since a GPU may flush such values. */
static Interval widened(Interval a, double error_below, double error_above) {
    if (a.whole && size_of(a) <= 1 / FLT_EPSILON)
        return a;
    a.low = isnan(a.low - error_below) ? -INFINITY : a.low - error_below;
    a.high = isnan(a.high + error_above) ? INFINITY : a.high + error_above;
    a.low = a.low < -FLT_MAX ? -INFINITY : a.low > 0 && a.low < FLT_MIN ? 0 : fmin(a.low, FLT_MAX);
    a.high = a.high > FLT_MAX                  ? INFINITY
             : a.high < 0 && a.high > -FLT_MIN ? 0
                                               : fmax(a.high, -FLT_MAX);
    return a;
}

static Interval rounded(Interval a) {
    return widened(a, slack * fabs(a.low), slack * fabs(a.high));
}

static Interval negated(Interval a) {
    return (Interval){-a.high, -a.low, a.nan, a.whole};
}

static Interval magnitude(Interval a) {
    return (Interval){has_zero(a) ? 0 : fmin(fabs(a.low), fabs(a.high)), size_of(a), a.nan,
                      a.whole};
}

static Interval sum(Interval a, Interval b) {
    bool nan = a.nan || b.nan || isnan(a.low + b.high) || isnan(a.high + b.low);
    return widened((Interval){a.low + b.low, a.high + b.high, nan, a.whole && b.whole},
                   slack * (fabs(a.low) + fabs(b.low)), slack * (fabs(a.high) + fabs(b.high)));
}

static Interval product(Interval a, Interval b) {
    Interval result = {INFINITY, -INFINITY, a.nan || b.nan, a.whole && b.whole};
    result.nan |= (has_zero(a) && !is_finite(b)) || (has_zero(b) && !is_finite(a));
    for (unsigned i = 0; i < 4; i++) {
        double corner = (i & 1 ? a.high : a.low) * (i & 2 ? b.high : b.low);
        result.low = fmin(result.low, isnan(corner) ? 0 : corner);
        result.high = fmax(result.high, isnan(corner) ? 0 : corner);
    }
    return rounded(result);
}

/* Either zero may have either sign. */
static Interval reciprocal(Interval a) {
    if (has_zero(a))
        return (Interval){-INFINITY, INFINITY, a.nan, false};
    return rounded((Interval){1 / a.high, 1 / a.low, a.nan, false});
}

/* Of a number and NaN, it is the number. */
static Interval minimum(Interval a, Interval b) {
    double high = a.nan && b.nan ? fmax(a.high, b.high)
                  : a.nan        ? b.high
                  : b.nan        ? a.high
                                 : fmin(a.high, b.high);
    return (Interval){fmin(a.low, b.low), high, a.nan && b.nan, a.whole && b.whole};
}

static Interval maximum(Interval a, Interval b) {
    return negated(minimum(negated(a), negated(b)));
}

/* Of a function that rises from `start` on, and is NaN below it. */
static Interval rising(double (*function)(double), Interval a, double start) {
    Interval result = {function(fmax(a.low, start)), function(fmax(a.high, start)),
                       a.nan || a.low < start, false};
    return widened(result, 1e-4 * fabs(result.low), 1e-4 * fabs(result.high));
}

static Interval within(double bound, bool nan) {
    return (Interval){-bound, bound, nan, false};
}

/* ---- Related operands ---- */

Interpolation ir_as_interpolation(const Node *sum) {
    for (unsigned i = 0; sum->op == IR_ADD && i < 4; i++) {
        Node *from = sum->operands[i / 2], *term = sum->operands[!(i / 2)];
        const Node *difference = term->op == IR_MUL ? term->operands[i % 2] : term;
        if (term->op == IR_MUL && difference->op == IR_SUB && difference->operands[1] == from)
            return (Interpolation){from, difference->operands[0], term->operands[!(i % 2)]};
    }
    return (Interpolation){0};
}

/* It is linear in each of its three operands. */
static Interval interpolation(const Ranges *r, Interpolation mix, Interval plain) {
    if (!mix.by)
        return plain;
    Interval a = ir_range(r, mix.from), b = ir_range(r, mix.to), t = ir_range(r, mix.by);
    Interval found = {INFINITY, -INFINITY, false, false};
    double error = slack * (size_of(a) + size_of(b)) * (1 + size_of(t));
    if (!isfinite(error))
        return plain;
    for (unsigned k = 0; k < 8; k++) {
        double from = k & 1 ? a.high : a.low, to = k & 2 ? b.high : b.low;
        double corner = from + (to - from) * (k & 4 ? t.high : t.low);
        found = hull(found, (Interval){corner - error, corner + error, false, false});
    }
    return (Interval){fmax(found.low, plain.low), fmin(found.high, plain.high), plain.nan,
                      plain.whole};
}

typedef struct Polynomial {
    double terms[MOST_DEGREE + 1];
    double size; /* what it would come to if nothing cancelled, which bounds its roundings */
} Polynomial;

/* Whether the value is a polynomial in one other value, which is then in `variable`. */
static bool as_polynomial(const Ranges *r, const Node *value, const Node **variable, unsigned depth,
                          Polynomial *p) {
    *p = (Polynomial){.size = size_of(ir_range(r, value))};
    if (ir_is_constant(value)) {
        p->terms[0] = value->value.f;
        return true;
    }
    if (value->op != IR_ADD && value->op != IR_SUB && value->op != IR_MUL) {
        *variable = *variable ? *variable : value;
        p->terms[1] = 1;
        return *variable == value;
    }
    Polynomial a, b;
    if (!depth || !as_polynomial(r, value->operands[0], variable, depth - 1, &a) ||
        !as_polynomial(r, value->operands[1], variable, depth - 1, &b))
        return false;
    p->size = value->op == IR_MUL ? a.size * b.size : a.size + b.size;
    for (unsigned i = 0; i <= MOST_DEGREE; i++) {
        if (value->op != IR_MUL)
            p->terms[i] = value->op == IR_ADD ? a.terms[i] + b.terms[i] : a.terms[i] - b.terms[i];
        for (unsigned k = 0; value->op == IR_MUL && a.terms[i] && k <= MOST_DEGREE; k++) {
            if (b.terms[k] && i + k > MOST_DEGREE)
                return false;
            if (b.terms[k])
                p->terms[i + k] += a.terms[i] * b.terms[k];
        }
    }
    return true;
}

/* Between two samples, its curvature bounds how far a polynomial can stray. */
static Interval polynomial(const Ranges *r, const Node *node, Interval plain) {
    const Node *variable = NULL;
    Polynomial p;
    if (!is_finite(plain) || ir_is_constant(node->operands[1]) ||
        !as_polynomial(r, node, &variable, MOST_TERMS_DEEP, &p) || !variable ||
        size_of(ir_range(r, variable)) > 2)
        return plain;
    Interval t = ir_range(r, variable), found = {INFINITY, -INFINITY, false, false};
    double step = (t.high - t.low) / POLYNOMIAL_STEPS, error = 4 * slack * p.size;
    for (unsigned i = 2; i <= MOST_DEGREE; i++)
        error += step * step / 8 * i * (i - 1) * fabs(p.terms[i]) * pow(size_of(t), i - 2);
    for (unsigned k = 0; k <= POLYNOMIAL_STEPS; k++) {
        double y = 0;
        for (unsigned i = MOST_DEGREE + 1; i-- > 0;)
            y = y * (t.low + k * step) + p.terms[i];
        found = hull(found, (Interval){y - error, y + error, false, false});
    }
    return (Interval){fmax(found.low, plain.low), fmin(found.high, plain.high), plain.nan,
                      plain.whole};
}

/* ---- Operations ---- */

static Interval comparison(Opcode op, Interval a, Interval b) {
    bool apart = a.high < b.low || b.high < a.low;
    bool never = op == IR_LESS ? a.low >= b.high : op == IR_LESS_EQUAL ? a.low > b.high : apart;
    bool always = op == IR_LESS ? a.high < b.low : op == IR_LESS_EQUAL && a.high <= b.low;
    if (op == IR_NOT_EQUAL)
        return (Interval){apart, 1, false, true};
    return (Interval){always && !a.nan && !b.nan, !never, false, true};
}

static Interval float_operation(const Ranges *r, const Node *node, Interval a, Interval b) {
    const Node *x = node->operands[0], *y = node->operands[node->count - 1];
    switch (node->op) {
    case IR_ADD: return interpolation(r, ir_as_interpolation(node), sum(a, b));
    case IR_SUB: return sum(a, negated(b));
    case IR_MUL:
        return x == y ? product(magnitude(a), magnitude(a)) : polynomial(r, node, product(a, b));
    case IR_ROUNDED_MUL: return x == y ? product(magnitude(a), magnitude(a)) : product(a, b);
    case IR_DIV:
    case IR_QUOTIENT: return product(a, reciprocal(b));
    case IR_DIVISOR: return a;
    case IR_SATURATE: {
        double low = a.nan ? 0 : fmin(fmax(a.low, 0), 1);
        return (Interval){low, fmin(fmax(a.high, 0), 1), false, a.whole};
    }
    case IR_FLOOR:
    case IR_FLOOR_FMA:
    case IR_CEIL:
    case IR_TRUNC:
    case IR_ROUND: return (Interval){floor(a.low), ceil(a.high), a.nan, true};
    case IR_FRACT: return (Interval){0, 1, a.nan || !is_finite(a), false};
    case IR_SQRT:
    case IR_EXACT_SQRT: return rising(sqrt, a, 0);
    case IR_EXP2: return rising(exp2, a, -INFINITY);
    case IR_EXP: return rising(exp, a, -INFINITY);
    case IR_POW:
        if (a.high <= 1 && b.low >= 0)
            return (Interval){0, 1 + 1e-6 * fmax(100, b.high), true, false};
        return (Interval){0, INFINITY, true, false};
    case IR_SIN:
    case IR_COS: return within(1.0001, a.nan || !is_finite(a));
    case IR_TANH: return within(1.0001, a.nan);
    case IR_ATAN: return within(1.5709, a.nan);
    case IR_ATAN2: return within(3.1417, a.nan || b.nan || !is_finite(a) || !is_finite(b));
    default: return whole_type(SCALAR_FLOAT);
    }
}

static Interval integer_operation(const Node *node, Interval a, Interval b) {
    Interval all = whole_type(node->type);
    switch (node->op) {
    case IR_ADD: return (Interval){a.low + b.low, a.high + b.high, false, true};
    case IR_SUB: return (Interval){a.low - b.high, a.high - b.low, false, true};
    case IR_MUL: a = product(a, b); return (Interval){floor(a.low), ceil(a.high), false, true};
    case IR_DIV: return a.low >= 0 && b.low > 0 ? (Interval){0, a.high, false, true} : all;
    case IR_REM: return b.low > 0 ? (Interval){0, b.high - 1, false, true} : all;
    case IR_SHR:
        if (a.low < 0 || b.low < 0 || b.high > 31)
            return all;
        return (Interval){0, floor(a.high / exp2(b.low)), false, true};
    case IR_AND:
        if (a.low < 0 && b.low < 0)
            return all;
        return (Interval){0, fmin(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high), false,
                          true};
    default: return all;
    }
}

static Interval conversion(const Node *node, Interval a) {
    if (ir_is_real(node->type))
        return rounded(a);
    if (node->type == SCALAR_BOOL || a.nan)
        return whole_type(node->type);
    return (Interval){trunc(a.low), trunc(a.high), false, true};
}

static Interval operation(const Ranges *r, const Node *node) {
    Interval a = ir_range(r, node->operands[0]), b = ir_range(r, node->operands[node->count - 1]);
    if (ir_has(node, TRAIT_COMPARES))
        return comparison(node->op, a, b);
    switch (node->op) {
    case IR_SELECT: return hull(ir_range(r, node->operands[1]), b);
    case IR_CONVERT: return conversion(node, a);
    case IR_NEG: return negated(a);
    case IR_ABS: return magnitude(a);
    case IR_MIN: return minimum(a, b);
    case IR_MAX: return maximum(a, b);
    default:
        return node->type == SCALAR_FLOAT ? float_operation(r, node, a, b)
                                          : integer_operation(node, a, b);
    }
}

/* ---- Values from regions and memory ---- */

static Interval counter(Module *module, const Ranges *r, const Node *parameter) {
    const Node *loop = parameter->owner;
    const Node *stride = loop->op == IR_LOOP ? ir_stride(module, parameter) : NULL;
    if (!stride)
        return whole_type(parameter->type);
    Interval first = ir_range(r, loop->operands[parameter->index]), step = ir_range(r, stride);
    double rounds = loop->compound->rounds ? (double)loop->compound->rounds : INFINITY;
    Interval last = {first.low + (rounds - 1) * step.low, first.high + (rounds - 1) * step.high,
                     first.nan || !is_finite(step), first.whole && step.whole};
    if (!ir_is_real(parameter->type))
        return hull(first, last);
    double drift = slack * rounds * size_of(hull(first, last));
    return widened(hull(first, last), step.low < 0 ? drift : 0, step.high > 0 ? drift : 0);
}

static Interval result(const Ranges *r, const Node *value) {
    NodeList exits = value->owner->compound->exits;
    Interval all =
        exits.count ? ir_range(r, exits.items[0]->operands[value->index]) : whole_type(value->type);
    FOR_EACH (exit, exits)
        all = hull(all, ir_range(r, (*exit)->operands[value->index]));
    return all;
}

/* An integer that may wrap can be anything, and doubles are not followed. */
static Interval within_type(const Node *node, Interval found) {
    Interval all = whole_type(node->type);
    return found.low >= all.low && found.high <= all.high && node->type != SCALAR_DOUBLE ? found
                                                                                         : all;
}

Interval ir_range_from_operands(const Ranges *ranges, const Node *node) {
    return node->op == IR_UNIFORM ? whole_type(node->type)
                                  : within_type(node, operation(ranges, node));
}

void ir_set_range(Ranges *ranges, const Node *value, Interval range) {
    ranges->by_id[value->id] = range;
}

static bool counts_from_zero(const g2c_pass *pass, const Node *node) {
    for (size_t i = 0; node->op == IR_UNIFORM && i < pass->uniform_count; i++)
        if (ir_is_number(node->operands[0], (double)pass->uniforms[i].offset))
            return pass->uniforms[i].role == G2C_ROLE_FRAME ||
                   pass->uniforms[i].role == G2C_ROLE_TIME;
    return false;
}

static Ranges *find_ranges(Module *module, const Routine *routine, bool usual) {
    Ranges *r = IR_SCRATCH(module, Ranges, 1);
    r->by_id = IR_NOTES(module, routine, Interval);
    FOR_EACH_ID (node, routine) {
        if (usual && counts_from_zero(module->pass, node))
            r->by_id[node->id] = (Interval){0, INT32_MAX, false, !ir_is_real(node->type)};
        else if (ir_has(node, TRAIT_PURE))
            r->by_id[node->id] = ir_range_from_operands(r, node);
        else if (node->op == IR_PARAMETER)
            r->by_id[node->id] = within_type(node, counter(module, r, node));
        else
            r->by_id[node->id] = node->op == IR_RESULT ? result(r, node) : whole_type(node->type);
    }
    return r;
}

Ranges *ir_find_ranges(Module *module, const Routine *routine) {
    return find_ranges(module, routine, false);
}

Ranges *ir_find_usual_ranges(Module *module, const Routine *routine) {
    return find_ranges(module, routine, true);
}

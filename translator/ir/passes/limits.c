/* A bound repeats a value's own operations, with a constant for each costly term. Rounding never
 * changes the order of two numbers, so most operations keep a bound exactly. The others get a
 * margin. */
#include "translator/ir/passes/limits.h"

#include <math.h>

enum { DEEPEST = 32 };

/* As shares of a value: far more than a few roundings, and than a GPU's approximations. */
static const double rounding_margin = 0x1p-18, approximation_margin = 0x1p-12;

static Node *bound(Limiter *l, Node *value, bool upper, unsigned depth);

/* ---- Making nodes ---- */

static Node *number(const Limiter *l, double value) {
    return ir_number(l->b.module, SCALAR_FLOAT, value);
}

static Node *make(Limiter *l, Opcode op, Node *x, Node *y) {
    Node *result = y ? ir_binary(&l->b, op, x, y) : ir_unary(&l->b, op, x);
    l->cost += ir_is_constant(result) ? 0 : ir_weight(ir_opcodes[op].cost);
    return result;
}

static Node *keep(Limiter *l, Node *value) {
    PUSH(l->b.module->scratch, l->kept, value);
    return value;
}

/* ---- Terms ---- */

static bool is_costly(const Limiter *l, Node *value) {
    return value->id > l->known && ir_is_released(l->uses, value) &&
           l->uses->shares[value->id] >= l->least_work;
}

static void give_way(Limiter *l, const Node *term) {
    l->first = term->id < l->first ? term->id : l->first;
}

static Node *constant_bound(Limiter *l, const Node *term, bool upper) {
    Interval range = ir_range(l->ranges, term);
    double limit = upper ? range.high : range.low;
    if (!isfinite(l->one_sided ? limit : range.high - range.low))
        return NULL;
    float rounded = (float)limit;
    if (upper ? rounded < limit : rounded > limit)
        rounded = nextafterf(rounded, upper ? INFINITY : -INFINITY);
    give_way(l, term);
    return number(l, rounded);
}

/* Bounding its parts would lose too much: an interpolation's range is narrower than its terms'
 * ranges show, and one factor's bound is no use if the other is as costly. */
static bool is_one_term(const Limiter *l, const Node *node) {
    Interval own = ir_range(l->ranges, node);
    if ((node->op != IR_ADD && node->op != IR_MUL) || !isfinite(own.high - own.low))
        return false;
    if (node->op == IR_MUL)
        return ir_is_released(l->uses, node->operands[0]) &&
               ir_is_released(l->uses, node->operands[1]);
    Interval a = ir_range(l->ranges, node->operands[0]), b = ir_range(l->ranges, node->operands[1]);
    return own.high - own.low < 0.95 * (a.high - a.low + b.high - b.low);
}

/* ---- Operations that keep the order ---- */

/* 1 or -1 if a factor keeps or turns the order of what it multiplies; otherwise 0. */
static int sign_of(const Limiter *l, const Node *factor) {
    Interval range = ir_range(l->ranges, factor);
    if (factor->op == IR_DIVISOR)
        return range.low > 0 ? 1 : range.high < 0 ? -1 : 0;
    return range.low >= 0 ? 1 : range.high <= 0 ? -1 : 0;
}

/* Which way the node moves as one of its operands rises; 0 if that is not known. A minimum gives
 * the other operand in place of NaN, which only a lower bound allows for; likewise the others. */
static int slope(const Limiter *l, const Node *node, unsigned index, bool upper) {
    bool may_be_nan = ir_range(l->ranges, node->operands[index]).nan;
    switch (node->op) {
    case IR_ADD: return 1;
    case IR_SUB: return index ? -1 : 1;
    case IR_NEG: return -1;
    case IR_MUL: return sign_of(l, node->operands[!index]);
    case IR_QUOTIENT: return index ? 0 : sign_of(l, node->operands[1]);
    case IR_MIN: return !upper || !may_be_nan;
    case IR_MAX:
    case IR_SATURATE: return upper || !may_be_nan;
    default: return 0;
    }
}

static Node *bound_by_slopes(Limiter *l, Node *node, bool upper, unsigned depth) {
    Node *operands[IR_MAX_ARITY] = {0};
    bool any = false;
    for (unsigned i = 0; i < node->count; i++) {
        /* The sign of a bounded factor's bound is not known. */
        int way = any && node->op == IR_MUL ? 0 : slope(l, node, i, upper);
        operands[i] = way ? bound(l, node->operands[i], upper == (way > 0), depth) : NULL;
        any |= operands[i] != NULL;
    }
    for (unsigned i = 0; any && i < node->count; i++)
        operands[i] = operands[i] ? operands[i] : keep(l, node->operands[i]);
    return any ? make(l, node->op, operands[0], operands[1]) : NULL;
}

/* A maximum is at least its cheaper operand, whatever the other is; likewise a minimum. */
static Node *bound_by_cheaper(Limiter *l, Node *node, bool upper, unsigned depth) {
    const double *shares = l->uses->shares;
    unsigned dearer = shares[node->operands[1]->id] > shares[node->operands[0]->id];
    Node *rest = node->operands[!dearer];
    if (!is_costly(l, node->operands[dearer]))
        return NULL;
    give_way(l, node->operands[dearer]);
    Node *limit = !ir_range(l->ranges, rest).nan ? bound(l, rest, upper, depth)
                  : rest->op == node->op && depth < DEEPEST
                      ? bound_by_cheaper(l, rest, upper, depth + 1)
                      : NULL;
    return limit ? limit : keep(l, rest);
}

/* ---- The others ---- */

static Node *bound_size(Limiter *l, Node *value, bool upper, unsigned depth) {
    Node *low = bound(l, value, false, depth), *high = bound(l, value, true, depth);
    if (upper && (!low || !high))
        return NULL;
    if (upper)
        return make(l, IR_MAX, high, make(l, IR_NEG, low, NULL));
    Node *size = low ? make(l, IR_MAX, low, number(l, 0)) : NULL;
    return high ? make(l, IR_MAX, make(l, IR_NEG, high, NULL), size ? size : number(l, 0)) : size;
}

static Node *bound_rising(Limiter *l, Node *node, bool upper, unsigned depth) {
    Node *limit = bound(l, node->operands[0], upper, depth);
    if (limit && node->op == IR_SQRT && !upper)
        limit = make(l, IR_MAX, limit, number(l, 0));
    double factor = 1 + (upper ? approximation_margin : -approximation_margin);
    return limit ? make(l, IR_MUL, make(l, node->op, limit, NULL), number(l, factor)) : NULL;
}

/* With t from 0 to 1, x + (y - x) * t rises with both x and y, but for its roundings. Those grow
 * with the operands' sizes, so it takes both bounds of both. */
static Node *bound_interpolation(Limiter *l, Interpolation mix, bool upper, unsigned depth) {
    Node *ends[2][2], *size = number(l, 0);
    bool any = false;
    for (unsigned i = 0; i < 2; i++) {
        Node *end = i ? mix.to : mix.from;
        for (unsigned side = 0; side < 2; side++)
            ends[i][side] = bound(l, end, side, depth);
        bool bounded = ends[i][0] && ends[i][1];
        any |= bounded;
        if (!bounded)
            ends[i][0] = ends[i][1] = keep(l, end);
        for (unsigned side = 0; side <= bounded; side++)
            size = make(l, IR_ADD, size, make(l, IR_ABS, ends[i][side], NULL));
    }
    if (!any)
        return NULL;
    Node *step = make(l, IR_MUL, make(l, IR_SUB, ends[1][upper], ends[0][upper]), keep(l, mix.by));
    return make(l, upper ? IR_ADD : IR_SUB, make(l, IR_ADD, ends[0][upper], step),
                make(l, IR_MUL, size, number(l, rounding_margin)));
}

static Node *bound_by_operands(Limiter *l, Node *node, bool upper, unsigned depth) {
    Interpolation mix = ir_as_interpolation(node);
    if (mix.by && ir_range(l->ranges, mix.by).low >= 0 && ir_range(l->ranges, mix.by).high <= 1)
        return bound_interpolation(l, mix, upper, depth);
    if (node->op == IR_MUL && node->operands[0] == node->operands[1]) {
        Node *size = bound_size(l, node->operands[0], upper, depth);
        return size ? make(l, IR_MUL, size, size) : NULL;
    }
    if (node->op == IR_ABS)
        return bound_size(l, node->operands[0], upper, depth);
    if (node->op == IR_SQRT || node->op == IR_EXP || node->op == IR_EXP2)
        return bound_rising(l, node, upper, depth);
    Node *limit = bound_by_slopes(l, node, upper, depth);
    bool has_cheaper = l->one_sided && node->op == (upper ? IR_MIN : IR_MAX);
    return limit || !has_cheaper ? limit : bound_by_cheaper(l, node, upper, depth);
}

static Node *bound(Limiter *l, Node *value, bool upper, unsigned depth) {
    l->uses->steps++;
    if (!is_costly(l, value) || depth > DEEPEST)
        return NULL;
    Limits *made = &l->limits[value->id];
    if (made->attempts[upper] != l->attempt) {
        bool has_parts = ir_has(value, TRAIT_PURE) && !is_one_term(l, value);
        Node *limit = has_parts ? bound_by_operands(l, value, upper, depth + 1) : NULL;
        made->sides[upper] = limit ? limit : constant_bound(l, value, upper);
        made->attempts[upper] = l->attempt;
    }
    return made->sides[upper];
}

Node *ir_make_bound(Limiter *l, Node *value, bool upper) {
    l->attempt++;
    l->first = UINT32_MAX;
    l->kept.count = 0;
    l->cost = 0;
    return bound(l, value, upper, 0);
}

/* Interval arithmetic, as code. Rounding keeps the order of numbers, so the ends go through the
 * node's own operation, and only what a GPU approximates gets a margin. An infinity or a NaN stays
 * in the ends until an operation could lose it; there it is checked for. */
#include "translator/ir/cull/enclose.h"

#include <math.h>

static const double margin = 0x1p-18, power_margin = 0x1p-12, least_divisor = 1e-30;

static Node *number(const Builder *b, double value) {
    return ir_number(b->module, SCALAR_FLOAT, value);
}

static Node *truth(const Builder *b, bool value) {
    return ir_number(b->module, SCALAR_BOOL, value);
}

static Node *both(Builder *b, Node *x, Node *y) {
    return ir_binary(b, IR_AND, x, y);
}

static bool is_point(Enclosure x) {
    return x.low == x.high;
}

Enclosure ir_unknown(Builder *b, GlslScalar type) {
    bool is_bool = type == SCALAR_BOOL;
    return (Enclosure){ir_number(b->module, type, 0), ir_number(b->module, type, 1),
                       truth(b, is_bool), true};
}

static Node *size_of(Builder *b, Enclosure x) {
    Node *size = ir_unary(b, IR_ABS, x.low);
    return is_point(x) ? size : ir_binary(b, IR_ADD, size, ir_unary(b, IR_ABS, x.high));
}

Node *ir_is_sound(Builder *b, Enclosure x) {
    if (x.finite || x.low->type != SCALAR_FLOAT)
        return x.holds;
    return both(b, x.holds, ir_binary(b, IR_LESS, size_of(b, x), number(b, INFINITY)));
}

/* ---- Floats ---- */

static Enclosure rising(Builder *b, Opcode op, Enclosure x) {
    return (Enclosure){ir_unary(b, op, x.low), ir_unary(b, op, x.high), ir_is_sound(b, x), false};
}

static Enclosure widened(Builder *b, Enclosure x, double share) {
    Node *below = ir_binary(b, IR_MUL, ir_unary(b, IR_ABS, x.low), number(b, share));
    Node *above = ir_binary(b, IR_MUL, ir_unary(b, IR_ABS, x.high), number(b, share));
    return (Enclosure){ir_binary(b, IR_SUB, x.low, below), ir_binary(b, IR_ADD, x.high, above),
                       x.holds, false};
}

static Enclosure negated(Builder *b, Enclosure x) {
    return (Enclosure){ir_unary(b, IR_NEG, x.high), ir_unary(b, IR_NEG, x.low), x.holds, x.finite};
}

static Enclosure magnitude(Builder *b, Enclosure x) {
    Enclosure opposite = negated(b, x);
    Node *low = ir_binary(b, IR_MAX, ir_binary(b, IR_MAX, x.low, opposite.low), number(b, 0));
    return (Enclosure){low, ir_binary(b, IR_MAX, x.high, opposite.high), ir_is_sound(b, x), true};
}

/* Of an operation that goes one way in each operand while the other is fixed. A point that is not
 * finite spoils the corners themselves. */
static Enclosure corners(Builder *b, Opcode op, Enclosure x, Enclosure y) {
    Enclosure all = {.holds = both(b, is_point(x) ? x.holds : ir_is_sound(b, x),
                                   is_point(y) ? y.holds : ir_is_sound(b, y))};
    for (unsigned i = 0; i <= !is_point(x); i++)
        for (unsigned k = 0; k <= !is_point(y); k++) {
            Node *corner = ir_binary(b, op, i ? x.high : x.low, k ? y.high : y.low);
            all.low = all.low ? ir_binary(b, IR_MIN, all.low, corner) : corner;
            all.high = all.high ? ir_binary(b, IR_MAX, all.high, corner) : corner;
        }
    return all;
}

static Enclosure product(Builder *b, const Node *node, Enclosure x, Enclosure y) {
    if (node->operands[0] == node->operands[1])
        x = y = magnitude(b, x);
    else if (!ir_is_constant(y.low) || !is_point(y))
        return corners(b, node->op, x, y);
    bool turns = is_point(y) && ir_is_constant(y.low) && y.low->value.f < 0;
    return (Enclosure){ir_binary(b, node->op, turns ? x.high : x.low, y.low),
                       ir_binary(b, node->op, turns ? x.low : x.high, y.high),
                       both(b, x.holds, y.holds), false};
}

static Enclosure apart_from_zero(Builder *b, Enclosure x) {
    Node *apart = ir_binary(b, IR_OR, ir_binary(b, IR_LESS, number(b, least_divisor), x.low),
                            ir_binary(b, IR_LESS, x.high, number(b, -least_divisor)));
    return (Enclosure){x.low, x.high, both(b, ir_is_sound(b, x), apart), true};
}

static Enclosure power(Builder *b, Enclosure x, Enclosure y) {
    Enclosure result = widened(b, corners(b, IR_POW, x, y), power_margin);
    Node *is_defined = both(b, ir_binary(b, IR_LESS_EQUAL, number(b, 0), x.low),
                            ir_binary(b, IR_LESS, number(b, 0), y.low));
    result.holds = both(b, both(b, ir_is_sound(b, x), ir_is_sound(b, y)), is_defined);
    return result;
}

/* Its slope is at most 1, and a GPU's error grows with the angle. */
static Enclosure wave(Builder *b, Opcode op, Enclosure x, Interval range) {
    Node *half = ir_binary(b, IR_MUL, ir_binary(b, IR_SUB, x.high, x.low), number(b, 0.5));
    Node *middle = ir_unary(b, op, ir_binary(b, IR_ADD, x.low, half));
    Node *error =
        ir_binary(b, IR_MUL, ir_binary(b, IR_ADD, size_of(b, x), number(b, 16)), number(b, margin));
    Node *reach = ir_binary(b, IR_ADD, half, error);
    return (Enclosure){
        ir_binary(b, IR_MAX, ir_binary(b, IR_SUB, middle, reach), number(b, range.low)),
        ir_binary(b, IR_MIN, ir_binary(b, IR_ADD, middle, reach), number(b, range.high)),
        ir_is_sound(b, x), true};
}

static Enclosure fraction(Builder *b, Enclosure x, Enclosure whole) {
    Node *in_one_cell = ir_binary(b, IR_EQUAL, whole.low, whole.high);
    return (Enclosure){
        ir_select(b, in_one_cell, ir_binary(b, IR_FRACT, x.low, whole.low), number(b, 0)),
        ir_select(b, in_one_cell, ir_binary(b, IR_FRACT, x.high, whole.high), number(b, 1)),
        ir_is_sound(b, x), true};
}

static Enclosure as_finite(Enclosure x) {
    x.finite = true;
    return x;
}

static Enclosure float_operation(Builder *b, const Node *node, Enclosure x, Enclosure y,
                                 Interval range) {
    Opcode op = node->op;
    switch (op) {
    case IR_ADD:
    case IR_SUB:
        return (Enclosure){ir_binary(b, op, x.low, op == IR_ADD ? y.low : y.high),
                           ir_binary(b, op, x.high, op == IR_ADD ? y.high : y.low),
                           both(b, x.holds, y.holds), false};
    case IR_MIN:
    case IR_MAX:
        return (Enclosure){ir_binary(b, op, x.low, y.low), ir_binary(b, op, x.high, y.high),
                           both(b, ir_is_sound(b, x), ir_is_sound(b, y)), true};
    case IR_NEG: return negated(b, x);
    case IR_ABS: return magnitude(b, x);
    case IR_MUL:
    case IR_ROUNDED_MUL: return product(b, node, x, y);
    case IR_DIVISOR: return as_finite(rising(b, op, apart_from_zero(b, widened(b, x, margin))));
    case IR_QUOTIENT: return corners(b, op, x, y);
    case IR_DIV: return corners(b, op, x, apart_from_zero(b, y));
    case IR_SATURATE:
    case IR_FLOOR:
    case IR_CEIL:
    case IR_TRUNC:
    case IR_ROUND: return as_finite(rising(b, op, x));
    case IR_FRACT: return fraction(b, x, y);
    case IR_SQRT:
    case IR_EXACT_SQRT: return widened(b, rising(b, op, x), margin);
    case IR_EXP:
    case IR_EXP2: return widened(b, rising(b, op, x), power_margin);
    case IR_POW: return power(b, x, y);
    case IR_SIN:
    case IR_COS: return wave(b, op, x, range);
    case IR_TANH:
    case IR_ATAN:
    case IR_ATAN2:
        return (Enclosure){number(b, range.low), number(b, range.high),
                           both(b, ir_is_sound(b, x), ir_is_sound(b, y)), true};
    default: return ir_unknown(b, SCALAR_FLOAT);
    }
}

/* ---- Bools ---- */

static Enclosure inverted(Builder *b, Enclosure x) {
    return (Enclosure){ir_unary(b, IR_NOT, x.high), ir_unary(b, IR_NOT, x.low), x.holds, true};
}

static Enclosure joined(Builder *b, Opcode op, Enclosure x, Enclosure y) {
    return (Enclosure){ir_binary(b, op, x.low, y.low), ir_binary(b, op, x.high, y.high), x.holds,
                       true};
}

static Enclosure ordered(Builder *b, Opcode op, Enclosure x, Enclosure y) {
    Node *sound = both(b, ir_is_sound(b, x), ir_is_sound(b, y));
    return (Enclosure){
        both(b, sound, ir_binary(b, op, x.high, y.low)),
        ir_binary(b, IR_OR, ir_unary(b, IR_NOT, sound), ir_binary(b, op, x.low, y.high)),
        truth(b, true), true};
}

static Enclosure comparison(Builder *b, Opcode op, Enclosure x, Enclosure y) {
    if (op == IR_LESS || op == IR_LESS_EQUAL)
        return ordered(b, op, x, y);
    Enclosure equal =
        joined(b, IR_AND, ordered(b, IR_LESS_EQUAL, x, y), ordered(b, IR_LESS_EQUAL, y, x));
    return op == IR_EQUAL ? equal : inverted(b, equal);
}

Enclosure ir_enclose_operation(Builder *b, const Ranges *ranges, const Node *node,
                               const Enclosure *operands) {
    Enclosure x = operands[0], y = operands[node->count - 1];
    GlslScalar from = node->operands[0]->type;
    if (from == SCALAR_FLOAT && ir_has(node, TRAIT_COMPARES))
        return comparison(b, node->op, x, y);
    if (from == SCALAR_FLOAT && node->type == SCALAR_FLOAT)
        return float_operation(b, node, x, y, ir_range(ranges, node));
    if (from == SCALAR_BOOL && node->type == SCALAR_FLOAT)
        return (Enclosure){ir_convert(b, x.low, SCALAR_FLOAT), ir_convert(b, x.high, SCALAR_FLOAT),
                           x.holds, true};
    if (from == SCALAR_BOOL && (node->op == IR_AND || node->op == IR_OR))
        return joined(b, node->op, x, y);
    return from == SCALAR_BOOL && node->op == IR_NOT ? inverted(b, x) : ir_unknown(b, node->type);
}

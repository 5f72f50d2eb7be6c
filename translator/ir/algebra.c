/* Constants and identities. Each keeps a value's rounding. As in GL drivers, a product with a
 * constant zero is zero whatever the other factor, and adding zero keeps the sign of a zero. */
#include "translator/ir/ir.h"

#include <math.h>

bool ir_is_number(const Node *node, double value) {
    return ir_is_constant(node) && scalar_as_double(node->value, node->type) == value;
}

/* The divisor of a constant stays a node, since its value depends on the machine. */
static Node *fold_constants(Builder *b, Opcode op, GlslScalar type, Node *const *operands,
                            unsigned count) {
    if (op == IR_UNIFORM || op == IR_DIVISOR)
        return NULL;
    Scalar values[IR_MAX_ARITY] = {0};
    for (unsigned i = 0; i < count; i++) {
        const Node *operand = operands[i];
        if (operand->op == IR_DIVISOR)
            operand = ir_resolve(operand->operands[0]);
        if (!ir_is_constant(operand))
            return NULL;
        values[i] = operand->value;
    }
    return ir_constant(b->module, type, ir_evaluate(op, type, operands, values));
}

/* An operand of a node that may not have been visited since its operands were replaced. */
static Node *inner(const Node *node, unsigned index) {
    return ir_resolve(node->operands[index]);
}

static Node *simplify_sum(Builder *b, Node *x, Node *y) {
    if (ir_is_number(y, 0))
        return x;
    if (!ir_is_real(x->type) && ir_is_constant(y) && x->op == IR_ADD && ir_is_constant(inner(x, 1)))
        return ir_binary(b, IR_ADD, inner(x, 0), ir_binary(b, IR_ADD, inner(x, 1), y));
    return NULL;
}

static Node *simplify_product(Builder *b, Node *x, Node *y) {
    if (ir_is_number(y, 0) || ir_is_number(y, 1))
        return ir_is_number(y, 0) ? y : x;
    return ir_is_number(y, -1) ? ir_unary(b, IR_NEG, x) : NULL;
}

/* Dividing by a power of two is multiplying. */
static Node *simplify_quotient(Builder *b, Node *x, const Node *by) {
    int exponent = 0;
    if (!ir_is_constant(by) || by->type != SCALAR_FLOAT ||
        fabsf(frexpf(by->value.f, &exponent)) != 0.5F || !isnormal(1 / by->value.f))
        return NULL;
    return ir_binary(b, IR_MUL, x, ir_number(b->module, SCALAR_FLOAT, 1 / by->value.f));
}

static Node *simplify_logic(Opcode op, Node *x, Node *y) {
    if (x == y && op != IR_XOR)
        return x;
    if (ir_is_number(y, 0))
        return op == IR_AND ? y : x;
    if (x->type == SCALAR_BOOL && ir_is_number(y, 1) && op != IR_XOR)
        return op == IR_AND ? x : y;
    return NULL;
}

static Node *simplify_select(Builder *b, Node *condition, Node *yes, Node *no) {
    if (ir_is_constant(condition) || yes == no)
        return ir_is_number(condition, 0) ? no : yes;
    if (condition->op == IR_NOT)
        return ir_select(b, inner(condition, 0), no, yes);
    if (yes->type != SCALAR_BOOL || (!ir_is_constant(yes) && !ir_is_constant(no)))
        return NULL;
    if (ir_is_number(no, 0) || ir_is_number(yes, 1))
        return ir_is_number(no, 0) ? ir_binary(b, IR_AND, condition, yes)
                                   : ir_binary(b, IR_OR, condition, no);
    Node *opposite = ir_unary(b, IR_NOT, condition);
    return ir_is_constant(yes) ? ir_binary(b, IR_AND, opposite, no)
                               : ir_binary(b, IR_OR, opposite, yes);
}

static Node *simplify_minimum(Builder *b, Node *x, Node *y) {
    bool clamps = x->type == SCALAR_FLOAT && x->op == IR_MAX && ir_is_number(y, 1) &&
                  ir_is_number(inner(x, 1), 0);
    return clamps ? ir_unary(b, IR_SATURATE, inner(x, 0)) : x == y ? x : NULL;
}

Node *ir_whole_power(Builder *b, Node *x, unsigned exponent) {
    Node *product = exponent & 1 ? x : ir_number(b->module, x->type, 1);
    while (exponent >>= 1) {
        x = ir_binary(b, IR_MUL, x, x);
        product = exponent & 1 ? ir_binary(b, IR_MUL, product, x) : product;
    }
    return product;
}

static Node *simplify_power(Builder *b, Node *x, Node *y) {
    if (!ir_is_constant(y))
        return NULL;
    return is_whole_up_to(y->value.f, LARGEST_SIGNED_EXPONENT)
               ? ir_whole_power(b, x, (unsigned)y->value.f)
               : ir_binary(b, IR_POW, x, y);
}

Node *ir_simplify(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count) {
    Node *constant = fold_constants(b, op, type, operands, count);
    if (constant)
        return constant;
    Node *x = operands[0], *y = operands[count > 1];
    if (ir_opcodes[op].traits & TRAIT_COMMUTES && ir_is_constant(x))
        return ir_binary(b, op, y, x);
    switch (op) {
    case IR_ADD: return simplify_sum(b, x, y);
    case IR_SUB:
    case IR_SHL:
    case IR_SHR: return ir_is_number(y, 0) ? x : NULL;
    case IR_MUL:
    case IR_ROUNDED_MUL: return simplify_product(b, x, y);
    case IR_DIV: return ir_is_number(y, 1) ? x : simplify_quotient(b, x, y);
    case IR_QUOTIENT: return y->op == IR_DIVISOR ? simplify_quotient(b, x, inner(y, 0)) : NULL;
    case IR_NEG:
    case IR_NOT: return x->op == op ? inner(x, 0) : NULL;
    case IR_ABS: return x->op == IR_NEG ? ir_unary(b, op, inner(x, 0)) : x->op == op ? x : NULL;
    case IR_AND:
    case IR_OR:
    case IR_XOR: return simplify_logic(op, x, y);
    case IR_MIN: return simplify_minimum(b, x, y);
    case IR_MAX: return x == y ? x : NULL;
    case IR_SELECT: return simplify_select(b, x, y, operands[count - 1]);
    case IR_POW_CONST: return simplify_power(b, x, y);
    case IR_CONVERT: return x->type == type ? x : NULL;
    default: return NULL;
    }
}

Node *ir_operation(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count) {
    Node *simpler = ir_simplify(b, op, type, operands, count);
    return simpler ? simpler : ir_add(b, op, type, operands, count);
}

Node *ir_unary(Builder *b, Opcode op, Node *x) {
    return ir_operation(b, op, x->type, &x, 1);
}

Node *ir_binary(Builder *b, Opcode op, Node *x, Node *y) {
    GlslScalar type = ir_opcodes[op].traits & TRAIT_COMPARES ? SCALAR_BOOL : x->type;
    return ir_operation(b, op, type, (Node *[]){x, y}, 2);
}

Node *ir_select(Builder *b, Node *condition, Node *yes, Node *no) {
    return ir_operation(b, IR_SELECT, yes->type, (Node *[]){condition, yes, no}, 3);
}

Node *ir_convert(Builder *b, Node *x, GlslScalar type) {
    return ir_operation(b, IR_CONVERT, type, &x, 1);
}

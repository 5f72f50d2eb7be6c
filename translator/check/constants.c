/* Computes constant expressions as the GPU would: 32-bit floats and wrapping integers. */
#include "translator/check/constants.h"

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"
#include "translator/check/tree.h"

#include <math.h>
#include <string.h>

static GlslValue floating(double value, GlslScalar scalar) {
    return (GlslValue){.f = scalar == SCALAR_FLOAT ? (double)(float)value : value};
}

static GlslValue bits(uint32_t value) {
    GlslValue result = {.f = 0};
    result.u = value;
    return result;
}

static int64_t saturate(double value, double low, double high) {
    return isnan(value) ? 0 : (int64_t)fmin(fmax(value, low), high);
}

GlslValue value_convert(GlslValue value, GlslScalar from, GlslScalar to) {
    if (from < SCALAR_FLOAT && to >= SCALAR_FLOAT)
        return floating((double)value_integer(value, from), to);
    if (from < SCALAR_FLOAT)
        return bits(to == SCALAR_BOOL ? value.u != 0 : value.u);
    if (to == SCALAR_BOOL)
        return bits(value.f != 0);
    if (to >= SCALAR_FLOAT)
        return floating(value.f, to);
    return bits((uint32_t)saturate(value.f, INT32_MIN, to == SCALAR_INT ? INT32_MAX : UINT32_MAX));
}

static double floating_arithmetic(Operator op, double a, double b) {
    return op == OP_ADD ? a + b : op == OP_SUB ? a - b : op == OP_MUL ? a * b : a / b;
}

static uint32_t integer_arithmetic(Operator op, GlslScalar scalar, GlslValue left,
                                   GlslValue right) {
    int64_t a = value_integer(left, scalar), b = value_integer(right, scalar);
    switch (op) {
    case OP_ADD: return left.u + right.u;
    case OP_SUB: return left.u - right.u;
    case OP_MUL: return left.u * right.u;
    case OP_DIV: return b ? (uint32_t)(a / b) : scalar == SCALAR_INT ? INT32_MAX : UINT32_MAX;
    case OP_REM: return b ? (uint32_t)(a % b) : 0;
    case OP_SHL: return left.u << (right.u & 31);
    case OP_SHR: return (uint32_t)(a >> (right.u & 31));
    case OP_AND:
    case OP_BIT_AND: return left.u & right.u;
    case OP_OR:
    case OP_BIT_OR: return left.u | right.u;
    default: return left.u ^ right.u;
    }
}

static GlslValue arithmetic(Operator op, GlslScalar scalar, GlslValue a, GlslValue b) {
    return scalar >= SCALAR_FLOAT ? floating(floating_arithmetic(op, a.f, b.f), scalar)
                                  : bits(integer_arithmetic(op, scalar, a, b));
}

static double as_number(GlslValue value, GlslScalar scalar) {
    return value_convert(value, scalar, SCALAR_DOUBLE).f;
}

bool values_equal(const Type *type, const GlslValue *a, const GlslValue *b) {
    const Type *base = type_base(type);
    for (uint64_t at = 0; at < type->components;) {
        if (base->kind == TYPE_NUMERIC) {
            if (as_number(a[at], base->scalar) != as_number(b[at], base->scalar))
                return false;
            at++;
        }
        FOR_EACH (field, base->fields) {
            if (!values_equal((*field)->type, a + at, b + at))
                return false;
            at += (*field)->type->components;
        }
    }
    return true;
}

static bool compare(Operator op, const Expr *left, const Expr *right) {
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return values_equal(left->type, left->value, right->value) == (op == OP_EQUAL);
    double a = as_number(*left->value, left->type->scalar);
    double b = as_number(*right->value, right->type->scalar);
    return op == OP_LESS ? a < b : op == OP_GREATER ? a > b : op == OP_LESS_EQUAL ? a <= b : a >= b;
}

/* A vector on the left is a matrix of one row. */
static void fold_product(const Expr *left, const Expr *right, GlslValue *result) {
    GlslScalar scalar = left->type->scalar;
    unsigned inner = right->type->rows, rows = (unsigned)left->type->components / inner;
    for (unsigned column = 0; column < right->type->columns; column++)
        for (unsigned row = 0; row < rows; row++) {
            double sum = 0;
            for (unsigned k = 0; k < inner; k++)
                sum += left->value[k * rows + row].f * right->value[column * inner + k].f;
            result[column * rows + row] = floating(sum, scalar);
        }
}

static void fold_binary(const Expr *e, GlslValue *result) {
    const Expr *left = operand(e, 0), *right = operand(e, 1);
    if (e->op >= OP_LESS && e->op <= OP_NOT_EQUAL)
        *result = bits(compare(e->op, left, right));
    else if (is_matrix_product(e->op, left->type, right->type))
        fold_product(left, right, result);
    else
        for (uint64_t i = 0; i < e->type->components; i++)
            result[i] =
                arithmetic(e->op, e->type->scalar, component_of(left, i), component_of(right, i));
}

static void fold_unary(const Expr *e, GlslValue *result) {
    for (uint64_t i = 0; i < e->type->components; i++) {
        GlslValue value = operand(e, 0)->value[i];
        if (e->op == OP_NEGATE)
            value = is_floating(e->type) ? (GlslValue){.f = -value.f} : bits(0 - value.u);
        else if (e->op != OP_PLUS)
            value = bits(e->op == OP_NOT ? !value.u : ~value.u);
        result[i] = value;
    }
}

/* A matrix from one scalar, or from another matrix. */
static void fold_diagonal(const Expr *e, GlslValue *result) {
    const Expr *from = operand(e, 0);
    const Type *type = e->type, *source = from->type;
    for (unsigned column = 0; column < type->columns; column++)
        for (unsigned row = 0; row < type->rows; row++) {
            GlslValue *to = &result[column * type->rows + row];
            if (is_scalar(source) ? row == column : row < source->rows && column < source->columns)
                *to = value_convert(component_of(from, column * source->rows + row), source->scalar,
                                    type->scalar);
            else
                to->f = row == column;
        }
}

static void fold_constructor(const Expr *e, GlslValue *result) {
    const Type *type = e->type, *first = operand(e, 0)->type;
    bool alone = e->operands.count == 1;
    if (is_matrix(type) && alone && !is_vector(first)) {
        fold_diagonal(e, result);
        return;
    }
    uint64_t at = 0;
    FOR_EACH (each, e->operands) {
        const Expr *from = *each;
        if (type->kind != TYPE_NUMERIC) {
            memcpy(result + at, from->value, from->type->components * sizeof *result);
            at += from->type->components;
            continue;
        }
        for (uint64_t i = 0; at < type->components && (alone || i < from->type->components); i++)
            result[at++] = value_convert(component_of(from, i), from->type->scalar, type->scalar);
    }
}

static bool fold_builtin(const Expr *e, GlslValue *result) {
    const GlslValue *arguments[BUILTIN_MAX_PARAMETERS] = {0};
    for (unsigned i = 0; i < e->operands.count; i++)
        arguments[i] = operand(e, i)->value;
    return builtin_evaluate(e->builtin.overload, arguments, result);
}

/* The value of an expression that only picks from an operand, which it then shares. */
static const GlslValue *picked_value(const Expr *e) {
    const Expr *from = operand(e, 0);
    if (e->kind == EXPR_CONDITIONAL)
        return operand(e, from->value->u ? 1 : 2)->value;
    if (e->kind == EXPR_FIELD)
        return from->value + type_field_start(from->type, e->field);
    uint32_t index = operand(e, 1)->value->u;
    return index < type_index_count(from->type) ? from->value + index * e->type->components : NULL;
}

static void count_values(Context *cx, const Expr *e) {
    const Type *type = e->kind == EXPR_BINARY ? operand(e, 0)->type : e->type;
    cx->constant_values += is_aggregate(type) ? type->components : 0;
    if (cx->constant_values > LIMIT_CONSTANT_VALUES && e->span.first)
        report_fatal(cx, span_location(e->span), "too-large",
                     "constant arrays and structs pass the limit of %d values; use a texture",
                     LIMIT_CONSTANT_VALUES);
}

void fold(Context *cx, Expr *e) {
    if (!e->operands.count || e->type->kind <= TYPE_VOID || e->kind == EXPR_CALL || e->value)
        return;
    FOR_EACH (each, e->operands)
        if (!(*each)->value)
            return;
    if (e->kind == EXPR_CONDITIONAL || e->kind == EXPR_FIELD || e->kind == EXPR_INDEX) {
        e->value = picked_value(e);
        return;
    }
    if (e->kind == EXPR_BINARY && e->op == OP_COMMA)
        return;
    count_values(cx, e);
    GlslValue *result = NEW_ARRAY(cx, GlslValue, e->type->components);
    if (e->kind == EXPR_UNARY && !is_step(e->op))
        fold_unary(e, result);
    else if (e->kind == EXPR_BINARY)
        fold_binary(e, result);
    else if (e->kind == EXPR_CONSTRUCT)
        fold_constructor(e, result);
    else if (e->kind == EXPR_SWIZZLE)
        for (unsigned i = 0; i < e->swizzle.count; i++)
            result[i] = operand(e, 0)->value[e->swizzle.components[i]];
    else if (e->kind != EXPR_BUILTIN || !fold_builtin(e, result))
        return;
    e->value = result;
}

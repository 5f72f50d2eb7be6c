/* Constant expressions that C++ must work out at compile time: initialisers of globals and tables,
 * and case labels. The parts that it cannot are replaced by their values. */
#include "translator/lower/lowerer.h"

#include <float.h>
#include <math.h>

/* C++ refuses overflow in a constant expression, and warns of underflow. */
static bool is_ordinary(const Expr *e) {
    bool scales = e->kind == EXPR_BINARY && (e->op == OP_MUL || e->op == OP_DIV);
    for (uint64_t i = 0; is_floating(e->type) && i < e->type->components; i++) {
        double size = fabs(e->value[i].f);
        if (!isfinite(size) || (size && size < FLT_MIN))
            return false;
        if (!size && scales &&
            !is_matrix_product(e->op, operand(e, 0)->type, operand(e, 1)->type) &&
            component_of(operand(e, 0), i).f && component_of(operand(e, 1), i).f)
            return false;
    }
    return true;
}

static bool is_constexpr_operator(const Lowerer *lw, const Expr *e) {
    const Type *type = e->type;
    if (is_floating(type))
        return is_scalar(type) || e->op != OP_DIV || (is_vector(type) && is_division(e));
    if (type->scalar == SCALAR_BOOL)
        return is_scalar(operand(e, 0)->type);
    return is_scalar(type) && expr_facts(lw->out, e)->plain;
}

static bool is_constexpr_constructor(const Expr *e) {
    if (e->type->kind != TYPE_NUMERIC || !is_integer(e->type))
        return true;
    FOR_EACH (each, e->operands)
        if (is_floating((*each)->type) &&
            !(is_scalar((*each)->type) && (*each)->value->f > -1 && (*each)->value->f < INT32_MAX))
            return false;
    return true;
}

static bool is_constexpr(const Lowerer *lw, const Expr *e) {
    switch (e->kind) {
    case EXPR_NAME:
        return home_of(lw->out, e->symbol) == HOME_CONSTANT ||
               home_of(lw->out, e->symbol) == HOME_TABLE;
    case EXPR_UNARY:
    case EXPR_BINARY: return e->op != OP_COMMA && is_ordinary(e) && is_constexpr_operator(lw, e);
    case EXPR_CONSTRUCT: return is_constexpr_constructor(e) && is_ordinary(e);
    case EXPR_INDEX: return operand(e, 0)->type->kind == TYPE_ARRAY;
    case EXPR_BUILTIN:
    case EXPR_LENGTH: return false;
    default: return true;
    }
}

Expr *replace_by_value(Lowerer *lw, Expr *e) {
    Expr *value = expr_value(lw->cx, e->type, e->value);
    value->span = e->span;
    value->replaces = e;
    return value;
}

static bool has_component(const Expr *e, double low, double high) {
    for (uint64_t i = 0; i < e->type->components; i++) {
        double value = value_convert(e->value[i], e->type->scalar, SCALAR_DOUBLE).f;
        if (value >= low && value <= high)
            return true;
    }
    return false;
}

bool differs_at_run_time(const Lowerer *lw, const Expr *e) {
    if (!e->value || !is_integer(e->type) || writes(lw, e))
        return false;
    bool divides = e->kind == EXPR_BINARY && (e->op == OP_DIV || e->op == OP_REM);
    bool converts = e->kind == EXPR_CONSTRUCT && e->type->scalar == SCALAR_UINT;
    FOR_EACH (each, e->operands)
        if (((divides && e->op == OP_REM) || (converts && is_floating((*each)->type))) &&
            has_component(*each, -INFINITY, -1))
            return true;
    return divides && has_component(operand(e, 1), 0, 0);
}

static Expr *fold_for_cxx(Lowerer *lw, Expr *e) {
    if (!is_constexpr(lw, e))
        return replace_by_value(lw, e);
    /* The other names of a component are other members of a union. */
    if (e->kind == EXPR_SWIZZLE && e->swizzle.count == 1)
        e->swizzle.letters = 0;
    FOR_EACH (each, e->operands)
        *each = fold_for_cxx(lw, *each);
    return e;
}

Expr *lower_constant(Lowerer *lw, Expr *e) {
    return lower_value(lw, fold_for_cxx(lw, e));
}

/* Constant expressions that C++ must work out at compile time: initialisers of constants and
 * tables, and case labels. The parts that it cannot are replaced by their values. */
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

static bool is_constexpr_operator(const Expr *e) {
    const Type *type = e->type;
    if (is_floating(type))
        return is_scalar(type) || e->op != OP_DIV || (is_vector(type) && is_division(e));
    return type->scalar != SCALAR_BOOL || is_scalar(operand(e, 0)->type);
}

static bool is_constexpr_constructor(const Expr *e) {
    if (e->type->kind != TYPE_NUMERIC || !is_integer(e->type))
        return true;
    FOR_EACH (each, e->operands)
        if (is_floating((*each)->type) && !truncates_in_range(*each, e->type->scalar))
            return false;
    return true;
}

static bool has_component(const Expr *e, double low, double high) {
    for (uint64_t i = 0; i < e->type->components; i++) {
        double value = value_convert(e->value[i], e->type->scalar, SCALAR_DOUBLE).f;
        if (value >= low && value <= high)
            return true;
    }
    return false;
}

/* Whether the header's namespace `constant` has it, and gives the checker's value. */
static bool is_constexpr_builtin(const Expr *e) {
    enum { LARGEST_ANGLE = 100000 };
    const Expr *first = operand(e, 0);
    bool whole = is_scalar_of(e->type, SCALAR_INT) && first->value->i != INT32_MIN;
    FOR_EACH (each, e->operands)
        if (!(whole || (*each)->type->scalar == SCALAR_FLOAT) || !is_ordinary(*each))
            return false;
    if (!is_ordinary(e))
        return false;
    switch (e->builtin.overload->code) {
    case BUILTIN_abs:
    case BUILTIN_sign:
    case BUILTIN_min:
    case BUILTIN_max:
    case BUILTIN_clamp:
    case BUILTIN_radians:
    case BUILTIN_degrees:
    case BUILTIN_asin:
    case BUILTIN_acos:
    case BUILTIN_log:
    case BUILTIN_log2:
    case BUILTIN_sqrt:
    case BUILTIN_inversesqrt:
    case BUILTIN_floor:
    case BUILTIN_ceil:
    case BUILTIN_fract:
    case BUILTIN_mod:
    case BUILTIN_mix:
    case BUILTIN_cross: return true;
    case BUILTIN_atan:
        return !has_component(first, 0, 0) || (is_scalar(e->type) && !signbit(first->value->f));
    case BUILTIN_sin:
    case BUILTIN_cos:
    case BUILTIN_tan:
        return !has_component(first, LARGEST_ANGLE, INFINITY) &&
               !has_component(first, -INFINITY, -LARGEST_ANGLE);
    case BUILTIN_pow: return !has_component(first, 0, 0) && !has_component(e, 0, 0);
    case BUILTIN_exp:
    case BUILTIN_exp2: return !has_component(e, 0, 0);
    case BUILTIN_dot:
    case BUILTIN_length:
    case BUILTIN_distance:
    case BUILTIN_normalize: return is_vector(first->type);
    default: return false;
    }
}

static bool is_constexpr(const Lowerer *lw, const Expr *e) {
    switch (e->kind) {
    case EXPR_NAME:
        return home_of(lw->out, e->symbol) == HOME_CONSTANT ||
               home_of(lw->out, e->symbol) == HOME_TABLE;
    case EXPR_UNARY:
    case EXPR_BINARY: return e->op != OP_COMMA && is_ordinary(e) && is_constexpr_operator(e);
    case EXPR_CONSTRUCT: return is_constexpr_constructor(e) && is_ordinary(e);
    case EXPR_INDEX: return operand(e, 0)->type->kind == TYPE_ARRAY;
    case EXPR_BUILTIN: return lw->out->editable && is_constexpr_builtin(e);
    case EXPR_LENGTH:
        return operand(e, 0)->kind == EXPR_NAME && operand(e, 0)->type->kind == TYPE_ARRAY &&
               operand(e, 0)->value && is_constexpr(lw, operand(e, 0));
    default: return true;
    }
}

Expr *replace_by_value(Lowerer *lw, Expr *e) {
    Expr *value = expr_value(lw->cx, e->type, e->value);
    value->span = e->span;
    value->replaces = e;
    rely_on(lw, e, RELIED_ON_BY_VALUE);
    return value;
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
    if (e->kind == EXPR_BUILTIN)
        expr_facts(lw->out, e)->constant = true;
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

/* ---- Locals ---- */

/* Whether C++ can work it out: as it is written, or if `tolerant`, with parts made values. */
static bool can_be_constant(const Lowerer *lw, const Expr *e, bool tolerant) {
    if (e->kind == EXPR_LENGTH)
        return tolerant || is_constexpr(lw, e);
    if (!e->value ||
        ((!tolerant || e->kind == EXPR_NAME) && (e->kind == EXPR_BUILTIN || !is_constexpr(lw, e))))
        return false;
    FOR_EACH (each, e->operands)
        if (!can_be_constant(lw, *each, tolerant))
            return false;
    return true;
}

/* An integer may be needed as a size or a label. A table is worth a value that no edit can reach,
 * unless that value comes from a plain variable. */
static bool is_worked_out_by_cxx(const Lowerer *lw, const Symbol *local) {
    const Expr *first = local->initialiser;
    if (local->type->has_array && local->indexed)
        return !lw->out->editable || can_be_constant(lw, first, true);
    return lw->out->editable && local->constant && local->type->kind == TYPE_NUMERIC &&
           can_be_constant(lw, first, is_scalar(local->type) && is_integer(local->type));
}

void find_local_constants(Lowerer *lw) {
    FOR_EACH (each, lw->shader->symbols)
        if ((*each)->storage == STORAGE_LOCAL && (*each)->value && (*each)->owner &&
            (*each)->initialiser && is_worked_out_by_cxx(lw, *each))
            variable_facts(lw->out, *each)->home = HOME_TABLE;
}

/* Operators and built-in calls that need one of the header's helpers, or its exact forms. */
#include "translator/lower/lowerer.h"

#include <math.h>

/* Up to here, multiplying beats a logarithm and an exponential. */
enum { LARGEST_WHOLE_EXPONENT = 64 };

Expr *expr_helper(Lowerer *lw, Helper helper, const Type *type, Expr *first, Expr *second) {
    Expr *e = expr_make(lw->cx, EXPR_HELPER, type, first, second);
    e->helper = helper;
    return e;
}

static Expr *turn_into(Expr *e, Helper helper) {
    e->kind = EXPR_HELPER;
    e->helper = helper;
    e->parenthesised = false;
    FOR_EACH (each, e->operands)
        (*each)->parenthesised = false;
    return e;
}

/* An exact form is free where the compiler works it out. Where it perhaps cannot, the form is worth
 * its time only if the last bit matters. */
static bool wants_exact(const Lowerer *lw, const Expr *e) {
    const ExprFacts *facts = expr_facts(lw->out, e);
    return facts->binding == BOUND_CONSTANT || facts->rounded;
}

/* Its reciprocal is exact. */
static bool is_power_of_two(const Expr *e) {
    int exponent = 0;
    return e->value && is_scalar(e->type) && fabs(frexp(e->value->f, &exponent)) == 0.5;
}

/* A scalar's plain `/` is the slow IEEE routine, and a vector's is approximate. */
static Helper division_helper(const Lowerer *lw, const Expr *e) {
    if (!is_scalar(e->type))
        return is_vector(e->type) && wants_exact(lw, e) ? HELPER_EXACT_DIV : HELPER_NONE;
    bool plain =
        lw->cx->options->exact_math || wants_exact(lw, e) || is_power_of_two(operand(e, 1));
    return plain ? HELPER_NONE : HELPER_DIV;
}

Helper operator_helper(const Lowerer *lw, const Expr *e) {
    static const Helper helpers[] = {[OP_ADD] = HELPER_ADD,
                                     [OP_SUB] = HELPER_SUB,
                                     [OP_MUL] = HELPER_MUL,
                                     [OP_DIV] = HELPER_DIV,
                                     [OP_REM] = HELPER_REM,
                                     [OP_SHL] = HELPER_SHL,
                                     [OP_SHR] = HELPER_SHR,
                                     [OP_NEGATE] = HELPER_NEG,
                                     [OP_PRE_INCREMENT] = HELPER_ADD,
                                     [OP_PRE_DECREMENT] = HELPER_SUB,
                                     [OP_POST_INCREMENT] = HELPER_ADD,
                                     [OP_POST_DECREMENT] = HELPER_SUB};
    if (is_division(e))
        return division_helper(lw, e);
    return is_scalar(e->type) && is_integer(e->type) && !expr_facts(lw->out, e)->plain
               ? helpers[e->op]
               : HELPER_NONE;
}

Expr *lower_operator(Lowerer *lw, Expr *e) {
    Helper helper = operator_helper(lw, e);
    return helper ? turn_into(e, helper) : e;
}

/* ---- Powers ---- */

static bool is_never_negative(const Expr *e) {
    if (e->value)
        return is_scalar(e->type) && e->value->f >= 0;
    if (e->kind == EXPR_NAME && !e->symbol->stores && e->symbol->owner && e->symbol->initialiser)
        e = e->symbol->initialiser;
    if (e->kind != EXPR_BUILTIN)
        return false;
    BuiltinCode code = e->builtin.overload->code;
    if (code == BUILTIN_max && operand(e, 0)->value && is_never_negative(operand(e, 0)))
        return true;
    if (code == BUILTIN_max || code == BUILTIN_clamp)
        return operand(e, 1)->value && is_never_negative(operand(e, 1));
    return code == BUILTIN_abs || code == BUILTIN_length || code == BUILTIN_smoothstep;
}

bool is_whole_up_to(double exponent, int largest) {
    return exponent >= 1 && exponent <= largest && exponent == floor(exponent);
}

/* GL drivers multiply out a constant whole power, and shaders rely on that for negative bases. An
 * exponent that has a name is left for the compiler to judge, so that an edit of it has effect. */
static Expr *lower_power(Lowerer *lw, Expr *e) {
    Expr *exponent = operand(e, 1);
    if (expr_facts(lw->out, exponent)->binding == BOUND_AT_RUN_TIME)
        return e;
    if (names_anything(exponent) || !exponent->value)
        return turn_into(e, HELPER_POW_CONST);
    bool all_alike = true, any_small = false;
    for (unsigned i = 0; i < exponent->type->rows; i++) {
        all_alike &= exponent->value[i].f == exponent->value->f;
        any_small |= is_whole_up_to(exponent->value[i].f, LARGEST_SIGNED_EXPONENT);
    }
    if (!all_alike)
        return any_small ? turn_into(e, HELPER_POW_CONST) : e;
    if (!any_small && !(is_whole_up_to(exponent->value->f, LARGEST_WHOLE_EXPONENT) &&
                        is_never_negative(operand(e, 0))))
        return e;
    e->operands.items[1] = expr_integer(lw->types, (int32_t)exponent->value->f);
    return turn_into(e, HELPER_POWI);
}

/* ---- Built-ins ---- */

static bool takes_exact_form(const Lowerer *lw, const Expr *e) {
    BuiltinCode code = e->builtin.overload->code;
    bool constant = expr_facts(lw->out, e)->binding == BOUND_CONSTANT;
    /* Only the exact pow takes a negative base. */
    if (e->type->scalar != SCALAR_FLOAT || (lw->cx->options->exact_math && code != BUILTIN_pow))
        return false;
    switch (code) {
    case BUILTIN_mod:
        return expr_facts(lw->out, e)->binding != BOUND_AT_RUN_TIME &&
               (!is_power_of_two(operand(e, 1)) ||
                (lw->out->editable && names_anything(operand(e, 1))));
    case BUILTIN_sqrt: return wants_exact(lw, e);
    case BUILTIN_length:
    case BUILTIN_distance:
    case BUILTIN_normalize: return constant && is_vector(operand(e, 0)->type);
    case BUILTIN_sin:
    case BUILTIN_cos:
    case BUILTIN_tan:
    case BUILTIN_asin:
    case BUILTIN_acos:
    case BUILTIN_atan:
    case BUILTIN_pow:
    case BUILTIN_exp:
    case BUILTIN_exp2:
    case BUILTIN_log:
    case BUILTIN_log2:
    case BUILTIN_inversesqrt: return constant;
    default: return false;
    }
}

Expr *lower_builtin(Lowerer *lw, Expr *e) {
    if (expr_facts(lw->out, e)->constant)
        return e;
    bool exact = expr_facts(lw->out, e)->exact = takes_exact_form(lw, e);
    return e->builtin.overload->code == BUILTIN_pow && !exact ? lower_power(lw, e) : e;
}

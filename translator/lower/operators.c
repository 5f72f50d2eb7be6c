/* Scalar operators and built-in calls that need one of the header's helpers. */
#include "translator/lower/lowerer.h"

#include <math.h>

/* Multiplying beats a logarithm and an exponential up to the first. Beyond the second, GL drivers
give NaN for a negative base. */
enum { LARGEST_WHOLE_EXPONENT = 64, LARGEST_SIGNED_EXPONENT = 8 };

Expr *expr_helper(Lowerer *lw, Helper helper, const Type *type, Expr *first, Expr *second) {
    Expr *e = expr_make(lw->cx, EXPR_HELPER, type, first, second);
    e->helper = helper;
    return e;
}

/* A plain `/` is the slow IEEE routine, unless the compiler can do without dividing. */
static bool division_is_cheap(const Lowerer *lw, const Expr *e) {
    const Expr *divisor = operand(e, 1);
    int exponent = 0;
    if (lw->cx->options->exact_math)
        return true;
    if (!compiler_folds(divisor))
        return false;
    return fabs(frexp(divisor->value->f, &exponent)) == 0.5 || compiler_folds(operand(e, 0));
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
    if (!is_scalar(e->type))
        return HELPER_NONE;
    if (e->type->scalar == SCALAR_FLOAT)
        return e->op == OP_DIV && !division_is_cheap(lw, e) ? helpers[OP_DIV] : HELPER_NONE;
    return is_integer(e->type) && !e->plain ? helpers[e->op] : HELPER_NONE;
}

/* The header divides a vector with an instruction that the CUDA compiler cannot see through. */
static void divide_constant_vector(Lowerer *lw, Expr *e) {
    static const GlslValue one = {.f = 1};
    Expr *divisor = operand(e, 1);
    if (!is_scalar_of(divisor->type, SCALAR_FLOAT) || !isnormal((float)(1 / divisor->value->f)) ||
        !compiler_folds(e) || lw->cx->options->exact_math)
        return;
    e->op = OP_MUL;
    e->operands.items[1] = expr_operator(lw->cx, EXPR_BINARY, OP_DIV, divisor->type,
                                         expr_value(lw->cx, divisor->type, &one), divisor);
    fold(lw->cx, operand(e, 1));
}

Expr *lower_operator(Lowerer *lw, Expr *e) {
    if (e->op == OP_DIV && e->value && !is_scalar(e->type))
        divide_constant_vector(lw, e);
    Helper helper = operator_helper(lw, e);
    if (helper) {
        e->kind = EXPR_HELPER;
        e->helper = helper;
        e->parenthesised = false;
        FOR_EACH (each, e->operands)
            (*each)->parenthesised = false;
    }
    return e;
}

static bool is_never_negative(const Expr *e) {
    if (e->value)
        return is_scalar(e->type) && e->value->f >= 0;
    if (e->kind == EXPR_NAME && !e->symbol->written && e->symbol->owner && e->symbol->initialiser)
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

static bool is_whole_exponent(const Expr *base, const Expr *e) {
    if (!e->value)
        return false;
    double first = e->value->f;
    for (unsigned i = 1; i < e->type->rows; i++)
        if (e->value[i].f != first)
            return false;
    return first >= 1 && first <= LARGEST_WHOLE_EXPONENT && first == floor(first) &&
           (first <= LARGEST_SIGNED_EXPONENT || is_never_negative(base));
}

/* GL drivers multiply out a constant whole power, and shaders rely on that for negative bases. */
Expr *lower_builtin(Lowerer *lw, Expr *e) {
    if (e->builtin.overload->code != BUILTIN_pow ||
        !is_whole_exponent(operand(e, 0), operand(e, 1)))
        return e;
    Expr *exponent = operand(e, 1);
    e->kind = EXPR_HELPER;
    e->helper = HELPER_POWI;
    if (exponent->kind == EXPR_NAME && is_scalar(exponent->type))
        e->operands.items[1] = expr_convert(lw->cx, exponent, type_scalar(lw->types, SCALAR_INT));
    else
        e->operands.items[1] = expr_integer(lw->types, (int32_t)exponent->value->f);
    return e;
}

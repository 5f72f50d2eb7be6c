/* Scalar operators and built-in calls that need one of the header's helpers. */
#include "translator/lower/lowerer.h"

#include <math.h>
#include <string.h>

/* Multiplying beats a logarithm and an exponential up to the first. Beyond the second, GL drivers
give NaN for a negative base. */
enum { LARGEST_WHOLE_EXPONENT = 64, LARGEST_SIGNED_EXPONENT = 8 };

Expr *expr_helper(Lowerer *lw, const char *name, const Type *type, Expr *first, Expr *second) {
    Expr *e = expr_make(lw->cx, EXPR_HELPER, type, first, second);
    e->helper = name;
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

const char *operator_helper(const Lowerer *lw, const Expr *e) {
    static const char *const names[] = {[OP_ADD] = "add",
                                        [OP_SUB] = "sub",
                                        [OP_MUL] = "mul",
                                        [OP_DIV] = "div",
                                        [OP_REM] = "rem",
                                        [OP_SHL] = "shl",
                                        [OP_SHR] = "shr",
                                        [OP_NEGATE] = "neg",
                                        [OP_PRE_INCREMENT] = "add",
                                        [OP_PRE_DECREMENT] = "sub",
                                        [OP_POST_INCREMENT] = "add",
                                        [OP_POST_DECREMENT] = "sub"};
    if (!is_scalar(e->type))
        return NULL;
    if (e->type->scalar == SCALAR_FLOAT)
        return e->op == OP_DIV && !division_is_cheap(lw, e) ? names[OP_DIV] : NULL;
    return is_integer(e->type) && !e->plain ? names[e->op] : NULL;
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
    const char *helper = operator_helper(lw, e);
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
    const char *name = e->kind == EXPR_BUILTIN ? e->builtin.overload->name : "";
    if (strcmp(name, "max") == 0 && operand(e, 0)->value && is_never_negative(operand(e, 0)))
        return true;
    if (strcmp(name, "max") == 0 || strcmp(name, "clamp") == 0)
        return operand(e, 1)->value && is_never_negative(operand(e, 1));
    return strcmp(name, "abs") == 0 || strcmp(name, "length") == 0 ||
           strcmp(name, "smoothstep") == 0;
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
    if (strcmp(e->builtin.overload->name, "pow") != 0 ||
        !is_whole_exponent(operand(e, 0), operand(e, 1)))
        return e;
    Expr *exponent = operand(e, 1);
    e->kind = EXPR_HELPER;
    e->helper = "powi";
    if (exponent->kind == EXPR_NAME && is_scalar(exponent->type))
        e->operands.items[1] = expr_convert(lw->cx, exponent, type_scalar(lw->types, SCALAR_INT));
    else
        e->operands.items[1] = expr_integer(lw->types, (int32_t)exponent->value->f);
    return e;
}

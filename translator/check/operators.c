/* Operators and implicit conversions. */
#include "translator/check/checker.h"
#include "translator/check/constants.h"

#include <assert.h>

int conversion_cost(const Checker *ck, const Type *from, const Type *to) {
    if (from == to)
        return 0;
    if (from->kind != TYPE_NUMERIC || to->kind != TYPE_NUMERIC || from->rows != to->rows ||
        from->columns != to->columns || from->scalar == SCALAR_BOOL || from->scalar > to->scalar)
        return -1;
    if (!has_feature(ck, to->scalar == SCALAR_UINT ? FEATURE_IMPLICIT_UINT
                                                   : FEATURE_IMPLICIT_CONVERSIONS))
        return -1;
    if (from->scalar == SCALAR_FLOAT || to->scalar == SCALAR_UINT)
        return 1;
    return to->scalar == SCALAR_FLOAT ? 2 : 3;
}

bool convert(Checker *ck, Expr **e, const Type *to) {
    if (conversion_cost(ck, (*e)->type, to) < 0)
        return false;
    *e = expr_convert(ck->cx, *e, to);
    return true;
}

static bool is_number(const Type *type) {
    return type->kind == TYPE_NUMERIC && type->scalar != SCALAR_BOOL;
}

/* Converts the narrower of two operands to the other's scalar type. */
static bool unify_scalars(Checker *ck, Expr **a, Expr **b) {
    const Type *left = (*a)->type, *right = (*b)->type;
    if (left->kind != TYPE_NUMERIC || right->kind != TYPE_NUMERIC)
        return left == right;
    if (left->scalar < right->scalar)
        return convert(ck, a, type_with_scalar(ck->types, left, right->scalar));
    return left->scalar == right->scalar ||
           convert(ck, b, type_with_scalar(ck->types, right, left->scalar));
}

static const Type *product_type(const Checker *ck, const Type *left, const Type *right) {
    if (is_vector(left))
        return left->rows == right->rows ? type_numeric(ck->types, left->scalar, right->columns, 1)
                                         : NULL;
    return left->columns == right->rows
               ? type_numeric(ck->types, left->scalar, left->rows, right->columns)
               : NULL;
}

static const Type *arithmetic_type(Checker *ck, Operator op, Expr **a, Expr **b) {
    if (!is_number((*a)->type) || !is_number((*b)->type) || !unify_scalars(ck, a, b))
        return NULL;
    const Type *left = (*a)->type, *right = (*b)->type;
    if (is_matrix_product(op, left, right))
        return product_type(ck, left, right);
    return is_scalar(left) ? right : is_scalar(right) || left == right ? left : NULL;
}

static const Type *integer_type(Checker *ck, const Expr *e, Expr **a, Expr **b) {
    const Type *left = (*a)->type, *right = (*b)->type;
    if (!is_integer(left) || !is_integer(right))
        return NULL;
    require_feature(ck, FEATURE_INTEGER_OPERATORS, token_span(e->token));
    if (e->op == OP_SHL || e->op == OP_SHR)
        return is_scalar(right) || left->rows == right->rows ? left : NULL;
    return arithmetic_type(ck, e->op, a, b);
}

static void mark_compared(const Type *type) {
    type = type_base(type);
    if (type->kind != TYPE_STRUCT || type->symbol->compared)
        return;
    type->symbol->compared = true;
    FOR_EACH (field, type->fields)
        mark_compared((*field)->type);
}

static bool are_comparable(Checker *ck, const Expr *e, Expr **a, Expr **b) {
    const Type *type = (*a)->type;
    if (type->kind == TYPE_VOID || type->has_sampler || !unify_scalars(ck, a, b))
        return false;
    if (type->has_array)
        require_feature(ck, FEATURE_ARRAY_VALUES, e->span);
    mark_compared(type);
    return (*a)->type == (*b)->type;
}

/* NULL where the operator does not take such operands. */
static const Type *binary_type(Checker *ck, const Expr *e, Expr **a, Expr **b) {
    const Type *left = (*a)->type, *right = (*b)->type;
    const Type *truth = type_scalar(ck->types, SCALAR_BOOL);
    if (e->op <= OP_DIV)
        return arithmetic_type(ck, e->op, a, b);
    if (e->op <= OP_BIT_XOR)
        return integer_type(ck, e, a, b);
    if (e->op <= OP_GREATER_EQUAL)
        return is_scalar(left) && is_scalar(right) && arithmetic_type(ck, e->op, a, b) ? truth
                                                                                       : NULL;
    if (e->op <= OP_NOT_EQUAL)
        return are_comparable(ck, e, a, b) ? truth : NULL;
    if (e->op <= OP_XOR)
        return left == truth && right == truth ? truth : NULL;
    return right;
}

static const char *operator_hint(const Checker *ck, Operator op, const Type *left,
                                 const Type *right) {
    if (op == OP_REM && (is_floating(left) || is_floating(right)))
        return "; use mod(x, y) for floats";
    if (op >= OP_LESS && op <= OP_GREATER_EQUAL && is_vector(left))
        return "; use lessThan() or greaterThan() for vectors";
    if (is_number(left) && is_number(right) && left->scalar != right->scalar &&
        !has_feature(ck, FEATURE_IMPLICIT_CONVERSIONS))
        return "; this version has no implicit conversions";
    return "";
}

static void reject_operands(Checker *ck, Expr *e, const Type *left, const Type *right) {
    assert(left && right); /* binary_type may return either, so the analyser takes them for NULL */
    reject(ck, e, "bad-operands", "'%s' cannot be applied to '%s' and '%s'%s", e->token->text->text,
           left->name, right->name, operator_hint(ck, e->op, left, right));
}

void check_binary(Checker *ck, Expr *e) {
    const Type *left = operand(e, 0)->type, *right = operand(e, 1)->type;
    e->type = binary_type(ck, e, &e->operands.items[0], &e->operands.items[1]);
    if (!e->type)
        reject_operands(ck, e, left, right);
    /* Before ES 3.00 and GLSL 4.30, a sequence of constants is a constant. */
    else if (e->op == OP_COMMA && operand(e, 0)->value && !language_since(ck->language, 300, 430))
        e->value = operand(e, 1)->value;
}

void check_unary(Checker *ck, Expr *e) {
    Expr *value = operand(e, 0);
    const Type *type = value->type;
    bool fits = e->op == OP_NOT       ? is_scalar_of(type, SCALAR_BOOL)
                : e->op == OP_BIT_NOT ? is_integer(type)
                                      : is_number(type);
    if (!fits) {
        bool wants_not = e->op == OP_NOT && is_vector(type) && type->scalar == SCALAR_BOOL;
        reject(ck, e, "bad-operands", "'%s' cannot be applied to '%s'%s", operator_text(e->op),
               type->name, wants_not ? "; use not() for vectors" : "");
        return;
    }
    if (e->op == OP_BIT_NOT)
        require_feature(ck, FEATURE_INTEGER_OPERATORS, token_span(e->token));
    if (!is_step(e->op) || check_store_target(ck, value, "changed"))
        e->type = type;
}

void check_assignment(Checker *ck, Expr *e) {
    Expr *target = operand(e, 0), **value = &e->operands.items[1];
    const Type *given = (*value)->type;
    if (!check_store_target(ck, target, "assigned to"))
        return;
    e->type = target->type;
    if (e->op != OP_NONE) {
        Expr *left = target;
        if (binary_type(ck, e, &left, value) != target->type)
            reject_operands(ck, e, target->type, given);
    } else if (!convert(ck, value, target->type)) {
        reject(ck, e, "type-mismatch", "cannot assign '%s' to '%s'", given->name,
               target->type->name);
    } else if (target->type->has_array) {
        require_feature(ck, FEATURE_ARRAY_VALUES, e->span);
    }
}

void check_conditional(Checker *ck, Expr *e) {
    Expr **arms = e->operands.items + 1;
    const Type *condition = operand(e, 0)->type, *left = arms[0]->type, *right = arms[1]->type;
    if (!is_scalar_of(condition, SCALAR_BOOL))
        reject(ck, e, "type-mismatch", "a condition must be 'bool', not '%s'", condition->name);
    else if (!unify_scalars(ck, &arms[0], &arms[1]) || arms[0]->type != arms[1]->type)
        reject(ck, e, "type-mismatch", "the arms of '?:' differ: '%s' and '%s'", left->name,
               right->name);
    else if (left->has_sampler && is_strict(ck))
        reject(ck, e, "bad-operands", "'?:' cannot choose between samplers");
    else if (!left->has_array || require_feature(ck, FEATURE_ARRAY_VALUES, e->span))
        e->type = arms[0]->type;
}

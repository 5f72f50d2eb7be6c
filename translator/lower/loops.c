/* Recognises counted loops. */
#include "translator/lower/lowerer.h"

static double number_of(const Expr *constant) {
    return value_convert(*constant->value, constant->type->scalar, SCALAR_DOUBLE).f;
}

double stride(const Expr *e, const Symbol *variable) {
    if (e->kind == EXPR_BINARY && e->op == OP_COMMA)
        return stride(operand(e, 0), variable) + stride(operand(e, 1), variable);
    if (!e->operands.count || operand(e, 0)->kind != EXPR_NAME || operand(e, 0)->symbol != variable)
        return 0;
    if (e->kind == EXPR_UNARY && is_step(e->op))
        return steps_up(e->op) ? 1 : -1;
    if (e->kind == EXPR_ASSIGN && (e->op == OP_ADD || e->op == OP_SUB) && operand(e, 1)->value)
        return (e->op == OP_ADD ? 1 : -1) * number_of(operand(e, 1));
    return 0;
}

bool find_counter(const Stmt *loop, Counter *counter) {
    if (!loop->init || !loop->init->decl || !loop->expr || !loop->step)
        return false;
    Expr *test = loop->expr;
    while (test->kind == EXPR_BINARY && test->op == OP_AND)
        test = operand(test, 0);
    if (test->kind != EXPR_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL ||
        operand(test, 0)->kind != EXPR_NAME)
        return false;
    Symbol *variable = operand(test, 0)->symbol;
    *counter = (Counter){.variable = variable,
                         .limit = operand(test, 1),
                         .stride = stride(loop->step, variable),
                         .reaches_limit = test->op >= OP_LESS_EQUAL};
    bool up = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    return variable->decl == loop->init->decl && variable->stores == 1 &&
           (up ? counter->stride > 0 : counter->stride < 0);
}

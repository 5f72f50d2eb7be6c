/* Making and walking checked trees. */
#ifndef G2C_CHECK_TREE_H
#define G2C_CHECK_TREE_H

#include "translator/check/symbol.h"

static inline Expr *operand(const Expr *e, unsigned index) {
    return e->operands.items[index];
}

static inline bool is_step(Operator op) {
    return op >= OP_PRE_INCREMENT;
}

static inline bool steps_up(Operator op) {
    return op == OP_PRE_INCREMENT || op == OP_POST_INCREMENT;
}

/* An index, field or swizzle: a part of its first operand. */
static inline bool is_access(const Expr *e) {
    return e->kind == EXPR_INDEX || e->kind == EXPR_FIELD || e->kind == EXPR_SWIZZLE;
}

/* Whether its first operand decides which of the others are evaluated. */
static inline bool is_branching(const Expr *e) {
    return e->kind == EXPR_CONDITIONAL ||
           (e->kind == EXPR_BINARY && (e->op == OP_AND || e->op == OP_OR));
}

/* The variable that the node reads or the function that it calls; otherwise NULL. */
static inline Symbol *named_symbol(const Expr *e) {
    return e->kind == EXPR_NAME ? e->symbol : e->kind == EXPR_CALL ? e->call.function : NULL;
}

/* The variable that the expression is, or is a part of; otherwise NULL. */
Symbol *root_variable(const Expr *e);

/* Whether any operand can be a place that it stores to. */
static inline bool may_store(const Expr *e) {
    return e->kind == EXPR_ASSIGN || e->kind == EXPR_CALL || e->kind == EXPR_BUILTIN ||
           e->kind == EXPR_UNARY || e->kind == EXPR_SWIZZLE_STORE;
}

/* How the expression uses its operand: as a value, a place to store to, or both. */
static inline Direction operand_direction(const Expr *e, unsigned index) {
    if (e->kind == EXPR_CALL)
        return e->call.function->function->parameters.items[index]->direction;
    if (e->kind == EXPR_BUILTIN)
        return e->builtin.overload->parameters[index].out ? DIRECTION_OUT : DIRECTION_IN;
    if (e->kind == EXPR_ASSIGN && index == 0)
        return e->op == OP_NONE ? DIRECTION_OUT : DIRECTION_INOUT;
    if ((e->kind == EXPR_UNARY && is_step(e->op)) || (e->kind == EXPR_SWIZZLE_STORE && index == 0))
        return DIRECTION_INOUT;
    return DIRECTION_IN;
}

/* The text of a literal, a name or the like that the translator makes has no span. Each operand
 * may be NULL. */
Expr *expr_make(Context *cx, ExprKind kind, const Type *type, Expr *first, Expr *second);
Expr *expr_operator(Context *cx, ExprKind kind, Operator op, const Type *type, Expr *first,
                    Expr *second);
Expr *expr_variable(Context *cx, Symbol *variable);
Expr *expr_value(Context *cx, const Type *type, const GlslValue *value);
Expr *expr_integer(const Types *types, int32_t value);
Expr *expr_assign(Context *cx, Expr *target, Expr *value);
Expr *expr_clone(Context *cx, const Expr *e);

/* A conversion to another scalar type, folded if the operand is constant. */
Expr *expr_convert(Context *cx, Expr *e, const Type *type);

/* Takes `count` components from `first` on. */
Expr *expr_components(const Types *types, Expr *vector, unsigned first, unsigned count);

Stmt *stmt_make(Context *cx, StmtKind kind, Expr *expr);
Stmt *block_of(Context *cx, StmtList statements);
Stmt *stmt_declare(Context *cx, Symbol *variable, Expr *initialiser);

typedef void ExprVisitor(void *data, Expr *e);
typedef void StmtVisitor(void *data, Stmt *s);

/* Visits every node, operands first. */
void walk_expr(Expr *e, ExprVisitor *visit, void *data);
/* Visits every statement, parents first; `s` may be NULL. */
void walk_statements(Stmt *s, StmtVisitor *visit, void *data);
/* Visits every node of the statement's own expressions, not those of the statements in it. */
void walk_own_exprs(Stmt *s, ExprVisitor *visit, void *data);
/* Visits every node of every expression in the statement. */
void walk_all_exprs(Stmt *s, ExprVisitor *visit, void *data);

static inline bool is_loop(const Stmt *s) {
    return s->kind == STMT_FOR || s->kind == STMT_WHILE || s->kind == STMT_DO;
}

#endif

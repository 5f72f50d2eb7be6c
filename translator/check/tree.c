/* Making and walking checked trees. */
#include "translator/check/tree.h"

#include "translator/check/constants.h"

Symbol *root_variable(const Expr *e) {
    while (is_access(e))
        e = operand(e, 0);
    return e->kind == EXPR_NAME ? e->symbol : NULL;
}

Expr *expr_make(Context *cx, ExprKind kind, const Type *type, Expr *first, Expr *second) {
    Expr *e = NEW(cx, Expr);
    e->kind = kind;
    e->id = cx->expr_count++;
    e->type = type;
    if (first)
        PUSH(cx, e->operands, first);
    if (second)
        PUSH(cx, e->operands, second);
    return e;
}

Expr *expr_operator(Context *cx, ExprKind kind, Operator op, const Type *type, Expr *first,
                    Expr *second) {
    Expr *e = expr_make(cx, kind, type, first, second);
    e->op = op;
    return e;
}

Expr *expr_variable(Context *cx, Symbol *variable) {
    Expr *e = expr_make(cx, EXPR_NAME, variable->type, NULL, NULL);
    e->symbol = variable;
    return e;
}

Expr *expr_value(Context *cx, const Type *type, const GlslValue *value) {
    Expr *e = expr_make(cx, EXPR_VALUE, type, NULL, NULL);
    e->value = value;
    return e;
}

Expr *expr_integer(const Types *types, int32_t value) {
    GlslValue *stored = NEW(types->cx, GlslValue);
    stored->i = value;
    return expr_value(types->cx, type_scalar(types, SCALAR_INT), stored);
}

Expr *expr_assign(Context *cx, Expr *target, Expr *value) {
    return expr_operator(cx, EXPR_ASSIGN, OP_NONE, target->type, target, value);
}

Expr *expr_clone(Context *cx, const Expr *e) {
    Expr *clone = NEW(cx, Expr);
    *clone = *e;
    clone->operands = (ExprList){0};
    FOR_EACH (each, e->operands) {
        Expr *part = expr_clone(cx, *each);
        PUSH(cx, clone->operands, part);
    }
    return clone;
}

Expr *expr_convert(Context *cx, Expr *e, const Type *type) {
    if (e->type == type)
        return e;
    Expr *converted = expr_make(cx, EXPR_CONSTRUCT, type, e, NULL);
    converted->span = e->span;
    fold(cx, converted);
    return converted;
}

Expr *expr_components(const Types *types, Expr *vector, unsigned first, unsigned count) {
    if (count == vector->type->rows)
        return vector;
    const Type *type = type_numeric(types, vector->type->scalar, count, 1);
    Expr *e = expr_make(types->cx, EXPR_SWIZZLE, type, vector, NULL);
    e->swizzle.count = (uint8_t)count;
    for (unsigned i = 0; i < count; i++)
        e->swizzle.components[i] = (uint8_t)(first + i);
    fold(types->cx, e);
    return e;
}

Stmt *stmt_make(Context *cx, StmtKind kind, Expr *expr) {
    Stmt *s = NEW(cx, Stmt);
    s->kind = kind;
    s->expr = expr;
    return s;
}

Stmt *block_of(Context *cx, StmtList statements) {
    Stmt *block = stmt_make(cx, STMT_BLOCK, NULL);
    block->statements = statements;
    return block;
}

Stmt *stmt_declare(Context *cx, Symbol *variable, Expr *initialiser) {
    Stmt *s = stmt_make(cx, STMT_DECL, NULL);
    s->decl = NEW(cx, Decl);
    s->decl->kind = DECL_VARIABLES;
    PUSH(cx, s->decl->declarators, (Declarator){.symbol = variable, .initialiser = initialiser});
    return s;
}

void walk_expr(Expr *e, ExprVisitor *visit, void *data) {
    if (!e)
        return;
    FOR_EACH (each, e->operands)
        if ((*each)->operands.count)
            walk_expr(*each, visit, data);
        else
            visit(data, *each);
    visit(data, e);
}

void walk_statements(Stmt *s, StmtVisitor *visit, void *data) {
    for (; s; s = s->otherwise) {
        visit(data, s);
        if (s->body) {
            walk_statements(s->init, visit, data);
            walk_statements(s->body, visit, data);
        }
        FOR_EACH (each, s->statements)
            walk_statements(*each, visit, data);
    }
}

void walk_own_exprs(Stmt *s, ExprVisitor *visit, void *data) {
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators)
            walk_expr(declarator->initialiser, visit, data);
    walk_expr(s->expr, visit, data);
    walk_expr(s->step, visit, data);
}

typedef struct Walk {
    ExprVisitor *visit;
    void *data;
} Walk;

static void visit_own_exprs(void *data, Stmt *s) {
    const Walk *walk = data;
    walk_own_exprs(s, walk->visit, walk->data);
}

void walk_all_exprs(Stmt *s, ExprVisitor *visit, void *data) {
    walk_statements(s, visit_own_exprs, &(Walk){visit, data});
}

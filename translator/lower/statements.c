/* Lowers statements: places the steps of their expressions, and zeroes what WebGL zeroes. */
#include "translator/lower/lowerer.h"

static void lower_stmt(Lowerer *lw, Stmt *s, StmtList *out);

Expr *expr_zero(Lowerer *lw, const Type *type) {
    return expr_make(lw->cx, EXPR_CONSTRUCT, type, NULL, NULL);
}

Stmt *return_zero(Lowerer *lw) {
    const Type *type = lw->function->type;
    return stmt_make(lw->cx, STMT_RETURN, type->kind == TYPE_VOID ? NULL : expr_zero(lw, type));
}

Stmt *as_block(Lowerer *lw, Stmt *s) {
    if (s->kind == STMT_BLOCK)
        return s;
    Stmt *block = stmt_make(lw->cx, STMT_BLOCK, NULL);
    PUSH(lw->cx, block->statements, s);
    return block;
}

void prepend(Lowerer *lw, Stmt *block, Stmt *first) {
    StmtList statements = {0};
    PUSH(lw->cx, statements, first);
    FOR_EACH (s, block->statements)
        PUSH(lw->cx, statements, *s);
    block->statements = statements;
}

/* Puts out what the lowered expressions of a statement need before it. The author's comments on
 * the statement come before all of that. */
static void flush_steps(Lowerer *lw, const Stmt *s, StmtList *out) {
    unsigned first = out->count;
    FOR_EACH (declaration, lw->declarations)
        PUSH(lw->cx, *out, *declaration);
    FOR_EACH (step, lw->before)
        PUSH(lw->cx, *out,
             step->temporary ? stmt_declare(lw->cx, step->temporary, step->expr)
                             : stmt_make(lw->cx, STMT_EXPR, step->expr));
    if (out->count > first)
        out->items[first]->span.first = s->span.first;
    lw->declarations.count = lw->before.count = 0;
}

static Stmt *lower_body(Lowerer *lw, Stmt *s) {
    if (!s)
        return NULL;
    StmtList out = {0};
    lower_stmt(lw, s, &out);
    return out.count == 1 && out.items[0]->kind != STMT_DECL ? out.items[0] : block_of(lw->cx, out);
}

static void lower_block(Lowerer *lw, Stmt *block) {
    StmtList out = {0};
    FOR_EACH (s, block->statements)
        lower_stmt(lw, *s, &out);
    block->statements = out;
}

static void lower_declarator(Lowerer *lw, Declarator *declarator) {
    Symbol *variable = declarator->symbol;
    if (home_of(lw->out, variable) == HOME_TABLE)
        declarator->initialiser = lower_constant(lw, declarator->initialiser);
    else if (declarator->initialiser)
        declarator->initialiser = lower_value(lw, declarator->initialiser);
}

/* One C++ declaration has one type. */
static void lower_declaration(Lowerer *lw, Stmt *s, StmtList *out) {
    Decl *decl = s->decl;
    if (decl->kind != DECL_VARIABLES)
        return;
    Stmt *group = NULL;
    if (decl->type.definition) {
        group = stmt_declare(lw->cx, NULL, NULL);
        group->decl->type = decl->type;
        group->decl->declarators.count = 0;
        group->span.first = s->span.first;
        PUSH(lw->cx, *out, group);
    }
    const Symbol *leader = NULL;
    FOR_EACH (declarator, decl->declarators) {
        lower_declarator(lw, declarator);
        const Symbol *variable = declarator->symbol;
        if (leader && is_declared_alike(leader, variable) && !lw->before.count &&
            !lw->declarations.count && home_of(lw->out, leader) == home_of(lw->out, variable)) {
            PUSH(lw->cx, group->decl->declarators, *declarator);
            continue;
        }
        leader = variable;
        flush_steps(lw, s, out);
        group = stmt_declare(lw->cx, NULL, NULL);
        group->decl->declarators.items[0] = *declarator;
        group->span.first = declarator->name;
        PUSH(lw->cx, *out, group);
        if (declarator == decl->declarators.items)
            group->span.first = s->span.first;
    }
    if (group)
        group->span.last = s->span.last;
}

static void lower_loop(Lowerer *lw, Stmt *loop, StmtList *out) {
    StmtList head = {0};
    if (loop->init)
        lower_stmt(lw, loop->init, &head);
    bool init_fits =
        head.count == 1 && !(head.items[0]->decl && head.items[0]->decl->type.definition);
    loop->init = init_fits ? head.items[--head.count] : NULL;
    bool needs_scope = head.count > 0;

    Expr **condition = loop->decl ? &loop->decl->declarators.items->initialiser : &loop->expr;
    if (*condition)
        *condition = lower_in_place(lw, *condition, true);
    if (loop->step)
        loop->step = lower_in_place(lw, loop->step, false);
    flush_steps(lw, loop, needs_scope ? &head : out);
    loop->body = lower_body(lw, loop->body);
    if (needs_scope) {
        PUSH(lw->cx, head, loop);
        Stmt *scope = block_of(lw->cx, head);
        scope->span.first = loop->span.first;
        loop = scope;
    }
    PUSH(lw->cx, *out, loop);
}

/* `return f();` in a void function may end in a copy back, which has a value. */
static void lower_return(Lowerer *lw, Stmt *s) {
    bool is_void = s->expr->type->kind == TYPE_VOID;
    s->expr = lower_value(lw, s->expr);
    if (is_void) {
        PUSH(lw->cx, lw->before, (Step){NULL, s->expr});
        s->expr = NULL;
    }
}

static void lower_stmt(Lowerer *lw, Stmt *s, StmtList *out) {
    switch (s->kind) {
    case STMT_DECL: lower_declaration(lw, s, out); return;
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO: lower_loop(lw, s, out); return;
    case STMT_EMPTY: return;
    case STMT_BLOCK: lower_block(lw, s); break;
    case STMT_EXPR: s->expr = lower_effect(lw, s->expr); break;
    case STMT_CASE: s->expr = s->expr ? lower_constant(lw, s->expr) : NULL; break;
    case STMT_RETURN:
        if (s->expr)
            lower_return(lw, s);
        break;
    case STMT_IF:
    case STMT_SWITCH: s->expr = lower_value(lw, s->expr); break;
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_DISCARD: break;
    }
    flush_steps(lw, s, out);
    s->body = lower_body(lw, s->body);
    s->otherwise = lower_body(lw, s->otherwise);
    Stmt *lowered = s->kind == STMT_SWITCH ? scope_switch(lw, s) : s;
    PUSH(lw->cx, *out, lowered);
}

/* Compilers warn unless the text itself ends so, even after a return that nothing gets past. */
static bool ends_in_return(const Stmt *s) {
    for (; s && s->kind == STMT_IF; s = s->otherwise)
        if (!ends_in_return(s->body))
            return false;
    if (s && s->kind == STMT_BLOCK && s->statements.count)
        return ends_in_return(s->statements.items[s->statements.count - 1]);
    return s && s->kind == STMT_RETURN;
}

void lower_function(Lowerer *lw, Symbol *function) {
    lw->function = function;
    Stmt *body = body_of(function);
    lower_block(lw, body);
    SymbolList parameters = function->function->parameters;
    for (unsigned i = parameters.count; i-- > 0;) {
        Symbol *parameter = parameters.items[i];
        if (parameter->direction != DIRECTION_OUT ||
            !variable_facts(lw->out, parameter)->needs_zero)
            continue;
        Expr *zeroing =
            expr_assign(lw->cx, expr_variable(lw->cx, parameter), expr_zero(lw, parameter->type));
        prepend(lw, body, stmt_make(lw->cx, STMT_EXPR, zeroing));
    }
    if (function->type->kind != TYPE_VOID && !ends_in_return(body))
        PUSH(lw->cx, body->statements, return_zero(lw));
    lw->function = NULL;
}

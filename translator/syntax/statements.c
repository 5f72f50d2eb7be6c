/* Builds statements for the grammar. */
#include "translator/syntax/parser.h"

static Nest rise_above(Parser *p, Nest outer, Nest inner) {
    if (inner.height >= outer.height)
        outer.height = inner.height + 1;
    if (outer.height > LIMIT_STATEMENT_HEIGHT)
        report_fatal(
            p->cx, inner.stmt->span.first->at, "too-deep",
            "statements nest more deeply than the limit of %d, where each 'else if' counts as one",
            LIMIT_STATEMENT_HEIGHT);
    return outer;
}

Nest make_stmt(Parser *p, StmtKind kind, Span span, Stmt parts) {
    Stmt *stmt = NEW(p->cx, Stmt);
    *stmt = parts;
    stmt->kind = kind;
    stmt->span = span;
    return (Nest){stmt, 1};
}

Nest make_nested(Parser *p, StmtKind kind, Span span, Stmt parts, Nest body) {
    parts.body = body.stmt;
    return rise_above(p, make_stmt(p, kind, span, parts), body);
}

Nest make_if_else(Parser *p, Span span, Expr *condition, Nest body, Nest otherwise) {
    Stmt parts = {.expr = condition, .otherwise = otherwise.stmt};
    return rise_above(p, make_nested(p, STMT_IF, span, parts, body), otherwise);
}

/* `float;` declares nothing, and is valid. */
Nest make_expr_stmt(Parser *p, Span span, Expr *expr) {
    bool is_type = expr->kind == EXPR_NAME && !expr->parenthesised &&
                   is_type_keyword(p->cx, expr->token->text, p->language);
    if (!is_type)
        return make_stmt(p, STMT_EXPR, span, (Stmt){.expr = expr});
    Decl *decl = finish_decl(make_type_from_expr(p, expr), span);
    return make_stmt(p, STMT_DECL, span, (Stmt){.decl = decl});
}

Stmt *add_for_parts(Stmt *parts, Nest init, Expr *step) {
    parts->init = init.stmt->kind == STMT_EMPTY ? NULL : init.stmt;
    parts->step = step;
    return parts;
}

Nest add_stmt(Parser *p, Nest block, Nest stmt) {
    PUSH(p->cx, block.stmt->statements, stmt.stmt);
    return rise_above(p, block, stmt);
}

Nest finish_block(Span span, Nest block) {
    block.stmt->span = span;
    return block;
}

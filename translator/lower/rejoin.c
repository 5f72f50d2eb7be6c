/* Keeps a warp together after a loop that its pixels leave by different exits.
 *
 * Given `for (...) { if (d < e) { hit = true; break; } } if (hit) shade();`, the CUDA compiler
 * jumps straight from the break to the shading, which then runs once for each trip on which some
 * pixel left. An empty statement that it cannot move gives the exits a common place to meet. */
#include "translator/lower/lowerer.h"

static Expr *meeting(Lowerer *lw) {
    return expr_helper(lw, HELPER_REJOIN, &lw->types->built_in[0], NULL, NULL);
}

/* The exits of a loop that returns meet after the call. */
static void rejoin_after_call(void *data, Expr *e) {
    Lowerer *lw = data;
    if (e->kind != EXPR_CALL || !facts_of(e->call.function)->returns_from_loop)
        return;
    Expr *call = NEW(lw->cx, Expr);
    *call = *e;
    call->parenthesised = false;
    if (e->type->kind == TYPE_VOID)
        *e = *expr_operator(lw->cx, EXPR_BINARY, OP_COMMA, e->type, call, meeting(lw));
    else
        *e = *expr_helper(lw, HELPER_REJOINED, e->type, call, NULL);
    e->span = call->span;
}

static void rejoin_after_loop(Lowerer *lw, Stmt *s) {
    StmtList both = {0};
    Stmt *loop = NEW(lw->cx, Stmt);
    *loop = *s;
    PUSH(lw->cx, both, loop);
    PUSH(lw->cx, both, stmt_make(lw->cx, STMT_EXPR, meeting(lw)));
    *s = *block_of(lw->cx, both);
    s->spliced = true;
}

/* Returns whether the statement has a break that leaves it. */
static bool rejoin_in(Lowerer *lw, Stmt *s, bool in_loop) {
    bool breaks = false;
    for (; s; s = s->otherwise) {
        facts_of(lw->function)->returns_from_loop |= in_loop && s->kind == STMT_RETURN;
        bool inside = rejoin_in(lw, s->body, in_loop || is_loop(s));
        FOR_EACH (each, s->statements)
            inside |= rejoin_in(lw, *each, in_loop);
        if (!is_loop(s))
            breaks |= s->kind == STMT_BREAK || (inside && s->kind != STMT_SWITCH);
        else if (inside || (s->expr && s->expr->kind == EXPR_BINARY && s->expr->op == OP_AND))
            rejoin_after_loop(lw, s);
    }
    return breaks;
}

void rejoin_warps(Lowerer *lw) {
    FOR_EACH (each, lw->shader->functions) {
        Symbol *function = lw->function = *each;
        if (function->made || function->from_host || !function->used)
            continue;
        rejoin_in(lw, body_of(function), false);
        bool needed = false;
        FOR_EACH (call, function->function->calls)
            needed |= facts_of((*call)->call.function)->returns_from_loop;
        /* Nothing is left to shade after the author's entry point. */
        if (needed && function != lw->shader->entry)
            walk_all_exprs(body_of(function), rejoin_after_call, lw);
    }
    lw->function = NULL;
}

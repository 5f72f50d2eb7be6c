/* Keeps a warp together after a loop that its pixels leave by different exits.
 *
 * Given `for (...) { if (d < e) { hit = true; break; } } if (hit) shade();`, the CUDA compiler
 * jumps straight from the break to the shading, which then runs once for each trip on which some
 * pixel left. An empty statement that it cannot move gives the exits a common place to meet. */
#include "translator/lower/lowerer.h"

typedef struct Walk {
    Lowerer *lw;
    Table *returns_from_loop; /* a bool for each function */
} Walk;

static bool *returns_from_loop(const Walk *walk, const Symbol *function) {
    return ENTRY(walk->returns_from_loop, bool, function);
}

static Expr *meeting(Lowerer *lw) {
    return expr_helper(lw, HELPER_REJOIN, &lw->types->built_in[0], NULL, NULL);
}

/* The exits of a loop that returns meet after the call. */
static void rejoin_after_call(void *data, Expr *e) {
    const Walk *walk = data;
    Lowerer *lw = walk->lw;
    if (e->kind != EXPR_CALL || !*returns_from_loop(walk, e->call.function))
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

static bool rejoin_in(const Walk *walk, Stmt **slot, bool in_loop);

/* Returns whether the loop needs a meeting after it. */
static bool rejoin_in_loop(const Walk *walk, Stmt *loop) {
    return rejoin_in(walk, &loop->body, true) ||
           (loop->expr && loop->expr->kind == EXPR_BINARY && loop->expr->op == OP_AND);
}

static bool rejoin_in_block(const Walk *walk, Stmt *block, bool in_loop) {
    Context *cx = walk->lw->cx;
    StmtList statements = {0};
    bool breaks = false;
    FOR_EACH (s, block->statements) {
        breaks |= !is_loop(*s) && rejoin_in(walk, s, in_loop);
        PUSH(cx, statements, *s);
        if (is_loop(*s) && rejoin_in_loop(walk, *s))
            PUSH(cx, statements, stmt_make(cx, STMT_EXPR, meeting(walk->lw)));
    }
    block->statements = statements;
    return breaks;
}

/* Like rejoin_in_block, returns whether the statement has a break that leaves it. */
static bool rejoin_in(const Walk *walk, Stmt **slot, bool in_loop) {
    bool breaks = false;
    for (; *slot; slot = &(*slot)->otherwise) {
        Stmt *s = *slot;
        if (s->kind == STMT_BLOCK) {
            breaks |= rejoin_in_block(walk, s, in_loop);
        } else if (!is_loop(s)) {
            *returns_from_loop(walk, walk->lw->function) |= in_loop && s->kind == STMT_RETURN;
            bool inside = rejoin_in(walk, &s->body, in_loop);
            breaks |= s->kind == STMT_BREAK || (inside && s->kind != STMT_SWITCH);
        } else if (rejoin_in_loop(walk, s)) {
            *slot = as_block(walk->lw, s);
            PUSH(walk->lw->cx, (*slot)->statements,
                 stmt_make(walk->lw->cx, STMT_EXPR, meeting(walk->lw)));
        }
    }
    return breaks;
}

void rejoin_warps(Lowerer *lw) {
    Walk walk = {lw, table_new(lw->cx)};
    FOR_EACH (each, lw->shader->functions) {
        Symbol *function = lw->function = *each;
        if (function->synthetic || function->from_host || !function->used)
            continue;
        rejoin_in_block(&walk, body_of(function), false);
        bool needed = false;
        FOR_EACH (call, function->function->calls)
            needed |= *returns_from_loop(&walk, (*call)->call.function);
        if (needed)
            walk_all_exprs(body_of(function), rejoin_after_call, &walk);
    }
    lw->function = NULL;
}

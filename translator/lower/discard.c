/* `discard` sets a flag and returns. Where neighbours need this pixel's derivatives, it goes on as
 * a helper instead, unless it is in a loop that might then never end. */
#include "translator/lower/lowerer.h"

static Expr *flag(Lowerer *lw) {
    Lowered *out = lw->out;
    if (!out->discarded) {
        out->discarded =
            variable_new(lw, "discarded", type_scalar(lw->types, SCALAR_BOOL), HOME_PIXEL);
        out->discarded->written = true;
        PUSH(lw->cx, lw->shader->globals, out->discarded);
    }
    return expr_variable(lw->cx, out->discarded);
}

static void note_discarding_call(void *data, Expr *e) {
    *(bool *)data |= e->kind == EXPR_CALL && facts_of(e->call.function)->discards;
}

static Stmt *mark_discarded(Lowerer *lw) {
    static const GlslValue yes = {.u = 1};
    Expr *target = flag(lw);
    return stmt_make(lw->cx, STMT_EXPR,
                     expr_assign(lw->cx, target, expr_value(lw->cx, target->type, &yes)));
}

static Stmt *as_block(Lowerer *lw, Stmt *s) {
    if (s->kind == STMT_BLOCK)
        return s;
    Stmt *block = stmt_make(lw->cx, STMT_BLOCK, NULL);
    PUSH(lw->cx, block->statements, s);
    return block;
}

/* Returns whether the statement calls a function that discards. */
static bool lower_discards_in(Lowerer *lw, Stmt *s, bool in_loop) {
    if (!s)
        return false;
    if (s->kind == STMT_DISCARD) {
        Span span = s->span;
        facts_of(lw->function)->discards = true;
        *s = *mark_discarded(lw);
        if (in_loop || !lw->shader->pass->info.uses_derivatives) {
            Stmt *block = as_block(lw, mark_discarded(lw));
            PUSH(lw->cx, block->statements, return_zero(lw));
            *s = *block;
        }
        s->span = span;
        return false;
    }
    bool calls = false;
    walk_own_exprs(s, note_discarding_call, &calls);
    calls |= lower_discards_in(lw, s->init, in_loop);
    calls |= lower_discards_in(lw, s->body, in_loop || is_loop(s));
    calls |= lower_discards_in(lw, s->otherwise, in_loop);
    FOR_EACH (each, s->statements)
        calls |= lower_discards_in(lw, *each, in_loop);
    if (calls && is_loop(s)) {
        Stmt *leave = stmt_make(lw->cx, STMT_IF, flag(lw));
        leave->body = return_zero(lw);
        s->body = as_block(lw, s->body);
        prepend(lw, s->body, leave);
    }
    return calls;
}

void lower_discards(Lowerer *lw) {
    FOR_EACH (function, lw->shader->functions) {
        lw->function = *function;
        if ((*function)->kept && lower_discards_in(lw, body_of(*function), false))
            facts_of(*function)->discards = true;
    }
    lw->function = NULL;
    lw->shader->pass->info.discards = lw->shader->entry && facts_of(lw->shader->entry)->discards;
}

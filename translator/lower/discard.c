/* `discard` sets a flag and returns, and so does each caller once it sees the flag. Where
 * neighbours need this pixel's derivatives, it goes on as a helper instead. Either way, a pixel
 * that may have been discarded does not enter a loop that might then never end. */
#include "translator/lower/lowerer.h"

static Expr *flag(Lowerer *lw) {
    Lowered *out = lw->out;
    if (!out->discarded) {
        out->discarded =
            variable_new(lw, "discarded", type_scalar(lw->types, SCALAR_BOOL), HOME_PIXEL);
        out->discarded->stores = 1;
        PUSH(lw->cx, lw->shader->globals, out->discarded);
    }
    return expr_variable(lw->cx, out->discarded);
}

static bool has_helpers(const Lowerer *lw) {
    return lw->shader->pass->info.uses_derivatives;
}

static Stmt *as_block(Lowerer *lw, Stmt *s) {
    if (s->kind == STMT_BLOCK)
        return s;
    Stmt *block = stmt_make(lw->cx, STMT_BLOCK, NULL);
    PUSH(lw->cx, block->statements, s);
    return block;
}

static Stmt *return_if_discarded(Lowerer *lw) {
    Stmt *leave = stmt_make(lw->cx, STMT_IF, flag(lw));
    leave->body = return_zero(lw);
    return leave;
}

/* ---- Calls ---- */

typedef struct Calls {
    unsigned discarding;
    bool after_discard; /* the pixel may have been discarded before any of them */
} Calls;

static void count_discarding(void *data, Expr *e) {
    ((Calls *)data)->discarding += e->kind == EXPR_CALL && facts_of(e->call.function)->discards;
}

/* Whatever their order, each call may follow another that discards. */
static void mark_callee(void *data, Expr *e) {
    const Calls *calls = data;
    FunctionFacts *callee = e->kind == EXPR_CALL ? facts_of(e->call.function) : NULL;
    if (callee)
        callee->called_after_discard |=
            calls->after_discard || calls->discarding > callee->discards;
}

/* Like the functions below, this takes and returns whether the pixel may have been discarded. */
static bool follow_calls(Stmt *s, bool discarded) {
    Calls calls = {.after_discard = discarded};
    walk_own_exprs(s, count_discarding, &calls);
    walk_own_exprs(s, mark_callee, &calls);
    return discarded || calls.discarding;
}

/* ---- Statements ---- */

static bool follow(Lowerer *lw, Stmt *s, bool discarded, bool in_loop);

static bool lower_discard(Lowerer *lw, Stmt *s, bool discarded, bool in_loop) {
    static const GlslValue yes = {.u = 1};
    bool returns = in_loop || !has_helpers(lw);
    Expr *target = flag(lw);
    Stmt *lowered = stmt_make(lw->cx, STMT_EXPR,
                              expr_assign(lw->cx, target, expr_value(lw->cx, target->type, &yes)));
    if (returns) {
        lowered = as_block(lw, lowered);
        PUSH(lw->cx, lowered->statements, return_zero(lw));
    }
    lowered->span = s->span;
    *s = *lowered;
    return discarded || !returns;
}

static bool is_same_for_all_pixels(const Expr *e) {
    while (e->kind == EXPR_CONSTRUCT && e->operands.count == 1)
        e = operand(e, 0);
    return e->value || (e->kind == EXPR_NAME && e->symbol->facts->home == HOME_UNIFORM);
}

/* A helper takes as many trips through such a loop as its neighbours do. */
static bool has_fixed_trips(const Stmt *loop) {
    Counter counter;
    return find_counter(loop, &counter) && is_same_for_all_pixels(counter.limit) &&
           (!counter.variable->initialiser ||
            is_same_for_all_pixels(counter.variable->initialiser));
}

static bool follow_loop(Lowerer *lw, Stmt *loop, bool discarded) {
    Calls calls = {0};
    walk_all_exprs(loop, count_discarding, &calls);
    discarded |= calls.discarding > 0;
    follow(lw, loop->init, discarded, true);
    follow_calls(loop, discarded);
    bool guarded = discarded && !(has_helpers(lw) && has_fixed_trips(loop));
    follow(lw, loop->body, discarded && !guarded, true);
    if (guarded) {
        loop->body = as_block(lw, loop->body);
        prepend(lw, loop->body, return_if_discarded(lw));
    }
    return discarded;
}

/* The entry point has the outputs to hand back, and a jump into a switch may pass a return. */
static bool follow_block(Lowerer *lw, Stmt *block, bool discarded, bool in_loop) {
    bool returns_early = !has_helpers(lw) && lw->function != lw->shader->entry;
    bool at_start = discarded;
    StmtList statements = {0};
    FOR_EACH (s, block->statements) {
        bool before = discarded |= at_start && (*s)->kind == STMT_CASE;
        discarded = follow(lw, *s, discarded, in_loop);
        PUSH(lw->cx, statements, *s);
        bool is_last = s + 1 == block->statements.items + block->statements.count;
        if (discarded && !before && returns_early && !is_last && s[1]->kind != STMT_RETURN) {
            PUSH(lw->cx, statements, return_if_discarded(lw));
            discarded = false;
        }
    }
    block->statements = statements;
    return discarded;
}

static bool follow(Lowerer *lw, Stmt *s, bool discarded, bool in_loop) {
    bool after_arms = false;
    for (; s; s = s->otherwise) {
        if (s->kind == STMT_DISCARD)
            return lower_discard(lw, s, discarded, in_loop) || after_arms;
        if (s->kind == STMT_BLOCK)
            return follow_block(lw, s, discarded, in_loop) || after_arms;
        if (is_loop(s))
            return follow_loop(lw, s, discarded) || after_arms;
        discarded = follow_calls(s, discarded);
        after_arms |= s->body && follow(lw, s->body, discarded, in_loop);
    }
    return discarded || after_arms;
}

/* ---- Functions ---- */

static void note_discard(void *data, Stmt *s) {
    *(bool *)data |= s->kind == STMT_DISCARD;
}

void lower_discards(Lowerer *lw) {
    Shader *shader = lw->shader;
    FOR_EACH (function, shader->functions) {
        bool *discards = &facts_of(*function)->discards;
        walk_statements(body_of(*function), note_discard, discards);
        FOR_EACH (call, (*function)->function->calls)
            *discards |= facts_of((*call)->call.function)->discards;
    }
    bool discarded = false;
    FOR_EACH (global, shader->globals)
        discarded = follow_calls(&(Stmt){.expr = (*global)->initialiser}, discarded);
    if (shader->entry) {
        facts_of(shader->entry)->called_after_discard = discarded;
        shader->pass->info.discards = facts_of(shader->entry)->discards || discarded;
    }
    for (unsigned i = shader->functions.count; i-- > 0;) {
        lw->function = shader->functions.items[i];
        if (lw->function->kept)
            follow(lw, body_of(lw->function), facts_of(lw->function)->called_after_discard, false);
    }
    lw->function = NULL;
}

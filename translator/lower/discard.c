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

static Stmt *return_if_discarded(Lowerer *lw) {
    Stmt *leave = stmt_make(lw->cx, STMT_IF, flag(lw));
    leave->body = return_zero(lw);
    return leave;
}

/* ---- Calls ---- */

typedef struct Walk {
    Lowerer *lw;
    Table *called_after_discard; /* a bool for each function */
} Walk;

static bool *called_after_discard(const Walk *walk, const Symbol *function) {
    return ENTRY(walk->called_after_discard, bool, function);
}

typedef struct Calls {
    const Walk *walk;
    unsigned discarding;
    bool after_discard; /* the pixel may have been discarded before any of them */
} Calls;

static bool discards(const Walk *walk, const Expr *e) {
    return e->kind == EXPR_CALL && function_facts(walk->lw->out, e->call.function)->discards;
}

static void count_discarding(void *data, Expr *e) {
    Calls *calls = data;
    calls->discarding += discards(calls->walk, e);
}

/* Whatever their order, each call may follow another that discards. */
static void mark_callee(void *data, Expr *e) {
    const Calls *calls = data;
    if (e->kind == EXPR_CALL &&
        (calls->after_discard || calls->discarding > discards(calls->walk, e)))
        *called_after_discard(calls->walk, e->call.function) = true;
}

static bool has_discarding_call(const Walk *walk, Stmt *s) {
    Calls calls = {.walk = walk};
    walk_all_exprs(s, count_discarding, &calls);
    return calls.discarding;
}

/* Like the functions below, this takes and returns whether the pixel may have been discarded. */
static bool follow_calls(const Walk *walk, Stmt *s, bool discarded) {
    Calls calls = {.walk = walk, .after_discard = discarded};
    walk_own_exprs(s, count_discarding, &calls);
    walk_own_exprs(s, mark_callee, &calls);
    return discarded || calls.discarding;
}

/* ---- Statements ---- */

static bool follow(const Walk *walk, Stmt *s, bool discarded, bool in_loop);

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

static bool is_same_for_all_pixels(const Lowerer *lw, const Expr *e) {
    while (e->kind == EXPR_CONSTRUCT && e->operands.count == 1)
        e = operand(e, 0);
    return e->value || (e->kind == EXPR_NAME && home_of(lw->out, e->symbol) == HOME_UNIFORM);
}

/* A helper takes as many trips through such a loop as its neighbours do. */
static bool has_fixed_trips(const Lowerer *lw, const Stmt *loop) {
    Counter counter;
    return find_counter(loop, &counter) && is_same_for_all_pixels(lw, counter.limit) &&
           (!counter.variable->initialiser ||
            is_same_for_all_pixels(lw, counter.variable->initialiser));
}

static bool follow_loop(const Walk *walk, Stmt *loop, bool discarded) {
    Lowerer *lw = walk->lw;
    discarded |= has_discarding_call(walk, loop);
    follow(walk, loop->init, discarded, true);
    follow_calls(walk, loop, discarded);
    bool guarded = discarded && !(has_helpers(lw) && has_fixed_trips(lw, loop));
    follow(walk, loop->body, discarded && !guarded, true);
    if (guarded) {
        loop->body = as_block(lw, loop->body);
        prepend(lw, loop->body, return_if_discarded(lw));
    }
    return discarded;
}

/* The entry point has the outputs to hand back, and a jump into a switch may pass a return. */
static bool follow_block(const Walk *walk, Stmt *block, bool discarded, bool in_loop) {
    Lowerer *lw = walk->lw;
    bool returns_early = !has_helpers(lw) && lw->function != lw->shader->entry;
    bool at_start = discarded;
    StmtList statements = {0};
    FOR_EACH (s, block->statements) {
        bool before = discarded |= at_start && (*s)->kind == STMT_CASE;
        discarded = follow(walk, *s, discarded, in_loop);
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

static bool follow(const Walk *walk, Stmt *s, bool discarded, bool in_loop) {
    bool after_arms = false;
    for (; s; s = s->otherwise) {
        if (s->kind == STMT_DISCARD)
            return lower_discard(walk->lw, s, discarded, in_loop) || after_arms;
        if (s->kind == STMT_BLOCK)
            return follow_block(walk, s, discarded, in_loop) || after_arms;
        if (is_loop(s))
            return follow_loop(walk, s, discarded) || after_arms;
        discarded = follow_calls(walk, s, discarded);
        /* A break may pass the tests of the flag. */
        after_arms |= s->kind == STMT_SWITCH && has_discarding_call(walk, s);
        after_arms |= s->body && follow(walk, s->body, discarded, in_loop);
    }
    return discarded || after_arms;
}

/* ---- Functions ---- */

static void note_discard(void *data, Stmt *s) {
    *(bool *)data |= s->kind == STMT_DISCARD;
}

void lower_discards(Lowerer *lw) {
    Shader *shader = lw->shader;
    const Walk *walk = &(Walk){lw, table_new(lw->cx)};
    FOR_EACH (function, shader->functions) {
        bool *does = &function_facts(lw->out, *function)->discards;
        walk_statements(body_of(*function), note_discard, does);
        FOR_EACH (call, (*function)->function->calls)
            *does |= function_facts(lw->out, (*call)->call.function)->discards;
    }
    bool discarded = false;
    FOR_EACH (global, shader->globals)
        discarded = follow_calls(walk, &(Stmt){.expr = (*global)->initialiser}, discarded);
    if (shader->entry) {
        *called_after_discard(walk, shader->entry) = discarded;
        shader->pass->info.discards = function_facts(lw->out, shader->entry)->discards || discarded;
    }
    for (unsigned i = shader->functions.count; i-- > 0;) {
        lw->function = shader->functions.items[i];
        if (is_kept(lw->out, lw->function))
            follow(walk, body_of(lw->function), *called_after_discard(walk, lw->function), false);
    }
    lw->function = NULL;
}

/* Finds where the pixels of a quad may have parted. A derivative that all of them reach can wait
 * for all; one that only some may reach must make do with those that are there.
 *
 * A variable is divergent if any store to it is, and the walk repeats until nothing changes. */
#include "translator/lower/lowerer.h"

/* The ways in which only some pixels may have left the statements so far. */
enum { LEFT_BY_BREAK = 1, LEFT_BY_CONTINUE = 2, LEFT_BY_RETURN = 4 };

/* Real shaders settle in a few rounds; a contrived one can need a round for each variable. */
enum { MOST_ROUNDS = 40 };

typedef struct Routine {
    bool called_divergently; /* by some pixels of a quad without the others */
    bool divergent_result;
    LIST(bool *) loops; /* in the order of the walk: whether pixels may leave at different times */
} Routine;

typedef struct Walk {
    Lowerer *lw;
    Table *routines, *variables;
    Routine *function;
    unsigned loops_met; /* in that function */
    bool changed;
    bool finishing;   /* the last round, which rewrites */
    bool met_partial; /* a derivative that only some pixels reach */
} Walk;

static Routine *routine_of(const Walk *walk, const Symbol *function) {
    return ENTRY(walk->routines, Routine, function);
}

/* Whether its value may differ between pixels. */
static bool *divergence_of(const Walk *walk, const Symbol *variable) {
    return ENTRY(walk->variables, bool, variable);
}

static void raise_flag(Walk *walk, bool *flag, bool value) {
    walk->changed |= value && !*flag;
    *flag |= value;
}

static bool follow_expr(Walk *walk, Expr *e, bool diverged);

static void store(Walk *walk, const Expr *place, bool divergent) {
    const Symbol *variable = root_variable(place);
    bool outlives_call = home_of(walk->lw->out, variable) == HOME_PIXEL;
    raise_flag(walk, divergence_of(walk, variable),
               divergent || (outlives_call && walk->function->called_divergently));
}

static bool follow_call(Walk *walk, Expr *e, bool diverged) {
    Routine *callee = routine_of(walk, e->call.function);
    raise_flag(walk, &callee->called_divergently, diverged || walk->function->called_divergently);
    walk->met_partial |=
        callee->called_divergently && function_facts(walk->lw->out, e->call.function)->derivatives;
    for (unsigned i = 0; i < e->operands.count; i++) {
        const Symbol *parameter = e->call.function->function->parameters.items[i];
        bool divergent = follow_expr(walk, operand(e, i), diverged);
        raise_flag(walk, divergence_of(walk, parameter), divergent);
        if (parameter->direction != DIRECTION_IN)
            store(walk, operand(e, i), diverged || *divergence_of(walk, parameter));
    }
    return callee->divergent_result;
}

/* Returns whether the value may differ between pixels. `diverged`: only some of the pixels that
 * entered the function get here. */
static bool follow_expr(Walk *walk, Expr *e, bool diverged) {
    if (!e)
        return false;
    if (e->kind == EXPR_NAME)
        return *divergence_of(walk, e->symbol);
    if (e->kind == EXPR_CALL)
        return follow_call(walk, e, diverged);
    bool branches = is_branching(e);
    bool divergent = false, first = false;
    for (unsigned i = 0; i < e->operands.count; i++) {
        divergent |= follow_expr(walk, operand(e, i), diverged || (branches && first));
        first |= i == 0 && divergent;
    }
    for (unsigned i = 0; i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            store(walk, operand(e, i), diverged || divergent);
    if (e->kind == EXPR_BUILTIN && e->builtin.overload->derivative &&
        expr_facts(walk->lw->out, e)->reach != REACH_OWN &&
        (diverged || walk->function->called_divergently)) {
        expr_facts(walk->lw->out, e)->reach = REACH_SOME;
        walk->met_partial = true;
    }
    return divergent;
}

static unsigned follow(Walk *walk, Stmt *s, bool diverged);

static bool follow_head(Walk *walk, Stmt *s, bool diverged) {
    bool divergent = follow_expr(walk, s->expr, diverged);
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators) {
            divergent = follow_expr(walk, declarator->initialiser, diverged);
            if (declarator->symbol)
                raise_flag(walk, divergence_of(walk, declarator->symbol), divergent);
        }
    return divergent;
}

static Stmt *reconvergence(Lowerer *lw, const Stmt *before) {
    Stmt *s = stmt_make(lw->cx, STMT_EXPR,
                        expr_helper(lw, HELPER_RECONVERGE, &lw->types->built_in[0], NULL, NULL));
    s->span.first = before->span.first;
    return s;
}

static unsigned follow_block(Walk *walk, Stmt *block, bool diverged) {
    unsigned left = 0;
    StmtList statements = {0};
    bool met_partial = walk->met_partial;
    FOR_EACH (s, block->statements) {
        bool together = !diverged && !left && !walk->function->called_divergently;
        walk->met_partial = false;
        left |= follow(walk, *s, diverged || left);
        met_partial |= walk->met_partial && !together;
        if (walk->finishing && together && walk->met_partial)
            PUSH(walk->lw->cx, statements, reconvergence(walk->lw, *s));
        if (walk->finishing)
            PUSH(walk->lw->cx, statements, *s);
    }
    if (walk->finishing)
        block->statements = statements;
    walk->met_partial = met_partial;
    return left;
}

/* Once some pixels can leave a loop early, all of it is divergent. */
static unsigned follow_loop(Walk *walk, Stmt *loop, bool diverged) {
    Routine *function = walk->function;
    if (walk->loops_met == function->loops.count)
        PUSH(walk->lw->cx, function->loops, NEW(walk->lw->cx, bool));
    bool *divergent = function->loops.items[walk->loops_met++];
    follow(walk, loop->init, diverged);
    bool inside = diverged || *divergent;
    raise_flag(walk, divergent, follow_head(walk, loop, inside));
    unsigned left = follow(walk, loop->body, inside);
    follow_expr(walk, loop->step, inside);
    raise_flag(walk, divergent, left & (LEFT_BY_BREAK | LEFT_BY_RETURN));
    return left & LEFT_BY_RETURN;
}

static unsigned follow(Walk *walk, Stmt *s, bool diverged) {
    if (!s)
        return 0;
    if (is_loop(s))
        return follow_loop(walk, s, diverged);
    if (s->kind == STMT_BLOCK)
        return follow_block(walk, s, diverged);
    bool divergent = follow_head(walk, s, diverged) || diverged;
    if (s->kind == STMT_RETURN)
        raise_flag(walk, &walk->function->divergent_result, divergent);
    if (s->kind == STMT_BREAK || s->kind == STMT_CONTINUE || s->kind == STMT_RETURN)
        return !diverged                ? 0
               : s->kind == STMT_BREAK  ? LEFT_BY_BREAK
               : s->kind == STMT_RETURN ? LEFT_BY_RETURN
                                        : LEFT_BY_CONTINUE;
    unsigned left = follow(walk, s->body, divergent);
    left |= follow(walk, s->otherwise, divergent);
    return s->kind == STMT_SWITCH ? left & ~(unsigned)LEFT_BY_BREAK : left;
}

/* Arguments spread from callers to callees, and results the other way. */
static void follow_functions(Walk *walk, bool callers_first) {
    SymbolList functions = walk->lw->shader->functions;
    walk->changed = false;
    for (unsigned i = 0; i < functions.count; i++) {
        const Symbol *function = functions.items[callers_first ? functions.count - 1 - i : i];
        walk->function = routine_of(walk, function);
        walk->loops_met = 0;
        if (function->used && !function->synthetic)
            follow(walk, body_of(function), false);
    }
}

void find_divergence(Lowerer *lw) {
    const Shader *shader = lw->shader;
    Walk walk = {
        .lw = lw, .routines = table_new(lw->cx), .variables = table_new(lw->cx), .changed = true};
    if (shader->entry)
        FOR_EACH (parameter, shader->entry->function->parameters)
            *divergence_of(&walk, *parameter) = true;
    for (unsigned round = 0; shader->entry && walk.changed && round < MOST_ROUNDS; round++)
        follow_functions(&walk, round % 2 == 0);
    /* Where nothing is known, as in a library, any pixel may come alone. */
    FOR_EACH (function, shader->functions)
        routine_of(&walk, *function)->called_divergently |= walk.changed;
    walk.finishing = true;
    follow_functions(&walk, true);
}

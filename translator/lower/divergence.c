/* Finds where the pixels of a quad may have parted. A derivative that all of them reach can wait
 * for all; one that only some may reach must make do with those that are there.
 *
 * A variable is divergent if any store to it is, and the walk repeats until nothing changes. */
#include "translator/lower/lowerer.h"

/* The ways in which only some pixels may have left the statements so far. */
enum { LEFT_BY_BREAK = 1, LEFT_BY_CONTINUE = 2, LEFT_BY_RETURN = 4 };

/* Real shaders settle in a few rounds; a contrived one can need a round for each variable. */
enum { MOST_ROUNDS = 40 };

typedef struct Walk {
    Lowerer *lw;
    FunctionFacts *function;
    bool changed;
    bool finishing;   /* the last round, which rewrites */
    bool met_partial; /* a derivative that only some pixels reach */
} Walk;

static void raise_flag(Walk *walk, bool *flag, bool value) {
    walk->changed |= value && !*flag;
    *flag |= value;
}

static bool follow_expr(Walk *walk, Expr *e, bool apart);

static void store(Walk *walk, const Expr *place, bool divergent) {
    VariableFacts *facts = root_variable(place)->facts;
    raise_flag(walk, &facts->divergent,
               divergent || (facts->home == HOME_PIXEL && walk->function->called_apart));
}

static bool follow_call(Walk *walk, Expr *e, bool apart) {
    const Function *callee = e->call.function->function;
    raise_flag(walk, &callee->facts->called_apart, apart || walk->function->called_apart);
    walk->met_partial |= callee->facts->called_apart && callee->facts->derivatives;
    for (unsigned i = 0; i < e->operands.count; i++) {
        const Symbol *parameter = callee->parameters.items[i];
        bool divergent = follow_expr(walk, operand(e, i), apart);
        raise_flag(walk, &parameter->facts->divergent, divergent);
        if (parameter->direction != DIRECTION_IN)
            store(walk, operand(e, i), apart || parameter->facts->divergent);
    }
    return callee->facts->divergent_result;
}

/* Returns whether the value may differ between pixels. `apart`: only some of the pixels that
 * entered the function get here. */
static bool follow_expr(Walk *walk, Expr *e, bool apart) {
    if (!e)
        return false;
    if (e->kind == EXPR_NAME)
        return e->symbol->facts->divergent;
    if (e->kind == EXPR_CALL)
        return follow_call(walk, e, apart);
    bool branches = is_branching(e);
    bool divergent = false, first = false;
    for (unsigned i = 0; i < e->operands.count; i++) {
        divergent |= follow_expr(walk, operand(e, i), apart || (branches && first));
        first |= i == 0 && divergent;
    }
    for (unsigned i = 0; i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            store(walk, operand(e, i), apart || divergent);
    if (e->kind == EXPR_BUILTIN && e->builtin.overload->derivative &&
        e->builtin.reach != REACH_OWN && (apart || walk->function->called_apart)) {
        e->builtin.reach = REACH_SOME;
        walk->met_partial = true;
    }
    return divergent;
}

static unsigned follow(Walk *walk, Stmt *s, bool apart);

static bool follow_head(Walk *walk, Stmt *s, bool apart) {
    bool divergent = follow_expr(walk, s->expr, apart);
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators) {
            divergent = follow_expr(walk, declarator->initialiser, apart);
            if (declarator->symbol)
                raise_flag(walk, &declarator->symbol->facts->divergent, divergent);
        }
    return divergent;
}

static Stmt *reconvergence(Lowerer *lw, const Stmt *before) {
    Stmt *s = stmt_make(lw->cx, STMT_EXPR,
                        expr_helper(lw, HELPER_RECONVERGE, &lw->types->built_in[0], NULL, NULL));
    s->span.first = before->span.first;
    return s;
}

static unsigned follow_block(Walk *walk, Stmt *block, bool apart) {
    unsigned left = 0;
    StmtList statements = {0};
    bool met_partial = walk->met_partial;
    FOR_EACH (s, block->statements) {
        bool together = !apart && !left && !walk->function->called_apart;
        walk->met_partial = false;
        left |= follow(walk, *s, apart || left);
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

/* Once some pixels can leave a loop early, all of it is divergent. The statement remembers that. */
static unsigned follow_loop(Walk *walk, Stmt *loop, bool apart) {
    follow(walk, loop->init, apart);
    bool inside = apart || loop->divergent;
    raise_flag(walk, &loop->divergent, follow_head(walk, loop, inside));
    unsigned left = follow(walk, loop->body, inside);
    follow_expr(walk, loop->step, inside);
    raise_flag(walk, &loop->divergent, left & (LEFT_BY_BREAK | LEFT_BY_RETURN));
    return left & LEFT_BY_RETURN;
}

static unsigned follow(Walk *walk, Stmt *s, bool apart) {
    if (!s)
        return 0;
    if (is_loop(s))
        return follow_loop(walk, s, apart);
    if (s->kind == STMT_BLOCK)
        return follow_block(walk, s, apart);
    bool divergent = follow_head(walk, s, apart) || apart;
    if (s->kind == STMT_RETURN)
        raise_flag(walk, &walk->function->divergent_result, divergent);
    if (s->kind == STMT_BREAK || s->kind == STMT_CONTINUE || s->kind == STMT_RETURN)
        return !apart                   ? 0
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
        walk->function = facts_of(function);
        if (function->used && !function->made)
            follow(walk, body_of(function), false);
    }
}

void find_divergence(Lowerer *lw) {
    const Shader *shader = lw->shader;
    Walk walk = {.lw = lw, .changed = true};
    if (shader->entry)
        FOR_EACH (parameter, shader->entry->function->parameters)
            (*parameter)->facts->divergent = !(*parameter)->made;
    for (unsigned round = 0; shader->entry && walk.changed && round < MOST_ROUNDS; round++)
        follow_functions(&walk, round % 2 == 0);
    /* Where nothing is known, as in a library, any pixel may come alone. */
    FOR_EACH (function, shader->functions)
        facts_of(*function)->called_apart |= walk.changed;
    walk.finishing = true;
    follow_functions(&walk, true);
}

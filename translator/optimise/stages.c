/* Finds what each value varies with, following the statements in their order.
 *
 * prepare() will run staged statements whatever the pixels' conditions and jumps say. So a store
 * that only some pixels may reach makes its variable vary with the pixel. */
#include "translator/optimise/optimiser.h"

enum {
    MOST_STEPS = 50000000, /* loops are followed until they settle, which can take very long */
    MOST_TABLE_ENTRIES = 1024,
    MOST_ENTRIES_UNREAD = 64, /* in a loop that pixels may leave long before its end */
    UNROLLED_TRIPS = 8,       /* the CUDA compiler works out what varies with such a loop alone */
};

typedef struct Change {
    VariablePlan *variable;
    unsigned stage; /* before it */
} Change;

typedef struct Walk {
    Optimiser *o;
    bool follows_globals;    /* in the entry point, whose statements run once */
    LIST(unsigned) controls; /* the stages of the conditions and loops around */
    LIST(Change) changes;
    unsigned loop_level, tables, entries;
    unsigned heading; /* the stage of the loop whose condition or step is being followed */
    uint64_t steps;
} Walk;

static unsigned stage_of(const Walk *walk, const Symbol *variable) {
    if (variable->facts->home == HOME_UNIFORM)
        return WITH_FRAME;
    if (variable->facts->home == HOME_CONSTANT)
        return 0;
    if (variable->facts->home == HOME_PIXEL && !walk->follows_globals && !variable->plan->settled)
        return WITH_PIXEL;
    return variable->plan->stage;
}

static void set_stage(Walk *walk, VariablePlan *variable, unsigned stage) {
    if (stage != variable->stage)
        PUSH(walk->o->cx, walk->changes, (Change){variable, variable->stage});
    variable->stage = stage;
    variable->ever_pixel |= !is_staged(stage);
}

/* Returns the variable's new stage. */
static unsigned store(Walk *walk, Symbol *symbol, unsigned stage, bool whole, double cost) {
    VariablePlan *variable = symbol->plan;
    if (variable->unstaged || (symbol->facts->home == HOME_PIXEL && !walk->follows_globals))
        return WITH_PIXEL;
    for (unsigned level = variable->level; level < walk->controls.count; level++)
        stage |= walk->controls.items[level];
    walk->steps += walk->controls.count;
    bool replaces = whole && variable->level == walk->controls.count;
    variable->cost = replaces ? cost : variable->cost + cost;
    variable->settled &= !variable->seen;
    set_stage(walk, variable, replaces ? stage : stage | variable->stage);
    return variable->stage;
}

/* Functions keep such types to themselves, so no frame can hold them. */
static bool has_local_type(const Type *type) {
    type = type_base(type);
    return type->kind == TYPE_STRUCT && type->symbol->owner;
}

static unsigned follow_expr(Walk *walk, Expr *e);

static unsigned inputs_of_call(Walk *walk, Expr *e) {
    const Symbol *callee = e->call.function;
    unsigned stage = facts_of(callee)->needs_uniforms ? WITH_FRAME : 0;
    FOR_EACH (global, facts_of(callee)->reads)
        stage |= stage_of(walk, *global);
    /* prepare() has its own copy of the entry point's statements, so it never calls that. */
    return plan_of(callee)->repeatable && callee != walk->o->root ? stage : WITH_PIXEL;
}

static void store_outputs(Walk *walk, Expr *e, unsigned stage) {
    for (unsigned i = 0; i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            e->stage |= store(walk, root_variable(operand(e, i)), stage, false, e->cost);
    if (e->kind == EXPR_CALL && e->call.function != walk->o->root)
        FOR_EACH (global, facts_of(e->call.function)->writes)
            e->stage |= store(walk, *global, stage, false, e->cost);
}

/* The node, once its operands are followed, without what it stores. */
static unsigned follow_node(Walk *walk, Expr *e) {
    unsigned stage = has_local_type(e->type) || e->kind == EXPR_HELPER ? WITH_PIXEL : 0;
    e->cost = 0;
    walk->steps++;
    FOR_EACH (each, e->operands) {
        stage |= follow_expr(walk, *each);
        e->cost += (*each)->cost;
    }
    if (e->kind == EXPR_NAME) {
        stage |= stage_of(walk, e->symbol);
        e->cost = e->symbol->plan->cost;
    }
    if (e->kind == EXPR_CALL)
        stage |= inputs_of_call(walk, e);
    if (e->kind == EXPR_BUILTIN && e->builtin.overload->derivative && e->builtin.reach != REACH_OWN)
        stage |= WITH_PIXEL;
    /* These see the counter past its last trip, for which a table has no entry. */
    if (stage & walk->heading)
        stage |= WITH_PIXEL;
    if (is_staged(stage))
        e->cost += (float)cost_weight(node_cost(e));
    return e->stage = stage;
}

static void note_globals_seen(Walk *walk, const Expr *call) {
    if (walk->follows_globals && call->call.function != walk->o->root)
        FOR_EACH (global, facts_of(call->call.function)->reads) {
            (*global)->plan->seen = true;
            (*global)->plan->settled &= !((*global)->plan->stage & (WITH_PIXEL | WITH_LOOPS));
        }
}

/* A store inside an expression is left to the pixel. */
static unsigned follow_expr(Walk *walk, Expr *e) {
    if (e->value && !e->writes && e->kind != EXPR_NAME && !e->operands.count)
        return e->stage = 0;
    follow_node(walk, e);
    if (e->writes)
        e->stage |= WITH_PIXEL;
    if (e->kind == EXPR_CALL && !is_staged(e->stage))
        note_globals_seen(walk, e);
    if (e->writes)
        store_outputs(walk, e, WITH_PIXEL);
    return e->stage;
}

static void spoil_stored(void *data, Expr *e) {
    if (e->writes)
        store_outputs(data, e, WITH_PIXEL);
}

/* Lowering decides the order within an expression, so its stores count from its start. */
static unsigned follow_whole(Walk *walk, Expr *e) {
    if (!e)
        return 0;
    if (e->writes)
        walk_expr(e, spoil_stored, walk);
    return follow_expr(walk, e);
}

static bool only_stores_itself(const Expr *e) {
    FOR_EACH (each, e->operands)
        if ((*each)->writes)
            return false;
    return e->writes;
}

Symbol *stored_variable(const Stmt *s) {
    const Expr *e = s->expr;
    bool stores = s->kind == STMT_EXPR && (e->kind == EXPR_ASSIGN || e->kind == EXPR_UNARY);
    return stores && only_stores_itself(e) ? root_variable(operand(e, 0)) : NULL;
}

static void follow_expression_statement(Walk *walk, Stmt *s) {
    Expr *e = s->expr;
    Symbol *variable = stored_variable(s);
    if (variable) {
        follow_node(walk, e);
        bool whole = e->kind == EXPR_ASSIGN && !e->op && operand(e, 0)->kind == EXPR_NAME;
        const Expr *value = whole ? operand(e, 1) : e;
        e->stage = store(walk, variable, value->stage, whole,
                         value->cost - (whole ? 0 : variable->plan->cost));
    } else if (e->kind == EXPR_CALL && only_stores_itself(e)) {
        store_outputs(walk, e, follow_node(walk, e));
        if (!is_staged(e->stage)) {
            note_globals_seen(walk, e);
            store_outputs(walk, e, WITH_PIXEL);
        }
    } else {
        follow_whole(walk, e);
        e->stage |= WITH_PIXEL;
    }
    s->plan->stage = e->stage;
}

static void follow_declaration(Walk *walk, const Decl *decl, bool spoilt) {
    FOR_EACH (declarator, decl->declarators) {
        if (!declarator->symbol)
            continue;
        VariablePlan *variable = declarator->symbol->plan;
        Expr *value = declarator->initialiser;
        variable->unstaged = spoilt || has_local_type(declarator->symbol->type);
        variable->first_stage = follow_whole(walk, value) | (variable->unstaged ? WITH_PIXEL : 0);
        variable->level = walk->controls.count;
        variable->cost = value ? value->cost : 0;
        variable->stage = variable->first_stage;
        variable->ever_pixel |= !is_staged(variable->stage);
    }
}

static void follow(Walk *walk, Stmt *s);

/* Whether a variable from outside the loop has come to vary with more. */
static bool grew_since(const Walk *walk, unsigned mark, unsigned level) {
    for (unsigned i = mark; i < walk->changes.count; i++) {
        Change change = walk->changes.items[i];
        if (change.variable->level <= level && change.variable->stage & ~change.stage)
            return true;
    }
    return false;
}

static void follow_step(Walk *walk, Expr *step, const StmtPlan *loop) {
    if (step && step->kind == EXPR_BINARY && step->op == OP_COMMA) {
        step->stage = WITH_PIXEL;
        follow_step(walk, operand(step, 0), loop);
        follow_step(walk, operand(step, 1), loop);
    } else if (step && step == loop->advance && loop->bit) {
        follow_node(walk, step);
        step->stage = WITH_PIXEL;
    } else {
        follow_whole(walk, step);
    }
}

static unsigned enter_loop(Walk *walk, StmtPlan *plan) {
    unsigned most = plan->leaves_early ? MOST_ENTRIES_UNREAD : MOST_TABLE_ENTRIES;
    plan->bit = 0;
    if (!plan->trips || plan->trips > most || walk->tables == MAX_TABLE_DEPTH ||
        walk->entries * plan->trips > MOST_TABLE_ENTRIES)
        return WITH_PIXEL;
    plan->bit = WITH_LOOP << walk->tables++;
    walk->entries *= plan->trips;
    unsigned stage = plan->bit | (walk->entries > UNROLLED_TRIPS ? WITH_FRAME : 0);
    plan->counter->plan->stage = stage;
    return stage;
}

static void follow_loop(Walk *walk, Stmt *loop) {
    StmtPlan *plan = loop->plan;
    follow(walk, loop->init);
    Walk outer = *walk;
    unsigned level = walk->controls.count, control = enter_loop(walk, plan), mark = 0;
    PUSH(walk->o->cx, walk->controls, control);
    walk->loop_level = level;
    do {
        mark = walk->changes.count;
        walk->controls.items[level] = control;
        walk->heading = plan->bit;
        follow_whole(walk, loop->expr);
        walk->heading = 0;
        if (loop->decl)
            follow_declaration(walk, loop->decl, true);
        follow(walk, loop->body);
        walk->heading = plan->bit;
        follow_step(walk, loop->step, plan);
        walk->heading = 0;
    } while (grew_since(walk, mark, level) && walk->steps < MOST_STEPS);

    for (unsigned i = outer.changes.count; i < walk->changes.count; i++) {
        VariablePlan *variable = walk->changes.items[i].variable;
        if (!(variable->stage & plan->bit))
            continue;
        variable->stage = (variable->stage & ~plan->bit) | (plan->leaves_early ? WITH_PIXEL : 0);
        variable->ever_pixel |= plan->leaves_early && variable->level <= level;
        variable->cost *= plan->trips;
    }
    walk->steps += walk->changes.count - outer.changes.count;
    walk->controls.count = level;
    walk->loop_level = outer.loop_level;
    walk->tables = outer.tables;
    walk->entries = outer.entries;
}

static void follow_branches(Walk *walk, Stmt *s) {
    s->plan->stage = follow_whole(walk, s->expr) | (s->kind == STMT_SWITCH ? WITH_PIXEL : 0);
    PUSH(walk->o->cx, walk->controls, s->plan->stage);
    if (s->kind == STMT_IF) {
        follow(walk, s->body);
        follow(walk, s->otherwise);
    } else {
        /* A jump to a label may pass a declaration. */
        FOR_EACH (each, s->body->statements) {
            if ((*each)->kind == STMT_DECL)
                follow_declaration(walk, (*each)->decl, true);
            else
                follow(walk, *each);
        }
    }
    walk->controls.count--;
}

static void follow(Walk *walk, Stmt *s) {
    if (!s || walk->steps++ >= MOST_STEPS)
        return;
    if (is_loop(s))
        follow_loop(walk, s);
    else if (s->body)
        follow_branches(walk, s);
    else if (s->kind == STMT_EXPR)
        follow_expression_statement(walk, s);
    else if (s->kind == STMT_DECL)
        follow_declaration(walk, s->decl, false);
    else if (s->kind == STMT_CONTINUE && walk->controls.items)
        walk->controls.items[walk->loop_level] |= WITH_PIXEL;
    else
        follow_whole(walk, s->expr);
    FOR_EACH (each, s->statements)
        follow(walk, *each);
}

/* A parameter varies with whatever any of its arguments does. */
static void pass_stages(void *data, Expr *e) {
    const Symbol *caller = data;
    if (e->kind != EXPR_CALL)
        return;
    const Function *callee = e->call.function->function;
    bool analysed = plan_of(caller)->reached;
    callee->plan->frozen |= caller->used && (plan_of(caller)->frozen || is_staged(e->stage));
    if (analysed ? is_staged(e->stage) : caller->used)
        return;
    callee->plan->reached |= analysed;
    for (unsigned i = 0; i < e->operands.count; i++) {
        const Symbol *parameter = callee->parameters.items[i];
        unsigned given = operand(e, i)->stage;
        if (!analysed || caller->from_host || parameter->direction != DIRECTION_IN)
            given = WITH_PIXEL;
        parameter->plan->stage |= WITH_CALLER | (given & (WITH_PIXEL | WITH_FRAME));
    }
}

bool find_stages(Optimiser *o) {
    Walk walk = {.o = o};
    SymbolList functions = o->shader->functions;
    FOR_EACH (global, o->lowered->state)
        (*global)->plan->settled = o->root != NULL;
    plan_of(o->shader->entry)->reached = true;
    FOR_EACH (parameter, o->shader->entry->function->parameters)
        (*parameter)->plan->stage = WITH_PIXEL;
    for (unsigned i = functions.count; i-- > 0;) {
        Symbol *function = functions.items[i];
        if (!function->kept)
            continue;
        if (plan_of(function)->reached) {
            FOR_EACH (parameter, function->function->parameters) {
                VariablePlan *plan = (*parameter)->plan;
                plan->first_stage = plan->stage;
                plan->unstaged = plan->ever_pixel = !is_staged(plan->stage);
            }
            walk.follows_globals = o->root && (function == o->shader->entry || function == o->root);
            walk.entries = 1;
            walk.changes.count = 0;
            follow(&walk, body_of(function));
        }
        FOR_EACH (call, function->function->calls)
            pass_stages(function, *call);
    }
    return walk.steps < MOST_STEPS;
}

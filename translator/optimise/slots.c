/* Chooses a function's slots, and with them which statements the pixel keeps and which prepare()
 * needs. Both follow from who reads what, so the walk goes backwards until nothing changes. */

#include "translator/optimise/optimiser.h"

enum { LEAST_COST = 4, MOST_SLOT_BYTES = 4096, MOST_SHARED = 64 };

typedef struct Chooser {
    Optimiser *o;
    FunctionPlan *function;
    bool may_hoist, changed;
    const StmtPlan *tables[MAX_TABLE_DEPTH];
    unsigned conditions; /* the stages of the staged conditions around */
    unsigned condition_count;
    LIST(Slot *) shareable;
    double times; /* that one call gets here */
    Stmt *statement;
    const Symbol *before;
} Chooser;

static void mark(Chooser *chooser, bool *flag) {
    chooser->changed |= !*flag;
    *flag = true;
}

static void need_name(void *chooser, Expr *e) {
    if (e->kind == EXPR_NAME)
        mark(chooser, &e->symbol->plan->needed);
}

static void want_name(void *chooser, Expr *e) {
    if (e->kind == EXPR_NAME)
        mark(chooser, &e->symbol->plan->wanted);
}

static unsigned entries(const Chooser *chooser, unsigned stage) {
    unsigned count = 1;
    for (unsigned i = 0; i < MAX_TABLE_DEPTH; i++)
        if (stage & WITH_LOOP << i)
            count *= chooser->tables[i]->trips;
    return count;
}

static void account(Chooser *chooser, double cost, unsigned stage) {
    unsigned count = entries(chooser, stage);
    chooser->function->preparing += cost * count;
    /* The CUDA compiler moves a single value out of loops itself, but not a table. */
    if (count > 1)
        chooser->function->saved += cost * chooser->times;
}

/* Notes that prepare() evaluates the expression. */
static void need(Chooser *chooser, Expr *e, unsigned stage) {
    walk_expr(e, need_name, chooser);
    if (stage & (WITH_FRAME | WITH_LOOPS))
        account(chooser, cost_weight(expr_cost(e)), stage);
}

/* Whether the two are sure to have one value, wherever in the function they stand. */
static bool same_value(const Expr *a, const Expr *b) {
    if (a->kind != b->kind || a->type != b->type || a->operands.count != b->operands.count)
        return false;
    for (unsigned i = 0; i < a->operands.count; i++)
        if (!same_value(operand(a, i), operand(b, i)))
            return false;
    switch (a->kind) {
    case EXPR_NAME: return a->symbol == b->symbol && !a->symbol->written;
    case EXPR_LITERAL: return a->token->text == b->token->text;
    case EXPR_UNARY:
    case EXPR_BINARY: return a->op == b->op;
    case EXPR_FIELD: return a->field == b->field;
    case EXPR_SWIZZLE: return a->token && b->token && a->token->text == b->token->text;
    case EXPR_BUILTIN: return a->builtin.overload == b->builtin.overload;
    case EXPR_CALL:
        return a->call.function == b->call.function && !facts_of(a->call.function)->reads.count;
    default: return a->kind == EXPR_CONSTRUCT;
    }
}

/* Returns whether the slot needs a field of its own. */
static bool add_slot(Chooser *chooser, Slot made, uint64_t bytes) {
    FunctionPlan *function = chooser->function;
    Slot *slot = NEW(chooser->o->cx, Slot);
    *slot = made;
    slot->before = chooser->before;
    slot->stage |= chooser->conditions & WITH_CALLER;
    PUSH(chooser->o->cx, chooser->statement->plan->slots, slot);
    FOR_EACH (other, chooser->shareable)
        if (!slot->is_call && !(*other)->division == !slot->division &&
            same_value((*other)->e, slot->e)) {
            slot->same = *other;
            return false;
        }
    if (!slot->is_call && !chooser->condition_count && chooser->shareable.count < MOST_SHARED)
        PUSH(chooser->o->cx, chooser->shareable, slot);
    function->has_slots = true;
    function->varies_with_caller |= (slot->stage & WITH_CALLER) != 0;
    function->bytes += bytes * entries(chooser, slot->stage);
    return true;
}

/* A name for the reader: that of the variable or function that the value mostly is. */
static const char *telling_name(const Expr *e) {
    if (e->kind == EXPR_NAME)
        return public_name(e->symbol);
    if (e->kind == EXPR_CALL)
        return public_name(e->call.function);
    if (e->kind == EXPR_BUILTIN)
        return e->builtin.overload->name;
    const Expr *dearest = NULL;
    FOR_EACH (each, e->operands)
        if (!dearest || (*each)->cost > dearest->cost)
            dearest = *each;
    return dearest && dearest->cost > 0 ? telling_name(dearest) : "value";
}

static bool is_worth_a_slot(const Chooser *chooser, const Expr *e) {
    if (!chooser->may_hoist || !is_staged(e->stage) || !(e->stage & WITH_FRAME) ||
        e->type->kind == TYPE_VOID || e->type->has_sampler)
        return false;
    const Symbol *variable = root_variable(e);
    /* Such a variable has its slots where it is set. */
    if (variable && variable->owner && (!variable->written || variable->plan->ever_pixel))
        return false;
    return e->cost >= LEAST_COST + (float)e->type->components / 2 &&
           type_size(e->type) * entries(chooser, e->stage) <= MOST_SLOT_BYTES;
}

static void add_call_slot(Chooser *chooser, Expr *call) {
    const Function *callee = call->call.function->function;
    Slot slot = {.e = call, .is_call = true, .name = public_name(call->call.function)};
    for (unsigned i = 0; i < call->operands.count; i++)
        if (is_staged(callee->parameters.items[i]->plan->first_stage) &&
            callee->parameters.items[i]->plan->needed) {
            slot.stage |= operand(call, i)->stage;
            need(chooser, operand(call, i), operand(call, i)->stage);
        }
    add_slot(chooser, slot, callee->plan->bytes);
    account(chooser, callee->plan->preparing, slot.stage);
}

/* The fast division is a product with the reciprocal anyway, so a table can hold that. */
static bool has_staged_divisor(const Chooser *chooser, const Expr *e) {
    if ((e->kind != EXPR_BINARY && e->kind != EXPR_ASSIGN) || e->op != OP_DIV ||
        !chooser->may_hoist || chooser->o->cx->options->exact_math)
        return false;
    const Expr *divisor = operand(e, 1);
    return is_scalar_of(divisor->type, SCALAR_FLOAT) && is_staged(divisor->stage) &&
           divisor->stage & WITH_FRAME && divisor->stage & (WITH_LOOPS | WITH_CALLER);
}

static void add_reciprocal_slot(Chooser *chooser, Expr *division) {
    Expr *e = operand(division, 1);
    Slot slot = {.e = e,
                 .division = division,
                 .stage = e->stage,
                 .name = format_text(chooser->o->cx, "inverse_%s", telling_name(e))};
    if (!add_slot(chooser, slot, sizeof(float)))
        return;
    need(chooser, e, e->stage);
    account(chooser, cost_weight((Cost){1, 1, 0}), e->stage);
}

static void search(Chooser *chooser, Expr *e, const char *name);

static void search_place(Chooser *chooser, Expr *place) {
    for (; is_access(place); place = operand(place, 0))
        if (place->kind == EXPR_INDEX)
            search(chooser, operand(place, 1), NULL);
    want_name(chooser, place);
}

/* Looks through what the pixel evaluates for the largest staged parts. */
static void search(Chooser *chooser, Expr *e, const char *name) {
    if (!e)
        return;
    if (is_worth_a_slot(chooser, e)) {
        Slot slot = {.e = e, .stage = e->stage, .name = name ? name : telling_name(e)};
        if (!add_slot(chooser, slot, type_size(e->type)))
            return;
        need(chooser, e, e->stage);
        /* Its variable then takes it from the slot. */
        if (name)
            chooser->before->plan->counted = true;
        return;
    }
    want_name(chooser, e);
    if (e->kind == EXPR_CALL && plan_of(e->call.function)->varies_with_caller)
        add_call_slot(chooser, e);
    for (unsigned i = 0; i < e->operands.count; i++)
        if (i == 1 && has_staged_divisor(chooser, e))
            add_reciprocal_slot(chooser, e);
        else if (operand_direction(e, i) == DIRECTION_IN)
            search(chooser, operand(e, i), NULL);
        else
            search_place(chooser, operand(e, i));
}

static bool pixel_wants(const Symbol *variable) {
    return variable->plan->wanted || variable->plan->ever_pixel ||
           variable->storage != STORAGE_LOCAL;
}

static void choose_in_declaration(Chooser *chooser, Stmt *s) {
    DeclaratorList declarators = s->decl->declarators;
    s->plan->stays |= s->decl->type.definition != NULL;
    for (unsigned i = declarators.count; i-- > 0;) {
        const Symbol *variable = declarators.items[i].symbol;
        Expr *value = declarators.items[i].initialiser;
        if (!variable)
            continue;
        if (pixel_wants(variable) && !variable->plan->decided) {
            variable->plan->decided = s->plan->stays = true;
            chooser->before = variable;
            search(chooser, value, public_name(variable));
            chooser->before = NULL;
        }
        s->plan->copied |= variable->plan->needed;
        if (variable->plan->needed && is_staged(variable->plan->first_stage) &&
            !variable->plan->counted) {
            variable->plan->counted = true;
            need(chooser, value, variable->plan->first_stage);
        }
    }
}

static bool prepare_needs(const Symbol *variable) {
    return variable->plan->needed || variable->facts->home == HOME_PIXEL;
}

static bool prepare_needs_output(const Expr *e) {
    for (unsigned i = 0; i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN && prepare_needs(root_variable(operand(e, i))))
            return true;
    return e->kind == EXPR_CALL && facts_of(e->call.function)->writes.count;
}

static void choose_in_expression(Chooser *chooser, Stmt *s) {
    StmtPlan *plan = s->plan;
    const Symbol *variable = stored_variable(s);
    if (!plan->stays && (!variable || !is_staged(plan->stage) || pixel_wants(variable))) {
        plan->stays = true;
        /* The statement as a whole is no value. */
        unsigned stage = s->expr->stage;
        s->expr->stage = WITH_PIXEL;
        if (is_staged(stage) && (!variable || variable->facts->home == HOME_PIXEL))
            walk_expr(s->expr, want_name, chooser);
        else
            search(chooser, s->expr, NULL);
        s->expr->stage = stage;
    }
    if (!plan->stores_for_prepare && is_staged(plan->stage) && prepare_needs_output(s->expr)) {
        plan->stores_for_prepare = plan->copied = true;
        need(chooser, s->expr, plan->stage);
    }
}

static void choose(Chooser *chooser, Stmt *s);

static void choose_within(Chooser *chooser, Stmt *outer, Stmt *s) {
    if (!s)
        return;
    choose(chooser, s);
    outer->plan->stays |= s->plan->stays;
    outer->plan->copied |= s->plan->copied;
}

static void choose_in_compound(Chooser *chooser, Stmt *s) {
    StmtPlan *plan = s->plan;
    Chooser outer = *chooser;
    bool is_staged_if = s->kind == STMT_IF && is_staged(plan->stage);
    if (plan->bit)
        chooser->tables[__builtin_ctz(plan->bit / WITH_LOOP)] = plan;
    if (is_loop(s))
        chooser->times *= expected_trips(s);
    if (is_staged_if)
        chooser->conditions |= plan->stage;
    chooser->condition_count += is_staged_if;
    choose_within(chooser, s, s->body);
    choose_within(chooser, s, s->otherwise);
    chooser->conditions = outer.conditions;
    chooser->condition_count = outer.condition_count;

    plan->stays |=
        !is_staged_if && !(plan->bit && s->expr == plan->test && s->step == plan->advance);
    if (plan->stays && !plan->searched) {
        plan->searched = true;
        chooser->statement = s;
        search(chooser, s->step, NULL);
        search(chooser, s->expr, NULL);
        if (s->decl)
            choose_in_declaration(chooser, s);
    }
    plan->copied |= plan->slots.count > 0;
    if (plan->copied && is_staged_if)
        walk_expr(s->expr, need_name, chooser);
    if (plan->copied && plan->bit) {
        walk_expr(plan->test, need_name, chooser);
        walk_expr(plan->advance, need_name, chooser);
    }
    chooser->times = outer.times;
    choose_within(chooser, s, s->init);
    chooser->changed |= plan->stays && !plan->searched;
}

static void choose(Chooser *chooser, Stmt *s) {
    StmtPlan *plan = s->plan;
    chooser->statement = s;
    if (s->body) {
        choose_in_compound(chooser, s);
    } else if (s->kind == STMT_DECL) {
        choose_in_declaration(chooser, s);
    } else if (s->kind == STMT_EXPR) {
        choose_in_expression(chooser, s);
    } else if (s->kind == STMT_BLOCK) {
        for (unsigned i = s->statements.count; i-- > 0;)
            choose_within(chooser, s, s->statements.items[i]);
    } else if (!plan->stays) {
        plan->stays = true;
        search(chooser, s->expr, NULL);
    }
    plan->copied |= plan->slots.count > 0;
}

void choose_slots(Optimiser *o, Symbol *function) {
    FunctionPlan *plan = plan_of(function);
    Chooser chooser = {.o = o, .function = plan, .times = 1};
    chooser.may_hoist = !plan->frozen && !function->from_host;
    do {
        chooser.changed = false;
        choose(&chooser, body_of(function));
    } while (chooser.changed);
}

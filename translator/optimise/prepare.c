/* Splits each function that has slots: a copy of the statements that lead to them goes into a new
 * function, and the original reads the slots instead. */
#include "translator/optimise/frames.h"

typedef struct Splitter {
    Optimiser *o;
    Context *cx;
    Symbol *function, *prepare;
    Type *frame;
    Symbol *read_from, *written_to; /* the frame, in the two functions */
    Stmt *tables[MAX_TABLE_DEPTH];
    unsigned stages; /* of all that is copied so far */
} Splitter;

static Symbol *twin_of(Splitter *s, Symbol *variable) {
    if (!variable->owner)
        return variable;
    if (!variable->plan->twin) {
        Symbol *twin = variable->plan->twin = made_symbol(
            s->o->shader, SYMBOL_VARIABLE, public_name(variable), variable->type, s->prepare);
        twin->written = variable->written;
        twin->indexed = variable->indexed;
        twin->value = variable->value;
    }
    return variable->plan->twin;
}

static void use_twin(void *data, Expr *e) {
    if (e->kind == EXPR_NAME)
        e->symbol = twin_of(data, e->symbol);
}

static Expr *twin_expr(Splitter *s, const Expr *e) {
    Expr *copy = expr_copy(s->cx, e);
    walk_expr(copy, use_twin, s);
    return copy;
}

/* ---- Slots ---- */

static bool counts_from_zero(const StmtPlan *loop) {
    const Expr *start = loop->counter->initialiser;
    return loop->counter->type->scalar == SCALAR_INT && (!start || start->value->i == 0) &&
           loop->advance->kind == EXPR_UNARY && steps_up(loop->advance->op);
}

/* By a variable of the same name, such as an inner loop's counter. */
static bool is_ever_hidden(const Symbol *variable) {
    FOR_EACH (local, facts_of(variable->owner)->locals)
        if ((*local)->hidden == variable)
            return true;
    return false;
}

static Symbol *iteration_of(Splitter *s, StmtPlan *loop) {
    if (counts_from_zero(loop) && !is_ever_hidden(loop->counter))
        return loop->counter;
    if (!loop->iteration) {
        loop->iteration = made_symbol(s->o->shader, SYMBOL_VARIABLE, "iteration",
                                      type_scalar(s->o->types, SCALAR_INT), s->function);
        loop->iteration->plan = NEW(s->cx, VariablePlan);
        loop->iteration->written = true;
    }
    return loop->iteration;
}

/* Adds the field, and returns the pixel's reference to it. */
static Expr *place_slot(Splitter *s, const Slot *slot, const Type *type) {
    for (unsigned i = MAX_TABLE_DEPTH; i-- > 0;)
        if (slot->stage & WITH_LOOP << i)
            type = type_array(s->o->types, type, s->tables[i]->plan->trips);
    const char *name = slot->name;
    if (s->frame == s->o->frame && s->function != s->o->root)
        name = format_text(s->cx, "%s_%s", public_name(s->function), name);
    Expr *place = expr_make(s->cx, EXPR_FIELD, type, expr_variable(s->cx, s->read_from), NULL);
    place->field = add_field(s->o, s->frame, name, type);
    for (unsigned i = 0; i < MAX_TABLE_DEPTH; i++)
        if (slot->stage & WITH_LOOP << i)
            place = expr_make(s->cx, EXPR_INDEX, place->type->element, place,
                              expr_variable(s->cx, iteration_of(s, s->tables[i]->plan)));
    return place;
}

static Expr *call_of(Splitter *s, Symbol *function, Expr *first) {
    Expr *call = expr_make(s->cx, EXPR_CALL, function->type, first, NULL);
    call->call.function = function;

    return call;
}

static bool is_passed_on(const Symbol *parameter) {
    return !parameter->made && is_staged(parameter->plan->first_stage) && parameter->plan->needed;
}

static Expr *fill_slot(Splitter *s, const Slot *slot, Expr **reference) {
    static const GlslValue one = {.f = 1};
    const Expr *e = slot->e;
    const FunctionPlan *callee = slot->is_call ? plan_of(e->call.function) : NULL;
    *reference = place_slot(s, slot, callee ? callee->own_frame : e->type);
    Expr *place = twin_expr(s, *reference);
    if (slot->division)
        return expr_assign(s->cx, place,
                           expr_operator(s->cx, EXPR_BINARY, OP_DIV, e->type,
                                         expr_value(s->cx, e->type, &one), twin_expr(s, e)));
    if (!callee)
        return expr_assign(s->cx, place, twin_expr(s, e));
    Expr *call = call_of(s, callee->prepare, place);
    for (unsigned i = 0; i < e->operands.count; i++)
        if (is_passed_on(e->call.function->function->parameters.items[i])) {
            Expr *argument = twin_expr(s, operand(e, i));
            PUSH(s->cx, call->operands, argument);
        }
    return call;
}

static void copy_slots(Splitter *s, const Stmt *from, const Symbol *before, StmtList *out) {
    FOR_EACH (slot, from->plan->slots)
        if ((*slot)->before == before && !(*slot)->same) {
            Expr *fill = fill_slot(s, *slot, &(*slot)->reference);
            PUSH(s->cx, *out, stmt_make(s->cx, STMT_EXPR, fill));
            s->stages |= (*slot)->stage;
        }
}

/* ---- The copy ---- */

/* Without the caller's arguments, what varies with them cannot be copied, and is not needed. */
static bool can_copy(const Splitter *s, unsigned stage) {
    return is_staged(stage) && (plan_of(s->function)->varies_with_caller || !(stage & WITH_CALLER));
}

static void copy(Splitter *s, Stmt *from, StmtList *out);

static Stmt *copy_as_block(Splitter *s, Stmt *from) {
    Stmt *block = stmt_make(s->cx, STMT_BLOCK, NULL);
    copy(s, from, &block->statements);
    return block;
}

static Stmt *copy_declarator(Splitter *s, const Stmt *from, const Declarator *declarator) {
    const Expr *value = declarator->initialiser;
    if (!can_copy(s, declarator->symbol->plan->first_stage))
        value = NULL;
    FOR_EACH (slot, from->plan->slots)
        if ((*slot)->e == value && !(*slot)->is_call && !(*slot)->same)
            value = (*slot)->reference;
    Symbol *twin = twin_of(s, declarator->symbol);
    twin->initialiser = value ? twin_expr(s, value) : NULL;
    return stmt_declare(s->cx, twin, twin->initialiser);
}

static void copy_declaration(Splitter *s, const Stmt *from, const Symbol *except, StmtList *out) {
    FOR_EACH (declarator, from->decl->declarators) {
        const Symbol *variable = declarator->symbol;
        if (!variable || variable == except)
            continue;
        copy_slots(s, from, variable, out);
        if (variable->plan->needed) {
            Stmt *declaration = copy_declarator(s, from, declarator);
            PUSH(s->cx, *out, declaration);
        }
    }
}

/* `n++` joins the step, and `int n = 0;` comes before the loop. */
static void add_iteration(Context *cx, Stmt *loop, Symbol *iteration, StmtList *out) {
    Expr *step = expr_operator(cx, EXPR_UNARY, OP_POST_INCREMENT, iteration->type,
                               expr_variable(cx, iteration), NULL);
    loop->step = expr_operator(cx, EXPR_BINARY, OP_COMMA, step->type, loop->step, step);
    PUSH(cx, *out, stmt_declare(cx, iteration, NULL));
}

static void copy_loop(Splitter *s, Stmt *from, StmtList *out) {
    StmtPlan *plan = from->plan;
    if (plan->bit) {
        copy_declaration(s, from->init, plan->counter, out);
        s->tables[__builtin_ctz(plan->bit / WITH_LOOP)] = from;
    } else {
        copy(s, from->init, out);
    }
    s->stages &= ~plan->bit;
    StmtList body = {0};
    copy_slots(s, from, NULL, &body);
    if (from->decl)
        copy_declaration(s, from, NULL, &body);
    copy(s, from->body, &body);
    bool mentions_counter = false;
    FOR_EACH (each, body)
        mentions_counter |= plan->bit && stmt_mentions(*each, twin_of(s, plan->counter));
    if (!mentions_counter && !(s->stages & plan->bit)) {
        FOR_EACH (each, body)
            PUSH(s->cx, *out, *each);
        return;
    }
    Stmt *loop = stmt_make(s->cx, STMT_FOR, twin_expr(s, plan->test));
    Declarator counter = {.symbol = plan->counter, .initialiser = plan->counter->initialiser};
    loop->init = copy_declarator(s, from->init, &counter);
    loop->step = twin_expr(s, plan->advance);
    loop->body = block_of(s->cx, body);
    if (plan->iteration)
        add_iteration(s->cx, loop, twin_of(s, plan->iteration), out);
    PUSH(s->cx, *out, loop);
}

static void copy_staged_if(Splitter *s, Stmt *from, StmtList *out) {
    Stmt *body = copy_as_block(s, from->body), *otherwise = copy_as_block(s, from->otherwise);
    if (!body->statements.count && !otherwise->statements.count)
        return;
    Stmt *branch = stmt_make(s->cx, STMT_IF, twin_expr(s, from->expr));
    branch->body = body;
    branch->otherwise = otherwise->statements.count ? otherwise : NULL;
    s->stages |= from->plan->stage;
    PUSH(s->cx, *out, branch);
}

/* The pixels' conditions and blocks fall away: every twin has a name of its own. */
static void copy(Splitter *s, Stmt *from, StmtList *out) {
    if (!from || !from->plan->copied)
        return;
    if (is_loop(from)) {
        copy_loop(s, from, out);
        return;
    }
    if (from->kind == STMT_DECL) {
        copy_declaration(s, from, NULL, out);
        return;
    }
    copy_slots(s, from, NULL, out);
    if (from->kind == STMT_IF && is_staged(from->plan->stage)) {
        if (can_copy(s, from->plan->stage))
            copy_staged_if(s, from, out);
        return;
    }
    if (from->plan->stores_for_prepare && can_copy(s, from->plan->stage)) {
        Expr *e = twin_expr(s, from->expr);
        PUSH(s->cx, *out, stmt_make(s->cx, STMT_EXPR, e));
        s->stages |= from->plan->stage;
    }
    copy(s, from->body, out);
    copy(s, from->otherwise, out);
    FOR_EACH (each, from->statements)
        copy(s, *each, out);
}

/* ---- The original ---- */

static void read_slots(Context *cx, const Stmt *s) {
    FOR_EACH (each, s->plan->slots) {
        const Slot *slot = *each;
        if (slot->division)
            slot->division->op = OP_MUL;
        Span span = slot->e->span;
        if (slot->is_call) {
            add_first_argument(cx, slot->e, slot->reference);
        } else {
            *slot->e = *expr_copy(cx, slot->same ? slot->same->reference : slot->reference);
            slot->e->span = span;
        }
    }
}

static void drop_declarators(Decl *decl) {
    unsigned kept = 0;
    FOR_EACH (declarator, decl->declarators)
        if (!declarator->symbol || declarator->symbol->plan->decided)
            decl->declarators.items[kept++] = *declarator;
    decl->declarators.count = kept;
}

/* Leaves of a statement what the pixel still does. */
static void reduce(Context *cx, Stmt *s) {
    if (!s)
        return;
    if (!s->plan->stays) {
        *s = (Stmt){.kind = STMT_EMPTY, .plan = s->plan};
        return;
    }
    read_slots(cx, s);
    if (s->kind == STMT_DECL)
        drop_declarators(s->decl);
    reduce(cx, s->init);
    reduce(cx, s->body);
    reduce(cx, s->otherwise);
    if (s->otherwise && s->otherwise->kind == STMT_EMPTY)
        s->otherwise = NULL;
    FOR_EACH (each, s->statements)
        reduce(cx, *each);
    if (s->plan->iteration) {
        Stmt *loop = NEW(cx, Stmt);
        StmtList both = {0};
        *loop = *s;
        add_iteration(cx, loop, s->plan->iteration, &both);
        both.items[0]->span.first = s->span.first;
        PUSH(cx, both, loop);
        *s = *block_of(cx, both);
        s->spliced = true;
    }
}

/* ---- Functions ---- */

static Splitter start_prepare(Optimiser *o, const char *name, Type *frame) {
    Splitter s = {.o = o, .cx = o->cx, .frame = frame};
    s.prepare = made_function(o->shader, name);
    s.written_to = frame_parameter(o, s.prepare, "frame", frame, DIRECTION_INOUT);
    PUSH(o->cx, s.prepare->function->parameters, s.written_to);
    PUSH(o->cx, o->lowered->prepares, s.prepare);
    return s;
}

static void split(Splitter *s, Symbol *function) {
    const FunctionPlan *plan = plan_of(function);
    s->function = function;
    s->read_from = plan->own ? plan->own : plan->frame;
    s->read_from->plan = NEW(s->cx, VariablePlan);
    s->read_from->plan->twin = s->written_to;
    StmtList *statements = &body_of(s->prepare)->statements;
    FOR_EACH (each, function->function->parameters) {
        if (plan->own && is_passed_on(*each)) {
            Symbol *twin = twin_of(s, *each);
            twin->storage = STORAGE_PARAMETER;
            PUSH(s->cx, s->prepare->function->parameters, twin);
        } else if ((*each)->plan->needed) {
            PUSH(s->cx, *statements, stmt_declare(s->cx, twin_of(s, *each), NULL));
        }
    }
    copy(s, body_of(function), statements);
    body_of(function)->plan->stays = true;
    if (plan->has_slots)
        reduce(s->cx, body_of(function));
}

static void add_parameters(Optimiser *o, Symbol *function) {
    FunctionPlan *plan = plan_of(function);
    bool needs_frame = plan->has_slots && !plan->varies_with_caller;
    FOR_EACH (call, function->function->calls)
        needs_frame |= plan_of((*call)->call.function)->frame != NULL;
    if (needs_frame || function == o->root || function == o->shader->entry)
        plan->frame = frame_parameter(o, function, "frame", o->frame, DIRECTION_IN);
    if (plan->varies_with_caller) {
        plan->own_frame = frame_type(o, format_text(o->cx, "%s_Frame", public_name(function)));
        plan->own = frame_parameter(o, function, "call", plan->own_frame, DIRECTION_IN);
    }
}

void move_to_prepare(Optimiser *o) {
    Symbol *entry = o->shader->entry;
    SymbolList functions = o->shader->functions, shared = {0};
    o->frame = frame_type(o, "Frame");
    FOR_EACH (each, functions) {
        Symbol *function = *each;
        FunctionPlan *plan = plan_of(function);
        if (!function->kept)
            continue;
        add_parameters(o, function);
        if (!plan->has_slots || function == entry || function == o->root)
            continue;
        Splitter s = start_prepare(o, format_text(o->cx, "prepare_%s", public_name(function)),
                                   plan->own ? plan->own_frame : o->frame);
        plan->prepare = s.prepare;
        split(&s, function);
        if (!plan->own)
            PUSH(o->cx, shared, s.prepare);
    }

    /* The globals have their lasting values once the entry point's statements have run. */
    Splitter s = start_prepare(o, "prepare", o->frame);
    split(&s, entry);
    if (o->root)
        split(&s, o->root);
    FOR_EACH (prepare, shared) {
        Expr *call = call_of(&s, *prepare, expr_variable(o->cx, s.written_to));
        PUSH(o->cx, body_of(s.prepare)->statements, stmt_make(o->cx, STMT_EXPR, call));
    }
    o->lowered->prepare = s.prepare;
    o->lowered->frame = o->frame;
    FOR_EACH (function, functions)
        if ((*function)->kept)
            pass_frames(o, *function);
    FOR_EACH (prepare, o->lowered->prepares)
        PUSH(o->cx, o->shader->functions, *prepare);
}

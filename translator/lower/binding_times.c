/* Finds which values a GL driver knows once it has inlined the calls and unrolled the loops. It
 * works those out exactly, and multiplies out the powers that have them as exponents.
 *
 * A variable's binding time only ever rises, as its function is followed from top to bottom. An
 * answer that is too early costs time, and one too late a rounding. */
#include "translator/lower/lowerer.h"

#include <sys/param.h>

enum {
    MOST_ROUNDS = 4, /* through a nest of loops; real ones settle sooner */
    MOST_HOPS = 3,   /* from a variable to its initialiser */
};

/* The conditions and loops around a point: for each binding time, when the innermost one of that
 * time was entered. Only those entered after a variable's declaration bear on its stores. */
typedef struct Control {
    unsigned entered[BOUND_AT_RUN_TIME + 1];
} Control;

/* Of a variable; or of a function's results, given constant arguments. */
typedef struct Binding {
    BindingTime time;
    unsigned declared_at; /* a variable: by the walk's clock */
    bool called;          /* a function: its parameters have met arguments */
} Binding;

typedef struct Walk {
    const Lowered *lowered;
    Table *bindings; /* by symbol */
    unsigned clock;  /* counts the conditions and loops entered */
    bool in_loop, raised;
    bool met_doubt; /* a quotient or root that is perhaps constant */
} Walk;

static Binding *binding_of(const Walk *walk, const Symbol *symbol) {
    return ENTRY(walk->bindings, Binding, symbol);
}

static Control enter(Walk *walk, Control control, BindingTime condition) {
    control.entered[condition] = ++walk->clock;
    return control;
}

static void store(Walk *walk, const Expr *place, BindingTime time, Control control) {
    Binding *variable = binding_of(walk, root_variable(place));
    for (BindingTime each = BOUND_PERHAPS; each <= BOUND_AT_RUN_TIME; each++)
        if (control.entered[each] > variable->declared_at)
            time = MAX(time, each);
    walk->raised |= time > variable->time;
    variable->time = MAX(variable->time, time);
}

static bool is_builtin(const Expr *e, BuiltinCode code) {
    return e->kind == EXPR_BUILTIN && e->builtin.overload->code == code;
}

/* What the node adds to its operands. */
static BindingTime own_time(const Walk *walk, const Expr *e) {
    const Symbol *named = named_symbol(e);
    if (named)
        return binding_of(walk, named)->time;
    return e->kind == EXPR_BUILTIN && e->builtin.overload->derivative ? BOUND_AT_RUN_TIME
                                                                      : BOUND_CONSTANT;
}

static BindingTime follow_expr(Walk *walk, Expr *e, Control control) {
    ExprFacts *facts = e ? expr_facts(walk->lowered, e) : NULL;
    if (!e || (e->value && !facts->writes))
        return BOUND_CONSTANT;
    BindingTime time = own_time(walk, e);
    Control inner = control;
    for (unsigned i = 0; i < e->operands.count; i++) {
        BindingTime part = follow_expr(walk, operand(e, i), inner);
        time = MAX(time, part);
        if (i == 0 && is_branching(e))
            inner = enter(walk, control, part);
    }
    for (unsigned i = 0; facts->writes && i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            store(walk, operand(e, i), time, control);
    walk->met_doubt |= time == BOUND_PERHAPS && (is_division(e) || is_builtin(e, BUILTIN_sqrt));
    return facts->binding = time;
}

static BindingTime follow_head(Walk *walk, Stmt *s, Control control) {
    BindingTime time = follow_expr(walk, s->expr, control);
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators) {
            time = follow_expr(walk, declarator->initialiser, control);
            if (declarator->symbol) {
                Binding *variable = binding_of(walk, declarator->symbol);
                variable->declared_at = walk->clock;
                variable->time = MAX(variable->time, time);
            }
        }
    return time;
}

static void follow(Walk *walk, Stmt *s, Control control);

static void follow_loop(Walk *walk, Stmt *loop, Control control) {
    bool outermost = !walk->in_loop;
    walk->in_loop = true;
    follow(walk, loop->init, control);
    control = enter(walk, control, BOUND_PERHAPS);
    unsigned round = 0;
    do {
        walk->raised &= !outermost;
        Control inside = enter(walk, control, follow_head(walk, loop, control));
        follow(walk, loop->body, inside);
        follow_expr(walk, loop->step, inside);
    } while (outermost && walk->raised && ++round < MOST_ROUNDS);
    walk->in_loop = !outermost;
}

static void follow(Walk *walk, Stmt *s, Control control) {
    for (; s; s = s->otherwise) {
        if (is_loop(s)) {
            follow_loop(walk, s, control);
            return;
        }
        BindingTime condition = follow_head(walk, s, control);
        if (s->body)
            control = enter(walk, control, condition);
        follow(walk, s->body, control);
        FOR_EACH (each, s->statements)
            follow(walk, *each, control);
    }
}

/* ---- Where the last bit matters ---- */

/* Whether a change in an operand's last bit can make a whole step in the result. */
static bool rounds(const Expr *e) {
    if (e->kind == EXPR_CONSTRUCT)
        return is_integer(e->type);
    if (e->kind == EXPR_BINARY)
        return e->op == OP_EQUAL || e->op == OP_NOT_EQUAL;
    return is_builtin(e, BUILTIN_floor) || is_builtin(e, BUILTIN_ceil) ||
           is_builtin(e, BUILTIN_trunc) || is_builtin(e, BUILTIN_mod);
}

static void mark_rounded(const Walk *walk, const Expr *e, unsigned hops) {
    ExprFacts *facts = expr_facts(walk->lowered, e);
    if (facts->rounded || facts->binding != BOUND_PERHAPS)
        return;
    facts->rounded = true;
    FOR_EACH (each, e->operands)
        mark_rounded(walk, *each, hops);
    if (e->kind == EXPR_NAME && e->symbol->initialiser && hops)
        mark_rounded(walk, e->symbol->initialiser, hops - 1);
}

static void find_rounding(void *walk, Expr *e) {
    if (rounds(e))
        mark_rounded(walk, e, MOST_HOPS);
}

/* ---- Functions ---- */

static void note_loop(void *data, Stmt *s) {
    if (is_loop(s))
        *(BindingTime *)data = BOUND_PERHAPS;
}

static BindingTime time_of_results(const Walk *walk, const Symbol *function) {
    const FunctionFacts *facts = function_facts(walk->lowered, function);
    if (facts->needs_uniforms || facts->needs_pixel || facts->derivatives)
        return BOUND_AT_RUN_TIME;
    BindingTime time = BOUND_CONSTANT;
    walk_statements(body_of(function), note_loop, &time);
    FOR_EACH (call, function->function->calls) {
        const Symbol *callee = (*call)->call.function;
        if (!callee->function->definition)
            return BOUND_AT_RUN_TIME;
        time = MAX(time, binding_of(walk, callee)->time);
    }
    return time;
}

/* A parameter whose calls disagree is perhaps constant. A library has callers that are not seen. */
static void pass_arguments(const Walk *walk, const Expr *call) {
    const Symbol *callee = call->call.function;
    for (unsigned i = 0; i < call->operands.count; i++) {
        Binding *parameter = binding_of(walk, callee->function->parameters.items[i]);
        BindingTime time = expr_facts(walk->lowered, operand(call, i))->binding;
        if (!binding_of(walk, callee)->called)
            parameter->time = walk->lowered->shader->entry ? time : BOUND_AT_RUN_TIME;
        if (parameter->time != time)
            parameter->time = BOUND_PERHAPS;
    }
    binding_of(walk, callee)->called = true;
}

static void follow_function(Walk *walk, const Symbol *function) {
    if (!binding_of(walk, function)->called)
        FOR_EACH (parameter, function->function->parameters)
            binding_of(walk, *parameter)->time = BOUND_AT_RUN_TIME;
    walk->met_doubt = false;
    follow(walk, body_of(function), (Control){0});
    if (walk->met_doubt)
        walk_all_exprs(body_of(function), find_rounding, walk);
    if (function->used)
        FOR_EACH (call, function->function->calls)
            pass_arguments(walk, *call);
}

void find_binding_times(Lowerer *lw) {
    Walk walk = {.lowered = lw->out, .bindings = table_new(lw->cx)};
    FOR_EACH (uniform, lw->out->uniforms)
        binding_of(&walk, *uniform)->time = BOUND_AT_RUN_TIME;
    FOR_EACH (field, lw->out->state)
        binding_of(&walk, *field)->time = BOUND_AT_RUN_TIME;
    SymbolList functions = lw->shader->functions;
    FOR_EACH (function, functions)
        if (is_kept(lw->out, *function))
            binding_of(&walk, *function)->time = time_of_results(&walk, *function);
    for (unsigned i = functions.count; i-- > 0;)
        if (is_kept(lw->out, functions.items[i]))
            follow_function(&walk, functions.items[i]);
}

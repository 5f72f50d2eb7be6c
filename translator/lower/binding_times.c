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

typedef struct Walk {
    unsigned clock; /* counts the conditions and loops entered */
    bool in_loop, raised;
    bool met_doubt; /* a quotient or root that is perhaps constant */
} Walk;

static Control enter(Walk *walk, Control control, BindingTime condition) {
    control.entered[condition] = ++walk->clock;
    return control;
}

static void raise_to(Walk *walk, VariableFacts *variable, BindingTime time) {
    walk->raised |= time > variable->binding;
    variable->binding = MAX(variable->binding, time);
}

static void store(Walk *walk, const Expr *place, BindingTime time, Control control) {
    VariableFacts *variable = root_variable(place)->facts;
    for (BindingTime each = BOUND_PERHAPS; each <= BOUND_AT_RUN_TIME; each++)
        if (control.entered[each] > variable->declared_at)
            time = MAX(time, each);
    raise_to(walk, variable, time);
}

static bool is_builtin(const Expr *e, BuiltinCode code) {
    return e->kind == EXPR_BUILTIN && e->builtin.overload->code == code;
}

/* What the node adds to its operands. */
static BindingTime own_time(const Expr *e) {
    if (e->kind == EXPR_CALL)
        return facts_of(e->call.function)->binding;
    if (e->kind == EXPR_NAME && e->symbol->facts->home == HOME_LOCAL)
        return e->symbol->facts->binding;
    bool varies = e->kind == EXPR_NAME ? e->symbol->facts->home != HOME_CONSTANT
                                       : e->kind == EXPR_BUILTIN && e->builtin.overload->derivative;
    return varies ? BOUND_AT_RUN_TIME : BOUND_CONSTANT;
}

static BindingTime follow_expr(Walk *walk, Expr *e, Control control) {
    if (!e || (e->value && !e->writes))
        return BOUND_CONSTANT;
    BindingTime time = own_time(e);
    Control inner = control;
    for (unsigned i = 0; i < e->operands.count; i++) {
        BindingTime part = follow_expr(walk, operand(e, i), inner);
        time = MAX(time, part);
        if (i == 0 && is_branching(e))
            inner = enter(walk, control, part);
    }
    for (unsigned i = 0; e->writes && i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            store(walk, operand(e, i), time, control);
    walk->met_doubt |= time == BOUND_PERHAPS && (is_division(e) || is_builtin(e, BUILTIN_sqrt));
    return e->binding = time;
}

static BindingTime follow_head(Walk *walk, Stmt *s, Control control) {
    BindingTime time = follow_expr(walk, s->expr, control);
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators) {
            time = follow_expr(walk, declarator->initialiser, control);
            if (declarator->symbol) {
                declarator->symbol->facts->declared_at = walk->clock;
                declarator->symbol->facts->binding = MAX(declarator->symbol->facts->binding, time);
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

static void mark_rounded(Expr *e, unsigned hops) {
    if (!e || e->rounded || e->binding != BOUND_PERHAPS)
        return;
    e->rounded = true;
    FOR_EACH (each, e->operands)
        mark_rounded(*each, hops);
    if (e->kind == EXPR_NAME && hops)
        mark_rounded(e->symbol->initialiser, hops - 1);
}

static void find_rounding(void *data, Expr *e) {
    (void)data;
    if (rounds(e))
        mark_rounded(e, MOST_HOPS);
}

/* ---- Functions ---- */

static void note_loop(void *data, Stmt *s) {
    FunctionFacts *facts = data;
    if (is_loop(s))
        facts->binding = MAX(facts->binding, BOUND_PERHAPS);
}

static void find_own_time(const Symbol *function) {
    FunctionFacts *facts = facts_of(function);
    walk_statements(body_of(function), note_loop, facts);
    FOR_EACH (call, function->function->calls) {
        const Symbol *callee = (*call)->call.function;
        BindingTime time =
            callee->function->definition ? facts_of(callee)->binding : BOUND_AT_RUN_TIME;
        facts->binding = MAX(facts->binding, time);
    }
    if (facts->needs_uniforms || facts->needs_pixel || facts->derivatives)
        facts->binding = BOUND_AT_RUN_TIME;
}

/* A parameter whose calls disagree is perhaps constant. A library has callers that are not seen. */
static void pass_arguments(const Lowerer *lw, const Expr *call) {
    const Function *callee = call->call.function->function;
    for (unsigned i = 0; i < call->operands.count; i++) {
        VariableFacts *parameter = callee->parameters.items[i]->facts;
        BindingTime time = operand(call, i)->binding;
        if (!callee->facts->called)
            parameter->binding = lw->shader->entry ? time : BOUND_AT_RUN_TIME;
        if (parameter->binding != time)
            parameter->binding = BOUND_PERHAPS;
    }
    callee->facts->called = true;
}

static void follow_function(const Lowerer *lw, const Symbol *function) {
    if (!facts_of(function)->called)
        FOR_EACH (parameter, function->function->parameters)
            (*parameter)->facts->binding = BOUND_AT_RUN_TIME;
    Walk walk = {0};
    follow(&walk, body_of(function), (Control){0});
    if (walk.met_doubt)
        walk_all_exprs(body_of(function), find_rounding, NULL);
    if (function->used)
        FOR_EACH (call, function->function->calls)
            pass_arguments(lw, *call);
}

void find_binding_times(Lowerer *lw) {
    SymbolList functions = lw->shader->functions;
    FOR_EACH (function, functions)
        if ((*function)->kept)
            find_own_time(*function);
    for (unsigned i = functions.count; i-- > 0;)
        if (functions.items[i]->kept)
            follow_function(lw, functions.items[i]);
}

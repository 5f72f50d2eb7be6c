/* Counts the trips of loops such as `for (float x = 0.0; x < 1.0; x += 0.1)`, by running them. */
#include "translator/optimise/optimiser.h"

enum { MOST_TRIPS = 4096, UNCOUNTED_TRIPS = 24 };

/* Counting a loop walks all of it, and so again the loops inside. */
enum { DEEPEST_COUNTED = 16 };

typedef struct Survey {
    Optimiser *o;
    FunctionPlan *function;
    bool all_counted;
    const Symbol *counter;
    unsigned stores, depth;
} Survey;

static bool names(const Expr *e, const Symbol *variable) {
    return e->kind == EXPR_NAME && e->symbol == variable;
}

/* The part of the loop's step that adds a constant to the counter. */
static Expr *find_advance(Expr *step, const Symbol *counter) {
    if (step->kind == EXPR_BINARY && step->op == OP_COMMA) {
        Expr *left = find_advance(operand(step, 0), counter);
        return left ? left : find_advance(operand(step, 1), counter);
    }
    bool steps = step->kind == EXPR_UNARY && is_step(step->op);
    bool adds = step->kind == EXPR_ASSIGN && (step->op == OP_ADD || step->op == OP_SUB) &&
                operand(step, 1)->value;
    return (steps || adds) && names(operand(step, 0), counter) ? step : NULL;
}

static void count_store(void *data, Expr *e) {
    Survey *survey = data;
    for (unsigned i = 0; e->writes && i < e->operands.count; i++)
        survey->stores += operand_direction(e, i) != DIRECTION_IN &&
                          root_variable(operand(e, i)) == survey->counter;
}

static double number_of(const Expr *e) {
    return value_convert(*e->value, e->type->scalar, SCALAR_DOUBLE).f;
}

static bool holds(Operator op, double a, double b) {
    return op == OP_LESS ? a < b : op == OP_GREATER ? a > b : op == OP_LESS_EQUAL ? a <= b : a >= b;
}

static unsigned run_loop(const StmtPlan *plan) {
    const Symbol *counter = plan->counter;
    const Expr *advance = plan->advance;
    bool up = advance->kind == EXPR_UNARY ? steps_up(advance->op) : advance->op == OP_ADD;
    double by = (advance->kind == EXPR_UNARY ? 1 : number_of(operand(advance, 1))) * (up ? 1 : -1);
    double at = counter->initialiser ? number_of(counter->initialiser) : 0;
    double limit = number_of(operand(plan->test, 1));
    unsigned trips = 0;
    for (; holds(plan->test->op, at, limit); trips++) {
        at = counter->type->scalar == SCALAR_FLOAT ? (float)(at + by) : at + by;
        if (trips == MOST_TRIPS || at < INT32_MIN || at > INT32_MAX)
            return 0;
    }
    return trips;
}

/* A fast division may round a fractional limit or step the other way. */
static bool is_exact(const Expr *e) {
    if (!e || (is_integer(e->type) && e->kind != EXPR_CONSTRUCT))
        return !e || e->value;
    if (!e->value || e->kind == EXPR_BUILTIN || (e->kind == EXPR_BINARY && e->op == OP_DIV))
        return false;
    if (e->kind == EXPR_NAME)
        return e->symbol->facts->home == HOME_CONSTANT || is_exact(e->symbol->initialiser);
    FOR_EACH (each, e->operands)
        if (!is_exact(*each))
            return false;
    return true;
}

static void count_trips(Survey *survey, Stmt *loop) {
    StmtPlan *plan = loop->plan;
    if (!loop->init || !loop->init->decl || !loop->expr || !loop->step)
        return;
    Expr *test = loop->expr;
    while (test->kind == EXPR_BINARY && test->op == OP_AND)
        test = operand(test, 0);
    if (test->kind != EXPR_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL)
        return;
    FOR_EACH (declarator, loop->init->decl->declarators)
        if (names(operand(test, 0), declarator->symbol))
            plan->counter = declarator->symbol;
    if (!plan->counter || !(is_scalar_of(plan->counter->type, SCALAR_INT) ||
                            is_scalar_of(plan->counter->type, SCALAR_FLOAT)))
        return;
    plan->test = test;
    plan->advance = find_advance(loop->step, plan->counter);
    if (!plan->advance || !is_exact(plan->counter->initialiser) || !is_exact(operand(test, 1)) ||
        (plan->advance->kind == EXPR_ASSIGN && !is_exact(operand(plan->advance, 1))))
        return;
    survey->counter = plan->counter;
    survey->stores = 0;
    walk_all_exprs(loop, count_store, survey);
    if (survey->stores == 1)
        plan->trips = run_loop(plan);
}

/* `loop` is the innermost one that a break would leave. Returns whether there is a return. */
static bool plan(Survey *survey, Stmt *s, Stmt *loop) {
    bool returns = false;
    for (; s; s = s->otherwise) {
        s->plan = NEW(survey->o->cx, StmtPlan);
        if (s->kind == STMT_BREAK && loop)
            loop->plan->breaks = true;
        plan(survey, s->init, loop);
        survey->depth += is_loop(s);
        bool inside = plan(survey, s->body, is_loop(s) ? s : s->kind == STMT_SWITCH ? NULL : loop);
        FOR_EACH (each, s->statements)
            inside |= plan(survey, *each, loop);
        returns |= inside || s->kind == STMT_RETURN;
        if (is_loop(s)) {
            s->plan->breaks |= s->expr && s->expr->kind == EXPR_BINARY && s->expr->op == OP_AND;
            s->plan->leaves_early = inside || s->plan->breaks;
            survey->function->returns_from_loop |= inside;
            if (survey->depth-- <= DEEPEST_COUNTED)
                count_trips(survey, s);
            survey->all_counted &= s->plan->trips > 0;
        }
    }
    return returns;
}

bool plan_statements(Optimiser *o, const Symbol *function) {
    Survey survey = {.o = o, .function = plan_of(function), .all_counted = true};
    plan(&survey, body_of(function), NULL);
    return survey.all_counted;
}

double expected_trips(const Stmt *loop) {
    unsigned trips = loop->plan->trips;
    if (!trips)
        return UNCOUNTED_TRIPS;
    return loop->plan->leaves_early && trips > 8 ? 8 + (trips - 8) / 4.0 : trips;
}

/* Bounds the values of integers, to keep C++'s own operators wherever they cannot overflow or trap.
 *
 * One assumption is made: no pixel adds 1 to a variable 2^30 times, which no GPU would wait for. */
#include "translator/lower/lowerer.h"

enum { MOST_STEPS = 1 << 30 };

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static Range hull(Range a, Range b) {
    return (Range){least(a.low, b.low), most(a.high, b.high)};
}

static Range full_range(const Type *type) {
    return type->scalar == SCALAR_INT ? (Range){INT32_MIN, INT32_MAX} : (Range){0, UINT32_MAX};
}

static bool is_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static bool is_tracked(const Type *type) {
    return is_scalar(type) && is_integer(type);
}

static Range product(Range a, Range b) {
    if (most(a.high, b.high) > INT32_MAX)
        return (Range){0, INT64_MAX};
    return hull(
        hull((Range){a.low * b.low, a.low * b.low}, (Range){a.low * b.high, a.low * b.high}),
        hull((Range){a.high * b.low, a.high * b.low}, (Range){a.high * b.high, a.high * b.high}));
}

/* The exact result's bounds, and whether C++ defines the operation for all such operands. */
static bool operate(Operator op, Range a, Range b, Range *result) {
    bool shift_fits = is_within(b, (Range){0, 31});
    switch (op) {
    case OP_ADD: *result = (Range){a.low + b.low, a.high + b.high}; return true;
    case OP_SUB: *result = (Range){a.low - b.high, a.high - b.low}; return true;
    case OP_MUL: *result = product(a, b); return true;
    case OP_DIV:
        if (b.low > 0)
            *result = (Range){least(a.low / b.low, 0), most(a.high / b.low, 0)};
        return b.low > 0;
    case OP_REM:
        if (b.low > 0)
            *result = (Range){a.low < 0 ? -b.high : 0, b.high - 1};
        return b.low > 0 && a.low >= 0;
    case OP_SHL:
        if (shift_fits && a.low >= 0)
            *result = (Range){a.low << b.low, a.high << b.high};
        return shift_fits && a.low >= 0;
    case OP_SHR:
        *result = (Range){least(a.low, 0), most(shift_fits ? a.high >> b.low : a.high, 0)};
        return shift_fits;
    case OP_BIT_AND:
        if (a.low >= 0 || b.low >= 0)
            *result = (Range){0, least(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)};
        return true;
    default:
        if (a.low >= 0 && b.low >= 0)
            *result = (Range){0, least(a.high + b.high, result->high)};
        return true;
    }
}

static void bound_operation(Expr *e, Operator op, Range a, Range b) {
    Range full = full_range(e->type), result = full;
    bool defined = operate(op, a, b, &result), fits = is_within(result, full);
    e->plain = defined && (fits || e->type->scalar == SCALAR_UINT);
    e->range = fits ? result : full;
}

static void bound_unary(Expr *e) {
    const Range one = {1, 1}, value = operand(e, 0)->range;
    const Symbol *variable = operand(e, 0)->kind == EXPR_NAME ? operand(e, 0)->symbol : NULL;
    if (is_step(e->op)) {
        bound_operation(e, steps_up(e->op) ? OP_ADD : OP_SUB, value, one);
        e->range = hull(e->range, value);
        e->plain |= variable && variable->facts->only_counts;
    } else if (e->op == OP_NEGATE) {
        bound_operation(e, OP_SUB, (Range){0, 0}, value);
    } else {
        e->plain = true;
    }
}

static Range builtin_range(const Expr *e) {
    BuiltinCode code = e->builtin.overload->code;
    if (!e->operands.count || operand(e, 0)->type != e->type)
        return e->range;
    Range a = operand(e, 0)->range, b = operand(e, e->operands.count > 1)->range;
    if (code == BUILTIN_min)
        return (Range){least(a.low, b.low), least(a.high, b.high)};
    if (code == BUILTIN_max)
        return (Range){most(a.low, b.low), most(a.high, b.high)};
    if (code == BUILTIN_clamp)
        return hull(b, operand(e, 2)->range);
    if (code == BUILTIN_abs && a.low > INT32_MIN)
        return (Range){0, most(-a.low, a.high)};
    return code == BUILTIN_sign ? (Range){-1, 1} : e->range;
}

static Range converted_range(const Expr *e) {
    const Expr *from = operand(e, 0);
    if (from->type->scalar == SCALAR_BOOL)
        return (Range){0, 1};
    return is_tracked(from->type) && is_within(from->range, e->range) ? from->range : e->range;
}

static void pass_ranges(const Expr *call) {
    for (unsigned i = 0; i < call->operands.count; i++) {
        const Symbol *parameter = call->call.function->function->parameters.items[i];
        if (is_tracked(parameter->type) && !parameter->stores)
            parameter->facts->range = hull(parameter->facts->range, operand(call, i)->range);
    }
}

static void bound_expr(void *data, Expr *e) {
    (void)data;
    if (e->kind == EXPR_CALL)
        pass_ranges(e);
    if (!is_tracked(e->type))
        return;
    Range full = e->range = full_range(e->type);
    if (e->kind == EXPR_NAME)
        e->range = (Range){most(full.low, e->symbol->facts->range.low),
                           least(full.high, e->symbol->facts->range.high)};
    else if (e->kind == EXPR_UNARY)
        bound_unary(e);
    else if ((e->kind == EXPR_BINARY && e->op != OP_COMMA) || (e->kind == EXPR_ASSIGN && e->op))
        bound_operation(e, e->op, operand(e, 0)->range, operand(e, 1)->range);
    else if (e->kind == EXPR_CONDITIONAL)
        e->range = hull(operand(e, 1)->range, operand(e, 2)->range);
    else if (e->kind == EXPR_BUILTIN)
        e->range = builtin_range(e);
    else if (e->kind == EXPR_CONSTRUCT && e->operands.count)
        e->range = converted_range(e);
    if (e->value)
        e->range.low = e->range.high = value_integer(*e->value, e->type->scalar);
}

/* Notes how far those of a variable's stores reach that only step or reset it. */
static void survey_stores(void *data, Expr *e) {
    (void)data;
    for (unsigned i = 0; i < e->operands.count; i++) {
        if (operand_direction(e, i) == DIRECTION_IN)
            continue;
        const Symbol *target = root_variable(operand(e, i));
        if (!is_tracked(target->type))
            continue;
        VariableFacts *facts = target->facts;
        int64_t by = (int64_t)stride(e, target);
        const GlslValue *given = e->kind == EXPR_ASSIGN && !e->op ? operand(e, 1)->value : NULL;
        if (by == 1 || by == -1)
            facts->counted = hull(facts->counted, (Range){by * MOST_STEPS, by * MOST_STEPS});
        else if (!given || given->i != 0)
            facts->only_counts = false;
    }
}

static void bound_variable(Symbol *variable) {
    if (!is_tracked(variable->type))
        return;
    VariableFacts *facts = variable->facts;
    Range start = variable->initialiser ? variable->initialiser->range : (Range){0, 0};
    /* A jump to a later case leaves a variable of a switch at zero. */
    if (!variable->stores && variable->owner) {
        facts->range = facts->in_switch ? hull(start, (Range){0, 0}) : start;
        return;
    }
    Range reached = {least(start.low, 0) + facts->counted.low,
                     most(start.high, 0) + facts->counted.high};
    facts->only_counts &= is_within(reached, full_range(variable->type));
    if (facts->only_counts)
        facts->range = reached;
}

/* Inside its loop, a counter lies between its start and its limit. */
static void bound_counter(Stmt *loop) {
    Counter found;
    if (!find_counter(loop, &found) || !is_scalar_of(found.variable->type, SCALAR_INT))
        return;
    Symbol *counter = found.variable;
    int64_t by = (int64_t)found.stride;
    Range start = counter->initialiser ? counter->initialiser->range : (Range){0, 0};
    Range limit = found.limit->range;
    Range inside = by > 0 ? (Range){start.low, limit.high - !found.reaches_limit}
                          : (Range){limit.low + !found.reaches_limit, start.high};
    Range stepped = {inside.low + least(by, 0), inside.high + most(by, 0)};
    /* Past the last step, it must not wrap round and pass the test again. */
    if (inside.low > inside.high || !is_within(stepped, full_range(counter->type)))
        return;
    /* The rest of a step such as `i--, sum += 6 / i` sees it beyond the limit. */
    counter->facts->range = loop->step->kind == EXPR_BINARY ? stepped : inside;
    walk_expr(loop->step, bound_expr, NULL);
    counter->facts->range = inside;
}

static void bound_statements(Stmt *s) {
    for (; s; s = s->otherwise) {
        bound_statements(s->init);
        if (s->decl)
            FOR_EACH (declarator, s->decl->declarators) {
                walk_expr(declarator->initialiser, bound_expr, NULL);
                if (declarator->symbol)
                    bound_variable(declarator->symbol);
            }
        walk_expr(s->expr, bound_expr, NULL);
        walk_expr(s->step, bound_expr, NULL);
        bound_counter(s);
        if (s->kind == STMT_SWITCH)
            mark_switch_variables(s);
        bound_statements(s->body);
        FOR_EACH (each, s->statements)
            bound_statements(*each);
    }
}

void find_ranges(Lowerer *lw) {
    const Shader *shader = lw->shader;
    FOR_EACH (symbol, shader->symbols)
        if ((*symbol)->facts)
            (*symbol)->facts->only_counts = (*symbol)->storage == STORAGE_LOCAL ||
                                            ((*symbol)->storage == STORAGE_GLOBAL && shader->entry);
    FOR_EACH (function, shader->functions) {
        if (!(*function)->kept)
            continue;
        walk_all_exprs(body_of(*function), survey_stores, NULL);
        /* A shader's functions have no callers but its own, and these come first below. */
        FOR_EACH (parameter, (*function)->function->parameters)
            if (shader->entry && (*function)->used && !(*parameter)->stores)
                (*parameter)->facts->range = (Range){INT64_MAX, INT64_MIN};
    }
    FOR_EACH (global, shader->globals) {
        walk_expr((*global)->initialiser, bound_expr, NULL);
        bound_variable(*global);
    }
    for (unsigned i = shader->functions.count; i-- > 0;)
        if (shader->functions.items[i]->kept)
            bound_statements(body_of(shader->functions.items[i]));
}

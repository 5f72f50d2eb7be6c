/* Bounds the values of integers, to keep C++'s own operators wherever they cannot overflow or trap.
 *
 * One assumption is made: no pixel adds 1 to a variable 2^30 times, which no GPU would wait for.
 * In the port, a named constant may be edited: it counts as any small number of its sign, and that
 * becomes a premise where an operator needs it. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

enum { MOST_STEPS = 1 << 30, LARGEST_EDIT = 32767 };

typedef struct Range {
    int64_t low, high;
} Range;

/* What a range owes to named constants. */
typedef struct Debt {
    uint64_t constants; /* a bit for each whose premise it needs; many may share one */
    bool editable;      /* an edit can change the value, of whatever type it is */
} Debt;

typedef struct Bounded {
    Range range;
    Debt debt;
} Bounded;

typedef struct Bounds {
    Debt debt, start_debt;
    bool known;
    Range range;   /* wherever the variable is read, if it is known */
    Range start;   /* of its initialiser */
    Range counted; /* how far its steps can take it from there */
    bool jumps;    /* some store is neither a step by 1 nor a reset to 0 */
    bool named_stride;
} Bounds;

typedef struct Walk {
    const Lowered *lowered;
    Table *bounds; /* by variable */
    SymbolList constants;
    uint64_t premises; /* the constants that an operator needs */
} Walk;

static Debt both(Debt a, Debt b) {
    return (Debt){a.constants | b.constants, a.editable || b.editable};
}

static Bounds *bounds_of(const Walk *walk, const Symbol *variable) {
    return ENTRY(walk->bounds, Bounds, variable);
}

static void narrow_to(Bounds *bounds, Range range) {
    bounds->known = true;
    bounds->range = range;
}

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

/* ---- Expressions ---- */

static bool is_plain(const Type *type, Operator op, Range a, Range b, Range *result) {
    Range full = *result = full_range(type);
    bool defined = operate(op, a, b, result), fits = is_within(*result, full);
    *result = fits ? *result : full;
    return defined && (fits || type->scalar == SCALAR_UINT);
}

static Range without_premises(const Type *type, Bounded value) {
    return value.debt.constants ? full_range(type) : value.range;
}

static Range bound_operation(Walk *walk, const Expr *e, Operator op, Bounded a, Bounded b) {
    Range result, wider;
    uint64_t constants = a.debt.constants | b.debt.constants;
    bool plain = expr_facts(walk->lowered, e)->plain =
        is_plain(e->type, op, a.range, b.range, &result);
    if (plain && constants &&
        !is_plain(e->type, op, without_premises(e->type, a), without_premises(e->type, b), &wider))
        walk->premises |= constants;
    return result;
}

static Range bound_unary(Walk *walk, const Expr *e, Bounded value) {
    if (e->op == OP_NEGATE)
        return bound_operation(walk, e, OP_SUB, (Bounded){0}, value);
    if (!is_step(e->op)) {
        expr_facts(walk->lowered, e)->plain = true;
        return full_range(e->type);
    }
    const Bounds *counter =
        operand(e, 0)->kind == EXPR_NAME ? bounds_of(walk, operand(e, 0)->symbol) : NULL;
    bool only_counts = counter && !counter->jumps;
    if (only_counts)
        value.debt = counter->start_debt;
    Range stepped = bound_operation(walk, e, steps_up(e->op) ? OP_ADD : OP_SUB, value,
                                    (Bounded){.range = {1, 1}});
    if (only_counts) {
        expr_facts(walk->lowered, e)->plain = true;
        walk->premises |= counter->start_debt.constants;
    }
    return hull(stepped, value.range);
}

static Range bound_builtin(const Expr *e, const Bounded *operands) {
    BuiltinCode code = e->builtin.overload->code;
    Range a = operands[0].range, b = operands[1].range;
    if (code == BUILTIN_min)
        return (Range){least(a.low, b.low), least(a.high, b.high)};
    if (code == BUILTIN_max)
        return (Range){most(a.low, b.low), most(a.high, b.high)};
    if (code == BUILTIN_clamp)
        return hull(b, operands[2].range);
    if (code == BUILTIN_abs && a.low > INT32_MIN)
        return (Range){0, most(-a.low, a.high)};
    return code == BUILTIN_sign ? (Range){-1, 1} : full_range(e->type);
}

static Range bound_conversion(const Expr *e, Range from) {
    const Type *type = operand(e, 0)->type;
    if (type->scalar == SCALAR_BOOL)
        return (Range){0, 1};
    return is_tracked(type) && is_within(from, full_range(e->type)) ? from : full_range(e->type);
}

static Range bound_node(Walk *walk, const Expr *e, const Bounded *operands) {
    if (e->kind == EXPR_LENGTH)
        return (Range){1, LIMIT_TYPE_COMPONENTS};
    if (e->kind == EXPR_NAME && bounds_of(walk, e->symbol)->known)
        return bounds_of(walk, e->symbol)->range;
    if (e->kind == EXPR_UNARY)
        return bound_unary(walk, e, operands[0]);
    if ((e->kind == EXPR_BINARY && e->op != OP_COMMA) || (e->kind == EXPR_ASSIGN && e->op))
        return bound_operation(walk, e, e->op, operands[0], operands[1]);
    if (e->kind == EXPR_CONDITIONAL)
        return hull(operands[1].range, operands[2].range);
    if (e->kind == EXPR_BUILTIN)
        return bound_builtin(e, operands);
    if (e->kind == EXPR_CONSTRUCT && e->operands.count)
        return bound_conversion(e, operands[0].range);
    return full_range(e->type);
}

/* A shader's functions have no callers but its own, and these are followed first. */
static void pass_range(Walk *walk, const Symbol *callee, unsigned index, Bounded value) {
    const Symbol *parameter = callee->function->parameters.items[index];
    if (!is_tracked(parameter->type) || parameter->stores || !callee->used ||
        !walk->lowered->shader->entry)
        return;
    Bounds *bounds = bounds_of(walk, parameter);
    narrow_to(bounds, bounds->known ? hull(bounds->range, value.range) : value.range);
    bounds->debt = both(bounds->debt, value.debt);
}

/* The range is zero for what is no int or uint, or is missing. */
static Bounded bound(Walk *walk, const Expr *e) {
    Bounded operands[3] = {0}, result = {0};
    if (!e)
        return result;
    for (unsigned i = 0; i < e->operands.count; i++) {
        Bounded part = bound(walk, operand(e, i));
        result.debt = both(result.debt, part.debt);
        if (i < COUNT_OF(operands))
            operands[i] = part;
        if (e->kind == EXPR_CALL)
            pass_range(walk, e->call.function, i, part);
    }
    bool tracked = is_tracked(e->type);
    if (e->kind == EXPR_NAME && (tracked || e->value))
        result.debt = bounds_of(walk, e->symbol)->debt;
    result.debt.editable |= e->kind == EXPR_LENGTH && walk->lowered->editable;
    if (tracked)
        result.range = bound_node(walk, e, operands);
    if (!tracked || is_within(full_range(e->type), result.range))
        result.debt.constants = 0;
    if (tracked && e->value && !result.debt.editable)
        result.range.low = result.range.high = value_integer(*e->value, e->type->scalar);
    return result;
}

/* ---- Variables ---- */

static void survey_stores(void *data, Expr *e) {
    Walk *walk = data;
    for (unsigned i = 0; may_store(e) && i < e->operands.count; i++) {
        if (operand_direction(e, i) == DIRECTION_IN)
            continue;
        const Symbol *target = root_variable(operand(e, i));
        if (!is_tracked(target->type))
            continue;
        Bounds *bounds = bounds_of(walk, target);
        int64_t by = (int64_t)stride(e, target);
        const GlslValue *given = e->kind == EXPR_ASSIGN && !e->op ? operand(e, 1)->value : NULL;
        if (walk->lowered->editable && e->kind == EXPR_ASSIGN && operand(e, 1)->value &&
            names_anything(operand(e, 1)))
            bounds->jumps = bounds->named_stride = true;
        else if (by == 1 || by == -1)
            bounds->counted = hull(bounds->counted, (Range){by * MOST_STEPS, by * MOST_STEPS});
        else if (!given || given->i != 0)
            bounds->jumps = true;
        /* Others set it too: a caller, or a library's user. */
        bounds->jumps |= target->storage != STORAGE_LOCAL &&
                         (target->storage != STORAGE_GLOBAL || !walk->lowered->shader->entry);
    }
}

static void bound_constant(Walk *walk, const Symbol *constant) {
    Bounds *bounds = bounds_of(walk, constant);
    bounds->debt.editable = true;
    int64_t value = is_tracked(constant->type)
                        ? value_integer(*constant->value, constant->type->scalar)
                        : INT32_MAX;
    if (value < -LARGEST_EDIT / 2 || value > LARGEST_EDIT / 2)
        return;
    narrow_to(bounds, (Range){value < 0 ? -LARGEST_EDIT : value > 0, LARGEST_EDIT});
    bounds->debt.constants = UINT64_C(1) << walk->constants.count % 64;
    PUSH(walk->lowered->shader->cx, walk->constants, (Symbol *)constant);
}

static bool may_be_edited(const Walk *walk, const Symbol *variable) {
    return walk->lowered->editable && is_named_constant(walk->lowered, variable);
}

/* A jump to a later case leaves a variable of a switch at zero. */
static void bound_variable(Walk *walk, const Symbol *variable, Bounded first, bool in_switch) {
    Bounds *bounds = bounds_of(walk, variable);
    bounds->debt = bounds->start_debt = first.debt;
    if (!is_tracked(variable->type))
        return;
    Range start = bounds->start = first.range;
    if (!variable->stores && variable->owner) {
        narrow_to(bounds, in_switch ? hull(start, (Range){0, 0}) : start);
        return;
    }
    Range reached = {least(start.low, 0) + bounds->counted.low,
                     most(start.high, 0) + bounds->counted.high};
    bounds->jumps |= !is_within(reached, full_range(variable->type));
    if (!bounds->jumps)
        narrow_to(bounds, reached);
}

/* Inside its loop, a counter lies between its start and its limit. */
static void bound_counter(Walk *walk, const Stmt *loop) {
    Counter counter;
    if (!find_counter(loop, &counter) || !is_scalar_of(counter.variable->type, SCALAR_INT) ||
        bounds_of(walk, counter.variable)->named_stride)
        return;
    Bounds *bounds = bounds_of(walk, counter.variable);
    int64_t by = (int64_t)counter.stride;
    Bounded end = bound(walk, counter.limit);
    Range limit = end.range;
    Range inside = by > 0 ? (Range){bounds->start.low, limit.high - !counter.reaches_limit}
                          : (Range){limit.low + !counter.reaches_limit, bounds->start.high};
    Range stepped = {inside.low + least(by, 0), inside.high + most(by, 0)};
    /* Past the last step, it must not wrap round and pass the test again. */
    if (inside.low > inside.high || !is_within(stepped, full_range(counter.variable->type)))
        return;
    bounds->debt = both(bounds->debt, end.debt);
    /* The rest of a step such as `i--, sum += 6 / i` sees it beyond the limit. */
    narrow_to(bounds, loop->step->kind == EXPR_BINARY ? stepped : inside);
    bound(walk, loop->step);
    narrow_to(bounds, inside);
}

static void bound_statements(Walk *walk, const Stmt *s, bool in_switch) {
    for (; s; s = s->otherwise) {
        bound_statements(walk, s->init, false);
        if (s->decl)
            FOR_EACH (declarator, s->decl->declarators) {
                Bounded start = bound(walk, declarator->initialiser);
                if (declarator->symbol && may_be_edited(walk, declarator->symbol))
                    bound_constant(walk, declarator->symbol);
                else if (declarator->symbol)
                    bound_variable(walk, declarator->symbol, start, in_switch);
            }
        bound(walk, s->expr);
        bound(walk, s->step);
        bound_counter(walk, s);
        bound_statements(walk, s->kind == STMT_SWITCH ? NULL : s->body, false);
        FOR_EACH (each, (s->kind == STMT_SWITCH ? s->body : s)->statements)
            bound_statements(walk, *each, s->kind == STMT_SWITCH);
    }
}

void find_ranges(Lowerer *lw) {
    const Shader *shader = lw->shader;
    Walk walk = {.lowered = lw->out, .bounds = table_new(lw->cx)};
    FOR_EACH (function, shader->functions)
        if (function_facts(lw->out, *function)->has_integers)
            walk_all_exprs(body_of(*function), survey_stores, &walk);
    FOR_EACH (global, shader->globals)
        if (may_be_edited(&walk, *global))
            bound_constant(&walk, *global);
    FOR_EACH (global, shader->globals) {
        Bounded start = bound(&walk, (*global)->initialiser);
        if ((*global)->storage == STORAGE_GLOBAL && shader->entry && !may_be_edited(&walk, *global))
            bound_variable(&walk, *global, start, false);
    }
    for (unsigned i = shader->functions.count; i-- > 0;)
        if (function_facts(lw->out, shader->functions.items[i])->has_integers)
            bound_statements(&walk, body_of(shader->functions.items[i]), false);
    FOR_EACH (constant, walk.constants) {
        const Bounds *bounds = bounds_of(&walk, *constant);
        Premises *premises = premises_of(lw->out, *constant);
        premises->on_range = (walk.premises & bounds->debt.constants) != 0;
        premises->low = (int32_t)bounds->range.low;
        premises->high = (int32_t)bounds->range.high;
    }
}

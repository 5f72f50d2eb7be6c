/* Gives expressions GLSL's order of evaluation, its swizzle stores, and its copying of out and
 * inout arguments. What must happen first goes into steps before the expression. */
#include "translator/lower/lowerer.h"

static Expr *lower(Lowerer *lw, Expr *e, bool value_used);

Expr *lower_value(Lowerer *lw, Expr *e) {
    return lower(lw, e, true);
}

Expr *lower_effect(Lowerer *lw, Expr *e) {
    return lower(lw, e, false);
}

static void add_step(Lowerer *lw, Symbol *temporary, Expr *e) {
    PUSH(lw->cx, lw->before, (Step){temporary, e});
}

static Expr *temporary(Lowerer *lw, const char *name, const Type *type, Expr *value) {
    Symbol *variable = variable_new(lw, name, type, HOME_LOCAL);
    add_step(lw, variable, value);
    return expr_variable(lw->cx, variable);
}

Expr *spill(Lowerer *lw, Expr *e, const char *name) {
    e->parenthesised = false;
    return temporary(lw, name, e->type, e);
}

static Expr *sequence(Lowerer *lw, Expr *first, Expr *second) {
    if (!first || !second)
        return first ? first : second;
    return expr_operator(lw->cx, EXPR_BINARY, OP_COMMA, second->type, first, second);
}

Expr *lower_in_place(Lowerer *lw, Expr *e, bool value_used) {
    unsigned mark = lw->before.count;
    Expr *result = lower(lw, e, value_used), *steps = NULL;
    for (unsigned i = mark; i < lw->before.count; i++) {
        Step step = lw->before.items[i];
        if (step.temporary)
            PUSH(lw->cx, lw->declarations, stmt_declare(lw->cx, step.temporary, NULL));
        if (step.temporary && step.expr)
            step.expr = expr_assign(lw->cx, expr_variable(lw->cx, step.temporary), step.expr);
        steps = sequence(lw, steps, step.expr);
    }
    lw->before.count = mark;
    return sequence(lw, steps, result);
}

/* ---- Places ---- */

/* C++ cannot refer to several components at once. */
static bool is_wide_swizzle(const Expr *e) {
    return e->kind == EXPR_SWIZZLE && e->swizzle.count > 1;
}

/* v.wzx[k] is v[ivec3(3, 2, 0)[k]]. */
static void index_through_swizzle(Lowerer *lw, Expr *e) {
    const Expr *swizzle = operand(e, 0);
    GlslValue *order = NEW_ARRAY(lw->cx, GlslValue, swizzle->swizzle.count);
    for (unsigned i = 0; i < swizzle->swizzle.count; i++)
        order[i].i = swizzle->swizzle.components[i];
    Expr *table = expr_value(lw->cx, type_with_scalar(lw->types, swizzle->type, SCALAR_INT), order);
    e->operands.items[1] =
        expr_make(lw->cx, EXPR_INDEX, type_scalar(lw->types, SCALAR_INT), table, operand(e, 1));
    e->operands.items[0] = operand(swizzle, 0);
}

/* Leaves at most one swizzle, outermost. With `pin`, its indices are evaluated once, now. */
static Expr *lower_place(Lowerer *lw, Expr *e, bool pin) {
    if (!is_access(e))
        return e;
    bool order_matters = e->kind == EXPR_INDEX && writes(lw, e) && operand(e, 0)->kind != EXPR_NAME;
    Expr *whole = e->operands.items[0] = lower_place(lw, operand(e, 0), pin || order_matters);
    if (e->kind == EXPR_INDEX) {
        Expr *index = lower_value(lw, operand(e, 1));
        e->operands.items[1] = pin && !index->value ? spill(lw, index, "index") : index;
        if (whole->kind == EXPR_SWIZZLE)
            index_through_swizzle(lw, e);
    } else if (e->kind == EXPR_SWIZZLE && is_scalar(whole->type)) {
        return whole;
    } else if (e->kind == EXPR_SWIZZLE && whole->kind == EXPR_SWIZZLE) {
        for (unsigned i = 0; i < e->swizzle.count; i++)
            e->swizzle.components[i] = whole->swizzle.components[e->swizzle.components[i]];
        e->operands.items[0] = operand(whole, 0);
    }
    return e;
}

static Expr *store(Lowerer *lw, Expr *place, Expr *value) {
    value->parenthesised = false;
    if (!is_wide_swizzle(place))
        return expr_assign(lw->cx, place, value);
    Expr *e = expr_make(lw->cx, EXPR_SWIZZLE_STORE, place->type, operand(place, 0), value);
    e->swizzle = place->swizzle;
    return e;
}

/* ---- Stores ---- */

/* `place op value`, for a compound assignment or a step `e`. */
static Expr *combine(Lowerer *lw, const Expr *e, Operator op, Expr *old, Expr *value) {
    Expr *result = expr_operator(lw->cx, EXPR_BINARY, op, e->type, old, value);
    *expr_facts(lw->out, result) = *expr_facts(lw->out, e);
    value->parenthesised = false;
    return lower_operator(lw, result);
}

static Expr *lower_assignment(Lowerer *lw, Expr *e) {
    const bool *clobbered = find_clobbered(lw, e);
    bool place_clobbered = clobbered && clobbered[0];
    Expr *place = operand(e, 0);
    bool may_repeat_place = e->op && (is_wide_swizzle(place) || operator_helper(lw, e));
    place = lower_place(lw, place, place_clobbered || (may_repeat_place && writes(lw, place)));
    Expr *value = lower_value(lw, operand(e, 1));
    if (place_clobbered && e->op)
        value = spill(lw, value, "value");
    e->operands.items[0] = place;
    e->operands.items[1] = value;
    if (!is_wide_swizzle(place) && (!e->op || !operator_helper(lw, e)))
        return e;
    return store(lw, place,
                 e->op ? combine(lw, e, e->op, expr_clone(lw->cx, place), value) : value);
}

static Expr *lower_step(Lowerer *lw, Expr *e, bool value_used) {
    Expr *place = operand(e, 0);
    bool expands = is_wide_swizzle(place) || operator_helper(lw, e);
    bool gives_old = value_used && e->op >= OP_POST_INCREMENT;
    e->operands.items[0] = place = lower_place(lw, place, expands && writes(lw, place));
    if (!expands)
        return e;
    if (gives_old && !is_wide_swizzle(place))
        return expr_helper(lw, steps_up(e->op) ? HELPER_POST_INCREMENT : HELPER_POST_DECREMENT,
                           e->type, place, NULL);
    Expr *old = expr_clone(lw->cx, place);
    if (gives_old)
        old = spill(lw, old, "old");
    Expr *one = lower_conversion(lw, expr_integer(lw->types, 1), e->type->scalar);
    Expr *stored = store(lw, place, combine(lw, e, steps_up(e->op) ? OP_ADD : OP_SUB, old, one));
    if (!gives_old)
        return stored;
    add_step(lw, NULL, stored);
    return expr_clone(lw->cx, old);
}

/* ---- Calls ---- */

static const Type *parameter_type(const Lowerer *lw, const Expr *call, unsigned index) {
    if (call->kind == EXPR_CALL)
        return call->call.function->function->parameters.items[index]->type;
    return &lw->types->built_in[call->builtin.overload->parameters[index].type];
}

static bool lists(SymbolList variables, const Symbol *variable) {
    FOR_EACH (each, variables)
        if (*each == variable)
            return true;
    return false;
}

static bool may_overlap(const Expr *a, const Expr *b) {
    if (root_variable(a) != root_variable(b))
        return false;
    if (a->kind != b->kind || !is_access(a) || operand(a, 0)->kind != EXPR_NAME ||
        operand(b, 0)->kind != EXPR_NAME)
        return true;
    if (a->kind == EXPR_FIELD)
        return a->field == b->field;
    if (a->kind == EXPR_SWIZZLE)
        return is_wide_swizzle(a) || is_wide_swizzle(b) ||
               a->swizzle.components[0] == b->swizzle.components[0];
    return !operand(a, 1)->value || !operand(b, 1)->value ||
           operand(a, 1)->value->u == operand(b, 1)->value->u;
}

/* A reference is as good as GLSL's copy, unless the callee can reach the variable another way. */
static bool needs_copy(const Lowerer *lw, const Expr *call, unsigned index) {
    const Expr *place = operand(call, index);
    if (is_wide_swizzle(place) || place->type != parameter_type(lw, call, index))
        return true;
    for (unsigned i = 0; i < call->operands.count; i++)
        if (i != index && operand_direction(call, i) != DIRECTION_IN &&
            may_overlap(operand(call, i), place))
            return true;
    const Symbol *variable = root_variable(place);
    return call->kind == EXPR_CALL &&
           (lists(function_facts(lw->out, call->call.function)->reads, variable) ||
            lists(function_facts(lw->out, call->call.function)->writes, variable));
}

static const char *copy_name(Lowerer *lw, const Expr *place) {
    const char *part =
        place->kind == EXPR_SWIZZLE && place->token ? place->token->text->text : "copy";
    return format_text(lw->cx, "%s_%s", public_name(root_variable(place)), part);
}

/* Lowers the operands in order. Returns, for each, the place that it must be copied back to. */
static Expr **lower_operands(Lowerer *lw, Expr *e) {
    const bool *clobbered = find_clobbered(lw, e);
    Expr **places = NULL;
    for (unsigned i = 0; writes(lw, e) && i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN &&
            ((clobbered && clobbered[i]) || needs_copy(lw, e, i))) {
            places = places ? places : NEW_ARRAY(lw->cx, Expr *, e->operands.count);
            places[i] = operand(e, i);
        }
    for (unsigned i = 0; i < e->operands.count; i++) {
        Expr **argument = &e->operands.items[i];
        Direction direction = operand_direction(e, i);
        if (direction == DIRECTION_IN) {
            *argument = lower_value(lw, *argument);
            if (clobbered && clobbered[i])
                *argument = spill(lw, *argument, "operand");
        } else if (places && places[i]) {
            places[i] = lower_place(lw, places[i], true);
            *argument =
                temporary(lw, copy_name(lw, places[i]), parameter_type(lw, e, i),
                          direction == DIRECTION_INOUT ? expr_clone(lw->cx, places[i]) : NULL);
        } else {
            *argument = lower_place(lw, *argument, false);
        }
    }
    return places;
}

static Expr *lower_call(Lowerer *lw, Expr *e, bool value_used) {
    Expr **places = lower_operands(lw, e);
    if (!places)
        return e->kind == EXPR_BUILTIN ? lower_builtin(lw, e) : e;
    Expr *result = NULL;
    if (value_used && e->type->kind != TYPE_VOID)
        result = spill(lw, e, "result");
    else
        add_step(lw, NULL, e);
    for (unsigned i = 0; i < e->operands.count; i++) {
        if (!places[i])
            continue;
        Expr *copy = expr_clone(lw->cx, operand(e, i));
        if (copy->type != places[i]->type)
            copy = lower_conversion(lw, copy, places[i]->type->scalar);
        add_step(lw, NULL, store(lw, places[i], copy));
    }
    return result ? result : lw->before.items[--lw->before.count].expr;
}

/* ---- The rest ---- */

static Expr *lower_sequence(Lowerer *lw, Expr *e, bool value_used) {
    Expr *first = lower_effect(lw, operand(e, 0));
    unsigned slot = lw->before.count;
    PUSH(lw->cx, lw->before, (Step){NULL, first});
    Expr *second = lower(lw, operand(e, 1), value_used);
    if (lw->before.count > slot + 1)
        return second;
    lw->before.count = slot;
    e->operands.items[0] = first;
    e->operands.items[1] = second;
    e->type = second->type;
    return e;
}

static Expr *lower_branches(Lowerer *lw, Expr *e) {
    e->operands.items[0] = lower_value(lw, operand(e, 0));
    for (unsigned i = 1; i < e->operands.count; i++)
        e->operands.items[i] = lower_in_place(lw, operand(e, i), true);
    /* A void call that ends in a copy back has a value, which the other arm may lack. */
    for (unsigned i = 1; e->type->kind == TYPE_VOID && i < e->operands.count; i++)
        if (operand(e, i)->type != e->type)
            e->operands.items[i] = expr_make(lw->cx, EXPR_CONSTRUCT, e->type, operand(e, i), NULL);
    return e;
}

static Expr *lower_swizzle(Lowerer *lw, Expr *e) {
    Expr *whole = e->operands.items[0] = lower_value(lw, operand(e, 0));
    if (!is_scalar(whole->type))
        return e;
    return is_scalar(e->type) ? whole : expr_make(lw->cx, EXPR_CONSTRUCT, e->type, whole, NULL);
}

static Expr *lower_length(Lowerer *lw, Expr *e) {
    Expr *whole = e->operands.items[0] = lower_value(lw, operand(e, 0));
    if (whole->type->kind == TYPE_ARRAY)
        return e;
    return sequence(lw, writes(lw, whole) ? whole : NULL, expr_value(lw->cx, e->type, e->value));
}

static Expr *lower_binary(Lowerer *lw, Expr *e, bool value_used) {
    if (e->op == OP_COMMA)
        return lower_sequence(lw, e, value_used);
    if (e->op == OP_AND || e->op == OP_OR)
        return lower_branches(lw, e);
    lower_operands(lw, e);
    if (e->op == OP_XOR)
        e->op = OP_NOT_EQUAL;
    return lower_operator(lw, e);
}

static Expr *lower(Lowerer *lw, Expr *e, bool value_used) {
    if (differs_at_run_time(lw, e))
        return replace_by_value(lw, e);
    switch (e->kind) {
    case EXPR_ASSIGN: return lower_assignment(lw, e);
    case EXPR_BINARY: return lower_binary(lw, e, value_used);
    case EXPR_CONDITIONAL: return lower_branches(lw, e);
    case EXPR_SWIZZLE: return lower_swizzle(lw, e);
    case EXPR_LENGTH: return lower_length(lw, e);
    case EXPR_CALL:
    case EXPR_BUILTIN: return lower_call(lw, e, value_used);
    case EXPR_UNARY:
        if (is_step(e->op))
            return lower_step(lw, e, value_used);
        lower_operands(lw, e);
        return lower_operator(lw, e);
    case EXPR_CONSTRUCT: lower_operands(lw, e); return lower_constructor(lw, e);
    case EXPR_INDEX:
    case EXPR_FIELD: lower_operands(lw, e); return e;
    case EXPR_HELPER:
        if (e->helper == HELPER_PRINTF)
            return lower_debug_printf(lw, e);
        lower_operands(lw, e);
        return e;
    case EXPR_ERROR:
    case EXPR_LITERAL:
    case EXPR_STRING:
    case EXPR_NAME:
    case EXPR_LIST:
    case EXPR_SWIZZLE_STORE:
    case EXPR_VALUE: break;
    }
    return e;
}

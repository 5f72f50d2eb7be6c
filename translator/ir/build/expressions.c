/* Reads expressions. */
#include "translator/ir/build/reader.h"

static Numbers read_numbers(Reader *r, const Expr *e) {
    return (Numbers){e->type, read_scalars(r, e)};
}

static Node **one_scalar(Reader *r, Node *scalar) {
    Node **scalars = NEW(r->cx, Node *);
    *scalars = scalar;
    return scalars;
}

static Node **constant_scalars(Reader *r, const Type *type, const GlslValue *values) {
    Node **scalars = new_scalars(r, type);
    for (unsigned i = 0; i < type->components; i++)
        scalars[i] =
            ir_constant(r->b.module, type->scalar,
                        values ? scalar_from_checker(values[i], type->scalar) : (Scalar){0});
    return scalars;
}

static bool is_constant(const Reader *r, const Expr *e) {
    return e->value && !expr_facts(r->lowered, e)->writes;
}

static bool is_zeros(const Expr *e) {
    return e->kind == EXPR_CONSTRUCT && !e->operands.count;
}

/* ---- Accesses ---- */

/* Clamped, as in WebGL. */
static Node *read_index(Reader *r, const Expr *e) {
    Node *index = ir_convert(&r->b, *read_scalars(r, operand(e, 1)), SCALAR_INT);
    index = ir_binary(&r->b, IR_MAX, index, whole_number(r, 0));
    return ir_binary(&r->b, IR_MIN, index,
                     whole_number(r, type_index_count(operand(e, 0)->type) - 1));
}

/* A swizzle of, or an index into, a vector or a matrix. */
static Node **extract(Reader *r, const Expr *e, Node *index, Node **whole) {
    Node **part = new_scalars(r, e->type);
    unsigned size = e->type->components;
    for (unsigned i = 0; i < size; i++) {
        part[i] = whole[index ? i : e->swizzle.components[i]];
        for (unsigned k = 1; index && k < type_index_count(operand(e, 0)->type); k++)
            part[i] = ir_select(&r->b, ir_binary(&r->b, IR_EQUAL, index, whole_number(r, k)),
                                whole[k * size + i], part[i]);
    }
    return part;
}

/* The whole with that part changed. NULL stands for a component that stays as it is. */
static Node **insert(Reader *r, const Expr *e, Node *index, Node **whole, Node **part) {
    Node **changed = new_scalars(r, operand(e, 0)->type);
    unsigned size = e->type->components;
    for (unsigned i = 0; i < size; i++) {
        if (!index)
            changed[e->swizzle.components[i]] = part[i];
        for (unsigned k = 0; index && part[i] && k < type_index_count(operand(e, 0)->type); k++)
            changed[k * size + i] =
                ir_select(&r->b, ir_binary(&r->b, IR_EQUAL, index, whole_number(r, k)), part[i],
                          whole[k * size + i]);
    }
    return changed;
}

static Place variable_place(Reader *r, const Expr *e) {
    Place *place = &meaning_of(r, e->symbol)->place;
    if (!place->type)
        *place = constant_place(r, e->type, e->symbol->value);
    return *place;
}

static void add_access(Reader *r, Target *target, const Expr *e, Node *index) {
    if (!target->count && (index ? ir_is_constant(index) : e->swizzle.count == 1)) {
        unsigned first = index ? index->value.u * e->type->components : e->swizzle.components[0];
        target->place = part_place(r, target->place, e->type, first);
        return;
    }
    target->accesses[target->count] = e;
    target->indices[target->count++] = index;
}

Target read_target(Reader *r, const Expr *e) {
    if (!is_access(e) || is_aggregate(operand(e, 0)->type))
        return (Target){.place = read_place(r, e)};
    Target target = read_target(r, operand(e, 0));
    add_access(r, &target, e, e->kind == EXPR_INDEX ? read_index(r, e) : NULL);
    return target;
}

Node **load_target(Reader *r, const Target *target) {
    Node **scalars = load(r, target->place);
    for (unsigned i = 0; i < target->count; i++)
        scalars = extract(r, target->accesses[i], target->indices[i], scalars);
    return scalars;
}

void store_target(Reader *r, const Target *target, Node **scalars) {
    for (Target whole = *target; whole.count-- > 0;) {
        Node *index = whole.indices[whole.count];
        scalars = insert(r, whole.accesses[whole.count], index,
                         index ? load_target(r, &whole) : NULL, scalars);
    }
    store(r, target->place, scalars);
}

static Node **read_access(Reader *r, const Expr *e) {
    const Expr *whole = operand(e, 0);
    if (is_aggregate(whole->type))
        return load(r, read_place(r, e));
    Node **scalars = read_scalars(r, whole);
    return extract(r, e, e->kind == EXPR_INDEX ? read_index(r, e) : NULL, scalars);
}

/* ---- Operators ---- */

/* Lowering leaves a scalar's plain `/` only where it wants IEEE's. */
static Node **read_operation(Reader *r, const Expr *e, Operator op, Numbers x, Numbers y) {
    bool exact = e->kind == EXPR_HELPER ? e->helper == HELPER_EXACT_DIV : is_scalar(e->type);
    r->b.at = e->token ? e->token : r->b.at;
    return operate(r, op, e->type, x, y, exact);
}

static Node **read_pair(Reader *r, const Expr *e, Operator op) {
    if (is_aggregate(operand(e, 0)->type)) {
        Place left = read_place(r, operand(e, 0));
        Node *equal = places_equal(r, left, read_place(r, operand(e, 1)));
        return one_scalar(r, op == OP_EQUAL ? equal : ir_unary(&r->b, IR_NOT, equal));
    }
    Numbers left = read_numbers(r, operand(e, 0));
    return read_operation(r, e, op, left, read_numbers(r, operand(e, 1)));
}

static Node **read_assignment(Reader *r, const Expr *e) {
    Target target = read_target(r, operand(e, 0));
    if (e->kind == EXPR_SWIZZLE_STORE)
        add_access(r, &target, e, NULL);
    Numbers value = read_numbers(r, operand(e, 1));
    if (e->kind == EXPR_ASSIGN && e->op)
        value.scalars =
            read_operation(r, e, e->op, (Numbers){e->type, load_target(r, &target)}, value);
    store_target(r, &target, value.scalars);
    return value.scalars;
}

static Node **read_step(Reader *r, const Expr *e, bool up, bool gives_old) {
    Target target = read_target(r, operand(e, 0));
    Node **old = load_target(r, &target), **stepped = new_scalars(r, e->type);
    for (unsigned i = 0; i < e->type->components; i++)
        stepped[i] = ir_binary(&r->b, up ? IR_ADD : IR_SUB, old[i],
                               ir_number(r->b.module, e->type->scalar, 1));
    store_target(r, &target, stepped);
    return gives_old ? old : stepped;
}

static Node **read_unary(Reader *r, const Expr *e, Operator op) {
    if (is_step(op))
        return read_step(r, e, steps_up(op), op >= OP_POST_INCREMENT);
    Node **x = read_scalars(r, operand(e, 0)), **result = new_scalars(r, e->type);
    for (unsigned i = 0; i < e->type->components; i++)
        result[i] = op == OP_PLUS ? x[i] : ir_unary(&r->b, op == OP_NEGATE ? IR_NEG : IR_NOT, x[i]);
    return result;
}

static void read_into(Reader *r, Place place, const Expr *e) {
    if (e->type->kind == TYPE_VOID || place.type->kind == TYPE_VOID)
        read_effects(r, e);
    else if (e->type->has_array)
        copy_place(r, place, read_place(r, e));
    else
        store(r, place, read_scalars(r, e));
}

/* `?:`, `&&` and `||`. */
static Place read_branches(Reader *r, const Expr *e) {
    Node *condition = *read_scalars(r, operand(e, 0));
    Place result = new_variable(r, "chosen", e->type);
    clear_variable(r, result);
    Node *branch = open_region(r, IR_IF, condition);
    for (unsigned arm = 0; arm < 2; arm++) {
        if (e->kind == EXPR_CONDITIONAL || arm == (e->op == OP_OR))
            read_into(r, result, operand(e, e->kind == EXPR_CONDITIONAL ? 1 + arm : 1));
        else
            store(r, result, (Node *[]){ir_number(r->b.module, SCALAR_BOOL, e->op == OP_OR)});
        close_block(r, branch);
    }
    return result;
}

static Node **read_constructor(Reader *r, const Expr *e) {
    if (!e->operands.count)
        return constant_scalars(r, e->type, NULL);
    Numbers *arguments = NEW_ARRAY(r->cx, Numbers, e->operands.count);
    for (unsigned i = 0; i < e->operands.count; i++)
        arguments[i] = read_numbers(r, operand(e, i));
    return construct(r, e->type, arguments, e->operands.count);
}

static Node **read_print(Reader *r, const Expr *e) {
    Node **values = NEW_ARRAY(r->cx, Node *, e->operands.count);
    for (unsigned i = 1; i < e->operands.count; i++)
        values[i] = *read_scalars(r, operand(e, i));
    ir_add_compound(&r->b, IR_PRINT, values + 1, e->operands.count - 1)->compound->format =
        operand(e, 0)->string;
    return one_scalar(r, ir_number(r->b.module, SCALAR_BOOL, 1));
}

static Node **read_power(Reader *r, const Expr *e) {
    Numbers base = read_numbers(r, operand(e, 0)), exponent = read_numbers(r, operand(e, 1));
    Node **result = new_scalars(r, e->type);
    for (unsigned i = 0; i < e->type->components; i++)
        result[i] = e->helper == HELPER_POWI
                        ? ir_whole_power(&r->b, base.scalars[i], exponent.scalars[0]->value.u)
                        : ir_binary(&r->b, IR_POW_CONST, base.scalars[i], component(exponent, i));
    return result;
}

static Node **read_helper(Reader *r, const Expr *e) {
    switch (e->helper) {
    case HELPER_ADD: return read_pair(r, e, OP_ADD);
    case HELPER_SUB: return read_pair(r, e, OP_SUB);
    case HELPER_MUL: return read_pair(r, e, OP_MUL);
    case HELPER_DIV:
    case HELPER_EXACT_DIV: return read_pair(r, e, OP_DIV);
    case HELPER_REM: return read_pair(r, e, OP_REM);
    case HELPER_SHL: return read_pair(r, e, OP_SHL);
    case HELPER_SHR: return read_pair(r, e, OP_SHR);
    case HELPER_NEG: return read_unary(r, e, OP_NEGATE);
    case HELPER_POST_INCREMENT: return read_unary(r, e, OP_POST_INCREMENT);
    case HELPER_POST_DECREMENT: return read_unary(r, e, OP_POST_DECREMENT);
    case HELPER_TO_INT:
    case HELPER_TO_UINT: return read_constructor(r, e);
    case HELPER_POWI:
    case HELPER_POW_CONST: return read_power(r, e);
    case HELPER_PRINTF: return read_print(r, e);
    case HELPER_REJOINED: return read_scalars(r, operand(e, 0));
    case HELPER_RECONVERGE: ir_add_compound(&r->b, IR_RECONVERGE, NULL, 0); break;
    case HELPER_REJOIN:
    case HELPER_NONE: break;
    }
    return NULL;
}

/* ---- Any expression ---- */

static bool is_sequence(const Expr *e) {
    return e->kind == EXPR_BINARY && e->op == OP_COMMA;
}

Node **read_scalars(Reader *r, const Expr *e) {
    Node **scalars = NULL;
    if (e->type->kind == TYPE_STRUCT && e->kind != EXPR_CALL)
        return load(r, read_place(r, e));
    if (is_branching(e))
        return load(r, read_branches(r, e));
    switch (e->kind) {
    case EXPR_LENGTH: read_effects(r, operand(e, 0)); /* fall through */
    case EXPR_LITERAL:
    case EXPR_VALUE: return constant_scalars(r, e->type, e->value);
    case EXPR_NAME:
        return e->symbol->value && !meaning_of(r, e->symbol)->place.type
                   ? constant_scalars(r, e->type, e->symbol->value)
                   : load(r, variable_place(r, e));
    case EXPR_UNARY: return read_unary(r, e, e->op);
    case EXPR_BINARY:
        if (!is_sequence(e))
            return read_pair(r, e, e->op);
        read_effects(r, operand(e, 0));
        return read_scalars(r, operand(e, 1));
    case EXPR_ASSIGN:
    case EXPR_SWIZZLE_STORE: return read_assignment(r, e);
    case EXPR_INDEX:
    case EXPR_FIELD:
    case EXPR_SWIZZLE: return read_access(r, e);
    case EXPR_CALL: read_call(r, e, &scalars); break;
    case EXPR_CONSTRUCT:
        if (e->type->kind != TYPE_VOID)
            return read_constructor(r, e);
        read_effects(r, operand(e, 0));
        break;
    case EXPR_BUILTIN: return read_builtin(r, e);
    case EXPR_HELPER: return read_helper(r, e);
    case EXPR_CONDITIONAL:
    case EXPR_ERROR:
    case EXPR_STRING:
    case EXPR_LIST: break;
    }
    return scalars ? scalars : new_scalars(r, e->type);
}

void initialise(Reader *r, Place variable, const Expr *e) {
    bool zeros = !e || is_zeros(e);
    /* Clearing also tells the later passes that the old value is dead. */
    if (zeros || e->type->has_array)
        clear_variable(r, variable);
    if (zeros)
        return;
    if (e->kind != EXPR_CONSTRUCT || !is_aggregate(e->type) || is_constant(r, e)) {
        read_into(r, variable, e);
        return;
    }
    for (unsigned i = 0; i < e->operands.count; i++)
        read_into(r,
                  e->type->kind == TYPE_ARRAY ? element_place(r, variable, whole_number(r, i))
                                              : field_place(r, variable, i),
                  operand(e, i));
}

static Place read_aggregate_assignment(Reader *r, const Expr *e) {
    Place place = read_place(r, operand(e, 0));
    if (operand(e, 0)->kind == EXPR_NAME && is_zeros(operand(e, 1)))
        clear_variable(r, place);
    else
        read_into(r, place, operand(e, 1));
    return place;
}

Place read_place(Reader *r, const Expr *e) {
    if (e->kind == EXPR_NAME)
        return variable_place(r, e);
    if (e->kind == EXPR_FIELD)
        return field_place(r, read_place(r, operand(e, 0)), e->field);
    if (e->kind == EXPR_INDEX) {
        Place whole = read_place(r, operand(e, 0));
        return element_place(r, whole, read_index(r, e));
    }
    if (is_constant(r, e))
        return constant_place(r, e->type, e->value);
    if (e->kind == EXPR_ASSIGN)
        return read_aggregate_assignment(r, e);
    if (e->kind == EXPR_CONDITIONAL)
        return read_branches(r, e);
    if (is_sequence(e))
        read_effects(r, operand(e, 0));
    if (is_sequence(e) || e->kind == EXPR_HELPER)
        return read_place(r, operand(e, e->operands.count - 1));
    Place temporary = new_variable(r, "unnamed", e->type);
    if (e->kind == EXPR_CALL && e->type->has_array) {
        Place result = read_call(r, e, &(Node **){NULL});
        clear_variable(r, temporary);
        copy_place(r, temporary, result);
    } else {
        initialise(r, temporary, e);
    }
    return temporary;
}

void read_effects(Reader *r, const Expr *e) {
    if (is_aggregate(e->type))
        read_place(r, e);
    else
        read_scalars(r, e);
}

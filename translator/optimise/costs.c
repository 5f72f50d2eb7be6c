/* A rough count of the instructions that a pixel takes. */
#include "translator/optimise/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The special-function unit takes 8 cycles for a warp, but works beside the other pipes. */
static const double special_weight = 4;
/* Most sums fuse with a product. */
static const double arithmetic = 0.65;
static const double branch_share = 0.6;

typedef struct BuiltinCost {
    char name[12];
    Cost each, once; /* for each component, and for the call */
} BuiltinCost;

/* Sorted. The others take one instruction a component. */
static const BuiltinCost builtin_costs[] = {
    {"abs", {0, 0, 0}, {0, 0, 0}},         {"acos", {12, 1, 0}, {0, 0, 0}},
    {"asin", {14, 1, 0}, {0, 0, 0}},       {"atan", {20, 1, 0}, {0, 0, 0}},
    {"ceil", {1, 1, 0}, {0, 0, 0}},        {"cos", {2, 1, 0}, {0, 0, 0}},
    {"cosh", {5, 2, 0}, {0, 0, 0}},        {"cross", {2, 0, 0}, {0, 0, 0}},
    {"distance", {2, 0, 0}, {1, 1, 0}},    {"exp", {2, 1, 0}, {0, 0, 0}},
    {"exp2", {1, 1, 0}, {0, 0, 0}},        {"floor", {1, 1, 1}, {0, 0, 0}},
    {"fract", {2, 1, 1}, {0, 0, 0}},       {"inverse", {5, 0, 0}, {1, 1, 0}},
    {"inversesqrt", {1, 1, 0}, {0, 0, 0}}, {"length", {1, 0, 0}, {1, 1, 0}},
    {"log", {2, 1, 0}, {0, 0, 0}},         {"log2", {1, 1, 0}, {0, 0, 0}},
    {"mix", {2, 0, 0}, {0, 0, 0}},         {"mod", {3, 1, 1}, {0, 0, 0}},
    {"normalize", {2, 0, 0}, {1, 1, 0}},   {"pow", {3, 2, 0}, {0, 0, 0}},
    {"reflect", {2, 0, 0}, {1, 0, 0}},     {"refract", {3, 0, 0}, {7, 1, 0}},
    {"round", {1, 1, 0}, {0, 0, 0}},       {"sign", {3, 0, 0}, {0, 0, 0}},
    {"sin", {2, 1, 0}, {0, 0, 0}},         {"sinh", {5, 2, 0}, {0, 0, 0}},
    {"smoothstep", {4, 0, 0}, {0, 0, 0}},  {"sqrt", {1, 1, 0}, {0, 0, 0}},
    {"tan", {5, 3, 0}, {0, 0, 0}},         {"tanh", {5, 2, 0}, {0, 0, 0}},
    {"trunc", {1, 1, 0}, {0, 0, 0}},
};

static void add(Cost *sum, Cost part, double times) {
    sum->issued += part.issued * times;
    sum->special += part.special * times;
    sum->roundings += part.roundings * times;
}

static int compare_name(const void *name, const void *row) {
    return strcmp(name, ((const BuiltinCost *)row)->name);
}

static Cost builtin_cost(const Expr *e) {
    const Type *first = e->operands.count ? operand(e, 0)->type : e->type;
    if (first->has_sampler)
        return (Cost){12, 0, 0};
    double components = (double)(is_scalar(e->type) ? first : e->type)->components;
    const BuiltinCost *row = bsearch(e->builtin.overload->name, builtin_costs,
                                     COUNT_OF(builtin_costs), sizeof *row, compare_name);
    bool multiplied_out = row && row->each.special == 2 && e->operands.count == 2 &&
                          operand(e, 1)->value && operand(e, 1)->value->f >= 1 &&
                          operand(e, 1)->value->f == (int)operand(e, 1)->value->f;
    if (!row || multiplied_out)
        return (Cost){components * (multiplied_out ? 3 : 1), 0, 0};
    Cost cost = row->once;
    add(&cost, row->each, components);
    return cost;
}

static Cost operator_cost(const Expr *e) {
    const Expr *left = operand(e, 0), *right = operand(e, 1);
    double components = (double)e->type->components;
    if (e->op == OP_NONE || e->op == OP_COMMA)
        return (Cost){0};
    if (is_matrix_product(e->op, left->type, right->type))
        return (Cost){components * right->type->rows, 0, 0};
    if ((e->op == OP_DIV || e->op == OP_REM) && !right->value) {
        double divisors = (double)right->type->components;
        return (Cost){is_integer(e->type) ? 20 * components : components + divisors, divisors, 0};
    }
    return (Cost){e->op <= OP_DIV ? components * arithmetic : components, 0, 0};
}

Cost node_cost(const Expr *e) {
    if (e->value)
        return (Cost){0};
    switch (e->kind) {
    case EXPR_BINARY:
    case EXPR_ASSIGN: return operator_cost(e);
    case EXPR_BUILTIN: return builtin_cost(e);
    case EXPR_CALL: return plan_of(e->call.function)->cost;
    case EXPR_UNARY: return (Cost){is_step(e->op), 0, 0};
    case EXPR_CONDITIONAL: return (Cost){1, 0, 0};
    case EXPR_CONSTRUCT:
        if (is_integer(e->type) && e->operands.count && is_floating(operand(e, 0)->type))
            return (Cost){e->type->rows, e->type->rows, 0};
        return (Cost){0};
    default: return (Cost){0};
    }
}

double cost_weight(Cost cost) {
    return cost.issued + special_weight * cost.special;
}

static double body_times(const Stmt *s) {
    return is_loop(s) ? expected_trips(s) : branch_share;
}

static void add_node(void *sum, Expr *e) {
    add(sum, node_cost(e), 1);
}

Cost expr_cost(Expr *e) {
    Cost sum = {0};
    walk_expr(e, add_node, &sum);
    return sum;
}

Cost statement_cost(Stmt *s) {
    Cost sum = {0};
    for (double share = 1; s; share *= branch_share, s = s->otherwise) {
        Cost own = {s->body != NULL, 0, 0};
        walk_own_exprs(s, add_node, &own);
        add(&sum, own, is_loop(s) ? share * body_times(s) : share);
        add(&sum, statement_cost(s->init), share);
        if (s->body)
            add(&sum, statement_cost(s->body), share * body_times(s));
        FOR_EACH (each, s->statements)
            add(&sum, statement_cost(*each), share);
    }
    return sum;
}

static void add_certain_node(void *weight, Expr *e) {
    *(double *)weight +=
        e->kind == EXPR_CALL ? plan_of(e->call.function)->certain : cost_weight(node_cost(e));
}

double certain_weight(Stmt *s, bool *may_return) {
    if (!s || is_loop(s))
        return cost_weight(statement_cost(s));
    double weight = 0;
    walk_own_exprs(s, add_certain_node, &weight);
    if (s->body) {
        double one = certain_weight(s->body, may_return);
        double other = certain_weight(s->otherwise, may_return);
        /* prepare() keeps a staged condition, so the work under that is at no risk. */
        weight += is_staged(s->plan->stage) ? fmax(one, other) : fmin(one, other);
    }
    bool returns = s->kind == STMT_RETURN;
    for (unsigned i = 0; i < s->statements.count && !returns; i++)
        weight += certain_weight(s->statements.items[i], &returns);
    *may_return |= returns;
    return weight;
}

static void count_call(void *times, Expr *e) {
    if (e->kind == EXPR_CALL)
        plan_of(e->call.function)->calls += *(double *)times;
}

void count_calls(Stmt *s, double times) {
    for (; s; times *= branch_share, s = s->otherwise) {
        walk_own_exprs(s, count_call, &times);
        count_calls(s->init, times);
        if (s->body)
            count_calls(s->body, times * body_times(s));
        FOR_EACH (each, s->statements)
            count_calls(*each, times);
    }
}

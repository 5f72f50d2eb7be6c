/* What nodes cost on a GPU. */
#include "translator/ir/analysis/analysis.h"

/* The special-function unit takes 8 cycles for a warp, but works beside the other pipes. */
static const double special_weight = 4;

/* Loading a table's fields, and finding and checking each of its keys. */
static const double per_field = 1, per_checked_key = 3;

Cost ir_cost(const Node *node) {
    const Node *last = node->count ? node->operands[node->count - 1] : NULL;
    if (node->op == IR_DIVISOR && last && ir_is_constant(last))
        return (Cost){0, 0};
    if ((node->op == IR_DIV || node->op == IR_REM) && last && !ir_is_real(node->type))
        return ir_is_constant(last) ? (Cost){4, 0} : (Cost){20, 2};
    if (node->op == IR_CONVERT && last && ir_is_real(last->type) != ir_is_real(node->type))
        return (Cost){1, ir_is_real(last->type) && node->type != SCALAR_BOOL};
    if (node->op == IR_CONVERT)
        return (Cost){0, 0};
    if (node->op == IR_LOOKUP)
        return ir_lookup_cost(node->count, node->compound->results.count,
                              node->compound->table->partial);
    return ir_opcodes[node->op].cost;
}

Cost ir_lookup_cost(unsigned keys, unsigned fields, bool partial) {
    return (Cost){per_field * fields + (partial ? 3 + per_checked_key * keys : keys), 0};
}

double ir_weight(Cost cost) {
    return cost.issued + special_weight * cost.special;
}

Cost ir_profiled_cost(const Routine *routine, const Observation *profile) {
    Cost sum = {0, 0};
    FOR_EACH_ID (node, routine) {
        Cost cost = ir_cost(node);
        sum.issued += cost.issued * profile[node->id].runs;
        sum.special += cost.special * profile[node->id].runs;
    }
    return sum;
}

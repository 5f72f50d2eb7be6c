/* Removes the clamps, roundings and comparisons that ranges show to be idle. */
#include "translator/ir/passes/passes.h"

static Node *narrowed(Module *module, const Ranges *ranges, const Node *node) {
    Node *x = node->operands[0], *y = node->operands[node->count - 1];
    Interval a = ir_range(ranges, x), b = ir_range(ranges, y), own = ir_range(ranges, node);
    if (!ir_is_real(node->type) && own.low == own.high)
        return ir_number(module, node->type, own.low);
    if (ir_has(node, TRAIT_ROUNDS))
        return a.whole ? x : NULL;
    if (a.nan || b.nan)
        return NULL;
    switch (node->op) {
    case IR_ABS: return a.low > 0 || (a.low == 0 && !ir_is_real(x->type)) ? x : NULL;
    case IR_SATURATE: return a.low >= 0 && a.high <= 1 ? x : NULL;
    case IR_MIN: return a.high <= b.low ? x : b.high <= a.low ? y : NULL;
    case IR_MAX: return a.low >= b.high ? x : b.low >= a.high ? y : NULL;
    default: return NULL;
    }
}

bool ir_narrow(Module *module, Routine *routine) {
    const Ranges *ranges = ir_find_ranges(module, routine);
    bool changed = false;
    FOR_EACH_ID (node, routine) {
        Node *value = ir_has(node, TRAIT_PURE) ? narrowed(module, ranges, node) : NULL;
        if (value)
            ir_replace(node, value);
        changed |= value != NULL;
    }
    return changed;
}

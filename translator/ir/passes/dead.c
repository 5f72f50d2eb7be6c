/* Removes dead code. */
#include "translator/ir/passes/passes.h"

static bool drop_dead_values(Module *module, const bool *live, NodeList values) {
    bool any = false;
    FOR_EACH (value, values)
        if (!live[(*value)->id]) {
            (*value)->replacement = ir_number(module, (*value)->type, 0);
            any = true;
        }
    return any;
}

bool ir_remove_dead(Module *module, Routine *routine) {
    const bool *live = ir_find_live(module, routine, NULL);
    bool changed = false;
    FOR_EACH_ID (node, routine) {
        /* Pixels must still wait for each other wherever they still get to. */
        if (!node->block || !live[node->block->owner->id] || node->op == IR_RECONVERGE)
            continue;
        if (!live[node->id]) {
            ir_remove(node);
            changed = true;
        } else if (ir_has(node, TRAIT_REGION)) {
            changed |= drop_dead_values(module, live, node->compound->parameters);
            changed |= drop_dead_values(module, live, node->compound->results);
            ir_drop_replaced(node);
        }
    }
    return changed;
}

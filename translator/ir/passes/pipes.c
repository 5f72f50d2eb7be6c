/* `floor` uses the special-function unit, which is often the busiest. Three exact multiplications
 * can stand in for it. The floors move over where that shortens the longer pipe: all of them, since
 * the pipes overlap only nearby. */
#include "translator/ir/passes/passes.h"

#include <math.h>

static const double cycles_per_special = 8, least_gain = 1.05;

static double cycles(Cost cost) {
    return fmax(cost.issued, cycles_per_special * cost.special);
}

/* Judged at the number of floors at which both pipes take equally long. */
static bool moving_pays(Cost cost, double floors) {
    double extra = ir_opcodes[IR_FLOOR_FMA].cost.issued - ir_opcodes[IR_FLOOR].cost.issued;
    double moved = (cycles_per_special * cost.special - cost.issued) / (cycles_per_special + extra);
    moved = fmin(moved, floors);
    Cost after = {cost.issued + extra * moved, cost.special - moved};
    return moved > 0 && cycles(cost) > least_gain * cycles(after);
}

static bool is_float_floor(const Node *node) {
    return node->op == IR_FLOOR && node->type == SCALAR_FLOAT;
}

bool ir_balance_pipes(Module *module) {
    const Observation *profile = ir_profile(module);
    double floors = 0;
    FOR_EACH_ID (node, module->entry)
        floors += is_float_floor(node) ? profile[node->id].runs : 0;
    if (module->options->exact_math ||
        !moving_pays(ir_profiled_cost(module->entry, profile), floors))
        return false;
    const Token *first = NULL;
    FOR_EACH_ID (node, module->entry)
        if (is_float_floor(node)) {
            node->op = IR_FLOOR_FMA;
            first = first ? first : node->at;
        }
    ir_remark(module, first, "pipes",
              "this floor and all others are done by multiplying, to spare a busy unit");
    return true;
}

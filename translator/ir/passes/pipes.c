/* `floor` uses the special-function unit, which is often the busiest. Three exact multiplications
 * can stand in for it. The floors that run most move over, for as long as that shortens the longer
 * pipe. */
#include "translator/ir/passes/passes.h"

#include <math.h>

static const double cycles_per_special = 8, least_gain = 1.05;

static double cycles(Cost cost) {
    return fmax(cost.issued, cycles_per_special * cost.special);
}

/* The share of the floors at which both pipes take equally long. */
static double balancing_share(Cost cost, double floors) {
    double extra = ir_opcodes[IR_FLOOR_FMA].cost.issued - ir_opcodes[IR_FLOOR].cost.issued;
    double moved = (cycles_per_special * cost.special - cost.issued) / (cycles_per_special + extra);
    moved = fmin(moved, floors);
    Cost after = {cost.issued + extra * moved, cost.special - moved};
    return moved > 0 && cycles(cost) > least_gain * cycles(after) ? moved / floors : 0;
}

static bool is_float_floor(const Node *node) {
    return node->op == IR_FLOOR && node->type == SCALAR_FLOAT;
}

bool ir_balance_pipes(Module *module) {
    const Observation *profile = ir_profile(module);
    double floors = 0;
    FOR_EACH_ID(node, module->entry)
    floors += is_float_floor(node) ? profile[node->id].runs : 0;
    double share = balancing_share(ir_profiled_cost(module->entry, profile), floors);
    if (!share || module->options->exact_math)
        return false;
    /* Every stretch of the code gets its share, since the pipes overlap only nearby. The special
     * unit needs some slack to keep up. */
    double due = 0.5;
    FOR_EACH_ID(node, module->entry) {
        due += is_float_floor(node) ? fmin(1.5 * share, 1) : 0;
        if (due >= 1) {
            node->op = IR_FLOOR_FMA;
            due--;
        }
    }
    return true;
}

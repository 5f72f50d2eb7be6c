/* floor, fract and mod use the special-function unit, which is often the busiest. Three exact
 * multiplications can stand in for it, where the other pipes have the room. */
#include "translator/optimise/optimiser.h"

#include <math.h>
#include <string.h>

static const double cycles_per_special = 8, extra_per_rounding = 1.5, least_gain = 1.1;

static double cycles(Cost cost) {
    return fmax(cost.issued, cycles_per_special * cost.special);
}

/* The CUDA compiler does not fold constants through the multiplications. */
static void use_multiplications(void *data, Expr *e) {
    if (e->kind != EXPR_BUILTIN || is_staged(e->stage) || e->type->scalar != SCALAR_FLOAT ||
        !node_cost(e).roundings)
        return;
    const char *name = format_text(data, "%s_fma", e->builtin.overload->name);
    e->kind = EXPR_HELPER;
    e->helper = name;
}

void balance_pipes(Optimiser *o, Cost cost) {
    Cost moved = {cost.issued + extra_per_rounding * cost.roundings, cost.special - cost.roundings,
                  0};
    if (o->cx->options->exact_math || cycles(cost) <= least_gain * cycles(moved))
        return;
    FOR_EACH (function, o->shader->functions)
        if (plan_of(*function) && plan_of(*function)->reached)
            walk_all_exprs(body_of(*function), use_multiplications, o->cx);
}

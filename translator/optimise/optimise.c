/* Weighs what each optimisation would gain, and applies those that pay. */
#include "translator/optimise/optimiser.h"

#include <math.h>

enum {
    MOST_FRAME_BYTES = 16384, /* of shared memory; more would keep blocks off the GPU */
    WARPS_PER_BLOCK = 8,      /* of which one runs prepare() */
    COST_OF_SHARING = 24,
    AFFORDABLE_COST = 1000,
    AFFORDABLE_PIXELS = 16,
    /* Below these, starting a block and finding its pixels take much of the time. */
    LIGHT_COST = 500,
    LIGHTEST_COST = 200,
};

/* As shares of a pixel's cost. Smaller gains are lost in what the changed code does to registers.
 */
static const double least_gain = 0.08, long_preparation = 0.2;

static void plan_functions(Optimiser *o) {
    FOR_EACH (each, o->shader->symbols) {
        if ((*each)->kind == SYMBOL_VARIABLE)
            (*each)->plan = NEW(o->cx, VariablePlan);
        if ((*each)->kind == SYMBOL_FUNCTION)
            (*each)->function->plan = NEW(o->cx, FunctionPlan);
    }
    FOR_EACH (each, o->shader->functions) {
        const Symbol *function = *each;
        FunctionPlan *plan = plan_of(function);
        if (!function->used)
            continue;
        plan->repeatable = plan_statements(o, function) && !facts_of(function)->derivatives &&
                           !facts_of(function)->discards;
        FOR_EACH (call, function->function->calls)
            plan->repeatable &= plan_of((*call)->call.function)->repeatable;
        plan->cost = statement_cost(body_of(function));
    }
}

/* Globals can be followed into the author's entry point if it runs once, and last. */
static Symbol *find_root(Optimiser *o) {
    const Function *entry = o->shader->entry->function;
    Symbol *root = NULL;
    FOR_EACH (s, body_of(o->shader->entry)->statements)
        if ((*s)->kind == STMT_EXPR && (*s)->expr == entry->calls.items[entry->calls.count - 1])
            root = (*s)->expr->call.function;
    unsigned calls = 0;
    FOR_EACH (function, o->shader->functions)
        FOR_EACH (call, (*function)->function->calls)
            calls += (*call)->call.function == root;
    return calls == 1 ? root : NULL;
}

typedef struct Preparation {
    double cost, gain; /* for a block, and for a pixel */
    uint64_t bytes;
} Preparation;

static Preparation plan_preparation(Optimiser *o) {
    SymbolList functions = o->shader->functions;
    plan_of(o->shader->entry)->calls = 1;
    for (unsigned i = functions.count; i-- > 0;)
        if (functions.items[i]->used)
            count_calls(body_of(functions.items[i]), plan_of(functions.items[i])->calls);
    Preparation whole = {0};
    double saved = 0;
    FOR_EACH (function, functions) {
        const FunctionPlan *plan = plan_of(*function);
        if (!plan->reached)
            continue;
        choose_slots(o, *function);
        saved += plan->saved * plan->calls;
        whole.cost += plan->varies_with_caller ? 0 : plan->preparing;
        whole.bytes += plan->varies_with_caller ? 0 : plan->bytes;
    }
    /* The other warps wait meanwhile, so preparing counts double. */
    whole.gain = fmax(saved, whole.cost) - 2 * whole.cost / WARPS_PER_BLOCK - COST_OF_SHARING;
    return whole;
}

/* Every block prepares, even for work that a single pixel does, as in a buffer that holds a game's
 * state. So preparing must not dwarf what all pixels do anyway. */
static bool is_affordable(const Optimiser *o, Preparation preparation) {
    FOR_EACH (function, o->shader->functions)
        if ((*function)->used)
            plan_of(*function)->certain = certain_weight(body_of(*function), &(bool){false});
    double most = AFFORDABLE_COST + AFFORDABLE_PIXELS * plan_of(o->shader->entry)->certain;
    return preparation.bytes <= MOST_FRAME_BYTES && preparation.cost <= most;
}

void optimise_shader(Lowered *lowered) {
    Shader *shader = lowered->shader;
    if (!shader->entry || shader->debug_pixel)
        return;
    Optimiser *o = &(Optimiser){
        .cx = shader->cx, .types = shader->types, .shader = shader, .lowered = lowered};
    o->root = find_root(o);
    plan_functions(o);
    if (!find_stages(o))
        return;
    Cost cost = plan_of(shader->entry)->cost;
    double weight = cost_weight(cost);
    Preparation preparation = plan_preparation(o);
    bool prepares = preparation.gain > least_gain * weight && is_affordable(o, preparation);
    balance_pipes(o, cost);
    if (prepares) {
        move_to_prepare(o);
        reanalyse_shader(lowered);
    }
    if (rejoin_warps(o))
        reanalyse_shader(lowered);
    if (weight < LIGHT_COST || (prepares && preparation.cost > long_preparation * weight))
        shader->pass->info.rows_per_thread = weight < LIGHTEST_COST ? 8 : 4;
}

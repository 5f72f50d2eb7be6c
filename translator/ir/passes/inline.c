/* Inlining. A routine stays one if it is called from several places, and is larger than a bound
 * that keeps the whole module within its size. */
#include "translator/ir/passes/passes.h"

enum {
    MOST_NODES = 60000, /* that inlining may add to the module */
    DEEPEST = 100,      /* regions and calls around an inlined call */
};

typedef struct Candidate {
    unsigned calls;
    double size; /* with all that is inlined into it */
    bool kept;
    Cloner cloner;
} Candidate;

typedef struct Inliner {
    Module *module;
    Candidate *candidates; /* by the routines' ids */
} Inliner;

/* Returns how many nodes inlining would add. */
static double keep_above(Inliner *in, double bound) {
    double added = 0;
    FOR_EACH (routine, in->module->routines) {
        Candidate *candidate = &in->candidates[(*routine)->id];
        candidate->size = (*routine)->nodes.count;
        FOR_EACH_ID (node, *routine)
            if (node->op == IR_CALL && !in->candidates[node->compound->callee->id].kept)
                candidate->size += in->candidates[node->compound->callee->id].size;
        candidate->kept = !candidate->calls || (candidate->calls > 1 && candidate->size > bound);
        added += (candidate->kept ? candidate->size : 0) - (*routine)->nodes.count;
    }
    return added;
}

/* The copy of a routine's body is a scope, with the call's operands and results. */
static void inline_call(Inliner *in, Node *call) {
    const Routine *callee = call->compound->callee;
    Cloner *cloner = &in->candidates[callee->id].cloner;
    if (!cloner->clones)
        cloner->clones = IR_NOTES(in->module, callee, Node *);
    ir_resolve_operands(call);
    FOR_EACH (parameter, callee->body->compound->parameters)
        cloner->clones[(*parameter)->id] = call->operands[(*parameter)->index];
    cloner->clones[callee->body->id] = call;
    call->op = IR_SCOPE;
    call->count = 0;
    ir_clone_block(cloner, &(Builder){in->module, ir_block(call, 0), NULL, NULL},
                   ir_block(callee->body, 0), NULL);
}

static void inline_calls_in(Inliner *in, const Node *region, unsigned depth) {
    for (unsigned i = 0; i < ir_block_count(region); i++)
        FOR_EACH_NODE (node, ir_block(region, i)) {
            Candidate *callee =
                node->op == IR_CALL ? &in->candidates[node->compound->callee->id] : NULL;
            if (callee && !callee->kept && depth < DEEPEST)
                inline_call(in, node);
            else if (callee)
                callee->kept = true;
            if (ir_has(node, TRAIT_REGION))
                inline_calls_in(in, node, depth + 1);
        }
}

bool ir_inline(Module *module) {
    Inliner in = {module, IR_SCRATCH(module, Candidate, module->routines_made)};
    FOR_EACH (routine, module->routines)
        FOR_EACH_ID (node, *routine)
            if (node->op == IR_CALL)
                in.candidates[node->compound->callee->id].calls++;
    for (unsigned bound = MOST_NODES; keep_above(&in, bound) > MOST_NODES;)
        bound /= 2;
    /* Callers first, so that each routine is copied before it is changed. */
    for (unsigned i = module->routines.count; i-- > 0;)
        if (in.candidates[module->routines.items[i]->id].kept)
            inline_calls_in(&in, module->routines.items[i]->body, 0);
    return true;
}

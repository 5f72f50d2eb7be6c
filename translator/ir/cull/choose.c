/* A loop over many particles or segments changes a pixel in few of its rounds, and its neighbours
 * in the same ones. So each lane of a warp takes another round, and finds by interval arithmetic
 * whether that can matter to any of the warp's pixels. A profile of the result decides whether it
 * stays. */
#include "translator/ir/cull/cull.h"
#include "translator/ir/passes/passes.h"

#include <math.h>

enum { FEWEST_ROUNDS = 14, MOST_NODES = 600, MOST_TRIED = 16 };

/* In instructions. */
static const double per_round = 8, least_gain = 60;
static const double most_share = 0.75; /* of the loop's work, that the copy may take */

typedef struct Candidate {
    CulledLoop copy;
    double rounds, work; /* of the loop as it was: how many, and of each */
} Candidate;

static bool is_candidate(const Node *node, const Observation *profile) {
    return node->op == IR_LOOP && ir_repeat(node) && ir_likely_rounds(node) >= FEWEST_ROUNDS &&
           !(ir_effects(node) & ~EFFECT_READS) && ir_end(node) - node->id <= MOST_NODES &&
           profile[ir_repeat(node)->id].runs >= (FEWEST_ROUNDS - 1) * profile[node->id].runs &&
           profile[node->id].runs;
}

static double work_of(const Module *module, const Node *region) {
    return ir_own_work(&(Uses){.routine = module->entry, .profile = module->profile}, region);
}

/* The profile may have been cut short, so only shares are taken from it. */
static double kept_share(const Module *module, const Candidate *c) {
    const Observation *profile = module->profile;
    double tests = profile[c->copy.test->id].runs;
    double covered = fmin(tests * IR_LANES, c->rounds * profile[c->copy.chunks->id].runs);
    if (!covered)
        return 1;
    double testing = work_of(module, c->copy.test) / IR_LANES, gathering = 0;
    for (unsigned id = c->copy.choice->id; id < ir_end(c->copy.choice); id++) {
        const Node *node = module->entry->nodes.items[id];
        gathering +=
            ir_has(node, TRAIT_WARP) && node->count && node->operands[0]->type == SCALAR_FLOAT
                ? work_of(module, node)
                : 0;
    }
    double running = profile[c->copy.round->id].runs * (c->work + per_round);
    return (testing + gathering + running) / (covered * c->work);
}

bool ir_cull_rounds(Module *module) {
    /* Without tables, `shade` cannot tell whether its neighbours have the same uniforms. */
    if (!module->tables.count)
        return false;
    const Observation *profile = ir_profile(module);
    Culler *culler = NULL;
    LIST(Candidate) candidates = {0};
    unsigned tried = 0;
    for (unsigned id = 1; id < module->entry->nodes.count && tried < MOST_TRIED; id++) {
        Node *loop = module->entry->nodes.items[id];
        if (!is_candidate(loop, profile))
            continue;
        culler = culler ? culler : ir_start_culling(module);
        double rounds = profile[ir_block(loop, 0)->first->id].runs;
        Candidate c = {.rounds = ir_likely_rounds(loop), .work = work_of(module, loop) / rounds};
        c.copy = ir_add_culled_copy(culler, loop);
        tried++;
        if (!c.copy.choice)
            continue;
        PUSH(module->scratch, candidates, c);
        id = ir_end(loop) - 1;
    }
    if (!candidates.count)
        return false;
    ir_survey(module);
    ir_number_values(module, module->entry);
    ir_survey(module);
    ir_remove_dead(module, module->entry);
    ir_survey(module);
    ir_profile(module);
    FOR_EACH (c, candidates) {
        double share = kept_share(module, c);
        bool pays = share <= most_share && (1 - share) * c->rounds * c->work >= least_gain;
        c->copy.choice->operands[0] = ir_number(module, SCALAR_BOOL, pays);
        if (pays)
            ir_remark(
                module, c->copy.choice->at, "cull",
                "a warp skips the rounds that touch none of its pixels, which leaves %.0f%% of the work",
                100 * share);
    }
    return true;
}

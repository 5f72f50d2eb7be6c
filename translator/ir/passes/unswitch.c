/* Loop unswitching: an if that goes the same way in every round moves out of its loop, and each of
 * its arms gets a copy of the loop. */
#include "translator/ir/passes/passes.h"

enum {
    FEWEST_ROUNDS = 8,
    MOST_COPIED = 48,   /* nodes of the loop that are outside the if */
    MOST_GROWTH = 1000, /* of a routine in one pass */
    LONGEST_ARM = 60,   /* beside a longer one, the branch hardly counts */
};

static unsigned size_of(const Node *node) {
    return ir_end(node) - node->id;
}

static bool is_worth_moving(const Node *branch, const Node *loop) {
    if (branch->op != IR_IF || branch->operands[0]->id > loop->id ||
        ir_is_constant(branch->operands[0]))
        return false;
    unsigned first_arm = ir_block(branch, 1)->first->id - branch->id;
    return size_of(loop) - size_of(branch) <= MOST_COPIED &&
           (first_arm <= LONGEST_ARM || size_of(branch) - first_arm <= LONGEST_ARM);
}

/* The pixels of a quad must stay in one copy. */
static Node *branch_to_move(const Node *loop) {
    if (loop->op != IR_LOOP || !loop->compound->exits.count ||
        loop->compound->effects & EFFECT_QUAD ||
        (ir_likely_rounds(loop) && ir_likely_rounds(loop) < FEWEST_ROUNDS))
        return NULL;
    Node *node = ir_block(loop, 0)->first;
    while (node && !is_worth_moving(node, loop))
        node = node->next;
    return node;
}

static void unswitch(Module *module, Cloner *cloner, Node *loop, Node *condition) {
    Builder b = ir_before(module, loop);
    Node *choice = ir_add_compound(&b, IR_IF, &condition, 1);
    for (unsigned arm = 0; arm < 2; arm++) {
        Builder inside = ir_inside(&b, choice, arm);
        cloner->clones[condition->id] = ir_number(module, SCALAR_BOOL, arm == 0);
        ir_clone(cloner, &inside, loop);
        NodeList results = ir_clone_of(cloner, loop)->compound->results;
        ir_add_jump(&inside, IR_EXIT, choice, results.items, results.count);
    }
    cloner->clones[condition->id] = NULL;
    FOR_EACH (result, loop->compound->results) {
        (*result)->replacement = ir_add_result(module, choice, (*result)->type);
        cloner->clones[(*result)->id] = NULL;
    }
    ir_remove(loop);
}

bool ir_unswitch(Module *module, Routine *routine) {
    Cloner cloner = {IR_NOTES(module, routine, Node *)};
    unsigned growth = 0;
    for (unsigned id = 1; id < routine->nodes.count && growth < MOST_GROWTH; id++) {
        Node *loop = routine->nodes.items[id], *branch = branch_to_move(loop);
        if (!branch)
            continue;
        ir_remark(module, branch->at, "unswitch", "this is decided once, before its loop");
        unswitch(module, &cloner, loop, branch->operands[0]);
        growth += size_of(loop) - size_of(branch);
        id = ir_end(loop) - 1;
    }
    return growth > 0;
}

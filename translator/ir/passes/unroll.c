/* Writes a short loop out round by round, which makes constants of its counters and of the indices
 * that come from them. */
#include "translator/ir/passes/passes.h"

enum {
    MOST_ROUNDS = 17,
    MOST_NODES = 1500, /* of all the rounds together */
    /* Unrolling also frees an array from memory. */
    MOST_ROUNDS_WITH_ARRAYS = IR_FEW_ROUNDS,
    MOST_NODES_WITH_ARRAYS = 4000,
    /* Or works out functions of the counter, exactly, as a GL driver then does. */
    MOST_NODES_WITH_CONSTANTS = 2000,
    /* Pixels that can leave early often do, and then gain nothing from the later copies. */
    MOST_NODES_WITH_EXITS = 300,
    MOST_GROWTH = 20000, /* of a routine in one pass */
};

/* What would be left of a round: the nodes that follow from constants alone fold away. */
static unsigned unrolled_size(const Routine *routine, const Node *loop,
                              const Dependence *dependence) {
    unsigned size = 0;
    for (unsigned id = loop->id + 1; id < loop->compound->end; id++)
        size += !ir_is_value(routine->nodes.items[id]) || dependence[id] & ~ir_round_bit(loop);
    return size;
}

static bool is_short(const Routine *routine, const Node *loop, const Dependence *dependence) {
    const Compound *compound = loop->compound;
    bool indexes = false;
    unsigned constant_functions = 0;
    for (unsigned id = loop->id + 1; id < compound->end; id++) {
        const Node *node = routine->nodes.items[id];
        indexes |= node->op == IR_STORE || (node->op == IR_LOAD && !node->array->constants);
        constant_functions += ir_cost(node).special && dependence[id] == ir_round_bit(loop);
    }
    bool leaves_early = compound->exits.count > 1 || compound->effects & EFFECT_ESCAPES;
    unsigned most = indexes              ? MOST_NODES_WITH_ARRAYS
                    : constant_functions ? MOST_NODES_WITH_CONSTANTS
                    : leaves_early       ? MOST_NODES_WITH_EXITS
                                         : MOST_NODES;
    return compound->rounds <= (indexes ? MOST_ROUNDS_WITH_ARRAYS : MOST_ROUNDS) &&
           (compound->rounds <= 2 ||
            (compound->rounds - 1) * unrolled_size(routine, loop, dependence) <= most);
}

/* The loop becomes a scope, and so keeps its exits. */
static void unroll(Module *module, Cloner *cloner, Node *loop, const Block *ending) {
    Compound *compound = loop->compound;
    Block round = *ir_block(loop, 0);
    const Node *repeat = ir_repeat(loop);
    Builder b = {module, ir_block(loop, 0), NULL, loop->at};
    b.block->first = b.block->last = NULL;
    for (unsigned i = 1;; i++) {
        FOR_EACH (parameter, compound->parameters)
            cloner->clones[(*parameter)->id] = loop->operands[(*parameter)->index];
        ir_clone_block(cloner, &b, &round, i < compound->rounds ? repeat : ending->owner);
        if (i == compound->rounds)
            break;
        for (unsigned k = 0; k < loop->count; k++)
            loop->operands[k] = ir_clone_of(cloner, repeat->operands[k]);
    }
    ir_clone_block(cloner, &b, ending, NULL);
    loop->op = IR_SCOPE;
    loop->count = compound->parameters.count = 0;
}

bool ir_unroll(Module *module, Routine *routine) {
    const Block *const *endings = ir_count_rounds(module, routine);
    const Dependence *dependence = ir_find_dependence(module, routine);
    Cloner cloner = {IR_NOTES(module, routine, Node *)};
    unsigned growth = 0, last_unrolled = routine->nodes.count;
    /* Inner loops first. Those around them wait for the next pass, which knows their new size. */
    for (unsigned id = routine->nodes.count - 1; id > 0 && growth < MOST_GROWTH; id--) {
        Node *loop = routine->nodes.items[id];
        if (!endings[id] || last_unrolled < loop->compound->end ||
            !is_short(routine, loop, dependence))
            continue;
        growth += loop->compound->rounds * (loop->compound->end - id);
        unroll(module, &cloner, loop, endings[id]);
        last_unrolled = id;
    }
    return growth > 0;
}

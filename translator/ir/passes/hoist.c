/* Loop-invariant code motion. The CUDA compiler does this too, but neither for whole loops nor for
 * the header's assembly, and the passes that weigh work must see where it will end up. */
#include "translator/ir/passes/passes.h"

/* The innermost block that has one of the values which the node takes from outside itself. */
static unsigned depth_needed(const Routine *routine, const Node *node) {
    unsigned depth = 0;
    for (unsigned id = node->id; id < ir_end(node); id++) {
        const Node *user = routine->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++) {
            const Node *operand = user->operands[i];
            if (!ir_is_constant(operand) && operand->id < node->id &&
                ir_home(operand)->depth > depth)
                depth = ir_home(operand)->depth;
        }
    }
    return depth;
}

/* From under an if, only what is cheap is worth working out for all. */
static bool may_leave(const Node *node, const Block *block) {
    return block->owner->op == IR_LOOP || ir_has(node, TRAIT_PURE);
}

bool ir_hoist(Module *module, Routine *routine) {
    bool changed = false;
    for (unsigned id = 1; id < routine->nodes.count; id++) {
        Node *node = routine->nodes.items[id];
        if (!node->block || !node->block->loop || !ir_is_movable(node))
            continue;
        ir_spend(module, ir_end(node) - id);
        unsigned depth = depth_needed(routine, node);
        Node *outermost = NULL;
        for (const Block *block = node->block; block->depth > depth && may_leave(node, block);
             block = block->owner->block)
            outermost = block->owner->op == IR_LOOP ? block->owner : outermost;
        if (!outermost)
            continue;
        ir_move(node, outermost->block, outermost);
        changed = true;
        /* The depths inside it no longer hold. */
        id = ir_end(node) - 1;
    }
    return changed;
}

/* Moves each node into the innermost block that has all its users, but never into a loop. With
 * this, putting a value's use under an if is enough to skip all the work that leads to it. */
#include "translator/ir/passes/passes.h"

/* A chain of guards would otherwise nest without end. */
enum { DEEPEST = 48 };

/* Where the uses of a node of the present block lie. */
typedef struct Users {
    const Block *seen_from; /* the other field holds only for this block */
    Block *within;          /* one of its regions' blocks, or itself */
} Users;

typedef struct Sinker {
    Module *module;
    Users *uses; /* by id */
    bool changed;
} Sinker;

/* `within` is NULL for a node of the block itself, whose own blocks are then told apart. */
static void note_uses(Sinker *s, Block *block, const Node *user, Block *within) {
    ir_spend(s->module, 1);
    for (unsigned i = 0; i < user->count; i++) {
        const Node *source = ir_source(user->operands[i]);
        Users *uses = &s->uses[source->id];
        if (source->block == block)
            *uses = (Users){block, within && (uses->seen_from != block || uses->within == within)
                                       ? within
                                       : block};
    }
    for (unsigned i = 0; i < ir_block_count(user); i++) {
        Block *inner = within ? within : user->op == IR_LOOP ? block : ir_block(user, i);
        for (const Node *node = ir_block(user, i)->first; node; node = node->next)
            note_uses(s, block, node, inner);
    }
}

static void sink_from(Sinker *s, Block *block, unsigned depth) {
    if (depth > DEEPEST)
        return;
    for (Node *node = block->last, *previous; node; node = previous) {
        previous = node->previous;
        const Users *uses = &s->uses[node->id];
        bool sinks = uses->seen_from == block && uses->within != block && ir_is_movable(node);
        if (sinks)
            ir_move(node, uses->within, uses->within->first);
        s->changed |= sinks;
        note_uses(s, block, node, sinks ? node->block : NULL);
    }
    for (const Node *node = block->first; node; node = node->next)
        for (unsigned i = 0; i < ir_block_count(node); i++)
            sink_from(s, ir_block(node, i), depth + 1);
}

bool ir_sink(Module *module, Routine *routine) {
    Sinker s = {module, IR_NOTES(module, routine, Users), false};
    sink_from(&s, ir_block(routine->body, 0), 0);
    return s.changed;
}

/* Finds the arrays that are written first and only read after that. Their loads are as good as
 * pure, so they can move, merge and go into tables. */
#include "translator/ir/passes/passes.h"

typedef struct Accesses {
    const Node *first, *last_write, *first_read, *last;
} Accesses;

/* The node of that block which is, or holds, the given one. */
static const Node *ancestor_in(const Block *block, const Node *node) {
    while (node->block != block)
        node = node->block->owner;
    return node;
}

/* It must be started by clearing it, in a block that holds all its accesses and runs at most once.
 */
static bool is_settled(const Accesses *of) {
    const Block *home = of->first->block;
    return of->first->op == IR_CLEAR && !home->loop && ir_encloses(home, of->last->block) &&
           of->first_read && ir_end(ancestor_in(home, of->last_write)) <= of->first_read->id;
}

bool ir_settle(Module *module) {
    Accesses *all = IR_NOTES(module, module->entry, Accesses);
    unsigned count = 0;
    FOR_EACH_ID (node, module->entry) {
        if (!ir_has(node, TRAIT_ACCESSES) || node->array->constants || node->array->shared)
            continue;
        Accesses *of = &all[node->array->place];
        count = node->array->place < count ? count : node->array->place + 1;
        of->first = of->first ? of->first : node;
        of->last = node;
        if (node->op != IR_LOAD)
            of->last_write = node;
        else if (!of->first_read)
            of->first_read = node;
    }
    bool any = false;
    for (unsigned i = 0; i < count; i++)
        if (all[i].first && is_settled(&all[i]))
            any = all[i].first->array->settled = true;
    return any;
}

/* Finds what is live. Everything is dead until something live needs it, so a loop that only feeds
 * itself is dead too. A live node needs its region, and a live region all its jumps. */
#include "translator/ir/analysis/analysis.h"

typedef struct Marker {
    Module *module;
    const bool *given;
    bool *live;       /* by id */
    NodeList *stores; /* by an array's place: those that wait for a live load */
    Node **work;
    unsigned waiting;
} Marker;

static void mark(Marker *m, Node *node) {
    if (ir_is_constant(node) || m->live[node->id])
        return;
    m->live[node->id] = true;
    if (!m->given || !m->given[node->id])
        m->work[m->waiting++] = node;
}

static void mark_passed(Marker *m, const Node *value) {
    Node *owner = value->owner;
    mark(m, owner);
    if (value->op == IR_RESULT) {
        FOR_EACH (exit, owner->compound->exits)
            mark(m, (*exit)->operands[value->index]);
    } else if (owner->op == IR_LOOP) {
        mark(m, owner->operands[value->index]);
        if (ir_repeat(owner))
            mark(m, ir_repeat(owner)->operands[value->index]);
    }
}

static void mark_needs(Marker *m, Node *node) {
    if (node->op == IR_RESULT || node->op == IR_PARAMETER) {
        mark_passed(m, node);
        return;
    }
    if (node->block)
        mark(m, node->block->owner);
    for (unsigned i = 0; node->op != IR_LOOP && !ir_has(node, TRAIT_JUMPS) && i < node->count; i++)
        mark(m, node->operands[i]);
    if (node->op == IR_LOOP && ir_repeat(node))
        mark(m, ir_repeat(node));
    if (ir_has(node, TRAIT_REGION))
        FOR_EACH (exit, node->compound->exits)
            mark(m, *exit);
    if (node->op == IR_LOAD && !node->array->shared && !node->array->constants) {
        FOR_EACH (store, m->stores[node->array->place])
            mark(m, *store);
        m->stores[node->array->place].count = 0;
    }
}

static void mark_roots(Marker *m, const Routine *routine) {
    mark(m, routine->body);
    FOR_EACH (result, routine->body->compound->results)
        mark(m, *result);
    FOR_EACH_ID (node, routine) {
        unsigned effects = ir_has(node, TRAIT_REGION) ? 0 : ir_effects(node);
        if (effects & EFFECT_WRITES && node->op != IR_CALL && !node->array->shared)
            PUSH(m->module->scratch, m->stores[node->array->place], node);
        else if (effects & (EFFECT_WRITES | EFFECT_PRINTS))
            mark(m, node);
        /* A region that nothing leaves is its block's end. */
        else if (ir_has(node, TRAIT_REGION) && !node->compound->exits.count)
            mark(m, node);
    }
}

const bool *ir_find_live(Module *module, const Routine *routine, const bool *given) {
    Marker m = {module,
                given,
                IR_NOTES(module, routine, bool),
                IR_NOTES(module, routine, NodeList),
                IR_NOTES(module, routine, Node *),
                0};
    mark_roots(&m, routine);
    while (m.waiting)
        mark_needs(&m, m.work[--m.waiting]);
    return m.live;
}

/* Value numbering: a node gives way to an equal one that is in sight. */
#include "translator/ir/passes/passes.h"

static bool is_numbered(const Node *node) {
    return ir_has(node, TRAIT_PURE) || node->op == IR_BUILTIN || ir_is_fixed_load(node);
}

/* The same for any order of two operands. */
static uint64_t hash_of(const Node *node) {
    uint64_t hash = node->op + (node->op == IR_LOAD ? (uintptr_t)node->array : 0);
    for (unsigned i = 0; i < node->count; i++) {
        uint64_t part = ((uintptr_t)node->operands[i] + i / 2) * 0x9E3779B97F4A7C15U;
        hash += part ^ part >> 29;
    }
    return hash * 0x9E3779B97F4A7C15U >> 32;
}

static bool are_equal(const Node *a, const Node *b) {
    if (a->op != b->op || a->type != b->type || (a->op == IR_LOAD && a->array != b->array))
        return false;
    if (a->op == IR_BUILTIN && (a->compound->overload != b->compound->overload ||
                                a->compound->reach != b->compound->reach))
        return false;
    bool same = true;
    for (unsigned i = 0; i < a->count; i++)
        same &= a->operands[i] == b->operands[i];
    return same || (ir_has(a, TRAIT_COMMUTES) && a->operands[0] == b->operands[1] &&
                    a->operands[1] == b->operands[0]);
}

bool ir_number_values(Module *module, Routine *routine) {
    uint32_t capacity = 16;
    while (capacity < 2 * routine->nodes.count)
        capacity *= 2;
    Node **table = IR_SCRATCH(module, Node *, capacity);
    bool changed = false;
    FOR_EACH_ID (node, routine) {
        if (!is_numbered(node))
            continue;
        ir_resolve_operands(node);
        uint64_t at = hash_of(node);
        while (table[at % capacity] && !are_equal(table[at % capacity], node))
            at++;
        Node **known = &table[at % capacity];
        /* One that is out of sight here stays so. */
        if (!*known || !ir_encloses((*known)->block, node->block)) {
            *known = node;
            continue;
        }
        for (unsigned i = 0; node->op == IR_BUILTIN && i < node->compound->results.count; i++)
            node->compound->results.items[i]->replacement = (*known)->compound->results.items[i];
        ir_replace(node, *known);
        changed = true;
    }
    return changed;
}

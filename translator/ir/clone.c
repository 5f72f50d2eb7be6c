/* Copies nodes. */
#include "translator/ir/ir.h"

Node *ir_clone_of(const Cloner *cloner, Node *value) {
    return cloner->clones[value->id] ? cloner->clones[value->id] : value;
}

static void clone_compound(Cloner *cloner, Builder *b, const Node *node, Node *clone) {
    Compound *compound = clone->compound;
    *compound = *node->compound;
    compound->parameters = compound->results = compound->exits = (NodeList){0};
    compound->blocks[0] = compound->blocks[1] = (Block){.owner = clone};
    FOR_EACH (parameter, node->compound->parameters)
        cloner->clones[(*parameter)->id] = ir_add_parameter(b->module, clone, (*parameter)->type);
    for (unsigned i = 0; i < ir_block_count(node); i++) {
        Builder inside = ir_inside(b, clone, i);
        ir_clone_block(cloner, &inside, ir_block(node, i), NULL);
    }
    FOR_EACH (result, node->compound->results)
        cloner->clones[(*result)->id] = ir_add_result(b->module, clone, (*result)->type);
}

void ir_clone(Cloner *cloner, Builder *b, Node *node) {
    b->at = node->at;
    if (ir_has(node, TRAIT_PURE)) {
        Node *operands[IR_MAX_ARITY] = {0};
        for (unsigned i = 0; i < node->count; i++)
            operands[i] = ir_clone_of(cloner, node->operands[i]);
        cloner->clones[node->id] = ir_operation(b, node->op, node->type, operands, node->count);
        return;
    }
    Node *clone = ir_add(b, node->op, node->type, node->operands, node->count);
    cloner->clones[node->id] = clone;
    for (unsigned i = 0; i < node->count; i++)
        clone->operands[i] = ir_clone_of(cloner, node->operands[i]);
    if (ir_has(node, TRAIT_COMPOUND))
        clone_compound(cloner, b, node, clone);
    else if (ir_has(node, TRAIT_JUMPS))
        clone->target = ir_clone_of(cloner, node->target);
    else
        clone->array = node->array;
}

void ir_clone_block(Cloner *cloner, Builder *b, const Block *block, const Node *end) {
    for (Node *node = block->first; node != end; node = node->next)
        ir_clone(cloner, b, node);
}

/* Makes, links and replaces nodes. */
#include "translator/ir/ir.h"

#include <string.h>

/* The table's own short names. */
enum {
    PURE = TRAIT_PURE,
    FUNCTION = TRAIT_FUNCTION,
    COMMUTES = TRAIT_COMMUTES,
    COMPARES = TRAIT_COMPARES,
    ROUNDS = TRAIT_ROUNDS,
    COMPOUND = TRAIT_COMPOUND,
    REGION = TRAIT_REGION,
    JUMPS = TRAIT_JUMPS,
    ACCESSES = TRAIT_ACCESSES,
    WARP = TRAIT_WARP,
};

const OpcodeInfo ir_opcodes[] = {
#define OP(name, spelling, traits, issued, special) {spelling, traits, {issued, special}},
#include "translator/ir/ops.def"
#undef OP
};

/* Making a node, with its memory, is worth this many visits to one. */
enum { EFFORT_OF_NODE = 16, EFFORT_OF_OPERAND = 2 };

void ir_spend(Module *module, uint64_t effort) {
    module->effort_left -= (int64_t)effort;
    if (module->effort_left < 0)
        longjmp(module->cx->abandon, 1);
}

void ir_remark(Module *module, const Token *at, const char *code, const char *format, ...) {
    if (!module->options->explain || !at)
        return;
    va_list arguments;
    va_start(arguments, format);
    PUSH(module->cx, module->remarks,
         (Remark){at, code, format_text_list(module->cx, format, arguments)});
    va_end(arguments);
}

Builder ir_before(Module *module, Node *node) {
    return (Builder){module, node->block, node, node->at};
}

Builder ir_inside(const Builder *outer, const Node *region, unsigned index) {
    return (Builder){outer->module, ir_block(region, index), NULL, outer->at};
}

/* ---- Making ---- */

static Node *new_node(Module *module, Opcode op, GlslScalar type) {
    ir_spend(module, EFFORT_OF_NODE);
    Node *node = NEW(module->cx, Node);
    module->nodes_made++;
    node->op = op;
    node->type = type;
    if (ir_has(node, TRAIT_COMPOUND)) {
        node->compound = NEW(module->cx, Compound);
        ir_block(node, 0)->owner = ir_block(node, 1)->owner = node;
    }
    return node;
}

Routine *ir_new_routine(Module *module, const char *name) {
    Routine *routine = NEW(module->cx, Routine);
    routine->name = name;
    routine->id = module->routines_made++;
    routine->body = new_node(module, IR_SCOPE, SCALAR_BOOL);
    return routine;
}

Array *ir_new_array(Module *module, const char *name, GlslScalar type, uint32_t length) {
    ir_spend(module, EFFORT_OF_NODE);
    Array *array = NEW(module->cx, Array);
    *array = (Array){.name = name, .id = module->arrays_made++, .type = type, .length = length};
    return array;
}

static Node **constant_slot(const Module *module, GlslScalar type, Scalar value) {
    uint32_t mask = module->constants.capacity - 1;
    uint32_t at = (uint32_t)(((value.bits ^ value.bits >> 29) + type) * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        Node **slot = &module->constants.slots[at & mask];
        if (!*slot || ((*slot)->type == type && (*slot)->value.bits == value.bits))
            return slot;
    }
}

static void grow_constants(Module *module) {
    Node **old = module->constants.slots;
    uint32_t capacity = module->constants.capacity;
    module->constants.capacity = capacity ? 2 * capacity : 256;
    module->constants.slots = NEW_ARRAY(module->cx, Node *, module->constants.capacity);
    for (uint32_t i = 0; i < capacity; i++)
        if (old[i])
            *constant_slot(module, old[i]->type, old[i]->value) = old[i];
}

Node *ir_constant(Module *module, GlslScalar type, Scalar value) {
    if (2 * module->constants.count >= module->constants.capacity)
        grow_constants(module);
    Node **slot = constant_slot(module, type, value);
    if (!*slot) {
        *slot = new_node(module, IR_CONSTANT, type);
        (*slot)->value = value;
        module->constants.count++;
    }
    return *slot;
}

Node *ir_number(Module *module, GlslScalar type, double value) {
    return ir_constant(module, type, scalar_from_double(value, type));
}

void ir_add_operands(Module *module, Node *node, Node *const *operands, unsigned count) {
    if (!count)
        return;
    ir_spend(module, (uint64_t)EFFORT_OF_OPERAND * (node->count + count));
    Node **all = NEW_ARRAY(module->cx, Node *, node->count + count);
    if (node->count)
        memcpy((void *)all, (void *)node->operands, node->count * sizeof *all);
    memcpy((void *)(all + node->count), (const void *)operands, count * sizeof *all);
    node->operands = all;
    node->count += count;
}

static void link_node(Node *node, Block *block, Node *before) {
    node->block = block;
    node->next = before;
    node->previous = before ? before->previous : block->last;
    *(node->previous ? &node->previous->next : &block->first) = node;
    *(before ? &before->previous : &block->last) = node;
}

Node *ir_add(Builder *b, Opcode op, GlslScalar type, Node *const *operands, unsigned count) {
    Node *node = new_node(b->module, op, type);
    node->at = b->at;
    ir_add_operands(b->module, node, operands, count);
    link_node(node, b->block, b->before);
    return node;
}

Node *ir_add_compound(Builder *b, Opcode op, Node *const *operands, unsigned count) {
    return ir_add(b, op, SCALAR_BOOL, operands, count);
}

Node *ir_add_jump(Builder *b, Opcode op, Node *target, Node *const *operands, unsigned count) {
    Node *jump = ir_add(b, op, SCALAR_BOOL, operands, count);
    jump->target = target;
    return jump;
}

void ir_exit_if(Builder *b, Node *condition, Node *region, Node *const *values, unsigned count) {
    Node *branch = ir_add_compound(b, IR_IF, &condition, 1);
    Builder leaves = ir_inside(b, branch, 0), stays = ir_inside(b, branch, 1);
    ir_add_jump(&leaves, IR_EXIT, region, values, count);
    ir_add_jump(&stays, IR_EXIT, branch, NULL, 0);
}

Node *ir_guard(Builder *b, Node *condition, Node *const *nodes, Node *const *fallbacks,
               unsigned count) {
    Node *branch = ir_add_compound(b, IR_IF, &condition, 1);
    Builder needed = ir_inside(b, branch, 0), skipped = ir_inside(b, branch, 1);
    ir_add_jump(&skipped, IR_EXIT, branch, fallbacks, count);
    Node *exit = needed.before = ir_add_jump(&needed, IR_EXIT, branch, nodes, count);
    for (unsigned i = 0; i < count; i++) {
        Node *node = nodes[i];
        exit->operands[i] =
            ir_operation(&needed, node->op, node->type, node->operands, node->count);
        ir_replace(node, ir_add_result(b->module, branch, node->type));
    }
    return branch;
}

static Node *add_owned(Module *module, Opcode op, Node *owner, NodeList *list, GlslScalar type) {
    Node *value = new_node(module, op, type);
    value->owner = owner;
    value->index = list->count;
    value->at = owner->at;
    PUSH(module->cx, *list, value);
    return value;
}

Node *ir_add_result(Module *module, Node *owner, GlslScalar type) {
    return add_owned(module, IR_RESULT, owner, &owner->compound->results, type);
}

Node *ir_add_parameter(Module *module, Node *owner, GlslScalar type) {
    return add_owned(module, IR_PARAMETER, owner, &owner->compound->parameters, type);
}

/* ---- Changing ---- */

void ir_remove(Node *node) {
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
    node->block = NULL;
}

void ir_move(Node *node, Block *block, Node *before) {
    ir_remove(node);
    link_node(node, block, before);
}

void ir_replace(Node *node, Node *value) {
    node->replacement = value;
    ir_remove(node);
}

void ir_hand_over(Module *module, Node *value, Node *replacement) {
    if (value->op == IR_PARAMETER || value->op == IR_RESULT) {
        Compound *owner = value->owner->compound;
        Node *stand_in = new_node(module, value->op, value->type);
        *stand_in = *value;
        (value->op == IR_RESULT ? owner->results : owner->parameters).items[value->index] =
            stand_in;
    } else {
        ir_remove(value);
    }
    value->replacement = replacement;
}

Node *ir_resolve(Node *value) {
    Node *last = value;
    while (last->replacement)
        last = last->replacement;
    for (Node *next; value != last; value = next) {
        next = value->replacement;
        value->replacement = last;
    }
    return last;
}

void ir_resolve_operands(Node *node) {
    for (unsigned i = 0; i < node->count; i++)
        if (node->operands[i]->replacement)
            node->operands[i] = ir_resolve(node->operands[i]);
}

static void drop_operands(Node *node, NodeList receivers) {
    node->count = 0;
    FOR_EACH (receiver, receivers)
        if (!(*receiver)->replacement)
            node->operands[node->count++] = node->operands[(*receiver)->index];
}

static void drop_values(NodeList *values) {
    unsigned kept = 0;
    FOR_EACH (value, *values)
        if (!(*value)->replacement) {
            (*value)->index = kept;
            values->items[kept++] = *value;
        }
    values->count = kept;
}

void ir_drop_replaced(Node *region) {
    Compound *compound = region->compound;
    FOR_EACH (exit, compound->exits)
        drop_operands(*exit, compound->results);
    if (region->op == IR_LOOP) {
        drop_operands(region, compound->parameters);
        if (ir_repeat(region))
            drop_operands(ir_repeat(region), compound->parameters);
    }
    drop_values(&compound->results);
    drop_values(&compound->parameters);
}

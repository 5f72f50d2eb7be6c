/* Checks the IR's rules. */
#include "translator/ir/inspect.h"

static bool is_in_sight(const Routine *routine, const Node *value, const Node *user) {
    if (ir_is_constant(value))
        return true;
    return ir_is_value(value) && value->id < user->id && routine->nodes.items[value->id] == value &&
           ir_encloses(ir_home(value), user->block);
}

static bool passes(const Node *node, NodeList receivers) {
    bool fits = node->count == receivers.count;
    for (unsigned i = 0; fits && i < node->count; i++)
        fits =
            node->operands[i]->type == receivers.items[i]->type && receivers.items[i]->index == i;
    return fits;
}

static bool has_fitting_types(const Node *node) {
    GlslScalar first = node->operands[0]->type, last = node->operands[node->count - 1]->type;
    if (ir_has(node, TRAIT_COMPARES))
        return node->count == 2 && node->type == SCALAR_BOOL && first == last;
    if (node->op == IR_UNIFORM || node->op == IR_CONVERT || node->op == IR_BIT_CAST)
        return node->count == 1 && (node->op != IR_UNIFORM || first == SCALAR_INT);
    bool fits = node->op != IR_SELECT || (node->count == 3 && first == SCALAR_BOOL);
    for (unsigned i = node->op == IR_SELECT; i < node->count; i++)
        fits &= node->operands[i]->type == node->type;
    return fits;
}

static const char *check_access(const Node *node) {
    const Node *index = node->count ? node->operands[0] : NULL;
    if (index && (index->type != SCALAR_INT ||
                  (ir_is_constant(index) && index->value.u >= node->array->length)))
        return "has a bad index";
    if (node->op != IR_LOAD && node->array->constants)
        return "changes constants";
    return node->type != node->array->type ? "has another type than its array" : NULL;
}

static const char *check_jump(const Node *node) {
    const Node *target = node->target;
    if (!node->block || node->next)
        return "is not the last of its block";
    if (node->op == IR_REPEAT && (target != node->block->owner || target->op != IR_LOOP))
        return "repeats another loop than its own";
    if (!ir_has(target, TRAIT_REGION) || !ir_contains(target, node))
        return "leaves a region that it is not in";
    return passes(node,
                  node->op == IR_EXIT ? target->compound->results : target->compound->parameters)
               ? NULL
               : "passes other values than its region takes";
}

static const char *check_compound(const Node *node) {
    for (unsigned i = 0; i < ir_block_count(node); i++) {
        const Node *last = ir_block(node, i)->last;
        if (!last || !(ir_has(last, TRAIT_JUMPS) ||
                       (ir_has(last, TRAIT_REGION) && !last->compound->exits.count)))
            return "has a block without an end";
    }
    if (node->op == IR_IF && (node->count != 1 || node->operands[0]->type != SCALAR_BOOL))
        return "has no condition";
    const Node *taker = node->op == IR_LOOP     ? node
                        : node->op == IR_CALL   ? node->compound->callee->body
                        : node->op == IR_LOOKUP ? node->compound->table->routine->body
                                                : NULL;
    return taker && !passes(node, taker->compound->parameters) ? "has unfit operands" : NULL;
}

static const char *check_node(const Routine *routine, const Node *node) {
    for (unsigned i = 0; i < node->count; i++)
        if (!is_in_sight(routine, node->operands[i], node))
            return "uses a value that is out of sight";
    if (node->replacement)
        return "has been replaced";
    if (node->block && (node->next ? node->next->previous : node->block->last) != node)
        return "is badly linked";
    if (ir_has(node, TRAIT_PURE))
        return has_fitting_types(node) ? NULL : "has operands of the wrong type";
    if (ir_has(node, TRAIT_ACCESSES))
        return check_access(node);
    if (ir_has(node, TRAIT_JUMPS))
        return check_jump(node);
    return ir_has(node, TRAIT_COMPOUND) ? check_compound(node) : NULL;
}

const char *ir_verify(const Module *module) {
    FOR_EACH (routine, module->routines)
        FOR_EACH_ID (node, *routine) {
            const char *fault = check_node(*routine, node);
            if (fault)
                return format_text(module->cx, "in %s.%u, the %s %%%u %s", (*routine)->name,
                                   (*routine)->id, ir_opcodes[node->op].spelling, node->id, fault);
        }
    return NULL;
}

/* The IR as text. */
#include "translator/ir/inspect.h"

#include <string.h>

static const char *const type_names[] = {"bool", "int", "uint", "float", "double"};

static void dump_value(Buffer *out, const Node *value) {
    if (!ir_is_constant(value))
        buffer_printf(out, "%%%u", value->id);
    else if (value->type == SCALAR_BOOL)
        buffer_put(out, value->value.u ? "true" : "false");
    else
        buffer_printf(out, value->type == SCALAR_FLOAT ? "%.7g" : "%.16g",
                      scalar_as_double(value->value, value->type));
}

static void dump_operands(Buffer *out, const Node *node) {
    for (unsigned i = 0; i < node->count; i++) {
        buffer_put(out, i ? ", " : " ");
        dump_value(out, node->operands[i]);
    }
}

static void dump_definitions(Buffer *out, Node *const *values, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        buffer_printf(out, "%s%s %%%u", i ? ", " : "", type_names[values[i]->type], values[i]->id);
}

static void dump_parameters(Buffer *out, const Node *region) {
    buffer_put(out, "(");
    dump_definitions(out, region->compound->parameters.items, region->compound->parameters.count);
    buffer_put(out, ")");
}

/* What the node refers to besides its operands. */
static void dump_subject(Buffer *out, const Node *node) {
    const Compound *compound = node->compound;
    if (ir_has(node, TRAIT_ACCESSES))
        buffer_printf(out, " %s.%u", node->array->name, node->array->id);
    else if (ir_has(node, TRAIT_JUMPS) || ir_has(node, TRAIT_REGION))
        buffer_printf(out, " @%u", ir_has(node, TRAIT_JUMPS) ? node->target->id : node->id);
    else if (node->op == IR_BUILTIN)
        buffer_printf(out, " %s", compound->overload->name);
    else if (node->op == IR_CALL)
        buffer_printf(out, " %s.%u", compound->callee->name, compound->callee->id);
    else if (node->op == IR_LOOKUP)
        buffer_printf(out, " table.%u+%u", compound->table->routine->id, compound->first_field);
    if (node->op == IR_LOOP) {
        dump_parameters(out, node);
        buffer_put(out, node->count ? " from" : "");
    }
}

static void dump_block(Buffer *out, const Block *block) {
    int indent = 4 * (int)block->depth;
    buffer_put(out, " {\n");
    for (Node *node = block->first; node; node = node->next) {
        buffer_printf(out, "%*s", indent + 4, "");
        NodeList given = ir_has(node, TRAIT_COMPOUND) ? node->compound->results
                                                      : (NodeList){&node, ir_is_value(node), 1};
        dump_definitions(out, given.items, given.count);
        const char *spelling = ir_opcodes[node->op].spelling, *colon = strrchr(spelling, ':');
        buffer_printf(out, "%s%s", given.count ? " = " : "", colon ? colon + 1 : spelling);
        dump_subject(out, node);
        dump_operands(out, node);
        if (node->op == IR_LOOP && node->compound->rounds)
            buffer_printf(out, " at most %u rounds", node->compound->rounds);
        for (unsigned i = 0; i < ir_block_count(node); i++) {
            buffer_put(out, i ? " else" : "");
            dump_block(out, ir_block(node, i));
        }
        buffer_put(out, "\n");
    }
    buffer_printf(out, "%*s}", indent, "");
}

void ir_dump(Buffer *out, const Module *module) {
    FOR_EACH (each, module->tables) {
        const IrTable *table = *each;
        buffer_printf(out, "table.%u%s%s", table->routine->id, table->lasting ? " lasting" : "",
                      table->partial ? " partial" : "");
        for (unsigned i = 0; i < ir_key_count(table); i++)
            buffer_printf(out, " [%u from %.9g]", table->axes[i].count, table->axes[i].first);
        buffer_put(out, "\n");
    }
    FOR_EACH (routine, module->routines) {
        buffer_printf(out, "routine %s.%u @1", (*routine)->name, (*routine)->id);
        dump_parameters(out, (*routine)->body);
        dump_block(out, ir_block((*routine)->body, 0));
        buffer_put(out, "\n");
    }
}

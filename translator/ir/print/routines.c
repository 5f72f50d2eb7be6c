/* Prints a routine's regions. A result is a variable that is declared before its region and set at
 * each exit. */
#include "translator/ir/print/writer.h"

static void print_block(Writer *w, const Block *block);

static void assign(Writer *w, const char *prefix, const Node *variable, const Node *value) {
    put_format(w->p, "%sv%u = ", prefix, variable->id);
    print_operand(w, value);
    put_line(w->p, ";");
}

static void print_exit(Writer *w, const Node *exit) {
    const Node *region = exit->target;
    if (region == w->routine->body) {
        print_return(w, exit);
        return;
    }
    FOR_EACH (result, region->compound->results)
        assign(w, "", *result, exit->operands[(*result)->index]);
    if (region == exit->block->loop) {
        put_line(w->p, "break;");
    } else if (region != exit->block->owner) {
        put_line(w->p, "goto end_%u;", region->id);
        w->notes[region->id].labelled = true;
    }
}

static bool is_set_earlier(const Node *repeat, const Node *parameter) {
    const Node *next = repeat->operands[parameter->index];
    return next->op == IR_PARAMETER && next->owner == repeat->target &&
           next->index < parameter->index;
}

/* The parameters take their next values all at once. */
static void print_repeat(Writer *w, const Node *repeat) {
    NodeList parameters = repeat->target->compound->parameters;
    FOR_EACH (each, parameters)
        if (is_set_earlier(repeat, *each))
            assign(w, "auto next_", *each, repeat->operands[(*each)->index]);
    FOR_EACH (each, parameters)
        if (is_set_earlier(repeat, *each))
            put_line(w->p, "v%u = next_v%u;", (*each)->id, (*each)->id);
        else
            assign(w, "", *each, repeat->operands[(*each)->index]);
}

/* See rejoin() in the header. */
static bool needs_rejoining(const Node *region) {
    NodeList exits = region->compound->exits;
    bool leaves_loop = false;
    FOR_EACH (exit, exits)
        leaves_loop |= (*exit)->block->loop != region->block->loop;
    return leaves_loop && exits.count > 1;
}

static bool is_idle(const Block *block) {
    return block->first->op == IR_EXIT && block->first->target == block->owner &&
           !block->first->count;
}

static void print_arms(Writer *w, const Node *branch) {
    bool inverted = is_idle(ir_block(branch, 0));
    put(w->p, inverted ? "if (!(" : "if (");
    print_operand(w, branch->operands[0]);
    put(w->p, inverted ? ")) " : ") ");
    print_block(w, ir_block(branch, inverted));
    if (!is_idle(ir_block(branch, !inverted))) {
        put(w->p, " else ");
        print_block(w, ir_block(branch, 1));
    }
}

static void print_region(Writer *w, const Node *region) {
    FOR_EACH (result, region->compound->results)
        put_line(w->p, "%s v%u;", scalar_name((*result)->type), (*result)->id);
    FOR_EACH (parameter, region->compound->parameters) {
        put(w->p, scalar_name((*parameter)->type));
        assign(w, " ", *parameter, region->operands[(*parameter)->index]);
    }
    put(w->p, region->op == IR_LOOP ? "for (;;) " : "");
    if (region->op == IR_IF)
        print_arms(w, region);
    else
        print_block(w, ir_block(region, 0));
    end_line(w->p);
    if (w->notes[region->id].labelled)
        put_line(w->p, "end_%u:;", region->id);
    if (needs_rejoining(region))
        put_line(w->p, "glsl::%s();", from_header(w, "rejoin"));
}

static void print_access(Writer *w, const Node *node) {
    if (node->op == IR_CLEAR) {
        put_format(w->p, "for (%s &each : ", scalar_name(node->type));
        print_array_name(w, node->array);
        put_line(w->p, ") each = 0;");
        return;
    }
    print_operation(w, node);
    put(w->p, " = ");
    print_operand(w, node->operands[1]);
    put_line(w->p, ";");
}

static void print_node(Writer *w, const Node *node) {
    mark_line(w->p, node->at);
    if (node->op == IR_EXIT) {
        print_exit(w, node);
    } else if (node->op == IR_REPEAT) {
        print_repeat(w, node);
    } else if (ir_has(node, TRAIT_REGION)) {
        print_region(w, node);
    } else if (ir_has(node, TRAIT_COMPOUND)) {
        print_call_node(w, node);
    } else if (ir_effects(node) & EFFECT_WRITES) {
        print_access(w, node);
    } else {
        define(w, node);
        print_operation(w, node);
        put_line(w->p, ";");
    }
}

void print_nodes(Writer *w, const Block *block) {
    for (const Node *node = block->first; node; node = node->next)
        if (!w->notes[node->id].height)
            print_node(w, node);
}

/* Leaves the line open. */
static void print_block(Writer *w, const Block *block) {
    put_line(w->p, "{");
    w->p->indent++;
    print_nodes(w, block);
    w->p->indent--;
    put(w->p, "}");
}

/* Copies the code that some values depend on into a routine of its own. The ifs around that code
 * are left out, since it has no effects. A loop around it is run again up to the round that is
 * asked for, with just the values that it carries. */
#include "translator/ir/tables/cut.h"

#include <stdlib.h>
#include <string.h>

typedef struct Slicer {
    Cutter *cutter;
    Module *module;
    Builder b;
    Cloner cloner;
    Dependence allowed;
    NodeList needed;
    Node *const *keys;
    NodeList parameters; /* for each key */
} Slicer;

/* Until it is copied, a needed node stands for itself. */
static void need(Slicer *s, Node *value) {
    Node *node = ir_source(value);
    if (ir_is_constant(node) || s->cloner.clones[value->id] || s->cloner.clones[node->id])
        return;
    s->cloner.clones[node->id] = node;
    PUSH(s->module->scratch, s->needed, node);
}

static void need_writers(Slicer *s, const Array *array) {
    NodeList writers = s->cutter->uses.writers[array->place];
    if (s->cutter->dependence[writers.items[0]->id] & ON_PATH)
        return;
    FOR_EACH (writer, writers)
        need(s, *writer);
}

/* What a region needs for its other results becomes zero, and is later found dead. */
static void need_operands(Slicer *s, const Node *node) {
    Dependence allowed = ir_effects(node) & EFFECT_WRITES ? ON_UNIFORMS : s->allowed;
    for (unsigned id = node->id; id < ir_end(node); id++) {
        const Node *user = s->module->entry->nodes.items[id];
        if (user->op == IR_LOAD && user->array->settled)
            need_writers(s, user->array);
        for (unsigned i = 0; i < user->count; i++)
            if (user->operands[i]->id < node->id &&
                !(s->cutter->dependence[user->operands[i]->id] & ~allowed))
                need(s, user->operands[i]);
    }
}

static int by_id(const void *a, const void *b) {
    return (int)(*(Node *const *)a)->id - (int)(*(Node *const *)b)->id;
}

static void find_needed(Slicer *s, NodeList fields) {
    FOR_EACH (field, fields)
        need(s, *field);
    for (unsigned i = 0; i < s->needed.count; i++) {
        Node *node = s->needed.items[i];
        need_operands(s, node);
        if (node->op != IR_PARAMETER)
            continue;
        need(s, node->owner->operands[node->index]);
        if (!ir_exact_stride(s->module, node))
            need(s, ir_repeat(node->owner)->operands[node->index]);
    }
    if (s->needed.count)
        qsort((void *)s->needed.items, s->needed.count, sizeof(Node *), by_id);
}

static void copy_node(Slicer *s, Node *node) {
    NodeList zeroed = {0};
    for (unsigned id = node->id; id < ir_end(node); id++) {
        const Node *user = s->module->entry->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++) {
            Node *operand = user->operands[i];
            if (operand->id && operand->id < node->id && !s->cloner.clones[operand->id]) {
                s->cloner.clones[operand->id] = ir_number(s->module, operand->type, 0);
                PUSH(s->module->scratch, zeroed, operand);
            }
        }
    }
    /* What is inside a region may be needed by itself too, and its copy in there is out of sight.
     */
    unsigned inner_count = ir_end(node) - node->id - 1;
    Node **inner = s->cloner.clones + node->id + 1,
         **before = IR_SCRATCH(s->module, Node *, inner_count + 1);
    memcpy((void *)before, (void *)inner, inner_count * sizeof *inner);
    ir_clone(&s->cloner, &s->b, node);
    memcpy((void *)inner, (void *)before, inner_count * sizeof *inner);
    FOR_EACH (operand, zeroed)
        s->cloner.clones[(*operand)->id] = NULL;
}

static Node *round_of(const Slicer *s, const Node *loop) {
    unsigned key = 0;
    while (s->keys[key] != loop)
        key++;
    return s->parameters.items[key];
}

static void copy_range(Slicer *s, unsigned from, unsigned end);

/* Gives the loop's needed parameters, which are those from `from` to `inside`, their values. */
static void replay(Slicer *s, unsigned from, unsigned inside, unsigned end) {
    Node *const *needed = s->needed.items;
    const Node *loop = needed[from]->owner;
    Node *zero = ir_number(s->module, SCALAR_INT, 0);
    Node *again = ir_add_compound(&s->b, IR_LOOP, &zero, 1);
    Node *round = ir_add_parameter(s->module, again, SCALAR_INT);
    again->compound->usual_rounds = ir_likely_rounds(loop);
    Builder outside = s->b;
    s->b = ir_inside(&outside, again, 0);
    for (unsigned i = from; i < inside; i++) {
        Node *first = ir_clone_of(&s->cloner, loop->operands[needed[i]->index]);
        ir_add_operands(s->module, again, &first, 1);
        s->cloner.clones[needed[i]->id] = ir_add_parameter(s->module, again, first->type);
    }
    NodeList carried = again->compound->parameters;
    ir_exit_if(&s->b, ir_binary(&s->b, IR_EQUAL, round, round_of(s, loop)), again,
               carried.items + 1, carried.count - 1);
    copy_range(s, inside, end);
    Node *next = ir_binary(&s->b, IR_ADD, round, ir_number(s->module, SCALAR_INT, 1));
    NodeList values = {0};
    PUSH(s->module->scratch, values, next);
    for (unsigned i = from; i < inside; i++) {
        Node *stride = ir_exact_stride(s->module, needed[i]);
        next = stride ? ir_binary(&s->b, IR_ADD, carried.items[values.count], stride)
                      : ir_clone_of(&s->cloner, ir_repeat(loop)->operands[needed[i]->index]);
        PUSH(s->module->scratch, values, next);
    }
    ir_add_jump(&s->b, IR_REPEAT, again, values.items, values.count);
    s->b = outside;
    for (unsigned i = from; i < inside; i++) {
        Node *value = ir_add_result(s->module, again, needed[i]->type);
        Node *stride = ir_exact_stride(s->module, needed[i]);
        if (stride) {
            Node *steps = ir_convert(&s->b, round_of(s, loop), stride->type);
            value = ir_binary(&s->b, IR_ADD, ir_binary(&s->b, IR_MUL, steps, stride),
                              again->operands[1 + i - from]);
        }
        s->cloner.clones[needed[i]->id] = value;
    }
}

static void copy_range(Slicer *s, unsigned from, unsigned end) {
    Node *const *needed = s->needed.items;
    while (from < end) {
        if (needed[from]->op != IR_PARAMETER) {
            copy_node(s, needed[from++]);
            continue;
        }
        const Node *loop = needed[from]->owner;
        unsigned inside = from, after = from;
        for (; after < end && ir_contains(loop, needed[after]); after++)
            inside += needed[after]->op == IR_PARAMETER && needed[after]->owner == loop;
        replay(s, from, inside, after);
        from = inside;
    }
}

static void give_own_arrays(Module *module, Routine *routine) {
    Array **twins = IR_NOTES(module, module->entry, Array *);
    ir_survey_routine(module, routine);
    FOR_EACH_ID (node, routine) {
        if (!ir_has(node, TRAIT_ACCESSES) || node->array->constants)
            continue;
        const Array *old = node->array;
        /* A shared array has no place here. Nothing that is live reads it. */
        Array *own = old->shared ? NULL : twins[old->place];
        own = own ? own : ir_new_array(module, old->name, old->type, old->length);
        node->array = own;
        if (!old->shared)
            twins[old->place] = own;
    }
}

Routine *ir_slice(Cutter *c, const char *name, Node *const *keys, unsigned key_count,
                  NodeList fields) {
    Module *module = c->module;
    Routine *routine = ir_new_routine(module, name);
    Slicer s = {.cutter = c,
                .module = module,
                .b = {.module = module, .block = ir_block(routine->body, 0)},
                .cloner = {IR_NOTES(module, module->entry, Node *)},
                .keys = keys};
    for (unsigned i = 0; i < key_count; i++) {
        bool is_loop = keys[i]->op == IR_LOOP;
        Node *key = ir_add_parameter(module, routine->body, is_loop ? SCALAR_INT : keys[i]->type);
        s.cloner.clones[keys[i]->id] = is_loop ? NULL : key;
    }
    s.parameters = routine->body->compound->parameters;
    FOR_EACH (field, fields)
        s.allowed |= c->dependence[(*field)->id];
    find_needed(&s, fields);
    copy_range(&s, 0, s.needed.count);
    Node *exit = ir_add_jump(&s.b, IR_EXIT, routine->body, fields.items, fields.count);
    for (unsigned i = 0; i < fields.count; i++) {
        exit->operands[i] = ir_clone_of(&s.cloner, fields.items[i]);
        ir_add_result(module, routine->body, fields.items[i]->type);
    }
    give_own_arrays(module, routine);
    return routine;
}

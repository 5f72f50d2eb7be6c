/* Numbers the nodes, and works out what each region and routine holds. */
#include "translator/base/limits.h"
#include "translator/ir/ir.h"

#include <limits.h>
#include <sys/param.h>

typedef struct Survey {
    Module *module;
    Routine *routine;
} Survey;

unsigned ir_effects(const Node *node) {
    if (node->op == IR_LOAD)
        return ir_is_fixed_load(node) ? 0 : EFFECT_READS;
    if (node->op == IR_STORE || node->op == IR_CLEAR)
        return EFFECT_WRITES;
    if (ir_has(node, TRAIT_JUMPS))
        return EFFECT_ESCAPES;
    return ir_has(node, TRAIT_COMPOUND) ? node->compound->effects : 0;
}

static unsigned own_effects(const Node *node) {
    const Compound *compound = node->compound;
    switch (node->op) {
    case IR_BUILTIN:
        return compound->overload->derivative && compound->reach != REACH_OWN ? EFFECT_QUAD : 0;
    case IR_CALL: return compound->callee->body->compound->effects;
    case IR_PRINT: return EFFECT_PRINTS;
    case IR_RECONVERGE: return EFFECT_QUAD;
    case IR_LOOP: return ir_likely_rounds(node) ? 0 : EFFECT_ENDLESS;
    default: return ir_has(node, TRAIT_WARP) ? EFFECT_QUAD : 0;
    }
}

static void number(const Survey *s, Node *node) {
    node->id = s->routine->nodes.count;
    PUSH(s->module->cx, s->routine->nodes, node);
}

/* Returns the id of the outermost region that it jumps to. */
static unsigned survey_node(const Survey *s, Node *node) {
    number(s, node);
    ir_resolve_operands(node);
    if (node->op == IR_EXIT)
        PUSH(s->module->cx, node->target->compound->exits, node);
    if (!ir_has(node, TRAIT_COMPOUND))
        return ir_has(node, TRAIT_JUMPS) ? node->target->id : UINT_MAX;

    Compound *compound = node->compound;
    unsigned outermost = UINT_MAX, effects = own_effects(node);
    compound->exits.count = 0;
    FOR_EACH (parameter, compound->parameters)
        number(s, *parameter);
    for (unsigned i = 0; i < ir_block_count(node); i++) {
        Block *block = ir_block(node, i);
        block->depth = node->block ? node->block->depth + 1 : 0;
        if (block->depth > LIMIT_OPTIMISER_DEPTH)
            longjmp(s->module->cx->abandon, 1);
        block->loop = node->op == IR_LOOP ? node : node->block ? node->block->loop : NULL;
        for (Node *inner = block->first; inner; inner = inner->next) {
            unsigned reached = survey_node(s, inner);
            outermost = MIN(outermost, reached);
            effects |= ir_effects(inner) & ~EFFECT_ESCAPES;
        }
    }
    compound->effects = effects | (outermost < node->id ? EFFECT_ESCAPES : 0);
    compound->end = s->routine->nodes.count;
    FOR_EACH (result, compound->results)
        number(s, *result);
    return outermost;
}

void ir_survey_routine(Module *module, Routine *routine) {
    routine->nodes.count = 0;
    PUSH(module->cx, routine->nodes, NULL);
    survey_node(&(Survey){.module = module, .routine = routine}, routine->body);
    ir_spend(module, routine->nodes.count);
}

static void note_array(Module *module, Routine *routine, Array *array, unsigned *count) {
    if (!array->user) {
        array->user = routine;
        array->place = (*count)++;
        PUSH(module->cx, module->arrays, array);
    }
    array->shared |= array->user != routine;
}

static void find_routine(Module *module, Routine *routine, bool *found) {
    found[routine->id] = true;
    ir_survey_routine(module, routine);
    bool calls = false;
    unsigned arrays = 0;
    FOR_EACH_ID (node, routine) {
        if (ir_has(node, TRAIT_ACCESSES))
            note_array(module, routine, node->array, &arrays);
        calls |= node->op == IR_CALL;
        if (node->op == IR_CALL && !found[node->compound->callee->id])
            find_routine(module, node->compound->callee, found);
        if (node->op == IR_LOOKUP && !found[node->compound->table->routine->id]) {
            PUSH(module->cx, module->tables, node->compound->table);
            find_routine(module, node->compound->table->routine, found);
        }
    }
    /* Only now are its callees' effects known. */
    if (calls)
        ir_survey_routine(module, routine);
    PUSH(module->cx, module->routines, routine);
}

void ir_survey(Module *module) {
    FOR_EACH (array, module->arrays) {
        (*array)->user = NULL;
        (*array)->shared = false;
    }
    module->profile = NULL;
    module->routines.count = module->arrays.count = module->tables.count = 0;
    find_routine(module, module->entry, IR_SCRATCH(module, bool, module->routines_made));
}

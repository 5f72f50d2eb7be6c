/* Finds what each value depends on. A result depends on the values that its region's exits pass,
 * and on the conditions that choose between those. The sets only grow, until they hold for every
 * round of every loop. */
#include "translator/ir/analysis/analysis.h"

/* Real loops settle in a few sweeps; a contrived one can need a sweep for each parameter. */
enum { MOST_SWEEPS = 24 };

Dependence ir_round_bit(const Node *loop) {
    Dependence bit = ON_OUTER_ROUND;
    for (loop = loop->block->loop; loop; loop = loop->block->loop)
        bit <<= 1;
    return bit ? bit : ON_PATH;
}

/* The bits of the loops around a node. */
static Dependence in_sight(const Node *node) {
    Dependence innermost = node->block && node->block->loop ? ir_round_bit(node->block->loop) : 0;
    return innermost == ON_PATH ? ~0U : innermost ? innermost | (innermost - 1) : ~ON_ROUNDS;
}

/* For a region: what decides which exit is taken, and when. A pixel may also miss an exit by
 * leaving a region around it first, as `continue` does. */
static Dependence control_of(const Dependence *all, const Node *region) {
    Dependence on = region->op == IR_IF ? all[region->operands[0]->id] : 0;
    FOR_EACH (exit, region->compound->exits)
        for (const Node *inner = (*exit)->block->owner; inner != region;
             inner = inner->block->owner)
            on |= all[inner->id];
    return on;
}

static Dependence parameter_dependence(const Module *module, const Dependence *all,
                                       const Node *parameter, bool settle) {
    const Node *loop = parameter->owner;
    if (loop->op != IR_LOOP)
        return loop != module->entry->body ? ON_PATH : parameter->index ? ON_Y : ON_X;
    Dependence next = ir_repeat(loop) ? all[ir_repeat(loop)->operands[parameter->index]->id] : 0;
    return all[loop->operands[parameter->index]->id] | next | ir_round_bit(loop) |
           (settle ? ON_PATH : 0);
}

/* Only what every pixel runs anyway may run for an unknown time. */
static bool is_self_contained(const Node *region) {
    bool may_not_end = region->op == IR_LOOP && !ir_likely_rounds(region);
    return !(region->compound->effects & ~EFFECT_ENDLESS) &&
           !(may_not_end && region->block->depth > 0);
}

static Dependence result_dependence(const Dependence *all, const Node *result) {
    const Node *owner = result->owner;
    Dependence on = all[owner->id];
    if (!ir_has(owner, TRAIT_REGION) || !owner->block)
        return on;
    FOR_EACH (exit, owner->compound->exits)
        on |= all[(*exit)->operands[result->index]->id];
    return (on & in_sight(owner)) | (is_self_contained(owner) ? 0 : ON_PATH);
}

/* What a write adds to its array, all of whose writes are then made again together. So the regions
 * that it stands in must be fit to run anywhere, whatever else they write. */
static Dependence written(const Dependence *all, const Node *write, const Node *clear) {
    Dependence on = 0;
    for (unsigned i = 0; i < write->count; i++)
        on |= all[write->operands[i]->id];
    for (const Block *block = write->block; block != clear->block; block = block->owner->block) {
        const Node *region = block->owner;
        bool may_not_end = region->op == IR_LOOP && !ir_likely_rounds(region);
        bool is_outermost = region->block == clear->block;
        unsigned allowed = EFFECT_WRITES | EFFECT_ENDLESS | (is_outermost ? 0 : EFFECT_ESCAPES);
        on |= all[region->id] | (may_not_end || region->compound->effects & ~allowed ? ON_PATH : 0);
    }
    return on & ~(ON_ROUNDS | ON_UNIFORMS) ? ON_PATH : on & ON_UNIFORMS;
}

static Dependence own_dependence(const Dependence *all, const Node *node, Dependence of_tables) {
    if (ir_has(node, TRAIT_REGION))
        return control_of(all, node);
    Dependence on = ir_effects(node) || node->op == IR_CALL ? ON_PATH
                    : node->op == IR_LOOKUP                 ? of_tables
                                                            : 0;
    if (node->op == IR_UNIFORM ||
        (node->op == IR_BUILTIN && node->compound->overload->code == BUILTIN_SAMPLING))
        on |= ON_UNIFORMS;
    for (unsigned i = 0; i < node->count; i++)
        on |= all[node->operands[i]->id];
    return on;
}

static const Dependence *find(Module *module, const Routine *routine, Dependence of_tables) {
    Dependence *all = IR_NOTES(module, routine, Dependence);
    /* By an array's place: its first write, which holds what all of them depend on. */
    Node **clears = IR_NOTES(module, routine, Node *);
    bool grew = true;
    for (unsigned sweep = 0; grew; sweep++) {
        grew = false;
        ir_spend(module, routine->nodes.count);
        FOR_EACH_ID (node, routine) {
            Dependence on = node->op == IR_PARAMETER
                                ? parameter_dependence(module, all, node, sweep > MOST_SWEEPS)
                            : node->op == IR_RESULT ? result_dependence(all, node)
                                                    : own_dependence(all, node, of_tables);
            if (ir_has(node, TRAIT_ACCESSES) && node->array->settled) {
                Node **clear = &clears[node->array->place];
                *clear = *clear ? *clear : node;
                on = node->op == IR_LOAD ? on | all[(*clear)->id] : written(all, node, *clear);
                node = node->op == IR_LOAD ? node : *clear;
            }
            grew |= (on & ~all[node->id]) != 0;
            all[node->id] |= on;
        }
    }
    return all;
}

const Dependence *ir_find_dependence(Module *module, const Routine *routine) {
    return find(module, routine, ON_PATH);
}

const Dependence *ir_find_variation(Module *module, const Routine *routine) {
    return find(module, routine, ON_UNIFORMS);
}

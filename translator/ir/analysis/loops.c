/* Counts a loop's rounds by running the part of it that constants decide, so that the way in which
 * the loop is written does not matter. */
#include "translator/ir/analysis/analysis.h"

#include <math.h>

enum { MOST_ROUNDS = 4100, MOST_FOLLOWED = 64 };

typedef struct Known {
    const Node *loop; /* whose count follows this node */
    bool known;       /* in the present round */
    Scalar value;
} Known;

typedef struct Counter {
    Module *module;
    const Node *loop;
    Known *notes; /* by id */
    unsigned followed;
    const Ranges *usual; /* NULL, or what values from before the loop are taken to be */
} Counter;

static Known known(const Counter *c, const Node *value) {
    if (ir_is_constant(value))
        return (Known){c->loop, true, value->value};
    if (value->op == IR_DIVISOR)
        return known(c, value->operands[0]);
    Interval usual = c->usual && value->id < c->loop->id ? ir_range(c->usual, value)
                                                         : (Interval){0, 1, false, false};
    if (usual.low == usual.high && !usual.nan)
        return (Known){c->loop, true, scalar_from_double(usual.low, value->type)};
    return c->notes[value->id].loop == c->loop ? c->notes[value->id] : (Known){0};
}

/* Marks the arithmetic that leads from the parameters to a value. One that is only approximate on a
 * GPU stays unknown, since it could end the loop a round later. */
static void follow(Counter *c, const Node *value) {
    const Block *body = ir_block(c->loop, 0);
    if (ir_home(value) != body || c->notes[value->id].loop == c->loop ||
        c->followed == MOST_FOLLOWED)
        return;
    bool starts_known =
        value->op == IR_PARAMETER && known(c, c->loop->operands[value->index]).known;
    bool exact = ir_has(value, TRAIT_PURE) && value->op != IR_UNIFORM &&
                 (!ir_has(value, TRAIT_FUNCTION) || ir_has(value, TRAIT_ROUNDS) ||
                  value->op == IR_MIN || value->op == IR_MAX || value->op == IR_ABS);
    if (!starts_known && !exact)
        return;
    c->followed++;
    c->notes[value->id].loop = c->loop;
    if (starts_known)
        follow(c, ir_repeat(c->loop)->operands[value->index]);
    for (unsigned i = 0; i < value->count; i++)
        follow(c, value->operands[i]);
}

/* A sum of an inexact product depends on whether the two are fused. */
static bool depends_on_fusing(const Counter *c, const Node *sum) {
    for (unsigned i = 0; sum->type == SCALAR_FLOAT && i < sum->count; i++) {
        const Node *term = sum->operands[i];
        if (term->op == IR_MUL &&
            (double)known(c, term->operands[0]).value.f * known(c, term->operands[1]).value.f !=
                known(c, term).value.f)
            return true;
    }
    return false;
}

static void evaluate(Counter *c, const Node *node) {
    Scalar values[IR_MAX_ARITY] = {0};
    bool all = true, decided = false;
    for (unsigned i = 0; i < node->count; i++) {
        Known operand = known(c, node->operands[i]);
        values[i] = operand.value;
        all &= operand.known;
        decided |= operand.known && node->type == SCALAR_BOOL &&
                   node->op == (operand.value.u ? IR_OR : IR_AND);
    }
    Known *note = &c->notes[node->id];
    note->known =
        decided ||
        (all && !((node->op == IR_ADD || node->op == IR_SUB) && depends_on_fusing(c, node)));
    note->value = decided ? (Scalar){.bits = node->op == IR_OR}
                          : ir_evaluate(node->op, node->type, node->operands, values);
}

int ir_leaving_arm(const Node *node) {
    if (node->op != IR_IF || node->compound->exits.count != 1 ||
        node->compound->exits.items[0]->block->owner != node)
        return -1;
    return node->compound->exits.items[0]->block == ir_block(node, 0);
}

/* The arm by which the present round leaves the loop, or NULL. */
static const Block *run_round(Counter *c, NodeList steps) {
    FOR_EACH (each, steps) {
        const Node *node = *each;
        if (node->op != IR_IF) {
            evaluate(c, node);
            continue;
        }
        Known condition = known(c, node->operands[0]);
        if (condition.known && (int)condition.value.u != ir_leaving_arm(node))
            return ir_block(node, ir_leaving_arm(node));
    }
    return NULL;
}

static const Block *count_rounds(Counter *c) {
    const Block *body = ir_block(c->loop, 0);
    for (const Node *node = body->first; node; node = node->next)
        if (ir_leaving_arm(node) >= 0)
            follow(c, node->operands[0]);
    NodeList steps = {0}, carried = {0};
    for (Node *node = body->first; node; node = node->next)
        if (ir_leaving_arm(node) >= 0 || c->notes[node->id].loop == c->loop)
            PUSH(c->module->scratch, steps, node);
    FOR_EACH (parameter, c->loop->compound->parameters)
        if (c->notes[(*parameter)->id].loop == c->loop)
            PUSH(c->module->scratch, carried, *parameter);

    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        const Node *from = round ? ir_repeat(c->loop) : c->loop;
        Known next[MOST_FOLLOWED];
        bool any = false;
        for (unsigned i = 0; i < carried.count; i++)
            any |= (next[i] = known(c, from->operands[carried.items[i]->index])).known;
        for (unsigned i = 0; i < carried.count; i++)
            c->notes[carried.items[i]->id] = (Known){c->loop, next[i].known, next[i].value};
        ir_spend(c->module, steps.count);
        if (!any)
            break;
        const Block *ending = run_round(c, steps);
        if (ending) {
            *(c->usual ? &c->loop->compound->usual_rounds : &c->loop->compound->rounds) = round + 1;
            return ending;
        }
    }
    return NULL;
}

const Block *const *ir_count_rounds(Module *module, const Routine *routine) {
    Known *notes = IR_NOTES(module, routine, Known);
    const Block **endings = IR_NOTES(module, routine, const Block *);
    FOR_EACH_ID (node, routine)
        if (node->op == IR_LOOP && ir_repeat(node) && node->compound->rounds <= IR_FEW_ROUNDS)
            endings[node->id] = count_rounds(&(Counter){module, node, notes, 0, NULL});
    return endings;
}

bool ir_count_usual_rounds(Module *module, Routine *routine) {
    Known *notes = IR_NOTES(module, routine, Known);
    const Ranges *usual = NULL;
    bool any = false;
    FOR_EACH_ID (node, routine) {
        if (node->op != IR_LOOP || !ir_repeat(node) || node->compound->rounds)
            continue;
        usual = usual ? usual : ir_find_usual_ranges(module, routine);
        any |= count_rounds(&(Counter){module, node, notes, 0, usual}) != NULL;
    }
    return any;
}

Node *ir_stride(Module *module, const Node *parameter) {
    const Node *repeat = ir_repeat(parameter->owner);
    const Node *next = repeat ? repeat->operands[parameter->index] : parameter;
    if ((next->op != IR_ADD && next->op != IR_SUB) || next->operands[0] != parameter ||
        !ir_is_constant(next->operands[1]))
        return NULL;
    Builder constants = {.module = module};
    return next->op == IR_ADD ? next->operands[1] : ir_unary(&constants, IR_NEG, next->operands[1]);
}

/* Few enough steps of it add up without rounding. */
static bool is_small_whole(float x) {
    return fabsf(x) <= 1024 && x == floorf(x);
}

Node *ir_exact_stride(Module *module, const Node *parameter) {
    Node *stride = ir_stride(module, parameter);
    const Node *first = parameter->owner->operands[parameter->index];
    if (!stride || !ir_is_real(parameter->type))
        return stride;
    bool exact = parameter->type == SCALAR_FLOAT && ir_is_constant(first) &&
                 is_small_whole(first->value.f) && is_small_whole(stride->value.f);
    return exact ? stride : NULL;
}

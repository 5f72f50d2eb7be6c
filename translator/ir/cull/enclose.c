/* Follows one round of a loop for all the pixels of a warp at once. What they share is worked out
 * as it is, and the rest as intervals, through both arms of every if. */
#include "translator/ir/cull/enclose.h"

#include <float.h>

bool ir_varies(const Dependence *dependence, const Node *loop, const Node *value) {
    Dependence shared = ON_UNIFORMS | (ir_contains(loop, value) ? ir_round_bit(loop) : 0);
    return dependence[value->id] & (ON_PATH | ~shared);
}

static Node *truth(const Encloser *e, bool value) {
    return ir_number(e->b.module, SCALAR_BOOL, value);
}

static Node *both(Encloser *e, Node *x, Node *y) {
    return ir_binary(&e->b, IR_AND, x, y);
}

static Node *implies(Encloser *e, Node *x, Node *y) {
    return ir_binary(&e->b, IR_OR, ir_unary(&e->b, IR_NOT, x), y);
}

/* ---- What the pixels share ---- */

static bool is_shared(const Encloser *e, const Node *value) {
    return ir_contains(e->loop, value) ? e->cloner->clones[value->id] != NULL
                                       : !ir_varies(e->dependence, e->loop, value);
}

static bool can_be_shared(const Encloser *e, const Node *node) {
    bool shared =
        ir_is_movable(node) && !(ir_is_value(node) && ir_varies(e->dependence, e->loop, node));
    for (unsigned id = node->id; shared && id < ir_end(node); id++) {
        const Node *user = e->b.module->entry->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++)
            shared &= user->operands[i]->id > node->id || is_shared(e, user->operands[i]);
    }
    if (ir_has(node, TRAIT_COMPOUND))
        FOR_EACH (result, node->compound->results)
            shared &= !ir_varies(e->dependence, e->loop, *result);
    return shared;
}

static Enclosed enclosed(Encloser *e, Node *value) {
    if (is_shared(e, value))
        return (Enclosed){.bounds = ir_point(&e->b, ir_clone_of(e->cloner, value))};
    Enclosed known = e->of[value->id];
    known.bounds = known.bounds.low ? known.bounds : ir_unknown(&e->b, value->type);
    return known;
}

/* ---- Values that stay as they were ---- */

static Node *is_below(Encloser *e, Enclosure x, Enclosure y) {
    Node *sound = both(e, ir_is_sound(&e->b, x), ir_is_sound(&e->b, y));
    return both(e, sound, ir_binary(&e->b, IR_LESS_EQUAL, x.high, y.low));
}

static Node *is_exactly(Encloser *e, Enclosure x, double value) {
    Node *constant = ir_number(e->b.module, SCALAR_FLOAT, value);
    return both(e, x.holds,
                both(e, ir_binary(&e->b, IR_EQUAL, x.low, constant),
                     ir_binary(&e->b, IR_EQUAL, x.high, constant)));
}

/* That the node gives its operand `side`; NULL if it is no such operation. */
static Node *gives(Encloser *e, const Node *node, unsigned side, const Enclosure *operands) {
    switch (node->op) {
    case IR_ADD: return is_exactly(e, operands[!side], 0);
    case IR_SUB: return side ? NULL : is_exactly(e, operands[1], 0);
    case IR_MUL: return is_exactly(e, operands[!side], 1);
    case IR_MIN: return is_below(e, operands[side], operands[!side]);
    case IR_MAX: return is_below(e, operands[!side], operands[side]);
    default: return NULL;
    }
}

static void follow_operation(Encloser *e, const Node *node) {
    Enclosure operands[IR_MAX_ARITY] = {0};
    for (unsigned i = 0; i < node->count; i++)
        operands[i] = enclosed(e, node->operands[i]).bounds;
    Enclosed *own = &e->of[node->id];
    own->bounds = ir_enclose_operation(&e->b, e->ranges, node, operands);
    for (unsigned side = 0; node->type == SCALAR_FLOAT && side < node->count && !own->origin;
         side++) {
        Enclosed from = enclosed(e, node->operands[side]);
        Node *passes = from.origin ? gives(e, node, side, operands) : NULL;
        own->origin = passes ? from.origin : NULL;
        own->unchanged = passes ? both(e, from.unchanged, passes) : NULL;
    }
}

/* ---- Choices ---- */

typedef struct Choice {
    Node *value, *possible;
} Choice;

static Enclosure hull(Encloser *e, const Choice *choices, unsigned count) {
    Builder *b = &e->b;
    GlslScalar type = choices->value->type;
    if (type != SCALAR_FLOAT && type != SCALAR_BOOL)
        return ir_unknown(b, type);
    bool is_bool = type == SCALAR_BOOL;
    Node *top = ir_number(b->module, type, is_bool ? 1 : FLT_MAX),
         *bottom = ir_number(b->module, type, is_bool ? 0 : -FLT_MAX);
    Enclosure all = {top, bottom, truth(e, true), true};
    for (const Choice *c = choices; c < choices + count; c++) {
        /* A divisor is no number to compare. */
        Enclosure x =
            c->value->op == IR_DIVISOR ? ir_unknown(b, type) : enclosed(e, c->value).bounds;
        all.low =
            ir_binary(b, is_bool ? IR_AND : IR_MIN, ir_select(b, c->possible, x.low, top), all.low);
        all.high = ir_binary(b, is_bool ? IR_OR : IR_MAX, ir_select(b, c->possible, x.high, bottom),
                             all.high);
        all.holds = both(e, all.holds, implies(e, c->possible, ir_is_sound(b, x)));
    }
    return all;
}

static void follow_choice(Encloser *e, const Node *value, const Choice *choices, unsigned count) {
    Enclosed *own = &e->of[value->id];
    *own = (Enclosed){.bounds = hull(e, choices, count), .unchanged = truth(e, true)};
    for (const Choice *c = choices; c < choices + count; c++) {
        const Node *origin = enclosed(e, c->value).origin;
        /* A parameter itself is likelier to be what is kept than something made from another. */
        own->origin = origin && (!own->origin || origin == c->value) ? origin : own->origin;
    }
    for (const Choice *c = choices; c < choices + count; c++) {
        Enclosed x = enclosed(e, c->value);
        Node *unchanged = x.origin && x.origin == own->origin ? x.unchanged : truth(e, false);
        own->unchanged = both(e, own->unchanged, implies(e, c->possible, unchanged));
    }
}

static Node *may_be(Encloser *e, Node *condition, bool value) {
    Enclosure x = enclosed(e, condition).bounds;
    return value ? x.high : ir_unary(&e->b, IR_NOT, x.low);
}

static void follow_select(Encloser *e, const Node *node) {
    Choice arms[] = {{node->operands[1], may_be(e, node->operands[0], true)},
                     {node->operands[2], may_be(e, node->operands[0], false)}};
    follow_choice(e, node, arms, 2);
}

/* ---- Control ---- */

Node *ir_may_leave(Encloser *e, const Node *region) {
    Node *any = truth(e, false);
    FOR_EACH (exit, region->compound->exits)
        any = ir_binary(&e->b, IR_OR, any, e->of[(*exit)->id].reached);
    return any;
}

static void follow_results(Encloser *e, const Node *region) {
    NodeList exits = region->compound->exits;
    Choice *choices = IR_SCRATCH(e->b.module, Choice, exits.count);
    FOR_EACH (result, region->compound->results) {
        for (unsigned i = 0; i < exits.count; i++)
            choices[i] = (Choice){exits.items[i]->operands[(*result)->index],
                                  e->of[exits.items[i]->id].reached};
        if (exits.count)
            follow_choice(e, *result, choices, exits.count);
    }
}

static void follow_block(Encloser *e, const Block *block, Node *reached);

/* Returns whether a pixel may get past it. The results of an inner loop stay unknown. */
static Node *follow_region(Encloser *e, const Node *region, Node *reached) {
    if (region->op == IR_LOOP) {
        for (unsigned id = region->id; id < ir_end(region); id++)
            e->of[id].reached = reached;
        return reached;
    }
    for (unsigned i = 0; i < ir_block_count(region); i++)
        follow_block(e, ir_block(region, i),
                     region->op == IR_IF ? both(e, reached, may_be(e, region->operands[0], i == 0))
                                         : reached);
    follow_results(e, region);
    return ir_effects(region) & EFFECT_ESCAPES ? ir_may_leave(e, region) : reached;
}

static void follow_block(Encloser *e, const Block *block, Node *reached) {
    for (Node *node = block->first; node; node = node->next) {
        e->b.at = node->at;
        e->of[node->id].reached = reached;
        if (can_be_shared(e, node))
            ir_clone(e->cloner, &e->b, node);
        else if (ir_has(node, TRAIT_REGION))
            reached = follow_region(e, node, reached);
        else if (node->op == IR_SELECT)
            follow_select(e, node);
        else if (ir_has(node, TRAIT_PURE))
            follow_operation(e, node);
    }
}

Node *ir_round_may_matter(Encloser *e) {
    NodeList parameters = e->loop->compound->parameters;
    for (unsigned id = ir_block(e->loop, 0)->first->id; id < ir_end(e->loop); id++)
        e->of[id] = (Enclosed){0};
    FOR_EACH (each, parameters) {
        e->of[(*each)->id].origin = *each;
        e->of[(*each)->id].unchanged = truth(e, true);
    }
    follow_block(e, ir_block(e->loop, 0), truth(e, true));
    Node *idle = ir_unary(&e->b, IR_NOT, ir_may_leave(e, e->loop));
    FOR_EACH (each, parameters) {
        Enclosed next = enclosed(e, ir_repeat(e->loop)->operands[(*each)->index]);
        if (!is_shared(e, *each))
            idle = both(e, idle, next.origin == *each ? next.unchanged : truth(e, false));
    }
    return ir_unary(&e->b, IR_NOT, idle);
}

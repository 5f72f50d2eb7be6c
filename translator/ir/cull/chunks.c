/* Rewrites a loop like this:
 *
 *     for (base = 0;; base += 32) {
 *         pending = a bit from each lane: whether round base + lane may matter to any pixel
 *         for (each round in pending)
 *             the loop's own body, with its counters worked out from the round
 *     }
 *
 * The test assumes bounds for what varies. Each pixel checks its own values against them, and runs
 * all rounds while they do not hold. */
#include "translator/ir/cull/cull.h"
#include "translator/ir/cull/enclose.h"
#include "translator/ir/tables/cut.h"

#include <math.h>

/* No colour or distance is larger, and the product of two is finite. */
static const double largest_state = 1e18;
static const double margin = 0x1p-18;

struct Culler {
    Module *module;
    Cutter cutter;
    const Dependence *dependence;
    const Ranges *ranges;
    Cloner cloner;
    Enclosed *of;     /* by id */
    IrTable **tables; /* by id: of a counter that has no closed form */
    Node *loop;
    NodeList state; /* its parameters that vary */
};

Culler *ir_start_culling(Module *module) {
    Culler *c = IR_SCRATCH(module, Culler, 1);
    *c = (Culler){.module = module,
                  .cutter = ir_start_cutting(module),
                  .dependence = ir_find_variation(module, module->entry),
                  .ranges = ir_find_ranges(module, module->entry)};
    return c;
}

static bool varies(const Culler *c, const Node *value) {
    return ir_varies(c->dependence, c->loop, value);
}

static Node *integer(const Culler *c, int value) {
    return ir_number(c->module, SCALAR_INT, value);
}

static Node *ask_warp(Builder *b, Opcode op, GlslScalar type, Node *operand) {
    return ir_add_result(b->module, ir_add_compound(b, op, &operand, operand != NULL), type);
}

/* ---- Counters ---- */

/* Returns false if some counter can only be had by running the rounds before. */
static bool sort_parameters(Culler *c) {
    c->state = (NodeList){0};
    FOR_EACH (each, c->loop->compound->parameters)
        if (varies(c, *each))
            PUSH(c->module->scratch, c->state, *each);
        else if (!ir_exact_stride(c->module, *each) &&
                 !(c->tables[(*each)->id] = ir_table_of_rounds(&c->cutter, *each)))
            return false;
    return true;
}

static void set_counters(Culler *c, Builder *b, Node *round) {
    for (unsigned id = c->loop->id; id < ir_end(c->loop); id++)
        c->cloner.clones[id] = NULL;
    FOR_EACH (each, c->loop->compound->parameters) {
        Node *counter = *each, **clone = &c->cloner.clones[counter->id];
        if (c->tables[counter->id]) {
            Node *lookup = ir_add_compound(b, IR_LOOKUP, &round, 1);
            lookup->compound->table = c->tables[counter->id];
            *clone = ir_add_result(c->module, lookup, counter->type);
        } else if (!varies(c, counter)) {
            Node *way = ir_binary(b, IR_MUL, ir_convert(b, round, counter->type),
                                  ir_exact_stride(c->module, counter));
            *clone = ir_binary(b, IR_ADD, way, c->loop->operands[counter->index]);
        }
    }
}

/* ---- What the test assumes ---- */

/* The floats from before the loop that vary, each within what the warp has. Returns whether this
 * pixel's are numbers. */
static Node *enclose_inputs(Culler *c, Builder *b, Node *together) {
    Node *trusted = ir_number(c->module, SCALAR_BOOL, 1);
    Node *gather = ir_add_compound(b, IR_IF, &together, 1);
    Builder whole = ir_inside(b, gather, 0), alone = ir_inside(b, gather, 1);
    NodeList ends = {0}, own = {0};
    for (unsigned id = c->loop->id + 1; id < ir_end(c->loop); id++) {
        const Node *user = c->module->entry->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++) {
            Node *input = user->operands[i];
            Enclosure *bounds = &c->of[input->id].bounds;
            if (input->id > c->loop->id || input->type != SCALAR_FLOAT || input->op == IR_DIVISOR ||
                !varies(c, input) || bounds->low)
                continue;
            *bounds = (Enclosure){ir_add_result(c->module, gather, SCALAR_FLOAT),
                                  ir_add_result(c->module, gather, SCALAR_FLOAT),
                                  ir_number(c->module, SCALAR_BOOL, 1), false};
            for (unsigned side = 0; side < 2; side++) {
                PUSH(c->module->scratch, ends,
                     ask_warp(&whole, side ? IR_WARP_MAX : IR_WARP_MIN, SCALAR_FLOAT, input));
                PUSH(c->module->scratch, own, input);
            }
            trusted = ir_binary(b, IR_AND, trusted, ir_binary(b, IR_EQUAL, input, input));
        }
    }
    ir_add_jump(&whole, IR_EXIT, gather, ends.items, ends.count);
    ir_add_jump(&alone, IR_EXIT, gather, own.items, own.count);
    return trusted;
}

/* 1 for a parameter that looks like the greatest of something so far, -1 for the least, else 0. */
static int trend_of(const Culler *c, const Node *parameter) {
    for (unsigned id = c->loop->id + 1; id < ir_end(c->loop); id++) {
        const Node *user = c->module->entry->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++) {
            bool orders = user->op == IR_LESS || user->op == IR_LESS_EQUAL;
            if (user->operands[i] == parameter &&
                (orders || user->op == IR_MIN || user->op == IR_MAX))
                return user->op == IR_MAX || (orders && i == 0) ? 1 : -1;
        }
    }
    return 0;
}

/* For the coming chunk. `values` has the state's present values. */
static void enclose_state(Culler *c, Builder *b, Node *together, Node *const *values) {
    for (unsigned i = 0; i < c->state.count; i++) {
        const Node *parameter = c->state.items[i];
        if (parameter->type != SCALAR_FLOAT)
            continue;
        Enclosure *bounds = &c->of[parameter->id].bounds;
        int trend = trend_of(c, parameter);
        *bounds = (Enclosure){ir_number(c->module, SCALAR_FLOAT, -largest_state),
                              ir_number(c->module, SCALAR_FLOAT, largest_state),
                              ir_number(c->module, SCALAR_BOOL, 1), !trend};
        if (!trend)
            continue;
        Node *gather = ir_add_compound(b, IR_IF, &together, 1);
        Builder whole = ir_inside(b, gather, 0), alone = ir_inside(b, gather, 1);
        Node *end =
            ask_warp(&whole, trend > 0 ? IR_WARP_MIN : IR_WARP_MAX, SCALAR_FLOAT, values[i]);
        ir_add_jump(&whole, IR_EXIT, gather, &end, 1);
        ir_add_jump(&alone, IR_EXIT, gather, values + i, 1);
        *(trend > 0 ? &bounds->low : &bounds->high) =
            ir_add_result(c->module, gather, SCALAR_FLOAT);
    }
}

/* The pending rounds, or all if the pixel's state is not what the test took it for. */
static Node *unless_surprised(Culler *c, Builder *b, Node *pending, Node *const *values) {
    Node *within = ir_number(c->module, SCALAR_BOOL, 1);
    for (unsigned i = 0; i < c->state.count; i++) {
        Enclosure bounds = c->of[c->state.items[i]->id].bounds;
        if (!bounds.low)
            continue;
        if (!bounds.finite)
            within =
                ir_binary(b, IR_AND, within, ir_binary(b, IR_LESS_EQUAL, bounds.low, values[i]));
        Node *size = bounds.finite ? ir_unary(b, IR_ABS, values[i]) : values[i];
        within = ir_binary(b, IR_AND, within, ir_binary(b, IR_LESS_EQUAL, size, bounds.high));
    }
    return ir_select(b, within, pending, integer(c, -1));
}

/* ---- The loops ---- */

/* A loop that carries an int, and then the state. */
static Node *add_loop(Culler *c, Builder *b, Node *first, Node *const *state, unsigned count) {
    Node *loop = ir_add_compound(b, IR_LOOP, &first, 1);
    ir_add_operands(c->module, loop, state, count);
    for (unsigned i = 0; i < loop->count; i++)
        ir_add_parameter(c->module, loop, loop->operands[i]->type);
    return loop;
}

static void add_repeat(Builder *b, Node *loop, Node *first, Node *const *state) {
    ir_add_operands(b->module, ir_add_jump(b, IR_REPEAT, loop, &first, 1), state, loop->count - 1);
}

/* A loop over the lanes, of which a GPU's thread runs one round and the interpreter all. */
typedef struct Lanes {
    Encloser e;
    Node *loop, *lane, *sum; /* it carries the last two */
    Node *rounds_left; /* of the likely ones; no later round is looked at, since the tables end
                          there */
    Node *matters;
} Lanes;

static Lanes start_lanes(Culler *c, Builder *b, Node *base, Node *first_sum) {
    Node *loop = add_loop(c, b, ask_warp(b, IR_FIRST_LANE, SCALAR_INT, NULL), &first_sum, 1);
    Lanes l = {.e = {ir_inside(b, loop, 0), c->loop, c->dependence, c->ranges, &c->cloner, c->of},
               .loop = loop,
               .lane = loop->compound->parameters.items[0],
               .sum = loop->compound->parameters.items[1]};
    Node *last = integer(c, (int)ir_likely_rounds(c->loop) - 1),
         *round = ir_binary(&l.e.b, IR_ADD, base, l.lane);
    l.rounds_left = ir_binary(&l.e.b, IR_SUB, last, round);
    set_counters(c, &l.e.b, ir_binary(&l.e.b, IR_MIN, round, last));
    l.matters = ir_round_may_matter(&l.e);
    return l;
}

/* Joins the lanes' values by an operation, and then the threads' by another. */
static Node *end_lanes(Builder *b, Lanes *l, Node *value, Opcode join, Opcode warp_join) {
    Builder *inside = &l->e.b;
    Node *sum = ir_binary(inside, join, l->sum, value),
         *next = ask_warp(inside, IR_NEXT_LANE, SCALAR_INT, l->lane);
    ir_exit_if(inside,
               ir_binary(inside, IR_EQUAL, next, ir_number(b->module, SCALAR_INT, IR_LANES)),
               l->loop, &sum, 1);
    add_repeat(inside, l->loop, next, &sum);
    return ask_warp(b, warp_join, sum->type, ir_add_result(b->module, l->loop, sum->type));
}

/* Whether the loop does nothing with it but to take its minimum with other values. */
static bool is_plain_minimum(const Culler *c, const Node *parameter) {
    const Node *least = parameter, *repeat = ir_repeat(c->loop);
    unsigned uses = 0, allowed = 1;
    bool *in_chain = IR_SCRATCH(c->module, bool, ir_end(c->loop));
    in_chain[parameter->id] = true;
    for (unsigned id = c->loop->id + 1; id < ir_end(c->loop); id++) {
        const Node *user = c->module->entry->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++) {
            uses +=
                in_chain[user->operands[i]->id] && (user->op != IR_EXIT || user->target != c->loop);
            if (user->operands[i] == least && user->op == IR_MIN) {
                in_chain[id] = true;
                least = user;
                allowed++;
            }
        }
    }
    return parameter->type == SCALAR_FLOAT && uses == allowed &&
           repeat->operands[parameter->index] == least;
}

/* Only a plain minimum's last value counts, and each round that is sure to run gives a bound on
 * that. A little is added, so that the round with the best bound is not itself skipped. */
static Node *look_ahead(Culler *c, Builder *b, Node *base, const Node *parameter) {
    Node *none = ir_number(c->module, SCALAR_FLOAT, INFINITY), *spoiled = ir_unary(b, IR_NEG, none);
    Lanes l = start_lanes(c, b, base, none);
    Enclosure next = c->of[ir_repeat(c->loop)->operands[parameter->index]->id].bounds;
    Node *bound = ir_select(&l.e.b, ir_is_sound(&l.e.b, next), next.high, none);
    bound = ir_select(&l.e.b, ir_may_leave(&l.e, c->loop), spoiled, bound);
    bound =
        ir_select(&l.e.b, ir_binary(&l.e.b, IR_LESS, integer(c, 0), l.rounds_left), bound, none);
    bound = end_lanes(b, &l, bound, IR_MIN, IR_LANES_MIN);
    Node *size = ir_binary(b, IR_ADD, ir_unary(b, IR_ABS, bound),
                           ir_number(c->module, SCALAR_FLOAT, 1 / largest_state));
    /* A spoiled bound becomes NaN, which the minimum ignores. */
    bound = ir_binary(b, IR_ADD, bound,
                      ir_binary(b, IR_MUL, size, ir_number(c->module, SCALAR_FLOAT, margin)));
    return ir_binary(b, IR_MIN, c->of[parameter->id].bounds.high, bound);
}

/* Returns the pending rounds, or NULL if every round would matter. */
static Node *add_test(Culler *c, Builder *b, Node *base) {
    Node **highs = IR_SCRATCH(c->module, Node *, c->state.count);
    for (unsigned i = 0; i < c->state.count; i++) {
        const Node *parameter = c->state.items[i];
        highs[i] = c->of[parameter->id].bounds.high;
        if (is_plain_minimum(c, parameter))
            c->of[parameter->id].bounds.high = look_ahead(c, b, base, parameter);
    }
    Lanes l = start_lanes(c, b, base, integer(c, 0));
    Node *counts = ir_binary(&l.e.b, IR_OR, l.matters,
                             ir_binary(&l.e.b, IR_LESS, l.rounds_left, integer(c, 0)));
    Node *bit = ir_binary(&l.e.b, IR_SHL, ir_convert(&l.e.b, counts, SCALAR_INT), l.lane);
    for (unsigned i = 0; i < c->state.count; i++)
        c->of[c->state.items[i]->id].bounds.high = highs[i];
    return ir_is_constant(l.matters) ? NULL : end_lanes(b, &l, bit, IR_OR, IR_BALLOT);
}

static Node *add_vote(Culler *c, Builder *b, CulledLoop *culled, Node *together) {
    Node *vote = ir_add_compound(b, IR_IF, &together, 1), *all = integer(c, -1);
    Builder whole = ir_inside(b, vote, 0), alone = ir_inside(b, vote, 1);
    Node *pending = add_test(c, &whole, culled->chunks->compound->parameters.items[0]);
    culled->test = pending ? vote : NULL;
    ir_add_jump(&whole, IR_EXIT, vote, pending ? &pending : &all, 1);
    ir_add_jump(&alone, IR_EXIT, vote, &all, 1);
    return ir_add_result(c->module, vote, SCALAR_INT);
}

/* Returns the state after the chunk. */
static Node *const *add_rounds(Culler *c, Builder *b, CulledLoop *culled, Node *pending) {
    Node *const *outer = culled->chunks->compound->parameters.items;
    unsigned count = c->state.count;
    Node *rounds = add_loop(c, b, unless_surprised(c, b, pending, outer + 1), outer + 1, count);
    Node *const *own = rounds->compound->parameters.items,
                **next = IR_SCRATCH(c->module, Node *, count);
    Builder inside = ir_inside(b, rounds, 0);
    ir_exit_if(&inside, ir_binary(&inside, IR_EQUAL, own[0], integer(c, 0)), rounds, own + 1,
               count);
    culled->round = ir_unary(&inside, IR_FIND_LSB, own[0]);
    set_counters(c, &inside, ir_binary(&inside, IR_ADD, outer[0], culled->round));
    c->cloner.clones[c->loop->id] = culled->chunks;
    for (unsigned i = 0; i < count; i++)
        c->cloner.clones[c->state.items[i]->id] = own[1 + i];
    ir_clone_block(&c->cloner, &inside, ir_block(c->loop, 0), ir_repeat(c->loop));
    for (unsigned i = 0; i < count; i++) {
        next[i] = ir_clone_of(&c->cloner, ir_repeat(c->loop)->operands[c->state.items[i]->index]);
        ir_add_result(c->module, rounds, next[i]->type);
    }
    Node *later = ir_binary(&inside, IR_SHL, integer(c, -2), culled->round);
    add_repeat(&inside, rounds,
               ir_binary(&inside, IR_AND, unless_surprised(c, &inside, own[0], next), later), next);
    return rounds->compound->results.items;
}

static void add_chunks(Culler *c, Builder *b, CulledLoop *culled) {
    Node *together = ask_warp(b, IR_WHOLE_WARP, SCALAR_BOOL, NULL);
    Node *trusted = enclose_inputs(c, b, together),
         **first = IR_SCRATCH(c->module, Node *, c->state.count);
    for (unsigned i = 0; i < c->state.count; i++)
        first[i] = c->loop->operands[c->state.items[i]->index];
    culled->chunks = add_loop(c, b, integer(c, 0), first, c->state.count);
    Node *const *own = culled->chunks->compound->parameters.items;
    Builder inside = ir_inside(b, culled->chunks, 0);
    enclose_state(c, &inside, together, own + 1);
    Node *pending =
        ir_select(&inside, trusted, add_vote(c, &inside, culled, together), integer(c, -1));
    Node *const *state = add_rounds(c, &inside, culled, pending);
    add_repeat(&inside, culled->chunks, ir_binary(&inside, IR_ADD, own[0], integer(c, IR_LANES)),
               state);
}

CulledLoop ir_add_culled_copy(Culler *c, Node *loop) {
    Module *module = c->module;
    c->loop = loop;
    c->cloner.clones = IR_NOTES(module, module->entry, Node *);
    c->of = IR_NOTES(module, module->entry, Enclosed);
    c->tables = IR_NOTES(module, module->entry, IrTable *);
    ir_spend(module, module->entry->nodes.count);
    /* A warp's pixels must all stay in the loop for each vote. */
    if (c->dependence[loop->id] & (ON_PATH | ~(ON_UNIFORMS | ir_round_bit(loop))) ||
        !sort_parameters(c))
        return (CulledLoop){0};
    Builder b = ir_before(module, loop);
    Node *yes = ir_number(module, SCALAR_BOOL, 1);
    CulledLoop culled = {.choice = ir_add_compound(&b, IR_IF, &yes, 1)};
    Builder new = ir_inside(&b, culled.choice, 0), old = ir_inside(&b, culled.choice, 1);
    add_chunks(c, &new, &culled);
    if (!culled.test) {
        ir_remove(culled.choice);
        return (CulledLoop){0};
    }
    NodeList results = loop->compound->results;
    FOR_EACH (result, results) {
        ir_add_result(module, culled.chunks, (*result)->type);
        ir_hand_over(module, *result, ir_add_result(module, culled.choice, (*result)->type));
    }
    ir_add_jump(&new, IR_EXIT, culled.choice, culled.chunks->compound->results.items,
                results.count);
    ir_move(loop, old.block, NULL);
    ir_add_jump(&old, IR_EXIT, culled.choice, results.items, results.count);
    return culled;
}

/* Skips costly operands that cannot win. In `max(0, cheap + 0.5 * noise)`, the noise's range gives
 * a bound on the sum that is cheap to work out, and where that bound is below zero the result is
 * known.
 *
 * A bound repeats the sum's own operations, with a constant for each costly term. Rounding never
 * changes the order of two numbers, so the sum is within its bound exactly, or else is NaN. Only
 * results that NaN also gives are taken from a bound. With several terms there is a test before
 * each. */
#include "translator/ir/passes/passes.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TERMS = 12, DEEPEST = 24, MOST_STEPS = 2000000 };

/* In instructions. */
static const double least_term = 10, least_saving = 20, cost_of_branch = 3;
/* A warp skips only where all its pixels do. */
static const double coherence = 0.8;

typedef struct Test {
    Node *skips;
    double saving, cost; /* each time that it runs */
} Test;

typedef struct Candidate {
    Node *decider;  /* a minimum, a maximum, a saturation or a comparison */
    Node *branch;   /* the if that alone uses a comparison, and needs its operands too; or NULL */
    Node *fallback; /* the decider's value where the costly operand loses */
    Test tests[MOST_TERMS];
    unsigned test_count;
} Candidate;

typedef struct Bounder {
    Builder b;
    const Ranges *ranges;
    Uses uses;
    double runs;    /* of the decider */
    unsigned known; /* the terms up to this id are worked out, and not bounded */
    unsigned first; /* the lowest id of a term that was bounded */
    NodeList kept;  /* what the bound is made from */
    double cost;    /* of the bound */
    LIST(Candidate) candidates;
} Bounder;

/* ---- Bounds ---- */

static Node *bound(Bounder *g, Node *value, bool upper, unsigned depth);

/* 1 or -1 if a factor keeps or turns the order of what it multiplies; otherwise 0. */
static int sign_of(const Bounder *g, const Node *factor) {
    Interval range = ir_range(g->ranges, factor);
    if (factor->op == IR_DIVISOR)
        return range.low > 0 ? 1 : range.high < 0 ? -1 : 0;
    return range.low >= 0 ? 1 : range.high <= 0 ? -1 : 0;
}

/* Which way the node moves as one of its operands rises; 0 if that is not known. A minimum gives
 * the other operand in place of NaN, which only a lower bound allows for; likewise the others. */
static int slope(const Bounder *g, const Node *node, unsigned index, bool upper) {
    bool may_be_nan = ir_range(g->ranges, node->operands[index]).nan;
    switch (node->op) {
    case IR_ADD: return 1;
    case IR_SUB: return index ? -1 : 1;
    case IR_NEG: return -1;
    case IR_MUL: return sign_of(g, node->operands[!index]);
    case IR_QUOTIENT: return index ? 0 : sign_of(g, node->operands[1]);
    case IR_MIN: return !upper || !may_be_nan;
    case IR_MAX:
    case IR_SATURATE: return upper || !may_be_nan;
    default: return 0;
    }
}

/* The range of an interpolation is narrower than its terms' ranges show. */
static bool is_tighter_than_parts(const Bounder *g, const Node *node) {
    if (node->op != IR_ADD)
        return false;
    Interval own = ir_range(g->ranges, node), a = ir_range(g->ranges, node->operands[0]),
             b = ir_range(g->ranges, node->operands[1]);
    return own.high - own.low < 0.95 * (a.high - a.low + b.high - b.low);
}

static Node *bound_by_operands(Bounder *g, Node *node, bool upper, unsigned depth) {
    Node *operands[IR_MAX_ARITY] = {0};
    bool any = false;
    for (unsigned i = 0; i < node->count; i++) {
        /* The sign of a bounded factor's bound is not known. */
        int way = any && node->op == IR_MUL ? 0 : slope(g, node, i, upper);
        operands[i] = way ? bound(g, node->operands[i], upper == (way > 0), depth + 1) : NULL;
        any |= operands[i] != NULL;
    }
    for (unsigned i = 0; any && i < node->count; i++)
        if (!operands[i]) {
            operands[i] = node->operands[i];
            PUSH(g->b.module->scratch, g->kept, operands[i]);
        }
    Node *result = any ? ir_operation(&g->b, node->op, node->type, operands, node->count) : NULL;
    g->cost += result && !ir_is_constant(result);
    return result;
}

/* NULL where the value is best worked out itself. */
static Node *bound(Bounder *g, Node *value, bool upper, unsigned depth) {
    g->uses.steps++;
    if (value->id <= g->known || !ir_is_released(&g->uses, value) || depth > DEEPEST ||
        g->uses.shares[value->id] < least_term * g->runs || g->uses.steps > MOST_STEPS)
        return NULL;
    Interval range = ir_range(g->ranges, value);
    double limit = upper ? range.high : range.low;
    /* One factor's bound is no use if the other is as costly. */
    bool whole = isfinite(limit) && (is_tighter_than_parts(g, value) ||
                                     (value->op == IR_MUL && !ir_is_constant(value->operands[1]) &&
                                      ir_is_released(&g->uses, value->operands[0]) &&
                                      ir_is_released(&g->uses, value->operands[1]) &&
                                      isfinite(range.high - range.low)));
    Node *result =
        ir_has(value, TRAIT_PURE) && !whole ? bound_by_operands(g, value, upper, depth) : NULL;
    if (result || !isfinite(limit))
        return result;
    float rounded = (float)limit;
    if (upper ? rounded < limit : rounded > limit)
        rounded = nextafterf(rounded, upper ? INFINITY : -INFINITY);
    g->first = value->id < g->first ? value->id : g->first;
    return ir_number(g->b.module, SCALAR_FLOAT, rounded);
}

/* ---- Tests ---- */

/* Lets go of all that a skipping pixel does not need, and returns the work that dies. */
static double release(Bounder *g, const Candidate *c) {
    double inside = 0;
    if (c->branch)
        inside =
            ir_release_operands(&g->uses, c->branch->id + 1, ir_block(c->branch, 1)->first->id);
    return inside + ir_release_operands(&g->uses, c->decider->id, c->decider->id + 1);
}

/* Adds the test that bounds all terms that are not yet known. Returns false if there are none. */
static bool add_test(Bounder *g, Candidate *c, Node *costly, Node *rival, bool upper) {
    g->kept.count = 0;
    g->first = UINT32_MAX;
    g->cost = 1;
    ir_hold(&g->uses, rival);
    release(g, c);
    Node *limit = bound(g, costly, upper, 0);
    ir_end_trial(&g->uses);
    if (!limit)
        return false;
    ir_hold(&g->uses, rival);
    FOR_EACH (kept, g->kept)
        ir_hold(&g->uses, *kept);
    double saving = release(g, c) / g->runs;
    ir_end_trial(&g->uses);
    Opcode order = c->decider->op == IR_LESS_EQUAL ? IR_LESS : IR_LESS_EQUAL;
    Node *skips =
        upper ? ir_binary(&g->b, order, limit, rival) : ir_binary(&g->b, order, rival, limit);
    if (saving >= least_saving && !ir_is_constant(skips))
        c->tests[c->test_count++] = (Test){skips, saving, g->cost + cost_of_branch};
    g->known = g->first;
    return saving >= least_saving;
}

static bool has_idle_else(const Node *branch) {
    const Node *first = ir_block(branch, 1)->first;
    return first->op == IR_EXIT && first->target == branch;
}

static void consider(Bounder *g, Node *decider, unsigned side) {
    Module *module = g->b.module;
    Node *costly = decider->operands[side], *next = decider->next;
    bool compares = ir_has(decider, TRAIT_COMPARES);
    Node *rival =
        decider->count > 1 ? decider->operands[!side] : ir_number(module, SCALAR_FLOAT, 0);
    Candidate c = {.decider = decider,
                   .fallback = compares ? ir_number(module, SCALAR_BOOL, 0) : rival};
    if (next->op == IR_IF && next->operands[0] == decider && g->uses.counts[decider->id] == 1 &&
        has_idle_else(next))
        c.branch = next;
    g->b = ir_before(module, decider);
    g->runs = g->uses.profile[decider->id].runs;
    g->known = 0;
    bool upper = compares ? side == 1 : decider->op != IR_MIN;
    while (c.test_count < MOST_TERMS && add_test(g, &c, costly, rival, upper))
        continue;
    if (c.test_count)
        PUSH(module->scratch, g->candidates, c);
}

static void find_candidates(Bounder *g, const Routine *routine) {
    FOR_EACH_ID (node, routine) {
        bool decides = node->op == IR_MIN || node->op == IR_MAX || node->op == IR_SATURATE ||
                       node->op == IR_LESS || node->op == IR_LESS_EQUAL;
        double runs = g->uses.profile[node->id].runs;
        for (unsigned side = 0; decides && runs && side < node->count; side++)
            if (node->operands[side]->type == SCALAR_FLOAT && g->uses.steps < MOST_STEPS &&
                g->uses.shares[node->operands[side]->id] >= least_saving * runs)
                consider(g, node, side);
    }
}

/* ---- Guards ---- */

/* Drops the tests that do not pay, and returns the gain of the rest. Each test skips at least the
 * pixels that those before it do. */
static double choose_tests(Candidate *c, const Observation *profile) {
    double skipped = 0, gain = 0;
    unsigned kept = 0;
    for (unsigned i = 0; i < c->test_count; i++) {
        const Observation *seen = &profile[c->tests[i].skips->id];
        double share = seen->runs ? 1 - seen->zeros / seen->runs : 0;
        double own =
            coherence * (share - skipped) * c->tests[i].saving - (1 - skipped) * c->tests[i].cost;
        if (own < cost_of_branch)
            continue;
        c->tests[kept++] = c->tests[i];
        skipped = share;
        gain += own;
    }
    c->test_count = kept;
    return gain;
}

/* Makes `if (c) A else B` into `if (!skips) { if (c) A; B } else B`, where B only passes values. */
static void add_outer_test(Module *module, Node *branch, Node *skips) {
    Builder b = ir_before(module, branch);
    Node *needed = ir_unary(&b, IR_NOT, skips), *first = ir_block(branch, 0)->first;
    b = (Builder){module, ir_block(branch, 0), first, branch->at};
    Node *inner = ir_add_compound(&b, IR_IF, branch->operands, 1);
    while (inner->next)
        ir_move(inner->next, ir_block(inner, 0), NULL);
    const Node *otherwise = ir_block(branch, 1)->last;
    b.before = NULL;
    ir_add_jump(&b, IR_EXIT, branch, otherwise->operands, otherwise->count);
    b = ir_inside(&b, inner, 1);
    ir_add_jump(&b, IR_EXIT, inner, NULL, 0);
    branch->operands[0] = needed;
}

static void guard(Module *module, const Candidate *c) {
    Node *branch = c->branch;
    unsigned left = c->test_count;
    if (!branch) {
        Builder b = ir_before(module, c->decider);
        Node *needed = ir_unary(&b, IR_NOT, c->tests[--left].skips);
        branch = ir_guard(&b, needed, &c->decider, &c->fallback, 1);
    }
    while (left--)
        add_outer_test(module, branch, c->tests[left].skips);
}

bool ir_skip_losers(Module *module) {
    Routine *entry = module->entry;
    Bounder g = {.b.module = module,
                 .ranges = ir_find_ranges(module, entry),
                 .uses = ir_count_uses(module, entry, ir_profile(module))};
    unsigned made = module->nodes_made;
    find_candidates(&g, entry);
    if (!g.candidates.count)
        return module->nodes_made != made;
    ir_survey(module);
    const Observation *profile = ir_profile(module);
    for (unsigned i = 0; i < g.candidates.count; i++) {
        Candidate *c = &g.candidates.items[i];
        double gain = choose_tests(c, profile);
        /* Both operands may be costly, but only one can be skipped. */
        if (i + 1 < g.candidates.count && c[1].decider == c->decider) {
            double other = choose_tests(&c[1], profile);
            c += other > gain;
            i++;
        }
        if (!c->test_count)
            continue;
        ir_remark(module, c->decider->at, "bounds",
                  "up to %.0f instructions are skipped where a bound decides this",
                  c->tests[0].saving);
        guard(module, c);
    }
    return true;
}

/* Skips costly operands that cannot win. In `max(0, cheap + 0.5 * noise)`, the noise's range gives
 * a bound on the sum that is cheap to work out, and where that bound is below zero the result is
 * known.
 *
 * The value is within its bound, or else is NaN, so only results that NaN also gives are taken from
 * a bound. With several terms there is a test before each. */
#include "translator/ir/passes/limits.h"
#include "translator/ir/passes/passes.h"

#include <math.h>

enum { MOST_TERMS = 12, MOST_STEPS = 2000000 };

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
    Limiter limiter;
    Uses uses;
    double runs; /* of the decider */
    LIST(Candidate) candidates;
} Bounder;

/* Bounding fewer terms saves less, but skips more often. The profile chooses among these. */
static const struct {
    double least_share; /* of the costly operand's work, that a term must have */
    bool one_sided;
} ways[] = {{0.15, false}, {0.04, false}, {0.04, true}};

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
    Limiter *l = &g->limiter;
    ir_hold(&g->uses, rival);
    release(g, c);
    Node *limit = ir_make_bound(l, costly, upper);
    ir_end_trial(&g->uses);
    if (!limit)
        return false;
    ir_hold(&g->uses, rival);
    FOR_EACH (kept, l->kept)
        ir_hold(&g->uses, *kept);
    double saving = release(g, c) / g->runs;
    ir_end_trial(&g->uses);
    Opcode order = c->decider->op == IR_LESS_EQUAL ? IR_LESS : IR_LESS_EQUAL;
    Node *skips =
        upper ? ir_binary(&l->b, order, limit, rival) : ir_binary(&l->b, order, rival, limit);
    if (saving >= least_saving && !ir_is_constant(skips))
        c->tests[c->test_count++] = (Test){skips, saving, l->cost + 1 + cost_of_branch};
    l->known = l->first;
    return saving >= least_saving;
}

static bool has_idle_else(const Node *branch) {
    const Node *first = ir_block(branch, 1)->first;
    return first->op == IR_EXIT && first->target == branch;
}

static void consider(Bounder *g, Node *decider, unsigned side) {
    Module *module = g->uses.module;
    Node *costly = decider->operands[side], *next = decider->next;
    bool compares = ir_has(decider, TRAIT_COMPARES);
    Node *rival =
        decider->count > 1 ? decider->operands[!side] : ir_number(module, SCALAR_FLOAT, 0);
    Candidate c = {.decider = decider,
                   .fallback = compares ? ir_number(module, SCALAR_BOOL, 0) : rival};
    if (next->op == IR_IF && next->operands[0] == decider && g->uses.counts[decider->id] == 1 &&
        has_idle_else(next))
        c.branch = next;
    g->limiter.b = ir_before(module, decider);
    g->runs = g->uses.profile[decider->id].runs;
    bool upper = compares ? side == 1 : decider->op != IR_MIN;
    for (unsigned i = 0; i < COUNT_OF(ways); i++) {
        g->limiter.known = c.test_count = 0;
        g->limiter.one_sided = ways[i].one_sided;
        g->limiter.least_work =
            fmax(least_term * g->runs, ways[i].least_share * g->uses.shares[costly->id]);
        while (c.test_count < MOST_TERMS && g->uses.steps < MOST_STEPS &&
               add_test(g, &c, costly, rival, upper))
            continue;
        if (c.test_count)
            PUSH(module->scratch, g->candidates, c);
    }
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
    Bounder g = {.limiter = {.ranges = ir_find_ranges(module, entry),
                             .uses = &g.uses,
                             .limits = IR_NOTES(module, entry, Limits)},
                 .uses = ir_count_uses(module, ir_find_dependence(module, entry))};
    unsigned made = module->nodes_made;
    find_candidates(&g, entry);
    if (!g.candidates.count)
        return module->nodes_made != made;
    ir_survey(module);
    const Observation *profile = ir_profile(module);
    for (unsigned i = 0; i < g.candidates.count;) {
        Candidate *c = &g.candidates.items[i];
        const Node *decider = c->decider;
        /* Both operands may be costly, but only one can be skipped, and in one way. */
        for (double best = 0; i < g.candidates.count && g.candidates.items[i].decider == decider;
             i++) {
            double gain = choose_tests(&g.candidates.items[i], profile);
            c = gain > best ? &g.candidates.items[i] : c;
            best = fmax(best, gain);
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

/* Stops repeating work whose result no longer changes. A march with no `break` ends up standing
 * still, at a surface or at infinity, and from then on each round repeats the one before.
 *
 * A loop's state is a set of its parameters whose next values follow from that set alone. Once a
 * round gives them the same bits again, all that follows from them is fixed too. The loop is then
 * left for a second one, which has only the rest: its counters, and its sums. */
#include "translator/ir/passes/passes.h"

#include <string.h>

enum { MOST_PARAMETERS = 64, MOST_STATES = 6, LARGEST_STATE = 8, MOST_COPIED = 300 };

/* In instructions. The pixels of a warp come to rest at much the same time. */
static const double cost_of_branch = 2, coherence = 0.8;
static const double fewest_rounds = 8, least_gain = 0.04; /* as a share of the loop's work */

/* A bit for each of the loop's parameters. */
typedef uint64_t ParameterSet;

typedef struct State {
    ParameterSet parameters;
    Node *is_steady;
    double work; /* of a round, that follows from the state alone */
    double cost; /* of the test */
} State;

typedef struct Candidate {
    Node *loop;
    State states[MOST_STATES];
    unsigned state_count;
    double work; /* of a round */
} Candidate;

typedef struct Steadier {
    Module *module;
    ParameterSet *needs; /* by id; what is inside a region has the region's */
    Cloner cloner;
} Steadier;

/* ---- States ---- */

static ParameterSet needs_of(const Steadier *s, const Node *loop, Node *value) {
    if (ir_home(value) != ir_block(loop, 0))
        return 0;
    return value->op == IR_PARAMETER ? 1ULL << value->index : s->needs[ir_source(value)->id];
}

/* An arm that leaves the loop has not run so far, so it needs nothing unless its condition does. */
static void find_needs(Steadier *s, const Node *loop) {
    for (const Node *node = ir_block(loop, 0)->first; node; node = node->next) {
        int leaving = ir_leaving_arm(node);
        bool only_leaves = leaving >= 0 && !node->compound->results.count &&
                           ir_block(node, !leaving)->first->op == IR_EXIT;
        ParameterSet needs = 0;
        for (unsigned id = node->id; id < (only_leaves ? node->id + 1 : ir_end(node)); id++) {
            const Node *user = s->module->entry->nodes.items[id];
            for (unsigned i = 0; i < user->count; i++)
                needs |= needs_of(s, loop, user->operands[i]);
        }
        for (unsigned id = node->id; id < ir_end(node); id++)
            s->needs[id] = node->next ? needs : ~0ULL;
    }
    ir_spend(s->module, ir_end(loop) - loop->id);
}

static bool has(ParameterSet set, const Node *parameter) {
    return set >> parameter->index & 1;
}

/* The least state that holds these parameters. */
static ParameterSet closure(const Steadier *s, const Node *loop, ParameterSet set) {
    for (ParameterSet before = 0; set != before;) {
        before = set;
        FOR_EACH (each, loop->compound->parameters)
            set |=
                has(set, *each) ? needs_of(s, loop, ir_repeat(loop)->operands[(*each)->index]) : 0;
    }
    return set;
}

static bool can_be_steady(Module *module, const Node *loop, ParameterSet set) {
    FOR_EACH (each, loop->compound->parameters)
        if (has(set, *each) && ((*each)->type == SCALAR_DOUBLE || ir_stride(module, *each)))
            return false;
    return set && __builtin_popcountll(set) <= LARGEST_STATE;
}

/* The work that follows from the state alone; 0 if the rest is long, or could never end. */
static double fixed_work(const Steadier *s, const Uses *uses, const Node *loop, ParameterSet set) {
    double work = 0;
    unsigned copied = 0, effects = 0;
    for (const Node *node = ir_block(loop, 0)->first; node->next; node = node->next)
        if (s->needs[node->id] & ~set) {
            copied += ir_end(node) - node->id;
            effects |= ir_effects(node);
        } else {
            work += ir_own_work(uses, node);
        }
    return copied <= MOST_COPIED && effects & EFFECT_ESCAPES ? work : 0;
}

/* As bits, so that NaN is steady and the zeros differ. */
static Node *bits_of(Builder *b, Node *value) {
    return value->type == SCALAR_FLOAT ? ir_operation(b, IR_BIT_CAST, SCALAR_UINT, &value, 1)
                                       : value;
}

static void add_comparison(Module *module, const Node *loop, State *state) {
    Node *repeat = ir_repeat(loop);
    Builder b = ir_before(module, repeat);
    state->is_steady = ir_number(module, SCALAR_BOOL, 1);
    state->cost = cost_of_branch + __builtin_popcountll(state->parameters);
    FOR_EACH (each, loop->compound->parameters)
        if (has(state->parameters, *each))
            state->is_steady = ir_binary(&b, IR_AND, state->is_steady,
                                         ir_binary(&b, IR_EQUAL, bits_of(&b, *each),
                                                   bits_of(&b, repeat->operands[(*each)->index])));
}

/* The condition of the if or select that gives a parameter its next value, if that arm of it keeps
 * the parameter as it is; otherwise NULL. */
static Node *idle_condition(const Node *parameter, unsigned arm) {
    const Node *next = ir_repeat(parameter->owner)->operands[parameter->index];
    if (next->op == IR_SELECT)
        return next->operands[1 + arm] == parameter ? next->operands[0] : NULL;
    if (next->op != IR_RESULT || next->owner->op != IR_IF)
        return NULL;
    const Node *exit = ir_block(next->owner, arm)->first;
    bool keeps = exit->op == IR_EXIT && exit->target == next->owner &&
                 exit->operands[next->index] == parameter;
    return keeps ? next->owner->operands[0] : NULL;
}

/* `for (...) if (unfinished) {...}` already has a test. Returns false for any other loop. */
static bool add_idleness(Module *module, const Node *loop, State *state, unsigned arm) {
    Node *condition = NULL;
    FOR_EACH (each, loop->compound->parameters) {
        Node *own = has(state->parameters, *each) ? idle_condition(*each, arm) : condition;
        if (has(state->parameters, *each) && (!own || (condition && own != condition)))
            return false;
        condition = own;
    }
    if (!condition)
        return false;
    Builder b = ir_before(module, ir_repeat(loop));
    state->is_steady = ir_add(&b, IR_EQUAL, SCALAR_BOOL,
                              (Node *[]){condition, ir_number(module, SCALAR_BOOL, arm == 0)}, 2);
    return true;
}

/* Each is the least state that fixes one of the loop's nodes, and at least half of its work. */
static Candidate find_states(Steadier *s, const Uses *uses, Node *loop) {
    const Node *first = ir_block(loop, 0)->first;
    double rounds = uses->profile[first->id].runs;
    Candidate c = {.loop = loop, .work = ir_own_work(uses, loop) / rounds};
    ParameterSet tried[MOST_PARAMETERS] = {0};
    unsigned count = 0;
    find_needs(s, loop);
    for (const Node *node = first;
         node->next && count < MOST_PARAMETERS && c.state_count < MOST_STATES; node = node->next) {
        ParameterSet set = tried[count] = closure(s, loop, s->needs[node->id]);
        unsigned at = 0;
        while (tried[at] != set)
            at++;
        if (at < count)
            continue;
        count++;
        double work =
            can_be_steady(s->module, loop, set) ? fixed_work(s, uses, loop, set) / rounds : 0;
        if (2 * work > c.work)
            c.states[c.state_count++] = (State){.parameters = set, .work = work};
    }
    return c;
}

static bool may_be_split(const Node *node, const Observation *profile) {
    return node->op == IR_LOOP && ir_repeat(node) && node->compound->exits.count &&
           node->compound->parameters.count <= MOST_PARAMETERS &&
           !(node->compound->effects & (EFFECT_WRITES | EFFECT_PRINTS | EFFECT_QUAD)) &&
           profile[ir_repeat(node)->id].runs > fewest_rounds * profile[node->id].runs;
}

/* NULL if none pays. */
static const State *best_state(const Candidate *c, const Observation *profile) {
    const State *best = NULL;
    double best_gain = least_gain * c->work;
    for (const State *state = c->states; state < c->states + c->state_count; state++) {
        const Observation *seen = &profile[state->is_steady->id];
        double share = seen->runs ? 1 - seen->zeros / seen->runs : 0;
        /* What is skipped is at least a round's test. */
        double gain =
            coherence * share * (state->work + cost_of_branch) - (1 - share) * state->cost;
        if (gain > best_gain) {
            best = state;
            best_gain = gain;
        }
    }
    return best;
}

/* ---- Splitting ---- */

/* What the second loop takes from the first: that it is to run, the fixed values that it uses, and
 * its parameters' first values. */
static NodeList handed_on(Steadier *s, const Node *loop, ParameterSet set) {
    NodeList values = {0};
    PUSH(s->module->scratch, values, ir_number(s->module, SCALAR_BOOL, 1));
    for (unsigned id = loop->id + 1; id < ir_end(loop); id++) {
        const Node *user = s->module->entry->nodes.items[id];
        for (unsigned i = 0; s->needs[id] & ~set && i < user->count; i++) {
            Node *value = user->operands[i];
            if (ir_home(value) == ir_block(loop, 0) && !s->cloner.clones[value->id] &&
                (user == ir_repeat(loop) || !(needs_of(s, loop, value) & ~set))) {
                s->cloner.clones[value->id] = value;
                PUSH(s->module->scratch, values, value);
            }
        }
    }
    return values;
}

static Node *add_second_loop(Steadier *s, Builder *b, const Node *loop, ParameterSet set) {
    Node *second = s->cloner.clones[loop->id] =
        ir_add_compound(b, IR_LOOP, ir_repeat(loop)->operands, loop->count);
    for (unsigned i = 0; i < loop->count; i++)
        second->operands[i] = ir_clone_of(&s->cloner, second->operands[i]);
    second->compound->rounds = loop->compound->rounds;
    second->compound->usual_rounds = loop->compound->usual_rounds;
    FOR_EACH (each, loop->compound->parameters) {
        Node *parameter = ir_add_parameter(s->module, second, (*each)->type);
        if (!has(set, *each))
            s->cloner.clones[(*each)->id] = parameter;
    }
    Builder inside = ir_inside(b, second, 0);
    for (Node *node = ir_block(loop, 0)->first; node; node = node->next)
        if (s->needs[node->id] & ~set)
            ir_clone(&s->cloner, &inside, node);
    return second;
}

static Node **zeros_for(Module *module, Node *const *values, unsigned count) {
    Node **zeros = IR_SCRATCH(module, Node *, count);
    for (unsigned i = 0; i < count; i++)
        zeros[i] = ir_number(module, values[i]->type, 0);
    return zeros;
}

/* The second loop follows the first, and is not inside it, so that a warp runs it only once. */
static void split(Steadier *s, Node *loop, const State *state) {
    Module *module = s->module;
    NodeList *results = &loop->compound->results, values = handed_on(s, loop, state->parameters);
    unsigned own = results->count;
    for (unsigned i = 0; i < values.count; i++) {
        Node *result = ir_add_result(module, loop, values.items[i]->type);
        if (i > 0)
            s->cloner.clones[values.items[i]->id] = result;
    }
    Builder b = ir_before(module, loop->next);
    Node *branch = ir_add_compound(&b, IR_IF, results->items + own, 1);
    Builder goes_on = ir_inside(&b, branch, 0), has_ended = ir_inside(&b, branch, 1);
    Node *second = add_second_loop(s, &goes_on, loop, state->parameters);
    for (unsigned i = 0; i < own; i++) {
        ir_add_result(module, second, results->items[i]->type);
        ir_hand_over(module, results->items[i],
                     ir_add_result(module, branch, results->items[i]->type));
    }
    ir_add_jump(&goes_on, IR_EXIT, branch, second->compound->results.items, own);
    ir_add_jump(&has_ended, IR_EXIT, branch, results->items, own);

    Node **passed = zeros_for(module, results->items, results->count);
    FOR_EACH (exit, loop->compound->exits)
        ir_add_operands(module, *exit, passed + own, values.count);
    memcpy((void *)(passed + own), (void *)values.items, values.count * sizeof *passed);
    b = ir_before(module, ir_repeat(loop));
    ir_exit_if(&b, state->is_steady, loop, passed, results->count);
}

static Steadier start(Module *module) {
    return (Steadier){module,
                      IR_NOTES(module, module->entry, ParameterSet),
                      {IR_NOTES(module, module->entry, Node *)}};
}

bool ir_leave_steady_loops(Module *module) {
    const Observation *profile = ir_profile(module);
    Steadier s = start(module);
    Uses uses = {.routine = module->entry, .profile = profile};
    LIST(Candidate) candidates = {0};
    FOR_EACH_ID (node, module->entry) {
        Candidate c = may_be_split(node, profile) ? find_states(&s, &uses, node) : (Candidate){0};
        if (c.state_count)
            PUSH(module->scratch, candidates, c);
    }
    if (!candidates.count)
        return false;
    FOR_EACH (c, candidates)
        for (State *state = c->states; state < c->states + c->state_count; state++)
            if (!add_idleness(module, c->loop, state, 0) &&
                !add_idleness(module, c->loop, state, 1))
                add_comparison(module, c->loop, state);
    ir_survey(module);
    profile = ir_profile(module);
    s = start(module);
    unsigned done = 0;
    FOR_EACH (c, candidates) {
        const State *state = c->loop->id >= done ? best_state(c, profile) : NULL;
        if (!state)
            continue;
        ir_remark(module, c->loop->at, "steady",
                  "%.0f instructions a round are skipped once their result stops changing",
                  state->work);
        find_needs(&s, c->loop);
        split(&s, c->loop, state);
        done = ir_end(c->loop);
    }
    return true;
}

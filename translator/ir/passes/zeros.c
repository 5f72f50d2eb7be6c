/* Skips the other factor of a zero, and the arm of a select that is not taken. The components of a
 * vector share their work, so those with one factor or one condition go under one if. */
#include "translator/ir/passes/passes.h"

#include <math.h>

enum {
    MOST_MEMBERS = 16,
    LONGEST_GROUP = 96,
    MOST_CHECKED = 8,
    DEEPEST = 400,
    MOST_STEPS = 2000000
};

/* In instructions. */
static const double cost_of_branch = 4, least_gain = 4;
/* A warp skips only where all its pixels do. */
static const double coherence = 0.8;
/* A value that is checked to be finite is in fact checked against this. */
static const double largest_checked = 1e6;

typedef struct Group {
    Node *key; /* the factor, or the condition */
    unsigned count;
    Node *members[MOST_MEMBERS];  /* selects, products, or the sums that products are fused with */
    Node *products[MOST_MEMBERS]; /* of a factor */
    NodeList checked;             /* the other factors are finite if these are */
    double saving;
} Group;

typedef struct Assumption {
    const Node *node;
    Interval before;
} Assumption;

typedef struct Skipper {
    Module *module;
    Ranges *ranges;
    Uses uses;
    LIST(Assumption) assumptions;
    bool *follows; /* by id: it depends on a member of the group */
} Skipper;

/* ---- Groups ---- */

static Node *other_factor(const Node *product, const Node *key) {
    return product->operands[product->operands[0] == key];
}

/* The product and its sum are kept together, since parting them would round the product. */
static Node *fused_sum(const Skipper *s, Node *product) {
    for (Node *sum = product->next; s->uses.counts[product->id] == 1 && sum; sum = sum->next) {
        if (!ir_has(sum, TRAIT_PURE) || sum->id > product->id + LONGEST_GROUP)
            break;
        if ((sum->op == IR_ADD && sum->operands[0] == product) ||
            ((sum->op == IR_ADD || sum->op == IR_SUB) && sum->operands[1] == product))
            return sum;
    }
    return product;
}

static bool has_key(const Node *node, Opcode op, const Node *key) {
    return node->op == op &&
           (node->operands[0] == key || (op == IR_MUL && node->operands[1] == key));
}

static bool follows_group(const Skipper *s, const Node *node) {
    bool follows = false;
    for (unsigned i = 0; i < node->count; i++)
        follows |= s->follows[node->operands[i]->id];
    return follows;
}

/* Takes the members that follow the first closely, and need nothing from each other. */
static void gather(Skipper *s, Group *group, Node *first) {
    Node *node = first;
    for (; ir_has(node, TRAIT_PURE) && node->id < first->id + LONGEST_GROUP; node = node->next) {
        s->follows[node->id] = follows_group(s, node);
        if (!has_key(node, first->op, group->key) || s->follows[node->id] ||
            group->count == MOST_MEMBERS)
            continue;
        s->follows[node->id] = true;
        group->products[group->count] = node;
        group->members[group->count++] = node;
    }
    for (unsigned i = 0; first->op == IR_MUL && i < group->count; i++) {
        Node *sum = fused_sum(s, group->products[i]);
        const Node *addend = sum->operands[sum->operands[0] == group->products[i]];
        if (sum->id < node->id && !s->follows[addend->id])
            group->members[i] = sum;
    }
    for (Node *each = first; each != node; each = each->next)
        s->follows[each->id] = false;
}

/* ---- Finite factors ---- */

static bool is_finite(Interval range) {
    return !range.nan && isfinite(range.high - range.low);
}

static void assume(Skipper *s, const Node *node, Interval range) {
    PUSH(s->module->scratch, s->assumptions, (Assumption){node, ir_range(s->ranges, node)});
    ir_set_range(s->ranges, node, range);
}

static void forget_assumptions(Skipper *s, unsigned mark) {
    while (s->assumptions.count > mark) {
        Assumption last = s->assumptions.items[--s->assumptions.count];
        ir_set_range(s->ranges, last.node, last.before);
    }
}

/* Shows that a value is finite, given its operands, or else adds it to those that are checked. */
static void make_finite(Skipper *s, Group *group, Node *value, unsigned depth) {
    Interval range = ir_range(s->ranges, value);
    if (is_finite(range) || ++s->uses.steps > MOST_STEPS)
        return;
    unsigned checked = group->checked.count, mark = s->assumptions.count;
    bool skippable = ir_is_released(&s->uses, value) || value->op == IR_DIVISOR;
    if (ir_has(value, TRAIT_PURE) && value->op != IR_UNIFORM && skippable && depth < DEEPEST) {
        for (unsigned i = 0; i < value->count; i++)
            make_finite(s, group, value->operands[i], depth + 1);
        Interval given = ir_range_from_operands(s->ranges, value);
        if (is_finite(given)) {
            assume(s, value, given);
            return;
        }
    }
    forget_assumptions(s, mark);
    group->checked.count = checked;
    if (value->type != SCALAR_FLOAT || value->op == IR_DIVISOR || ir_is_constant(value))
        return;
    PUSH(s->module->scratch, group->checked, value);
    assume(s, value,
           (Interval){fmax(range.low, -largest_checked), fmin(range.high, largest_checked), false,
                      range.whole});
}

static double release_factors(Skipper *s, const Group *group) {
    double work = 0;
    for (unsigned i = 0; i < group->count; i++)
        work += ir_release(&s->uses, other_factor(group->products[i], group->key));
    return work;
}

static double gain_of_zero(Skipper *s, Group *group, double runs, double share) {
    bool finite =
        coherence * share * release_factors(s, group) > runs * (cost_of_branch + least_gain);
    for (unsigned i = 0; finite && i < group->count; i++) {
        Node *factor = other_factor(group->products[i], group->key);
        make_finite(s, group, factor, 0);
        finite = is_finite(ir_range(s->ranges, factor));
    }
    forget_assumptions(s, 0);
    ir_end_trial(&s->uses);
    if (!finite || group->checked.count > MOST_CHECKED)
        return 0;
    FOR_EACH (checked, group->checked)
        ir_hold(&s->uses, *checked);
    group->saving = release_factors(s, group) / runs + group->count;
    ir_end_trial(&s->uses);
    return coherence * share * group->saving - cost_of_branch - group->checked.count;
}

static double gain_of_selects(Skipper *s, Group *group, double runs, double share_false) {
    double gain = -cost_of_branch;
    for (unsigned arm = 1; arm <= 2; arm++) {
        double saving = 0;
        for (unsigned i = 0; i < group->count; i++)
            saving += ir_release(&s->uses, group->members[i]->operands[arm]) / runs;
        ir_end_trial(&s->uses);
        gain += coherence * (arm == 1 ? share_false : 1 - share_false) * saving;
        group->saving = fmax(group->saving, saving);
    }
    return gain;
}

/* ---- Guards ---- */

static Node *last_member(const Group *group) {
    Node *last = group->members[0];
    for (unsigned i = 1; i < group->count; i++)
        last = group->members[i]->id > last->id ? group->members[i] : last;
    return last;
}

/* The if goes where the last member is, so what uses the earlier ones moves past it. */
static Builder make_room(Skipper *s, const Group *group) {
    Node *last = last_member(group), *end = last->next;
    for (unsigned i = 0; i < group->count; i++)
        s->follows[group->members[i]->id] = true;
    for (Node *node = group->products[0], *next; node != last; node = next) {
        next = node->next;
        if (!s->follows[node->id] && (s->follows[node->id] = follows_group(s, node)))
            ir_move(node, node->block, end);
    }
    for (unsigned id = group->products[0]->id; id <= last->id; id++)
        s->follows[id] = false;
    return ir_before(s->module, last);
}

static void guard_products(Builder *b, const Group *group) {
    Node *zero = ir_number(b->module, SCALAR_FLOAT, 0), *size = zero, *fallbacks[MOST_MEMBERS];
    FOR_EACH (checked, group->checked)
        size = ir_binary(b, IR_ADD, size, ir_unary(b, IR_ABS, *checked));
    Node *finite = ir_binary(b, IR_LESS, size, ir_number(b->module, SCALAR_FLOAT, largest_checked));
    Node *skips = ir_binary(b, IR_AND, ir_binary(b, IR_EQUAL, group->key, zero), finite);
    for (unsigned i = 0; i < group->count; i++) {
        const Node *sum = group->members[i], *product = group->products[i];
        fallbacks[i] = sum == product ? zero : sum->operands[sum->operands[0] == product];
    }
    ir_guard(b, ir_unary(b, IR_NOT, skips), group->members, fallbacks, group->count);
}

static void guard_selects(Builder *b, const Group *group) {
    Node *fallbacks[MOST_MEMBERS];
    for (unsigned i = 0; i < group->count; i++) {
        Node *select = group->members[i];
        fallbacks[i] = select->operands[2];
        /* Under the if, it is its first arm. */
        select->operands[0] = ir_number(b->module, SCALAR_BOOL, 1);
    }
    ir_guard(b, group->key, group->members, fallbacks, group->count);
}

/* The best group that starts at a node; it has no members if none pays. */
static Group choose_group(Skipper *s, Node *node) {
    Group best = {0};
    double best_gain = least_gain, runs = s->uses.profile[node->id].runs;
    unsigned keys = node->op == IR_SELECT                              ? 1
                    : node->op == IR_MUL && node->type == SCALAR_FLOAT ? 2
                                                                       : 0;
    for (unsigned i = 0; runs && i < keys && s->uses.steps < MOST_STEPS; i++) {
        Group group = {.key = node->operands[i]};
        const Observation *seen = &s->uses.profile[group.key->id];
        if (!seen->runs ||
            (node->op == IR_MUL && (!seen->zeros || node->operands[!i] == group.key)))
            continue;
        gather(s, &group, node);
        double gain = (node->op == IR_MUL ? gain_of_zero : gain_of_selects)(
            s, &group, runs, seen->zeros / seen->runs);
        if (gain > best_gain) {
            best = group;
            best_gain = gain;
        }
    }
    return best;
}

bool ir_skip_unchosen(Module *module) {
    Routine *entry = module->entry;
    Skipper s = {.module = module,
                 .ranges = ir_find_ranges(module, entry),
                 .uses = ir_count_uses(module, ir_find_dependence(module, entry)),
                 .follows = IR_NOTES(module, entry, bool)};
    LIST(Group) groups = {0};
    for (unsigned id = 1; id < entry->nodes.count; id++) {
        Group group = choose_group(&s, entry->nodes.items[id]);
        if (group.count) {
            PUSH(module->scratch, groups, group);
            id = last_member(&group)->id;
        }
    }
    FOR_EACH (group, groups) {
        bool selects = group->products[0]->op == IR_SELECT;
        ir_remark(module, group->products[0]->at, "zeros",
                  selects ? "up to %.0f instructions are skipped in the arm that is not taken"
                          : "%.0f instructions are skipped where a factor here is zero",
                  group->saving);
        Builder b = make_room(&s, group);
        (selects ? guard_selects : guard_products)(&b, group);
    }
    return groups.count > 0;
}

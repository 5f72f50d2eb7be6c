/* Counts each value's uses, to find out by trial how much work would die with some of them. */
#include "translator/ir/analysis/analysis.h"

static const double tabled_share = 0.3;

/* The uses of a region's results count together, since they live and die with it. */
static unsigned *count_of(const Uses *uses, Node *value) {
    return &uses->counts[ir_source(value)->id];
}

/* The node of its array's own block that a write is, or stands in. */
static Node *writer_of(Node *write, NodeList before) {
    while (before.count && write->block != before.items[0]->block)
        write = write->block->owner;
    return write;
}

/* The work of filling a settled array is shared out among its loads. */
static void note_write(Uses *uses, Node *access) {
    unsigned place = access->array->place;
    NodeList *writers = &uses->writers[place];
    uses->filling[place] += access->op == IR_STORE ? uses->shares[access->id] : 0;
    Node *writer = writer_of(access, *writers);
    if (!writers->count || writers->items[writers->count - 1] != writer)
        PUSH(uses->module->scratch, *writers, writer);
}

Uses ir_count_uses(Module *module, const Dependence *dependence) {
    const Routine *routine = module->entry;
    Uses uses = {.module = module,
                 .routine = routine,
                 .profile = ir_profile(module),
                 .dependence = dependence,
                 .counts = IR_NOTES(module, routine, unsigned),
                 .shares = IR_NOTES(module, routine, double),
                 .writers = IR_NOTES(module, routine, NodeList),
                 .filling = IR_NOTES(module, routine, double),
                 .loads = IR_NOTES(module, routine, unsigned)};
    FOR_EACH_ID (node, routine) {
        for (unsigned i = 0; i < node->count; i++)
            ++*count_of(&uses, node->operands[i]);
        if (node->op == IR_LOAD && node->array->settled)
            uses.loads[node->array->place]++;
    }
    FOR_EACH_ID (node, routine) {
        uses.shares[node->id] = ir_own_work(&uses, ir_source(node));
        for (unsigned i = 0; i < node->count; i++)
            uses.shares[node->id] +=
                uses.shares[node->operands[i]->id] / *count_of(&uses, node->operands[i]);
        if (ir_effects(node) == EFFECT_WRITES && ir_has(node, TRAIT_ACCESSES) &&
            node->array->settled)
            note_write(&uses, node);
    }
    return uses;
}

double ir_own_work(const Uses *uses, const Node *node) {
    double work = 0;
    for (unsigned id = node->id; id < ir_end(node); id++) {
        const Node *each = uses->routine->nodes.items[id];
        Dependence on = uses->dependence ? uses->dependence[id] : ON_PATH;
        bool varies = on & ON_PATH || (on & ON_X && on & ON_Y);
        work += ir_weight(ir_cost(each)) * uses->profile[id].runs * (varies ? 1 : tabled_share);
        if (uses->counts_filling && each->op == IR_LOAD && each->array->settled)
            work += uses->filling[each->array->place] / uses->loads[each->array->place];
    }
    return work;
}

static void change(Uses *uses, Node *value, int by) {
    Node *source = ir_source(value);
    if (!source->id || source->op == IR_PARAMETER)
        return;
    uses->counts[source->id] += by;
    uses->steps++;
    bool dies = !uses->counts[source->id] && ir_is_movable(source);
    PUSH(uses->module->scratch, uses->log, (UseChange){source, by, dies});
}

void ir_hold(Uses *uses, Node *value) {
    change(uses, value, 1);
}

/* Of the nodes with these ids, the operands that come from before them. */
static void drop_operands(Uses *uses, unsigned first, unsigned end) {
    for (unsigned id = first; id < end; id++) {
        const Node *user = uses->routine->nodes.items[id];
        for (unsigned i = 0; i < user->count; i++)
            if (user->operands[i]->id < first)
                change(uses, user->operands[i], -1);
    }
    uses->steps += end - first;
}

static double bury(Uses *uses, unsigned from) {
    double work = 0;
    for (; from < uses->log.count; from++) {
        const Node *node = uses->log.items[from].node;
        if (!uses->log.items[from].dies)
            continue;
        work += ir_own_work(uses, node);
        drop_operands(uses, node->id, ir_end(node));
    }
    return work;
}

double ir_release(Uses *uses, Node *value) {
    unsigned from = uses->log.count;
    change(uses, value, -1);
    return bury(uses, from);
}

double ir_release_operands(Uses *uses, unsigned first, unsigned end) {
    unsigned from = uses->log.count;
    drop_operands(uses, first, end);
    return bury(uses, from);
}

double ir_release_all(Uses *uses, Node *value) {
    unsigned from = uses->log.count;
    if (*count_of(uses, value))
        change(uses, value, -(int)*count_of(uses, value));
    return bury(uses, from);
}

bool ir_is_released(const Uses *uses, Node *value) {
    const Node *source = ir_source(value);
    return source->id && source->op != IR_PARAMETER && !uses->counts[source->id] &&
           ir_is_movable(source);
}

void ir_end_trial(Uses *uses) {
    FOR_EACH (each, uses->log)
        uses->counts[each->node->id] -= each->by;
    uses->log.count = 0;
}

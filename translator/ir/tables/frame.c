/* Tables whose keys are known: the rounds of counted loops, and the column or the row. With no key
 * at all, a table is the values that a whole frame shares. */
#include "translator/ir/passes/passes.h"
#include "translator/ir/tables/cut.h"

enum {
    COLUMNS = 4096, /* a larger picture works out the rest for itself */
    ROWS = 2560,
    MOST_ENTRIES = 1 << 18,
    MOST_TABLES = 256,
    MOST_BYTES = 16 << 20,
    FIELDS_PER_LOAD = 4,
};

/* In instructions of the average pixel. At 1280x720, a kernel's launch takes as long as some 80. */
static const double cost_of_launch = 60, least_gain = 3, least_first_gain = 30, least_share = 0.03;
/* Each warp reads other entries of a table by line, so few are in the cache. */
static const double per_line_field = 4;
/* Filling is weighed against a picture of this size. */
static const double pixels = 1920 * 1080;
/* An entry's thread runs its loops again, and the pixels wait for it. */
static const double cost_of_round = 0.05;

typedef struct Plan {
    Node *keys[TABLE_MAX_KEYS]; /* x or y first, then loops from the inside out */
    unsigned key_count;
    double entries, gain;
    bool by_line, partial, lasting, refused;
    NodeList fields;
} Plan;

typedef struct Planner {
    Cutter cutter;
    LIST(Plan) plans;
    unsigned *plan_of; /* by id, counted from 1 */
} Planner;

static uint32_t axis_length(const Node *key) {
    return key->op == IR_LOOP ? ir_likely_rounds(key) : key->index ? ROWS : COLUMNS;
}

/* Its `entries` are 0 if the value fits in no such table. */
static Plan plan_for(const Node *value, Dependence on) {
    Plan plan = {.entries = 1, .lasting = !(on & ON_UNIFORMS), .by_line = on & (ON_X | ON_Y)};
    const Block *block = ir_home(value);
    if (on & ON_PATH || (on & ON_X && on & ON_Y) || !block)
        return (Plan){0};
    if (plan.by_line) {
        plan.partial = true;
        const Block *top = block;
        while (top->depth)
            top = top->owner->block;
        plan.keys[plan.key_count++] = top->owner->compound->parameters.items[!!(on & ON_Y)];
    }
    for (Node *loop = block->loop; loop && on & ON_ROUNDS; loop = loop->block->loop) {
        if (!(on & ir_round_bit(loop)))
            continue;
        if (plan.key_count == TABLE_MAX_KEYS || !ir_repeat(loop))
            return (Plan){0};
        plan.keys[plan.key_count++] = loop;
        plan.partial |= !loop->compound->rounds;
    }
    for (unsigned i = 0; i < plan.key_count; i++)
        plan.entries *= axis_length(plan.keys[i]);
    return plan.entries <= MOST_ENTRIES ? plan : (Plan){0};
}

bool ir_has_known_keys(const Node *value, Dependence dependence) {
    return plan_for(value, dependence).entries > 0;
}

static unsigned find_plan(Planner *p, Plan wanted) {
    for (unsigned i = p->plans.count; i-- > 0;)
        if (p->plans.items[i].lasting == wanted.lasting &&
            memcmp((void *)p->plans.items[i].keys, (void *)wanted.keys, sizeof wanted.keys) == 0)
            return i + 1;
    if (p->plans.count == MOST_TABLES)
        return 0;
    PUSH(p->cutter.module->scratch, p->plans, wanted);
    return p->plans.count;
}

static void find_plans(Planner *p, const Routine *entry) {
    FOR_EACH_ID (node, entry) {
        Dependence on = p->cutter.dependence[node->id];
        Plan plan = ir_is_value(node) && on ? plan_for(node, on) : (Plan){0};
        p->plan_of[node->id] = plan.entries ? find_plan(p, plan) : 0;
    }
}

static Plan *plan_of(const Planner *p, const Node *node) {
    return p->plan_of[node->id] ? &p->plans.items[p->plan_of[node->id] - 1] : NULL;
}

static void weigh_plan(const Planner *p, Plan *plan) {
    plan->gain = 0;
    double most_runs = 0;
    double per_field = plan->by_line ? per_line_field : 1;
    FOR_EACH (field, plan->fields) {
        double runs = p->cutter.uses.profile[(*field)->id].runs;
        double work = p->cutter.notes[(*field)->id].work;
        plan->gain +=
            work - runs * per_field - (plan->lasting ? 0 : work / runs * plan->entries / pixels);
        most_runs = runs > most_runs ? runs : most_runs;
    }
    plan->gain -= most_runs * ir_lookup_cost(plan->key_count, 0, plan->partial).issued;
    for (unsigned i = plan->by_line; !plan->lasting && i < plan->key_count; i++)
        plan->gain -= cost_of_round * axis_length(plan->keys[i]);
}

/* Chooses the fields of all tables that are not refused. Returns the work that they save. */
static double choose(Planner *p) {
    Module *module = p->cutter.module;
    NodeList members = {0};
    FOR_EACH_ID (node, module->entry)
        if (plan_of(p, node) && !plan_of(p, node)->refused)
            PUSH(module->scratch, members, node);
    NodeList fields = ir_choose_fields(&p->cutter, members, 1);
    bool *given = IR_NOTES(module, module->entry, bool);
    FOR_EACH (field, fields)
        given[(*field)->id] = true;
    const bool *live = ir_find_live(module, module->entry, given);
    FOR_EACH (plan, p->plans)
        plan->fields.count = 0;
    double saved = 0;
    FOR_EACH_ID (node, module->entry) {
        double runs = p->cutter.uses.profile[node->id].runs;
        if (given[node->id] && live[node->id]) {
            PUSH(module->scratch, plan_of(p, node)->fields, node);
            saved -= runs;
        }
        saved += given[node->id] || !live[node->id] ? runs * ir_weight(ir_cost(node)) : 0;
    }
    return saved;
}

/* Refusing a table makes others hold what it would have been made from, so this repeats. */
static double choose_paying(Planner *p) {
    for (unsigned round = 0;; round++) {
        double saved = choose(p), bytes = 0;
        bool settled = true;
        FOR_EACH (plan, p->plans) {
            weigh_plan(p, plan);
            double size = plan->entries * ir_fields_bytes(plan->fields.count);
            bool pays = plan->gain >= least_gain && bytes + size <= MOST_BYTES;
            bytes += pays ? size : 0;
            settled &= pays || !plan->fields.count;
            plan->refused |= !pays && (plan->fields.count || round > 2);
        }
        if (settled)
            return saved;
    }
}

/* ---- Making the tables ---- */

/* A parameter that counts the loop's rounds from zero. */
static Node *round_counter(Module *module, Node *loop) {
    FOR_EACH (each, loop->compound->parameters) {
        const Node *stride = ir_stride(module, *each);
        if ((*each)->type == SCALAR_INT && stride && ir_is_number(stride, 1) &&
            ir_is_number(loop->operands[(*each)->index], 0))
            return *each;
    }
    Node *counter = ir_add_parameter(module, loop, SCALAR_INT), *repeat = ir_repeat(loop);
    Builder b = ir_before(module, repeat);
    Node *first = ir_number(module, SCALAR_INT, 0);
    Node *next = ir_binary(&b, IR_ADD, counter, ir_number(module, SCALAR_INT, 1));
    ir_add_operands(module, loop, &first, 1);
    ir_add_operands(module, repeat, &next, 1);
    return counter;
}

/* The run of fields from `first` on that one load reads. A partial table is read whole, since its
 * routine stands behind each lookup. */
static NodeList next_load(const Plan *plan, unsigned first) {
    unsigned left = plan->fields.count - first;
    return (NodeList){.items = plan->fields.items + first,
                      .count = plan->partial || left < FIELDS_PER_LOAD ? left : FIELDS_PER_LOAD};
}

static void remark_on(Module *module, const Plan *plan) {
    const char *line = !plan->by_line         ? ""
                       : plan->keys[0]->index ? " for each row"
                                              : " for each column";
    const char *rounds =
        plan->key_count > plan->by_line
            ? plan->by_line ? " and round of its loop" : " for each round of its loop"
            : "";
    FOR_EACH (field, plan->fields)
        ir_remark(module, (*field)->at,
                  plan->by_line     ? "line"
                  : plan->key_count ? "rounds"
                                    : "frame",
                  "this is worked out %s%s%s", plan->lasting ? "once" : "once a frame", line,
                  rounds);
}

static IrTable *make_table(Cutter *c, const Plan *plan) {
    Module *module = c->module;
    IrTable *table = NEW(module->cx, IrTable);
    *table = (IrTable){.routine = ir_slice(c, "frame", plan->keys, plan->key_count, plan->fields),
                       .partial = plan->partial,
                       .planar = plan->by_line && plan->fields.count > FIELDS_PER_LOAD,
                       .lasting = plan->lasting};
    for (unsigned i = 0; i < plan->key_count; i++)
        table->axes[i] = (Axis){.first = plan->keys[i]->op == IR_LOOP ? 0 : 0.5,
                                .count = axis_length(plan->keys[i])};
    return table;
}

IrTable *ir_table_of_rounds(Cutter *c, Node *parameter) {
    Plan plan = plan_for(parameter, c->dependence[parameter->id]);
    PUSH(c->module->scratch, plan.fields, parameter);
    bool fits = plan.entries && plan.key_count == 1 && parameter->type != SCALAR_DOUBLE;
    return fits ? make_table(c, &plan) : NULL;
}

static void use_table(Module *module, const Plan *plan, IrTable *table) {
    Node *keys[TABLE_MAX_KEYS];
    remark_on(module, plan);
    for (unsigned i = 0; i < plan->key_count; i++)
        keys[i] =
            plan->keys[i]->op == IR_LOOP ? round_counter(module, plan->keys[i]) : plan->keys[i];
    for (unsigned first = 0; first < plan->fields.count; first += next_load(plan, first).count)
        ir_look_up(module, table, keys, next_load(plan, first), first);
}

static bool fills_every_frame(const Module *module) {
    FOR_EACH (table, module->tables)
        if (!(*table)->lasting)
            return true;
    return false;
}

bool ir_table_frame(Module *module) {
    Planner p = {.cutter = ir_start_cutting(module),
                 .plan_of = IR_NOTES(module, module->entry, unsigned)};
    find_plans(&p, module->entry);
    double whole = ir_weight(ir_profiled_cost(module->entry, p.cutter.uses.profile));
    /* A table by line must gain more than the others do without it. */
    FOR_EACH (plan, p.plans)
        plan->refused = plan->by_line;
    choose(&p);
    FOR_EACH (plan, p.plans) {
        plan->refused = false;
        FOR_EACH (field, plan->fields)
            p.cutter.notes[(*field)->id].cheap = true;
    }
    double saved = choose_paying(&p);
    if (!fills_every_frame(module) && saved < cost_of_launch + least_share * whole) {
        FOR_EACH (plan, p.plans)
            plan->refused = !plan->lasting;
        saved = choose_paying(&p);
    }
    /* Having tables at all takes time to compile. */
    if (saved <= least_share * whole + (module->tables.count ? 0 : least_first_gain))
        return false;
    /* All routines are cut from the code as it was. */
    IrTable **tables = IR_SCRATCH(module, IrTable *, p.plans.count);
    for (unsigned i = 0; i < p.plans.count; i++)
        tables[i] = p.plans.items[i].fields.count ? make_table(&p.cutter, &p.plans.items[i]) : NULL;
    for (unsigned i = 0; i < p.plans.count; i++)
        if (tables[i])
            use_table(module, &p.plans.items[i], tables[i]);
    return true;
}

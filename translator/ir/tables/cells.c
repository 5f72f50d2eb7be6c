/* Finds costly work that sees the pixel only through a few whole numbers, as the hashes of a
 * noise's cell do, and reads it from a table with those numbers as keys.
 *
 * A whole number that depends on the pixel is a key of what follows from it. That gives each value
 * a set of keys, or none, and the values with one set are a candidate. The sets are found in
 * several ways, and the candidates that save the most are taken first. */
#include "translator/ir/tables/boxes.h"
#include "translator/ir/tables/cut.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 96, MOST_SITES = 512, MOST_STEPS = 4000000 };

/* In instructions, for one lookup. */
static const double per_field = 1.5, per_doubted_key = 3, least_gain = 12;
/* In instructions of the average pixel. */
static const double least_total_gain = 4, cost_of_launch = 60;

typedef enum Way {
    WIDE, /* the first whole numbers are the keys, so that all of a cell's corners share an entry */
    NARROW, /* a whole number that joins several keys, or shrinks one, takes their place */
    FRAMED, /* as WIDE, but uniforms are let in, so the table is filled for each frame */
    SEEN, /* as FRAMED, but with values that were only seen to be whole, which each lookup checks */
    WAY_COUNT,
} Way;

typedef struct Keys {
    Node *nodes[TABLE_MAX_KEYS]; /* by id */
    unsigned count;
    bool uniform; /* it also depends on uniforms */
    bool none;    /* it depends on more than a table can have as keys */
} Keys;

typedef struct Candidate {
    Keys keys;
    NodeList members, fields;
    double gain;
} Candidate;

typedef struct Finder {
    Cutter cutter;
    Module *module;
    const Ranges *ranges;
    const Observation *profile;
    LIST(Candidate) candidates;
    bool *taken; /* by id: a field of a table */
} Finder;

/* ---- Keys ---- */

static void join(Keys *keys, const Keys *more) {
    keys->uniform |= more->uniform;
    keys->none |= more->none;
    for (unsigned i = 0; i < more->count && !keys->none; i++) {
        unsigned at = 0;
        while (at < keys->count && keys->nodes[at]->id < more->nodes[i]->id)
            at++;
        if (at < keys->count && keys->nodes[at] == more->nodes[i])
            continue;
        if ((keys->none = keys->count == TABLE_MAX_KEYS))
            return;
        memmove((void *)(keys->nodes + at + 1), (void *)(keys->nodes + at),
                (keys->count++ - at) * sizeof(Node *));
        keys->nodes[at] = more->nodes[i];
    }
}

/* Of a node's operands, and of those that anything inside it takes from outside. */
static Keys inherited(const Finder *f, const Keys *all, const Node *node) {
    Keys keys = {.none = !ir_is_movable(node) || node->op == IR_PARAMETER};
    for (unsigned id = node->id; id < ir_end(node) && !keys.none; id++) {
        const Node *user = f->module->entry->nodes.items[id];
        Dependence contents = 0;
        if (user->op == IR_LOAD && user->array->settled)
            contents =
                f->cutter.dependence[f->cutter.uses.writers[user->array->place].items[0]->id];
        keys.uniform |= user->op == IR_UNIFORM || user->op == IR_BUILTIN || contents;
        keys.none |= user->op == IR_CALL || user->op == IR_LOOKUP || contents & ON_PATH;
        for (unsigned i = 0; i < user->count; i++)
            if (user->operands[i]->id < node->id)
                join(&keys, &all[user->operands[i]->id]);
    }
    return keys;
}

static bool may_be_key(const Finder *f, const Node *node, Way way) {
    const Observation *seen = &f->profile[node->id];
    return node->type != SCALAR_DOUBLE && node->op != IR_DIVISOR && seen->samples &&
           f->cutter.dependence[node->id] & ~ON_UNIFORMS &&
           (ir_range(f->ranges, node).whole || (way == SEEN && ir_seen_span(seen) > 2));
}

static bool are_whole(const Finder *f, const Keys *keys) {
    bool whole = true;
    for (unsigned i = 0; i < keys->count; i++)
        whole &= ir_range(f->ranges, keys->nodes[i]).whole;
    return whole;
}

static bool is_narrower(const Finder *f, const Node *node, const Keys *keys) {
    double span = ir_seen_span(&f->profile[node->id]);
    if (keys->count == 1)
        return node->type != SCALAR_BOOL &&
               span * 4 < ir_seen_span(&f->profile[keys->nodes[0]->id]) &&
               f->cutter.uses.shares[node->id] < 16 * f->profile[node->id].runs;
    return keys->count > 1 && span < LONGEST_AXIS / 4.0;
}

/* `own` is what a value depends on, and `passed` what its users do: that differs for a key. */
static void find_keys(const Finder *f, Way way, Keys *own, Keys *passed) {
    FOR_EACH_ID (node, f->module->entry) {
        Keys keys = node->op == IR_RESULT ? own[node->owner->id] : inherited(f, passed, node);
        keys.none |= keys.uniform && way < FRAMED;
        own[node->id] = passed[node->id] = keys;
        if (ir_is_value(node) && may_be_key(f, node, way) &&
            (keys.none || (way == NARROW && is_narrower(f, node, &keys)))) {
            passed[node->id] = (Keys){.nodes = {node}, .count = 1};
            own[node->id].none = true;
        }
    }
}

/* ---- Candidates ---- */

typedef struct Member {
    const Keys *keys;
    Node *node;
} Member;

static int compare_keys(const Keys *a, const Keys *b) {
    for (unsigned i = 0; a->count == b->count && i < a->count; i++)
        if (a->nodes[i] != b->nodes[i])
            return (int)a->nodes[i]->id - (int)b->nodes[i]->id;
    return (int)a->count - (int)b->count;
}

static int by_keys(const void *a, const void *b) {
    const Member *x = a, *y = b;
    int order = compare_keys(x->keys, y->keys);
    return order ? order : (int)x->node->id - (int)y->node->id;
}

static Site site_of(const Finder *f, const Candidate *c) {
    Site site = {.key_count = c->keys.count, .lasting = !c->keys.uniform, .fields = c->fields};
    for (unsigned i = 0; i < c->keys.count; i++) {
        site.keys[i] = c->keys.nodes[i];
        site.ranges[i] = ir_range(f->ranges, site.keys[i]);
        site.seen[i] = &f->profile[site.keys[i]->id];
    }
    return site;
}

/* The work that a table would save the average pixel, given the tables so far. The uses that it
 * frees stay released. */
static double try_table(Finder *f, const Candidate *c, Site *site) {
    Uses *uses = &f->cutter.uses;
    for (unsigned i = 0; i < c->keys.count; i++) {
        if (ir_is_released(uses, c->keys.nodes[i]) || f->taken[c->keys.nodes[i]->id])
            return 0;
        ir_hold(uses, c->keys.nodes[i]);
    }
    double saved = 0, runs = f->profile[ir_lookup_place(c->fields)->id].runs;
    FOR_EACH (field, c->fields)
        if (f->taken[(*field)->id] || ir_is_released(uses, *field))
            return 0;
    FOR_EACH (field, c->fields)
        saved += ir_release_all(uses, *field);
    *site = site_of(f, c);
    site->work = runs ? saved / runs : 0;
    double lookup = ir_lookup_cost(c->keys.count, 0, true).issued + per_field * c->fields.count;
    lookup += are_whole(f, &c->keys) ? 0 : per_doubted_key * c->keys.count;
    double gain = ir_fit_box(site) * (site->work - per_field * c->fields.count) - lookup +
                  per_field * c->fields.count;
    return gain < least_gain ? 0 : gain * runs - ir_filling_work(site);
}

static void add_candidate(Finder *f, Candidate c) {
    double work = 0;
    FOR_EACH (member, c.members)
        work += ir_own_work(&f->cutter.uses, ir_source(*member));
    if (work < least_total_gain || f->cutter.uses.steps > MOST_STEPS)
        return;
    c.fields = ir_choose_fields(&f->cutter, c.members, per_field);
    if (!c.fields.count || c.fields.count > MOST_FIELDS)
        return;
    c.gain = try_table(f, &c, &(Site){0});
    ir_end_trial(&f->cutter.uses);
    if (c.gain > 0)
        PUSH(f->module->scratch, f->candidates, c);
}

static void find_candidates(Finder *f, Way way) {
    const Routine *entry = f->module->entry;
    Keys *own = IR_NOTES(f->module, entry, Keys), *passed = IR_NOTES(f->module, entry, Keys);
    find_keys(f, way, own, passed);
    LIST(Member) members = {0};
    FOR_EACH_ID (node, entry)
        if (ir_is_value(node) && !own[node->id].none && own[node->id].count &&
            !ir_has_known_keys(node, f->cutter.dependence[node->id]))
            PUSH(f->module->scratch, members, (Member){&own[node->id], node});
    if (members.count)
        qsort(members.items, members.count, sizeof(Member), by_keys);
    for (unsigned i = 0; i < members.count;) {
        Candidate c = {.keys = *members.items[i].keys};
        for (; i < members.count && !compare_keys(members.items[i].keys, &c.keys); i++) {
            c.keys.uniform |= members.items[i].keys->uniform;
            PUSH(f->module->scratch, c.members, members.items[i].node);
        }
        if (way == SEEN ? !are_whole(f, &c.keys) : way != FRAMED || c.keys.uniform)
            add_candidate(f, c);
    }
}

/* ---- Choosing ---- */

static int by_gain(const void *a, const void *b) {
    const Candidate *x = a, *y = b;
    return x->gain != y->gain ? (x->gain < y->gain) - (x->gain > y->gain)
                              : (int)x->fields.items[0]->id - (int)y->fields.items[0]->id;
}

/* Tables that are filled for each frame must pay for a launch between them, beyond what lasting
 * tables would save in their place. */
static SiteList choose_sites(Finder *f, bool framed, double *total) {
    SiteList sites = {0};
    f->cutter.uses = ir_count_uses(f->module, NULL);
    f->cutter.uses.counts_filling = true;
    f->taken = IR_NOTES(f->module, f->module->entry, bool);
    *total = framed ? -cost_of_launch : 0;
    FOR_EACH (c, f->candidates) {
        Site site;
        double gain =
            (framed || !c->keys.uniform) && sites.count < MOST_SITES ? try_table(f, c, &site) : 0;
        if (gain <= 0) {
            ir_end_trial(&f->cutter.uses);
            continue;
        }
        f->cutter.uses.log.count = 0;
        FOR_EACH (field, c->fields)
            f->taken[(*field)->id] = true;
        *total += gain;
        PUSH(f->module->scratch, sites, site);
    }
    return sites;
}

bool ir_table_cells(Module *module) {
    Finder f = {.cutter = ir_start_cutting(module),
                .module = module,
                .ranges = ir_find_ranges(module, module->entry),
                .profile = ir_profile(module),
                .taken = IR_NOTES(module, module->entry, bool)};
    for (Way way = 0; way < WAY_COUNT; way++)
        find_candidates(&f, way);
    if (!f.candidates.count)
        return false;
    qsort(f.candidates.items, f.candidates.count, sizeof(Candidate), by_gain);
    double lasting_gain = 0, framed_gain = 0;
    SiteList sites = choose_sites(&f, false, &lasting_gain),
             framed = choose_sites(&f, true, &framed_gain);
    sites = framed_gain > lasting_gain ? framed : sites;
    if (fmax(framed_gain, lasting_gain) < least_total_gain)
        return false;
    FOR_EACH (site, sites)
        site->routine = ir_slice(&f.cutter, "cell", site->keys, site->key_count, site->fields);
    ir_share_tables(module, sites);
    FOR_EACH (site, sites) {
        if (!site->table)
            continue;
        ir_remark(
            module, site->fields.items[0]->at, "cells",
            "%.0f instructions become a lookup by %u whole number%s, in a table filled once%s",
            site->work, site->key_count, site->key_count > 1 ? "s" : "",
            site->lasting ? "" : " a frame");
        for (unsigned i = 0; i < site->key_count; i++)
            site->table->axes[i].doubted |= !ir_range(f.ranges, site->keys[i]).whole;
        ir_look_up(module, site->table, site->keys, site->fields, 0);
    }
    return true;
}

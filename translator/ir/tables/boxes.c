/* Sizes cell tables, and lets the calls of one function share theirs. */
#include "translator/ir/tables/boxes.h"

#include "translator/ir/tables/tables.h"

#include <math.h>
#include <stdlib.h>

static const double most_lasting_bytes = 64 << 20, most_bytes_in_all = 192 << 20;
/* Instructions. A large GPU does these in about a millisecond. */
static const double most_lasting_work = 2e10;
static const double most_frame_entries = 1 << 17, pixels = 1920 * 1080;
/* A lasting box grows for the times and places that the profile did not see. */
static const double most_growth = 16, least_axis = 64, frame_growth = 1.5;
static const double least_share = 0.7;

static int ascending(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The samples' range, without the `trim` least and greatest. */
static void sampled_range(const Observation *seen, unsigned trim, double *low, double *high) {
    float sorted[OBSERVATION_SAMPLES] = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < seen->sample_count; i++)
        if (fabsf(seen->samples[i]) < LONGEST_AXIS / 2.0)
            sorted[count++] = seen->samples[i];
    qsort(sorted, count, sizeof *sorted, ascending);
    trim = 2 * trim < count ? trim : 0;
    *low = sorted[trim];
    *high = sorted[count ? count - 1 - trim : 0];
}

double ir_seen_span(const Observation *seen) {
    double span = 0;
    for (unsigned i = 0; i < seen->sample_count; i++)
        span = fmax(span, 2 * fabs((double)seen->samples[i] - seen->samples[0]));
    return span;
}

static double volume(const Box *box, unsigned keys) {
    double entries = 1;
    for (unsigned i = 0; i < keys; i++)
        entries *= box->high[i] - box->low[i] + 1;
    return entries;
}

static double most_entries(const Site *site) {
    if (!site->lasting)
        return most_frame_entries;
    return fmin(most_lasting_bytes / ir_fields_bytes(site->fields.count),
                most_lasting_work / fmax(site->work, 1));
}

static double share_inside(const Site *site) {
    double share = 1;
    for (unsigned i = 0; i < site->key_count; i++) {
        const Observation *seen = site->seen[i];
        unsigned inside = 0;
        for (unsigned k = 0; k < seen->sample_count; k++)
            inside += seen->samples[k] >= site->box.low[i] && seen->samples[k] <= site->box.high[i];
        share *= (double)inside / seen->sample_count;
    }
    return share;
}

double ir_fit_box(Site *site) {
    for (unsigned trim = 0; trim <= OBSERVATION_SAMPLES / 8; trim++) {
        for (unsigned i = 0; i < site->key_count; i++)
            sampled_range(site->seen[i], trim, &site->box.low[i], &site->box.high[i]);
        if (volume(&site->box, site->key_count) <= most_entries(site))
            return share_inside(site) >= least_share ? share_inside(site) : 0;
    }
    return 0;
}

double ir_filling_work(const Site *site) {
    double entries = volume(&site->box, site->key_count) * pow(frame_growth, site->key_count);
    return site->lasting ? 0 : entries * site->work / pixels;
}

/* ---- Sharing ---- */

static bool same_node(const Node *a, const Node *b) {
    bool same = a->op == b->op && a->type == b->type && a->count == b->count &&
                ir_end(a) == ir_end(b) && (a->op != IR_LOAD || a->array == b->array) &&
                (!ir_has(a, TRAIT_JUMPS) || a->target->id == b->target->id) &&
                (a->op != IR_BUILTIN || (a->compound->overload == b->compound->overload &&
                                         a->compound->reach == b->compound->reach));
    for (unsigned i = 0; same && i < a->count; i++)
        same = a->operands[i]->id ? a->operands[i]->id == b->operands[i]->id
                                  : a->operands[i] == b->operands[i];
    return same;
}

static bool same_routine(const Routine *a, const Routine *b) {
    bool same = a->nodes.count == b->nodes.count;
    for (unsigned id = 1; same && id < a->nodes.count; id++)
        same = same_node(a->nodes.items[id], b->nodes.items[id]);
    return same;
}

static Box hull(const Site *a, const Site *b) {
    Box box = a->box;
    for (unsigned i = 0; i < a->key_count; i++) {
        box.low[i] = fmin(box.low[i], b->box.low[i]);
        box.high[i] = fmax(box.high[i], b->box.high[i]);
    }
    return box;
}

static double bytes_of(const Site *site, const Box *box) {
    return volume(box, site->key_count) * ir_fields_bytes(site->fields.count);
}

/* Takes the site into the box of an earlier one, if that stays within its limit. A box for each
 * frame must not outgrow the two, since filling it takes time. */
static bool join(Site *owner, Site *site, double *room) {
    if (!same_routine(owner->routine, site->routine))
        return false;
    Box both = hull(owner, site);
    double entries = volume(&both, site->key_count);
    double apart = volume(&owner->box, site->key_count) + volume(&site->box, site->key_count);
    double more = bytes_of(site, &both) - bytes_of(site, &owner->box);
    if (entries > most_entries(owner) || more > *room || (!site->lasting && entries > 2 * apart))
        return false;
    owner->box = both;
    for (unsigned i = 0; i < site->key_count; i++) {
        owner->ranges[i].low = fmin(owner->ranges[i].low, site->ranges[i].low);
        owner->ranges[i].high = fmax(owner->ranges[i].high, site->ranges[i].high);
    }
    site->table = owner->table;
    *room -= more;
    return true;
}

/* Never past the keys' ranges. */
static Box grown(const Site *site, double factor, double least) {
    Box box = site->box;
    for (unsigned i = 0; i < site->key_count; i++) {
        double length = box.high[i] - box.low[i] + 1;
        double margin = ceil((fmax(length, least) * factor - length) / 2);
        Interval range = site->ranges[i];
        box.low[i] = fmax(box.low[i] - margin, fmax(ceil(range.low), -LONGEST_AXIS));
        box.high[i] = fmin(box.high[i] + margin, fmin(floor(range.high), LONGEST_AXIS - 1));
    }
    return box;
}

static void grow(Site *owner, double room) {
    double most = fmin(most_entries(owner), volume(&owner->box, owner->key_count) +
                                                room / ir_fields_bytes(owner->fields.count));
    double factor = owner->lasting ? most_growth : frame_growth;
    double least = owner->lasting ? least_axis : 4;
    while (factor > 1.01) {
        Box box = grown(owner, factor, least);
        if (volume(&box, owner->key_count) <= most) {
            owner->box = box;
            return;
        }
        factor = pow(factor, 0.85);
        least = pow(least, 0.85);
    }
}

/* These give another result for -0 than for 0. */
static bool tells_zeros_apart(const Routine *routine) {
    FOR_EACH_ID (node, routine)
        if (node->op == IR_BIT_CAST || node->op == IR_ATAN2 || node->op == IR_BUILTIN ||
            node->op == IR_INVERSESQRT ||
            ((node->op == IR_DIVISOR || node->op == IR_DIV) &&
             !ir_is_constant(node->operands[node->count - 1])))
            return true;
    return false;
}

void ir_share_tables(Module *module, SiteList sites) {
    LIST(Site *) owners = {0};
    double room = most_bytes_in_all;
    FOR_EACH (site, sites) {
        for (unsigned i = 0; i < owners.count && !join(owners.items[i], site, &room); i++)
            continue;
        if (site->table || bytes_of(site, &site->box) > room)
            continue;
        room -= bytes_of(site, &site->box);
        site->table = NEW(module->cx, IrTable);
        *site->table = (IrTable){.routine = site->routine,
                                 .partial = true,
                                 .lasting = site->lasting,
                                 .tells_zeros_apart = tells_zeros_apart(site->routine)};
        PUSH(module->scratch, owners, site);
    }
    FOR_EACH (each, owners) {
        Site *owner = *each;
        grow(owner, room / owners.count);
        for (unsigned i = 0; i < owner->key_count; i++)
            owner->table->axes[i] =
                (Axis){.first = owner->box.low[i],
                       .count = (uint32_t)(owner->box.high[i] - owner->box.low[i] + 1)};
    }
}

/* Chooses which values a table holds: those that code outside it needs, unless they follow cheaply
 * from others. */
#include "translator/ir/tables/cut.h"

#include <math.h>

/* A field must save this many times what its load costs. */
static const double least_ratio = 1.5;

/* The compiler fuses a product with a sum in the same loop, also through a change of sign. */
static void note_fused(CutNote *notes, const Node *sum, const Node *term) {
    const Node *product = term->op == IR_NEG ? term->operands[0] : term;
    if ((product->op == IR_MUL || product->op == IR_QUOTIENT) &&
        product->block->loop == sum->block->loop)
        notes[product->id].fused = notes[term->id].fused = true;
}

Cutter ir_start_cutting(Module *module) {
    const Routine *entry = module->entry;
    Cutter c = {.module = module,
                .uses = ir_count_uses(module, NULL),
                .dependence = ir_find_dependence(module, entry),
                .notes = IR_NOTES(module, entry, CutNote)};
    c.uses.counts_filling = true;
    FOR_EACH_ID (node, entry)
        for (unsigned i = 0; i < node->count; i++) {
            c.notes[node->operands[i]->id].uses++;
            if ((node->op == IR_ADD || node->op == IR_SUB) && node->type == SCALAR_FLOAT)
                note_fused(c.notes, node, node->operands[i]);
        }
    return c;
}

/* NULL for a value that is no member of the present cut. */
static CutNote *member(const Cutter *c, const Node *value) {
    return c->notes[value->id].member == c->cuts ? &c->notes[value->id] : NULL;
}

static bool may_load(const Cutter *c, const Node *node) {
    return !c->notes[node->id].fused && node->type != SCALAR_DOUBLE;
}

/* A parameter that one operation takes to its next value is as cheap as that. */
static double own_work(const Cutter *c, const Node *node) {
    if (node->op != IR_PARAMETER)
        return ir_own_work(&c->uses, ir_source((Node *)node));
    const Node *repeat = node->owner->op == IR_LOOP ? ir_repeat(node->owner) : NULL;
    const Node *next = repeat ? repeat->operands[node->index] : NULL;
    if (!next || (ir_has(next, TRAIT_PURE) && next->count == 2 && next->operands[0] == node &&
                  next->operands[1]->id < node->owner->id))
        return 0;
    return fmax(c->uses.shares[next->id], 3 * c->uses.profile[node->id].runs);
}

static void find_wanted(Cutter *c, NodeList members) {
    c->cuts++;
    FOR_EACH (each, members) {
        CutNote *note = &c->notes[(*each)->id];
        *note = (CutNote){
            .uses = note->uses, .member = c->cuts, .fused = note->fused, .cheap = note->cheap};
        for (unsigned i = 0; i < (*each)->count; i++)
            if (member(c, (*each)->operands[i]))
                member(c, (*each)->operands[i])->inside++;
    }
    for (unsigned at = members.count; at-- > 0;) {
        const Node *node = members.items[at];
        CutNote *note = member(c, node);
        note->wanted |= note->inside < note->uses;
        for (unsigned i = 0; note->wanted && !may_load(c, node) && i < node->count; i++)
            if (member(c, node->operands[i]))
                member(c, node->operands[i])->wanted = true;
    }
}

NodeList ir_choose_fields(Cutter *c, NodeList members, double per_field) {
    find_wanted(c, members);
    NodeList fields = {0};
    FOR_EACH (each, members) {
        Node *node = *each;
        CutNote *note = member(c, node);
        note->work = own_work(c, node);
        for (unsigned i = 0; i < node->count; i++) {
            const CutNote *operand = member(c, node->operands[i]);
            note->work += operand && !operand->wanted && !operand->cheap
                              ? operand->work / sqrt(operand->uses)
                              : 0;
        }
        if ((note->wanted || note->cheap) && may_load(c, node) &&
            note->work > least_ratio * per_field * c->uses.profile[node->id].runs)
            PUSH(c->module->scratch, fields, node);
    }
    return fields;
}

/* The node before which a value's lookup can stand at the latest. */
static Node *place_of(Node *value) {
    return value->op == IR_PARAMETER ? ir_home(value)->first : ir_source(value);
}

Node *ir_lookup_place(NodeList fields) {
    Node *place = place_of(fields.items[0]);
    FOR_EACH (field, fields)
        while (!ir_encloses(place->block, ir_home(*field)))
            place = place->block->owner;
    /* A result's id is above those inside its region. */
    FOR_EACH (field, fields) {
        Node *other = place_of(*field);
        while (other->block != place->block)
            other = other->block->owner;
        place = other->id < place->id ? other : place;
    }
    return place;
}

void ir_look_up(Module *module, IrTable *table, Node *const *keys, NodeList fields,
                unsigned first_field) {
    Builder b = ir_before(module, ir_lookup_place(fields));
    Node *lookup = ir_add_compound(&b, IR_LOOKUP, keys, ir_key_count(table));
    lookup->compound->table = table;
    lookup->compound->first_field = first_field;
    FOR_EACH (field, fields)
        ir_hand_over(module, *field, ir_add_result(module, lookup, (*field)->type));
}

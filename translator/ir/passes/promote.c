/* Builds SSA form: an element of an array becomes the values that are stored in it. A region yields
 * each element that is stored inside it and declared outside, and a loop also carries it. */
#include "translator/ir/passes/passes.h"

typedef struct Element {
    struct Variable *variable;
    Node *value;        /* where the walk is; NULL for zero */
    unsigned stored_at; /* the id of the last store met */
} Element;

typedef LIST(Element *) ElementList;

typedef struct Variable {
    Array *array;
    const Node *first, *last; /* of its accesses */
    bool stays;               /* in memory */
    const Block *home;        /* that declares it, or the routine's own */
    Element **by_index;
    ElementList elements; /* those that are named */
} Variable;

typedef struct Change {
    Element *element;
    Node *old;
} Change;

typedef struct Promotion {
    Module *module;
    Variable **variables; /* by the id of an access */
    ElementList *stored;  /* by the id of a region */
    LIST(Change) undo;
} Promotion;

/* ---- What can be promoted ---- */

/* A variable starts at a store to all of it that comes before all its other accesses. Only in the
 * entry is one that does not known to start at zero. */
static void find_home(const Module *module, const Routine *routine, Variable *variable) {
    const Node *first = variable->first;
    bool declares = first->op == IR_CLEAR || (first->op == IR_STORE && first->array->length == 1);
    declares &= ir_encloses(first->block, variable->last->block);
    variable->home = declares ? first->block : ir_block(routine->body, 0);
    variable->stays |= !declares && routine != module->entry;
}

static bool find_variables(Promotion *p, const Routine *routine) {
    Context *cx = p->module->scratch;
    LIST(Variable *) all = {0};
    Variable **by_place = IR_NOTES(p->module, routine, Variable *);
    FOR_EACH_ID (node, routine) {
        if (!ir_has(node, TRAIT_ACCESSES) || node->array->constants || node->array->shared)
            continue;
        Variable **variable = &by_place[node->array->place];
        if (!*variable) {
            *variable = NEW(cx, Variable);
            **variable = (Variable){.array = node->array, .first = node};
            PUSH(cx, all, *variable);
        }
        (*variable)->last = node;
        (*variable)->stays |= node->count && !ir_is_constant(node->operands[0]);
        p->variables[node->id] = *variable;
    }
    bool any = false;
    FOR_EACH (variable, all) {
        find_home(p->module, routine, *variable);
        any |= !(*variable)->stays;
    }
    return any;
}

/* NULL for a node that is to stay. */
static Variable *promoted(const Promotion *p, const Node *node) {
    Variable *variable = p->variables[node->id];
    return variable && !variable->stays ? variable : NULL;
}

static Element *element_of(Promotion *p, Variable *variable, const Node *access) {
    if (!variable->by_index) {
        ir_spend(p->module, variable->array->length);
        variable->by_index = NEW_ARRAY(p->module->scratch, Element *, variable->array->length);
    }
    Element **element = &variable->by_index[access->operands[0]->value.u];
    if (!*element) {
        *element = NEW(p->module->scratch, Element);
        (*element)->variable = variable;
        PUSH(p->module->scratch, variable->elements, *element);
    }
    return *element;
}

static void note_store(Promotion *p, Element *element, const Node *store) {
    for (const Block *block = store->block;
         block != element->variable->home && block->owner->id > element->stored_at;
         block = block->owner->block)
        PUSH(p->module->scratch, p->stored[block->owner->id], element);
    element->stored_at = store->id;
    ir_spend(p->module, 1);
}

static void find_stores(Promotion *p, const Routine *routine) {
    FOR_EACH_ID (node, routine)
        if (promoted(p, node) && node->op != IR_CLEAR)
            element_of(p, promoted(p, node), node);
    FOR_EACH_ID (node, routine) {
        Variable *variable = promoted(p, node);
        if (variable && node->op == IR_STORE)
            note_store(p, element_of(p, variable, node), node);
        if (variable && node->op == IR_CLEAR)
            FOR_EACH (element, variable->elements)
                note_store(p, *element, node);
    }
}

/* ---- Rewriting ---- */

static Node *value_of(const Promotion *p, const Element *element) {
    return element->value ? element->value
                          : ir_number(p->module, element->variable->array->type, 0);
}

static void set(Promotion *p, Element *element, Node *value) {
    PUSH(p->module->scratch, p->undo, (Change){element, element->value});
    element->value = value;
}

static void pass_values(Promotion *p, Node *node, ElementList elements) {
    Node **values = NEW_ARRAY(p->module->scratch, Node *, elements.count);
    for (unsigned i = 0; i < elements.count; i++)
        values[i] = value_of(p, elements.items[i]);
    ir_add_operands(p->module, node, values, elements.count);
}

static void rewrite_access(Promotion *p, Variable *variable, Node *access) {
    if (access->op == IR_LOAD)
        access->replacement = value_of(p, element_of(p, variable, access));
    else if (access->op == IR_STORE)
        set(p, element_of(p, variable, access), access->operands[1]);
    else
        FOR_EACH (element, variable->elements)
            set(p, *element, NULL);
    ir_remove(access);
}

static void rewrite_region(Promotion *p, Node *region) {
    ElementList stored = p->stored[region->id];
    if (region->op == IR_LOOP) {
        pass_values(p, region, stored);
        FOR_EACH (each, stored)
            set(p, *each, ir_add_parameter(p->module, region, (*each)->variable->array->type));
    }
    for (unsigned i = 0; i < ir_block_count(region); i++) {
        unsigned mark = p->undo.count;
        FOR_EACH_NODE (node, ir_block(region, i)) {
            if (promoted(p, node))
                rewrite_access(p, promoted(p, node), node);
            else if (ir_has(node, TRAIT_JUMPS))
                pass_values(p, node, p->stored[node->target->id]);
            else if (ir_has(node, TRAIT_REGION))
                rewrite_region(p, node);
        }
        for (; p->undo.count > mark; p->undo.count--)
            p->undo.items[p->undo.count - 1].element->value = p->undo.items[p->undo.count - 1].old;
    }
    FOR_EACH (each, stored)
        set(p, *each, ir_add_result(p->module, region, (*each)->variable->array->type));
}

bool ir_promote(Module *module, Routine *routine) {
    Promotion p = {.module = module, .variables = IR_NOTES(module, routine, Variable *)};
    if (!find_variables(&p, routine))
        return false;
    p.stored = IR_NOTES(module, routine, ElementList);
    find_stores(&p, routine);
    rewrite_region(&p, routine->body);
    return true;
}

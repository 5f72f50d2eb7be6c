/* Takes a small array out of memory. An access with a varying index becomes a select for each
 * element that it can mean, which leaves only constant indices, and promotion does the rest. */
#include "translator/ir/passes/passes.h"

#include <math.h>

enum { LONGEST = 16, MOST_ELEMENTS = 64, MOST_SELECTS = 2000 };

/* In instructions. The components of a vector share their comparisons. */
static const double per_access = 3, per_cleared_element = 2, per_select = 1.4;

typedef struct Account {
    const Node *first;
    unsigned selects;
    double gain;
    bool chosen;
} Account;

typedef struct Reached {
    uint32_t first, last;
} Reached;

static bool is_small_access(const Node *node) {
    return ir_has(node, TRAIT_ACCESSES) && !node->array->constants && !node->array->shared &&
           node->array->length <= LONGEST;
}

static bool has_varying_index(const Node *access) {
    return access->count && !ir_is_constant(access->operands[0]);
}

static Reached elements_reached(const Ranges *ranges, const Node *access) {
    Interval index = ir_range(ranges, access->operands[0]);
    double last = access->array->length - 1;
    return (Reached){(uint32_t)fmin(fmax(index.low, 0), last),
                     (uint32_t)fmin(fmax(index.high, 0), last)};
}

static Node *add_access(Builder *b, Opcode op, Array *array, uint32_t index, Node *value) {
    Node *operands[] = {ir_number(b->module, SCALAR_INT, index), value};
    Node *access = ir_add(b, op, array->type, operands, value ? 2 : 1);
    access->array = array;
    return access;
}

static void spread(Module *module, Node *access, Reached reached) {
    Builder b = ir_before(module, access);
    Node *loaded = NULL;
    for (uint32_t i = reached.first; i <= reached.last; i++) {
        Node *element = add_access(&b, IR_LOAD, access->array, i, NULL);
        Node *is_meant = ir_binary(&b, IR_EQUAL, access->operands[0], element->operands[0]);
        if (access->op == IR_STORE)
            add_access(&b, IR_STORE, access->array, i,
                       ir_select(&b, is_meant, access->operands[1], element));
        else
            loaded = loaded ? ir_select(&b, is_meant, element, loaded) : element;
    }
    ir_replace(access, loaded);
}

static void charge(Account *account, const Node *access, const Ranges *ranges, double runs) {
    account->first = account->first ? account->first : access;
    account->gain +=
        runs * (access->op == IR_CLEAR ? per_cleared_element * access->array->length : per_access);
    if (!has_varying_index(access))
        return;
    Reached reached = elements_reached(ranges, access);
    unsigned selects = reached.last - reached.first + 1;
    account->selects += selects;
    account->gain -= runs * per_select * (selects - (access->op == IR_LOAD));
}

/* An array that is the same for all pixels is better left to a table. */
static void choose(Module *module, Account *accounts) {
    const Dependence *dependence = ir_find_dependence(module, module->entry);
    unsigned elements = 0, selects = 0;
    FOR_EACH_ID (node, module->entry) {
        Account *account = is_small_access(node) ? &accounts[node->array->place] : NULL;
        if (!account || account->first != node || !account->selects || account->gain <= 0 ||
            (node->array->settled && !(dependence[node->id] & ON_PATH)) ||
            elements + node->array->length > MOST_ELEMENTS ||
            selects + account->selects > MOST_SELECTS)
            continue;
        account->chosen = true;
        node->array->settled = false;
        elements += node->array->length;
        selects += account->selects;
        ir_remark(module, node->at, "spread", "'%s' stays in registers", node->array->name);
    }
}

bool ir_spread(Module *module) {
    const Routine *entry = module->entry;
    bool any = false;
    FOR_EACH_ID (node, entry)
        any |= is_small_access(node) && has_varying_index(node);
    if (!any)
        return false;
    const Ranges *ranges = ir_find_ranges(module, entry);
    const Observation *profile = ir_profile(module);
    Account *accounts = IR_NOTES(module, entry, Account);
    FOR_EACH_ID (node, entry)
        if (is_small_access(node))
            charge(&accounts[node->array->place], node, ranges, profile[node->id].runs);
    choose(module, accounts);
    bool changed = false;
    FOR_EACH_ID (node, entry)
        if (is_small_access(node) && accounts[node->array->place].chosen &&
            has_varying_index(node)) {
            spread(module, node, elements_reached(ranges, node));
            changed = true;
        }
    return changed;
}

/* Simplifies each node, and each region once its blocks are done. The walk keeps the lists of exits
 * and the blocks' depths true as it goes, and leaves out what no path reaches. */
#include "translator/ir/passes/passes.h"

/* Arms that cost no more than this together are both worked out, and a select picks. */
static const double most_speculated = 2;

typedef struct Folder {
    Module *module;
    const Node **leaves; /* by id: the last scope that the node was found to hold an exit of */
    bool changed;
} Folder;

/* Moves the nodes from `first` up to `end`. */
static void splice(Folder *f, Node *first, const Node *end, Block *block, Node *before) {
    for (Node *next; first != end; first = next) {
        next = first->next;
        ir_move(first, block, before);
        ir_spend(f->module, 1);
        f->changed = true;
    }
}

static bool is_exit_of(const Node *node, const Node *region) {
    return node->op == IR_EXIT && node->target == region;
}

static void take_results(Node *region, const Node *exit) {
    FOR_EACH (result, region->compound->results)
        (*result)->replacement = exit->operands[(*result)->index];
}

/* ---- Values that need no passing ---- */

static void drop_constant_parameters(Folder *f, Node *loop) {
    const Node *repeat = ir_repeat(loop);
    FOR_EACH (each, loop->compound->parameters) {
        Node *first = loop->operands[(*each)->index];
        Node *next = repeat ? ir_resolve(repeat->operands[(*each)->index]) : first;
        if (next == first || next == *each) {
            (*each)->replacement = first;
            f->changed = true;
        }
    }
}

static void drop_agreed_results(Folder *f, Node *region) {
    NodeList exits = region->compound->exits;
    FOR_EACH (exit, exits)
        ir_resolve_operands(*exit);
    FOR_EACH (result, region->compound->results) {
        Node *value = exits.count ? exits.items[0]->operands[(*result)->index]
                                  : ir_number(f->module, (*result)->type, 0);
        bool agreed = ir_is_constant(value) || ir_home(value)->depth <= region->block->depth;
        for (unsigned i = 1; agreed && i < exits.count; i++)
            agreed = exits.items[i]->operands[(*result)->index] == value;
        if (agreed) {
            (*result)->replacement = value;
            f->changed = true;
        }
    }
}

/* ---- Ifs ---- */

static bool is_cheap(const Node *branch) {
    double cost = 0;
    for (unsigned i = 0; i < 2; i++) {
        const Node *node = ir_block(branch, i)->first;
        for (; ir_has(node, TRAIT_PURE) && cost <= most_speculated; node = node->next)
            cost += ir_weight(ir_cost(node));
        if (!is_exit_of(node, branch))
            return false;
    }
    return cost <= most_speculated;
}

static void turn_into_selects(Folder *f, Node *branch) {
    Node *yes = ir_block(branch, 0)->last, *no = ir_block(branch, 1)->last;
    splice(f, yes->block->first, yes, branch->block, branch);
    splice(f, no->block->first, no, branch->block, branch);
    Builder b = ir_before(f->module, branch);
    FOR_EACH (result, branch->compound->results)
        (*result)->replacement = ir_select(&b, branch->operands[0], yes->operands[(*result)->index],
                                           no->operands[(*result)->index]);
    ir_remove(branch);
    f->changed = true;
}

/* Where only one arm comes to its end, what it holds may as well follow the if. */
static void fold_if(Folder *f, Node *branch) {
    NodeList *exits = &branch->compound->exits;
    if (!exits->count) {
        Builder b = {f->module, ir_block(branch, 1), NULL, branch->at};
        while (branch->next)
            ir_remove(branch->next);
        splice(f, b.block->first, NULL, branch->block, NULL);
        Node *exit = ir_add_jump(&b, IR_EXIT, branch, NULL, 0);
        PUSH(f->module->cx, *exits, exit);
    } else if (exits->count == 1 && exits->items[0]->block->owner == branch) {
        Node *exit = exits->items[0];
        splice(f, exit->block->first, exit, branch->block, branch->next);
        take_results(branch, exit);
        ir_drop_replaced(branch);
    } else if (is_cheap(branch)) {
        turn_into_selects(f, branch);
    }
}

/* ---- Scopes ---- */

/* `scope { if (c) { A; exit } B; exit }`, as an early return leaves it, is `if (c) A else B`. */
static void turn_into_if(Folder *f, Node *scope) {
    Block *body = ir_block(scope, 0);
    Node *branch = body->first, *early = scope->compound->exits.items[0];
    if (scope->compound->exits.count != 2 || branch->op != IR_IF || early->block->owner != branch ||
        !is_exit_of(body->last, scope))
        return;
    Block *other = ir_block(branch, early->block == ir_block(branch, 0));
    if (!is_exit_of(other->first, branch) || branch->compound->exits.count != 1)
        return;
    ir_remove(other->first);
    splice(f, branch->next, NULL, other, NULL);
    ir_remove(branch);
    scope->op = IR_IF;
    ir_add_operands(f->module, scope, branch->operands, 1);
    ir_block(scope, 1)->depth = body->depth;
    for (unsigned i = 0; i < 2; i++)
        splice(f, ir_block(branch, i)->first, NULL, ir_block(scope, i), NULL);
    fold_if(f, scope);
}

/* The first node of its own block that is or holds an exit; or NULL. The exits are in the order of
 * the walk, which an arm that was moved behind its if has left. */
static Node *first_way_out(Folder *f, const Node *scope) {
    const Block *body = ir_block(scope, 0);
    FOR_EACH (exit, scope->compound->exits) {
        const Node *holder = *exit;
        while (holder->block != body)
            holder = holder->block->owner;
        f->leaves[holder->id] = scope;
    }
    Node *first = body->first;
    while (first && f->leaves[first->id] != scope)
        first = first->next;
    return first;
}

/* What comes before the first way out need not be inside. */
static void fold_scope(Folder *f, Node *scope) {
    Block *body = ir_block(scope, 0);
    Node *start = first_way_out(f, scope);
    splice(f, body->first, start, scope->block, scope);
    if (start && start->op != IR_EXIT) {
        turn_into_if(f, scope);
        return;
    }
    if (start)
        take_results(scope, start);
    while (!start && scope->next)
        ir_remove(scope->next);
    ir_remove(scope);
    f->changed = true;
}

/* ---- The walk ---- */

static void keep_one_arm(Folder *f, Node *branch) {
    Block *first = ir_block(branch, 0);
    if (!branch->operands[0]->value.u) {
        first->first = first->last = NULL;
        splice(f, ir_block(branch, 1)->first, NULL, first, NULL);
    }
    ir_block(branch, 1)->first = ir_block(branch, 1)->last = NULL;
    branch->op = IR_SCOPE;
    branch->count = 0;
}

static void swap_arms(Folder *f, Node *branch) {
    Block *first = ir_block(branch, 0), *second = ir_block(branch, 1);
    Node *old = second->first, *moved = first->first;
    splice(f, moved, NULL, second, NULL);
    splice(f, old, moved, first, NULL);
    branch->operands[0] = ir_resolve(branch->operands[0]->operands[0]);
}

static void fold_block(Folder *f, Block *block);

static void fold_region(Folder *f, Node *region) {
    if (region->op == IR_IF && region->operands[0]->op == IR_NOT)
        swap_arms(f, region);
    if (region->op == IR_IF && ir_is_constant(region->operands[0]))
        keep_one_arm(f, region);
    region->compound->exits.count = 0;
    for (unsigned i = 0; i < ir_block_count(region); i++) {
        ir_block(region, i)->depth = region->block->depth + 1;
        fold_block(f, ir_block(region, i));
    }
    if (region->op == IR_LOOP)
        drop_constant_parameters(f, region);
    drop_agreed_results(f, region);
    ir_drop_replaced(region);
    if (region->op == IR_LOOP && !ir_repeat(region))
        region->op = IR_SCOPE;
    if (region->op == IR_IF)
        fold_if(f, region);
    else if (region->op == IR_SCOPE)
        fold_scope(f, region);
    while (region->op == IR_LOOP && !region->compound->exits.count && region->next)
        ir_remove(region->next);
}

static Node *simpler_value(Folder *f, Node *node) {
    Builder b = ir_before(f->module, node);
    if (ir_has(node, TRAIT_PURE))
        return ir_simplify(&b, node->op, node->type, node->operands, node->count);
    if (node->op == IR_LOAD && node->array->constants && ir_is_constant(node->operands[0]))
        return ir_constant(f->module, node->type,
                           node->array->constants[node->operands[0]->value.u]);
    return NULL;
}

static void fold_block(Folder *f, Block *block) {
    FOR_EACH_NODE (node, block) {
        /* The region before it has turned out to be the block's end. */
        if (!node->block)
            break;
        ir_resolve_operands(node);
        Node *simpler = simpler_value(f, node);
        f->changed |= simpler != NULL;
        if (simpler)
            ir_replace(node, simpler);
        else if (node->op == IR_EXIT)
            PUSH(f->module->cx, node->target->compound->exits, node);
        else if (ir_has(node, TRAIT_REGION))
            fold_region(f, node);
    }
}

bool ir_fold(Module *module, Routine *routine) {
    Folder f = {.module = module, .leaves = IR_NOTES(module, routine, const Node *)};
    fold_block(&f, ir_block(routine->body, 0));
    return f.changed;
}

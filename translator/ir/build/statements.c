/* Reads statements into regions. */
#include "translator/ir/build/reader.h"

/* The arms of a longer else-if chain stand side by side, instead of each inside the last. */
enum { LONGEST_NESTED_CHAIN = 12 };

static bool has_ended(const Reader *r) {
    return r->b.block->last && ir_has(r->b.block->last, TRAIT_JUMPS);
}

static void leave(Reader *r, Node *region) {
    if (!has_ended(r))
        ir_add_jump(&r->b, IR_EXIT, region, NULL, 0);
}

Node *open_region(Reader *r, Opcode op, Node *condition) {
    Node *region = ir_add_compound(&r->b, op, &condition, condition != NULL);
    r->b.block = ir_block(region, 0);
    return region;
}

void close_block(Reader *r, Node *region) {
    leave(r, region);
    bool has_next = region->op == IR_IF && r->b.block == ir_block(region, 0);
    r->b.block = has_next ? ir_block(region, 1) : region->block;
}

void require(Reader *r, Node *condition, Node *region) {
    ir_exit_if(&r->b, ir_unary(&r->b, IR_NOT, condition), region, NULL, 0);
}

static void read_declaration(Reader *r, const Decl *decl) {
    FOR_EACH (declarator, decl->declarators) {
        const Symbol *variable = declarator->symbol;
        if (variable->value && is_aggregate(variable->type))
            continue;
        Place place = new_variable(r, variable->name->text, variable->type);
        initialise(r, place, declarator->initialiser);
        meaning_of(r, variable)->place = place;
    }
}

static void read_if(Reader *r, const Stmt *s) {
    Node *branch = open_region(r, IR_IF, *read_scalars(r, s->expr));
    read_statement(r, s->body);
    close_block(r, branch);
    read_statement(r, s->otherwise);
    close_block(r, branch);
}

static bool is_long_chain(const Stmt *s) {
    unsigned arms = 0;
    for (; s && s->kind == STMT_IF && arms <= LONGEST_NESTED_CHAIN; s = s->otherwise)
        arms++;
    return arms > LONGEST_NESTED_CHAIN;
}

static void read_chain(Reader *r, const Stmt *s) {
    Node *chain = open_region(r, IR_SCOPE, NULL);
    for (; s && s->kind == STMT_IF; s = s->otherwise) {
        Node *branch = open_region(r, IR_IF, *read_scalars(r, s->expr));
        read_statement(r, s->body);
        leave(r, chain);
        close_block(r, branch);
        close_block(r, branch);
    }
    read_statement(r, s);
    close_block(r, chain);
}

static void read_loop_test(Reader *r, const Stmt *s, Node *loop) {
    if (s->decl) {
        read_declaration(r, s->decl);
        require(r, *load(r, meaning_of(r, s->decl->declarators.items->symbol)->place), loop);
    } else if (s->expr) {
        require(r, *read_scalars(r, s->expr), loop);
    }
}

static void read_loop(Reader *r, const Stmt *s) {
    Node *broken = r->broken, *continued = r->continued;
    read_statement(r, s->init);
    Node *loop = r->broken = open_region(r, IR_LOOP, NULL);
    if (s->kind != STMT_DO)
        read_loop_test(r, s, loop);
    Node *body = r->continued = open_region(r, IR_SCOPE, NULL);
    read_statement(r, s->body);
    close_block(r, body);
    if (s->step)
        read_effects(r, s->step);
    if (s->kind == STMT_DO)
        read_loop_test(r, s, loop);
    ir_add_jump(&r->b, IR_REPEAT, loop, NULL, 0);
    close_block(r, loop);
    r->broken = broken;
    r->continued = continued;
}

static Node *matches(Reader *r, Node *selector, const Stmt *label) {
    Node *value = ir_convert(&r->b, *read_scalars(r, label->expr), selector->type);
    return ir_binary(&r->b, IR_EQUAL, selector, value);
}

/* Each run of statements stands under an if: one of its labels matches, or the run before it fell
 * through. */
static void read_switch(Reader *r, const Stmt *s) {
    Node *selector = *read_scalars(r, s->expr), *never = ir_number(r->b.module, SCALAR_BOOL, 0);
    Node *listed = never, *runs = never, *branch = NULL, *broken = r->broken;
    FOR_EACH (each, s->body->statements)
        if ((*each)->kind == STMT_CASE && (*each)->expr)
            listed = ir_binary(&r->b, IR_OR, listed, matches(r, selector, *each));
    Node *whole = r->broken = open_region(r, IR_SCOPE, NULL);
    for (unsigned i = 0; i <= s->body->statements.count; i++) {
        const Stmt *each = i < s->body->statements.count ? s->body->statements.items[i] : NULL;
        if (each && each->kind != STMT_CASE) {
            branch = branch ? branch : open_region(r, IR_IF, runs);
            read_statement(r, each);
            continue;
        }
        if (branch) {
            runs = has_ended(r) ? never : runs;
            close_block(r, branch);
            close_block(r, branch);
            branch = NULL;
        }
        if (each)
            runs = ir_binary(&r->b, IR_OR, runs,
                             each->expr ? matches(r, selector, each)
                                        : ir_unary(&r->b, IR_NOT, listed));
    }
    close_block(r, whole);
    r->broken = broken;
}

void read_statement(Reader *r, const Stmt *s) {
    if (!s || has_ended(r))
        return;
    r->b.at = s->span.first ? s->span.first : r->b.at;
    switch (s->kind) {
    case STMT_EXPR: read_effects(r, s->expr); break;
    case STMT_DECL: read_declaration(r, s->decl); break;
    case STMT_BLOCK:
        FOR_EACH (each, s->statements)
            read_statement(r, *each);
        break;
    case STMT_IF: (is_long_chain(s) ? read_chain : read_if)(r, s); break;
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO: read_loop(r, s); break;
    case STMT_SWITCH: read_switch(r, s); break;
    case STMT_BREAK: leave(r, r->broken); break;
    case STMT_CONTINUE: leave(r, r->continued); break;
    case STMT_RETURN:
        if (s->expr)
            initialise(r, r->result, s->expr);
        leave(r, r->returned);
        break;
    case STMT_EMPTY:
    case STMT_CASE:
    case STMT_DISCARD: break;
    }
}

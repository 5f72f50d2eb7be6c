/* What the port's text takes for granted about the values of named constants. The printer asserts
 * it, so that an edit either has its effect or stops the build. */
#include "translator/lower/lowerer.h"

bool is_named_constant(const Lowered *lowered, const Symbol *variable) {
    Home home = home_of(lowered, variable);
    return variable->value && !variable->from_host && (home == HOME_CONSTANT || home == HOME_TABLE);
}

static void note_name(void *data, Expr *e) {
    *(bool *)data |= e->kind == EXPR_NAME;
}

bool names_anything(Expr *e) {
    bool named = false;
    walk_expr(e, note_name, &named);
    return named;
}

void rely_on_constant(Lowerer *lw, const Symbol *constant, Reliance reliance) {
    Premises *premises = premises_of(lw->out, constant);
    premises->on_value = premises->on_value ? premises->on_value : reliance;
}

/* With a list of its own, since a chain of variables can be longer than the stack is deep. */
static void follow(Lowerer *lw, const Expr *first, Reliance reliance) {
    LIST(const Expr *) open = {0};
    for (const Expr *e = first; e; e = open.count ? open.items[--open.count] : NULL) {
        const Expr *more = NULL;
        if (e->kind == EXPR_LENGTH) {
            const Expr *array = operand(e, 0);
            more = array->kind == EXPR_FIELD
                       ? operand(array, 0)->type->fields.items[array->field]->size
                   : array->kind == EXPR_NAME ? array->symbol->size
                                              : NULL;
        } else if (e->kind == EXPR_NAME && !premises_of(lw->out, e->symbol)->on_value) {
            rely_on_constant(lw, e->symbol, reliance);
            more = is_named_constant(lw->out, e->symbol) ? NULL : e->symbol->initialiser;
        }
        if (more)
            PUSH(lw->cx, open, more);
        for (unsigned i = 0; e->kind != EXPR_LENGTH && i < e->operands.count; i++)
            PUSH(lw->cx, open, operand(e, i));
    }
}

void rely_on(Lowerer *lw, const Expr *e, Reliance reliance) {
    if (lw->out->editable)
        follow(lw, e, reliance);
}

/* ---- Sizes of arrays ---- */

/* In a template's argument, C++'s own operators are safe: what overflows does not compile. */
static bool is_plain_size(const Lowered *lowered, const Expr *e) {
    FOR_EACH (each, e->operands)
        if (!is_plain_size(lowered, *each))
            return false;
    if (!is_scalar(e->type) || !is_integer(e->type))
        return false;
    if (e->kind == EXPR_NAME)
        return is_named_constant(lowered, e->symbol);
    if (e->kind == EXPR_BINARY)
        return e->op <= OP_BIT_XOR && operand(e, 0)->value->i >= 0 &&
               operand(e, 1)->value->i >= 0 &&
               operand(e, 1)->value->i >= (e->op == OP_DIV || e->op == OP_REM) && e->value->i >= 0;
    return e->kind == EXPR_LITERAL;
}

void keep_sizes(Lowerer *lw) {
    if (!lw->shader->sizes.count)
        return;
    FOR_EACH (symbol, lw->shader->symbols) {
        const Expr *size = (*symbol)->size;
        if (size && size->kind != EXPR_LITERAL && is_plain_size(lw->out, size))
            expr_facts(lw->out, size)->plain = true;
    }
    FOR_EACH (size, lw->shader->sizes)
        if (!expr_facts(lw->out, *size)->plain)
            rely_on(lw, *size, RELIED_ON_BY_SIZE);
}

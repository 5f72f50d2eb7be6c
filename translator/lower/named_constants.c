/* Keeps the names of macros such as PI: where a macro's whole expansion is one constant expression,
 * it becomes a constant of that name. */
#include "translator/lower/lowerer.h"

#include <string.h>

static bool came_through(const Token *token, const Expansion *expansion) {
    for (const Expansion *each = token->at.expansion; each; each = each->outer)
        if (each == expansion)
            return true;
    return false;
}

/* The outermost use of a macro without arguments, inside `within`, that gave just these tokens. */
static const Expansion *exact_expansion(Span span, const Expansion *within) {
    const Expansion *found = NULL;
    for (const Expansion *each = span.first->at.expansion; each && each != within;
         each = each->outer)
        if (each->macro && !each->macro->takes_arguments && came_through(span.last, each) &&
            !came_through(span.first - 1, each) && !came_through(span.last + 1, each))
            found = each;
    return found;
}

static void note_variable(void *data, Expr *e) {
    *(bool *)data |= e->kind == EXPR_NAME || e->type->kind != TYPE_NUMERIC;
}

static const Expansion *constant_expansion(Expr *e, const Expansion *within) {
    bool is_conversion = e->kind == EXPR_CONSTRUCT && !e->token;
    if (!e->value || !e->span.first || is_conversion)
        return NULL;
    const Expansion *found = exact_expansion(e->span, within);
    if (!found && e->parenthesised)
        found = exact_expansion((Span){e->span.first + 1, e->span.last - 1}, within);
    bool needs_scope = false;
    if (found)
        walk_expr(e, note_variable, &needs_scope);
    return needs_scope || !found || strncmp(found->name->text, "__", 2) == 0 ? NULL : found;
}

static bool has_value_of(const Symbol *constant, const Expr *e) {
    for (uint64_t i = 0; constant->type == e->type && i < e->type->components; i++)
        if (is_floating(e->type) ? constant->value[i].f != e->value[i].f
                                 : constant->value[i].u != e->value[i].u)
            return false;
    return constant->type == e->type;
}

static void name_constants(Lowerer *lw, Expr *e, const Expansion *within);

static Symbol *constant_for(Lowerer *lw, const Expansion *use, const Expr *e) {
    Symbol **known = ENTRY(lw->out->macro_constants, Symbol *, use->macro);
    if (*known)
        return *known;
    Symbol *constant = *known = variable_new(lw, use->macro->name->text, e->type, HOME_CONSTANT);
    variable_facts(lw->out, constant)->from_macro = true;
    Expr *copy = constant->initialiser = NEW(lw->cx, Expr);
    *copy = *e;
    copy->parenthesised = false;
    constant->value = copy->value;
    name_constants(lw, constant->initialiser, use);
    PUSH(lw->cx, lw->shader->globals, constant);
    return constant;
}

static void name_constants(Lowerer *lw, Expr *e, const Expansion *within) {
    if (!e)
        return;
    const Expansion *use = constant_expansion(e, within);
    Symbol *constant = use ? constant_for(lw, use, e) : NULL;
    if (constant && has_value_of(constant, e)) {
        Span span = e->span;
        *e = *expr_variable(lw->cx, constant);
        e->span = span;
        e->value = constant->value;
        return;
    }
    FOR_EACH (each, e->operands)
        name_constants(lw, *each, within);
}

static void name_in_sizes(Lowerer *lw, ExprList sizes) {
    FOR_EACH (size, sizes)
        name_constants(lw, *size, NULL);
}

static void name_in_decl(Lowerer *lw, const Decl *decl) {
    name_in_sizes(lw, decl->type.sizes);
    DeclList members = decl->type.definition ? decl->type.definition->members : decl->members;
    FOR_EACH (member, members)
        name_in_decl(lw, *member);
    FOR_EACH (declarator, decl->declarators) {
        name_in_sizes(lw, declarator->sizes);
        name_constants(lw, declarator->initialiser, NULL);
    }
}

static void name_in_statement(void *data, Stmt *s) {
    if (s->decl)
        name_in_decl(data, s->decl);
    name_constants(data, s->expr, NULL);
    name_constants(data, s->step, NULL);
}

void name_macro_constants(Lowerer *lw) {
    FOR_EACH (each, lw->shader->pass->unit->decls) {
        Decl *decl = *each;
        const Symbol *first = decl->declarators.count ? decl->declarators.items->symbol : NULL;
        if (first && !is_kept(lw->out, first))
            continue;
        name_in_decl(lw, decl);
        walk_statements(decl->body, name_in_statement, lw);
    }
}

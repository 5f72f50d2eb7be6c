/* Keeps the names of macros such as PI: where a macro's whole expansion is one constant expression,
 * it becomes a constant of that name. */
#include "translator/lower/lowerer.h"

#include <string.h>

typedef struct Named {
    Span span; /* of the use that its constant was made from */
    /* Of all the tokens that came through it, and of those that a name now stands for. */
    size_t tokens, tokens_named;
} Named;

typedef struct Namer {
    Lowerer *lw;
    Table *macros;
    LIST(const Macro *) named;
} Namer;

static Named *named(const Namer *namer, const Macro *macro) {
    return ENTRY(namer->macros, Named, macro);
}

static bool came_through(const Token *token, const Expansion *expansion) {
    for (const Expansion *each = token->at.expansion; each; each = each->outer)
        if (each == expansion)
            return true;
    return false;
}

static bool all_came_through(Span span, const Expansion *expansion) {
    for (const Token *token = span.last; token >= span.first; token--)
        if (!came_through(token, expansion))
            return false;
    return true;
}

/* The outermost use of a macro without arguments, inside `within`, that gave just these tokens. */
static const Expansion *exact_expansion(Span span, const Expansion *within) {
    const Expansion *found = NULL;
    for (const Expansion *each = span.first->at.expansion; each && each != within;
         each = each->outer)
        if (!each->macro->takes_arguments && !came_through(span.first - 1, each) &&
            !came_through(span.last + 1, each) && all_came_through(span, each))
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
    return constant->type == e->type && values_equal(e->type, constant->value, e->value);
}

static Span without_brackets(Span span, const Expansion *use) {
    return came_through(span.first, use) ? span : (Span){span.first + 1, span.last - 1};
}

/* A macro that the body names may have been defined anew in between. */
static bool has_same_macros(Span a, Span b) {
    if (a.last - a.first != b.last - b.first)
        return false;
    for (; a.first <= a.last; a.first++, b.first++)
        if (a.first->at.expansion->macro != b.first->at.expansion->macro)
            return false;
    return true;
}

/* The constant's own initialiser answers for the macros inside its first use. */
static void count_named(const Namer *namer, Span span, const Expansion *use, bool first) {
    for (const Token *token = span.first; token <= span.last; token++)
        for (const Expansion *each = first ? use : token->at.expansion; each != use->outer;
             each = each->outer)
            named(namer, each->macro)->tokens_named++;
}

static void name_constants(Namer *namer, Expr *e, const Expansion *within);

static Symbol *new_constant(Namer *namer, const Expansion *use, const Expr *e) {
    Lowerer *lw = namer->lw;
    Symbol *constant = variable_new(lw, use->macro->name->text, e->type, HOME_CONSTANT);
    macro_facts(lw->out, use->macro)->constant = constant;
    PUSH(lw->cx, namer->named, use->macro);
    named(namer, use->macro)->span = without_brackets(e->span, use);
    variable_facts(lw->out, constant)->macro = use->macro;
    Expr *copy = constant->initialiser = NEW(lw->cx, Expr);
    *copy = *e;
    copy->parenthesised = false;
    constant->value = copy->value;
    name_constants(namer, constant->initialiser, use);
    PUSH(lw->cx, lw->shader->globals, constant);
    return constant;
}

static bool replace_by_name(Namer *namer, Expr *e, const Expansion *use) {
    Symbol *constant = macro_constant(namer->lw->out, use->macro);
    bool first = !constant;
    Span span = e->span, own = without_brackets(span, use);
    if (first)
        constant = new_constant(namer, use, e);
    else if (!has_value_of(constant, e) || !has_same_macros(named(namer, use->macro)->span, own))
        return false;
    count_named(namer, own, use, first);
    *e = *expr_variable(namer->lw->cx, constant);
    e->span = span;
    e->value = constant->value;
    return true;
}

static void name_in_sizes(Namer *namer, ExprList sizes, const Expansion *within) {
    FOR_EACH (size, sizes)
        name_constants(namer, *size, within);
}

static void name_constants(Namer *namer, Expr *e, const Expansion *within) {
    if (!e)
        return;
    const Expansion *use = constant_expansion(e, within);
    if (use && replace_by_name(namer, e, use))
        return;
    if (e->kind == EXPR_CONSTRUCT && e->type->kind == TYPE_ARRAY)
        name_in_sizes(namer, e->call.sizes, within);
    FOR_EACH (each, e->operands)
        name_constants(namer, *each, within);
}

static void name_in_decl(Namer *namer, const Decl *decl) {
    name_in_sizes(namer, decl->type.sizes, NULL);
    DeclList members = decl->type.definition ? decl->type.definition->members : decl->members;
    FOR_EACH (member, members)
        name_in_decl(namer, *member);
    FOR_EACH (declarator, decl->declarators) {
        name_in_sizes(namer, declarator->sizes, NULL);
        name_constants(namer, declarator->initialiser, NULL);
    }
}

static void name_in_statement(void *data, Stmt *s) {
    if (s->decl)
        name_in_decl(data, s->decl);
    name_constants(data, s->expr, NULL);
    name_constants(data, s->step, NULL);
}

static void count_tokens(const Namer *namer, Span text) {
    for (const Token *token = text.first; token < text.last; token++)
        for (const Expansion *each = token->at.expansion; each; each = each->outer)
            named(namer, each->macro)->tokens++;
}

/* An edit of the constant reaches neither the directives nor the uses that stay expanded. */
static void note_premises(const Namer *namer) {
    Lowerer *lw = namer->lw;
    count_tokens(namer, lw->shader->pass->unit->span);
    FOR_EACH (macro, namer->named) {
        const Symbol *constant = macro_constant(lw->out, *macro);
        premises_of(lw->out, constant)->tests = (*macro)->tests;
        if ((*macro)->consumed)
            rely_on_constant(lw, constant, RELIED_ON_BY_DIRECTIVE);
        if (named(namer, *macro)->tokens != named(namer, *macro)->tokens_named)
            rely_on_constant(lw, constant, RELIED_ON_BY_EXPANSION);
    }
}

void name_macro_constants(Lowerer *lw) {
    Namer namer = {.lw = lw, .macros = table_new(lw->cx)};
    FOR_EACH (each, lw->shader->pass->unit->decls) {
        Decl *decl = *each;
        const Symbol *first = decl->declarators.count ? decl->declarators.items->symbol : NULL;
        if (first && !is_kept(lw->out, first))
            continue;
        name_in_decl(&namer, decl);
        walk_statements(decl->body, name_in_statement, &namer);
    }
    FOR_EACH (probe, lw->shader->pass->unit->probes)
        if (probe->decl) {
            walk_statements(probe->decl->body, name_in_statement, &namer);
            count_tokens(&namer, probe->tokens);
        }
    if (namer.named.count && lw->out->editable)
        note_premises(&namer);
}

/* Decides what is printed, and where each global lives. All of the author's text is printed; of the
 * host's, what the author names. */
#include "translator/lower/lowerer.h"

#include <string.h>

const char *public_name(const Symbol *symbol) {
    const char *name = symbol->name->text;
    return strncmp(name, "gl_", 3) == 0 && name[3] >= 'a' ? name + 3 : name;
}

static void add_facts(Context *cx, Symbol *variable) {
    variable->facts = NEW(cx, VariableFacts);
    variable->facts->range = (Range){INT64_MIN, INT64_MAX};
}

Symbol *made_symbol(Shader *shader, SymbolKind kind, const char *name, const Type *type,
                    Symbol *owner) {
    Context *cx = shader->cx;
    Symbol *symbol = NEW(cx, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .name = intern_text(cx, name),
                       .type = type,
                       .made = true,
                       .used = true,
                       .kept = true,
                       .owner = owner,
                       .storage = owner ? STORAGE_LOCAL : STORAGE_GLOBAL};
    if (kind == SYMBOL_VARIABLE)
        add_facts(cx, symbol);
    PUSH(cx, shader->symbols, symbol);
    if (owner)
        PUSH(cx, facts_of(owner)->locals, symbol);
    return symbol;
}

Symbol *made_function(Shader *shader, const char *name) {
    Context *cx = shader->cx;
    Symbol *function =
        made_symbol(shader, SYMBOL_FUNCTION, name, &shader->types->built_in[0], NULL);
    Decl *decl = NEW(cx, Decl);
    *decl = (Decl){.kind = DECL_FUNCTION, .body = stmt_make(cx, STMT_BLOCK, NULL)};
    PUSH(cx, decl->declarators, (Declarator){.symbol = function});
    function->function = NEW(cx, Function);
    *function->function = (Function){.definition = decl, .facts = NEW(cx, FunctionFacts)};
    return function;
}

Symbol *variable_new(Lowerer *lw, const char *name, const Type *type, Home home) {
    Symbol *variable = made_symbol(lw->shader, SYMBOL_VARIABLE, name, type,
                                   home == HOME_LOCAL ? lw->function : NULL);
    variable->facts->home = home;
    return variable;
}

static void prepare_symbols(Lowerer *lw) {
    FOR_EACH (each, lw->shader->symbols) {
        Symbol *symbol = *each;
        symbol->kept = !symbol->from_host || symbol->used || symbol->kind == SYMBOL_TYPE ||
                       symbol->kind == SYMBOL_FIELD;
        if (symbol->kind == SYMBOL_VARIABLE)
            add_facts(lw->cx, symbol);
        if (symbol->kind == SYMBOL_FUNCTION) {
            symbol->function->facts = NEW(lw->cx, FunctionFacts);
            facts_of(symbol)->incomplete = !symbol->function->definition && lw->shader->entry;
            symbol->kept &= !facts_of(symbol)->incomplete;
        }
    }
    FOR_EACH (symbol, lw->shader->symbols)
        if ((*symbol)->owner && (*symbol)->kind == SYMBOL_VARIABLE)
            PUSH(lw->cx, facts_of((*symbol)->owner)->locals, *symbol);
    FOR_EACH (function, lw->shader->functions) {
        FOR_EACH (call, (*function)->function->calls)
            facts_of(*function)->incomplete |= facts_of((*call)->call.function)->incomplete;
        (*function)->kept &= !facts_of(*function)->incomplete;
    }
}

/* Variables that are never written pass their constant values on. */
static void propagate_value(void *data, Expr *e) {
    if (e->kind == EXPR_NAME)
        e->value = e->symbol->value;
    else
        fold(data, e);
}

static void propagate_to_variable(Context *cx, Symbol *variable) {
    walk_expr(variable->initialiser, propagate_value, cx);
    if (variable->initialiser && !variable->stores && variable->storage != STORAGE_UNIFORM)
        variable->value = variable->initialiser->value;
}

static void propagate_in_statement(void *data, Stmt *s) {
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators)
            if (declarator->symbol)
                propagate_to_variable(data, declarator->symbol);
}

static void mark_named(void *data, Expr *e) {
    const Symbol *user = data;
    Symbol *named = named_symbol(e);
    if (named) {
        named->kept = true;
        named->used |= user->used;
    }
}

static void mark_named_symbols(Shader *shader) {
    /* A global's initialiser runs whether or not the global is used. */
    for (unsigned i = shader->globals.count; i-- > 0;)
        if (!shader->globals.items[i]->from_host)
            walk_expr(shader->globals.items[i]->initialiser, mark_named, &(Symbol){.used = true});
    for (unsigned i = shader->functions.count; i-- > 0;)
        if (shader->functions.items[i]->kept)
            walk_all_exprs(body_of(shader->functions.items[i]), mark_named,
                           shader->functions.items[i]);
    for (unsigned i = shader->globals.count; i-- > 0;)
        if (shader->globals.items[i]->from_host && shader->globals.items[i]->kept)
            walk_expr(shader->globals.items[i]->initialiser, mark_named, shader->globals.items[i]);

    Symbol *needed[] = {shader->debug_pixel, shader->picture_size,
                        shader->debug_pixel ? shader->frag_coord : NULL};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (needed[i])
            needed[i]->kept = needed[i]->used = true;
    FOR_EACH (output, shader->outputs)
        (*output)->kept = true;
}

static Home home_of(const Shader *shader, const Symbol *global) {
    if (global->storage == STORAGE_UNIFORM)
        return HOME_UNIFORM;
    if (global->stores || global == shader->frag_coord)
        return HOME_PIXEL;
    if (global->initialiser)
        return global->value ? HOME_CONSTANT : HOME_PIXEL;
    return global->storage == STORAGE_INPUT ? HOME_UNIFORM : HOME_CONSTANT;
}

void find_usage(Lowerer *lw) {
    Shader *shader = lw->shader;
    prepare_symbols(lw);
    mark_named_symbols(shader);
    FOR_EACH (each, shader->globals) {
        Symbol *global = *each;
        propagate_to_variable(lw->cx, global);
        global->facts->home = home_of(shader, global);
        /* These stay, so that a host's code need not change with the shader. */
        global->kept |= global->storage == STORAGE_UNIFORM && global->type->kind == TYPE_NUMERIC &&
                        shader->entry;
    }
    FOR_EACH (function, shader->functions) {
        if (!(*function)->kept)
            continue;
        walk_statements(body_of(*function), propagate_in_statement, lw->cx);
        walk_all_exprs(body_of(*function), propagate_value, lw->cx);
    }
}

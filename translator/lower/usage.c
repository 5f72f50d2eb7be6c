/* Decides what is printed, and where each global lives. All of the author's text is printed; of the
 * host's, what the author names. */
#include "translator/lower/lowerer.h"

#include <string.h>

const char *public_name(const Symbol *symbol) {
    const char *name = symbol->name->text;
    return strncmp(name, "gl_", 3) == 0 && name[3] >= 'a' ? name + 3 : name;
}

Symbol *synthetic_symbol(Lowerer *lw, SymbolKind kind, const char *name, const Type *type,
                         Symbol *owner) {
    Context *cx = lw->cx;
    Symbol *symbol = NEW(cx, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .id = cx->symbol_count++,
                       .name = intern_text(cx, name),
                       .type = type,
                       .synthetic = true,
                       .used = true,
                       .owner = owner,
                       .storage = owner ? STORAGE_LOCAL : STORAGE_GLOBAL};
    symbol_facts(lw->out, symbol)->kept = true;
    PUSH(cx, lw->shader->symbols, symbol);
    if (owner)
        PUSH(cx, function_facts(lw->out, owner)->locals, symbol);
    return symbol;
}

Symbol *synthetic_function(Lowerer *lw, const char *name) {
    Context *cx = lw->cx;
    Symbol *function = synthetic_symbol(lw, SYMBOL_FUNCTION, name, &lw->types->built_in[0], NULL);
    Decl *decl = NEW(cx, Decl);
    *decl = (Decl){.kind = DECL_FUNCTION, .body = stmt_make(cx, STMT_BLOCK, NULL)};
    PUSH(cx, decl->declarators, (Declarator){.symbol = function});
    function->function = NEW(cx, Function);
    function->function->definition = decl;
    return function;
}

Symbol *variable_new(Lowerer *lw, const char *name, const Type *type, Home home) {
    Symbol *variable =
        synthetic_symbol(lw, SYMBOL_VARIABLE, name, type, home == HOME_LOCAL ? lw->function : NULL);
    variable_facts(lw->out, variable)->home = home;
    return variable;
}

/* A shader's function that leads to one without a body cannot be compiled, and so is left out. */
static void omit_incomplete(Lowerer *lw, const Symbol *function) {
    FunctionFacts *facts = function_facts(lw->out, function);
    facts->incomplete = !function->function->definition;
    FOR_EACH (call, function->function->calls)
        facts->incomplete |= function_facts(lw->out, (*call)->call.function)->incomplete;
    symbol_facts(lw->out, function)->kept &= !facts->incomplete;
}

static void prepare_symbols(Lowerer *lw) {
    FOR_EACH (each, lw->shader->symbols) {
        Symbol *symbol = *each;
        symbol_facts(lw->out, symbol)->kept = !symbol->from_host || symbol->used ||
                                              symbol->kind == SYMBOL_TYPE ||
                                              symbol->kind == SYMBOL_FIELD;
        if (symbol->owner && symbol->kind == SYMBOL_VARIABLE)
            PUSH(lw->cx, function_facts(lw->out, symbol->owner)->locals, symbol);
        if (lw->shader->entry && symbol->function && !symbol->function->definition)
            omit_incomplete(lw, symbol);
    }
    if (lw->shader->entry)
        FOR_EACH (function, lw->shader->functions)
            omit_incomplete(lw, *function);
}

/* A walk through a function or an initialiser. */
typedef struct User {
    const Lowered *lowered;
    bool used;
} User;

static void keep(const User *user, Symbol *symbol) {
    if (!symbol)
        return;
    symbol_facts(user->lowered, symbol)->kept = true;
    symbol->used |= user->used;
}

static void keep_named(void *data, Expr *e) {
    keep(data, named_symbol(e));
}

/* Variables that are never written pass their constant values on. */
static void propagate_value(void *data, Expr *e) {
    if (e->kind == EXPR_NAME)
        e->value = e->symbol->value;
    else if (!e->value)
        fold(((const User *)data)->lowered->shader->cx, e);
}

static void take_value(Symbol *variable) {
    if (variable->initialiser && !variable->stores && variable->storage != STORAGE_UNIFORM)
        variable->value = variable->initialiser->value;
}

static void follow_expr(void *data, Expr *e) {
    keep_named(data, e);
    propagate_value(data, e);
}

/* A for's head is followed before its test and its step, which read what it declares. */
static void follow_statements(User *user, const Stmt *s) {
    for (; s; s = s->otherwise) {
        follow_statements(user, s->init);
        if (s->decl)
            FOR_EACH (declarator, s->decl->declarators) {
                walk_expr(declarator->initialiser, follow_expr, user);
                if (declarator->symbol)
                    take_value(declarator->symbol);
            }
        walk_expr(s->expr, follow_expr, user);
        walk_expr(s->step, follow_expr, user);
        follow_statements(user, s->body);
        FOR_EACH (each, s->statements)
            follow_statements(user, *each);
    }
}

static void follow_uses(const Lowered *out) {
    const Shader *shader = out->shader;
    User always = {out, true};
    /* An author's initialiser runs whether or not its global is used. */
    FOR_EACH (global, shader->globals) {
        walk_expr((*global)->initialiser, (*global)->from_host ? propagate_value : follow_expr,
                  &always);
        take_value(*global);
    }
    for (unsigned i = shader->functions.count; i-- > 0;) {
        const Symbol *function = shader->functions.items[i];
        if (is_kept(out, function))
            follow_statements(&(User){out, function->used}, body_of(function));
    }
    for (unsigned i = shader->globals.count; i-- > 0;) {
        const Symbol *global = shader->globals.items[i];
        if (global->from_host && is_kept(out, global))
            walk_expr(global->initialiser, keep_named, &(User){out, global->used});
    }
    keep(&always, shader->debug_pixel);
    keep(&always, shader->picture_size);
    keep(&always, shader->debug_pixel ? shader->frag_coord : NULL);
    FOR_EACH (output, shader->outputs)
        keep(&(User){out, false}, *output);
}

static Home choose_home(const Shader *shader, const Symbol *global) {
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
    follow_uses(lw->out);
    FOR_EACH (each, shader->globals) {
        Symbol *global = *each;
        variable_facts(lw->out, global)->home = choose_home(shader, global);
        /* These stay, so that a host's code need not change with the shader. */
        symbol_facts(lw->out, global)->kept |= global->storage == STORAGE_UNIFORM &&
                                               global->type->kind == TYPE_NUMERIC && shader->entry;
    }
}

/* Scopes: each name leads to its innermost declaration, which points to the one it hides. */
#include "translator/check/checker.h"

#include <string.h>

enum { NAMES_COMPARED = 2000 }; /* the latest declared, with a misspelt one */

void error_at(Checker *ck, Span span, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(ck->cx, G2C_ERROR, span_location(span), code, format, arguments);
    va_end(arguments);
}

void reject(Checker *ck, Expr *e, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Location at = e->token ? e->token->at : span_location(e->span);
    report_list(ck->cx, G2C_ERROR, at, code, format, arguments);
    va_end(arguments);
    e->type = &ck->types->error;
}

Place enter_scope(Checker *ck) {
    Place outer = ck->at;
    ck->at.depth++;
    ck->at.joined_depth = 0;
    return outer;
}

void leave_scope(Checker *ck, Place outer) {
    while (ck->in_scope.count && ck->in_scope.items[ck->in_scope.count - 1]->depth > outer.depth) {
        Symbol *symbol = ck->in_scope.items[--ck->in_scope.count];
        meaning_of(ck, symbol->name)->symbol = symbol->hidden;
    }
    ck->at = outer;
}

Symbol *symbol_new(Checker *ck, SymbolKind kind, const Token *name, const Type *type) {
    Symbol *symbol = NEW(ck->cx, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .id = ck->cx->symbol_count++,
                       .name = name ? name->text : NULL,
                       .token = name,
                       .type = type,
                       .from_host = ck->at.unit != UNIT_AUTHOR,
                       .owner = ck->at.function,
                       .depth = ck->at.depth,
                       .location = -1};
    PUSH(ck->cx, ck->shader->symbols, symbol);
    if (name && !symbol->from_host && strncmp(name->text->text, "gl_", 3) == 0)
        error_at(ck, token_span(name), "reserved-name", "names that start with 'gl_' are reserved");
    return symbol;
}

void declare(Checker *ck, Symbol *symbol) {
    Symbol *outer = declared_as(ck, symbol->name);
    if (outer && outer->depth == symbol->depth && outer->token) {
        error_at(ck, token_span(symbol->token), "redeclared", "'%s' is already declared",
                 symbol->name->text);
        report_note(ck->cx, outer->token->at, "the first declaration is here");
    }
    if (outer && ck->at.joined_depth && outer->depth == ck->at.joined_depth)
        symbol->clashes = true;
    symbol->hidden = outer;
    meaning_of(ck, symbol->name)->symbol = symbol;
    PUSH(ck->cx, ck->in_scope, symbol);
}

Symbol *lookup(Checker *ck, Name *name) {
    Symbol *symbol = declared_as(ck, name) ? declared_as(ck, name) : declare_built_in(ck, name);
    const Declarator *initialising = ck->at.initialising;
    if (symbol && initialising && initialising->name->text == name)
        ck->at.initialiser_names_itself |=
            symbol->kind != SYMBOL_VARIABLE || symbol->value || symbol->storage <= STORAGE_GLOBAL;
    return symbol;
}

const char *did_you_mean(Checker *ck, const Spelling *spelling) {
    return spelling->nearest ? format_text(ck->cx, "; did you mean '%s'?", spelling->nearest) : "";
}

static bool is_fixed_function_state(const char *name) {
    static const char *const stems[] = {
        "gl_Light",         "gl_Fog",        "gl_ModelView", "gl_Projection",    "gl_Normal",
        "gl_TextureMatrix", "gl_TextureEnv", "gl_Material",  "gl_FrontMaterial", "gl_FrontLight",
        "gl_BackMaterial",  "gl_BackLight",  "gl_ClipPlane"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        found |= strncmp(name, stems[i], strlen(stems[i])) == 0;
    return found;
}

void report_undeclared(Checker *ck, const Token *name, const char *what) {
    Spelling spelling = {.written = name->text->text};
    for (unsigned i = ck->in_scope.count; i-- > 0 && ck->in_scope.count - i <= NAMES_COMPARED;)
        spelling_consider(&spelling, ck->in_scope.items[i]->name->text);
    for (size_t i = 0; i < glsl_type_count; i++)
        spelling_consider(&spelling, glsl_types[i].name);
    for (size_t i = 0; strcmp(what, "function") == 0 && i < builtin_overload_count; i++)
        if (builtin_is_available(ck, &builtin_overloads[i]))
            spelling_consider(&spelling, builtin_overloads[i].name);
    if (is_fixed_function_state(name->text->text))
        error_at(ck, token_span(name), "unsupported",
                 "'%s' is OpenGL's fixed-function state, which is not supported; use a uniform",
                 name->text->text);
    else
        error_at(ck, token_span(name), "undeclared-name", "undeclared %s '%s'%s", what,
                 name->text->text, did_you_mean(ck, &spelling));

    /* One message for each scope is enough. */
    if (!declared_as(ck, name->text)) {
        Symbol *stand_in = symbol_new(ck, SYMBOL_VARIABLE, NULL, &ck->types->error);
        stand_in->name = name->text;
        declare(ck, stand_in);
    }
}

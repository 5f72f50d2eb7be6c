/* Tells whether two files of a library hold the same definition. Its identity is a hash of its
 * tokens, and of the identities of all that it names. */
#include "translator/base/hash.h"
#include "translator/lower/lowerer.h"

#include <string.h>

typedef struct Mixer {
    const Lowered *lowered;
    uint64_t hash;
} Mixer;

static uint64_t identity_of(const Lowered *lowered, const Symbol *symbol);

static void mix_name(Mixer *mixer, const Name *name) {
    if (name)
        mixer->hash = hash_bytes(mixer->hash, &name->hash, sizeof name->hash);
}

static void mix_type(Mixer *mixer, const Type *type) {
    const Type *base = type_base(type);
    mixer->hash += base->symbol ? identity_of(mixer->lowered, base->symbol) : 0;
}

static void mix_named(void *data, Expr *e) {
    Mixer *mixer = data;
    const Symbol *named = named_symbol(e);
    mix_type(mixer, e->type);
    if (named && !named->owner)
        mixer->hash = mixer->hash * 31 + identity_of(mixer->lowered, named);
}

/* Empty for what is no definition at the top level. */
static Span definition_span(const Lowered *lowered, const Symbol *symbol) {
    if (symbol->owner || !is_kept(lowered, symbol))
        return (Span){0};
    if (symbol->function)
        return symbol->function->definition ? symbol->function->definition->span : (Span){0};
    if (symbol->definition)
        return symbol->definition->span;
    bool is_constant = symbol->decl && home_of(lowered, symbol) == HOME_CONSTANT;
    return is_constant ? symbol->decl->span : (Span){0};
}

static uint64_t identity_of(const Lowered *lowered, const Symbol *symbol) {
    SymbolFacts *facts = symbol_facts(lowered, symbol);
    Span span = definition_span(lowered, symbol);
    if (facts->identity || !span.first)
        return facts->identity;
    Mixer mixer = {.lowered = lowered};
    mix_name(&mixer, symbol->name);
    for (const Token *token = span.first; token <= span.last; token++)
        mix_name(&mixer, token->text);
    walk_expr(symbol->initialiser, mix_named, &mixer);
    if (symbol->definition)
        FOR_EACH (field, symbol->type->fields)
            mix_type(&mixer, (*field)->type);
    else
        mix_type(&mixer, symbol->type);
    if (symbol->function) {
        FOR_EACH (parameter, symbol->function->parameters)
            mix_type(&mixer, (*parameter)->type);
        walk_all_exprs(body_of(symbol), mix_named, &mixer);
    }
    return facts->identity = mixer.hash;
}

static uint64_t signature_of(const Lowered *lowered, const Symbol *symbol) {
    Mixer mixer = {.lowered = lowered};
    mix_name(&mixer, symbol->name);
    if (symbol->function)
        FOR_EACH (each, symbol->function->parameters) {
            const Type *type = (*each)->type;
            mixer.hash = hash_bytes(mixer.hash, type->name, strlen(type->name));
            mix_type(&mixer, type);
        }
    return mixer.hash;
}

static bool must_give_way(const g2c_options *options, uint64_t identity) {
    for (size_t i = 0; i < options->set_apart_count; i++)
        if (options->set_apart[i] == identity)
            return true;
    return false;
}

static void list_definition(Lowerer *lw, const Symbol *symbol) {
    SymbolFacts *facts = symbol_facts(lw->out, symbol);
    bool own = symbol->token->at.source == lw->shader->pass->unit->span.last->at.source;
    PUSH(lw->cx, lw->out->definitions,
         (g2c_definition){signature_of(lw->out, symbol), facts->identity, own});
    if (!must_give_way(lw->cx->options, facts->identity))
        return;
    facts->name_apart =
        format_text(lw->cx, "%s_%08X", symbol->name->text, short_hash(facts->identity));
    if (own)
        report_warning(lw->cx, symbol->token->at, "set-apart",
                       "other files of the library define '%s' differently, so this one is '%s'",
                       symbol->name->text, facts->name_apart);
}

void identify_definitions(Lowerer *lw) {
    /* In this order, no call has to be followed far. */
    FOR_EACH (function, lw->shader->functions)
        identity_of(lw->out, *function);
    FOR_EACH (symbol, lw->shader->symbols)
        if (identity_of(lw->out, *symbol) && (*symbol)->name)
            list_definition(lw, *symbol);
}

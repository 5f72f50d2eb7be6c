/* Lets the files of one library share a namespace. Each file carries all that it includes, and a
 * guard around each definition keeps the first copy. The guard is named by the definition's
 * identity: a hash of its tokens, and of the identities of all that it names. */
#include "translator/base/diagnostics.h"
#include "translator/emit/printer.h"

#include <string.h>

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001B3);
    return hash * 31 + 1;
}

static uint64_t mix_name(uint64_t hash, const Name *name) {
    return name ? mix(hash, &name->hash, sizeof name->hash) : hash;
}

/* Empty for what is no definition at the top level. */
static Span definition_span(const Symbol *symbol) {
    if (symbol->owner || !symbol->kept)
        return (Span){0};
    if (symbol->function)
        return symbol->function->definition ? symbol->function->definition->span : (Span){0};
    if (symbol->definition)
        return symbol->definition->span;
    bool is_constant = symbol->decl && symbol->facts->home == HOME_CONSTANT;
    return is_constant ? symbol->decl->span : (Span){0};
}

static uint64_t identity_of(Symbol *symbol);

static uint64_t mix_type(uint64_t hash, const Type *type) {
    const Type *base = type_base(type);
    return hash + (base->symbol ? identity_of(base->symbol) : 0);
}

static void mix_named(void *data, Expr *e) {
    uint64_t *hash = data;
    Symbol *named = named_symbol(e);
    *hash = mix_type(*hash, e->type);
    if (named && !named->owner)
        *hash = *hash * 31 + identity_of(named);
}

static uint64_t identity_of(Symbol *symbol) {
    Span span = definition_span(symbol);
    if (symbol->identity || !span.first)
        return symbol->identity;
    uint64_t hash = mix_name(0, symbol->name);
    for (const Token *token = span.first; token <= span.last; token++)
        hash = mix_name(hash, token->text);
    walk_expr(symbol->initialiser, mix_named, &hash);
    if (symbol->definition)
        FOR_EACH (field, symbol->type->fields)
            hash = mix_type(hash, (*field)->type);
    else
        hash = mix_type(hash, symbol->type);
    if (symbol->function) {
        FOR_EACH (parameter, symbol->function->parameters)
            hash = mix_type(hash, (*parameter)->type);
        walk_all_exprs(body_of(symbol), mix_named, &hash);
    }
    return symbol->identity = hash;
}

static uint64_t signature_of(const Symbol *symbol) {
    uint64_t hash = mix_name(0, symbol->name);
    if (symbol->function)
        FOR_EACH (each, symbol->function->parameters) {
            const Type *type = (*each)->type;
            hash = mix_type(mix(hash, type->name, strlen(type->name)), type);
        }
    return hash;
}

static unsigned short_hash(uint64_t hash) {
    return (unsigned)(hash ^ hash >> 32);
}

static void set_apart(Context *cx, Symbol *symbol, bool own) {
    for (size_t i = 0; i < cx->options->set_apart_count; i++)
        if (cx->options->set_apart[i] == symbol->identity) {
            symbol->cuda_name =
                format_text(cx, "%s_%08X", symbol->name->text, short_hash(symbol->identity));
            if (own)
                report_warning(
                    cx, symbol->token->at, "set-apart",
                    "other files of the library define '%s' differently, so this one is '%s'",
                    symbol->name->text, symbol->cuda_name);
            return;
        }
}

void identify_definitions(const Shader *shader, g2c_result *result) {
    LIST(g2c_definition) definitions = {0};
    /* In this order, no call has to be followed far. */
    FOR_EACH (function, shader->functions)
        identity_of(*function);
    FOR_EACH (each, shader->symbols) {
        Symbol *symbol = *each;
        if (!identity_of(symbol) || !symbol->name)
            continue;
        bool own = symbol->token->at.source == shader->pass->unit->span.last->at.source;
        PUSH(shader->cx, definitions,
             (g2c_definition){signature_of(symbol), symbol->identity, own});
        set_apart(shader->cx, symbol, own);
    }
    result->definitions = definitions.items;
    result->definition_count = definitions.count;
}

static const char *guard_name(Context *cx, const char *name_space, const char *name,
                              uint64_t hash) {
    return format_text(cx, "GLSL_%s_%s_%08X", name_space, name, short_hash(hash));
}

const char *file_guard(const char *name_space, const Buffer *text) {
    return guard_name(text->cx, name_space, "CUH", mix(0, text->bytes, text->size));
}

void open_guard(Printer *p, const Symbol *symbol) {
    if (!symbol->identity)
        return;
    const char *guard =
        guard_name(p->cx, p->shader->pass->info.name_space, symbol->cuda_name, symbol->identity);
    put_line(p, "#ifndef %s", guard);
    put_line(p, "#define %s", guard);
}

void close_guard(Printer *p, const Symbol *symbol) {
    if (!symbol->identity)
        return;
    end_line(p);
    put_line(p, "#endif");
}

/* Built-in types and variables. Each is declared when a shader first names it. */
#include "translator/check/checker.h"
#include "translator/syntax/keywords.h"
#include "translator/syntax/parse.h"

#include <string.h>

#define WITH(extension) (UINT64_C(1) << EXTENSION_##extension)

typedef struct Variable {
    const char *name;
    unsigned es_since, es_until, desktop_since, desktop_until;
    uint64_t extensions;
    Storage storage;
    const char *declaration;
} Variable;

static const Variable variables[] = {
#define VARIABLE(name, es, es_until, desktop, desktop_until, extensions, storage, declaration)     \
    {#name, es, es_until, desktop, desktop_until, extensions, STORAGE_##storage, declaration},
#define LIMIT(name, es, desktop, value)                                                            \
    VARIABLE(name, es, NEVER, desktop, NEVER, 0, GLOBAL, "const int " #name " = " #value ";")
#include "translator/check/variables.def"
#undef LIMIT
#undef VARIABLE
};

static bool variable_is_available(const Checker *ck, const Variable *variable) {
    Language language = ck->language;
    if (!is_strict(ck) || language.extensions & variable->extensions)
        return true;
    return language_since(language, variable->es_since, variable->desktop_since) &&
           (language.version <= (language.es ? variable->es_until : variable->desktop_until) ||
            language.compatibility);
}

/* mat2x2 is mat2, and so on. */
static size_t length_without_alias(const Name *name) {
    const char *end = name->text + name->length;
    bool square = name->length >= 6 && strncmp(end - 6, "mat", 3) == 0 && end[-2] == 'x' &&
                  end[-1] == end[-3];
    return name->length - (square ? 2 : 0);
}

static Symbol *declare_type(Checker *ck, Name *name) {
    if (!keyword_of(ck->cx, name) ||
        (is_strict(ck) && !is_type_keyword(ck->cx, name, ck->language)))
        return NULL;
    size_t length = length_without_alias(name);
    for (size_t id = 0; id < glsl_type_count; id++) {
        const GlslType *type = &glsl_types[id];
        if (type->name[0] != name->text[0] || strncmp(type->name, name->text, length) != 0 ||
            type->name[length])
            continue;
        Symbol *symbol = meaning_of(ck, name)->symbol = NEW(ck->cx, Symbol);
        *symbol = (Symbol){.kind = SYMBOL_TYPE,
                           .id = ck->cx->symbol_count++,
                           .name = name,
                           .type = &ck->types->built_in[id],
                           .from_host = true};
        return symbol;
    }
    return NULL;
}

static Symbol *declare_variable(Checker *ck, Name *name, const Variable *variable) {
    const char *text = variable->declaration;
    Source *source = source_new(ck->cx, "<built-in>", NULL, text, strlen(text));
    source->from_host = true;
    Preprocessed tokens = preprocess(ck->cx, &(PreprocessJob){.sources = &source,
                                                              .source_count = 1,
                                                              .language = {.version = 330},
                                                              .from_host = true});
    Unit *unit = parse(ck->cx, &tokens);
    if (!unit)
        return NULL;

    Place place = ck->at;
    unsigned in_scope = ck->in_scope.count;
    ck->at = (Place){.unit = UNIT_HOST, .depth = HOST_DEPTH};
    check_decl(ck, unit->decls.items[0]);
    PUSH(ck->cx, ck->shader->host_decls, unit->decls.items[0]);
    ck->in_scope.count = in_scope; /* no scope's end forgets it */
    ck->at = place;
    declared_as(ck, name)->storage = variable->storage;
    return declared_as(ck, name);
}

Symbol *declare_built_in(Checker *ck, Name *name) {
    if (strncmp(name->text, "gl_", 3) != 0)
        return declare_type(ck, name);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (strcmp(variables[i].name, name->text) == 0 && variable_is_available(ck, &variables[i]))
            return declare_variable(ck, name, &variables[i]);
    return NULL;
}

Symbol *host_variable(Checker *ck, const char *name) {
    UnitRole unit = ck->at.unit;
    ck->at.unit = UNIT_HOST;
    Symbol *variable = lookup(ck, intern_text(ck->cx, name));
    ck->at.unit = unit;
    return variable;
}

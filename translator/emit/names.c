/* The one place that decides names. The author's stay, unless C++ cannot take them; the
 * translator's own give way. */
#include "translator/emit/printer.h"

#include <string.h>

/* The C++ scopes that hold a name. */
enum {
    IN_NAMESPACE = 1,
    IN_FUNCTION = 2,
    IN_UNIFORMS = 4,
    IN_PIXEL = 8,
    IN_STRUCT = 16,
    AS_TYPE = 32,
    ANYWHERE = 63,
};

typedef struct NameUse {
    unsigned scopes;
    const char *respelt;    /* of a reserved name, for all its symbols */
    const Symbol *function; /* that has a variable of this name */
    const Symbol *counting; /* the function whose fresh names `suffix` numbers */
    unsigned suffix;
    const Part *importer; /* the last */
} NameUse;

static NameUse *use_of(const Printer *p, const Name *name) {
    return ENTRY(p->name_uses, NameUse, name);
}

static NameUse *use_of_text(const Printer *p, const char *text) {
    return use_of(p, intern_text(p->cx, text));
}

static unsigned scope_of(const Printer *p, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FIELD)
        return IN_STRUCT;
    if (symbol->kind == SYMBOL_TYPE)
        return AS_TYPE | (symbol->owner ? IN_FUNCTION : IN_NAMESPACE);
    if (symbol->kind == SYMBOL_FUNCTION || home_of(p->lowered, symbol) == HOME_CONSTANT)
        return IN_NAMESPACE;
    if (home_of(p->lowered, symbol) == HOME_UNIFORM)
        return IN_UNIFORMS;
    return home_of(p->lowered, symbol) == HOME_PIXEL ? IN_PIXEL : IN_FUNCTION;
}

/* A reserved start must go; elsewhere, an underscore at the end is enough. */
static const char *legal_stem(Context *cx, const char *name) {
    if (!is_reserved(name))
        return name;
    const char *marked = format_text(cx, "%s_", name);
    return is_reserved(marked) ? format_text(cx, "u_%s", name + strspn(name, "_")) : marked;
}

/* The wish, or a numbered form of it, that is in none of the `avoided` scopes, nor yet in the
 * function that `owner` is. */
static const char *fresh_name(Printer *p, const char *wish, unsigned avoided, unsigned scope,
                              const Symbol *owner) {
    const char *stem = legal_stem(p->cx, wish), *name = stem;
    NameUse *counter = use_of_text(p, stem), *use = counter;
    if (counter->counting != owner || !counter->suffix)
        counter->suffix = 1;
    counter->counting = owner;
    while (use->scopes & avoided || (owner && use->function == owner)) {
        bool marked = stem[strlen(stem) - 1] == '_';
        name = format_text(p->cx, "%s%s%u", stem, marked ? "" : "_", ++counter->suffix);
        use = use_of_text(p, name);
    }
    if (owner)
        use->function = owner;
    else
        use->scopes |= scope;
    return name;
}

static bool is_authors(const Symbol *symbol) {
    return symbol->name && !symbol->from_host && !symbol->synthetic;
}

static bool is_pass_namespace(const Printer *p, const char *name) {
    FOR_EACH (pass, p->project->passes)
        if (strcmp(name, strrchr(pass->info.name_space, ':') + 1) == 0)
            return true;
    return strcmp(name, COMMON_NAMESPACE) == 0;
}

/* What every pass's namespace offers under a fixed name, and the helpers that a call on vectors
 * would find by its arguments. */
static bool is_interface_name(const Printer *p, const char *name) {
    const char *kernel = p->shader->pass->info.kernel;
    static const char *const always[] = {"Uniforms", "powi", "pow_const"};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        if (strcmp(name, always[i]) == 0)
            return true;
    /* A pass's namespace would hide one of the common names. */
    if (p->shares && is_pass_namespace(p, name))
        return true;
    return kernel && (strcmp(name, "Passes") == 0 || strcmp(name, "Pipeline") == 0 ||
                      strcmp(name, "shade_pixel") == 0 || strcmp(name, "launch") == 0 ||
                      strcmp(name, kernel) == 0);
}

static bool must_be_renamed(const Printer *p, const Symbol *symbol) {
    unsigned scope = scope_of(p, symbol);
    /* No local may hide a template's parameter. */
    if (scope & IN_FUNCTION && strcmp(symbol->name->text, "Uniforms") == 0)
        return true;
    if (symbol->clashes || (scope & IN_NAMESPACE && is_interface_name(p, symbol->name->text)))
        return true;
    /* A type must stay visible wherever the printer may need to spell it. */
    if (symbol->kind == SYMBOL_TYPE)
        return symbol->hidden && symbol->hidden->kind == SYMBOL_TYPE && symbol->hidden->definition;
    return use_of(p, symbol->name)->scopes & AS_TYPE;
}

static const char *authors_name(Printer *p, const Symbol *symbol) {
    const char *name = symbol->name->text;
    NameUse *use = use_of(p, symbol->name);
    if (must_be_renamed(p, symbol))
        return fresh_name(p, format_text(p->cx, "%s_", name), ANYWHERE, scope_of(p, symbol),
                          symbol->kind == SYMBOL_FIELD ? NULL : symbol->owner);
    if (!use->respelt)
        use->respelt =
            is_reserved(name) ? fresh_name(p, name, ANYWHERE, ANYWHERE & ~AS_TYPE, NULL) : name;
    return use->respelt;
}

static const char *own_name(Printer *p, const Symbol *symbol) {
    unsigned scope = scope_of(p, symbol);
    if (symbol == p->shader->entry)
        return "shade_pixel";
    if (!symbol->name)
        return symbol->kind == SYMBOL_TYPE || symbol->direction == DIRECTION_OUT
                   ? fresh_name(p, "unnamed", ANYWHERE, scope, symbol->owner)
                   : "";
    const char *wish = public_name(symbol);
    if (symbol == p->lowered->initialiser)
        wish = library_name(p, wish);
    if (scope == IN_STRUCT)
        return use_of_text(p, wish)->scopes & AS_TYPE ? fresh_name(p, wish, ANYWHERE, scope, NULL)
                                                      : legal_stem(p->cx, wish);
    if (scope == IN_UNIFORMS || scope == IN_PIXEL)
        return fresh_name(p, wish, scope | AS_TYPE, scope, NULL);
    if (is_interface_name(p, wish) || symbol->clashes)
        wish = format_text(p->cx, "%s_", wish);
    return fresh_name(p, wish, symbol->owner ? IN_NAMESPACE | AS_TYPE : IN_NAMESPACE | IN_FUNCTION,
                      scope, symbol->owner);
}

static void name_symbol(Printer *p, const Symbol *symbol) {
    Spelt *own = spelt(p, symbol);
    if (!own->name)
        own->name = symbol_facts(p->lowered, symbol)->name_apart;
    const Symbol *namesake = symbol->function ? function_facts(p->lowered, symbol)->namesake : NULL;
    if (namesake) {
        name_symbol(p, namesake);
        own->name = name_of(p, namesake);
    }
    if (!own->name)
        own->name = is_authors(symbol) ? authors_name(p, symbol) : own_name(p, symbol);
}

/* These are in every function's scope. */
static void name_state(Printer *p) {
    const Symbol *uniform = p->lowered->uniform, *pixel = p->lowered->pixel;
    spelt(p, uniform)->name = uniform->name->text;
    spelt(p, uniform->type->symbol)->name = uniform->type->name;
    spelt(p, pixel)->name =
        fresh_name(p, pixel->name->text, IN_NAMESPACE | IN_FUNCTION, IN_NAMESPACE, NULL);
    spelt(p, pixel->type->symbol)->name =
        fresh_name(p, pixel->type->name, IN_NAMESPACE | IN_FUNCTION, IN_NAMESPACE, NULL);
}

void enter_function(Printer *p, const Symbol *function) {
    p->function = function;
    if (!function)
        return;
    FOR_EACH (local, function_facts(p->lowered, function)->locals) {
        const char *name = name_of(p, *local);
        if (is_authors(*local) && (!name || name == (*local)->name->text))
            use_of(p, (*local)->name)->function = function;
        else if (name)
            use_of_text(p, name)->function = function;
    }
}

void name_symbols(Printer *p) {
    const Shader *shader = p->shader;
    p->spellings = table_new(p->cx);
    p->name_uses = table_new(p->cx);
    FOR_EACH (symbol, shader->symbols)
        if (is_authors(*symbol))
            use_of(p, (*symbol)->name)->scopes |= scope_of(p, *symbol);
    name_state(p);
    FOR_EACH (symbol, shader->symbols)
        if (is_kept(p->lowered, *symbol) &&
            !((*symbol)->owner && (*symbol)->kind == SYMBOL_VARIABLE) &&
            (*symbol)->storage != STORAGE_PARAMETER)
            name_symbol(p, *symbol);
    FOR_EACH (function, shader->functions) {
        if (!is_kept(p->lowered, *function))
            continue;
        enter_function(p, *function);
        FOR_EACH (local, function_facts(p->lowered, *function)->locals)
            name_symbol(p, *local);
    }

    /* What is left are the parameters of prototypes. */
    FOR_EACH (symbol, shader->symbols)
        if (!name_of(p, *symbol) && (*symbol)->storage == STORAGE_PARAMETER)
            spelt(p, *symbol)->name = is_authors(*symbol) ? authors_name(p, *symbol) : "";
    p->function = NULL;
}

const char *header_name(Printer *p, const char *name, bool is_type) {
    NameUse *use = use_of_text(p, name);
    unsigned hiding = is_type ? ANYWHERE : IN_NAMESPACE | AS_TYPE;
    /* Another file of the namespace may have a function of its own by that name. */
    bool may_be_captured = !is_type && shares_namespace(p->cx);
    if (may_be_captured || use->scopes & hiding || (p->function && use->function == p->function))
        return format_text(p->cx, "glsl::%s", name);
    TextList *imports = p->shares ? &p->part->imports : &p->imports;
    if (p->shares ? use->importer != p->part : !use->importer)
        PUSH(p->cx, *imports, name);
    use->importer = p->part;
    return name;
}

/* ---- Namespaces and kernels ---- */

static bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

char *as_identifier(Context *cx, const char *text, size_t length) {
    Buffer name = {.cx = cx};
    bool gap = false;
    for (size_t i = 0; i < length; i++) {
        if (is_word_character(text[i])) {
            if (!name.size && text[i] <= '9')
                buffer_put(&name, "shader_");
            else if (gap && name.size)
                buffer_put_char(&name, '_');
            buffer_put_char(&name, text[i]);
        }
        gap = !is_word_character(text[i]);
    }
    return name.size ? copy_text(cx, name.bytes, name.size) : copy_text(cx, "shader", 6);
}

static const char *stem_of(Context *cx, const char *path) {
    const char *slash = strrchr(path, '/'), *text = slash ? slash + 1 : path;
    const char *end = strrchr(text, '.');
    return as_identifier(cx, text, end ? (size_t)(end - text) : strlen(text));
}

const char *library_name(Printer *p, const char *name) {
    if (!shares_namespace(p->cx))
        return name;
    name = format_text(p->cx, "%s_%s", stem_of(p->cx, p->project->source->path), name);
    /* Folders of a library often hold files of one name. */
    const char *end = strrchr(p->project->source->path, '/'), *folder = end;
    while (folder && folder > p->project->source->path && folder[-1] != '/')
        folder--;
    if (!folder || folder == end || *folder == '.')
        return name;
    const char *prefix = as_identifier(p->cx, folder, (size_t)(end - folder));
    const char *library = p->cx->options->name_space;
    return strcmp(prefix, as_identifier(p->cx, library, strlen(library))) == 0
               ? name
               : format_text(p->cx, "%s_%s", prefix, name);
}

static const char *file_namespace(Context *cx, const Project *project) {
    const char *given = cx->options->name_space;
    const char *name =
        given ? as_identifier(cx, given, strlen(given)) : stem_of(cx, project->source->path);
    if (!is_taken_globally(name))
        return name;
    const char *marked = format_text(cx, "%s_glsl", name);
    return is_taken_globally(marked) ? format_text(cx, "shader_%s", name) : marked;
}

const char *pass_identifier(Context *cx, const g2c_pass *pass) {
    char *name = as_identifier(cx, pass->name, strlen(pass->name));
    for (char *c = name; *c; c++)
        *c = *c >= 'A' && *c <= 'Z' ? (char)(*c | ' ') : *c;
    return name;
}

void name_passes(Context *cx, Project *project) {
    const char *name_space = project->name_space = file_namespace(cx, project);
    FOR_EACH (pass, project->passes) {
        const char *name = pass_identifier(cx, &pass->info);
        pass->info.name_space =
            project->passes.count > 1 ? format_text(cx, "%s::%s", name_space, name) : name_space;
        if (pass->entry)
            pass->info.kernel = format_text(cx, "%s_%s", name_space, name);
    }
}

/* Reads glslify's modules in place, and then renames their tokens. */
#include "translator/project/glslify.h"

#include "support/paths.h"
#include "translator/base/diagnostics.h"
#include "translator/base/files.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_MODULES = 500 };

/* What a word means in one module. */
typedef struct Binding {
    Name *word;
    Name *meaning;       /* its final spelling or, with `from`, a word of that module */
    struct Module *from; /* with no `meaning`: that module's export */
    Location at;
} Binding;

/* The list's first is the shader itself, with all that it #includes. */
typedef struct Module {
    Source *source;
    Name *exported, *imported_as;
    bool has_arguments; /* which makes each require a copy of its own */
    LIST(Binding) bindings;
    LIST(Name *) spellings; /* final, of what it declares */
    struct Module *next;
} Module;

static Module *module_of(const Draft *draft, const Source *source) {
    for (Module *module = draft->modules; module; module = module->next)
        if (module->source == source)
            return module;
    return draft->modules;
}

/* ---- Directives ---- */

static const char *existing_file(Context *cx, const char *path) {
    static const char *const endings[] = {"", ".glsl", "/index.glsl"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *candidate = format_text(cx, "%s%s", path, endings[i]);
        struct stat status;
        if (stat(candidate, &status) == 0 && !S_ISDIR(status.st_mode))
            return candidate;
    }
    return NULL;
}

/* As Node.js does: a relative path, or a package in the nearest node_modules. Then in -I. */
static const char *resolve(Context *cx, const char *importer, const char *name) {
    if (*name == '.' || *name == '/')
        return existing_file(cx, path_beside(cx, importer, name));
    const char *found = NULL, *directory = path_beside(cx, importer, "");
    for (bool at_root = false; !found && !at_root;) {
        found = existing_file(cx, format_text(cx, "%snode_modules/%s", directory, name));
        const char *parent = format_text(cx, "%s../", directory);
        struct stat status;
        at_root = stat(parent, &status) != 0 || same_file(parent, *directory ? directory : ".");
        directory = parent;
    }
    for (size_t i = 0; !found && i < cx->options->include_dir_count; i++)
        found = existing_file(cx, format_text(cx, "%s/%s", cx->options->include_dirs[i], name));
    return found;
}

/* Joins the tokens from `*token` to a comma or bracket, without quotes, and finds that file. */
static const char *take_path(Context *cx, const HostDirective *directive, const Token **token) {
    const char *name = "";
    for (; (*token)->kind != TOKEN_END && !token_is(*token, ",") && !token_is(*token, ")");
         ++*token) {
        const char *text = (*token)->text->text;
        text += strspn(text, "'\"");
        name = format_text(cx, "%.4096s%.*s", name, (int)strcspn(text, "'\""), text);
    }
    const char *path = resolve(cx, directive->line.source->path, name);
    if (!path)
        report_error(cx, directive->line, "missing-module",
                     "cannot find the module '%s'; install it with npm, or name the directory "
                     "that holds it with -I",
                     name);
    return path;
}

/* The module that is already read, or else a new one whose text is read next. */
static Module *open_module(Draft *draft, HostDirective *directive, const char *path,
                           bool has_arguments) {
    Module **link = &draft->modules->next;
    for (size_t count = 0; *link; link = &(*link)->next) {
        if (!has_arguments && !(*link)->has_arguments && same_file((*link)->source->path, path))
            return *link;
        if (++count == MOST_MODULES)
            report_fatal(draft->cx, directive->line, "too-many-modules",
                         "a shader may require at most %d modules", MOST_MODULES);
    }
    if (!(directive->insert = source_read(draft->cx, path, directive->line)))
        return NULL;
    *link = NEW(draft->cx, Module);
    **link = (Module){.source = directive->insert, .has_arguments = has_arguments};
    return *link;
}

/* NAME = require(PATH [, WORD = VALUE]...) */
static bool require(Draft *draft, HostDirective *directive, const Token *name) {
    Context *cx = draft->cx;
    Module *importer = module_of(draft, directive->line.source);
    const Token *token = name + 4;
    const char *path = take_path(cx, directive, &token);
    Module *module = path ? open_module(draft, directive, path, token_is(token, ",")) : NULL;
    if (!module)
        return true;
    if (!module->imported_as)
        module->imported_as = name->text;
    PUSH(cx, importer->bindings, (Binding){name->text, NULL, module, directive->line});
    for (; token_is(token, ","); token += 4) {
        if (token[1].kind != TOKEN_WORD || !token_is(token + 2, "=") ||
            (token[3].kind != TOKEN_WORD && token[3].kind != TOKEN_NUMBER))
            return false;
        PUSH(cx, module->bindings, (Binding){token[1].text, token[3].text, importer, token[3].at});
    }
    return token_is(token, ")");
}

static bool obey(Draft *draft, HostDirective *directive, const Token *first) {
    if (first->kind != TOKEN_WORD)
        return false;
    if (token_is(first + 1, "="))
        return token_is(first + 2, "require") && token_is(first + 3, "(") &&
               require(draft, directive, first);
    if (!token_is(first + 1, "("))
        return false;
    const Token *argument = first + 2;
    if (token_is(first, "export")) {
        module_of(draft, directive->line.source)->exported = argument->text;
        return argument->kind == TOKEN_WORD;
    }
    if (!token_is(first, "import"))
        return false;
    const char *path = take_path(draft->cx, directive, &argument);
    if (path)
        directive->insert = source_read(draft->cx, path, directive->line);
    return true;
}

bool glslify_take_directive(Draft *draft, HostDirective *directive) {
    const Token *tokens = directive->tokens;
    if (!token_is(tokens, "pragma") || !token_is(tokens + 1, "glslify") ||
        !token_is(tokens + 2, ":"))
        return false;
    if (!draft->modules)
        draft->modules = NEW(draft->cx, Module);
    if (!obey(draft, directive, tokens + 3))
        report_error(draft->cx, directive->line, "bad-directive",
                     "expected 'glslify: NAME = require(PATH)' or 'glslify: export(NAME)'");
    return true;
}

/* ---- Renaming ---- */

static const Binding *binding_of(const Module *module, const Name *word) {
    FOR_EACH (binding, module->bindings)
        if (binding->word == word)
            return binding;
    return NULL;
}

static Name *final_spelling(const Module *module, Name *word) {
    const Binding *binding;
    for (int steps = 0; steps < 2 * MOST_MODULES && (binding = binding_of(module, word)); steps++) {
        if (!binding->from)
            return binding->meaning;
        module = binding->from;
        word = binding->meaning ? binding->meaning : module->exported ? module->exported : word;
    }
    return word;
}

static bool module_has_word(const Draft *draft, const Module *module, const Name *word) {
    for (const Token *token = draft->text.tokens; token->kind != TOKEN_END; token++)
        if (token->text == word && token->at.source == module->source)
            return true;
    return false;
}

static bool is_taken(const Draft *draft, const Name *spelling) {
    for (const Module *module = draft->modules; module; module = module->next)
        FOR_EACH (taken, module->spellings)
            if (*taken == spelling)
                return true;
    return false;
}

static void choose_spelling(Draft *draft, const Survey *survey, Module *module, Name *word) {
    Context *cx = draft->cx;
    Name *wanted = word == module->exported && module->imported_as ? module->imported_as : word;
    Name *spelling = wanted;
    bool is_free =
        module == draft->modules ||
        (!is_taken(draft, wanted) && (wanted == word || !module_has_word(draft, module, wanted)));
    for (unsigned suffix = 1; !is_free; suffix++) {
        spelling = intern_text(cx, format_text(cx, "%s_%u", wanted->text, suffix));
        is_free = !is_taken(draft, spelling) && !survey_has(survey, spelling->text, SEEN_ANYWHERE);
    }
    PUSH(cx, module->spellings, spelling);
    if (module != draft->modules)
        PUSH(cx, module->bindings, (Binding){.word = word, .meaning = spelling});
}

static bool is_swizzle(const Draft *draft, const Token *token) {
    return token != draft->text.tokens && token_is(token - 1, ".") && token->text->length <= 4 &&
           !token->text->text[strspn(token->text->text, "xyzwrgbastpq")];
}

static void check_exports(Context *cx, const Module *module) {
    FOR_EACH (binding, module->bindings)
        if (binding->from && !binding->meaning && !binding->from->exported)
            report_error(cx, binding->at, "no-export",
                         "'%s' exports nothing; add '#pragma glslify: export(NAME)' to it",
                         binding->from->source->path);
}

void glslify_rename(Draft *draft) {
    if (!draft->modules->next)
        return;
    /* Uniforms and inputs keep their names, by which the host knows them. */
    Survey survey = survey_tokens(draft->cx, &draft->text);
    for (Module *module = draft->modules; module; module = module->next) {
        check_exports(draft->cx, module);
        FOR_EACH (declared, survey.declared)
            if (module_of(draft, declared->name->at.source) == module &&
                !(declared->sightings & (SEEN_UNIFORM | SEEN_INPUT)) &&
                !binding_of(module, declared->name->text))
                choose_spelling(draft, &survey, module, declared->name->text);
    }
    for (Token *token = (Token *)draft->text.tokens; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_WORD || is_swizzle(draft, token))
            continue;
        token->text = final_spelling(module_of(draft, token->at.source), token->text);
        if (strchr("0123456789.", token->text->text[0]))
            token->kind = TOKEN_NUMBER;
    }
}

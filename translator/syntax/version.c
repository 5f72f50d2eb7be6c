/* #version and #extension, and the macros that tell a shader about them. */
#include "translator/syntax/preprocessor.h"

#include <stdlib.h>

typedef struct Extension {
    const char *name;
    unsigned es_since, desktop_since;
} Extension;

static const Extension extensions[] = {
#define EXTENSION(name, es_since, desktop_since) {"GL_" #name, es_since, desktop_since},
#include "compat-header/extensions.def"
#undef EXTENSION
};

const char *version_text(Context *cx, bool es, unsigned version) {
    return format_text(cx, "GLSL %s%u.%02u", es ? "ES " : "", version / 100, version % 100);
}

const char *extension_name(GlslExtension extension) {
    return extensions[extension].name;
}

static bool is_offered(const Extension *extension, Language language) {
    /* ES 3.00 took in the extensions of ES 1.00, and drivers no longer offer them there. */
    if (extension->es_since == 100 && extension->desktop_since == NEVER)
        return language.es && language.version == 100;
    return language_since(language, extension->es_since, extension->desktop_since);
}

void define_language_macros(Preprocessor *pp) {
    FOR_EACH (each, pp->defined)
        if (macro_of(pp, (*each)->name) &&
            macro_of(pp, (*each)->name)->body->origin == MACRO_LANGUAGE)
            set_macro(pp, (*each)->name, NULL);
    Language language = pp->language;
    define_number(pp, "__LINE__", 1, MACRO_LINE);
    define_number(pp, "__FILE__", 1, MACRO_FILE);
    define_number(pp, "__VERSION__", language.version, MACRO_LANGUAGE);
    if (language.es)
        define_number(pp, "GL_ES", 1, MACRO_LANGUAGE);
    if (language_since(language, 100, 130))
        define_number(pp, "GL_FRAGMENT_PRECISION_HIGH", 1, MACRO_LANGUAGE);
    if (language_since(language, NEVER, 150))
        define_number(pp, language.compatibility ? "GL_compatibility_profile" : "GL_core_profile",
                      1, MACRO_LANGUAGE);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (is_offered(&extensions[i], language))
            define_number(pp, extensions[i].name, 1, MACRO_LANGUAGE);
}

/* Returns what is wrong, or NULL. */
static const char *choose_language(unsigned long version, const char *profile, Language *language) {
    static const unsigned desktop_versions[] = {110, 120, 130, 140, 150, 330, 400,
                                                410, 420, 430, 440, 450, 460};
    bool es = version == 100 || version == 300 || version == 310 || version == 320, desktop = false;
    for (size_t i = 0; i < COUNT_OF(desktop_versions); i++)
        desktop |= version == desktop_versions[i];
    bool compatibility = strcmp(profile, "compatibility") == 0;
    if (!es && !desktop)
        return "the versions are 100, 300 es to 320 es, 110 to 150, 330, and 400 to 460";
    if (version < 150 && *profile)
        return "versions before 150 have no profile";
    if (es && version > 100 && strcmp(profile, "es") != 0)
        return "this is a version of GLSL ES, so 'es' must follow the number";
    if (desktop && *profile && !compatibility && strcmp(profile, "core") != 0)
        return "the profile must be 'core' or 'compatibility'";
    *language = (Language){.version = (unsigned)version,
                           .es = es,
                           .compatibility = compatibility || (desktop && version < 140),
                           .declared = true};
    return NULL;
}

bool language_parse(const char *text, Language *language) {
    char *profile = NULL;
    unsigned long version = strtoul(text, &profile, 10);
    profile += strspn(profile, " ");
    if (version == 100 && strcmp(profile, "es") == 0)
        return !choose_language(version, "", language);
    return !choose_language(version, profile, language);
}

static const char *read_version(const Token *number, Language *language) {
    char *end = NULL;
    unsigned long version = strtoul(number->text->text, &end, 10);
    if (number->kind != TOKEN_NUMBER || *end)
        return "expected a number, as in '#version 300 es'";
    if (number[1].kind != TOKEN_END && number[2].kind != TOKEN_END)
        return "only a profile may follow the number";
    return choose_language(version, number[1].text->text, language);
}

void run_version(Preprocessor *pp, const Token *directive) {
    if (pp->file->saw_code || (pp->pedantic && pp->file->saw_directive)) {
        report_error(pp->cx, directive->at, "misplaced-version",
                     "#version must come before everything but comments");
        return;
    }
    Language language = {0};
    const char *fault = read_version(directive + 1, &language);
    if (fault) {
        report_error(pp->cx, directive[1].at, "unknown-version", "invalid #version: %s", fault);
        return;
    }
    if (pp->file->includer && pp->language.declared)
        return;
    pp->version_at = pp->line_at;
    if (pp->cx->options->std)
        return;
    language.extensions = pp->language.extensions;
    pp->language = language;
    define_language_macros(pp);
}

/* Unless pedantic, any that we have will do in any version. */
static uint64_t find_extensions(const Preprocessor *pp, const Token *name) {
    bool all = token_is(name, "all");
    uint64_t found = 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        bool offered = is_offered(&extensions[i], pp->language);
        if (all ? offered : token_is(name, extensions[i].name) && (offered || !pp->pedantic))
            found |= (uint64_t)1 << i;
    }
    return found;
}

void run_extension(Preprocessor *pp, const Token *directive) {
    const Token *name = directive + 1;
    if (name->kind != TOKEN_WORD || !is_sign(name + 1, ':')) {
        report_error(pp->cx, name->at, "bad-extension", "expected '#extension name : behaviour'");
        return;
    }
    const Token *behaviour = name + 2;
    bool require = token_is(behaviour, "require"), disable = token_is(behaviour, "disable");
    bool enable = require || token_is(behaviour, "enable");
    bool all = token_is(name, "all");
    if (!disable && !token_is(behaviour, "warn") && (all || !enable)) {
        report_error(pp->cx, behaviour->at, "bad-extension", "expected %s'warn' or 'disable'",
                     all ? "" : "'require', 'enable', ");
        return;
    }
    expect_line_end(pp, directive, behaviour + 1);
    if (pp->pedantic && pp->file->saw_code)
        report_error(pp->cx, directive->at, "misplaced-extension",
                     "#extension must come before any code");

    uint64_t found = find_extensions(pp, name);
    if (disable)
        pp->language.extensions &= ~found;
    else if (found)
        pp->language.extensions |= found;
    else
        (require ? report_error : report_warning)(pp->cx, name->at, "unsupported-extension",
                                                  "the extension %s is not supported here",
                                                  name->text->text);
}

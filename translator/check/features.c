/* What each version of GLSL has. Without --pedantic, a shader may use any version's syntax. */
#include "translator/check/checker.h"

#define WITH(extension) (UINT64_C(1) << EXTENSION_##extension)

static const struct {
    unsigned es, desktop;
    uint64_t extensions;
    const char *text;
} features[] = {
#define FEATURE(name, es, desktop, extensions, text) {es, desktop, extensions, text},
#include "translator/check/features.def"
#undef FEATURE
};

bool is_strict(const Checker *ck) {
    return ck->cx->options->pedantic && ck->at.unit == UNIT_AUTHOR;
}

bool has_feature(const Checker *ck, Feature feature) {
    return !is_strict(ck) ||
           language_since(ck->language, features[feature].es, features[feature].desktop) ||
           ck->language.extensions & features[feature].extensions;
}

bool require_feature(Checker *ck, Feature feature, Span span) {
    if (has_feature(ck, feature))
        return true;
    error_at(ck, span, "not-in-version", "%s is not allowed in %s", features[feature].text,
             version_text(ck->cx, ck->language.es, ck->language.version));
    return false;
}

bool builtin_is_available(const Checker *ck, const BuiltinOverload *overload) {
    Language language = ck->language;
    unsigned since = language.es ? overload->es_since : overload->desktop_since;
    unsigned until = language.es ? overload->es_until : overload->desktop_until;
    if (language.extensions & overload->extensions)
        return true;
    if (is_strict(ck))
        return language.version >= since && (language.version <= until || language.compatibility);
    if (!language.declared || ck->at.unit != UNIT_AUTHOR)
        return true;
    /* Retired names stay, and so do ES 1.00's extensions, which its hosts enable unasked. */
    bool es_100_extension =
        overload->extensions & (WITH(OES_standard_derivatives) | WITH(EXT_shader_texture_lod));
    return language.version >= since || (language.es && es_100_extension);
}

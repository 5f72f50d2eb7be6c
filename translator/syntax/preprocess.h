/* GLSL's preprocessor: texts in, one array of tokens out. */
#ifndef G2C_SYNTAX_PREPROCESS_H
#define G2C_SYNTAX_PREPROCESS_H

#include "translator/syntax/language.h"
#include "translator/syntax/token.h"

/* A #pragma, or a directive that GLSL does not have, outside skipped groups. */
typedef struct HostDirective {
    const Token *tokens; /* unexpanded, from the directive's name to a TOKEN_END */
    Location line;       /* the raw text from the # to the end of the line, comments included */
    Source *insert;      /* the hook may set it: text to read next, as if it were included */
} HostDirective;

/* Returns whether the directive is the host's own. */
typedef bool DirectiveHook(Context *cx, void *data, HostDirective *directive);

/* Takes the place of each #define of its name. */
typedef struct Replacement {
    const Name *name;
    g2c_define given;
    bool exposed; /* in place of `given`: the macro is never expanded */
    bool used;
} Replacement;

typedef struct PreprocessJob {
    Source *const *sources; /* read as one text; each may open with #version */
    size_t source_count;
    Language language; /* holds until a #version; with options->std, #version cannot change it */
    const g2c_define *predefined; /* the host's macros, which the author may define again */
    size_t predefined_count;
    bool from_host; /* a host's own text, which sees no macros of the language or the options */
    DirectiveHook *hook; /* or NULL */
    void *hook_data;
    Replacement *replacements;
    size_t replacement_count;
} PreprocessJob;

/* The last for that name, or NULL. */
Replacement *find_replacement(const PreprocessJob *job, const Name *name);

/* The tokens of an option's text, up to a TOKEN_END; NULL after an error. */
const Token *scan_option(Context *cx, const char *text, const char *path);

typedef struct Preprocessed {
    const Token *tokens; /* ends with TOKEN_END, also after an error */
    size_t count;        /* without the TOKEN_END */
    Language language;
    Location version_at; /* the #version line; no source where there is none */
    bool expanded;       /* a macro was used */
    MacroList macros;    /* the author's */
    ProbeList probes;
} Preprocessed;

/* Each run starts with no macros but the predefined ones. Errors show in cx->error_count. */
Preprocessed preprocess(Context *cx, const PreprocessJob *job);

/* The tokens as GLSL, with the #version and #extension lines that they need. For -E. */
const char *preprocessed_text(Context *cx, const Preprocessed *preprocessed);

/* Reads a version such as "100", "300es", "300 es", "450" or "150compatibility". */
bool language_parse(const char *text, Language *language);

#endif

/* Which GLSL a text is written in. */
#ifndef G2C_SYNTAX_LANGUAGE_H
#define G2C_SYNTAX_LANGUAGE_H

#include "compat-header/builtins.h"
#include "translator/base/context.h"

typedef struct Language {
    unsigned version; /* 100, 300, 450... */
    bool es;
    bool compatibility;  /* the desktop compatibility profile */
    bool declared;       /* by #version, --std or the dialect, not assumed */
    uint64_t extensions; /* those enabled: bit n is GlslExtension n */
} Language;

enum { NEVER = 9999 };

/* Whether the language is at least the given ES or desktop version. */
static inline bool language_since(Language language, unsigned es, unsigned desktop) {
    return language.version >= (language.es ? es : desktop);
}

static inline bool language_enables(Language language, GlslExtension extension) {
    return language.extensions >> extension & 1;
}

/* Such as "GLSL ES 3.00". */
const char *version_text(Context *cx, bool es, unsigned version);

/* With its GL_. */
const char *extension_name(GlslExtension extension);

#endif

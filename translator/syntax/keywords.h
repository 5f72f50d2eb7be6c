/* The words and signs that mean something to the grammar, and in which versions. */
#ifndef G2C_SYNTAX_KEYWORDS_H
#define G2C_SYNTAX_KEYWORDS_H

#include "translator/base/table.h"
#include "translator/syntax/ast.h"

typedef struct Keyword {
    const char *text;
    uint16_t token; /* the grammar's; T_WORD for a type, and for a word that is only reserved */
    uint8_t value;  /* an Operator, a QualifierKind or a truth value */
    uint16_t es_since, desktop_since;
    uint16_t es_reserved, desktop_reserved; /* the first versions that forbid it as a name */
    uint64_t extensions;                    /* any of these also provides it */
    bool ends_with_es_100;                  /* its meaning, or without one its reservation */
} Keyword;

/* Once for each context, before the functions below. */
void keywords_install(Context *cx);

/* NULL for any other word or sign. */
static inline const Keyword *keyword_of(const Context *cx, const Name *name) {
    return *ENTRY(cx->keywords, const Keyword *, name);
}

bool keyword_is_provided(const Keyword *keyword, Language language);
bool keyword_is_reserved(const Keyword *keyword, Language language);

/* Whether the language has a built-in type of this name. */
bool is_type_keyword(const Context *cx, const Name *name, Language language);

/* OP_NONE for anything but a binary operator. */
Operator binary_operator(const Context *cx, const Name *name);

#endif

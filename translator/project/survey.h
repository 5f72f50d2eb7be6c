/* What a shader names and declares, read from its tokens before it is parsed. */
#ifndef G2C_PROJECT_SURVEY_H
#define G2C_PROJECT_SURVEY_H

#include "translator/base/table.h"
#include "translator/syntax/preprocess.h"

/* Bits. All but the first two are about declarations outside functions. */
typedef enum Sighting {
    SEEN_ANYWHERE = 1 << 0, /* except as a field */
    SEEN_LOCAL = 1 << 1,    /* declared within brackets */
    SEEN_DECLARED = 1 << 2,
    SEEN_DEFINED = 1 << 3,        /* a function with a body */
    SEEN_TWO_PARAMETERS = 1 << 4, /* or more */
    SEEN_UNIFORM = 1 << 5,
    SEEN_SAMPLER = 1 << 6,
    SEEN_INPUT = 1 << 7,
    SEEN_OUTPUT = 1 << 8,
} Sighting;

typedef struct Declared {
    const Token *name;
    unsigned sightings;
} Declared;

typedef struct Survey {
    Context *cx;
    LIST(Declared) declared; /* variables, functions and structs, in order */
    unsigned sightings;      /* of all of them together */
    Table *words;            /* the sightings of each name */
} Survey;

Survey survey_tokens(Context *cx, const Preprocessed *text);

/* Whether the word has one of the sightings. */
bool survey_has(const Survey *survey, const char *word, unsigned sightings);

/* Whether one of the words has one. The list ends with NULL. */
bool survey_has_any(const Survey *survey, const char *const *words, unsigned sightings);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether the shader may rely on its host for the word: it has no outermost declaration. */
bool survey_may_lack(const Survey *survey, const char *word);

/* Whether it must do so for one of the words: it has no declaration at all. */
bool survey_lacks_any(const Survey *survey, const char *const *words);

/* The text of a comment just after a declared name, or else of one that follows the declaration on
 * its line; or "". */
const char *comment_after(Context *cx, const Token *name);

#endif

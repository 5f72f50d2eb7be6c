/* The preprocessor's output. */
#ifndef G2C_SYNTAX_TOKEN_H
#define G2C_SYNTAX_TOKEN_H

#include "translator/base/source.h"

#include <string.h>

typedef LIST(Name *) NameList;

typedef struct Macro {
    Name *name;
    uint32_t id;
    Location at; /* the name in the definition */
    bool takes_arguments;
    NameList parameters;
    bool lasts;             /* it is still defined at the end of the text */
    bool expanded;          /* in the code */
    bool consumed;          /* a directive or a ## used its value, other than by one of the tests */
    NameList tests;         /* what #if found to hold of its value, such as "> 1" */
    struct MacroBody *body; /* the preprocessor's own */
} Macro;

typedef LIST(Macro *) MacroList;

typedef enum TriviaKind {
    TRIVIA_LINE_COMMENT,
    TRIVIA_BLOCK_COMMENT,
    TRIVIA_DEFINE,
    TRIVIA_CONDITIONAL, /* directives and the groups that they skip; empty where none is skipped */
} TriviaKind;

/* Text between tokens that the printer keeps. Each piece hangs on exactly one token, also where a
 * macro uses its argument twice or expands to nothing. */
typedef struct Trivia {
    TriviaKind kind;
    bool starts_line, after_blank_line;
    Location at;  /* the raw text: a comment with its markers, or a #define without its comments
                     at the end of the line, which follow as trivia of their own */
    Macro *macro; /* TRIVIA_DEFINE */
    const struct Trivia *next;
} Trivia;

static inline bool is_comment(const Trivia *trivia) {
    return trivia->kind <= TRIVIA_BLOCK_COMMENT;
}

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_PUNCTUATION,
    TOKEN_OTHER,
} TokenKind;

/* One use of a macro that a token is part of. Only kept for the port, and not for macros so
 * short that they are better left expanded. */
typedef struct MacroPart {
    const Expansion *call;
    unsigned argument; /* from 1; 0 for the macro's own tokens */
    unsigned depth;
    const struct MacroPart *inner; /* those that it was part of before */
} MacroPart;

typedef struct Token {
    TokenKind kind;
    bool starts_line; /* in the author's text; a macro's first token inherits it from the use */
    bool after_blank_line; /* a blank line lies between the last trivia or token and this one */
    bool after_space;
    bool spent; /* met inside the macro that it names, and so never expanded */
    Name *text; /* empty for TOKEN_END */
    Location at;
    const Trivia *trivia; /* what stands before it */
    const MacroPart *part;
} Token;

static inline bool token_is(const Token *token, const char *text) {
    return token->text->text[0] == text[0] && strcmp(token->text->text, text) == 0;
}

static inline bool is_sign(const Token *token, char punctuation) {
    return token->text->text[0] == punctuation && token->text->length == 1;
}

/* Both ends lie in one array of tokens that ends with TOKEN_END. */
typedef struct Span {
    const Token *first, *last;
} Span;

/* A function that does nothing but use one of a library's macros. It is never printed. */
typedef struct Probe {
    const Macro *macro;
    unsigned round;    /* it is left out if the macro has passed an earlier one */
    Span tokens;       /* up to a TOKEN_END */
    struct Decl *decl; /* NULL unless it is valid GLSL */
} Probe;

typedef LIST(Probe) ProbeList;

/* From the first token to the last, or the first alone where they lie in different places. */
Location span_location(Span span);

#endif

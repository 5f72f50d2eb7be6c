/* Cuts one source into raw tokens and comments. */
#ifndef G2C_SYNTAX_SCANNER_H
#define G2C_SYNTAX_SCANNER_H

#include "translator/syntax/token.h"

/* Trivia that wait for a token to hang on. */
typedef struct TriviaQueue {
    Trivia *first, *last;
} TriviaQueue;

/* Appends a whole chain, which may be NULL. */
void trivia_append(TriviaQueue *queue, const Trivia *chain);
const Trivia *trivia_take(TriviaQueue *queue);

/* A backslash and line end, taken out before scanning. */
typedef struct Splice {
    uint32_t offset;  /* in the spliced text */
    uint32_t removed; /* bytes, up to and with this one */
} Splice;

typedef struct Scanner {
    Context *cx;
    Source *source;
    TriviaQueue *comments; /* NULL drops them */
    bool in_directive;     /* the line's end is a TOKEN_END */
    bool opened_line;      /* only comments precede the last token on its line */
    unsigned line_ends;    /* since the last token or comment */

    void *flex;
    char *text; /* spliced */
    LIST(Splice) splices;
    uint32_t splices_passed;
    bool line_is_empty, after_space;
    Name *characters[128]; /* the names of one character that have been seen */
} Scanner;

Scanner *scanner_new(Context *cx, Source *source);

/* At the end of the text, gives TOKEN_END again and again. */
void scanner_next(Scanner *scanner, Token *token);

/* ---- Between scanner.c and the rules in lexemes.l ---- */

typedef enum LexemeKind {
    LEXEME_END = TOKEN_END, /* the kinds of token are kinds of lexeme too */
    LEXEME_LINE_END = TOKEN_OTHER + 1,
    LEXEME_LINE_COMMENT,
    LEXEME_BLOCK_COMMENT,
    LEXEME_OPEN_COMMENT,
} LexemeKind;

typedef struct Lexeme {
    const char *text;
    uint32_t length;
} Lexeme;

/* Scanning writes to the text, which must end in two NULs after its `size` bytes. */
void lexemes_start(Scanner *scanner, size_t size);
int lexemes_next(Lexeme *lexeme, void *flex);

#endif

/* Cuts the header's text into pieces, and finds what each needs. */
#ifndef G2C_GENERATE_SPLIT_H
#define G2C_GENERATE_SPLIT_H

#include "compat-header/builtins.h"
#include "compat-header/generate/support.h"

enum { MAX_PIECE_PARAMETERS = 16 };

typedef struct CodeToken {
    const char *text;
    size_t offset;
    bool starts_line; /* and the line before does not end in a backslash */
} CodeToken;

/* A declaration, a directive, a comment that heads a section, or the first or last line of a
 * namespace, a conditional, or a vector's or matrix's struct. */
typedef struct Piece {
    size_t start, end; /* in the text, with the blank lines and the comment before it */
    size_t first_token, end_token;
    size_t name_token, parameters_token; /* of a function */
    const char *name_space;              /* such as "detail::" */
    GlslTypeId owner;                    /* for a member, its struct's float form */
    bool function;
    GlslTypeId result, parameters[MAX_PIECE_PARAMETERS]; /* 0 where it is no type of GLSL's */
    size_t parameter_count;
    VECTOR(size_t) needs;
} Piece;

typedef struct PieceName {
    const char *name; /* with its namespace; "constructor" for one */
    size_t piece;
} PieceName;

typedef struct Header {
    const char *text;
    VECTOR(CodeToken) tokens; /* ends with an empty one */
    VECTOR(Piece) pieces;
    VECTOR(PieceName) names; /* sorted */
} Header;

/* The text must put each declaration on lines of its own. Pieces need the scopes around them, and
 * their section's comment. A scope needs whatever in it has no name, and a struct also the members
 * before its first blank line. */
Header split_header(const char *text);

/* Adds the needs that follow from each piece's code. */
void find_needs(Header *header);

/* The first of `*count` entries of that name. */
const PieceName *find_name(const Header *header, const char *name, size_t *count);

void add_need(Header *header, size_t piece, size_t needed);

#endif

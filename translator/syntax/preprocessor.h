/* What the preprocessor's files share. */
#ifndef G2C_SYNTAX_PREPROCESSOR_H
#define G2C_SYNTAX_PREPROCESSOR_H

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"
#include "translator/base/table.h"
#include "translator/syntax/preprocess.h"
#include "translator/syntax/scanner.h"

#include <string.h>
#include <sys/types.h>

typedef LIST(Token) TokenList;

typedef enum MacroOrigin {
    MACRO_AUTHOR,
    MACRO_HOST,
    MACRO_LANGUAGE,
    MACRO_LINE, /* __LINE__ */
    MACRO_FILE, /* __FILE__ */
} MacroOrigin;

typedef struct MacroBody {
    MacroOrigin origin;
    const Token *tokens;
    uint16_t *parameter_numbers; /* of each token: from 1, or 0 for no parameter */
    uint32_t count;
    bool pastes;    /* holds ## */
    bool exposed;   /* its name is left for a uniform */
    bool expanding; /* one of the frames is its expansion */
} MacroBody;

/* Tokens that are read before any more of the file. */
typedef struct Frame {
    const Token *next, *end;
    Macro *macro;    /* NULL for an argument or a directive, whose end is the end of the input */
    TokenList owned; /* returns to the spare lists when the frame ends */
} Frame;

typedef struct FileIdentity {
    dev_t device;
    ino_t inode;
} FileIdentity;

typedef struct InputFile {
    Scanner *scanner;
    struct InputFile *includer;
    unsigned depth;
    uint32_t outer_conditionals;
    int64_t line_shift, number; /* set by #line */
    bool saw_code, saw_directive;
} InputFile;

/* An open #if. */
typedef struct Conditional {
    Location at;
    bool dead;    /* the whole of it is inside a skipped group */
    bool settled; /* no later group is read */
    bool in_else;
    Trivia *opening; /* its #if line, which shows once a group is skipped */
    uint32_t opening_length;
} Conditional;

typedef struct Preprocessor {
    Context *cx;
    const PreprocessJob *job;
    bool pedantic;
    Language language;
    Location version_at;
    Table *macros;     /* by name */
    MacroList defined; /* at some time */

    InputFile *file;
    size_t sources_opened;
    Token peeked; /* from the file */
    bool has_peeked;
    TriviaQueue trivia; /* for the file's next token */
    TokenList line;     /* the directive being run */
    Location line_at;
    bool after_blank_line; /* of the directive, until something takes it over */
    LIST(Conditional) conditionals;
    bool skipping;
    Trivia *skipped; /* grows over the groups that are being skipped */

    LIST(Frame) frames;
    LIST(TokenList) spare_lists;
    size_t macro_tokens;
    const Name *defined_operator; /* set while a condition is read */
    const Macro *compared;        /* the condition only compares this one with a number */

    LIST(FileIdentity) read_once;
    size_t include_count, included_size;
} Preprocessor;

/* What the name stands for at present, or NULL. */
static inline Macro *macro_of(const Preprocessor *pp, const Name *name) {
    return *ENTRY(pp->macros, Macro *, name);
}

static inline void set_macro(Preprocessor *pp, const Name *name, Macro *macro) {
    *ENTRY(pp->macros, Macro *, name) = macro;
}

/* ---- preprocess.c ---- */

void read_file_token(Preprocessor *pp, Token *token);
void open_file(Preprocessor *pp, Source *source, InputFile *includer);

/* For what some drivers accept: an error where pedantic, otherwise a warning. */
void report_lapse(Preprocessor *pp, Location at, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* ---- directives.c ---- */

/* Runs the directive, if `hash` is not NULL, and passes over any groups that are skipped. */
void run_directives(Preprocessor *pp, const Token *hash);

/* Reports the conditionals that the file has left open. */
void close_conditionals(Preprocessor *pp, uint32_t keep);
void expect_line_end(Preprocessor *pp, const Token *directive, const Token *rest);

/* Each handler below takes the directive's name, which the rest of its line follows. */

/* ---- macros.c ---- */

/* Sets `replaced_by` to the line that an option put in its place, if one did. */
Macro *run_define(Preprocessor *pp, const Token *directive, Location *replaced_by);
void run_undef(Preprocessor *pp, const Token *directive);
bool expect_macro_name(Preprocessor *pp, const Token *name);
void define_number(Preprocessor *pp, const char *name, unsigned value, MacroOrigin origin);
void apply_defines(Preprocessor *pp, const g2c_define *defines, size_t count, MacroOrigin origin);
Token number_token(Context *cx, int64_t value);

/* ---- expand.c ---- */

void read_unexpanded(Preprocessor *pp, Token *token);
void count_macro_tokens(Preprocessor *pp, size_t count, Location at);

/* Replaces the token just read, while it uses a macro, by the first of the expansion. */
void expand_token(Preprocessor *pp, Token *token);

static inline void read_expanded(Preprocessor *pp, Token *token) {
    read_unexpanded(pp, token);
    if (macro_of(pp, token->text))
        expand_token(pp, token);
}

/* Makes the tokens, up to a TOKEN_END, the whole input until end_input. */
void begin_input(Preprocessor *pp, const Token *tokens);
void end_input(Preprocessor *pp);

/* ---- probes.c ---- */

void probe_macros(Preprocessor *pp, Preprocessed *result);

/* ---- condition.c ---- */

/* Evaluates up to `most` expressions in a row. Returns how many there were, or 0 after an error. */
unsigned evaluate_directive(Preprocessor *pp, const Token *directive, int64_t *values,
                            unsigned most);

/* ---- version.c ---- */

void define_language_macros(Preprocessor *pp);
void run_version(Preprocessor *pp, const Token *directive);
void run_extension(Preprocessor *pp, const Token *directive);

/* ---- include.c ---- */

void run_include(Preprocessor *pp, const Token *directive);
void run_pragma_once(Preprocessor *pp);
void include_source(Preprocessor *pp, Source *source, Location at);

#endif

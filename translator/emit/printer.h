/* What the printer's files share. */
#ifndef G2C_EMIT_PRINTER_H
#define G2C_EMIT_PRINTER_H

#include "compat-header/pieces.h"
#include "translator/check/tree.h"
#include "translator/emit/emit.h"

enum { INDENT_WIDTH = 4, LINE_WIDTH = 100 };

/* The next comment to print: `trivia`, which stands before `token`. */
typedef struct Cursor {
    const Token *token, *end; /* both NULL in text that has no comments to keep */
    const Trivia *trivia;
} Cursor;

/* Where the present line could be broken. */
typedef struct Break {
    size_t offset;
    unsigned cost;
} Break;

typedef LIST(const char *) TextList;

/* A declaration at the top level with its comments, or a line of comment or a #define there. */
typedef struct Part {
    Location at;     /* no source: it is the pass's own */
    const char *tag; /* tells it from others of that place */
    size_t start, end;
    const Symbol *symbol;   /* that it declares; or NULL */
    size_t signature, body; /* of a function: where they begin, from `start` */
    bool idle; /* a function that the pass never calls, or a #define that it has no use for */
    /* For common.c. */
    SymbolList needs;
    TextList imports;
    uint64_t fields; /* a hash of those of Uniforms and Pixel that it names */
    struct Slot *slot;
    bool shared;
    bool spare; /* it is idle, nothing in its pass names it, and another pass has it */
} Part;

typedef LIST(Part *) PartList;

typedef struct Printer {
    Context *cx;
    const Lowered *lowered;
    const Shader *shader;
    const Project *project;
    Buffer out;
    HeaderUses *uses; /* NULL unless the file carries its own pieces of the header */
    TextList imports; /* with repeats */
    PartList parts;
    Part *part;          /* the last */
    bool in_declaration; /* the part goes on until end_top_level */
    bool shares;         /* other passes may have some of its parts too */

    unsigned indent;
    bool continued;  /* inside a statement, whose later lines go further in */
    bool blank_line; /* is due before the next line */
    size_t line_start;
    LIST(Break) breaks;
    unsigned nesting;      /* of the expression being printed */
    const char *line_file; /* what the last #line said, and the line that comes next */
    unsigned line_number;

    Cursor cursor;
    bool state_printed;
    bool uniforms_alone; /* so their first values can name no constant */
    const Symbol *function;
    Table *spellings; /* by symbol */
    Table *name_uses; /* by name */
    SymbolList
        wanted; /* constants and macros' functions that were named before they were printed */
} Printer;

typedef struct Spelt {
    const char *name;
    bool printed; /* of a constant, a struct or a macro's function: its definition is in the text */
    PartList parts; /* that declare it */
} Spelt;

static inline Spelt *spelt(const Printer *p, const Symbol *symbol) {
    return ENTRY(p->spellings, Spelt, symbol);
}

static inline bool is_at_top_level(const Printer *p) {
    return !p->in_declaration && !p->function;
}

static inline const char *name_of(const Printer *p, const Symbol *symbol) {
    return spelt(p, symbol)->name;
}

/* ---- names.c ---- */

void name_symbols(Printer *p);
/* Notes which of the header's names the function's own variables hide. */
void enter_function(Printer *p, const Symbol *function);
/* What a library calls its own Uniforms, Pixel or initialise. */
const char *library_name(Printer *p, const char *name);
/* How to spell one of the header's names here. */
const char *header_name(Printer *p, const char *name, bool is_type);

/* Each run of other characters becomes one underscore. */
char *as_identifier(Context *cx, const char *text, size_t length);
/* Such as buffer_a. */
const char *pass_identifier(Context *cx, const g2c_pass *pass);

/* ---- reserved.c ---- */

/* A keyword or a macro, which nothing may be called. */
bool is_reserved(const char *name);
/* Also what a namespace may not be called. */
bool is_taken_globally(const char *name);

/* ---- writer.c ---- */

static inline bool at_line_start(const Printer *p) {
    return p->out.size == p->line_start;
}

void start_line(Printer *p, const char *text);

static inline void put(Printer *p, const char *text) {
    if (at_line_start(p))
        start_line(p, text);
    else
        buffer_put(&p->out, text);
}

void put_format(Printer *p, const char *format, ...) PRINTF_LIKE(2, 3);
/* Ends the line, if one is begun. */
void end_line(Printer *p);
void put_line(Printer *p, const char *format, ...) PRINTF_LIKE(2, 3);
/* A line that turns out too long may be broken here, the more gladly the less it is nested. */
void allow_break(Printer *p);
/* Breaks the line so far, if it is too long. */
void wrap_line(Printer *p);
size_t column(const Printer *p);
/* Under -g, tells the compiler that the next line is the token's. */
void mark_line(Printer *p, const Token *token);

/* ---- comments.c ---- */

void seek_unit(Printer *p, const Unit *unit);
/* Moves to the comments that belong to the declaration, or past all of it. */
void seek_decl(Printer *p, const Decl *decl);
void skip_decl(Printer *p, const Decl *decl);
/* Prints what stands before the token, and returns whether the token was still ahead. */
bool print_comments(Printer *p, const Token *token);
/* Inside a statement: also breaks the line if the author did. */
void follow_author(Printer *p, const Token *token);
/* And allows a break if not. */
void break_at(Printer *p, const Token *token);
/* As print_comments, but for those that belong to the declaration that the token starts. */
void print_loose_comments(Printer *p, const Token *token);
/* Prints what is left up to the token and after it on its line, and ends the line. */
void finish_line(Printer *p, const Token *last);
/* Prints the comments that follow the last one printed on its line. */
void finish_trivia_line(Printer *p);
/* Any text, as comment lines. */
void print_as_comment(Printer *p, const char *text, size_t length);
/* Whether the text can stand between C's comment markers. */
bool fits_block_comment(const char *text, size_t length);

/* ---- values.c ---- */

const char *type_text(Printer *p, const Type *type);
void print_literal(Printer *p, const Expr *e);
void print_value(Printer *p, const Type *type, const GlslValue *value, bool typed);
/* These note what the text needs of the header. `second` may be NULL. */
void use_function(Printer *p, const Type *owner, const char *name, const Type *first,
                  const Type *second);
void use_constructor(Printer *p, const Type *type, const GlslTypeId *arguments, size_t count);

/* ---- expressions.c ---- */

void print_expr(Printer *p, const Expr *e);
void print_statement_expr(Printer *p, const Expr *e);
/* ` = value`, or its zero if there is none. */
void print_initialiser(Printer *p, const Type *type, const Expr *e);
/* A built-in's name inside `glsl`, in the form for that reach. */
const char *name_in_reach(Context *cx, const char *name, Reach reach);
/* An array's size, as a template's argument. */
void print_size(Printer *p, const Expr *size);
void use_equality(Printer *p, const Type *type);

/* ---- statements.c ---- */

/* The statements of a block and its closing brace, once the opening one is printed. */
void print_block_rest(Printer *p, const Stmt *block);

/* ---- declarations.c ---- */

void print_declared_type(Printer *p, const Symbol *symbol);
/* A struct's definition, after those that it needs. */
void print_struct(Printer *p, const Type *type);
/* Prints a struct, or an array's, unless that is done. */
void print_needed_struct(Printer *p, const Type *type);
/* With the rest of its line, which ends at `last`, and its premises. */
void print_constant(Printer *p, Symbol *constant, const Token *last);
void print_function(Printer *p, const Decl *decl);
/* Uniforms and Pixel, unless that is done. */
void print_state_structs(Printer *p);
/* For code that has none of the author's other declarations. It also names the symbols. */
void print_uniforms_alone(Printer *p);

/* `template <...>` for a function's Uniforms and Pixel, or "". */
const char *template_head(const Printer *p, const Symbol *function);

/* ---- parts.c ---- */

Part *begin_part(Printer *p, Location at, const char *tag);
/* Around a declaration; `symbol` is NULL for its comments alone. Constants that it names before
 * their place are then put in before it. */
unsigned begin_top_level(Printer *p, Location at, const Symbol *symbol);
void end_top_level(Printer *p, unsigned first);
/* The part names a function, struct or constant of the top level. */
void note_need(Printer *p, const Symbol *symbol);

/* ---- common.c ---- */

#define COMMON_NAMESPACE "common"

/* Alike for one place of one file in all passes. */
const Name *place_key(Context *cx, Location at);
const char *overload_key(const Printer *p, const Symbol *function);
/* Copies to `common` the parts that can be printed once, and marks them as shared. */
void find_common(Printer *common, Printer *passes, size_t count);
/* Copies the pass's other parts to `rest`. */
void leave_out_common(Printer *rest, const Printer *pass);

/* ---- premises.c ---- */

/* A constant that is printed once must satisfy all the passes. */
void pool_premises(Context *cx, PassCodeList passes);
/* After the constant's definition. Ends its line if there is anything to assert. */
void print_premises(Printer *p, const Symbol *constant);

/* ---- inputs.c ---- */

typedef struct Sampling {
    g2c_filter filter;
    g2c_wrap wrap;
} Sampling;

bool is_file_input(const g2c_input *input);
bool is_sound_input(const g2c_input *input);
/* As its host reads it, whatever the shader asked for. */
Sampling sampling_of(const Project *project, const g2c_input *input);
const char *describe_channel(const Printer *p, unsigned channel);

/* ---- pipeline.c ---- */

bool has_pipeline(const Context *cx, const Project *project);
/* Marks the pieces of the header that header_pipeline_text() needs. */
void use_pipeline(HeaderUses *uses);
void print_pipeline(Printer *p, const Printer *passes, size_t count);

/* ---- guards.c ---- */

/* Around a top-level declaration, where other files may hold it too. */
void open_guard(Printer *p, const Symbol *symbol);
void close_guard(Printer *p, const Symbol *symbol);
/* For a library's whole text. */
const char *file_guard(const char *name_space, const Buffer *text);

/* ---- kernel.c ---- */

#define SHADE_PIXEL_COMMENT                                                                        \
    "Shades the pixel whose centre is given. Returns false if it is discarded."

/* The pass's kernel, which calls `shade` for each pixel, and its launcher. */
void print_kernel(Printer *p, const char *shade);
/* A kernel with the pass's parameters, whose body is one call into the header. */
void print_kernel_around(Printer *p, const char *name, const char *body);

/* ---- macros.c ---- */

/* What stands for a #define line: a constant, functions, or a comment. */
void print_define(Printer *p, const Trivia *line);
/* Unless that is done. */
void print_macro_function(Printer *p, const Symbol *function);
/* What a library exports for macros, and has found no place for. */
void print_remaining_macros(Printer *p);

/* ---- passes.c ---- */

void print_top_level_function(Printer *p, const Decl *decl, const char *comment);

/* The field that takes the declaration's comments along, if all of it moves into a struct. */
const Symbol *moved_with_comments(const Printer *p, const Decl *decl);

#endif

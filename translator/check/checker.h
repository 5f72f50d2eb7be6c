/* What the checker's files share. */
#ifndef G2C_CHECK_CHECKER_H
#define G2C_CHECK_CHECKER_H

#include "translator/base/diagnostics.h"
#include "translator/base/spelling.h"
#include "translator/base/table.h"
#include "translator/check/check.h"
#include "translator/check/tree.h"

enum { HOST_DEPTH, GLOBAL_DEPTH };

typedef enum UnitRole { UNIT_HOST, UNIT_AUTHOR, UNIT_ENTRY } UnitRole;

/* Where in the text the checker is. */
typedef struct Place {
    UnitRole unit;
    unsigned depth;
    Symbol *function;
    unsigned loops, switches;
    /* The depth whose scope C++ takes to be the same as this one, or 0. */
    unsigned joined_depth;
    bool float_has_precision;
    uint64_t samplers_with_precision;
    const Declarator *initialising;
    bool initialiser_names_itself;
} Place;

typedef struct Checker {
    Context *cx;
    Types *types;
    Shader *shader;
    Language language;
    Place at;
    SymbolList in_scope;   /* innermost last */
    Table *meanings;       /* by name */
    ExprList global_calls; /* in the initialisers of globals */
} Checker;

typedef struct Meaning {
    Symbol *symbol; /* the innermost declaration in scope, or NULL */
    const BuiltinOverload *builtins;
    uint32_t builtin_count;
    bool builtins_sought;
} Meaning;

static inline Meaning *meaning_of(const Checker *ck, const Name *name) {
    return ENTRY(ck->meanings, Meaning, name);
}

/* Unlike lookup, this declares no built-in type or variable. */
static inline Symbol *declared_as(const Checker *ck, const Name *name) {
    return meaning_of(ck, name)->symbol;
}

/* ---- features.c: what each version of GLSL has ---- */

typedef enum Feature {
#define FEATURE(name, es, desktop, extensions, text) FEATURE_##name,
#include "translator/check/features.def"
#undef FEATURE
} Feature;

/* Whether the declared version's rules are enforced on the present text. */
bool is_strict(const Checker *ck);
bool has_feature(const Checker *ck, Feature feature);
/* Reports the feature's absence. */
bool require_feature(Checker *ck, Feature feature, Span span);
bool builtin_is_available(const Checker *ck, const BuiltinOverload *overload);

/* ---- scope.c ---- */

void error_at(Checker *ck, Span span, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);
/* Reports the error and gives the expression the error type. */
void reject(Checker *ck, Expr *e, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);

static inline Span token_span(const Token *token) {
    return (Span){token, token};
}

static inline bool failed(const Expr *e) {
    return e->type->kind == TYPE_ERROR;
}

/* Returns what leave_scope needs. */
Place enter_scope(Checker *ck);
void leave_scope(Checker *ck, Place outer);

Symbol *symbol_new(Checker *ck, SymbolKind kind, const Token *name, const Type *type);
/* Puts the symbol in the present scope, and reports a name that is already there. */
void declare(Checker *ck, Symbol *symbol);
Symbol *lookup(Checker *ck, Name *name);
void report_undeclared(Checker *ck, const Token *name, const char *what);
/* The end of a message, or nothing where no spelling is near. */
const char *did_you_mean(Checker *ck, const Spelling *spelling);

/* ---- built_in_names.c ---- */

/* Declares the built-in type or variable of that name, if this version has one. */
Symbol *declare_built_in(Checker *ck, Name *name);
/* A built-in variable that the translator itself needs, whatever the version. */
Symbol *host_variable(Checker *ck, const char *name);

/* ---- qualifiers.c ---- */

typedef enum DeclPlace {
    IN_GLOBAL,
    IN_LOCAL,
    IN_PARAMETER,
    IN_RESULT,
    IN_FIELD,
    IN_BLOCK
} DeclPlace;

typedef struct Qualified {
    Storage storage;
    Direction direction;
    bool constant, flat, invariant;
    bool upper_left, whole_centres; /* of gl_FragCoord */
    int location;
    const Token *precision;
} Qualified;

Qualified check_qualifiers(Checker *ck, const Decl *decl, DeclPlace place);
/* Judges a type against the qualifiers that it was declared with. */
void check_qualified_type(Checker *ck, Span span, const Qualified *qualified, const Type *type);
void check_member_qualifiers(Checker *ck, const Decl *member, Storage block_storage);
void check_precision_statement(Checker *ck, Decl *decl);
void check_qualifier_statement(Checker *ck, const Decl *decl);

/* ---- type_specs.c ---- */

const Type *check_type_spec(Checker *ck, TypeSpec *spec);
const Type *apply_array_sizes(Checker *ck, const Type *element, ExprList sizes, Span span);
const Expr *written_size(const Decl *decl, const Declarator *declarator);
const Type *check_struct(Checker *ck, StructSpec *spec, DeclPlace place);
/* Reports a type that is too large or too deep, and then returns the error type. */
const Type *check_type_limits(Checker *ck, const Type *type, Span span);
/* The value of a constant int or uint; reports anything else. */
bool check_integer_constant(Checker *ck, Expr *e, const char *what, int64_t *value);

/* ---- declarations.c, functions.c, statements.c ---- */

void check_decl(Checker *ck, Decl *decl);
void check_block_names_stay_free(Checker *ck, const Unit *unit);
void check_function(Checker *ck, Decl *decl);
/* Orders the functions by their calls, and reports recursion and missing bodies. */
void check_call_graph(Checker *ck);
const char *function_signature(Checker *ck, const Symbol *function);
void check_statements(Checker *ck, StmtList statements);

/* ---- expressions.c, operators.c, calls.c, constructors.c ---- */

void check_expr(Checker *ck, Expr *e);
void check_condition(Checker *ck, Expr *e);
/* Reports an expression that cannot be stored to, and notes that its variable is written. */
bool check_store_target(Checker *ck, Expr *e, const char *role);

/* How far an implicit conversion goes: 0 for none needed, less than 0 for none possible. */
int conversion_cost(const Checker *ck, const Type *from, const Type *to);
/* Converts implicitly where needed. Returns false where that is not possible. */
bool convert(Checker *ck, Expr **e, const Type *to);

void check_unary(Checker *ck, Expr *e);
void check_binary(Checker *ck, Expr *e);
void check_assignment(Checker *ck, Expr *e);
void check_conditional(Checker *ck, Expr *e);
void check_call(Checker *ck, Expr *e);
void check_constructor(Checker *ck, Expr *e, const Type *type);
/* Checks a braced list as a constructor of the type. */
void check_initialiser_list(Checker *ck, Expr *e, const Type *type);

/* ---- debug_printf.c ---- */

void check_debug_printf(Checker *ck, Expr *e);

#endif

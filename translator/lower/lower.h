/* Lowering: rewrites a checked pass wherever C++ would give its text another meaning, and decides
 * all that a printer needs to know. The result is the rewritten tree, and tables of facts about it.
 */
#ifndef G2C_LOWER_LOWER_H
#define G2C_LOWER_LOWER_H

#include "translator/base/table.h"
#include "translator/check/check.h"

typedef struct SymbolFacts {
    bool kept;              /* it is printed */
    uint64_t identity;      /* of a definition in a shared namespace, or 0; see g2c_definition */
    const char *name_apart; /* what it is called where it must give way to another; or NULL */
} SymbolFacts;

/* Where a variable lives in the CUDA text. */
typedef enum Home {
    HOME_LOCAL,
    HOME_TABLE,    /* a local that C++ works out; an array is static, so that no pixel builds it */
    HOME_CONSTANT, /* a global that never changes */
    HOME_UNIFORM,  /* a field of Uniforms */
    HOME_PIXEL,    /* a field of Pixel */
} Home;

typedef struct VariableFacts {
    Home home;
    /* A parameter that is too large to copy, or a field of Pixel that must stand apart because
     * indexing it would push the whole struct out of the registers. */
    bool by_reference;
    bool needs_zero; /* it may be read, or an out parameter handed back, before it is set */
    bool mipmapped;  /* a sampler that may have several levels */
    bool varying;    /* a uniform that stands for an `in` variable */
    g2c_role role;
    unsigned leaf;      /* of a uniform: its first in the reflection */
    const Macro *macro; /* that a constant stands for, or NULL */
} VariableFacts;

typedef struct FunctionFacts {
    SymbolList locals;                 /* with the parameters */
    bool has_integers, has_aggregates; /* in its own expressions; an int literal alone is none */
    /* These hold for its calls too. */
    SymbolList reads, writes; /* fields of Pixel */
    bool needs_uniforms, needs_pixel;
    bool discards, derivatives;
    bool incomplete; /* it calls a function that has no body */
    /* Of one that stands for a macro. */
    const Macro *macro;
    const Symbol *namesake; /* another overload, whose name it takes; or NULL */
    bool is_constexpr;
} FunctionFacts;

/* What stands for a macro, so that its name survives. */
typedef struct MacroFacts {
    Symbol *constant; /* or NULL */
    SymbolList functions;
    bool also_expanded; /* some of its uses are no calls of those */
} MacroFacts;

/* When a value is known. */
typedef enum BindingTime {
    BOUND_CONSTANT, /* once the calls are inlined */
    BOUND_PERHAPS,  /* in some of the calls, or if the loops are unrolled */
    BOUND_AT_RUN_TIME,
} BindingTime;

/* Which pixels of a quad take part in a derivative. */
typedef enum Reach {
    REACH_ALL,
    REACH_SOME, /* control flow may have parted them */
    REACH_OWN,  /* a texture without mipmaps, which needs no neighbours */
} Reach;

typedef struct ExprFacts {
    uint8_t binding; /* a BindingTime */
    uint8_t reach;   /* of a built-in: a Reach */
    bool exact;      /* a built-in that takes its precise form, being probably constant */
    bool constant;   /* a built-in that takes its constexpr form */
    bool writes;     /* it or an operand changes a variable */
    bool plain;      /* C++'s own integer operator gives the same result */
    bool rounded;    /* it is perhaps constant, and its last bit matters */
} ExprFacts;

/* Why the text holds only for a constant's present value. */
typedef enum Reliance {
    RELIED_ON_BY_NOTHING,
    RELIED_ON_BY_DIRECTIVE,
    RELIED_ON_BY_EXPANSION,
    RELIED_ON_BY_VALUE,
    RELIED_ON_BY_SIZE,
} Reliance;

/* What an edit of a named constant must leave true. */
typedef struct Premises {
    Reliance on_value;
    NameList tests; /* of its macro */
    bool on_range;
    int32_t low, high;
} Premises;

typedef struct Lowered {
    bool editable; /* it is for the port, whose named constants may be given other values */
    Shader *shader;
    Table *symbols, *variables, *functions, *exprs; /* the facts; see below */
    Table *macros, *premises;
    SymbolList uniforms; /* the fields of Uniforms */
    SymbolList state;    /* the fields of Pixel */
    bool prints;
    Symbol *initialiser; /* a library's function that starts the globals that need it; or NULL */
    Symbol *discarded;   /* a field of Pixel, or NULL */
    LIST(g2c_definition) definitions; /* of a library with a shared namespace */
    Symbol *uniform, *pixel;          /* a Uniforms and a Pixel; see pass_state */
} Lowered;

/* Also fills in the pass's reflection, but for its CUDA names. Returns NULL after an error. */
Lowered *lower_shader(Shader *shader);

/* The port's last step: makes `uniform` and `pixel` the first parameters of the functions that need
 * them, and the first arguments of their calls. The entry point declares `pixel`. */
void pass_state(Lowered *lowered);

static inline SymbolFacts *symbol_facts(const Lowered *lowered, const Symbol *symbol) {
    return ENTRY(lowered->symbols, SymbolFacts, symbol);
}

static inline VariableFacts *variable_facts(const Lowered *lowered, const Symbol *variable) {
    return ENTRY(lowered->variables, VariableFacts, variable);
}

static inline FunctionFacts *function_facts(const Lowered *lowered, const Symbol *function) {
    return ENTRY(lowered->functions, FunctionFacts, function);
}

static inline ExprFacts *expr_facts(const Lowered *lowered, const Expr *e) {
    return ENTRY(lowered->exprs, ExprFacts, e);
}

static inline Premises *premises_of(const Lowered *lowered, const Symbol *constant) {
    return ENTRY(lowered->premises, Premises, constant);
}

/* One of the author's that C++ knows at compile time too. */
bool is_named_constant(const Lowered *lowered, const Symbol *variable);

static inline bool is_kept(const Lowered *lowered, const Symbol *symbol) {
    return symbol_facts(lowered, symbol)->kept;
}

static inline Home home_of(const Lowered *lowered, const Symbol *variable) {
    return variable_facts(lowered, variable)->home;
}

static inline MacroFacts *macro_facts(const Lowered *lowered, const Macro *macro) {
    return ENTRY(lowered->macros, MacroFacts, macro);
}

static inline Symbol *macro_constant(const Lowered *lowered, const Macro *macro) {
    return macro_facts(lowered, macro)->constant;
}

/* Whether one C++ declaration can hold both, also once a size is edited. */
static inline bool is_declared_alike(const Symbol *a, const Symbol *b) {
    return a->type == b->type &&
           (a->size == b->size ||
            (a->size && b->size && a->size->kind == b->size->kind &&
             (a->size->kind == EXPR_LITERAL ||
              (a->size->kind == EXPR_NAME && a->size->symbol == b->size->symbol))));
}

static inline Stmt *body_of(const Symbol *function) {
    return function->function->definition->body;
}

/* GL drivers multiply out a constant whole power up to this, also of a negative base. */
enum { LARGEST_SIGNED_EXPONENT = 8 };
bool is_whole_up_to(double exponent, int largest);

/* A dialect's own names start with gl_ only to keep out of the author's way, and lose it here. */
const char *public_name(const Symbol *symbol);

#endif

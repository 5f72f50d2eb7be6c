/* Lowering: rewrites a checked pass wherever C++ would give its text another meaning, and decides
 * all that the printer needs to know. */
#ifndef G2C_LOWER_LOWER_H
#define G2C_LOWER_LOWER_H

#include "translator/check/check.h"

/* Where a variable lives in the CUDA text. */
typedef enum Home {
    HOME_LOCAL,
    HOME_TABLE,    /* a local array that never changes: static, so that no pixel builds it */
    HOME_CONSTANT, /* a global that never changes */
    HOME_UNIFORM,  /* a field of Uniforms */
    HOME_PIXEL,    /* a field of Pixel */
} Home;

/* When a value is known. */
typedef enum BindingTime {
    BOUND_CONSTANT, /* once the calls are inlined */
    BOUND_PERHAPS,  /* in some of the calls, or if the loops are unrolled */
    BOUND_AT_RUN_TIME,
} BindingTime;

typedef struct VariableFacts {
    Home home;
    /* A parameter that is too large to copy, or a field of Pixel that must stand apart because
     * indexing it would push the whole struct out of the registers. */
    bool by_reference;
    bool needs_zero; /* it may be read, or an out parameter handed back, before it is set */
    bool mipmapped;  /* a sampler that may have several levels */
    bool divergent;  /* its value may differ between pixels */
    bool varying;    /* a uniform that stands for an `in` variable */
    g2c_role role;
    Range range;

    /* Working notes of single steps. */
    unsigned read_stamp, write_stamp;
    BindingTime binding;
    unsigned unset, declared_at;
    bool only_counts, assigned;
    Range counted;
    const Stmt *label;
    const Stmt *in_switch;
    bool outlives_case;
} VariableFacts;

typedef struct FunctionFacts {
    SymbolList locals;        /* with the parameters */
    SymbolList reads, writes; /* fields of Pixel, through its calls too */
    bool needs_uniforms, needs_pixel;
    bool discards, derivatives; /* through its calls too */
    bool called_apart;          /* by some pixels of a quad without the others */
    BindingTime binding;        /* of its results, given constant arguments */
    bool called, called_after_discard;
    bool divergent_result, returns_from_loop;
    bool incomplete;                    /* it calls a function that has no body */
    uint64_t stack_bytes, copied_bytes; /* named and unnamed, with its deepest call */
} FunctionFacts;

/* A macro that is printed as a constant, so that its name survives. */
typedef struct MacroConstant {
    Symbol *symbol;
    const Shader *shader;
} MacroConstant;

typedef struct Lowered {
    Shader *shader;
    SymbolList uniforms; /* the fields of Uniforms */
    SymbolList state;    /* the fields of Pixel */
    unsigned stamp;      /* the last that was given to a variable's facts */
    bool prints;
    Symbol *initialiser; /* a library's function that starts the globals that need it; or NULL */
    Symbol *discarded;   /* a field of Pixel, or NULL */
} Lowered;

/* Completes the entry point, and finds where variables live and what functions do. Also fills in
 * the pass's reflection, but for its CUDA names. Returns NULL after an error. */
Lowered *analyse_shader(const Project *project, Shader *shader);
/* Rewrites the tree. Returns false after an error. */
bool lower_shader(Lowered *lowered);

/* A symbol of the translator's own. `owner` is its function, or NULL. */
Symbol *made_symbol(Shader *shader, SymbolKind kind, const char *name, const Type *type,
                    Symbol *owner);
/* Empty, and without a result. */
Symbol *made_function(Shader *shader, const char *name);

static inline Stmt *body_of(const Symbol *function) {
    return function->function->definition->body;
}

/* A dialect's own names start with gl_ only to keep out of the author's way, and lose it here. */
const char *public_name(const Symbol *symbol);

/* Whether other files may be in the same namespace. */
static inline bool shares_namespace(const Context *cx) {
    return cx->options->library && cx->options->name_space;
}

static inline FunctionFacts *facts_of(const Symbol *function) {
    return function->function->facts;
}

#endif

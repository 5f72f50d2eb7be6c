/* What lowering's files share. */
#ifndef G2C_LOWER_LOWERER_H
#define G2C_LOWER_LOWERER_H

#include "translator/base/diagnostics.h"
#include "translator/check/constants.h"
#include "translator/check/tree.h"
#include "translator/lower/lower.h"

/* Something that must run before the expression that it was taken from. */
typedef struct Step {
    Symbol *temporary; /* takes the value; or NULL */
    Expr *expr;        /* NULL only declares the temporary */
} Step;

typedef LIST(Step) Steps;

typedef struct Lowerer {
    Context *cx;
    Types *types;
    Shader *shader;
    Lowered *out;
    Symbol *function;
    Steps before;
    StmtList declarations; /* of temporaries that are set inside the present statement */
    StmtList setup;        /* what each pixel does before the entry point is called */
    Table *stamps, *cases; /* the notes of effects.c and of switches.c */
    unsigned stamp;        /* numbers the searches of effects.c */
} Lowerer;

Lowerer lowerer_for(Lowered *out);

static inline bool writes(const Lowerer *lw, const Expr *e) {
    return expr_facts(lw->out, e)->writes;
}

/* ---- The steps, in their order ---- */

/* usage.c: what is printed, and where each global lives. */
void find_usage(Lowerer *lw);
/* named_constants.c */
void name_macro_constants(Lowerer *lw);
/* constant_initialisers.c: the locals that C++ can work out. */
void find_local_constants(Lowerer *lw);
/* entry.c: feeds the inputs from uniforms. */
void connect_inputs(Lowerer *lw);
/* uniforms.c: the layout of Uniforms, and its reflection. */
bool lay_out_uniforms(Lowerer *lw);
/* derivatives.c: which calls need their neighbours. */
void find_derivatives(Lowerer *lw);
/* discard.c */
void lower_discards(Lowerer *lw);
/* entry.c: initialises the globals and hands back the outputs. */
void complete_entry(Lowerer *lw);
/* state.c: what pass_state hands round. */
void make_state_variables(Lowerer *lw);
/* rejoin.c: where a warp meets again after a loop with several exits. */
void rejoin_warps(Lowerer *lw);

/* effects.c: what each function reads and writes. */
void find_effects(Lowerer *lw);
/* definitions.c: lists a library's definitions, and renames those that the options set apart. */
void identify_definitions(Lowerer *lw);
/* binding_times.c: which values a driver would know. */
void find_binding_times(Lowerer *lw);
/* definite_assignment.c: what may be read before it is set. */
void find_unassigned_reads(Lowerer *lw);
/* ranges.c: which integer operators cannot overflow. */
void find_ranges(Lowerer *lw);
/* divergence.c: where the pixels of a quad may have parted. */
void find_divergence(Lowerer *lw);
/* stack.c: reports a pixel that needs too much memory. */
bool check_stack(Lowerer *lw);

/* statements.c */
void lower_function(Lowerer *lw, Symbol *function);
/* premises.c: which sizes of arrays are printed as they were written; these become `plain`. */
void keep_sizes(Lowerer *lw);
/* macro_functions.c */
void make_macro_functions(Lowerer *lw);

/* ---- premises.c ---- */

bool names_anything(Expr *e);
void rely_on_constant(Lowerer *lw, const Symbol *constant, Reliance reliance);
/* On every named constant that the expression's value comes from. */
void rely_on(Lowerer *lw, const Expr *e, Reliance reliance);

/* ---- usage.c ---- */

/* `owner` is its function, or NULL. */
Symbol *synthetic_symbol(Lowerer *lw, SymbolKind kind, const char *name, const Type *type,
                         Symbol *owner);
/* Empty, and without a result. */
Symbol *synthetic_function(Lowerer *lw, const char *name);
/* A variable of the present function, or with no function a global. */
Symbol *variable_new(Lowerer *lw, const char *name, const Type *type, Home home);

/* ---- roles.c ---- */

/* Gives the uniforms their roles and channels, adds inputs for the author's own samplers, and
 * writes the defaults that the dialect keeps outside the GLSL. */
void give_roles(Context *cx, Pass *pass, g2c_uniform *uniforms, void *defaults);

/* ---- effects.c ---- */

bool any_operand_writes(const Lowerer *lw, const Expr *e);
/* For each operand, whether a later one clobbers what it reads or reads what it writes, so that it
 * must be evaluated first. NULL where none does. */
bool *find_clobbered(Lowerer *lw, const Expr *e);

/* ---- loops.c ---- */

/* The variable of `for (T i = start; i < limit; i += stride)`, which nothing else stores to. */
typedef struct Counter {
    Symbol *variable;
    Expr *limit;
    double stride;      /* a constant, towards the limit */
    bool reaches_limit; /* the test is <= or >= */
} Counter;

bool find_counter(const Stmt *loop, Counter *counter);
/* The constant that the expression adds to the variable, or 0. */
double stride(const Expr *e, const Symbol *variable);

/* ---- expressions.c ---- */

/* These may add to `before`. */
Expr *lower_value(Lowerer *lw, Expr *e);
Expr *lower_effect(Lowerer *lw, Expr *e);
/* For an expression that is evaluated conditionally or repeatedly: its steps stay inside it. */
Expr *lower_in_place(Lowerer *lw, Expr *e, bool value_used);
/* Evaluates a lowered expression now, and returns the temporary that holds it. */
Expr *spill(Lowerer *lw, Expr *e, const char *name);

/* ---- operators.c: these take lowered operands ---- */

Expr *lower_operator(Lowerer *lw, Expr *e);
Expr *lower_builtin(Lowerer *lw, Expr *e);
/* Of floats, also as an assignment. */
static inline bool is_division(const Expr *e) {
    return (e->kind == EXPR_BINARY || e->kind == EXPR_ASSIGN) && e->op == OP_DIV &&
           e->type->scalar == SCALAR_FLOAT;
}

/* The header's function that stands in for an operator, or HELPER_NONE. */
Helper operator_helper(const Lowerer *lw, const Expr *e);
Expr *expr_helper(Lowerer *lw, Helper helper, const Type *type, Expr *first, Expr *second);

/* ---- constructors.c: these take lowered operands ---- */

Expr *lower_constructor(Lowerer *lw, Expr *e);
/* Whether it is a constant float that C++'s own conversion can take to that integer type. */
bool truncates_in_range(const Expr *e, GlslScalar to);
Expr *lower_conversion(Lowerer *lw, Expr *e, GlslScalar scalar);

/* ---- constant_initialisers.c ---- */

/* Lowers a constant expression to one that C++ also takes as constant. */
Expr *lower_constant(Lowerer *lw, Expr *e);
/* Whether it is a constant whose result GLSL leaves open, and which the header would give another
 * value than the checker did. */
bool differs_at_run_time(const Lowerer *lw, const Expr *e);
Expr *replace_by_value(Lowerer *lw, Expr *e);

/* ---- printing.c ---- */

Expr *lower_debug_printf(Lowerer *lw, Expr *e);

/* ---- switches.c ---- */

/* Keeps jumps to labels from crossing declarations. Returns what replaces the statement. */
Stmt *scope_switch(Lowerer *lw, Stmt *s);

/* ---- statements.c ---- */

/* The statement itself if it is a block, and otherwise a new block that holds it. */
Stmt *as_block(Lowerer *lw, Stmt *s);
void prepend(Lowerer *lw, Stmt *block, Stmt *first);
/* Returns from the present function with a zero. */
Stmt *return_zero(Lowerer *lw);
Expr *expr_zero(Lowerer *lw, const Type *type);

#endif

/* What the optimiser's files share.
 *
 * Each value has a stage: what it varies with. A value that does not vary with the pixel is staged.
 * Costly staged values become slots of the struct Frame, which prepare() fills with a copy of just
 * the statements that lead to them. A value that varies with a counted loop becomes a table. */
#ifndef G2C_OPTIMISE_OPTIMISER_H
#define G2C_OPTIMISE_OPTIMISER_H

#include "translator/check/constants.h"
#include "translator/check/tree.h"
#include "translator/optimise/optimise.h"

enum {
    WITH_PIXEL = 1,
    WITH_FRAME = 2,  /* the CUDA compiler cannot know it */
    WITH_CALLER = 4, /* the function's arguments */
    WITH_LOOP = 8,   /* the outermost counted loop; the next bits are those within it */
    MAX_TABLE_DEPTH = 4,
    WITH_LOOPS = WITH_LOOP * ((1 << MAX_TABLE_DEPTH) - 1),
};

/* Instructions for one pixel: all that are issued, and those of the special-function unit. */
typedef struct Cost {
    double issued, special;
    double roundings; /* the special ones that multiplications could replace */
} Cost;

/* A field of a frame: a value, or what one call of a function that varies with its caller needs. */
typedef struct Slot {
    Expr *e;
    bool is_call;
    Expr *division;          /* whose divisor `e` is, where the slot holds the reciprocal */
    const struct Slot *same; /* another that holds this value already */
    unsigned stage;
    const Symbol *before; /* the variable whose initialiser holds it, or NULL */
    const char *name;
    Expr *reference; /* how the pixel reads it */
} Slot;

typedef struct StmtPlan {
    unsigned stage; /* of what a statement stores, or of an if's condition */

    /* A loop that a constant start, limit and step bound. */
    unsigned trips; /* 0 for any other */
    Symbol *counter;
    Expr *test, *advance;
    unsigned bit;      /* its stage; 0 where it is too long or too deep for tables */
    bool leaves_early; /* by break or return */
    bool breaks;       /* so there are several ways to what follows it */
    Symbol *iteration; /* counts from 0, where the counter does not */

    LIST(Slot *) slots;
    bool searched;           /* its condition and step, for slots */
    bool stays;              /* among the pixel's own statements */
    bool stores_for_prepare; /* an expression that prepare() repeats */
    bool copied;             /* into prepare() */
} StmtPlan;

typedef struct VariablePlan {
    unsigned stage; /* at the point that the analysis has reached */
    unsigned first_stage;
    unsigned level;     /* of the conditions and loops around its declaration */
    double cost;        /* of its staged value */
    bool unstaged;      /* prepare() has no copy of it */
    bool ever_pixel;    /* it holds a pixel's own value at some point */
    bool seen, settled; /* a global that functions read, and that keeps one staged value for them */
    bool wanted, needed; /* by the pixel's statements, and by prepare()'s */
    bool counted;        /* in the cost of preparing */
    bool decided;        /* its initialiser has been searched for slots */
    Symbol *twin;        /* in prepare() */
} VariablePlan;

typedef struct FunctionPlan {
    Cost cost;       /* of one call */
    double certain;  /* see certain_weight */
    bool repeatable; /* it needs no neighbours, and ends whatever its arguments are */
    bool returns_from_loop;
    bool reached; /* by a call that varies with the pixel */
    bool frozen;  /* prepare() calls it, so it can have no slots */
    bool has_slots, varies_with_caller;
    uint64_t bytes;          /* of its slots */
    double preparing, saved; /* the cost of filling them, and what a call gains for it */
    double calls;            /* for one pixel */
    Type *own_frame;         /* where it varies with its caller */
    Symbol *frame, *own;     /* its new parameters */
    Symbol *prepare;
} FunctionPlan;

typedef struct Optimiser {
    Context *cx;
    Types *types;
    Shader *shader;
    Lowered *lowered;
    Symbol *root; /* the author's entry point, if it is called just once */
    Type *frame;
} Optimiser;

static inline FunctionPlan *plan_of(const Symbol *function) {
    return function->function->plan;
}

static inline bool is_staged(unsigned stage) {
    return !(stage & WITH_PIXEL);
}

/* ---- loops.c ---- */

/* Gives every statement its plan, and counts the trips of the loops. Returns whether all are
 * counted. */
bool plan_statements(Optimiser *o, const Symbol *function);
/* How often a pixel is expected to run the loop's body. */
double expected_trips(const Stmt *loop);

/* ---- costs.c ---- */

/* Of the node alone, with its callee. */
Cost node_cost(const Expr *e);
Cost expr_cost(Expr *e);
Cost statement_cost(Stmt *s);
/* In issue slots, with the special-function unit's slowness. */
double cost_weight(Cost cost);
/* The weight of what even a pixel that takes every short cut does. Needs the stages. */
double certain_weight(Stmt *s, bool *may_return);
/* Adds to the callees' counts of calls, for `times` runs of the statement. */
void count_calls(Stmt *s, double times);

/* ---- stages.c ---- */

/* Returns false where the shader is too tangled to be worth the time. */
bool find_stages(Optimiser *o);
/* The variable that a statement does nothing but store to, or NULL. */
Symbol *stored_variable(const Stmt *s);

/* ---- slots.c ---- */

void choose_slots(Optimiser *o, Symbol *function);

/* ---- prepare.c ---- */

/* Writes prepare(), and makes the pixel's statements read the slots. */
void move_to_prepare(Optimiser *o);

/* ---- rejoin.c ---- */

/* Returns whether it has moved any call. */
bool rejoin_warps(Optimiser *o);

/* ---- pipes.c ---- */

void balance_pipes(Optimiser *o, Cost cost);

#endif

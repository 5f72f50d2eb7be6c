/* What the files that build the IR from the lowered tree share. They decide nothing: operands run
 * from left to right, and each variable becomes arrays, which a later pass turns into values. */
#ifndef G2C_IR_BUILD_READER_H
#define G2C_IR_BUILD_READER_H

#include "translator/check/tree.h"
#include "translator/ir/build/build.h"

/* A variable or a part of one. A type has a leaf for each of its scalars and samplers, not counting
 * the elements of arrays: `vec3[8]` has three, each of which is an Array of eight. */
typedef struct Place {
    const Type *type;
    Array **leaves; /* NULL in Uniforms */
    Node *index;    /* into each leaf; or in Uniforms, the byte offset */
} Place;

/* A function's routine, for one choice of the variables that its array parameters stand for. */
typedef struct Instance {
    const Symbol *function;
    Place *bound; /* by parameter; it has no type for one that is passed as scalars */
    Routine *routine;
    struct Instance *next;
} Instance;

/* What the reader has made of a symbol. */
typedef struct Meaning {
    Place place; /* of a function: where its result goes */
    Place copy;  /* of an array parameter: where callers put what it cannot stand for */
    Instance *instances;
} Meaning;

typedef struct Reader {
    Context *cx;
    Builder b;
    const Lowered *lowered;
    Table *meanings;
    LIST(Instance *) instances; /* in the order in which they are built */
    Place result;
    Node *returned, *broken, *continued; /* the regions that those jumps leave */
} Reader;

static inline Meaning *meaning_of(const Reader *r, const Symbol *symbol) {
    return ENTRY(r->meanings, Meaning, symbol);
}

/* ---- places.c ---- */

Node *whole_number(Reader *r, int64_t value);

Place new_variable(Reader *r, const char *name, const Type *type);
/* `values` is NULL for zeros. */
Place constant_place(Reader *r, const Type *type, const GlslValue *values);
Place field_place(Reader *r, Place whole, unsigned field);
/* The index is within the array. */
Place element_place(Reader *r, Place whole, Node *index);
/* Of a vector or a matrix, from one of its scalars on. */
Place part_place(Reader *r, Place whole, const Type *type, unsigned first);

/* These two take a type without arrays. */
Node **load(Reader *r, Place place);
void store(Reader *r, Place place, Node *const *scalars);
void clear_variable(Reader *r, Place variable);
void copy_place(Reader *r, Place to, Place from);
Node *places_equal(Reader *r, Place a, Place b);

/* The types of the scalars of a type without arrays. */
GlslScalar *scalar_types(Reader *r, const Type *type);

/* ---- expressions.c ---- */

/* Of any type without arrays; NULL for void. */
Node **read_scalars(Reader *r, const Expr *e);
Place read_place(Reader *r, const Expr *e);
void read_effects(Reader *r, const Expr *e);
/* The place must be a whole variable that the expression does not read. NULL gives zeros. */
void initialise(Reader *r, Place variable, const Expr *e);

/* What can be stored to: a place, and the parts of it that are no place. */
typedef struct Target {
    Place place;
    unsigned count;
    const Expr *accesses[3]; /* at most a column, a swizzle and a component */
    Node *indices[3];
} Target;

Target read_target(Reader *r, const Expr *e);
Node **load_target(Reader *r, const Target *target);
void store_target(Reader *r, const Target *target, Node **scalars);

/* ---- arithmetic.c ---- */

/* A scalar, vector or matrix. */
typedef struct Numbers {
    const Type *type;
    Node **scalars;
} Numbers;

/* A scalar serves for each component. */
static inline Node *component(Numbers numbers, unsigned index) {
    return numbers.scalars[numbers.type->components > 1 ? index : 0];
}

Node **new_scalars(Reader *r, const Type *type);
Node *divide(Builder *b, Node *x, Node *y, bool exact);
Node **operate(Reader *r, Operator op, const Type *type, Numbers x, Numbers y, bool exact);
Node **construct(Reader *r, const Type *type, const Numbers *arguments, unsigned count);

/* ---- builtins.c ---- */

Node **read_builtin(Reader *r, const Expr *e);

/* ---- calls.c ---- */

/* Gives the place of the result, which the next call of that function overwrites. */
Place read_call(Reader *r, const Expr *e, Node ***scalars);

/* ---- statements.c ---- */

void read_statement(Reader *r, const Stmt *s);
/* Starts a region, and moves the builder into its first block. */
Node *open_region(Reader *r, Opcode op, Node *condition);
/* Ends the present block with an exit, unless it has ended. Then the builder moves on: to an if's
 * second block, or past the region. */
void close_block(Reader *r, Node *region);
/* Leaves a region unless the condition holds. */
void require(Reader *r, Node *condition, Node *region);

#endif

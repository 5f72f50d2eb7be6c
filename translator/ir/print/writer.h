/* What the files that print a module share. */
#ifndef G2C_IR_PRINT_WRITER_H
#define G2C_IR_PRINT_WRITER_H

#include "translator/emit/printer.h"
#include "translator/ir/ir.h"

typedef struct NodeText {
    unsigned uses;
    const Node *user; /* the last */
    unsigned height;  /* of its expression, if that is printed in its user's; otherwise 0 */
    bool labelled;    /* a goto leaves it */
} NodeText;

typedef struct Writer {
    Printer *p;
    const Module *module;
    const Routine *routine;
    NodeText *notes;    /* by id */
    bool shares_arrays; /* between routines, which then take two structs of them */
    unsigned sites;     /* derivatives in divergent control flow so far */
} Writer;

/* ---- values.c ---- */

const char *scalar_name(GlslScalar type);
/* Notes a name of the header, with all its overloads. */
const char *from_header(Writer *w, const char *name);
/* The using-declarations that the operations need. */
void print_usings(Writer *w);
/* Decides which of the routine's values need no variable. */
void plan_expressions(Writer *w);
void print_scalar_constant(Writer *w, GlslScalar type, Scalar value);
void print_operand(Writer *w, const Node *value);
void print_operands(Writer *w, Node *const *values, unsigned count);
/* The expression that a pure node or a load stands for. */
void print_operation(Writer *w, const Node *node);
/* Such as `uniform.lights[1].color.x`. The type is that of a scalar or a sampler. */
void print_uniform_at(Writer *w, const Node *offset, const char *type);
void print_array_name(Writer *w, const Array *array);

/* ---- calls.c ---- */

/* A built-in, a call, a lookup, or a print: each is one or more whole lines. */
void print_call_node(Writer *w, const Node *node);
/* Starts the definition of a value's variable. */
void define(Writer *w, const Node *value);

/* ---- routines.c ---- */

void print_nodes(Writer *w, const Block *block);

/* ---- module.c ---- */

void print_return(Writer *w, const Node *exit);

#endif

/* A seeded generator of well-typed shaders whose results are defined, bit for bit.
 *
 * Every float is a small whole number, so rounding cannot matter. Text inside ORACLE(...) is for
 * the GL driver alone, and spells out what drivers leave open: zeroing, and when an operand is
 * read. */
#ifndef G2C_TESTS_RANDOM_GENERATOR_H
#define G2C_TESTS_RANDOM_GENERATOR_H

#include "translator/base/buffer.h"

typedef enum Base { FLOAT, INT, UINT, BOOL, AGGREGATE } Base;

typedef struct Shape {
    const char *name;
    Base base;
    unsigned count;               /* of components, columns, elements or fields */
    const struct Shape *element;  /* what an index gives, or NULL */
    const struct Shape *parts[3]; /* a struct's fields a, b and c */
} Shape;

/* How large a float may be. A variable grows only by small steps, and so stays exact. */
typedef enum Size {
    SMALL, /* at most 16 */
    HELD,  /* what a variable may hold */
    WIDE,  /* a sum of those */
} Size;

typedef struct Variable {
    const char *name;
    const Shape *shape; /* NULL where it only hides others */
    bool uniform;       /* it is meant not to vary with the pixel, which is only usually so */
    bool fixed;         /* it must not be stored to */
    bool halves;        /* a float counter that steps by 0.5 */
} Variable;

typedef enum Passing { PASS_IN, PASS_OUT, PASS_INOUT } Passing;

typedef struct Routine {
    const char *name;
    const Shape *result; /* NULL for void */
    struct {
        Variable variable;
        Passing passing;
    } parameters[3];
    unsigned parameter_count;
    bool uniform, has_effects;
    unsigned work; /* statements that one call may run */
} Routine;

typedef struct Generator {
    Context *cx;
    uint64_t state;
    bool for_oracle;
    Buffer text;
    LIST(Variable) variables;
    unsigned globals, scope; /* where the locals, and those of the innermost scope, start */
    LIST(Routine) routines;
    Routine *routine; /* being written; NULL among the globals */
    unsigned indent, names, calls_left, statements_left;
    unsigned times;   /* that one call may reach this point */
    unsigned effects; /* counts the side effects written so far */
    bool uniform;     /* expressions keep to uniform variables */
    bool pure;        /* expressions have no side effects */
    bool in_loop;
    unsigned switches; /* around this point, within the innermost loop */
} Generator;

#define TEXT(g, ...) format_text((g)->cx, __VA_ARGS__)
#define PICK(g, array) ((array)[below((g), COUNT_OF(array))])

/* ---- shader.c ---- */

/* A ShaderToy image pass. */
const char *random_shader(Context *cx, unsigned seed, bool for_oracle);
Generator generator_for(Context *cx, unsigned seed);
unsigned below(Generator *g, unsigned limit);
bool chance(Generator *g, unsigned percent);

/* ---- shapes.c ---- */

extern const char *const struct_definitions;
const Shape *shape_at(unsigned index); /* NULL past the last */
const Shape *vector_of(Base base, unsigned count);
const Shape *random_shape(Generator *g);
const Shape *part_of(const Shape *shape, unsigned index);
bool is_matrix(const Shape *shape);
/* A visible variable or a part of one; NULL if none has that shape. */
const char *random_access(Generator *g, const Shape *shape, bool to_store);
bool is_visible(const Generator *g, const Variable *variable);
/* A uint that depends on all of the value. */
const char *digest(Generator *g, const char *value, const Shape *shape);

/* ---- expressions.c ---- */

const char *literal(Generator *g, const Shape *shape);
const char *expression(Generator *g, const Shape *shape, Size size, int depth);
/* These give NULL where nothing in scope fits. */
const char *random_store(Generator *g, const Shape *shape, int depth);
const char *random_call(Generator *g, const Routine *routine, int depth);
const char *costly_value(Generator *g, const Shape *shape, int depth);

/* ---- statements.c ---- */

void line(Generator *g, const char *format, ...) PRINTF_LIKE(2, 3);
/* Not yet declared in the innermost scope, though it may hide another. */
const char *new_name(Generator *g);
void declaration(Generator *g);
void statements(Generator *g, unsigned count);
void leave_routine(Generator *g);

#endif

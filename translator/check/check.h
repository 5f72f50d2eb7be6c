/* The checker: resolves names, types, overloads, conversions and constants in a parsed pass. */
#ifndef G2C_CHECK_CHECK_H
#define G2C_CHECK_CHECK_H

#include "translator/check/symbol.h"
#include "translator/project/pass.h"

/* A checked pass. */
typedef struct Shader {
    Context *cx;
    Types *types;
    Pass *pass;
    DeclList host_decls;  /* the built-in variables that are named, then the prelude */
    SymbolList symbols;   /* every one but the built-in types, in the order of declaration */
    SymbolList globals;   /* variables, in the order of declaration */
    SymbolList functions; /* those defined, each after all that it calls */
    ExprList sizes;       /* of declared arrays */
    Symbol *entry;        /* NULL for a library */
    SymbolList outputs;   /* by location */
    Symbol *frag_coord, *picture_size, *debug_pixel; /* built-in variables; each may be NULL */
    bool names_derivatives, names_discard;           /* anywhere in its text */
    bool upper_left, whole_centres;                  /* the layout of gl_FragCoord */
} Shader;

/* Returns NULL after an error. */
Shader *check_pass(Context *cx, Types *types, Pass *pass);

/* How many locations an output takes. */
unsigned output_count(const Symbol *output);

#endif

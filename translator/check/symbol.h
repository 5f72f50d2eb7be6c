/* What a name stands for. */
#ifndef G2C_CHECK_SYMBOL_H
#define G2C_CHECK_SYMBOL_H

#include "translator/check/types.h"

typedef enum SymbolKind { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_TYPE, SYMBOL_FIELD } SymbolKind;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_PARAMETER,
    STORAGE_GLOBAL,
    STORAGE_UNIFORM,
    STORAGE_INPUT,
    STORAGE_OUTPUT,
} Storage;

typedef enum Direction { DIRECTION_IN, DIRECTION_OUT, DIRECTION_INOUT } Direction;

typedef struct Function {
    Symbol *next_overload;
    SymbolList parameters; /* the definition's, once there is one */
    Decl *definition;
    ExprList calls; /* to other functions of the shader */
    bool returns_value;
    enum { UNVISITED, VISITING, VISITED } visit;
    unsigned call_depth;
    double inlined_calls; /* its own and its callees', once for each way to them */
} Function;

struct Symbol {
    SymbolKind kind;
    uint32_t id;
    Name *name;         /* NULL for an unnamed parameter or struct */
    const Token *token; /* where it is declared; NULL for a built-in type or a temporary */
    const Type *type;   /* a function's result */
    bool from_host;     /* declared by GLSL or the dialect rather than the author */
    bool synthetic;     /* made by the translator: its name is only a wish */
    bool is_probe;      /* see Probe */
    bool used;          /* the entry point, or a library's own function, leads to it */
    Symbol *owner;      /* the function that declares it, or NULL */

    unsigned depth;
    Symbol *hidden; /* what the name means outside this scope */
    /* C++ would take the name for something else, or refuse it, where GLSL does not. */
    bool clashes;

    /* Variables. */
    Storage storage;
    Direction direction;
    bool constant;           /* declared const */
    unsigned stores;         /* the places that write to it after its declaration */
    bool indexed;            /* with an index that is no constant */
    bool sized_by_use;       /* declared as `a[]`, so that its constant indices give its size */
    int location;            /* -1 where none is given */
    uint32_t elements_named; /* one more than the highest constant index */
    const Token *precision;
    const char *block; /* the uniform block that it is a member or the instance of */
    bool block_instance;
    const Decl *decl; /* also of a struct; NULL inside a block, a struct or a signature */
    const Expr *size; /* of an array of one dimension, as written; or NULL */
    Expr *initialiser;
    const GlslValue *value; /* of a constant */

    /* Structs. */
    StructSpec *definition; /* of a struct */
    bool compared;          /* with == or != */

    Function *function;
};

#endif

/* The one tree that the parser builds, the checker annotates, lowering rewrites and the printer
 * prints. Fields marked "checked" are zero until the checker has run. What later steps find out,
 * they keep in side tables. */
#ifndef G2C_SYNTAX_AST_H
#define G2C_SYNTAX_AST_H

#include "translator/syntax/language.h"
#include "translator/syntax/token.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Decl Decl;
typedef struct Type Type;
typedef struct Symbol Symbol;

typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) StmtList;
typedef LIST(Decl *) DeclList;

/* ---- Expressions ---- */

typedef enum Operator {
    OP_NONE, /* plain assignment */
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_REM,
    OP_SHL,
    OP_SHR,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_COMMA,
    OP_PLUS,
    OP_NEGATE,
    OP_NOT,
    OP_BIT_NOT,
    OP_PRE_INCREMENT,
    OP_PRE_DECREMENT,
    OP_POST_INCREMENT,
    OP_POST_DECREMENT,
} Operator;

/* GLSL's spelling. */
const char *operator_text(Operator op);

/* Operands are in the order of evaluation. The parser makes the kinds down to EXPR_LIST. */
typedef enum ExprKind {
    EXPR_ERROR, /* already reported */
    EXPR_LITERAL,
    EXPR_STRING,
    EXPR_NAME,
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_ASSIGN,
    EXPR_CONDITIONAL,
    EXPR_INDEX,
    EXPR_FIELD,
    EXPR_LENGTH,
    EXPR_CALL, /* also a constructor or a built-in, until it is checked */
    EXPR_LIST, /* a braced initialiser */
    EXPR_SWIZZLE,
    EXPR_CONSTRUCT,
    EXPR_BUILTIN,
    EXPR_HELPER,        /* lowered: a function of the header that GLSL has no name for */
    EXPR_SWIZZLE_STORE, /* lowered: operands are the vector and the value */
    EXPR_VALUE,         /* lowered: prints `value` */
} ExprKind;

/* The header's functions that GLSL has no name for. */
typedef enum Helper {
    HELPER_NONE,
    /* Scalar operators, where C++'s own could overflow or trap, or would be slow. */
    HELPER_ADD,
    HELPER_SUB,
    HELPER_MUL,
    HELPER_DIV,
    HELPER_REM,
    HELPER_SHL,
    HELPER_SHR,
    HELPER_NEG,
    HELPER_POST_INCREMENT,
    HELPER_POST_DECREMENT,
    HELPER_TO_INT,
    HELPER_TO_UINT,
    HELPER_POWI, /* a power by multiplication; the exponent is a constant int */
    /* pow(x, y) of two floats or vectors, where y may be constant. For each component, it is powi
     * if y is a whole number from 1 to 8, and otherwise pow. */
    HELPER_POW_CONST,
    /* IEEE division of floats that are probably constant. One operand or both are vectors. */
    HELPER_EXACT_DIV,
    HELPER_PRINTF,     /* the first operand is the format */
    HELPER_RECONVERGE, /* waits for the quad's other pixels */
    HELPER_REJOIN,     /* where a warp meets again after a loop; it has no effect on values */
    HELPER_REJOINED,   /* likewise after the call that is its operand, whose value it has */
} Helper;

struct Expr {
    ExprKind kind;
    uint32_t id;        /* a clone has its original's */
    Span span;          /* with the brackets, if it is parenthesised */
    const Token *token; /* the operator, name, field, literal, or the callee's name */
    unsigned height;    /* of the tree, which the parser bounds */
    bool parenthesised; /* by the author */
    ExprList operands;
    const Type *type;       /* checked */
    const GlslValue *value; /* checked: the components of a constant, or NULL */
    union {
        struct {
            g2c_scalar scalar;
            GlslValue value;
        } literal;
        Operator op;    /* unary, binary, assign */
        Symbol *symbol; /* name; checked */
        unsigned field; /* checked */
        struct {
            ExprList sizes;   /* of an array constructor, as in TypeSpec */
            Symbol *function; /* checked */
        } call;
        struct {
            uint8_t count, components[4];
            uint8_t letters; /* xyzw, rgba or stpq */
        } swizzle;
        struct {
            const BuiltinOverload *overload;
        } builtin;
        Helper helper;
        const char *string; /* lowered: as C++ spells it, without the quotes */
        Expr *replaces;     /* value; or NULL */
    };
};

/* ---- Declarations ---- */

typedef enum QualifierKind {
    QUALIFIER_CONST,
    QUALIFIER_IN,
    QUALIFIER_OUT,
    QUALIFIER_INOUT,
    QUALIFIER_UNIFORM,
    QUALIFIER_VARYING,
    QUALIFIER_ATTRIBUTE,
    QUALIFIER_BUFFER,
    QUALIFIER_SHARED,
    QUALIFIER_CENTROID,
    QUALIFIER_SAMPLE,
    QUALIFIER_PATCH,
    QUALIFIER_INTERPOLATION, /* flat, smooth, noperspective */
    QUALIFIER_PRECISION,     /* lowp, mediump, highp */
    QUALIFIER_INVARIANT,
    QUALIFIER_PRECISE,
    QUALIFIER_MEMORY, /* coherent, volatile, restrict, readonly, writeonly */
    QUALIFIER_SUBROUTINE,
    QUALIFIER_LAYOUT,
} QualifierKind;

typedef struct LayoutItem {
    const Token *name;
    Expr *value; /* or NULL */
} LayoutItem;

typedef struct Qualifier {
    QualifierKind kind;
    const Token *token;
    LIST(LayoutItem) layout;
} Qualifier;

/* As written: the grammar takes any qualifiers in any order, and the checker judges them. */
typedef LIST(Qualifier) QualifierList;

typedef struct StructSpec {
    Span span;
    const Token *name; /* or NULL */
    DeclList members;  /* DECL_VARIABLES */
    const Type *type;  /* checked */
} StructSpec;

typedef struct TypeSpec {
    Span span;
    const Token *name;      /* NULL where a struct is defined here */
    StructSpec *definition; /* or NULL */
    ExprList sizes;         /* outermost first; NULL stands for [] */
} TypeSpec;

typedef struct Declarator {
    const Token *name; /* NULL for an unnamed parameter */
    ExprList sizes;
    Expr *initialiser; /* or NULL */
    Symbol *symbol;    /* checked */
} Declarator;

typedef LIST(Declarator) DeclaratorList;

typedef enum DeclKind {
    DECL_VARIABLES,  /* none or more declarators; a parameter has exactly one */
    DECL_FUNCTION,   /* one declarator, the name; `members` are the parameters as written */
    DECL_BLOCK,      /* `type.definition` is the block; one declarator if it has an instance name */
    DECL_PRECISION,  /* precision highp float; */
    DECL_QUALIFIERS, /* invariant a, b; or layout(std140) uniform; */
} DeclKind;

struct Decl {
    DeclKind kind;
    Span span; /* with its semicolon or body */
    QualifierList qualifiers;
    TypeSpec type;
    DeclaratorList declarators;
    DeclList members;
    Stmt *body; /* a function's block, or NULL for a prototype */
};

/* ---- Statements ---- */

typedef enum StmtKind {
    STMT_EMPTY,
    STMT_EXPR,
    STMT_DECL,
    STMT_BLOCK,
    STMT_IF,
    STMT_FOR,
    STMT_WHILE,
    STMT_DO,
    STMT_SWITCH,
    STMT_CASE, /* a label alone; `expr` is NULL for default */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_DISCARD,
} StmtKind;

/* What a kind does not have is NULL or empty. */
struct Stmt {
    StmtKind kind;
    Span span;
    Expr *expr; /* the expression, condition, selector, label or returned value */
    Decl *decl; /* the declaration, or a loop condition that declares a variable */
    Stmt *init; /* for */
    Expr *step; /* for */
    Stmt *body; /* of a loop or an if; a switch's block */
    Stmt *otherwise;
    StmtList statements; /* block */
};

/* One parsed text. */
typedef struct Unit {
    Language language;
    bool has_macros;  /* some of its tokens may come from one */
    MacroList macros; /* the author's */
    ProbeList probes;
    DeclList decls;
    Span span; /* `last` is the TOKEN_END, which holds the closing comments */
} Unit;

#endif

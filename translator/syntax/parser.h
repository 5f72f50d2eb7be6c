/* What the grammar's actions call. */
#ifndef G2C_SYNTAX_PARSER_H
#define G2C_SYNTAX_PARSER_H

#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"
#include "translator/syntax/keywords.h"

typedef struct Parser {
    Context *cx;
    Language language;
    bool pedantic;
    Unit *unit;
    const Token *next;
    const Token *current;         /* the last one handed to the grammar, or NULL after an error */
    LIST(const Token *) brackets; /* those open before `current` */
    bool saw_switch;
    const Token *last_error, *resumed_at;
    bool resuming;
} Parser;

/* A statement, and the height of its tree. */
typedef struct Nest {
    Stmt *stmt;
    unsigned height;
} Nest;

typedef __typeof__(((Qualifier *)0)->layout) LayoutList;

/* ---- expressions.c ---- */

Expr *make_name(Parser *p, const Token *token);
Expr *make_number(Parser *p, const Token *token);
Expr *make_truth(Parser *p, const Token *token);
Expr *make_string(Parser *p, Span span);
Expr *make_parenthesised(Span span, Expr *inner);
Expr *make_prefix(Parser *p, Span span, Expr *operand);
Expr *make_postfix(Parser *p, Span span, Expr *operand);
/* Also for an assignment and for the comma. */
Expr *make_binary(Parser *p, ExprKind kind, Expr *left, const Token *sign, Expr *right);
Expr *make_conditional(Parser *p, Expr *condition, const Token *sign, Expr *yes, Expr *no);
/* `index` is NULL for [], which only a type may have. */
Expr *make_index(Parser *p, Span span, Expr *base, Expr *index);
Expr *make_field(Parser *p, Span span, Expr *base);
Expr *make_call(Parser *p, Span span, Expr *callee, ExprList arguments);
Expr *make_list(Parser *p, Span span, ExprList items);
ExprList add_expr(Parser *p, ExprList list, Expr *expr);
ExprList add_size(Parser *p, Span span, ExprList sizes, Expr *size);

/* Reads `S` or `S[2][]` as a type's name and sizes. Returns NULL for any other expression. */
const Expr *read_as_type(Parser *p, const Expr *expr, ExprList *sizes);

/* ---- declarations.c ---- */

/* Refuses what may not name a variable, function, field or struct. */
const Token *check_name(Parser *p, const Token *name);
QualifierList add_qualifier(Parser *p, QualifierList list, const Token *token, LayoutList layout);
LayoutList add_layout_item(Parser *p, LayoutList list, const Token *name, Expr *value);
DeclList add_decl(Parser *p, DeclList list, Decl *decl);

/* A declaration starts as its type, and the functions after these add to it. */
Decl *make_named_type(Parser *p, Span span, const Token *name, ExprList sizes);
Decl *make_struct_type(Parser *p, Span span, StructSpec *definition, ExprList sizes);
StructSpec *make_struct(Parser *p, Span span, const Token *name, DeclList members);
/* Returns NULL if the expression is no type, and so lacks its semicolon. */
Decl *make_type_from_expr(Parser *p, const Expr *expr);

Decl *add_qualifiers(Decl *decl, QualifierList qualifiers);
Decl *add_declarator(Parser *p, Decl *decl, const Token *name, ExprList sizes, Expr *initialiser);
Decl *add_parameters(Parser *p, Decl *decl, const Token *name, DeclList parameters);
Decl *add_body(Decl *decl, Span span, Nest body);
Decl *finish_decl(Decl *decl, Span span);
/* For a type with no name after it: `struct S { ... };` or `invariant x;`. */
Decl *finish_nameless(Parser *p, Decl *decl);
Decl *make_block(Parser *p, QualifierList qualifiers, StructSpec *definition);
Decl *make_qualifiers(Parser *p, QualifierList qualifiers, const Token *first_name);
Decl *make_precision(Parser *p, const Token *precision, Decl *type);

/* ---- statements.c ---- */

/* `parts` holds what the statement has besides its kind, span and bodies. */
Nest make_stmt(Parser *p, StmtKind kind, Span span, Stmt parts);
Nest make_nested(Parser *p, StmtKind kind, Span span, Stmt parts, Nest body);
Nest make_expr_stmt(Parser *p, Span span, Expr *expr);
Nest make_if_else(Parser *p, Span span, Expr *condition, Nest body, Nest otherwise);
Stmt *add_for_parts(Stmt *parts, Nest init, Expr *step);
Nest add_stmt(Parser *p, Nest block, Nest stmt);
Nest finish_block(Span span, Nest block);

/* ---- recovery.c ---- */

/* What the grammar would have taken in the current token's place. */
typedef struct Expected {
    bool semicolon, name, type, expression, statement;
    const char *sign; /* the likeliest other token, or NULL */
} Expected;

void report_missing_semicolon(Parser *p, const Token *before);

/* Reports the error, and moves on to where parsing can start again. */
void recover_from_error(Parser *p, Expected expected);

#endif

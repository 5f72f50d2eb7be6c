/* Builds declarations for the grammar. */
#include "translator/syntax/parser.h"

enum { ES_NAME_LENGTH = 1024 };

const Token *check_name(Parser *p, const Token *name) {
    const Name *word = name->text;
    if (p->pedantic && word->length > ES_NAME_LENGTH && language_since(p->language, 300, NEVER))
        report_error(p->cx, name->at, "name-too-long", "a name may have at most %d characters",
                     ES_NAME_LENGTH);
    /* Before another word it starts the next declaration, and a syntax error is on its way. */
    if (!keyword_of(p->cx, word) || name[1].kind == TOKEN_WORD)
        return name;
    if (is_type_keyword(p->cx, word, p->language))
        report_error(p->cx, name->at, "reserved-word",
                     "'%s' is a built-in type, so it cannot be a name", word->text);
    else if (p->pedantic && keyword_is_reserved(keyword_of(p->cx, word), p->language))
        report_error(p->cx, name->at, "reserved-word",
                     "'%s' is a reserved word, so it cannot be a name", word->text);
    return name;
}

QualifierList add_qualifier(Parser *p, QualifierList list, const Token *token, LayoutList layout) {
    PUSH(p->cx, list, (Qualifier){keyword_of(p->cx, token->text)->value, token, layout});
    return list;
}

LayoutList add_layout_item(Parser *p, LayoutList list, const Token *name, Expr *value) {
    PUSH(p->cx, list, (LayoutItem){name, value});
    return list;
}

DeclList add_decl(Parser *p, DeclList list, Decl *decl) {
    PUSH(p->cx, list, decl);
    return list;
}

/* ---- Types ---- */

static Decl *new_decl(Parser *p, DeclKind kind, TypeSpec type) {
    Decl *decl = NEW(p->cx, Decl);
    decl->kind = kind;
    decl->type = type;
    return decl;
}

Decl *make_named_type(Parser *p, Span span, const Token *name, ExprList sizes) {
    return new_decl(p, DECL_VARIABLES, (TypeSpec){.span = span, .name = name, .sizes = sizes});
}

Decl *make_struct_type(Parser *p, Span span, StructSpec *definition, ExprList sizes) {
    return new_decl(p, DECL_VARIABLES,
                    (TypeSpec){.span = span, .definition = definition, .sizes = sizes});
}

StructSpec *make_struct(Parser *p, Span span, const Token *name, DeclList members) {
    StructSpec *definition = NEW(p->cx, StructSpec);
    *definition = (StructSpec){.span = span, .name = name, .members = members};
    return definition;
}

Decl *make_type_from_expr(Parser *p, const Expr *expr) {
    ExprList sizes = {0};
    const Expr *name = read_as_type(p, expr, &sizes);
    if (name)
        return make_named_type(p, expr->span, name->token, sizes);
    recover_from_error(p, (Expected){.semicolon = true});
    return NULL;
}

/* ---- Additions ---- */

Decl *add_qualifiers(Decl *decl, QualifierList qualifiers) {
    decl->qualifiers = qualifiers;
    return decl;
}

Decl *add_declarator(Parser *p, Decl *decl, const Token *name, ExprList sizes, Expr *initialiser) {
    PUSH(p->cx, decl->declarators,
         (Declarator){.name = name, .sizes = sizes, .initialiser = initialiser});
    return decl;
}

Decl *add_parameters(Parser *p, Decl *decl, const Token *name, DeclList parameters) {
    decl->kind = DECL_FUNCTION;
    decl->members = parameters;
    return add_declarator(p, decl, name, (ExprList){0}, NULL);
}

Decl *add_body(Decl *decl, Span span, Nest body) {
    decl->body = body.stmt;
    return finish_decl(decl, span);
}

Decl *finish_decl(Decl *decl, Span span) {
    decl->span = span;
    return decl;
}

/* ---- Other kinds ---- */

Decl *make_qualifiers(Parser *p, QualifierList qualifiers, const Token *first_name) {
    Decl *decl = add_qualifiers(new_decl(p, DECL_QUALIFIERS, (TypeSpec){0}), qualifiers);
    return first_name ? add_declarator(p, decl, first_name, (ExprList){0}, NULL) : decl;
}

Decl *finish_nameless(Parser *p, Decl *decl) {
    const Token *word = decl->type.name;
    bool names_variable = decl->qualifiers.count && word && !decl->type.sizes.count &&
                          !is_type_keyword(p->cx, word->text, p->language);
    FOR_EACH (qualifier, decl->qualifiers)
        names_variable &=
            qualifier->kind == QUALIFIER_INVARIANT || qualifier->kind == QUALIFIER_PRECISE;
    return names_variable ? make_qualifiers(p, decl->qualifiers, word) : decl;
}

Decl *make_block(Parser *p, QualifierList qualifiers, StructSpec *definition) {
    TypeSpec type = {.span = definition->span, .definition = definition};
    return add_qualifiers(new_decl(p, DECL_BLOCK, type), qualifiers);
}

Decl *make_precision(Parser *p, const Token *precision, Decl *type) {
    if (keyword_of(p->cx, precision->text)->value != QUALIFIER_PRECISION)
        report_error(p->cx, precision->at, "syntax", "expected 'lowp', 'mediump' or 'highp'");
    type->kind = DECL_PRECISION;
    return add_qualifiers(type, add_qualifier(p, (QualifierList){0}, precision, (LayoutList){0}));
}

/* The grammar of GLSL 4.60 and ES 3.20. It needs no symbol table: a type's name is a plain word,
 * and a statement that starts with one is read as an expression until a second word follows. */

%require "3.8"
%expect 0
%locations
%param {Parser *p}
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {T_}
%define api.value.type union
%define api.location.type {Span}
%define api.header.include {"translator/syntax/grammar.h"}
%define parse.error custom

%code requires {
#include "translator/syntax/parser.h"
}

%code provides {
int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *p);
}

%code {
/* An empty rule lies on the token before it, so none may start a rule whose span is used. */
#define YYLLOC_DEFAULT(span, parts, count) \
    ((span) = (Span){(count) ? YYRHSLOC(parts, 1).first : YYRHSLOC(parts, 0).last, \
                     YYRHSLOC(parts, count).last})

/* Room for the tallest statement around the tallest expression. */
#define YYMAXDEPTH (10 * (LIMIT_STATEMENT_HEIGHT + LIMIT_EXPRESSION_HEIGHT))
#define YYMALLOC(size) allocate(p->cx, size)
#define YYFREE(bytes) ((void)(bytes))

#define NO_EXPRS ((ExprList){0})
#define NO_LAYOUT ((LayoutList){0})
#define NO_PARTS ((Stmt){0})

static void grammar_error(const Span *span, Parser *p, const char *message);
}

%initial-action { @$ = (Span){p->next, p->next}; (void)yynerrs; }

%token WORD NUMBER STRING TRUTH QUALIFIER LAYOUT SUBROUTINE PRECISION STRUCT
%token IF ELSE FOR WHILE DO SWITCH CASE DEFAULT BREAK CONTINUE RETURN DISCARD
/* Operators that bind alike share a token: SIGN is + and -, NOT is ! and ~, STEP is ++ and --. */
%token UPDATE OR XOR AND EQUALITY RELATION SHIFT SIGN PRODUCT NOT STEP
/* After an error, recovery.c skips to the end of the statement and sends this. */
%token RESUME

%precedence THEN
%precedence ELSE
%right '=' UPDATE '?'
%left OR
%left XOR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left RELATION
%left SHIFT
%left SIGN
%left PRODUCT
%precedence PREFIX

%type <Expr *> expression operand postfix unsized initialiser optional_initialiser
%type <Expr *> optional_expression do_condition
%type <ExprList> arguments argument_list initialiser_list sizes
%type <const Token *> name layout_name
%type <LayoutList> layout_items
%type <QualifierList> qualifiers
%type <StructSpec *> struct block_definition
%type <Decl *> named_type struct_type defining_type marked_type type local_type
%type <Decl *> declaration local_declaration other_declaration variables local_variables
%type <Decl *> function requalified block_declaration member member_names parameter
%type <DeclList> members parameters parameter_list
%type <Nest> statement simple_statement block statements
%type <Stmt *> condition for_header

%%

unit
    : %empty
    | unit declaration ';'  { p->unit->decls = add_decl(p, p->unit->decls, finish_decl($2, (Span){@2.first, @3.last})); }
    | unit function block   { p->unit->decls = add_decl(p, p->unit->decls, add_body($2, (Span){@2.first, @3.last}, $3)); }
    | unit ';'
    | unit error RESUME     { yyerrok; }
    ;

/* ---- Expressions ---- */

postfix
    : WORD                          { $$ = make_name(p, @1.first); }
    | NUMBER                        { $$ = make_number(p, @1.first); }
    | TRUTH                         { $$ = make_truth(p, @1.first); }
    | strings                       { $$ = make_string(p, @1); }
    | '(' expression ')'            { $$ = make_parenthesised(@$, $2); }
    | postfix '[' expression ']'    { $$ = make_index(p, @$, $1, $3); }
    | postfix '.' WORD              { $$ = make_field(p, @$, $1); }
    | postfix STEP                  { $$ = make_postfix(p, @$, $1); }
    | postfix '(' arguments ')'     { $$ = make_call(p, @$, $1, $3); }
    | unsized '(' arguments ')'     { $$ = make_call(p, @$, $1, $3); }
    ;

strings: STRING | strings STRING ;

unsized
    : postfix '[' ']'               { $$ = make_index(p, @$, $1, NULL); }
    | unsized '[' ']'               { $$ = make_index(p, @$, $1, NULL); }
    | unsized '[' expression ']'    { $$ = make_index(p, @$, $1, $3); }
    ;

arguments
    : %empty                        { $$ = NO_EXPRS; }
    | argument_list
    ;

argument_list
    : operand                       { $$ = add_expr(p, NO_EXPRS, $1); }
    | argument_list ',' operand     { $$ = add_expr(p, $1, $3); }
    ;

/* Anything may stand left of an assignment, so that the checker can say why it must not. */
operand
    : postfix
    | SIGN operand %prec PREFIX     { $$ = make_prefix(p, @$, $2); }
    | NOT operand %prec PREFIX      { $$ = make_prefix(p, @$, $2); }
    | STEP operand %prec PREFIX     { $$ = make_prefix(p, @$, $2); }
    | operand PRODUCT operand       { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand SIGN operand          { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand SHIFT operand         { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand RELATION operand      { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand EQUALITY operand      { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand '&' operand           { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand '^' operand           { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand '|' operand           { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand AND operand           { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand XOR operand           { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand OR operand            { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    | operand '=' operand           { $$ = make_binary(p, EXPR_ASSIGN, $1, @2.first, $3); }
    | operand UPDATE operand        { $$ = make_binary(p, EXPR_ASSIGN, $1, @2.first, $3); }
    | operand '?' expression ':' operand %prec '?'
                                    { $$ = make_conditional(p, $1, @2.first, $3, $5); }
    ;

expression
    : operand
    | expression ',' operand        { $$ = make_binary(p, EXPR_BINARY, $1, @2.first, $3); }
    ;

optional_expression
    : %empty                        { $$ = NULL; }
    | expression
    ;

initialiser
    : operand
    | '{' initialiser_list '}'      { $$ = make_list(p, @$, $2); }
    | '{' initialiser_list ',' '}'  { $$ = make_list(p, @$, $2); }
    ;

initialiser_list
    : initialiser                       { $$ = add_expr(p, NO_EXPRS, $1); }
    | initialiser_list ',' initialiser  { $$ = add_expr(p, $1, $3); }
    ;

/* ---- Types ---- */

name: WORD { $$ = check_name(p, @1.first); } ;

sizes
    : %empty                        { $$ = NO_EXPRS; }
    | sizes '[' ']'                 { $$ = add_size(p, @2, $1, NULL); }
    | sizes '[' operand ']'         { $$ = add_size(p, @2, $1, $3); }
    ;

qualifiers
    : qualifier                     { $$ = add_qualifier(p, (QualifierList){0}, @1.first, $1); }
    | qualifiers qualifier          { $$ = add_qualifier(p, $1, @2.first, $2); }
    ;

%type <LayoutList> qualifier;
qualifier
    : QUALIFIER                         { $$ = NO_LAYOUT; }
    | SUBROUTINE                        { $$ = NO_LAYOUT; }
    | SUBROUTINE '(' layout_items ')'   { $$ = $3; }
    | LAYOUT '(' layout_items ')'       { $$ = $3; }
    ;

layout_items
    : layout_name optional_initialiser                  { $$ = add_layout_item(p, NO_LAYOUT, $1, $2); }
    | layout_items ',' layout_name optional_initialiser { $$ = add_layout_item(p, $1, $3, $4); }
    ;

layout_name
    : WORD                          { $$ = @1.first; }
    | QUALIFIER                     { $$ = @1.first; }
    ;

named_type: WORD sizes              { $$ = make_named_type(p, @$, @1.first, $2); } ;

struct_type: struct sizes           { $$ = make_struct_type(p, @$, $1, $2); } ;

/* One that no expression starts like. */
marked_type
    : defining_type
    | qualifiers named_type         { $$ = add_qualifiers($2, $1); }
    ;

defining_type
    : struct_type
    | qualifiers struct_type        { $$ = add_qualifiers($2, $1); }
    ;

type: named_type | marked_type ;

local_type
    : marked_type
    | postfix                       { if (!($$ = make_type_from_expr(p, $1))) YYERROR; }
    | unsized                       { if (!($$ = make_type_from_expr(p, $1))) YYERROR; }
    ;

struct
    : STRUCT name '{' members '}'   { $$ = make_struct(p, @$, $2, $4); }
    | STRUCT '{' members '}'        { $$ = make_struct(p, @$, NULL, $3); }
    ;

members
    : member                        { $$ = add_decl(p, (DeclList){0}, $1); }
    | members member                { $$ = add_decl(p, $1, $2); }
    ;

member
    : member_names ';'              { $$ = finish_decl($1, @$); }
    | error RESUME                  { $$ = NULL; yyerrok; }
    ;

member_names
    : type name sizes               { $$ = add_declarator(p, $1, $2, $3, NULL); }
    | member_names ',' name sizes   { $$ = add_declarator(p, $1, $3, $4, NULL); }
    ;

/* ---- Declarations ---- */

declaration
    : variables
    | function
    | named_type                    { $$ = finish_nameless(p, $1); }
    | other_declaration
    ;

local_declaration
    : local_variables
    | local_type name '(' parameters ')'    { $$ = add_parameters(p, $1, $2, $4); }
    | other_declaration
    ;

other_declaration
    : marked_type                   { $$ = finish_nameless(p, $1); }
    | qualifiers                    { $$ = make_qualifiers(p, $1, NULL); }
    | requalified
    | block_declaration
    | block_declaration name sizes  { $$ = add_declarator(p, $1, $2, $3, NULL); }
    | PRECISION QUALIFIER named_type { $$ = make_precision(p, @2.first, $3); }
    ;

optional_initialiser
    : %empty                        { $$ = NULL; }
    | '=' initialiser               { $$ = $2; }
    ;

variables
    : type name sizes optional_initialiser                  { $$ = add_declarator(p, $1, $2, $3, $4); }
    | defining_type ',' name sizes optional_initialiser     { $$ = add_declarator(p, $1, $3, $4, $5); }
    | variables ',' name sizes optional_initialiser         { $$ = add_declarator(p, $1, $3, $4, $5); }
    ;

local_variables
    : local_type name sizes optional_initialiser            { $$ = add_declarator(p, $1, $2, $3, $4); }
    | defining_type ',' name sizes optional_initialiser     { $$ = add_declarator(p, $1, $3, $4, $5); }
    | local_variables ',' name sizes optional_initialiser   { $$ = add_declarator(p, $1, $3, $4, $5); }
    ;

requalified
    : qualifiers WORD ',' WORD      { $$ = add_declarator(p, make_qualifiers(p, $1, @2.first), @4.first, NO_EXPRS, NULL); }
    | requalified ',' WORD          { $$ = add_declarator(p, $1, @3.first, NO_EXPRS, NULL); }
    ;

block_declaration: qualifiers block_definition  { $$ = make_block(p, $1, $2); } ;

block_definition: WORD '{' members '}'  { $$ = make_struct(p, @$, check_name(p, @1.first), $3); } ;

function: type name '(' parameters ')'  { $$ = add_parameters(p, $1, $2, $4); } ;

parameters
    : %empty                        { $$ = (DeclList){0}; }
    | parameter_list
    ;

parameter_list
    : parameter                     { $$ = add_decl(p, (DeclList){0}, finish_decl($1, @1)); }
    | parameter_list ',' parameter  { $$ = add_decl(p, $1, finish_decl($3, @3)); }
    ;

parameter
    : type                          { $$ = add_declarator(p, $1, NULL, NO_EXPRS, NULL); }
    | type name sizes               { $$ = add_declarator(p, $1, $2, $3, NULL); }
    ;

/* ---- Statements ---- */

block: '{' statements '}'           { $$ = finish_block(@$, $2); } ;

statements
    : %empty                        { $$ = make_stmt(p, STMT_BLOCK, @$, NO_PARTS); }
    | statements statement          { $$ = add_stmt(p, $1, $2); }
    ;

simple_statement
    : ';'                           { $$ = make_stmt(p, STMT_EMPTY, @$, NO_PARTS); }
    | expression ';'                { $$ = make_expr_stmt(p, @$, $1); }
    | local_declaration ';'         { $$ = make_stmt(p, STMT_DECL, @$, (Stmt){.decl = finish_decl($1, @$)}); }
    ;

statement
    : simple_statement
    | block
    | IF '(' expression ')' statement %prec THEN
                                    { $$ = make_nested(p, STMT_IF, @$, (Stmt){.expr = $3}, $5); }
    | IF '(' expression ')' statement ELSE statement
                                    { $$ = make_if_else(p, @$, $3, $5, $7); }
    | FOR '(' for_header ')' statement  { $$ = make_nested(p, STMT_FOR, @$, *$3, $5); }
    | WHILE '(' condition ')' statement { $$ = make_nested(p, STMT_WHILE, @$, *$3, $5); }
    | DO statement do_condition         { $$ = make_nested(p, STMT_DO, @$, (Stmt){.expr = $3}, $2); }
    | SWITCH '(' expression ')' block   { $$ = make_nested(p, STMT_SWITCH, @$, (Stmt){.expr = $3}, $5); }
    | CASE expression ':'               { $$ = make_stmt(p, STMT_CASE, @$, (Stmt){.expr = $2}); }
    | DEFAULT ':'                       { $$ = make_stmt(p, STMT_CASE, @$, NO_PARTS); }
    | RETURN optional_expression ';'    { $$ = make_stmt(p, STMT_RETURN, @$, (Stmt){.expr = $2}); }
    | BREAK ';'                         { $$ = make_stmt(p, STMT_BREAK, @$, NO_PARTS); }
    | CONTINUE ';'                      { $$ = make_stmt(p, STMT_CONTINUE, @$, NO_PARTS); }
    | DISCARD ';'                       { $$ = make_stmt(p, STMT_DISCARD, @$, NO_PARTS); }
    | error RESUME                      { $$ = make_stmt(p, STMT_EMPTY, @$, NO_PARTS); yyerrok; }
    ;

do_condition
    : WHILE '(' expression ')' ';'  { $$ = $3; }
    | error RESUME                  { $$ = NULL; yyerrok; }
    ;

/* These two gather the parts of a loop. */
condition
    : expression                    { $$ = NEW(p->cx, Stmt); $$->expr = $1; }
    | local_type name '=' initialiser
        { $$ = NEW(p->cx, Stmt); $$->decl = finish_decl(add_declarator(p, $1, $2, NO_EXPRS, $4), @$); }
    ;

for_header
    : simple_statement ';' optional_expression              { $$ = add_for_parts(NEW(p->cx, Stmt), $1, $3); }
    | simple_statement condition ';' optional_expression    { $$ = add_for_parts($2, $1, $4); }
    ;

%%

/* Bison calls this only when its stack is full. */
static void grammar_error(const Span *span, Parser *p, const char *message) {
    (void)message;
    report_fatal(p->cx, span->first->at, "too-deep",
                 "the code nests more deeply than the limit of %d levels", LIMIT_STATEMENT_HEIGHT);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *p) {
    yysymbol_kind_t symbols[YYNTOKENS];
    bool allowed[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        allowed[symbols[i]] = true;

#define ALLOWS(token) allowed[YYTRANSLATE(token)]
    Expected expected = {.semicolon = ALLOWS(';'), .name = ALLOWS(T_WORD), .type = ALLOWS(T_STRUCT),
                         .expression = ALLOWS(T_NUMBER), .statement = ALLOWS(T_IF)};
    static const int signs[] = {')', ']', ':', '}', '{', '(', '='};
    for (size_t i = 0; i < COUNT_OF(signs) && !expected.sign; i++)
        if (ALLOWS(signs[i]))
            expected.sign = format_text(p->cx, "%c", signs[i]);
    if (!expected.sign)
        expected.sign = ALLOWS(T_WHILE) ? "while" : ALLOWS(T_QUALIFIER) ? "highp" : NULL;
    recover_from_error(p, expected);
    return 0;
}

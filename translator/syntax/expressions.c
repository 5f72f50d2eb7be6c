/* Builds expressions for the grammar. */
#include "translator/syntax/literal.h"
#include "translator/syntax/parser.h"

#include <math.h>
#include <string.h>

static Expr *new_expr(Parser *p, ExprKind kind, Span span, const Token *token, uint32_t operands) {
    Expr *expr = allocate(p->cx, sizeof *expr + operands * sizeof(Expr *));
    expr->kind = kind;
    expr->id = p->cx->expr_count++;
    expr->span = span;
    expr->token = token;
    expr->height = 1;
    if (operands)
        expr->operands = (ExprList){(Expr **)(expr + 1), 0, operands};
    return expr;
}

static void rise_above(Parser *p, Expr *expr, const Expr *part) {
    if (!part || part->height < expr->height)
        return;
    expr->height = part->height + 1;
    if (expr->height > LIMIT_EXPRESSION_HEIGHT)
        report_fatal(
            p->cx, expr->token->at, "too-deep",
            "the expression has more than the limit of %d levels; split it into statements",
            LIMIT_EXPRESSION_HEIGHT);
}

static Expr *add_operand(Parser *p, Expr *expr, Expr *operand) {
    expr->operands.items[expr->operands.count++] = operand;
    rise_above(p, expr, operand);
    return expr;
}

static Expr *set_operands(Parser *p, Expr *expr, ExprList operands) {
    expr->operands = operands;
    FOR_EACH (operand, operands)
        rise_above(p, expr, *operand);
    return expr;
}

ExprList add_expr(Parser *p, ExprList list, Expr *expr) {
    PUSH(p->cx, list, expr);
    return list;
}

/* ---- Leaves ---- */

static Expr *new_leaf(Parser *p, ExprKind kind, const Token *token) {
    return new_expr(p, kind, (Span){token, token}, token, 0);
}

Expr *make_name(Parser *p, const Token *token) {
    return new_leaf(p, EXPR_NAME, token);
}

Expr *make_string(Parser *p, Span span) {
    return new_expr(p, EXPR_STRING, span, span.first, 0);
}

Expr *make_truth(Parser *p, const Token *token) {
    Expr *expr = new_leaf(p, EXPR_LITERAL, token);
    expr->literal.scalar = G2C_BOOL;
    expr->literal.value.u = keyword_of(p->cx, token->text)->value;
    return expr;
}

static const char *pedantic_fault(Language language, Number number) {
    if (number.lacks_point)
        return "it needs a decimal point or an exponent";
    if (number.scalar == G2C_DOUBLE)
        return language_since(language, NEVER, 400) ||
                       language_enables(language, EXTENSION_ARB_gpu_shader_fp64)
                   ? NULL
                   : "doubles need GLSL 4.00";
    if (number.has_suffix && !language_since(language, 300, number.scalar == G2C_UINT ? 130 : 120))
        return "this version of GLSL does not have its suffix";
    return NULL;
}

Expr *make_number(Parser *p, const Token *token) {
    Number number = number_read(p->cx, token->text);
    const char *text = token->text->text, *fault = number.fault;
    if (!fault && number.exceeds_32_bits && language_since(p->language, 300, 130))
        fault = "it does not fit in 32 bits";
    if (!fault && p->pedantic)
        fault = pedantic_fault(p->language, number);
    if (fault)
        report_error(p->cx, token->at, "bad-number", "invalid number '%s': %s", text, fault);
    else if (number.exceeds_32_bits || isinf(number.real))
        report_warning(p->cx, token->at, "number-too-large", "'%s' is too large, and %s", text,
                       number.exceeds_32_bits ? "wraps at 32 bits" : "becomes infinity");

    Expr *expr = new_leaf(p, EXPR_LITERAL, token);
    expr->literal.scalar = number.scalar;
    if (number.scalar >= G2C_FLOAT)
        expr->literal.value.f = number.real;
    else
        expr->literal.value.u = (uint32_t)number.integer;
    return expr;
}

/* ---- Operators ---- */

Expr *make_parenthesised(Span span, Expr *inner) {
    inner->span = span;
    inner->parenthesised = true;
    return inner;
}

Expr *make_prefix(Parser *p, Span span, Expr *operand) {
    Expr *expr = new_expr(p, EXPR_UNARY, span, span.first, 1);
    Operator op = keyword_of(p->cx, span.first->text)->value;
    expr->op = op == OP_ADD ? OP_PLUS : op == OP_SUB ? OP_NEGATE : op;
    return add_operand(p, expr, operand);
}

Expr *make_postfix(Parser *p, Span span, Expr *operand) {
    Expr *expr = new_expr(p, EXPR_UNARY, span, span.last, 1);
    bool up = keyword_of(p->cx, span.last->text)->value == OP_PRE_INCREMENT;
    expr->op = up ? OP_POST_INCREMENT : OP_POST_DECREMENT;
    return add_operand(p, expr, operand);
}

Expr *make_binary(Parser *p, ExprKind kind, Expr *left, const Token *sign, Expr *right) {
    Expr *expr = new_expr(p, kind, (Span){left->span.first, right->span.last}, sign, 2);
    expr->op = keyword_of(p->cx, sign->text)->value;
    return add_operand(p, add_operand(p, expr, left), right);
}

Expr *make_conditional(Parser *p, Expr *condition, const Token *sign, Expr *yes, Expr *no) {
    Span span = {condition->span.first, no->span.last};
    Expr *expr = add_operand(p, new_expr(p, EXPR_CONDITIONAL, span, sign, 3), condition);
    return add_operand(p, add_operand(p, expr, yes), no);
}

Expr *make_index(Parser *p, Span span, Expr *base, Expr *index) {
    Expr *expr = new_expr(p, EXPR_INDEX, span, base->span.last + 1, 2);
    return add_operand(p, add_operand(p, expr, base), index);
}

Expr *make_field(Parser *p, Span span, Expr *base) {
    return add_operand(p, new_expr(p, EXPR_FIELD, span, span.last, 1), base);
}

Expr *make_list(Parser *p, Span span, ExprList items) {
    return set_operands(p, new_expr(p, EXPR_LIST, span, span.first, 0), items);
}

/* ---- Calls ---- */

ExprList add_size(Parser *p, Span span, ExprList sizes, Expr *size) {
    if (sizes.count == LIMIT_ARRAY_DIMENSIONS)
        report_fatal(p->cx, span.first->at, "too-deep", "an array may have at most %d dimensions",
                     LIMIT_ARRAY_DIMENSIONS);
    return add_expr(p, sizes, size);
}

const Expr *read_as_type(Parser *p, const Expr *expr, ExprList *sizes) {
    if (expr->parenthesised)
        return NULL;
    if (expr->kind != EXPR_INDEX)
        return expr->kind == EXPR_NAME ? expr : NULL;
    const Expr *name = read_as_type(p, expr->operands.items[0], sizes);
    if (name)
        *sizes = add_size(p, expr->span, *sizes, expr->operands.items[1]);
    return name;
}

static bool is_plain(const Expr *expr, ExprKind kind, const char *word) {
    return expr->kind == kind && !expr->parenthesised && strcmp(expr->token->text->text, word) == 0;
}

static void report_bad_callee(Parser *p, const Expr *callee) {
    const Token *bracket = callee->span.last + 1;
    if (bracket->starts_line)
        report_missing_semicolon(p, bracket);
    else if (callee->kind == EXPR_FIELD)
        report_error(p->cx, callee->token->at, "not-callable",
                     "'%s' cannot be called: the only method is length(), with no arguments",
                     callee->token->text->text);
    else if (callee->kind == EXPR_NAME)
        report_error(p->cx, span_location(callee->span), "not-callable",
                     "GLSL has no casts; write %s(...)", callee->token->text->text);
    else
        report_error(p->cx, bracket->at, "not-callable",
                     "only a function or a type can be called; is an operator missing?");
}

/* The callee's node becomes the call's. */
Expr *make_call(Parser *p, Span span, Expr *callee, ExprList arguments) {
    if (arguments.count == 1 && is_plain(arguments.items[0], EXPR_NAME, "void"))
        arguments.count = 0;
    if (!arguments.count && is_plain(callee, EXPR_FIELD, "length")) {
        callee->kind = EXPR_LENGTH;
        callee->span = span;
        return callee;
    }
    ExprList sizes = {0};
    const Expr *name = read_as_type(p, callee, &sizes);
    if (!name) {
        report_bad_callee(p, callee);
        return new_expr(p, EXPR_ERROR, span, span.first, 0);
    }
    callee->kind = EXPR_CALL;
    callee->span = span;
    callee->token = name->token;
    callee->call.sizes = sizes;
    return set_operands(p, callee, arguments);
}

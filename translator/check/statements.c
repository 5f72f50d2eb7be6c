/* Statements. */
#include "translator/check/checker.h"
#include "translator/check/constants.h"

#include <stdlib.h>

static void check_stmt(Checker *ck, Stmt *s);

void check_statements(Checker *ck, StmtList statements) {
    FOR_EACH (s, statements)
        check_stmt(ck, *s);
}

static void check_in_scope(Checker *ck, Stmt *s) {
    Place outer = enter_scope(ck);
    if (s->kind == STMT_BLOCK)
        check_statements(ck, s->statements);
    else
        check_stmt(ck, s);
    leave_scope(ck, outer);
}

static void check_loop_condition(Checker *ck, Stmt *loop) {
    if (loop->expr)
        check_condition(ck, loop->expr);
    if (!loop->decl)
        return;
    check_decl(ck, loop->decl);
    const Type *type = loop->decl->declarators.items->symbol->type;
    if (!is_scalar_of(type, SCALAR_BOOL) && type->kind != TYPE_ERROR)
        error_at(ck, loop->decl->span, "type-mismatch", "a condition must be 'bool', not '%s'",
                 type->name);
}

/* The body of a for or while shares the scope of its head, but drivers let it declare a name
 * again. */
static void check_loop(Checker *ck, Stmt *loop) {
    Place outer = enter_scope(ck);
    ck->at.loops++;
    if (loop->kind == STMT_DO)
        check_in_scope(ck, loop->body);
    if (loop->init)
        check_stmt(ck, loop->init);
    check_loop_condition(ck, loop);
    if (loop->step)
        check_expr(ck, loop->step);
    if (loop->kind != STMT_DO) {
        if (!is_strict(ck) || !language_since(ck->language, 100, 130)) {
            enter_scope(ck);
            ck->at.joined_depth = ck->at.depth - 1;
        }
        if (loop->body->kind == STMT_BLOCK)
            check_statements(ck, loop->body->statements);
        else
            check_stmt(ck, loop->body);
    }
    leave_scope(ck, outer);
}

static void check_if(Checker *ck, Stmt *s) {
    for (; s && s->kind == STMT_IF; s = s->otherwise) {
        check_condition(ck, s->expr);
        check_in_scope(ck, s->body);
    }
    if (s)
        check_in_scope(ck, s);
}

/* Returns whether the label has a value that is fit to be compared with the others. */
static bool check_label(Checker *ck, Stmt *label, const Expr *selector) {
    int64_t value = 0;
    if (!check_integer_constant(ck, label->expr, "a case label", &value) || failed(selector))
        return false;
    if (label->expr->type != selector->type && !has_feature(ck, FEATURE_IMPLICIT_UINT))
        error_at(ck, label->expr->span, "type-mismatch",
                 "the label is '%s', but the switch is on '%s'", label->expr->type->name,
                 selector->type->name);
    label->expr = expr_convert(ck->cx, label->expr, selector->type);
    return true;
}

static int compare_labels(const void *left, const void *right) {
    const Expr *a = *(Expr *const *)left, *b = *(Expr *const *)right;
    if (a->value->u != b->value->u)
        return a->value->u < b->value->u ? -1 : 1;
    return (a->span.first > b->span.first) - (a->span.first < b->span.first);
}

static void report_repeated_labels(Checker *ck, ExprList labels) {
    if (labels.count)
        qsort(labels.items, labels.count, sizeof(Expr *), compare_labels);
    for (unsigned i = 1; i < labels.count; i++)
        if (labels.items[i]->value->u == labels.items[i - 1]->value->u)
            error_at(ck, labels.items[i]->span, "bad-switch", "this case is there twice");
}

static void check_switch(Checker *ck, Stmt *s) {
    check_expr(ck, s->expr);
    if (!failed(s->expr) && !(is_scalar(s->expr->type) && is_integer(s->expr->type)))
        reject(ck, s->expr, "type-mismatch", "a switch needs an 'int' or a 'uint', not '%s'",
               s->expr->type->name);
    StmtList body = s->body->statements;
    if (body.count && body.items[0]->kind != STMT_CASE)
        error_at(ck, body.items[0]->span, "bad-switch", "a switch must start with a label");
    if (body.count && body.items[body.count - 1]->kind == STMT_CASE && is_strict(ck))
        error_at(ck, body.items[body.count - 1]->span, "bad-switch",
                 "the last label needs a statement after it");

    Place outer = enter_scope(ck);
    ck->at.switches++;
    ExprList labels = {0};
    unsigned defaults = 0;
    FOR_EACH (each, body) {
        if ((*each)->kind != STMT_CASE)
            check_stmt(ck, *each);
        else if (!(*each)->expr && defaults++)
            error_at(ck, (*each)->span, "bad-switch", "'default' is there twice");
        else if ((*each)->expr && check_label(ck, *each, s->expr))
            PUSH(ck->cx, labels, (*each)->expr);
    }
    report_repeated_labels(ck, labels);
    leave_scope(ck, outer);
}

static void check_return(Checker *ck, Stmt *s) {
    const Symbol *function = ck->at.function;
    const Type *given = &ck->types->built_in[0];
    if (s->expr) {
        check_expr(ck, s->expr);
        given = s->expr->type;
    }
    function->function->returns_value = true;
    if (given->kind == TYPE_ERROR || function->type->kind == TYPE_ERROR)
        return;
    if (given == function->type && (given->kind != TYPE_VOID || !s->expr || !is_strict(ck)))
        return;
    if (given != function->type && s->expr && convert(ck, &s->expr, function->type))
        require_feature(ck, FEATURE_RESULT_CONVERSIONS, s->expr->span);
    else if (function->type->kind == TYPE_VOID)
        error_at(ck, s->span, "type-mismatch", "'%s' returns no value", function->name->text);
    else
        error_at(ck, s->expr ? s->expr->span : s->span, "type-mismatch",
                 "'%s' must return '%s', not '%s'", function->name->text, function->type->name,
                 given->name);
}

static void check_stmt(Checker *ck, Stmt *s) {
    switch (s->kind) {
    case STMT_EMPTY: break;
    case STMT_DISCARD: ck->shader->names_discard = true; break;
    case STMT_EXPR: check_expr(ck, s->expr); break;
    case STMT_DECL: check_decl(ck, s->decl); break;
    case STMT_BLOCK: check_in_scope(ck, s); break;
    case STMT_IF: check_if(ck, s); break;
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO: check_loop(ck, s); break;
    case STMT_SWITCH: check_switch(ck, s); break;
    case STMT_RETURN: check_return(ck, s); break;
    case STMT_CASE:
        error_at(ck, s->span, "bad-switch", "a label must stand directly inside a switch");
        break;
    case STMT_BREAK:
        if (!ck->at.loops && !ck->at.switches)
            error_at(ck, s->span, "bad-jump", "'break' is outside a loop or switch");
        break;
    case STMT_CONTINUE:
        if (!ck->at.loops)
            error_at(ck, s->span, "bad-jump", "'continue' is outside a loop");
        break;
    }
}

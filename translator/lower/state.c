/* Hands the uniforms and the pixel's globals to the functions that need them. */
#include "translator/lower/lowerer.h"

/* The printer lists the struct's fields itself, each with its comments. */
static Symbol *state_variable(Lowerer *lw, const char *name, const char *type_name) {
    Type *type = NEW(lw->cx, Type);
    *type = (Type){.kind = TYPE_STRUCT, .name = type_name};
    type->symbol = synthetic_symbol(lw, SYMBOL_TYPE, type_name, type, NULL);
    return synthetic_symbol(lw, SYMBOL_VARIABLE, name, type, NULL);
}

/* The entry point takes the uniforms whether it needs them or not, and owns the pixel. */
static SymbolList state_of(const Lowerer *lw, const Symbol *function) {
    const FunctionFacts *facts = function_facts(lw->out, function);
    bool is_entry = function == lw->shader->entry;
    SymbolList state = {0};
    if (facts->needs_uniforms || is_entry)
        PUSH(lw->cx, state, lw->out->uniform);
    if (facts->needs_pixel && !is_entry)
        PUSH(lw->cx, state, lw->out->pixel);
    return state;
}

static void add_arguments(void *data, Expr *e) {
    const Lowerer *lw = data;
    if (e->kind != EXPR_CALL)
        return;
    SymbolList state = state_of(lw, e->call.function);
    if (!state.count)
        return;
    ExprList arguments = {0};
    FOR_EACH (variable, state)
        PUSH(lw->cx, arguments, expr_variable(lw->cx, *variable));
    FOR_EACH (argument, e->operands)
        PUSH(lw->cx, arguments, *argument);
    e->operands = arguments;
}

static void add_state(Lowerer *lw, const Symbol *function) {
    SymbolList parameters = state_of(lw, function);
    if (!parameters.count)
        return;
    FOR_EACH (parameter, function->function->parameters)
        PUSH(lw->cx, parameters, *parameter);
    function->function->parameters = parameters;
    if (function->function->calls.count)
        walk_all_exprs(body_of(function), add_arguments, lw);
}

/* A field that is a reference has a variable of its own, so that the others can stay in registers.
 */
static void declare_pixel(Lowerer *lw) {
    Symbol *pixel = lw->out->pixel;
    Stmt *body = body_of(lw->function);
    StmtList statements = {0};
    Expr *bound = expr_zero(lw, pixel->type);
    FOR_EACH (field, lw->out->state) {
        if (!variable_facts(lw->out, *field)->by_reference)
            continue;
        Symbol *own = variable_new(lw, (*field)->name->text, (*field)->type, HOME_LOCAL);
        own->size = (*field)->size;
        PUSH(lw->cx, statements, stmt_declare(lw->cx, own, (*field)->initialiser));
        PUSH(lw->cx, bound->operands, expr_variable(lw->cx, own));
    }
    PUSH(lw->cx, statements, stmt_declare(lw->cx, pixel, bound->operands.count ? bound : NULL));
    FOR_EACH (s, body->statements)
        PUSH(lw->cx, statements, *s);
    body->statements = statements;
}

void make_state_variables(Lowerer *lw) {
    Lowered *out = lw->out;
    out->uniform = state_variable(lw, "uniform", "Uniforms");
    variable_facts(out, out->uniform)->by_reference = true;
    out->pixel = state_variable(lw, "pixel", "Pixel");
    out->pixel->direction = DIRECTION_INOUT;
}

void pass_state(Lowered *lowered) {
    Lowerer lowerer = lowerer_for(lowered), *lw = &lowerer;
    FOR_EACH (function, lw->shader->functions)
        if (is_kept(lowered, *function))
            add_state(lw, *function);
    lw->function = lw->shader->entry;
    if (lw->function && function_facts(lowered, lw->function)->needs_pixel)
        declare_pixel(lw);
}

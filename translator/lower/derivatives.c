/* Finds the calls that need their quad's other pixels. Sampling without mipmaps does not. */
#include "translator/lower/lowerer.h"

static bool may_be_mipmapped(const Lowerer *lw, const Expr *sampler) {
    const Symbol *variable = root_variable(sampler);
    return !variable || variable_facts(lw->out, variable)->mipmapped;
}

static void pass_samplers(void *data, Expr *e) {
    const Lowerer *lw = data;
    if (e->kind == EXPR_CALL)
        for (unsigned i = 0; i < e->operands.count; i++)
            if (operand(e, i)->type->has_sampler && may_be_mipmapped(lw, operand(e, i)))
                variable_facts(lw->out, e->call.function->function->parameters.items[i])
                    ->mipmapped = true;
}

static void note_derivative(void *data, Expr *e) {
    const Lowerer *lw = data;
    bool *derivatives = &function_facts(lw->out, lw->function)->derivatives;
    if (e->kind == EXPR_CALL)
        *derivatives |= function_facts(lw->out, e->call.function)->derivatives;
    if (e->kind != EXPR_BUILTIN || !e->builtin.overload->derivative)
        return;
    const Expr *first = operand(e, 0);
    bool is_query = e->type->rows == 2 && first->type->has_sampler;
    if (first->type->has_sampler && !may_be_mipmapped(lw, first) && !is_query)
        expr_facts(lw->out, e)->reach = REACH_OWN;
    else
        *derivatives = true;
}

void find_derivatives(Lowerer *lw) {
    Shader *shader = lw->shader;
    FOR_EACH (global, shader->globals)
        walk_expr((*global)->initialiser, pass_samplers, lw);
    for (unsigned i = shader->functions.count; i-- > 0;) {
        const Symbol *function = shader->functions.items[i];
        FOR_EACH (parameter, function->function->parameters)
            variable_facts(lw->out, *parameter)->mipmapped |= !shader->entry || !function->used;
        if (function->used)
            walk_all_exprs(body_of(function), pass_samplers, lw);
    }
    FOR_EACH (function, shader->functions) {
        lw->function = *function;
        if (is_kept(lw->out, *function))
            walk_all_exprs(body_of(*function), note_derivative, lw);
    }
    lw->function = shader->entry;
    if (shader->entry) {
        FOR_EACH (global, shader->globals)
            walk_expr((*global)->initialiser, note_derivative, lw);
        shader->pass->info.uses_derivatives = function_facts(lw->out, shader->entry)->derivatives;
    }
    lw->function = NULL;
}

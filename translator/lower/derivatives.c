/* Finds the calls that need their quad's other pixels. Sampling without mipmaps does not. */
#include "translator/lower/lowerer.h"

static bool may_be_mipmapped(const Expr *sampler) {
    const Symbol *variable = root_variable(sampler);
    return !variable || variable->facts->mipmapped;
}

static void pass_samplers(void *data, Expr *e) {
    (void)data;
    if (e->kind == EXPR_CALL)
        for (unsigned i = 0; i < e->operands.count; i++)
            if (operand(e, i)->type->has_sampler && may_be_mipmapped(operand(e, i)))
                e->call.function->function->parameters.items[i]->facts->mipmapped = true;
}

static void note_derivative(void *data, Expr *e) {
    bool *derivatives = data;
    if (e->kind == EXPR_CALL)
        *derivatives |= facts_of(e->call.function)->derivatives;
    if (e->kind != EXPR_BUILTIN || !e->builtin.overload->derivative)
        return;
    const Expr *first = operand(e, 0);
    bool is_query = e->type->rows == 2 && first->type->has_sampler;
    if (first->type->has_sampler && !may_be_mipmapped(first) && !is_query)
        e->builtin.reach = REACH_OWN;
    else
        *derivatives = true;
}

void find_derivatives(Lowerer *lw) {
    Shader *shader = lw->shader;
    FOR_EACH (global, shader->globals)
        walk_expr((*global)->initialiser, pass_samplers, NULL);
    for (unsigned i = shader->functions.count; i-- > 0;) {
        const Symbol *function = shader->functions.items[i];
        FOR_EACH (parameter, function->function->parameters)
            (*parameter)->facts->mipmapped |= !shader->entry || !function->used;
        if (function->used)
            walk_all_exprs(body_of(function), pass_samplers, NULL);
    }
    FOR_EACH (function, shader->functions)
        if ((*function)->kept)
            walk_all_exprs(body_of(*function), note_derivative, &facts_of(*function)->derivatives);
    if (!shader->entry)
        return;
    FOR_EACH (global, shader->globals)
        walk_expr((*global)->initialiser, note_derivative, &facts_of(shader->entry)->derivatives);
    shader->pass->info.uses_derivatives = facts_of(shader->entry)->derivatives;
}

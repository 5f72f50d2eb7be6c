/* Runs lowering's steps. */
#include "translator/lower/lowerer.h"

Lowerer lowerer_for(Lowered *out) {
    Context *cx = out->shader->cx;
    return (Lowerer){.cx = cx,
                     .types = out->shader->types,
                     .shader = out->shader,
                     .out = out,
                     .stamps = table_new(cx),
                     .cases = table_new(cx)};
}

/* Makes the pass a whole program: its uniforms, its state and its entry point. */
static bool complete(Lowerer *lw) {
    const Shader *shader = lw->shader;
    find_usage(lw);
    /* Another file of a library may give the same macro another value. */
    if (shader->pass->unit->has_macros && !shares_namespace(lw->cx))
        name_macro_constants(lw);
    find_local_constants(lw);
    connect_inputs(lw);
    if (!lay_out_uniforms(lw))
        return false;
    if (shader->names_derivatives)
        find_derivatives(lw);
    if (shader->names_discard)
        lower_discards(lw);
    complete_entry(lw);
    make_state_variables(lw);
    if (shader->entry)
        rejoin_warps(lw);
    return true;
}

static bool analyse(Lowerer *lw) {
    find_effects(lw);
    if (shares_namespace(lw->cx))
        identify_definitions(lw);
    find_binding_times(lw);
    find_unassigned_reads(lw);
    find_ranges(lw);
    if (lw->shader->pass->info.uses_derivatives || !lw->shader->entry)
        find_divergence(lw);
    return check_stack(lw);
}

static bool expands_macros(const Lowered *lowered) {
    FOR_EACH (macro, lowered->shader->pass->unit->macros)
        if ((*macro)->expanded && !macro_constant(lowered, *macro))
            return true;
    return false;
}

static void rewrite(Lowerer *lw) {
    FOR_EACH (global, lw->shader->globals)
        if (is_kept(lw->out, *global) && (*global)->initialiser)
            (*global)->initialiser = lower_constant(lw, (*global)->initialiser);
    FOR_EACH (function, lw->shader->functions)
        if (is_kept(lw->out, *function))
            lower_function(lw, *function);
    keep_sizes(lw);
    if (lw->out->editable && expands_macros(lw->out) && !shares_namespace(lw->cx))
        make_macro_functions(lw);
}

Lowered *lower_shader(Shader *shader) {
    Context *cx = shader->cx;
    Lowered *out = NEW(cx, Lowered);
    *out = (Lowered){.shader = shader,
                     .editable = makes_port(cx->options),
                     .premises = table_new(cx),
                     .symbols = table_new(cx),
                     .variables = table_new(cx),
                     .functions = table_new(cx),
                     .exprs = table_new(cx),
                     .macros = table_new(cx)};
    shader->pass->info.rows_per_thread = 1;
    Lowerer lw = lowerer_for(out);
    if (!complete(&lw) || !analyse(&lw))
        return NULL;
    rewrite(&lw);
    return out;
}

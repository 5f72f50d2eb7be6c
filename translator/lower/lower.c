/* Runs lowering's steps. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

static uint64_t variable_bytes(SymbolList variables) {
    uint64_t bytes = 0;
    FOR_EACH (each, variables) {
        const Symbol *variable = *each;
        bool own_copy = variable->facts->home == HOME_PIXEL ||
                        (variable->facts->home == HOME_LOCAL && !variable->facts->by_reference &&
                         variable->direction == DIRECTION_IN);
        if (own_copy && variable->type->has_array && !(variable->value && variable->indexed))
            bytes += type_size(variable->type);
    }
    return bytes;
}

/* A pixel's arrays must fit in a thread's stack, on the GPU and on the host. */
static bool check_stack(Lowerer *lw) {
    uint64_t globals = variable_bytes(lw->out->state);
    FOR_EACH (each, lw->shader->functions) {
        const Symbol *function = *each;
        FunctionFacts *facts = facts_of(function);
        if (!function->used || function->made)
            continue;
        FOR_EACH (call, function->function->calls)
            if (facts->stack_bytes < facts_of((*call)->call.function)->stack_bytes)
                facts->stack_bytes = facts_of((*call)->call.function)->stack_bytes;
        facts->stack_bytes += variable_bytes(facts->locals);
        if (globals + facts->stack_bytes > LIMIT_PIXEL_BYTES) {
            report_error(lw->cx, function->token->at, "too-large",
                         "each pixel needs %llu bytes for its arrays here; the limit is %d",
                         (unsigned long long)(globals + facts->stack_bytes), LIMIT_PIXEL_BYTES);
            return false;
        }
    }
    return true;
}

static Lowerer lowerer_for(Lowered *out) {
    Shader *shader = out->shader;
    return (Lowerer){.cx = shader->cx, .types = shader->types, .shader = shader, .out = out};
}

Lowered *analyse_shader(const Project *project, Shader *shader) {
    Lowered *out = NEW(shader->cx, Lowered);
    out->shader = shader;
    shader->pass->info.rows_per_thread = 1;
    Lowerer lw = lowerer_for(out);
    find_usage(&lw);
    /* Another file of a library may give the same macro another value. */
    if (!shares_namespace(lw.cx))
        name_macro_constants(&lw);
    connect_inputs(&lw);
    if (!lay_out_uniforms(&lw, project))
        return NULL;
    if (shader->names_derivatives)
        find_derivatives(&lw);
    if (shader->names_discard)
        lower_discards(&lw);
    complete_entry(&lw);
    find_effects(&lw);
    return out;
}

void reanalyse_shader(Lowered *lowered) {
    Lowerer lw = lowerer_for(lowered);
    find_effects(&lw);
}

bool lower_shader(Lowered *lowered) {
    Shader *shader = lowered->shader;
    Lowerer lw = lowerer_for(lowered);
    find_unset_reads(&lw);
    find_ranges(&lw);
    if (!check_stack(&lw))
        return false;
    if (shader->pass->info.uses_derivatives || !shader->entry)
        find_divergence(&lw);
    FOR_EACH (global, shader->globals)
        if ((*global)->kept && (*global)->initialiser)
            (*global)->initialiser = lower_constant(&lw, (*global)->initialiser);
    FOR_EACH (function, shader->functions)
        if ((*function)->kept)
            lower_function(&lw, *function);
    return true;
}

/* Runs lowering's steps. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

#include <sys/param.h>

static uint64_t variable_bytes(SymbolList variables) {
    uint64_t bytes = 0;
    FOR_EACH (each, variables) {
        const Symbol *variable = *each;
        bool own_copy = variable->facts->home == HOME_PIXEL ||
                        (variable->facts->home == HOME_LOCAL && !variable->facts->by_reference &&
                         variable->direction == DIRECTION_IN);
        if (own_copy && is_aggregate(variable->type) && !(variable->value && variable->indexed))
            bytes += type_size(variable->type);
    }
    return bytes;
}

/* The unnamed values of one node: its result, and the operands that may need a temporary. */
static void add_copies(void *data, Expr *e) {
    uint64_t *bytes = data;
    if (is_aggregate(e->type) && !is_access(e) && e->kind != EXPR_NAME && e->kind != EXPR_ASSIGN &&
        !e->value)
        *bytes += type_size(e->type);
    bool ordered = e->kind == EXPR_CALL && e->writes;
    FOR_EACH (each, e->operands)
        ordered |= (*each)->writes;
    FOR_EACH (each, e->operands)
        if (is_aggregate((*each)->type) &&
            (ordered || ((*each)->kind == EXPR_CONSTRUCT && !e->value)))
            *bytes += type_size((*each)->type);
}

static void measure_stack(const Symbol *function) {
    FunctionFacts *facts = facts_of(function);
    FOR_EACH (call, function->function->calls) {
        const FunctionFacts *callee = facts_of((*call)->call.function);
        facts->stack_bytes = MAX(facts->stack_bytes, callee->stack_bytes);
        facts->copied_bytes = MAX(facts->copied_bytes, callee->copied_bytes);
    }
    facts->stack_bytes += variable_bytes(facts->locals);
    walk_all_exprs(body_of(function), add_copies, &facts->copied_bytes);
}

static bool fits(Lowerer *lw, const Symbol *function, uint64_t bytes, int limit, const char *what) {
    if (bytes > (uint64_t)limit)
        report_error(lw->cx, function->token->at, "too-large",
                     "each pixel needs %llu bytes for %s here; the limit is %d",
                     (unsigned long long)bytes, what, limit);
    return bytes <= (uint64_t)limit;
}

/* A pixel's arrays and structs must fit in a thread's stack, on the GPU and on the host. */
static bool check_stack(Lowerer *lw) {
    uint64_t globals = variable_bytes(lw->out->state);
    FOR_EACH (each, lw->shader->functions) {
        const Symbol *function = *each;
        if (!function->used || function->made)
            continue;
        measure_stack(function);
        const FunctionFacts *facts = facts_of(function);
        if (!fits(lw, function, globals + facts->stack_bytes, LIMIT_PIXEL_BYTES,
                  "its arrays and structs") ||
            !fits(lw, function, facts->copied_bytes, LIMIT_COPIED_BYTES,
                  "copies of arrays and structs"))
            return false;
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
    if (shader->entry)
        rejoin_warps(&lw);
    find_effects(&lw);
    return out;
}

bool lower_shader(Lowered *lowered) {
    Shader *shader = lowered->shader;
    Lowerer lw = lowerer_for(lowered);
    find_binding_times(&lw);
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

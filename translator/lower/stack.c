/* A pixel's arrays and structs must fit in a thread's stack, on the GPU and on the host. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

#include <sys/param.h>

/* The bytes of a function, with those of its deepest call. */
typedef struct Frame {
    uint64_t named, copied;
} Frame;

static uint64_t variable_bytes(const Lowerer *lw, SymbolList variables) {
    uint64_t bytes = 0;
    FOR_EACH (each, variables) {
        const Symbol *variable = *each;
        const VariableFacts *facts = variable_facts(lw->out, variable);
        bool own_copy =
            facts->home == HOME_PIXEL || (facts->home == HOME_LOCAL && !facts->by_reference &&
                                          variable->direction == DIRECTION_IN);
        if (own_copy && is_aggregate(variable->type) && !(variable->value && variable->indexed))
            bytes += type_size(variable->type);
    }
    return bytes;
}

typedef struct Copies {
    const Lowerer *lw;
    uint64_t bytes;
} Copies;

/* The unnamed values of one node: its result, and the operands that may need a temporary. */
static void add_copies(void *data, Expr *e) {
    Copies *copies = data;
    if (is_aggregate(e->type) && !is_access(e) && e->kind != EXPR_NAME && e->kind != EXPR_ASSIGN &&
        !e->value)
        copies->bytes += type_size(e->type);
    uint64_t all = 0, constructed = 0;
    FOR_EACH (each, e->operands)
        if (is_aggregate((*each)->type)) {
            all += type_size((*each)->type);
            constructed +=
                (*each)->kind == EXPR_CONSTRUCT && !e->value ? type_size((*each)->type) : 0;
        }
    if (!all)
        return;
    bool ordered =
        any_operand_writes(copies->lw, e) || (e->kind == EXPR_CALL && writes(copies->lw, e));
    copies->bytes += ordered ? all : constructed;
}

static Frame measure(const Lowerer *lw, Table *frames, const Symbol *function) {
    Frame deepest = {0};
    FOR_EACH (call, function->function->calls) {
        const Frame *callee = ENTRY(frames, Frame, (*call)->call.function);
        deepest = (Frame){MAX(deepest.named, callee->named), MAX(deepest.copied, callee->copied)};
    }
    Copies copies = {lw, deepest.copied};
    if (function_facts(lw->out, function)->has_aggregates)
        walk_all_exprs(body_of(function), add_copies, &copies);
    return (Frame){deepest.named + variable_bytes(lw, function_facts(lw->out, function)->locals),
                   copies.bytes};
}

static bool fits(Lowerer *lw, const Symbol *function, uint64_t bytes, int limit, const char *what) {
    if (bytes > (uint64_t)limit)
        report_error(lw->cx, function->token->at, "too-large",
                     "each pixel needs %llu bytes for %s here; the limit is %d",
                     (unsigned long long)bytes, what, limit);
    return bytes <= (uint64_t)limit;
}

bool check_stack(Lowerer *lw) {
    Table *frames = table_new(lw->cx);
    uint64_t globals = variable_bytes(lw, lw->out->state);
    FOR_EACH (each, lw->shader->functions) {
        const Symbol *function = *each;
        if (!function->used || function->synthetic)
            continue;
        Frame frame = *ENTRY(frames, Frame, function) = measure(lw, frames, function);
        if (!fits(lw, function, globals + frame.named, LIMIT_PIXEL_BYTES,
                  "its arrays and structs") ||
            !fits(lw, function, frame.copied, LIMIT_COPIED_BYTES, "copies of arrays and structs"))
            return false;
    }
    return true;
}

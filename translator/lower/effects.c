/* What functions and expressions read and write. GLSL evaluates operands from left to right and C++
 * in any order, so this tells which operands need a temporary. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

/* Each term of a long sum would walk all those before it. A needless temporary is cheaper. */
enum { TALLEST_COMPARED = 50 };

typedef void AccessVisitor(void *data, Symbol *variable, bool write);

typedef struct Accesses {
    const Shader *shader;
    AccessVisitor *visit;
    void *data;
} Accesses;

/* Those of one node, without its operands'. Printing counts as a write, to keep its order. */
static void visit_accesses(void *data, Expr *e) {
    const Accesses *to = data;
    if (e->kind == EXPR_NAME)
        to->visit(to->data, e->symbol, false);
    for (unsigned i = 0; i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            to->visit(to->data, root_variable(operand(e, i)), true);
    if (e->kind == EXPR_HELPER && e->helper == HELPER_PRINTF) {
        to->visit(to->data, to->shader->debug_pixel, false);
        to->visit(to->data, to->shader->frag_coord, true);
    }
    if (e->kind != EXPR_CALL)
        return;
    FOR_EACH (variable, facts_of(e->call.function)->reads)
        to->visit(to->data, *variable, false);
    FOR_EACH (variable, facts_of(e->call.function)->writes)
        to->visit(to->data, *variable, true);
}

typedef struct Summary {
    Lowerer *lw;
    FunctionFacts *facts;
    ExprList *calls;
    Expr *e;
} Summary;

static void add_to_summary(void *data, Symbol *variable, bool write) {
    const Summary *summary = data;
    FunctionFacts *facts = summary->facts;
    unsigned *stamp = write ? &variable->facts->write_stamp : &variable->facts->read_stamp;
    summary->e->writes |= write;
    facts->needs_uniforms |= variable->facts->home == HOME_UNIFORM;
    if (variable->facts->home != HOME_PIXEL || *stamp == summary->lw->out->stamp)
        return;
    *stamp = summary->lw->out->stamp;
    facts->needs_pixel = true;
    SymbolList *list = write ? &facts->writes : &facts->reads;
    PUSH(summary->lw->cx, *list, variable);
}

static void count_global_uses(Context *cx, const Expr *call) {
    const FunctionFacts *callee = facts_of(call->call.function);
    cx->global_uses += callee->reads.count + callee->writes.count;
    if (cx->global_uses > LIMIT_GLOBAL_USES && call->span.first)
        report_fatal(cx, span_location(call->span), "too-large",
                     "calls reach global variables more often than the limit of %d times; "
                     "put the variables in an array or a struct",
                     LIMIT_GLOBAL_USES);
}

static void summarise(void *data, Expr *e) {
    Summary *summary = data;
    summary->e = e;
    visit_accesses(&(Accesses){summary->lw->shader, add_to_summary, summary}, e);
    FOR_EACH (each, e->operands)
        e->writes |= (*each)->writes;
    if (e->kind != EXPR_CALL)
        return;
    count_global_uses(summary->lw->cx, e);
    summary->facts->needs_uniforms |= facts_of(e->call.function)->needs_uniforms;
    PUSH(summary->lw->cx, *summary->calls, e);
}

/* An array can be passed by reference where nothing can change it during the call. */
static void choose_references(const Symbol *function) {
    bool changes_others = facts_of(function)->writes.count > 0;
    FOR_EACH (parameter, function->function->parameters)
        changes_others |= (*parameter)->direction != DIRECTION_IN;
    FOR_EACH (parameter, function->function->parameters)
        if (!(*parameter)->made)
            (*parameter)->facts->by_reference =
                (*parameter)->type->has_array && !(*parameter)->stores && !changes_others;
}

void find_effects(Lowerer *lw) {
    lw->cx->global_uses = 0;
    FOR_EACH (function, lw->shader->functions) {
        if (!(*function)->kept)
            continue;
        lw->out->stamp++;
        FunctionFacts *facts = facts_of(*function);
        facts->reads.count = facts->writes.count = (*function)->function->calls.count = 0;
        facts->needs_uniforms = facts->needs_pixel = false;
        walk_all_exprs(body_of(*function), summarise,
                       &(Summary){lw, facts, &(*function)->function->calls, NULL});
        choose_references(*function);
    }
}

typedef struct Comparison {
    unsigned stamp;
    bool conflict;
} Comparison;

static void compare_access(void *data, Symbol *variable, bool write) {
    Comparison *later = data;
    later->conflict |= variable->facts->write_stamp == later->stamp ||
                       (write && variable->facts->read_stamp == later->stamp);
}

static void stamp_access(void *data, Symbol *variable, bool write) {
    *(write ? &variable->facts->write_stamp : &variable->facts->read_stamp) =
        ((const Comparison *)data)->stamp;
}

bool *find_conflicts(Lowerer *lw, const Expr *e) {
    bool any_writes = false;
    FOR_EACH (each, e->operands)
        any_writes |= (*each)->writes;
    if (!any_writes || e->operands.count < 2)
        return NULL;
    bool *conflicts = NEW_ARRAY(lw->cx, bool, e->operands.count);
    if ((e->kind == EXPR_BINARY || e->kind == EXPR_ASSIGN) && e->height > TALLEST_COMPARED) {
        conflicts[0] = true;
        return conflicts;
    }
    Comparison later = {.stamp = ++lw->out->stamp};
    for (unsigned i = e->operands.count; i-- > 0;) {
        later.conflict = false;
        walk_expr(operand(e, i), visit_accesses, &(Accesses){lw->shader, compare_access, &later});
        conflicts[i] = later.conflict;
        if (i > 0)
            walk_expr(operand(e, i), visit_accesses, &(Accesses){lw->shader, stamp_access, &later});
    }
    return conflicts;
}

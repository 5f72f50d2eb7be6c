/* What functions and expressions read and write. GLSL evaluates operands from left to right and C++
 * in any order, so this tells which operands need a temporary. */
#include "translator/base/limits.h"
#include "translator/lower/lowerer.h"

/* Each term of a long sum would walk all those before it. A needless temporary is cheaper. */
enum { TALLEST_COMPARED = 50 };

/* The last searches that saw a variable read, and written. */
typedef struct Stamps {
    unsigned read, written;
} Stamps;

static unsigned *stamp_of(const Lowerer *lw, const Symbol *variable, bool write) {
    Stamps *stamps = ENTRY(lw->stamps, Stamps, variable);
    return write ? &stamps->written : &stamps->read;
}

typedef void AccessVisitor(Lowerer *lw, void *data, Symbol *variable, bool write);

typedef struct Accesses {
    Lowerer *lw;
    AccessVisitor *visit;
    void *data;
} Accesses;

/* Those of one node, without its operands'. Printing counts as a write, to keep its order. */
static void visit_accesses(void *data, Expr *e) {
    const Accesses *to = data;
    Lowerer *lw = to->lw;
    if (e->kind == EXPR_NAME)
        to->visit(lw, to->data, e->symbol, false);
    for (unsigned i = 0; may_store(e) && i < e->operands.count; i++)
        if (operand_direction(e, i) != DIRECTION_IN)
            to->visit(lw, to->data, root_variable(operand(e, i)), true);
    if (e->kind == EXPR_HELPER && e->helper == HELPER_PRINTF) {
        to->visit(lw, to->data, lw->shader->debug_pixel, false);
        to->visit(lw, to->data, lw->shader->frag_coord, true);
    }
    if (e->kind != EXPR_CALL)
        return;
    const FunctionFacts *callee = function_facts(lw->out, e->call.function);
    FOR_EACH (variable, callee->reads)
        to->visit(lw, to->data, *variable, false);
    FOR_EACH (variable, callee->writes)
        to->visit(lw, to->data, *variable, true);
}

/* ---- Functions ---- */

static void add_to_summary(Lowerer *lw, void *data, Symbol *variable, bool write) {
    *(bool *)data |= write;
    Home home = home_of(lw->out, variable);
    if (home != HOME_UNIFORM && home != HOME_PIXEL)
        return;
    FunctionFacts *facts = function_facts(lw->out, lw->function);
    facts->needs_uniforms |= home == HOME_UNIFORM;
    if (home != HOME_PIXEL || *stamp_of(lw, variable, write) == lw->stamp)
        return;
    *stamp_of(lw, variable, write) = lw->stamp;
    facts->needs_pixel = true;
    SymbolList *list = write ? &facts->writes : &facts->reads;
    PUSH(lw->cx, *list, variable);
}

static void summarise_call(Lowerer *lw, Expr *call) {
    Context *cx = lw->cx;
    const FunctionFacts *callee = function_facts(lw->out, call->call.function);
    cx->global_uses += callee->reads.count + callee->writes.count;
    if (cx->global_uses > LIMIT_GLOBAL_USES && call->span.first)
        report_fatal(cx, span_location(call->span), "too-large",
                     "calls reach global variables more often than the limit of %d times; "
                     "put the variables in an array or a struct",
                     LIMIT_GLOBAL_USES);
    FunctionFacts *facts = function_facts(lw->out, lw->function);
    facts->needs_uniforms |= callee->needs_uniforms;
    FOR_EACH (argument, call->operands)
        facts->has_integers |= is_integer((*argument)->type);
    PUSH(cx, lw->function->function->calls, call);
}

bool any_operand_writes(const Lowerer *lw, const Expr *e) {
    FOR_EACH (each, e->operands)
        if (writes(lw, *each))
            return true;
    return false;
}

static void summarise(void *data, Expr *e) {
    Lowerer *lw = data;
    if (is_aggregate(e->type))
        function_facts(lw->out, lw->function)->has_aggregates = true;
    if (is_integer(e->type) && e->kind != EXPR_LITERAL)
        function_facts(lw->out, lw->function)->has_integers = true;
    if (!e->operands.count && e->kind != EXPR_NAME && e->kind != EXPR_CALL)
        return;
    bool stores = false;
    visit_accesses(&(Accesses){lw, add_to_summary, &stores}, e);
    if (stores || any_operand_writes(lw, e))
        expr_facts(lw->out, e)->writes = true;
    if (e->kind == EXPR_CALL)
        summarise_call(lw, e);
}

/* An array can be passed by reference where nothing can change it during the call. */
static void choose_references(const Lowerer *lw, const Symbol *function) {
    bool changes_others = function_facts(lw->out, function)->writes.count > 0;
    FOR_EACH (parameter, function->function->parameters)
        changes_others |= (*parameter)->direction != DIRECTION_IN;
    FOR_EACH (parameter, function->function->parameters)
        variable_facts(lw->out, *parameter)->by_reference =
            (*parameter)->type->has_array && !(*parameter)->stores && !changes_others;
}

/* The calls are listed anew, since the entry point has gained some. */
void find_effects(Lowerer *lw) {
    lw->cx->global_uses = 0;
    FOR_EACH (function, lw->shader->functions) {
        if (!is_kept(lw->out, *function))
            continue;
        lw->stamp++;
        lw->function = *function;
        lw->function->function->calls.count = 0;
        walk_all_exprs(body_of(*function), summarise, lw);
        choose_references(lw, *function);
    }
    lw->function = NULL;
}

/* ---- Operands ---- */

static void compare_access(Lowerer *lw, void *clobbered, Symbol *variable, bool write) {
    *(bool *)clobbered |= *stamp_of(lw, variable, true) == lw->stamp ||
                          (write && *stamp_of(lw, variable, false) == lw->stamp);
}

static void stamp_access(Lowerer *lw, void *data, Symbol *variable, bool write) {
    (void)data;
    *stamp_of(lw, variable, write) = lw->stamp;
}

bool *find_clobbered(Lowerer *lw, const Expr *e) {
    if (e->operands.count < 2 || !any_operand_writes(lw, e))
        return NULL;
    bool *clobbered = NEW_ARRAY(lw->cx, bool, e->operands.count);
    if ((e->kind == EXPR_BINARY || e->kind == EXPR_ASSIGN) && e->height > TALLEST_COMPARED) {
        clobbered[0] = true;
        return clobbered;
    }
    lw->stamp++;
    for (unsigned i = e->operands.count; i-- > 0;) {
        walk_expr(operand(e, i), visit_accesses, &(Accesses){lw, compare_access, &clobbered[i]});
        if (i > 0)
            walk_expr(operand(e, i), visit_accesses, &(Accesses){lw, stamp_access, NULL});
    }
    return clobbered;
}

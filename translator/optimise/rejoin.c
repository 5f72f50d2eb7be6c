/* Keeps a warp together after a loop that its pixels leave by different exits.
 *
 * Given `for (...) { if (d < e) { hit = true; break; } } if (hit) shade();`, the CUDA compiler
 * jumps straight from the break to the shading, which then runs once for each trip on which some
 * pixel left. An empty statement that it cannot move gives the exits a common place to meet. */
#include "translator/optimise/optimiser.h"

static Expr *meeting(const Optimiser *o, const char *name, Expr *value) {
    Expr *e =
        expr_make(o->cx, EXPR_HELPER, value ? value->type : &o->types->built_in[0], value, NULL);
    e->helper = name;
    return e;
}

/* The exits of a loop that returns meet after the call. */
static void rejoin_after_call(void *data, Expr *e) {
    const Optimiser *o = data;
    if (e->kind != EXPR_CALL || !plan_of(e->call.function)->returns_from_loop ||
        is_staged(e->stage))
        return;
    Expr *call = NEW(o->cx, Expr);
    *call = *e;
    call->parenthesised = false;
    if (e->type->kind == TYPE_VOID)
        *e =
            *expr_operator(o->cx, EXPR_BINARY, OP_COMMA, e->type, call, meeting(o, "rejoin", NULL));
    else
        *e = *meeting(o, "rejoined", call);
    e->span = call->span;
    e->writes = call->writes;
}

static void rejoin_after_loops(Optimiser *o, Stmt *s) {
    for (; s; s = s->otherwise) {
        rejoin_after_loops(o, s->body);
        FOR_EACH (each, s->statements)
            rejoin_after_loops(o, *each);
        if (!is_loop(s) || !s->plan->breaks)
            continue;
        StmtList both = {0};
        Stmt *loop = NEW(o->cx, Stmt);
        *loop = *s;
        PUSH(o->cx, both, loop);
        PUSH(o->cx, both, stmt_make(o->cx, STMT_EXPR, meeting(o, "rejoin", NULL)));
        *s = *block_of(o->cx, both);
        s->spliced = true;
    }
}

bool rejoin_warps(Optimiser *o) {
    bool calls_changed = false;
    FOR_EACH (each, o->shader->functions) {
        const Symbol *function = *each;
        if (function->made || function->from_host || !plan_of(function)->reached)
            continue;
        rejoin_after_loops(o, body_of(function));
        bool needed = false;
        FOR_EACH (call, function->function->calls)
            needed |= plan_of((*call)->call.function)->returns_from_loop;
        if (needed)
            walk_all_exprs(body_of(function), rejoin_after_call, o);
        calls_changed |= needed;
    }
    return calls_changed;
}

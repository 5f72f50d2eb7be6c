/* Definite assignment: finds the variables that may be read before they are set, which WebGL makes
 * zero. A vector is followed component by component. */
#include "translator/lower/lowerer.h"

typedef struct State {
    unsigned unset; /* a bit for each component that may not be set here */
    bool filled_in_parts, named;
} State;

typedef struct Change {
    State *variable;
    unsigned unset;
} Change;

typedef struct Flow {
    Lowerer *lw;
    const Symbol *function;
    Table *states;
    LIST(Change) undo;
    unsigned named; /* variables, in the reflection */
} Flow;

static State *state_of(const Flow *flow, const Symbol *variable) {
    return ENTRY(flow->states, State, variable);
}

static unsigned all_parts(const Type *type) {
    return is_vector(type) ? (1U << type->rows) - 1 : 1;
}

/* The components that an expression names exactly; 0 where that is not known. */
static unsigned named_parts(const Expr *e) {
    if (e->kind == EXPR_NAME)
        return all_parts(e->type);
    unsigned parts = 0;
    if (e->kind == EXPR_SWIZZLE && operand(e, 0)->kind == EXPR_NAME)
        for (unsigned i = 0; i < e->swizzle.count; i++)
            parts |= 1U << e->swizzle.components[i];
    return parts;
}

static void change(Flow *flow, State *variable, unsigned unset) {
    if (variable->unset == unset)
        return;
    PUSH(flow->lw->cx, flow->undo, (Change){variable, variable->unset});
    variable->unset = unset;
}

static void undo_to(Flow *flow, unsigned mark) {
    while (flow->undo.count > mark) {
        Change old = flow->undo.items[--flow->undo.count];
        old.variable->unset = old.unset;
    }
}

static void name_read(Flow *flow, const Symbol *variable, const Expr *read) {
    enum { MOST_NAMED = 3 };
    Context *cx = flow->lw->cx;
    g2c_pass *pass = &flow->lw->shader->pass->info;
    pass->may_read_unset = true;
    if (state_of(flow, variable)->named || !read->span.first || flow->named > MOST_NAMED)
        return;
    state_of(flow, variable)->named = true;
    Location at = read->span.first->at;
    const char *tab = at.source->pass, *before = pass->unset_reads;
    if (!tab && at.source != flow->lw->shader->pass->unit->span.last->at.source)
        tab = at.source->path;
    pass->unset_reads =
        flow->named++ == MOST_NAMED
            ? format_text(cx, "%s and more", before)
            : format_text(cx, "%s%s'%s' at line %u%s%s", before ? before : "", before ? ", " : "",
                          variable->name->text, source_line(cx, at.source, at.offset),
                          tab ? " of " : "", tab ? tab : "");
}

static void note_read(Flow *flow, const Expr *read, unsigned parts) {
    const Symbol *variable = root_variable(read);
    if (!(state_of(flow, variable)->unset & parts))
        return;
    variable_facts(flow->lw->out, variable)->needs_zero = true;
    /* An aggregate that is filled piece by piece gets the benefit of the doubt. */
    if (flow->function->used && !flow->function->from_host && !flow->function->synthetic &&
        !state_of(flow, variable)->filled_in_parts)
        name_read(flow, variable, read);
}

static void follow_expr(Flow *flow, const Expr *e);

static void follow_indices(Flow *flow, const Expr *place) {
    for (; is_access(place); place = operand(place, 0))
        if (place->kind == EXPR_INDEX)
            follow_expr(flow, operand(place, 1));
}

static void note_store(Flow *flow, const Expr *place) {
    State *variable = state_of(flow, root_variable(place));
    variable->filled_in_parts |= !named_parts(place);
    change(flow, variable, variable->unset & ~named_parts(place));
}

static void follow_expr(Flow *flow, const Expr *e) {
    if (!e)
        return;
    if (named_parts(e)) {
        note_read(flow, e, named_parts(e));
        return;
    }
    bool branches = is_branching(e);
    for (unsigned i = 0; i < e->operands.count; i++) {
        unsigned mark = flow->undo.count;
        if (operand_direction(e, i) == DIRECTION_OUT)
            follow_indices(flow, operand(e, i));
        else
            follow_expr(flow, operand(e, i));
        if (branches && i > 0)
            undo_to(flow, mark);
    }
    for (unsigned i = 0; may_store(e) && i < e->operands.count; i++)
        if (operand_direction(e, i) == DIRECTION_OUT)
            note_store(flow, operand(e, i));
}

static void follow_exit(Flow *flow) {
    FOR_EACH (parameter, flow->function->function->parameters)
        variable_facts(flow->lw->out, *parameter)->needs_zero |=
            state_of(flow, *parameter)->unset != 0;
}

static void follow(Flow *flow, const Stmt *s);

/* What both arms set is set. */
static void follow_arms(Flow *flow, const Stmt *s) {
    unsigned mark = flow->undo.count;
    follow(flow, s->body);
    unsigned count = s->otherwise ? flow->undo.count - mark : 0;
    Change *results = count ? NEW_ARRAY(flow->lw->cx, Change, count) : NULL;
    for (unsigned i = 0; i < count; i++) {
        State *variable = flow->undo.items[mark + i].variable;
        results[i] = (Change){variable, variable->unset};
    }
    undo_to(flow, mark);
    follow(flow, s->otherwise);
    for (unsigned i = 0; i < count; i++)
        results[i].unset |= results[i].variable->unset;
    undo_to(flow, mark);
    for (unsigned i = 0; i < count; i++)
        change(flow, results[i].variable, results[i].unset);
}

static void follow(Flow *flow, const Stmt *s) {
    if (!s)
        return;
    follow(flow, s->init);
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators) {
            follow_expr(flow, declarator->initialiser);
            if (declarator->symbol && !declarator->initialiser)
                state_of(flow, declarator->symbol)->unset = all_parts(declarator->symbol->type);
        }
    if (s->kind != STMT_DO)
        follow_expr(flow, s->expr);
    if (s->kind == STMT_RETURN)
        follow_exit(flow);
    if (s->kind == STMT_IF) {
        follow_arms(flow, s);
        return;
    }
    unsigned mark = flow->undo.count;
    follow(flow, s->body);
    FOR_EACH (each, s->statements) {
        if ((*each)->kind == STMT_CASE)
            undo_to(flow, mark);
        follow(flow, *each);
    }
    if (s->body)
        undo_to(flow, mark);
    follow_expr(flow, s->kind == STMT_DO ? s->expr : s->step);
    if (s->body)
        undo_to(flow, mark);
}

static bool has_unassigned(const Lowerer *lw, const Symbol *function) {
    FOR_EACH (local, function_facts(lw->out, function)->locals)
        if ((*local)->storage == STORAGE_PARAMETER ? (*local)->direction == DIRECTION_OUT
                                                   : !(*local)->initialiser)
            return true;
    return false;
}

void find_unassigned_reads(Lowerer *lw) {
    Flow flow = {.lw = lw, .states = table_new(lw->cx)};
    FOR_EACH (function, lw->shader->functions) {
        if (!is_kept(lw->out, *function) || !has_unassigned(lw, *function))
            continue;
        flow.function = *function;
        flow.undo.count = 0;
        FOR_EACH (parameter, (*function)->function->parameters)
            if ((*parameter)->direction == DIRECTION_OUT)
                state_of(&flow, *parameter)->unset = all_parts((*parameter)->type);
        follow(&flow, body_of(*function));
        follow_exit(&flow);
    }
}

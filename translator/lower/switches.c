/* C++ refuses a jump to a label past a declaration. Each case that declares something gets braces,
 * and what later cases also use is declared before the switch. */
#include "translator/lower/lowerer.h"

/* Of a variable that is declared directly in a switch. */
typedef struct Case {
    const Stmt *in_switch, *label;
    bool outlived; /* a later case uses the variable */
} Case;

static Case *case_of(const Lowerer *lw, const Symbol *variable) {
    return ENTRY(lw->cases, Case, variable);
}

typedef struct Walk {
    const Lowerer *lw;
    Case here;
} Walk;

static void note_use(void *data, Expr *e) {
    const Walk *walk = data;
    Case *declared = e->kind == EXPR_NAME ? case_of(walk->lw, e->symbol) : NULL;
    if (declared && declared->in_switch == walk->here.in_switch &&
        declared->label != walk->here.label)
        declared->outlived = true;
}

static void find_cases(const Lowerer *lw, const Stmt *s) {
    Walk walk = {lw, {.in_switch = s}};
    FOR_EACH (each, s->body->statements) {
        if ((*each)->kind == STMT_CASE)
            walk.here.label = *each;
        if ((*each)->kind == STMT_DECL)
            FOR_EACH (declarator, (*each)->decl->declarators)
                *case_of(lw, declarator->symbol) = walk.here;
        walk_all_exprs(*each, note_use, &walk);
    }
}

static bool outlives_case(const Lowerer *lw, const Stmt *s) {
    if (s->kind != STMT_DECL)
        return false;
    bool outlives = s->decl->type.definition != NULL;
    FOR_EACH (declarator, s->decl->declarators)
        outlives |= case_of(lw, declarator->symbol)->outlived;
    return outlives;
}

/* Moves a declaration to `before`, and leaves its initialisation in `here`. */
static void hoist(Lowerer *lw, Stmt *s, StmtList *before, StmtList *here) {
    if (s->decl->type.definition) {
        s->decl->type.definition->type->symbol->clashes = true;
        PUSH(lw->cx, *before, s);
    }
    FOR_EACH (declarator, s->decl->declarators) {
        Symbol *variable = declarator->symbol;
        variable->clashes |= variable->hidden != NULL;
        if (home_of(lw->out, variable) == HOME_TABLE) {
            PUSH(lw->cx, *before, stmt_declare(lw->cx, variable, declarator->initialiser));
            continue;
        }
        Expr *known = variable->value ? expr_value(lw->cx, variable->type, variable->value) : NULL;
        if (known)
            rely_on(lw, declarator->initialiser, RELIED_ON_BY_VALUE);
        variable->constant &= known != NULL;
        PUSH(lw->cx, *before, stmt_declare(lw->cx, variable, known));
        if (known)
            continue;
        Expr *value =
            declarator->initialiser ? declarator->initialiser : expr_zero(lw, variable->type);
        Stmt *assignment = stmt_make(lw->cx, STMT_EXPR,
                                     expr_assign(lw->cx, expr_variable(lw->cx, variable), value));
        assignment->span = s->span;
        PUSH(lw->cx, *here, assignment);
    }
}

static void close_case(Lowerer *lw, StmtList *body, StmtList *statements) {
    bool declares = false;
    FOR_EACH (s, *statements)
        declares |= (*s)->kind == STMT_DECL;
    if (declares)
        PUSH(lw->cx, *body, block_of(lw->cx, *statements));
    else
        FOR_EACH (s, *statements)
            PUSH(lw->cx, *body, *s);
    *statements = (StmtList){0};
}

Stmt *scope_switch(Lowerer *lw, Stmt *s) {
    find_cases(lw, s);
    StmtList before = {0}, body = {0}, statements = {0};
    FOR_EACH (each, s->body->statements) {
        if ((*each)->kind == STMT_CASE) {
            close_case(lw, &body, &statements);
            PUSH(lw->cx, body, *each);
        } else if (outlives_case(lw, *each)) {
            hoist(lw, *each, &before, &statements);
        } else {
            PUSH(lw->cx, statements, *each);
        }
    }
    if (body.count && !statements.count)
        PUSH(lw->cx, statements, stmt_make(lw->cx, STMT_BREAK, NULL));
    close_case(lw, &body, &statements);
    s->body->statements = body;
    if (!before.count)
        return s;
    PUSH(lw->cx, before, s);
    return block_of(lw->cx, before);
}

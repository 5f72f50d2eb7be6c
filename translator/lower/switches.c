/* C++ refuses a jump to a label past a declaration. Each case that declares something gets braces,
 * and what later cases also use is declared before the switch. */
#include "translator/lower/lowerer.h"

void mark_switch_variables(const Stmt *s) {
    const Stmt *label = NULL;
    FOR_EACH (each, s->body->statements) {
        if ((*each)->kind == STMT_CASE)
            label = *each;
        if ((*each)->kind != STMT_DECL)
            continue;
        FOR_EACH (declarator, (*each)->decl->declarators)
            if (declarator->symbol) {
                declarator->symbol->facts->in_switch = s;
                declarator->symbol->facts->label = label;
            }
    }
}

typedef struct Case {
    const Stmt *in_switch, *label;
} Case;

static void note_use(void *data, Expr *e) {
    const Case *here = data;
    VariableFacts *facts = e->kind == EXPR_NAME ? e->symbol->facts : NULL;
    if (facts && facts->in_switch == here->in_switch && facts->label != here->label)
        facts->outlives_case = true;
}

static bool outlives_case(const Stmt *s) {
    if (s->kind != STMT_DECL)
        return false;
    bool outlives = s->decl->type.definition != NULL;
    FOR_EACH (declarator, s->decl->declarators)
        outlives |= declarator->symbol->facts->outlives_case;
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
        if (variable->facts->home == HOME_TABLE) {
            PUSH(lw->cx, *before, stmt_declare(lw->cx, variable, declarator->initialiser));
            continue;
        }
        Expr *known = variable->value ? expr_value(lw->cx, variable->type, variable->value) : NULL;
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
    mark_switch_variables(s);
    Case here = {.in_switch = s};
    FOR_EACH (each, s->body->statements) {
        here.label = (*each)->kind == STMT_CASE ? *each : here.label;
        walk_all_exprs(*each, note_use, &here);
    }
    StmtList before = {0}, body = {0}, statements = {0};
    FOR_EACH (each, s->body->statements) {
        if ((*each)->kind == STMT_CASE) {
            close_case(lw, &body, &statements);
            PUSH(lw->cx, body, *each);
        } else if (outlives_case(*each)) {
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

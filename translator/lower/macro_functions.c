/* Makes functions of the macros that are no constants. This comes after all else, and a function
 * serves only uses that were lowered alike, so the port computes just what it would have. */
#include "translator/lower/macros.h"

#include <stdlib.h>

/* The form of a macro that a library exports is to have the plain name. */
enum { WEIGHT_OF_EXPORT = 1 << 16 };

typedef struct Form {
    Symbol *function;
    const Name *signature; /* with the macro */
    uint64_t uses;
} Form;

typedef struct Maker {
    Lowerer *lw;
    Table *forms; /* by their shapes */
    LIST(Form *) all;
    Symbol *user; /* the function that is being walked, or NULL */
    unsigned weight;
} Maker;

typedef enum Position { AS_VALUE, AS_PLACE, AS_CONSTANT } Position;

static void replace_uses(Maker *maker, Expr *e, const Expansion *within, Position position);

static void note_state(void *data, Expr *e) {
    const Maker *maker = data;
    const Lowered *out = maker->lw->out;
    FunctionFacts *facts = function_facts(out, maker->user);
    if (e->kind == EXPR_NAME) {
        facts->needs_uniforms |= home_of(out, e->symbol) == HOME_UNIFORM;
        facts->needs_pixel |= home_of(out, e->symbol) == HOME_PIXEL;
    } else if (e->kind == EXPR_CALL) {
        facts->needs_uniforms |= function_facts(out, e->call.function)->needs_uniforms;
        facts->needs_pixel |= function_facts(out, e->call.function)->needs_pixel;
        PUSH(maker->lw->cx, maker->user->function->calls, e);
    }
}

/* Takes the expression's operands over. */
static Symbol *make_function(Maker *maker, const MacroUse *use, const Expr *e) {
    Lowerer *lw = maker->lw;
    Context *cx = lw->cx;
    const Macro *macro = use->call->macro;
    Symbol *function = synthetic_function(lw, macro->name->text), *user = maker->user;
    size_t built_in = 0;
    function->type = e->type;
    function->used = false;
    function->clashes = builtin_find(macro->name->text, &built_in) != NULL;
    function_facts(lw->out, function)->macro = macro;
    SymbolList *parameters = &function->function->parameters;
    for (unsigned i = 0; i < macro->parameters.count; i++) {
        Symbol *parameter = synthetic_symbol(lw, SYMBOL_VARIABLE, macro->parameters.items[i]->text,
                                             use->arguments[i]->type, function);
        PUSH(cx, *parameters, parameter);
    }
    FOR_EACH (hole, use->holes) {
        Span span = (*hole->place)->span;
        *hole->place = expr_variable(cx, parameters->items[hole->argument]);
        (*hole->place)->span = span;
    }
    Expr *result = NEW(cx, Expr);
    *result = *e;
    PUSH(cx, body_of(function)->statements, stmt_make(cx, STMT_RETURN, result));
    maker->user = function;
    replace_uses(maker, result, use->call, AS_VALUE);
    walk_expr(result, note_state, maker);
    maker->user = user;
    PUSH(cx, lw->shader->functions, function);
    return function;
}

static Form *form_for(Maker *maker, MacroUse *use, const Expr *e) {
    Context *cx = maker->lw->cx;
    Buffer key = {.cx = cx};
    buffer_append(&key, (const char *)&use->call->macro->id, sizeof(uint32_t));
    for (unsigned i = 0; i < use->call->macro->parameters.count; i++)
        buffer_append(&key, (const char *)&(uintptr_t){(uintptr_t)use->arguments[i]->type},
                      sizeof(uintptr_t));
    const Name *signature = intern(cx, key.bytes, key.size);
    buffer_append(&key, use->shape.bytes, use->shape.size);
    Form *form = ENTRY(maker->forms, Form, intern(cx, key.bytes, key.size));
    if (!form->function) {
        form->signature = signature;
        form->function = make_function(maker, use, e);
        PUSH(cx, maker->all, form);
    }
    form->uses += maker->weight;
    return form;
}

static void mark_called(const Lowered *out, Symbol *function, bool used, bool constant) {
    FunctionFacts *facts = function_facts(out, function);
    if (!facts->macro || (function->used >= used && facts->is_constexpr >= constant))
        return;
    function->used |= used;
    facts->is_constexpr |= constant;
    FOR_EACH (call, function->function->calls)
        mark_called(out, (*call)->call.function, used, constant);
}

static void become_call(Maker *maker, Expr *e, MacroUse *use, Position position) {
    Lowerer *lw = maker->lw;
    Symbol *function = form_for(maker, use, e)->function;
    Expr *call = expr_make(lw->cx, EXPR_CALL, e->type, NULL, NULL);
    call->call.function = function;
    call->span = e->span;
    for (unsigned i = 0; i < use->call->macro->parameters.count; i++)
        PUSH(lw->cx, call->operands, use->arguments[i]);
    *e = *call;
    mark_called(lw->out, function, !maker->user || maker->user->used, position == AS_CONSTANT);
    if (maker->user)
        PUSH(lw->cx, maker->user->function->calls, e);
}

static void note_expansion(const Maker *maker, const Expr *e) {
    const Expansion *from = e->token ? e->token->at.expansion : NULL;
    if (from && !(maker->user && function_facts(maker->lw->out, maker->user)->macro == from->macro))
        macro_facts(maker->lw->out, from->macro)->also_expanded = true;
}

static void replace_uses(Maker *maker, Expr *e, const Expansion *within, Position position) {
    MacroUse use;
    if (!e)
        return;
    if (position != AS_PLACE && find_macro_use(maker->lw, e, within, &use))
        become_call(maker, e, &use, position);
    note_expansion(maker, e);
    for (unsigned i = 0; i < e->operands.count; i++) {
        bool is_place = (may_store(e) && operand_direction(e, i) != DIRECTION_IN) ||
                        stores_through_helper(e) || (position == AS_PLACE && i == 0);
        replace_uses(maker, operand(e, i), NULL,
                     is_place                  ? AS_PLACE
                     : position == AS_CONSTANT ? AS_CONSTANT
                                               : AS_VALUE);
    }
}

static void replace_in_statement(void *data, Stmt *s) {
    Maker *maker = data;
    if (s->decl)
        FOR_EACH (declarator, s->decl->declarators)
            replace_uses(maker, declarator->initialiser, NULL,
                         home_of(maker->lw->out, declarator->symbol) == HOME_TABLE ? AS_CONSTANT
                                                                                   : AS_VALUE);
    replace_uses(maker, s->expr, NULL, s->kind == STMT_CASE ? AS_CONSTANT : AS_VALUE);
    replace_uses(maker, s->step, NULL, AS_VALUE);
}

static int by_uses(const void *left, const void *right) {
    const Form *a = *(Form *const *)left, *b = *(Form *const *)right;
    if (a->uses != b->uses)
        return a->uses > b->uses ? -1 : 1;
    return a->function->id < b->function->id ? -1 : 1;
}

/* Forms for other types are overloads. Of those for the same types, the most used has the name. */
static void name_forms(Maker *maker) {
    Context *cx = maker->lw->cx;
    const Lowered *out = maker->lw->out;
    Table *ranks = table_new(cx);
    FOR_EACH (form, maker->all)
        PUSH(cx, macro_facts(out, function_facts(out, (*form)->function)->macro)->functions,
             (*form)->function);
    if (maker->all.count)
        qsort((void *)maker->all.items, maker->all.count, sizeof(Form *), by_uses);
    Table *namesakes = table_new(cx);
    FOR_EACH (form, maker->all) {
        Symbol *function = (*form)->function;
        FunctionFacts *facts = function_facts(out, function);
        uint32_t key[] = {facts->macro->id, ++*ENTRY(ranks, uint32_t, (*form)->signature)};
        if (key[1] > 1)
            function->name =
                intern_text(cx, format_text(cx, "%s_%u", function->name->text, key[1]));
        Symbol **first = ENTRY(namesakes, Symbol *, intern(cx, (const char *)key, sizeof key));
        facts->namesake = *first;
        *first = *first ? *first : function;
    }
}

void make_macro_functions(Lowerer *lw) {
    Shader *shader = lw->shader;
    Maker maker = {.lw = lw, .forms = table_new(lw->cx), .weight = 1};
    unsigned count = shader->functions.count;
    FOR_EACH (global, shader->globals)
        if (is_kept(lw->out, *global))
            replace_uses(&maker, (*global)->initialiser, NULL, AS_CONSTANT);
    for (unsigned i = 0; i < count; i++) {
        maker.user = shader->functions.items[i];
        maker.weight = maker.user->is_probe ? WEIGHT_OF_EXPORT : 1;
        if (is_kept(lw->out, maker.user))
            walk_statements(body_of(maker.user), replace_in_statement, &maker);
    }
    name_forms(&maker);
}

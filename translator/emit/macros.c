/* Prints what stands for the author's macros. */
#include "translator/emit/printer.h"

void print_macro_function(Printer *p, const Symbol *function) {
    if (spelt(p, function)->printed)
        return;
    spelt(p, function)->printed = true;
    Cursor cursor = p->cursor;
    seek_unit(p, NULL);
    print_top_level_function(p, function->function->definition, NULL);
    p->cursor = cursor;
}

typedef struct Readiness {
    const Printer *p;
    Table *seen; /* a bool for each macro's function */
    bool ready;
} Readiness;

static void check_function(Readiness *readiness, const Symbol *function);

static void check_declared(void *data, Expr *e) {
    Readiness *readiness = data;
    const Printer *p = readiness->p;
    const Symbol *named = named_symbol(e), *type = type_base(e->type)->symbol;
    if (type && !type->synthetic && !spelt(p, type)->printed)
        readiness->ready = false;
    if (named && named->function && function_facts(p->lowered, named)->macro)
        check_function(readiness, named);
    else if (named && (named->function || (home_of(p->lowered, named) == HOME_CONSTANT &&
                                           !variable_facts(p->lowered, named)->macro)))
        readiness->ready &= spelt(p, named)->parts.count > 0;
}

static void check_function(Readiness *readiness, const Symbol *function) {
    bool *seen = ENTRY(readiness->seen, bool, function);
    if (*seen || spelt(readiness->p, function)->printed)
        return;
    *seen = true;
    walk_all_exprs(body_of(function), check_declared, readiness);
}

/* A macro may name what is declared after it. Its functions then come before their first use. */
static bool can_stand_here(const Printer *p, SymbolList functions) {
    Readiness readiness = {p, table_new(p->cx), is_at_top_level(p)};
    FOR_EACH (function, functions)
        check_function(&readiness, *function);
    return readiness.ready;
}

static void print_line_as_comment(Printer *p, const Trivia *line) {
    const Macro *macro = line->macro;
    if (is_at_top_level(p) && p->shares && !macro->expanded)
        begin_part(p, macro->at, macro->name->text)->idle = true;
    print_as_comment(p, line->at.source->text + line->at.offset, line->at.length);
}

void print_define(Printer *p, const Trivia *line) {
    const MacroFacts *facts = macro_facts(p->lowered, line->macro);
    if (facts->constant) {
        if (is_at_top_level(p))
            print_constant(p, facts->constant, NULL);
        return;
    }
    if (!facts->functions.count || facts->also_expanded || !can_stand_here(p, facts->functions)) {
        print_line_as_comment(p, line);
        if (facts->functions.count && facts->also_expanded)
            put_line(p,
                     "// Some of its uses are expanded in place, and the others call a function.");
    }
    if (!facts->functions.count || !can_stand_here(p, facts->functions))
        return;
    finish_trivia_line(p);
    end_line(p);
    FOR_EACH (function, facts->functions)
        print_macro_function(p, *function);
}

void print_remaining_macros(Printer *p) {
    FOR_EACH (macro, p->shader->pass->unit->macros) {
        const MacroFacts *facts = macro_facts(p->lowered, *macro);
        if (facts->constant)
            print_constant(p, facts->constant, NULL);
        FOR_EACH (function, facts->functions)
            print_macro_function(p, *function);
    }
}

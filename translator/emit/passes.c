/* Prints one pass: the host's declarations, the author's in their order, and the kernel. */
#include "translator/emit/printer.h"

static bool has_moved(const Printer *p, const Symbol *variable) {
    return home_of(p->lowered, variable) == HOME_UNIFORM ||
           home_of(p->lowered, variable) == HOME_PIXEL;
}

const Symbol *moved_with_comments(const Printer *p, const Decl *decl) {
    const Symbol *first = NULL;
    /* A comment that opens the file is about all of it. */
    bool opens_file =
        decl->span.first == p->shader->pass->unit->span.first && decl->span.first->trivia;
    if (decl->kind != DECL_VARIABLES || decl->type.definition || opens_file)
        return NULL;
    FOR_EACH (declarator, decl->declarators) {
        if (declarator->symbol && !has_moved(p, declarator->symbol))
            return NULL;
        first = first ? first : declarator->symbol;
    }
    return first;
}

static void print_globals(Printer *p, const Decl *decl) {
    const Type *defined = decl->type.definition ? decl->type.definition->type : NULL;
    bool printed_early = defined && spelt(p, defined->symbol)->printed && !decl->declarators.count;
    if (moved_with_comments(p, decl) || printed_early) {
        skip_decl(p, decl);
        return;
    }
    unsigned mark = begin_top_level(p, decl->span.first->at, NULL);
    print_comments(p, decl->span.first);
    if (defined && !spelt(p, defined->symbol)->printed)
        print_struct(p, defined);
    FOR_EACH (declarator, decl->declarators) {
        Symbol *variable = declarator->symbol;
        if (!variable || !is_kept(p->lowered, variable) || has_moved(p, variable))
            continue;
        finish_line(p, declarator == decl->declarators.items ? NULL : declarator->name - 1);
        print_comments(p, declarator->name);
        mark_line(p, declarator->name);
        bool is_last = declarator + 1 == decl->declarators.items + decl->declarators.count;
        print_constant(p, variable, is_last ? decl->span.last : declarator[1].name - 1);
    }
    finish_line(p, decl->span.last);
    end_top_level(p, mark);
}

void print_top_level_function(Printer *p, const Decl *decl, const char *comment) {
    const Symbol *function = decl->declarators.items->symbol;
    if (!is_kept(p->lowered, function)) {
        if (!function->from_host && decl->body) {
            begin_part(p, (Location){0}, "");
            p->in_declaration = true;
            print_comments(p, decl->span.first);
            put_line(p, "// %s is left out: it is not used, and calls a function that has no body.",
                     function->name->text);
            p->in_declaration = false;
        }
        return;
    }
    const FunctionFacts *facts = function_facts(p->lowered, function);
    if (p->shader->entry && (facts->needs_uniforms || facts->needs_pixel))
        print_state_structs(p);
    print_needed_struct(p, function->type);
    FOR_EACH (parameter, function->function->parameters)
        print_needed_struct(p, (*parameter)->type);
    const Token *name = decl->declarators.items->name;
    unsigned mark = begin_top_level(p,
                                    name           ? name->at
                                    : facts->macro ? facts->macro->at
                                                   : (Location){0},
                                    function);
    if (facts->macro && p->shares)
        p->part->tag = overload_key(p, function);
    p->part->idle = !function->used;
    p->blank_line |= decl->body != NULL;
    if (comment)
        put_line(p, "// %s", comment);
    print_comments(p, decl->span.first);
    print_function(p, decl);
    end_top_level(p, mark);
    p->blank_line |= decl->body != NULL;
}

static void print_synthetic_function(Printer *p, const Symbol *function, const char *comment) {
    if (function)
        print_top_level_function(p, function->function->definition, comment);
}

static void print_decls(Printer *p, DeclList decls) {
    FOR_EACH (each, decls) {
        const Decl *decl = *each;
        print_loose_comments(p, decl->span.first);
        if (decl->kind == DECL_FUNCTION)
            print_top_level_function(p, decl, NULL);
        else if (decl->kind == DECL_VARIABLES)
            print_globals(p, decl);
    }
}

void print_port(Printer *p, const void *code) {
    (void)code;
    const Pass *pass = p->shader->pass;
    const Lowered *lowered = p->lowered;
    name_symbols(p);
    print_decls(p, p->shader->host_decls);
    seek_unit(p, pass->unit);
    print_decls(p, pass->unit->decls);
    print_comments(p, pass->unit->span.last);
    end_line(p);

    seek_unit(p, NULL);
    if (!p->shader->entry)
        print_remaining_macros(p);
    begin_part(p, (Location){0}, "");
    print_state_structs(p);
    print_synthetic_function(p, lowered->initialiser,
                             "Gives the globals the first values that are no constants.");
    print_synthetic_function(p, p->shader->entry, SHADE_PIXEL_COMMENT);
    if (p->shader->entry)
        print_kernel(p, name_of(p, p->shader->entry));
}

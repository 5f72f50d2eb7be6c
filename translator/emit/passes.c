/* Prints one pass: the host's declarations, the author's in their order, and the kernel. */
#include "translator/emit/printer.h"

#include <string.h>

static bool has_moved(const Symbol *variable) {
    return variable->facts->home == HOME_UNIFORM || variable->facts->home == HOME_PIXEL;
}

const Symbol *moved_with_comments(const Decl *decl) {
    const Symbol *first = NULL;
    if (decl->kind != DECL_VARIABLES || decl->type.definition)
        return NULL;
    FOR_EACH (declarator, decl->declarators) {
        if (declarator->symbol && !has_moved(declarator->symbol))
            return NULL;
        first = first ? first : declarator->symbol;
    }
    return first;
}

static void print_globals(Printer *p, const Decl *decl) {
    const Type *defined = decl->type.definition ? decl->type.definition->type : NULL;
    bool printed_early = defined && defined->symbol->printed && !decl->declarators.count;
    if (moved_with_comments(decl) || printed_early) {
        skip_decl(p, decl);
        return;
    }
    size_t mark = begin_top_level(p);
    print_comments(p, decl->span.first);
    if (defined && !defined->symbol->printed)
        print_struct(p, defined);
    FOR_EACH (declarator, decl->declarators) {
        Symbol *variable = declarator->symbol;
        if (!variable || !variable->kept || has_moved(variable))
            continue;
        finish_line(p, declarator == decl->declarators.items ? NULL : declarator->name - 1);
        print_comments(p, declarator->name);
        mark_line(p, declarator->name);
        print_constant(p, variable);
    }
    finish_line(p, decl->span.last);
    end_top_level(p, mark);
}

static void print_top_level_function(Printer *p, const Decl *decl, bool *state_printed) {
    const Symbol *function = decl->declarators.items->symbol;
    if (!function->kept) {
        if (!function->from_host && decl->body) {
            print_comments(p, decl->span.first);
            put_line(p, "// %s is left out: it is not used, and calls a function that has no body.",
                     function->name->text);
        }
        return;
    }
    const FunctionFacts *facts = facts_of(function);
    if (!*state_printed && p->shader->entry &&
        (facts->needs_uniforms || facts->needs_pixel || function == p->shader->entry)) {
        print_state_structs(p);
        *state_printed = true;
    }
    size_t mark = begin_top_level(p);
    p->blank_line |= decl->body != NULL;
    if (function == p->shader->entry)
        put_line(p, "// Shades the pixel whose centre is given. Returns false if it is discarded.");
    print_comments(p, decl->span.first);
    print_function(p, decl);
    end_top_level(p, mark);
    p->blank_line |= decl->body != NULL;
}

static void print_decls(Printer *p, DeclList decls, bool *state_printed) {
    FOR_EACH (each, decls) {
        const Decl *decl = *each;
        print_loose_comments(p, decl->span.first);
        if (decl->kind == DECL_FUNCTION)
            print_top_level_function(p, decl, state_printed);
        else if (decl->kind == DECL_VARIABLES)
            print_globals(p, decl);
    }
}

static void print_kernel(Printer *p) {
    const g2c_pass *pass = &p->shader->pass->info;
    const char *body = pass->uses_derivatives ? "render_quads" : "render_pixels";
    const char *const needed[] = {body, "target", "launch", "GLSL_PARAM"};
    for (size_t i = 0; p->uses && i < COUNT_OF(needed); i++)
        header_use_name(p->uses, needed[i]);
    for (size_t i = 0; p->uses && i < pass->uniform_count; i++)
        if (pass->uniforms[i].shape != G2C_SHAPE_NONE)
            header_use_name(p->uses, "make_sampler");
    p->blank_line = true;
    put_line(p, "extern \"C\" __global__ void %s(GLSL_PARAM(Uniforms) uniform,", pass->kernel);
    put_line(p, "%*sGLSL_PARAM(glsl::target) target) {", (int)(strlen(pass->kernel) + 29), "");
    put_line(p, "     glsl::%s<shade_pixel>(uniform, target);", body);
    put_line(p, "}");
    p->blank_line = true;
    put_line(p, "#ifdef GLSL_HAS_LAUNCH");
    put_line(p, "inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,");
    put_line(p, "%27scudaStream_t stream = nullptr) {", "");
    put_line(p, "     return glsl::launch(%s, uniform, target, stream);", pass->kernel);
    put_line(p, "}");
    put_line(p, "#endif");
}

void print_pass(Printer *p) {
    const Pass *pass = p->shader->pass;
    bool state_printed = false;
    name_symbols(p);
    print_decls(p, p->shader->host_decls, &state_printed);

    seek_unit(p, pass->unit);
    print_decls(p, pass->unit->decls, &state_printed);
    print_comments(p, pass->unit->span.last);
    end_line(p);

    seek_unit(p, NULL);
    if (pass->entry) {
        print_decls(p, pass->entry->decls, &state_printed);
        print_kernel(p);
    } else {
        print_state_structs(p);
        if (p->lowered->initialiser) {
            put_line(p, "// Gives the globals the first values that are no constants.");
            print_function(p, p->lowered->initialiser);
        }
    }
}

/* Prints structs, constants and functions. */
#include "translator/emit/printer.h"

#include <string.h>

void print_declared_type(Printer *p, const Symbol *symbol) {
    const char *text = type_text(p, symbol->type);
    const Expr *size = symbol->size;
    if (!size || !expr_facts(p->lowered, size)->plain || p->uniforms_alone) {
        put(p, text);
        return;
    }
    put_format(p, "%.*s, ", (int)(strrchr(text, ',') - text), text);
    print_size(p, size);
    put(p, ">");
}

static Location place_of(const Symbol *symbol) {
    return symbol->token ? symbol->token->at : (Location){0};
}

void print_constant(Printer *p, Symbol *constant, const Token *last) {
    if (spelt(p, constant)->printed)
        return;
    spelt(p, constant)->printed = true;
    const Macro *macro = variable_facts(p->lowered, constant)->macro;
    print_needed_struct(p, constant->type);
    Cursor cursor = p->cursor;
    if (macro)
        seek_unit(p, NULL);
    unsigned mark = begin_top_level(p, macro ? macro->at : place_of(constant), constant);
    open_guard(p, constant);
    put(p, is_scalar(constant->type) ? "constexpr " : "GLSL_CONST ");
    if (p->uses && !is_scalar(constant->type))
        header_use_name(p->uses, "GLSL_CONST");
    print_declared_type(p, constant);
    put_format(p, " %s", name_of(p, constant));
    print_initialiser(p, constant->type, constant->initialiser);
    put(p, ";");
    p->continued = false;
    if (macro) {
        p->cursor = cursor;
        finish_trivia_line(p);
    }
    finish_line(p, last);
    print_premises(p, constant);
    close_guard(p, constant);
    end_top_level(p, mark);
}

/* ---- Structs ---- */

static void print_equality(Printer *p, const Type *type) {
    const char *name = name_of(p, type->symbol);
    p->blank_line = true;
    put_line(p, "GLSL_FN bool operator==(const %s &that) const {", name);
    p->indent++;
    put(p, "return ");
    p->continued = true;
    FOR_EACH (field, type->fields) {
        if (field != type->fields.items) {
            put(p, " && ");
            allow_break(p);
        }
        put_format(p, "this->%s == that.%s", name_of(p, *field), name_of(p, *field));
        use_equality(p, (*field)->type);
    }
    put(p, ";");
    finish_line(p, NULL);
    p->indent--;
    put_line(p, "}");
    put_line(p, "GLSL_FN bool operator!=(const %s &that) const { return !(*this == that); }", name);
}

static void print_members(Printer *p, const Decl *member) {
    const Symbol *previous = NULL;
    print_comments(p, member->span.first);
    FOR_EACH (declarator, member->declarators) {
        const Symbol *field = declarator->symbol;
        if (previous && is_declared_alike(previous, field) && column(p) < LINE_WIDTH - 20) {
            put(p, ",");
        } else {
            if (previous)
                put_line(p, ";");
            print_declared_type(p, field);
        }
        put_format(p, " %s", name_of(p, field));
        previous = field;
    }
    put(p, ";");
    finish_line(p, member->span.last);
}

/* A struct that is needed before its place is printed early, with its comments. */
void print_needed_struct(Printer *p, const Type *type) {
    type = type_base(type);
    if (type->kind != TYPE_STRUCT || type->symbol->synthetic || spelt(p, type->symbol)->printed)
        return;
    Cursor cursor = p->cursor;
    const Decl *decl = type->symbol->decl;
    seek_decl(p, decl);
    if (decl && !p->function)
        begin_top_level(p, decl->span.first->at, NULL);
    if (decl)
        print_comments(p, decl->span.first);
    print_struct(p, type);
    finish_line(p, decl && !decl->declarators.count ? decl->span.last : NULL);
    p->blank_line = true;
    p->cursor = cursor;
}

/* Leaves the line open, for a comment. */
void print_struct(Printer *p, const Type *type) {
    const StructSpec *spec = type->symbol->definition;
    FOR_EACH (field, type->fields)
        print_needed_struct(p, (*field)->type);
    spelt(p, type->symbol)->printed = true;
    unsigned mark = p->function ? 0 : begin_top_level(p, spec->span.first->at, type->symbol);
    open_guard(p, type->symbol);
    put_format(p, "struct %s {", name_of(p, type->symbol));
    p->indent++;
    finish_line(p, spec->members.items[0]->span.first - 1);
    FOR_EACH (member, spec->members)
        print_members(p, *member);
    print_comments(p, spec->span.last);
    if (type->symbol->compared)
        print_equality(p, type);
    p->indent--;
    p->blank_line = false;
    put(p, "};");
    close_guard(p, type->symbol);
    if (!p->function)
        end_top_level(p, mark);
}

/* What feeds a shader's sampler, or NULL. */
static const char *feed_of(const Printer *p, const Symbol *field) {
    if (!p->shader->entry || field->type->kind != TYPE_SAMPLER)
        return NULL;
    const g2c_uniform *leaf =
        &p->shader->pass->info.uniforms[variable_facts(p->lowered, field)->leaf];
    return describe_channel(p, leaf->channel);
}

static void print_field(Printer *p, const Symbol *field) {
    const Decl *decl = field->decl;
    bool takes_comments = decl && field == moved_with_comments(p, decl);
    seek_decl(p, takes_comments ? decl : NULL);
    if (takes_comments)
        print_comments(p, decl->span.first);
    const char *feed = feed_of(p, field);
    if (feed && takes_comments && !field->from_host)
        print_as_comment(p, feed, strlen(feed));
    print_declared_type(p, field);
    put(p, variable_facts(p->lowered, field)->by_reference ? " &" : " ");
    put(p, name_of(p, field));
    const Expr *first = field->initialiser;
    if (first && p->uniforms_alone)
        first = expr_value(p->cx, first->type, first->value);
    if (!variable_facts(p->lowered, field)->by_reference)
        print_initialiser(p, field->type, first);
    put(p, ";");
    if (feed && !(takes_comments && !field->from_host)) {
        put(p, " ");
        print_as_comment(p, feed, strlen(feed));
    }
    finish_line(p, takes_comments ? decl->span.last : NULL);
}

static void print_state_struct(Printer *p, const char *comment, const char *name,
                               SymbolList fields) {
    FOR_EACH (field, fields)
        print_needed_struct(p, (*field)->type);
    unsigned mark = begin_top_level(p, (Location){0}, NULL);
    p->blank_line = true;
    put_line(p, "// %s", comment);
    put_line(p, "struct %s {", name);
    p->indent++;
    /* The references come first, so that a braced list can bind them. */
    for (int references = 1; references >= 0; references--)
        FOR_EACH (field, fields)
            if (variable_facts(p->lowered, *field)->by_reference == references)
                print_field(p, *field);
    p->indent--;
    p->blank_line = false;
    put_line(p, "};");
    end_top_level(p, mark);
    p->blank_line = true;
}

void print_state_structs(Printer *p) {
    const Lowered *lowered = p->lowered;
    if (p->state_printed)
        return;
    p->state_printed = true;
    Cursor cursor = p->cursor;
    if (lowered->uniforms.count || p->shader->entry)
        print_state_struct(p, "What the host sets: the same for every pixel.",
                           library_name(p, "Uniforms"), lowered->uniforms);
    if (lowered->state.count && !p->uniforms_alone)
        print_state_struct(p, "The shader's global variables: each pixel has its own.",
                           library_name(p, type_text(p, lowered->pixel->type)), lowered->state);
    p->blank_line = true;
    p->cursor = cursor;
}

void print_uniforms_alone(Printer *p) {
    name_symbols(p);
    p->uniforms_alone = true;
    print_state_structs(p);
}

/* ---- Functions ---- */

/* A prototype has its own names for the definition's parameters. */
static void print_parameter(Printer *p, const Symbol *declared, const Symbol *defined) {
    bool by_reference = variable_facts(p->lowered, defined)->by_reference;
    const char *name = name_of(p, declared);
    put(p, declared->constant || by_reference ? "const " : "");
    print_declared_type(p, declared);
    put(p, declared->direction != DIRECTION_IN || by_reference ? " &" : *name ? " " : "");
    put(p, name);
}

const char *template_head(const Printer *p, const Symbol *function) {
    const char *head = "";
    FOR_EACH (parameter, function->function->parameters)
        if (*parameter == p->lowered->uniform || *parameter == p->lowered->pixel)
            head = format_text(p->cx, "%s%sclass %s", head, *head ? ", " : "",
                               name_of(p, (*parameter)->type->symbol));
    return *head ? format_text(p->cx, "template <%s>", head) : head;
}

static void print_signature(Printer *p, const Decl *decl, const Symbol *function) {
    SymbolList parameters = function->function->parameters;
    p->part->signature = p->out.size - p->part->start;
    if (!p->shader->entry) {
        /* A library's functions take any struct that has the fields which they name. */
        if (*template_head(p, function))
            put_line(p, "%s", template_head(p, function));
        /* Another unit of the program may have the same library, translated with other macros. */
        put(p, "static ");
    }
    put(p, function_facts(p->lowered, function)->is_constexpr ? "GLSL_FN constexpr " : "GLSL_FN ");
    put(p, type_text(p, function->type));
    put(p, " ");
    put(p, name_of(p, function));
    put(p, "(");
    p->continued = true;
    Decl **member = decl->members.items;
    FOR_EACH (parameter, parameters) {
        const Decl *written = (*parameter)->synthetic ? NULL : *member++;
        if (parameter != parameters.items) {
            put(p, ", ");
            break_at(p, written ? written->span.first : NULL);
        }
        print_parameter(p, written ? written->declarators.items->symbol : *parameter, *parameter);
    }
    put(p, ")");
    p->continued = false;
}

void print_function(Printer *p, const Decl *decl) {
    const Symbol *function = decl->declarators.items->symbol;
    enter_function(p, function);
    if (decl->body)
        open_guard(p, function);
    mark_line(p, decl->span.first);
    print_signature(p, decl, function);
    put(p, decl->body ? " {" : ";");
    wrap_line(p);
    p->part->body = p->out.size - p->part->start;
    if (decl->body) {
        p->indent++;
        finish_line(p, decl->body->span.first);
        p->indent--;
        print_block_rest(p, decl->body);
    }
    finish_line(p, decl->span.last);
    if (decl->body)
        close_guard(p, function);
    enter_function(p, NULL);
}

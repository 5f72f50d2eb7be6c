/* Prints structs, constants and functions. */
#include "translator/emit/printer.h"

#include <string.h>

/* An array's size keeps its name, if that is a constant which can be in sight here. */
const char *declared_type(Printer *p, const Symbol *symbol) {
    const char *text = type_text(p, symbol->type);
    const Expr *size = symbol->size;
    if (!size || size->kind != EXPR_NAME || !(size->symbol->printed || size->symbol->from_macro))
        return text;
    if (!size->symbol->printed)
        PUSH(p->cx, p->wanted, size->symbol);
    return format_text(p->cx, "%.*s, %s>", (int)(strrchr(text, ',') - text), text,
                       size->symbol->cuda_name);
}

size_t begin_top_level(Printer *p) {
    end_line(p);
    return p->out.size;
}

void end_top_level(Printer *p, size_t mark) {
    if (!p->wanted.count)
        return;
    SymbolList wanted = p->wanted;
    p->wanted = (SymbolList){0};
    wrap_line(p);
    size_t size = p->out.size - mark, open_line = column(p);
    const char *text = copy_text(p->cx, p->out.bytes + mark, size);
    p->out.size = p->line_start = mark;
    p->blank_line = *text == '\n';
    FOR_EACH (constant, wanted)
        print_constant(p, *constant);
    end_line(p);
    buffer_append(&p->out, text, size);
    p->line_start = p->out.size - open_line;
    p->line_file = NULL;
}

/* Leaves the line open, for a comment. */
void print_constant(Printer *p, Symbol *constant) {
    if (constant->printed)
        return;
    Cursor cursor = p->cursor;
    if (constant->from_macro)
        seek_unit(p, NULL);
    size_t mark = begin_top_level(p);
    open_guard(p, constant);
    put(p, is_scalar(constant->type) ? "constexpr " : "GLSL_CONST ");
    if (p->uses && !is_scalar(constant->type))
        header_use_name(p->uses, "GLSL_CONST");
    put_format(p, "%s %s", declared_type(p, constant), constant->cuda_name);
    print_initialiser(p, constant->type, constant->initialiser);
    put(p, ";");
    p->continued = false;
    constant->printed = true;
    close_guard(p, constant);
    end_top_level(p, mark);
    if (constant->from_macro)
        p->cursor = cursor;
}

/* ---- Structs ---- */

static void print_equality(Printer *p, const Type *type) {
    const char *name = type->symbol->cuda_name;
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
        put_format(p, "this->%s == that.%s", (*field)->cuda_name, (*field)->cuda_name);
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
        if (previous && previous->type == field->type && column(p) < LINE_WIDTH - 20) {
            put(p, ",");
        } else {
            if (previous)
                put_line(p, ";");
            put(p, declared_type(p, field));
        }
        put_format(p, " %s", field->cuda_name);
        previous = field;
    }
    put(p, ";");
    finish_line(p, member->span.last);
}

/* A struct that is needed before its place is printed early, with its comments. */
void print_needed_struct(Printer *p, const Type *type) {
    type = type_base(type);
    if (type->kind != TYPE_STRUCT || type->symbol->printed)
        return;
    Cursor cursor = p->cursor;
    const Decl *decl = type->symbol->decl;
    seek_decl(p, decl);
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
    type->symbol->printed = true;
    open_guard(p, type->symbol);
    put_format(p, "struct %s {", type->symbol->cuda_name);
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
}

static void print_field(Printer *p, const Symbol *field) {
    const Decl *decl = field->decl;
    bool takes_comments = decl && field == moved_with_comments(p, decl);
    seek_decl(p, takes_comments ? decl : NULL);
    if (takes_comments)
        print_comments(p, decl->span.first);
    put_format(p, "%s %s%s", declared_type(p, field), field->facts->by_reference ? "&" : "",
               field->cuda_name);
    if (!field->facts->by_reference)
        print_initialiser(p, field->type, field->initialiser);
    put(p, ";");
    finish_line(p, takes_comments ? decl->span.last : NULL);
}

static void print_state_struct(Printer *p, const char *comment, const char *name,
                               SymbolList fields) {
    FOR_EACH (field, fields)
        print_needed_struct(p, (*field)->type);
    p->blank_line = true;
    put_line(p, "// %s", comment);
    put_line(p, "struct %s {", name);
    p->indent++;
    /* The references come first, so that a braced list can bind them. */
    for (int references = 1; references >= 0; references--)
        FOR_EACH (field, fields)
            if ((*field)->facts->by_reference == references)
                print_field(p, *field);
    p->indent--;
    p->blank_line = false;
    put_line(p, "};");
    p->blank_line = true;
}

void print_state_structs(Printer *p) {
    const Lowered *lowered = p->lowered;
    if (p->state_printed)
        return;
    p->state_printed = true;
    Cursor cursor = p->cursor;
    size_t mark = begin_top_level(p);
    if (lowered->uniforms.count || p->shader->entry)
        print_state_struct(p, "What the host sets: the same for every pixel.",
                           library_name(p, "Uniforms"), lowered->uniforms);
    if (lowered->state.count)
        print_state_struct(p, "The shader's global variables: each pixel has its own.",
                           library_name(p, p->pixel_type), lowered->state);
    end_top_level(p, mark);
    p->blank_line = true;
    p->cursor = cursor;
}

/* ---- Functions ---- */

static void print_parameter(Printer *p, const Token *token, const Symbol *parameter, bool *first) {
    const char *type = declared_type(p, parameter);
    bool is_reference = parameter->direction != DIRECTION_IN || parameter->facts->by_reference;
    if (!*first) {
        put(p, ", ");
        break_at(p, token);
    }
    *first = false;
    put(p, parameter->constant || parameter->facts->by_reference ? "const " : "");
    put(p, type);
    put(p, is_reference ? " &" : *parameter->cuda_name ? " " : "");
    put(p, parameter->cuda_name);
}

static void print_signature(Printer *p, const Decl *decl, const Symbol *function) {
    const FunctionFacts *facts = facts_of(function);
    bool is_entry = function == p->shader->entry;
    bool takes_uniforms = facts->needs_uniforms || is_entry;
    bool takes_pixel = facts->needs_pixel && !is_entry;
    /* A library's functions take any struct that has the fields which they name. */
    if (!p->shader->entry && (takes_uniforms || takes_pixel))
        put_line(p, "template <%s%s%s%s>", takes_uniforms ? "class Uniforms" : "",
                 takes_uniforms && takes_pixel ? ", " : "", takes_pixel ? "class " : "",
                 takes_pixel ? p->pixel_type : "");
    /* Another unit of the program may have the same library, translated with other macros. */
    put(p, p->shader->entry ? "" : "static ");
    put_format(p, "GLSL_FN %s %s(%s", type_text(p, function->type), function->cuda_name,
               takes_uniforms ? "const Uniforms &uniform" : "");
    p->continued = true;
    if (takes_pixel)
        put_format(p, "%s%s &%s", takes_uniforms ? ", " : "", p->pixel_type, p->pixel);
    bool first = !takes_uniforms && !takes_pixel;
    SymbolList parameters = function->function->parameters;
    Symbol **defined = parameters.items;
    FOR_EACH (member, decl->members) {
        Symbol *parameter = (*member)->declarators.items->symbol;
        if (!parameter)
            continue;
        parameter->facts->by_reference = (*defined++)->facts->by_reference;
        print_parameter(p, (*member)->span.first, parameter, &first);
    }
    put(p, ")");
    p->continued = false;
}

/* An indexed field is a variable of its own, so that the others can stay in registers. */
static void print_pixel_variable(Printer *p) {
    Buffer bound = {.cx = p->cx};
    FOR_EACH (each, p->lowered->state) {
        const Symbol *field = *each;
        if (!field->facts->by_reference)
            continue;
        const char *name = local_name(p, field->cuda_name);
        put_format(p, "%s %s", declared_type(p, field), name);
        print_initialiser(p, field->type, field->initialiser);
        put(p, ";");
        finish_line(p, NULL);
        buffer_printf(&bound, "%s%s", bound.size ? ", " : "", name);
    }
    put_line(p, "%s %s{%s};", p->pixel_type, p->pixel, buffer_text(&bound));
}

void print_function(Printer *p, const Decl *decl) {
    const Symbol *function = decl->declarators.items->symbol;
    enter_function(p, function);
    if (decl->body)
        open_guard(p, function);
    mark_line(p, decl->span.first);
    print_signature(p, decl, function);
    put(p, decl->body ? " {" : ";");
    if (decl->body) {
        p->indent++;
        finish_line(p, decl->body->span.first);
        if (function == p->shader->entry && facts_of(function)->needs_pixel)
            print_pixel_variable(p);
        p->indent--;
        print_block_rest(p, decl->body);
    }
    finish_line(p, decl->span.last);
    if (decl->body)
        close_guard(p, function);
    enter_function(p, NULL);
}

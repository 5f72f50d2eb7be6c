/* Types, literals and computed values as C++ spells them. */
#include "translator/emit/printer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *type_text(Printer *p, const Type *type) {
    if (type->kind == TYPE_STRUCT) {
        note_need(p, type->symbol);
        return name_of(p, type->symbol);
    }
    if (type->kind == TYPE_VOID || (is_scalar(type) && type->scalar != SCALAR_UINT))
        return type->name;
    const char *name = type->kind == TYPE_ARRAY ? "array" : type->name;
    if (p->uses)
        header_use_name(p->uses, name);
    name = header_name(p, name, true);
    if (type->kind == TYPE_ARRAY)
        return format_text(p->cx, "%s<%s, %u>", name, type_text(p, type->element), type->length);
    return name;
}

void use_function(Printer *p, const Type *owner, const char *name, const Type *first,
                  const Type *second) {
    GlslTypeId parameters[] = {first ? first->id : 0, second ? second->id : 0};
    if (p->uses)
        header_use_function(p->uses, owner ? owner->id : 0, name, parameters, !!first + !!second);
}

void use_constructor(Printer *p, const Type *type, const GlslTypeId *arguments, size_t count) {
    bool copies = count == 1 && arguments[0] == type->id;
    if (p->uses && !copies)
        header_use_function(p->uses, type->id, type->name, arguments, count);
}

/* The shortest text that reads back as the same number. */
static void print_floating(Printer *p, double value, bool single) {
    char text[40];
    if (!isfinite(value)) {
        const char *name = isnan(value) ? "GLSL_NAN" : "GLSL_INFINITY";
        if (p->uses)
            header_use_name(p->uses, name);
        put_format(p, single ? "%s%s" : "%sdouble(%s)", value < 0 ? "-" : "", name);
        return;
    }
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value)
            break;
    }
    put_format(p, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0", single ? "f" : "");
}

static void print_scalar(Printer *p, GlslScalar scalar, GlslValue value) {
    if (scalar >= SCALAR_FLOAT)
        print_floating(p, value.f, scalar == SCALAR_FLOAT);
    else if (scalar == SCALAR_BOOL)
        put(p, value.u ? "true" : "false");
    else if (scalar == SCALAR_UINT)
        put_format(p, "%uu", value.u);
    else
        put_format(p, value.i == INT32_MIN ? "int(%#x)" : "%d", value.i);
}

static void print_floating_literal(Printer *p, const Expr *e) {
    const char *text = e->token->text->text;
    bool single = e->type->scalar == SCALAR_FLOAT;
    size_t length = strcspn(text, "fFlL"), mantissa = strcspn(text, "eE");
    bool spells_zero = strcspn(text, "123456789") >= (mantissa < length ? mantissa : length);
    double value = e->value->f;
    if (!isfinite(value) || (value < (single ? FLT_MIN : DBL_MIN) && !spells_zero)) {
        print_floating(p, value, single);
        return;
    }
    put(p, "");
    buffer_append(&p->out, text, length);
    buffer_put(&p->out, strpbrk(text, ".eE") ? "" : ".0");
    buffer_put(&p->out, single ? "f" : "");
}

void print_literal(Printer *p, const Expr *e) {
    const char *text = e->token->text->text;
    char *end = NULL;
    if (is_floating(e->type))
        print_floating_literal(p, e);
    else if (!is_integer(e->type) || strtoull(text, &end, 0) != e->value->u ||
             strlen(end) != (e->type->scalar == SCALAR_UINT))
        print_scalar(p, e->type->scalar, *e->value);
    else if (e->type->scalar == SCALAR_INT && e->value->i < 0)
        put_format(p, "int(%s)", text);
    else
        put(p, text);
}

static void separate(Printer *p, uint64_t index) {
    if (!index)
        return;
    put(p, ", ");
    allow_break(p);
}

static void print_numeric(Printer *p, const Type *type, const GlslValue *value) {
    GlslTypeId arguments[16];
    put_format(p, "%s(", type_text(p, type));
    for (uint64_t i = 0; i < type->components; i++) {
        separate(p, i);
        print_scalar(p, type->scalar, value[i]);
        arguments[i] = glsl_type_id(type->scalar, 1, 1);
    }
    put(p, ")");
    use_constructor(p, type, arguments, type->components);
}

void print_value(Printer *p, const Type *type, const GlslValue *value, bool typed) {
    if (is_scalar(type)) {
        print_scalar(p, type->scalar, *value);
        return;
    }
    if (type->kind == TYPE_NUMERIC) {
        print_numeric(p, type, value);
        return;
    }
    put_format(p, "%s{", typed ? type_text(p, type) : "");
    unsigned count = type->kind == TYPE_ARRAY ? type->length : type->fields.count;
    for (unsigned i = 0; i < count; i++) {
        const Type *part = type->kind == TYPE_ARRAY ? type->element : type->fields.items[i]->type;
        separate(p, i);
        print_value(p, part, value, true);
        value += part->components;
    }
    put(p, "}");
}

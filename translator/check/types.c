/* Makes and takes apart types. */
#include "translator/check/types.h"

#include "compat-header/abi.h"
#include "translator/check/symbol.h"

#include <stdalign.h>
#include <string.h>

static size_t scalar_size(GlslScalar scalar) {
    return scalar == SCALAR_BOOL ? 1 : scalar == SCALAR_DOUBLE ? sizeof(double) : sizeof(float);
}

Types *types_new(Context *cx) {
    Types *types = NEW(cx, Types);
    types->cx = cx;
    types->error.name = "error";
    types->built_in = NEW_ARRAY(cx, Type, glsl_type_count);
    for (size_t id = 0; id < glsl_type_count; id++) {
        const GlslType *from = &glsl_types[id];
        Type *type = &types->built_in[id];
        type->has_sampler = from->shape != SHAPE_NONE;
        type->kind = type->has_sampler ? TYPE_SAMPLER : from->rows ? TYPE_NUMERIC : TYPE_VOID;
        type->name = from->name;
        type->id = (GlslTypeId)id;
        type->scalar = from->scalar;
        type->rows = from->rows;
        type->columns = from->columns;
        type->components = type->has_sampler ? 1 : type->rows * type->columns;
        type->scalars = type->kind == TYPE_NUMERIC ? 1U << type->scalar : 0;
        type->alignment = type->has_sampler ? alignof(GlslSampler) : scalar_size(type->scalar);
        type->end = type->has_sampler ? sizeof(GlslSampler) : type->components * type->alignment;
    }
    return types;
}

const Type *type_numeric(const Types *types, GlslScalar scalar, unsigned rows, unsigned columns) {
    return &types->built_in[glsl_type_id(scalar, rows, columns)];
}

/* The new dimension is the outermost, which GLSL writes first. */
static const char *array_name(Context *cx, const Type *element, uint32_t length) {
    int stem = (int)strcspn(element->name, "[");
    return format_text(cx, "%.*s[%.0u]%s", stem, element->name, length, element->name + stem);
}

const Type *type_array(Types *types, const Type *element, uint32_t length) {
    if (element->kind == TYPE_ERROR)
        return element;
    Type **link = &((Type *)element)->arrays;
    for (uint32_t bits = length; *link; link = &(*link)->other_lengths[bits & 1], bits >>= 1)
        if ((*link)->length == length)
            return *link;
    Type *type = NEW(types->cx, Type);
    *type = (Type){.kind = TYPE_ARRAY,
                   .name = array_name(types->cx, element, length),
                   .components = element->components * length,
                   .nesting = element->nesting + 1,
                   .has_sampler = element->has_sampler,
                   .has_array = true,
                   .scalars = element->scalars,
                   .end = type_size(element) * length,
                   .alignment = element->alignment,
                   .element = element,
                   .length = length};
    return *link = type;
}

void type_add_field(Context *cx, Type *type, Symbol *field) {
    PUSH(cx, type->fields, field);
    type->components += field->type->components;
    type->has_sampler |= field->type->has_sampler;
    type->has_array |= field->type->has_array;
    type->scalars |= field->type->scalars;
    type->end = type_align(field->type, type->end) + type_size(field->type);
    if (type->alignment < field->type->alignment)
        type->alignment = field->type->alignment;
    if (type->nesting <= field->type->nesting)
        type->nesting = field->type->nesting + 1;
}

uint64_t type_size(const Type *type) {
    return type_align(type, type->end);
}

uint64_t type_align(const Type *type, uint64_t offset) {
    return type->alignment ? (offset + type->alignment - 1) & ~(type->alignment - 1) : offset;
}

const Type *type_base(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

const Type *type_indexed(const Types *types, const Type *type) {
    if (is_matrix(type))
        return type_numeric(types, type->scalar, type->rows, 1);
    return is_vector(type) ? type_scalar(types, type->scalar) : type->element;
}

uint32_t type_index_count(const Type *type) {
    return type->kind == TYPE_ARRAY ? type->length : is_matrix(type) ? type->columns : type->rows;
}

uint64_t type_field_start(const Type *type, unsigned field) {
    uint64_t start = 0;
    for (unsigned i = 0; i < field; i++)
        start += type->fields.items[i]->type->components;
    return start;
}

bool type_is_unsized(const Type *type) {
    return type->kind == TYPE_ARRAY && (!type->length || type_is_unsized(type->element));
}

bool type_has_scalar(const Type *type, GlslScalar scalar) {
    return type->scalars >> scalar & 1;
}

/* GLSL's types. Each exists once in a translation, so pointers compare them. */
#ifndef G2C_CHECK_TYPES_H
#define G2C_CHECK_TYPES_H

#include "translator/syntax/ast.h"

typedef LIST(Symbol *) SymbolList;

typedef enum TypeKind {
    TYPE_ERROR, /* silences the messages that would follow from an earlier one */
    TYPE_VOID,
    TYPE_NUMERIC, /* a scalar, vector or matrix, of bools too */
    TYPE_SAMPLER,
    TYPE_STRUCT,
    TYPE_ARRAY,
} TypeKind;

struct Type {
    TypeKind kind;
    const char *name; /* as GLSL writes it */
    GlslTypeId id;    /* of a built-in type */
    GlslScalar scalar;
    unsigned rows, columns;
    uint64_t components; /* scalars in all; a sampler counts as one */
    unsigned nesting;    /* levels of arrays and structs */
    bool has_sampler, has_array;
    unsigned scalars; /* a bit for each GlslScalar in it */
    uint64_t end,
        alignment; /* in C++: the bytes up to the padding at its end; 0 in an empty type */

    const Type *element;
    uint32_t length; /* 0 until an initialiser gives it */

    Symbol *symbol; /* of a struct */
    SymbolList fields;

    /* The array types made from this one form a tree, which the bits of a length lead through. */
    Type *arrays, *other_lengths[2];
};

typedef struct Types {
    Context *cx;
    Type *built_in; /* by GlslTypeId */
    Type error;
} Types;

Types *types_new(Context *cx);
const Type *type_numeric(const Types *types, GlslScalar scalar, unsigned rows, unsigned columns);
const Type *type_array(Types *types, const Type *element, uint32_t length);
void type_add_field(Context *cx, Type *type, Symbol *field);

/* In bytes, as a C++ compiler lays it out. */
uint64_t type_size(const Type *type);

/* The first offset from the given one at which the type may start. */
uint64_t type_align(const Type *type, uint64_t offset);

/* The type without its array dimensions. */
const Type *type_base(const Type *type);

/* What indexing gives; NULL for a type that takes no index. */
const Type *type_indexed(const Types *types, const Type *type);
uint32_t type_index_count(const Type *type);

/* Where a field starts among the struct's components. */
uint64_t type_field_start(const Type *type, unsigned field);

/* Whether a dimension is still open. */
bool type_is_unsized(const Type *type);

/* Whether a numeric part of the type is of that scalar type. */
bool type_has_scalar(const Type *type, GlslScalar scalar);

static inline bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static inline const Type *type_scalar(const Types *types, GlslScalar scalar) {
    return type_numeric(types, scalar, 1, 1);
}

static inline const Type *type_with_scalar(const Types *types, const Type *type,
                                           GlslScalar scalar) {
    return type_numeric(types, scalar, type->rows, type->columns);
}

static inline bool is_scalar(const Type *type) {
    return type->kind == TYPE_NUMERIC && type->components == 1;
}

static inline bool is_vector(const Type *type) {
    return type->kind == TYPE_NUMERIC && type->rows > 1 && type->columns == 1;
}

static inline bool is_matrix(const Type *type) {
    return type->kind == TYPE_NUMERIC && type->columns > 1;
}

static inline bool is_scalar_of(const Type *type, GlslScalar scalar) {
    return is_scalar(type) && type->scalar == scalar;
}

static inline bool is_integer(const Type *type) {
    return type->kind == TYPE_NUMERIC &&
           (type->scalar == SCALAR_INT || type->scalar == SCALAR_UINT);
}

static inline bool is_floating(const Type *type) {
    return type->kind == TYPE_NUMERIC && type->scalar >= SCALAR_FLOAT;
}

#endif

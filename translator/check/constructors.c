/* Constructors and braced initialisers. */
#include "translator/check/checker.h"
#include "translator/check/constants.h"

static bool check_numeric_arguments(Checker *ck, Expr *e, const Type *type) {
    uint64_t given = 0;
    FOR_EACH (each, e->operands) {
        const Expr *argument = *each;
        const char *fault = NULL;
        if (argument->type->kind != TYPE_NUMERIC)
            fault = "cannot be part of";
        else if (given >= type->components)
            fault = "is left over in";
        else if (is_matrix(type) && is_matrix(argument->type) && e->operands.count > 1)
            fault = "must be the only argument of";
        if (fault) {
            error_at(ck, argument->span, "bad-constructor", "this '%s' %s '%s'",
                     argument->type->name, fault, type->name);
            return false;
        }
        given += argument->type->components;
    }
    if (e->operands.count == 1 && is_matrix(type) && is_matrix(operand(e, 0)->type))
        return require_feature(ck, FEATURE_MATRIX_FROM_MATRIX, e->span);
    if (given != 1 && given < type->components) {
        error_at(ck, e->span, "bad-constructor", "'%s' needs %u components, but is given %u",
                 type->name, (unsigned)type->components, (unsigned)given);
        return false;
    }
    return true;
}

static const Type *part_type(const Checker *ck, const Type *type, unsigned index) {
    if (type->kind != TYPE_STRUCT)
        return type_indexed(ck->types, type);
    return index < type->fields.count ? type->fields.items[index]->type : NULL;
}

/* One argument for each field, element, column or component. */
static bool check_parts(Checker *ck, Expr *e, const Type *type) {
    unsigned count = type->kind == TYPE_STRUCT ? type->fields.count : type_index_count(type);
    if (e->operands.count != count || !count) {
        error_at(ck, e->span, "bad-constructor", "'%s' needs %u values, but is given %u",
                 type->name, count, e->operands.count);
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        const Type *part = part_type(ck, type, i);
        if (part->kind == TYPE_ERROR)
            return false;
        if (!convert(ck, &e->operands.items[i], part)) {
            error_at(ck, operand(e, i)->span, "bad-constructor", "'%s' needs '%s' here, not '%s'",
                     type->name, part->name, operand(e, i)->type->name);
            return false;
        }
    }
    return true;
}

static bool fits_open_type(const Type *open, const Type *given) {
    if (open->kind != TYPE_ARRAY || given->kind != TYPE_ARRAY)
        return open == given;
    return (!open->length || open->length == given->length) &&
           fits_open_type(open->element, given->element);
}

/* Takes an array's open dimensions from its arguments. */
static const Type *sized_by_arguments(Checker *ck, const Expr *e, const Type *type) {
    if (!type_is_unsized(type) || !e->operands.count)
        return type;
    const Type *first = operand(e, 0)->type;
    const Type *element = fits_open_type(type->element, first) ? first : type->element;
    uint32_t length = type->length ? type->length : e->operands.count;
    return check_type_limits(ck, type_array(ck->types, element, length), e->span);
}

void check_constructor(Checker *ck, Expr *e, const Type *type) {
    e->kind = EXPR_CONSTRUCT;
    type = sized_by_arguments(ck, e, type);
    if (type->kind == TYPE_ERROR)
        return;
    if (type->kind == TYPE_VOID || type->has_sampler) {
        reject(ck, e, "bad-constructor", "'%s' cannot be constructed", type->name);
        return;
    }
    if (type->kind == TYPE_ARRAY)
        require_feature(ck, FEATURE_ARRAY_VALUES, e->span);
    if (type->kind == TYPE_NUMERIC ? check_numeric_arguments(ck, e, type)
                                   : check_parts(ck, e, type))
        e->type = type;
}

void check_initialiser_list(Checker *ck, Expr *e, const Type *type) {
    e->kind = EXPR_CONSTRUCT;
    e->type = &ck->types->error;
    if (type->kind == TYPE_ERROR || !require_feature(ck, FEATURE_INITIALISER_LISTS, e->span))
        return;
    if (!part_type(ck, type, 0)) {
        error_at(ck, e->span, "bad-initialiser", "'%s' takes no braced list", type->name);
        return;
    }
    for (unsigned i = 0; i < e->operands.count && part_type(ck, type, i); i++) {
        Expr *part = operand(e, i);
        if (part->kind == EXPR_LIST)
            check_initialiser_list(ck, part, part_type(ck, type, i));
        else
            check_expr(ck, part);
        if (failed(part))
            return;
    }
    type = sized_by_arguments(ck, e, type);
    if (type->kind != TYPE_ERROR && check_parts(ck, e, type)) {
        e->type = type;
        fold(ck->cx, e);
    }
}

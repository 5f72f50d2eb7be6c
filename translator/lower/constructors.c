/* Reduces GLSL's constructors to the few that the header has. */
#include "translator/lower/lowerer.h"

#include <math.h>

/* Every whole number up to here is a float. */
enum { EXACT_IN_FLOAT = 1 << 24 };

static bool is_number_literal(const Expr *e) {
    if (e->kind == EXPR_UNARY && e->op == OP_NEGATE)
        e = operand(e, 0);
    return e->kind == EXPR_LITERAL;
}

static bool converts_exactly(const Expr *e, GlslScalar to) {
    if (!e->value || !is_scalar(e->type))
        return false;
    double value = value_convert(*e->value, e->type->scalar, SCALAR_DOUBLE).f;
    return fabs(value) <= EXACT_IN_FLOAT && (to != SCALAR_UINT || value >= 0);
}

bool truncates_in_range(const Expr *e, GlslScalar to) {
    return e->value && is_scalar(e->type) && e->value->f < INT32_MAX &&
           e->value->f > (to == SCALAR_INT ? INT32_MIN : -1);
}

static Expr *lower_scalar_conversion(Expr *e) {
    Expr *from = operand(e, 0);
    GlslScalar to = e->type->scalar;
    from->parenthesised = false;
    if (!e->token && is_number_literal(from) && is_integer(from->type)) {
        e->kind = EXPR_VALUE;
        e->operands.count = 0;
        e->replaces = NULL;
    } else if (is_integer(e->type) && is_floating(from->type) && !truncates_in_range(from, to)) {
        e->kind = EXPR_HELPER;
        e->helper = to == SCALAR_INT ? HELPER_TO_INT : HELPER_TO_UINT;
    }
    return e;
}

Expr *lower_conversion(Lowerer *lw, Expr *e, GlslScalar scalar) {
    if (e->type->scalar == scalar)
        return e;
    Expr *converted = expr_convert(lw->cx, e, type_with_scalar(lw->types, e->type, scalar));
    return is_scalar(e->type) ? lower_scalar_conversion(converted) : converted;
}

/* C++ converts the 1 in vec3(1, 0, 0) itself. */
static Expr *as_argument(Lowerer *lw, Expr *e, GlslScalar scalar) {
    bool stays = is_number_literal(e) && e->type->scalar == SCALAR_INT && scalar != SCALAR_BOOL &&
                 converts_exactly(e, scalar);
    return stays ? e : lower_conversion(lw, e, scalar);
}

static Expr *column_of(Lowerer *lw, Expr *matrix, unsigned index) {
    return expr_make(lw->cx, EXPR_INDEX, type_indexed(lw->types, matrix->type), matrix,
                     expr_integer(lw->types, (int32_t)index));
}

/* Takes the arguments apart into pieces of at most `width` components. */
static void split_arguments(Lowerer *lw, Expr *e, unsigned width) {
    ExprList pieces = {0};
    uint64_t wanted = e->type->components;
    FOR_EACH (each, e->operands) {
        Expr *argument = *each;
        unsigned rows = argument->type->rows, step = width < rows ? width : rows;
        if (argument->type->components > step && wanted > step && argument->kind != EXPR_NAME)
            argument = spill(lw, argument, "parts");
        for (unsigned at = 0; rows && at / rows < argument->type->columns && wanted; at += step) {
            Expr *piece = at ? expr_clone(lw->cx, argument) : argument;
            unsigned count = step < wanted ? step : (unsigned)wanted;
            if (is_matrix(piece->type))
                piece = column_of(lw, piece, at / rows);
            PUSH(lw->cx, pieces, expr_components(lw->types, piece, at % rows, count));
            wanted -= count;
        }
    }
    e->operands = pieces;
}

static bool all_have_shape(const Expr *e, unsigned rows) {
    FOR_EACH (each, e->operands)
        if (is_matrix((*each)->type) || (*each)->type->rows != rows)
            return false;
    return true;
}

/* Whether the header has a constructor for arguments of these shapes. */
static bool has_constructor(const Expr *e) {
    const Type *type = e->type, *first = operand(e, 0)->type;
    if (e->operands.count == 1 && type->components == 4 && first->components == 4)
        return true;
    if (is_matrix(type))
        return (e->operands.count == 1 && !is_vector(first)) || all_have_shape(e, 1) ||
               all_have_shape(e, type->rows);
    uint64_t given = 0;
    FOR_EACH (each, e->operands) {
        if (is_matrix((*each)->type))
            return false;
        given += (*each)->type->components;
    }
    return given == 1 || given == type->components;
}

/* A constant has no place for temporaries. */
static bool needs_temporaries(const Expr *e) {
    bool has_matrix = is_matrix(e->type);
    FOR_EACH (each, e->operands)
        has_matrix |= is_matrix((*each)->type);
    return has_matrix;
}

Expr *lower_constructor(Lowerer *lw, Expr *e) {
    if (e->type->kind != TYPE_NUMERIC || !e->operands.count)
        return e;
    const Type *first = operand(e, 0)->type;
    bool mixed_matrix = is_matrix(first) && is_vector(e->type) && e->type->scalar < SCALAR_FLOAT;
    if (!has_constructor(e) || mixed_matrix) {
        if (e->value && needs_temporaries(e))
            return replace_by_value(lw, e);
        split_arguments(lw, e, is_matrix(e->type) ? 1 : 4);
        if (e->operands.count == 1 && operand(e, 0)->type == e->type)
            return operand(e, 0);
    }
    if (e->operands.count == 1) {
        first = operand(e, 0)->type;
        if (is_scalar(e->type))
            return lower_scalar_conversion(e);
        if (first->rows == e->type->rows && first->columns == e->type->columns)
            return e;
    }
    FOR_EACH (each, e->operands)
        *each = as_argument(lw, *each, e->type->scalar);
    return e;
}

/* Constant expressions. */
#ifndef G2C_CHECK_CONSTANTS_H
#define G2C_CHECK_CONSTANTS_H

#include "translator/check/types.h"

/* Gives a checked expression its value, if it is constant given its operands' values. */
void fold(Context *cx, Expr *e);

bool values_equal(const Type *type, const GlslValue *a, const GlslValue *b);
GlslValue value_convert(GlslValue value, GlslScalar from, GlslScalar to);

/* An int or a uint, widened. */
static inline int64_t value_integer(GlslValue value, GlslScalar scalar) {
    return scalar == SCALAR_INT ? (int64_t)value.i : (int64_t)value.u;
}

/* Of a constant. A scalar stands for all. */
static inline GlslValue component_of(const Expr *e, uint64_t index) {
    return e->value[is_scalar(e->type) ? 0 : index];
}

/* Whether the operation is linear algebra's product, not one component by component. */
static inline bool is_matrix_product(Operator op, const Type *left, const Type *right) {
    return op == OP_MUL && !is_scalar(left) && !is_scalar(right) &&
           (is_matrix(left) || is_matrix(right));
}

#endif

/* Operators and constructors, component by component. */
#include "translator/check/constants.h"
#include "translator/ir/build/reader.h"

Node **new_scalars(Reader *r, const Type *type) {
    return NEW_ARRAY(r->cx, Node *, type->components);
}

Node *divide(Builder *b, Node *x, Node *y, bool exact) {
    if (exact || x->type != SCALAR_FLOAT)
        return ir_binary(b, IR_DIV, x, y);
    return ir_binary(b, IR_QUOTIENT, x, ir_unary(b, IR_DIVISOR, y));
}

static Node *operate_on_scalars(Builder *b, Operator op, Node *x, Node *y, bool exact) {
    static const Opcode opcodes[] = {[OP_ADD] = IR_ADD,
                                     [OP_SUB] = IR_SUB,
                                     [OP_MUL] = IR_MUL,
                                     [OP_REM] = IR_REM,
                                     [OP_SHL] = IR_SHL,
                                     [OP_SHR] = IR_SHR,
                                     [OP_BIT_AND] = IR_AND,
                                     [OP_BIT_OR] = IR_OR,
                                     [OP_BIT_XOR] = IR_XOR,
                                     [OP_LESS] = IR_LESS,
                                     [OP_EQUAL] = IR_EQUAL,
                                     [OP_LESS_EQUAL] = IR_LESS_EQUAL,
                                     [OP_NOT_EQUAL] = IR_NOT_EQUAL};
    if (op == OP_DIV)
        return divide(b, x, y, exact);
    if (op == OP_GREATER || op == OP_GREATER_EQUAL)
        return ir_binary(b, op == OP_GREATER ? IR_LESS : IR_LESS_EQUAL, y, x);
    return ir_binary(b, opcodes[op], x, ir_convert(b, y, x->type));
}

/* A vector on the left is a matrix of one row. */
static Node **multiply_matrices(Reader *r, const Type *type, Numbers x, Numbers y) {
    Node **result = new_scalars(r, type);
    unsigned inner = y.type->rows, rows = (unsigned)x.type->components / inner;
    for (unsigned i = 0; i < type->components; i++)
        for (unsigned k = 0; k < inner; k++) {
            Node *term = ir_binary(&r->b, IR_MUL, x.scalars[k * rows + i % rows],
                                   y.scalars[i / rows * inner + k]);
            result[i] = k ? ir_binary(&r->b, IR_ADD, result[i], term) : term;
        }
    return result;
}

Node **operate(Reader *r, Operator op, const Type *type, Numbers x, Numbers y, bool exact) {
    if (is_matrix_product(op, x.type, y.type))
        return multiply_matrices(r, type, x, y);
    Node **result = new_scalars(r, type);
    for (unsigned i = 0; i < type->components; i++)
        result[i] = operate_on_scalars(&r->b, op, component(x, i), component(y, i), exact);
    /* What is left are the other components of a comparison of wholes. */
    for (uint64_t i = type->components; i < x.type->components; i++) {
        Node *part = operate_on_scalars(&r->b, op, x.scalars[i], y.scalars[i], exact);
        *result = ir_binary(&r->b, op == OP_EQUAL ? IR_AND : IR_OR, *result, part);
    }
    return result;
}

/* A matrix from one scalar, or from another matrix. */
static Node *diagonal_component(Reader *r, const Type *type, Numbers from, unsigned index) {
    unsigned column = index / type->rows, row = index % type->rows;
    if (is_scalar(from.type) ? row == column : row < from.type->rows && column < from.type->columns)
        return component(from, column * from.type->rows + row);
    return ir_number(r->b.module, type->scalar, row == column);
}

Node **construct(Reader *r, const Type *type, const Numbers *arguments, unsigned count) {
    Node **result = new_scalars(r, type);
    bool diagonal = is_matrix(type) && count == 1 && !is_vector(arguments->type);
    for (unsigned i = 0, taken = 0; i < type->components; i++, taken++) {
        if (count > 1 && taken == arguments->type->components) {
            arguments++;
            taken = 0;
        }
        Node *scalar =
            diagonal ? diagonal_component(r, type, *arguments, i) : component(*arguments, taken);
        result[i] = ir_convert(&r->b, scalar, type->scalar);
    }
    return result;
}

/* Defines the built-ins over the scalar operations, rounding for rounding as the header does. Those
 * that no pass could make use of stay calls into the header. */
#include "translator/ir/build/reader.h"

#include <math.h>

typedef struct Call {
    Reader *r;
    Builder *b;
    bool exact; /* lowering wants IEEE's quotient or root */
    const Type *type;
    Numbers x, y, z;
} Call;

static Node *number(const Call *c, double value) {
    return ir_number(c->b->module, c->x.type->scalar, value);
}

static Node *add(const Call *c, Node *x, Node *y) {
    return ir_binary(c->b, IR_ADD, x, y);
}

static Node *sub(const Call *c, Node *x, Node *y) {
    return ir_binary(c->b, IR_SUB, x, y);
}

static Node *mul(const Call *c, Node *x, Node *y) {
    return ir_binary(c->b, IR_MUL, x, y);
}

static Node *is_negative(const Call *c, Node *x) {
    return ir_binary(c->b, IR_LESS, x, number(c, 0));
}

/* ---- Component by component ---- */

static Node *sign(const Call *c, Node *x) {
    Node *positive = ir_convert(c->b, ir_binary(c->b, IR_LESS, number(c, 0), x), x->type);
    return sub(c, positive, ir_convert(c->b, is_negative(c, x), x->type));
}

static Node *modulo(const Call *c, Node *x, Node *y) {
    Node *never_zero = y->type == SCALAR_FLOAT ? add(c, y, number(c, 1e-30)) : y;
    return sub(c, x, mul(c, y, ir_unary(c->b, IR_FLOOR, divide(c->b, x, never_zero, c->exact))));
}

static Node *smoothstep(const Call *c, Node *low, Node *high, Node *x) {
    Node *past = sub(c, x, low);
    Node *t = ir_unary(c->b, IR_SATURATE, divide(c->b, past, sub(c, high, low), false));
    Node *square = mul(c, t, t);
    return mul(c, square, sub(c, number(c, 3), mul(c, t, number(c, 2))));
}

/* IR_CONSTANT for a function that is no single operation. */
static Opcode opcode_of(BuiltinCode code) {
    static const Opcode opcodes[] = {[BUILTIN_sin] = IR_SIN,
                                     [BUILTIN_cos] = IR_COS,
                                     [BUILTIN_tan] = IR_TAN,
                                     [BUILTIN_asin] = IR_ASIN,
                                     [BUILTIN_acos] = IR_ACOS,
                                     [BUILTIN_sinh] = IR_SINH,
                                     [BUILTIN_cosh] = IR_COSH,
                                     [BUILTIN_tanh] = IR_TANH,
                                     [BUILTIN_asinh] = IR_ASINH,
                                     [BUILTIN_acosh] = IR_ACOSH,
                                     [BUILTIN_atanh] = IR_ATANH,
                                     [BUILTIN_pow] = IR_POW,
                                     [BUILTIN_exp] = IR_EXP,
                                     [BUILTIN_exp2] = IR_EXP2,
                                     [BUILTIN_log] = IR_LOG,
                                     [BUILTIN_log2] = IR_LOG2,
                                     [BUILTIN_inversesqrt] = IR_INVERSESQRT,
                                     [BUILTIN_abs] = IR_ABS,
                                     [BUILTIN_floor] = IR_FLOOR,
                                     [BUILTIN_ceil] = IR_CEIL,
                                     [BUILTIN_trunc] = IR_TRUNC,
                                     [BUILTIN_round] = IR_ROUND,
                                     [BUILTIN_roundEven] = IR_ROUND,
                                     [BUILTIN_min] = IR_MIN,
                                     [BUILTIN_max] = IR_MAX,
                                     [BUILTIN_floatBitsToInt] = IR_BIT_CAST,
                                     [BUILTIN_floatBitsToUint] = IR_BIT_CAST,
                                     [BUILTIN_intBitsToFloat] = IR_BIT_CAST,
                                     [BUILTIN_uintBitsToFloat] = IR_BIT_CAST,
                                     [BUILTIN_fma] = IR_FMA,
                                     [BUILTIN_matrixCompMult] = IR_MUL,
                                     [BUILTIN_lessThan] = IR_LESS,
                                     [BUILTIN_lessThanEqual] = IR_LESS_EQUAL,
                                     [BUILTIN_equal] = IR_EQUAL,
                                     [BUILTIN_notEqual] = IR_NOT_EQUAL,
                                     [BUILTIN_not] = IR_NOT};
    return code < COUNT_OF(opcodes) ? opcodes[code] : IR_CONSTANT;
}

/* NULL for a function of another kind. */
static Node *each_component(const Call *c, const BuiltinOverload *overload, unsigned i) {
    Builder *b = c->b;
    Node *x = component(c->x, i), *y = component(c->y, i), *z = component(c->z, i);
    if (opcode_of(overload->code))
        return ir_operation(b, opcode_of(overload->code), c->type->scalar, (Node *[]){x, y, z},
                            overload->parameter_count);
    switch (overload->code) {
    case BUILTIN_radians: return mul(c, x, number(c, M_PI / 180));
    case BUILTIN_degrees: return mul(c, x, number(c, 180 / M_PI));
    case BUILTIN_atan:
        return overload->parameter_count == 1 ? ir_unary(b, IR_ATAN, x)
                                              : ir_binary(b, IR_ATAN2, x, y);
    case BUILTIN_sqrt: return ir_unary(b, c->exact ? IR_EXACT_SQRT : IR_SQRT, x);
    case BUILTIN_sign: return sign(c, x);
    case BUILTIN_fract: return ir_binary(b, IR_FRACT, x, ir_unary(b, IR_FLOOR, x));
    case BUILTIN_mod: return modulo(c, x, y);
    case BUILTIN_clamp: return ir_binary(b, IR_MIN, ir_binary(b, IR_MAX, x, y), z);
    case BUILTIN_mix:
        return z->type == SCALAR_BOOL ? ir_select(b, z, y, x) : add(c, x, mul(c, sub(c, y, x), z));
    case BUILTIN_step: return ir_convert(b, ir_binary(b, IR_LESS_EQUAL, x, y), x->type);
    case BUILTIN_smoothstep: return smoothstep(c, x, y, z);
    case BUILTIN_isnan: return ir_binary(b, IR_NOT_EQUAL, x, x);
    case BUILTIN_isinf: return ir_binary(b, IR_EQUAL, ir_unary(b, IR_ABS, x), number(c, INFINITY));
    case BUILTIN_greaterThan: return ir_binary(b, IR_LESS, y, x);
    case BUILTIN_greaterThanEqual: return ir_binary(b, IR_LESS_EQUAL, y, x);
    case BUILTIN_interpolateAtCentroid:
    case BUILTIN_interpolateAtSample: return x;
    default: return NULL;
    }
}

/* ---- Whole vectors and matrices ---- */

static Node *dot(const Call *c, Node *const *x, Node *const *y) {
    bool rounded = c->x.type->rows > 1 && c->x.type->scalar == SCALAR_FLOAT;
    Node *sum = ir_binary(c->b, rounded ? IR_ROUNDED_MUL : IR_MUL, x[0], y[0]);
    for (unsigned i = 1; i < c->x.type->rows; i++)
        sum = add(c, sum, mul(c, x[i], y[i]));
    return sum;
}

static Node *length(const Call *c, Node *const *x) {
    return c->x.type->rows == 1 ? ir_unary(c->b, IR_ABS, *x)
                                : ir_unary(c->b, IR_SQRT, dot(c, x, x));
}

static Node *distance(const Call *c) {
    return length(c, operate(c->r, OP_SUB, c->x.type, c->x, c->y, false));
}

static void normalize(const Call *c, Node **result) {
    Node **x = c->x.scalars;
    Node *scale = c->type->rows > 1 ? ir_unary(c->b, IR_INVERSESQRT, dot(c, x, x)) : NULL;
    for (unsigned i = 0; i < c->type->rows; i++)
        result[i] = scale ? mul(c, x[i], scale) : sign(c, x[i]);
}

static void cross(const Call *c, Node **result) {
    for (unsigned i = 0; i < 3; i++) {
        unsigned next = (i + 1) % 3, last = (i + 2) % 3;
        Node *forward = mul(c, c->x.scalars[next], c->y.scalars[last]);
        result[i] = sub(c, forward, mul(c, c->y.scalars[next], c->x.scalars[last]));
    }
}

static void faceforward(const Call *c, Node **result) {
    Node *faces = is_negative(c, dot(c, c->z.scalars, c->y.scalars));
    for (unsigned i = 0; i < c->type->rows; i++)
        result[i] =
            ir_select(c->b, faces, c->x.scalars[i], ir_unary(c->b, IR_NEG, c->x.scalars[i]));
}

static void reflect(const Call *c, Node **result) {
    Node *twice = mul(c, dot(c, c->y.scalars, c->x.scalars), number(c, 2));
    for (unsigned i = 0; i < c->type->rows; i++)
        result[i] = sub(c, c->x.scalars[i], mul(c, c->y.scalars[i], twice));
}

static void refract(const Call *c, Node **result) {
    Node *eta = *c->z.scalars, *cosine = dot(c, c->y.scalars, c->x.scalars);
    Node *eta_squared = mul(c, eta, eta);
    Node *k =
        sub(c, number(c, 1), mul(c, eta_squared, sub(c, number(c, 1), mul(c, cosine, cosine))));
    Node *straight = mul(c, eta, cosine), *along = add(c, straight, ir_unary(c->b, IR_SQRT, k));
    Node *reflects = is_negative(c, k);
    for (unsigned i = 0; i < c->type->rows; i++) {
        Node *scaled = mul(c, c->x.scalars[i], eta);
        result[i] =
            ir_select(c->b, reflects, number(c, 0), sub(c, scaled, mul(c, c->y.scalars[i], along)));
    }
}

static Node *reduce(const Call *c, Opcode op) {
    Node *result = *c->x.scalars;
    for (unsigned i = 1; i < c->x.type->rows; i++)
        result = ir_binary(c->b, op, result, c->x.scalars[i]);
    return result;
}

/* Returns false for a function of another kind. */
static bool whole(const Call *c, BuiltinCode code, Node **result) {
    unsigned rows = c->type->rows;
    switch (code) {
    case BUILTIN_length: *result = length(c, c->x.scalars); return true;
    case BUILTIN_distance: *result = distance(c); return true;
    case BUILTIN_dot: *result = dot(c, c->x.scalars, c->y.scalars); return true;
    case BUILTIN_any: *result = reduce(c, IR_OR); return true;
    case BUILTIN_all: *result = reduce(c, IR_AND); return true;
    case BUILTIN_cross: cross(c, result); return true;
    case BUILTIN_normalize: normalize(c, result); return true;
    case BUILTIN_faceforward: faceforward(c, result); return true;
    case BUILTIN_reflect: reflect(c, result); return true;
    case BUILTIN_refract: refract(c, result); return true;
    case BUILTIN_outerProduct:
        for (unsigned i = 0; i < c->type->components; i++)
            result[i] = mul(c, c->x.scalars[i % rows], c->y.scalars[i / rows]);
        return true;
    case BUILTIN_transpose:
        for (unsigned i = 0; i < c->type->components; i++)
            result[i] = c->x.scalars[i % rows * c->type->columns + i / rows];
        return true;
    default: return false;
    }
}

/* ---- The rest ---- */

/* Its operands are the scalars of the arguments, and its results those of the result and then of
 * the `out` parameters. */
static Node **call_header(Reader *r, const Expr *e, const Numbers *given, const Target *targets) {
    Node *call = ir_add_compound(&r->b, IR_BUILTIN, NULL, 0);
    call->compound->overload = e->builtin.overload;
    call->compound->reach = expr_facts(r->lowered, e)->reach;
    for (unsigned i = 0; i < e->type->components; i++)
        ir_add_result(r->b.module, call, e->type->scalar);
    for (unsigned i = 0; i < e->operands.count; i++) {
        const Type *type = operand(e, i)->type;
        if (given[i].scalars) {
            ir_add_operands(r->b.module, call, given[i].scalars, type->components);
            continue;
        }
        Node **written = new_scalars(r, type);
        for (unsigned k = 0; k < type->components; k++)
            written[k] = ir_add_result(r->b.module, call, type->scalar);
        store_target(r, &targets[i], written);
    }
    return call->compound->results.items;
}

/* Of an argument that may be an array of vectors. */
static Node **read_argument(Reader *r, const Expr *e) {
    if (e->type->kind != TYPE_ARRAY)
        return read_scalars(r, e);
    Place array = read_place(r, e);
    Node **scalars = new_scalars(r, e->type);
    unsigned size = e->type->element->components;
    for (unsigned i = 0; i < e->type->length; i++)
        memcpy((void *)(scalars + i * size),
               (void *)load(r, element_place(r, array, whole_number(r, i))),
               size * sizeof *scalars);
    return scalars;
}

Node **read_builtin(Reader *r, const Expr *e) {
    const BuiltinOverload *overload = e->builtin.overload;
    unsigned count = e->operands.count;
    Numbers *given = NEW_ARRAY(r->cx, Numbers, count);
    Target *targets = overload->parameters[count - 1].out ? NEW_ARRAY(r->cx, Target, count) : NULL;
    for (unsigned i = 0; i < count; i++)
        if (targets && overload->parameters[i].out)
            targets[i] = read_target(r, operand(e, i));
        else
            given[i] = (Numbers){operand(e, i)->type, read_argument(r, operand(e, i))};
    r->b.at = e->token ? e->token : r->b.at;
    if (targets || overload->code == BUILTIN_SAMPLING)
        return call_header(r, e, given, targets);

    Call c = {r,
              &r->b,
              expr_facts(r->lowered, e)->exact,
              e->type,
              given[0],
              given[count > 1],
              given[count - 1]};
    Node **result = new_scalars(r, e->type);
    if (whole(&c, overload->code, result))
        return result;
    for (unsigned i = 0; i < e->type->components; i++) {
        result[i] = each_component(&c, overload, i);
        if (!result[i])
            return call_header(r, e, given, targets);
    }
    return result;
}

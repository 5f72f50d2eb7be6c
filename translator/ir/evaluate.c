/* What each pure operation gives. */
#include "translator/ir/ir.h"

#include <math.h>
#include <strings.h>

double scalar_as_double(Scalar value, GlslScalar type) {
    if (ir_is_real(type))
        return type == SCALAR_FLOAT ? value.f : value.d;
    return type == SCALAR_INT ? (double)value.i : (double)value.u;
}

Scalar scalar_from_double(double value, GlslScalar type) {
    Scalar result = {0};
    switch (type) {
    case SCALAR_BOOL: result.u = value != 0; break;
    case SCALAR_INT:
        result.i = isnan(value) ? 0 : (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
        break;
    case SCALAR_UINT: result.u = (uint32_t)fmin(fmax(value, 0), UINT32_MAX); break;
    case SCALAR_FLOAT: result.f = (float)value; break;
    case SCALAR_DOUBLE: result.d = value; break;
    }
    return result;
}

Scalar scalar_from_checker(GlslValue value, GlslScalar type) {
    return ir_is_real(type) ? scalar_from_double(value.f, type) : (Scalar){.bits = value.u};
}

/* Rounding a double's sum, product, quotient or root again gives the float's. */
static double real_operation(Opcode op, double x, double y) {
    switch (op) {
    case IR_ADD: return x + y;
    case IR_SUB:
    case IR_FRACT: return x - y;
    case IR_MUL:
    case IR_ROUNDED_MUL: return x * y;
    case IR_DIV:
    case IR_QUOTIENT: return x / y;
    case IR_NEG: return -x;
    case IR_ABS: return fabs(x);
    case IR_MIN: return fmin(x, y);
    case IR_MAX: return fmax(x, y);
    case IR_SATURATE: return x > 1 ? 1 : x > 0 ? x : 0;
    case IR_FLOOR:
    case IR_FLOOR_FMA: return floor(x);
    case IR_CEIL: return ceil(x);
    case IR_TRUNC: return trunc(x);
    case IR_ROUND: return rint(x);
    case IR_SQRT:
    case IR_EXACT_SQRT: return sqrt(x);
    case IR_INVERSESQRT: return 1 / sqrt(x);
    case IR_EXP2: return exp2(x);
    case IR_LOG2: return log2(x);
    case IR_EXP: return exp(x);
    case IR_LOG: return log(x);
    case IR_POW: return pow(x, y);
    case IR_SIN: return sin(x);
    case IR_COS: return cos(x);
    case IR_TAN: return tan(x);
    case IR_ASIN: return asin(x);
    case IR_ACOS: return acos(x);
    case IR_ATAN: return atan(x);
    case IR_ATAN2: return atan2(x, y + 0.0);
    case IR_SINH: return sinh(x);
    case IR_COSH: return cosh(x);
    case IR_TANH: return tanh(x);
    case IR_ASINH: return asinh(x);
    case IR_ACOSH: return acosh(x);
    case IR_ATANH: return atanh(x);
    default: return x; /* a divisor */
    }
}

static uint32_t integer_operation(Opcode op, GlslScalar type, Scalar x, Scalar y) {
    int64_t a = (int64_t)scalar_as_double(x, type), b = (int64_t)scalar_as_double(y, type);
    switch (op) {
    case IR_ADD: return x.u + y.u;
    case IR_SUB: return x.u - y.u;
    case IR_MUL: return x.u * y.u;
    case IR_DIV: return b ? (uint32_t)(a / b) : UINT32_MAX;
    case IR_REM: return b ? x.u % y.u : UINT32_MAX;
    case IR_NEG: return 0 - x.u;
    case IR_ABS: return a < 0 ? 0 - x.u : x.u;
    case IR_MIN: return b < a ? y.u : x.u;
    case IR_MAX: return b > a ? y.u : x.u;
    case IR_SHL: return x.u << (y.u & 31);
    case IR_SHR: return (uint32_t)(a >> (y.u & 31));
    case IR_AND: return x.u & y.u;
    case IR_OR: return x.u | y.u;
    case IR_XOR: return x.u ^ y.u;
    case IR_FIND_LSB: return (uint32_t)(ffs(x.i) - 1);
    default: return type == SCALAR_BOOL ? !x.u : ~x.u;
    }
}

static Scalar convert(Scalar value, GlslScalar from, GlslScalar to) {
    bool keeps_bits = !ir_is_real(from) && !ir_is_real(to) && to != SCALAR_BOOL;
    return keeps_bits ? value : scalar_from_double(scalar_as_double(value, from), to);
}

static Scalar fused(GlslScalar type, const Scalar *v) {
    return scalar_from_double(
        type == SCALAR_FLOAT ? fmaf(v[0].f, v[1].f, v[2].f) : fma(v[0].d, v[1].d, v[2].d), type);
}

static double constant_power(float x, float y) {
    if (!is_whole_up_to(y, LARGEST_SIGNED_EXPONENT))
        return real_operation(IR_POW, x, y);
    float product = 1;
    for (unsigned bits = (unsigned)y; bits; bits >>= 1, x *= x)
        product = bits & 1 ? product * x : product;
    return product;
}

Scalar ir_evaluate(Opcode op, GlslScalar type, Node *const *operands, const Scalar *values) {
    GlslScalar given = operands[0]->type;
    double x = scalar_as_double(values[0], given), y = scalar_as_double(values[1], given);
    switch (op) {
    case IR_LESS: return (Scalar){.bits = x < y};
    case IR_LESS_EQUAL: return (Scalar){.bits = x <= y};
    case IR_EQUAL: return (Scalar){.bits = x == y};
    case IR_NOT_EQUAL: return (Scalar){.bits = x != y};
    case IR_SELECT: return values[values[0].u ? 1 : 2];
    case IR_CONVERT: return convert(values[0], given, type);
    case IR_BIT_CAST: return values[0];
    case IR_POW_CONST: return scalar_from_double(constant_power(values[0].f, values[1].f), type);
    case IR_FMA: return fused(type, values);
    default:
        if (ir_is_real(type))
            return scalar_from_double(real_operation(op, x, y), type);
        return (Scalar){.bits = integer_operation(op, type, values[0], values[1])};
    }
}

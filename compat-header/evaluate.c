/* The built-ins in plain C and double precision, straight from the specification's formulas. This
 * is the reference for the header, so the two share nothing. */
#include "compat-header/builtins.h"

#include <math.h>
#include <string.h>

enum { MAX_COMPONENTS = 16, MAX_INPUTS = 4 };

/* A double holds every int, uint and bool exactly, so all values are doubles here. */
typedef struct Call {
    BuiltinCode code;
    bool strict; /* what the specification leaves undefined is NaN */
    size_t count;
    const GlslType *types[MAX_INPUTS];
    double in[MAX_INPUTS][MAX_COMPONENTS];
    double out[3][MAX_COMPONENTS]; /* the result, then the out parameters */
} Call;

static bool is(const Call *call, BuiltinCode code) {
    return call->code == code;
}

static unsigned component_count(const GlslType *type) {
    return type->rows * type->columns;
}

static uint32_t bits_of(double whole) {
    return (uint32_t)(int64_t)whole;
}

/* ---- One argument ---- */

static double radians(double x) {
    return x * (M_PI / 180);
}

static double degrees(double x) {
    return x * (180 / M_PI);
}

static double inversesqrt(double x) {
    return 1 / sqrt(x);
}

static double sign(double x) {
    return (x > 0) - (x < 0);
}

static double fract(double x) {
    return x - floor(x);
}

static bool unary(const Call *call, double x, double *result) {
    static const struct {
        BuiltinCode code;
        double (*function)(double);
    } functions[] = {
        {BUILTIN_radians, radians}, {BUILTIN_degrees, degrees},
        {BUILTIN_sin, sin},         {BUILTIN_cos, cos},
        {BUILTIN_tan, tan},         {BUILTIN_asin, asin},
        {BUILTIN_acos, acos},       {BUILTIN_atan, atan},
        {BUILTIN_sinh, sinh},       {BUILTIN_cosh, cosh},
        {BUILTIN_tanh, tanh},       {BUILTIN_asinh, asinh},
        {BUILTIN_acosh, acosh},     {BUILTIN_atanh, atanh},
        {BUILTIN_exp, exp},         {BUILTIN_exp2, exp2},
        {BUILTIN_log, log},         {BUILTIN_log2, log2},
        {BUILTIN_sqrt, sqrt},       {BUILTIN_inversesqrt, inversesqrt},
        {BUILTIN_abs, fabs},        {BUILTIN_sign, sign},
        {BUILTIN_floor, floor},     {BUILTIN_ceil, ceil},
        {BUILTIN_trunc, trunc},     {BUILTIN_round, rint},
        {BUILTIN_roundEven, rint},  {BUILTIN_fract, fract},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (is(call, functions[i].code)) {
            *result = functions[i].function(x);
            return true;
        }
    return false;
}

/* ---- Component by component: a, b, c and d are the arguments, out[] the results ---- */

static double clamp(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

/* Where the specification gives no result, but GL drivers give a constant a number. */
static bool is_undefined(const Call *call, double a, double b) {
    if (is(call, BUILTIN_pow))
        return a < 0 || (a == 0 && b <= 0);
    if (is(call, BUILTIN_log) || is(call, BUILTIN_log2) || is(call, BUILTIN_inversesqrt))
        return a == 0;
    if (is(call, BUILTIN_atan))
        return call->count == 2 && a == 0 && b == 0;
    return is(call, BUILTIN_atanh) ? fabs(a) == 1 : is(call, BUILTIN_mod) && b == 0;
}

static bool arithmetic(const Call *call, double a, double b, double c, double *out) {
    if (call->strict && is_undefined(call, a, b)) {
        *out = NAN;
    } else if (is(call, BUILTIN_atan) && call->count == 2) {
        *out = atan2(a, b + 0.0);
    } else if (is(call, BUILTIN_pow)) {
        *out = pow(a, b);
    } else if (is(call, BUILTIN_mod)) {
        *out = b == 0 ? a : a - b * floor(a / b);
    } else if (is(call, BUILTIN_min) || is(call, BUILTIN_max)) {
        *out = is(call, BUILTIN_min) ? fmin(a, b) : fmax(a, b);
    } else if (is(call, BUILTIN_clamp)) {
        *out = clamp(a, b, c);
    } else if (is(call, BUILTIN_mix)) {
        *out = call->types[2]->scalar == SCALAR_BOOL ? (c ? b : a) : a * (1 - c) + b * c;
    } else if (is(call, BUILTIN_smoothstep)) {
        double t = clamp((c - a) / (b - a), 0, 1);
        *out = t * t * (3 - 2 * t);
    } else if (is(call, BUILTIN_fma)) {
        *out = fma(a, b, c);
    } else if (is(call, BUILTIN_ldexp)) {
        *out = ldexp(a, (int)b);
    } else if (is(call, BUILTIN_matrixCompMult)) {
        *out = a * b;
    } else if (is(call, BUILTIN_modf)) {
        *out = modf(a, &out[1]);
    } else if (is(call, BUILTIN_frexp)) {
        int exponent = 0;
        *out = frexp(a, &exponent);
        out[1] = exponent;
    } else {
        return unary(call, a, out);
    }
    return true;
}

static bool comparison(const Call *call, double a, double b, double *out) {
    const struct {
        BuiltinCode code;
        bool value;
    } results[] = {
        {BUILTIN_lessThan, a < b},    {BUILTIN_lessThanEqual, a <= b},
        {BUILTIN_greaterThan, a > b}, {BUILTIN_greaterThanEqual, a >= b},
        {BUILTIN_equal, a == b},      {BUILTIN_notEqual, a != b},
        {BUILTIN_step, b >= a},       {BUILTIN_not, a == 0},
        {BUILTIN_isnan, isnan(a)},    {BUILTIN_isinf, isinf(a)},
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        if (is(call, results[i].code)) {
            *out = results[i].value;
            return true;
        }
    return false;
}

static bool bit_scan(const Call *call, double a, double *out) {
    double count = 0, lowest = -1, highest = -1, reversed = 0;
    for (int bit = 0; bit < 32; bit++) {
        bool set = bits_of(a) >> bit & 1;
        count += set;
        reversed = 2 * reversed + set;
        lowest = set && lowest < 0 ? bit : lowest;
        highest = set != (a < 0) ? bit : highest;
    }
    if (is(call, BUILTIN_bitCount) || is(call, BUILTIN_bitfieldReverse))
        *out = is(call, BUILTIN_bitCount) ? count : reversed;
    else if (is(call, BUILTIN_findLSB) || is(call, BUILTIN_findMSB))
        *out = is(call, BUILTIN_findLSB) ? lowest : highest;
    else
        return false;
    return true;
}

/* The `bits` bits from `offset` on, as an unsigned number. */
static double field(double whole, double offset, double bits) {
    bool defined = offset >= 0 && bits >= 0 && offset + bits <= 32;
    return defined ? fmod(floor(bits_of(whole) / exp2(offset)), exp2(bits)) : NAN;
}

static double sign_extended(double value, double bits) {
    return value >= exp2(bits - 1) ? value - exp2(bits) : value;
}

static bool integer(const Call *call, double a, double b, double c, double d, double *out) {
    if (is(call, BUILTIN_bitfieldExtract)) {
        *out = field(a, b, c);
        if (call->types[0]->scalar == SCALAR_INT)
            *out = sign_extended(*out, c);
    } else if (is(call, BUILTIN_bitfieldInsert)) {
        *out = bits_of(a) + (field(b, 0, d) - field(a, c, d)) * exp2(c);
    } else if (is(call, BUILTIN_uaddCarry)) {
        *out = a + b;
        out[1] = a + b > UINT32_MAX;
    } else if (is(call, BUILTIN_usubBorrow)) {
        *out = a - b;
        out[1] = a < b;
    } else if (is(call, BUILTIN_umulExtended) || is(call, BUILTIN_imulExtended)) {
        uint64_t product = (uint64_t)(int64_t)a * (uint64_t)(int64_t)b;
        out[1] = (uint32_t)(product >> 32);
        out[2] = (uint32_t)product;
    } else {
        return bit_scan(call, a, out);
    }
    return true;
}

static bool bit_cast(const Call *call, double a, double *out) {
    union {
        float real;
        uint32_t bits;
    } value;
    if (is(call, BUILTIN_floatBitsToInt) || is(call, BUILTIN_floatBitsToUint)) {
        value.real = (float)a;
        *out = value.bits;
    } else if (is(call, BUILTIN_intBitsToFloat) || is(call, BUILTIN_uintBitsToFloat)) {
        value.bits = bits_of(a);
        *out = value.real;
    } else {
        return false;
    }
    return true;
}

static bool componentwise(Call *call, unsigned size) {
    bool whole = call->types[0]->scalar == SCALAR_INT || call->types[0]->scalar == SCALAR_UINT;
    for (unsigned i = 0; i < size; i++) {
        double in[MAX_INPUTS] = {0}, out[3] = {0};
        for (size_t n = 0; n < call->count; n++)
            in[n] = call->in[n][component_count(call->types[n]) > 1 ? i : 0];
        if (!arithmetic(call, in[0], in[1], in[2], out) && !comparison(call, in[0], in[1], out) &&
            !bit_cast(call, in[0], out) &&
            !(whole && integer(call, in[0], in[1], in[2], in[3], out)))
            return false;
        for (size_t n = 0; n < 3; n++)
            call->out[n][i] = out[n];
    }
    return true;
}

/* ---- Vectors and matrices ---- */

static double dot(const double *a, const double *b, unsigned size) {
    double sum = 0;
    for (unsigned i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static bool geometry(Call *call) {
    const double *a = call->in[0], *b = call->in[1], *c = call->in[2];
    unsigned size = call->types[0]->rows;
    double *out = call->out[0], of_a = 0, of_b = 0; /* most results are a mixture of a and b */
    if (is(call, BUILTIN_length) || is(call, BUILTIN_distance)) {
        for (unsigned i = 0; i < size; i++)
            *out = hypot(*out, a[i] - b[i]);
    } else if (is(call, BUILTIN_dot)) {
        *out = dot(a, b, size);
    } else if (is(call, BUILTIN_any) || is(call, BUILTIN_all)) {
        *out = dot(a, a, size) >= (is(call, BUILTIN_any) ? 1 : size);
    } else if (is(call, BUILTIN_cross)) {
        for (unsigned i = 0; i < 3; i++)
            out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - b[(i + 1) % 3] * a[(i + 2) % 3];
    } else {
        if (is(call, BUILTIN_normalize)) {
            of_a = 1 / sqrt(dot(a, a, size));
        } else if (is(call, BUILTIN_faceforward)) {
            of_a = dot(c, b, size) < 0 ? 1 : -1;
        } else if (is(call, BUILTIN_reflect)) {
            of_a = 1;
            of_b = -2 * dot(a, b, size);
        } else if (is(call, BUILTIN_refract)) {
            double cosine = dot(a, b, size), k = 1 - *c * *c * (1 - cosine * cosine);
            of_a = k < 0 ? 0 : *c;
            of_b = k < 0 ? 0 : -(*c * cosine + sqrt(k));
        } else {
            return false;
        }
        for (unsigned i = 0; i < size; i++)
            out[i] = of_a * a[i] + (of_b == 0 ? 0 : of_b * b[i]);
    }
    return true;
}

static double determinant(const double *m, unsigned size);

static double cofactor(const double *m, unsigned size, unsigned column, unsigned row) {
    double minor[MAX_COMPONENTS] = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < size * size; i++)
        if (i / size != column && i % size != row)
            minor[count++] = m[i];
    return ((column + row) % 2 ? -1 : 1) * determinant(minor, size - 1);
}

static double determinant(const double *m, unsigned size) {
    double sum = size == 0;
    for (unsigned row = 0; row < size; row++)
        sum += m[row] * cofactor(m, size, 0, row);
    return sum;
}

static bool matrix(Call *call, const GlslType *result) {
    const double *a = call->in[0], *b = call->in[1];
    unsigned rows = call->types[0]->rows;
    for (unsigned i = 0; i < component_count(result); i++) {
        unsigned column = i / result->rows, row = i % result->rows;
        if (is(call, BUILTIN_outerProduct))
            call->out[0][i] = a[row] * b[column];
        else if (is(call, BUILTIN_transpose))
            call->out[0][i] = a[row * rows + column];
        else if (is(call, BUILTIN_determinant))
            call->out[0][i] = determinant(a, rows);
        else if (is(call, BUILTIN_inverse))
            call->out[0][i] =
                determinant(a, rows) ? cofactor(a, rows, row, column) / determinant(a, rows) : NAN;
        else
            return false;
    }
    return component_count(result) > 0;
}

/* ---- Packing ---- */

static double encode_half(double x) {
    double size = fabs(x), sign_bit = signbit(x) ? 0x8000 : 0;
    if (!(size < 65520))
        return sign_bit + (isnan(x) ? 0x7e00 : 0x7c00);
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    return sign_bit + (exponent + 14) * 1024 + rint(ldexp(size, 10 - exponent));
}

static double decode_half(double bits) {
    double exponent = field(bits, 10, 5), fraction = field(bits, 0, 10) / 1024;
    double size = exponent == 0 ? fraction * 0x1p-14 : (1 + fraction) * exp2(exponent - 15);
    if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits >= 0x8000 ? -size : size;
}

static void pack_double(Call *call) {
    union {
        double real;
        uint64_t bits;
    } value = {call->in[0][0]};
    if (is(call, BUILTIN_packDouble2x32)) {
        value.bits = (uint64_t)bits_of(call->in[0][1]) << 32 | bits_of(call->in[0][0]);
        call->out[0][0] = value.real;
    } else {
        call->out[0][0] = (uint32_t)value.bits;
        call->out[0][1] = (uint32_t)(value.bits >> 32);
    }
}

typedef struct Packing {
    BuiltinCode pack, unpack;
    int count;
    enum { UNORM, SNORM, HALF } field;
} Packing;

static const Packing *packing_of(const Call *call) {
    static const Packing packings[] = {
        {BUILTIN_packUnorm2x16, BUILTIN_unpackUnorm2x16, 2, UNORM},
        {BUILTIN_packSnorm2x16, BUILTIN_unpackSnorm2x16, 2, SNORM},
        {BUILTIN_packHalf2x16, BUILTIN_unpackHalf2x16, 2, HALF},
        {BUILTIN_packUnorm4x8, BUILTIN_unpackUnorm4x8, 4, UNORM},
        {BUILTIN_packSnorm4x8, BUILTIN_unpackSnorm4x8, 4, SNORM},
    };
    for (size_t i = 0; i < sizeof packings / sizeof *packings; i++)
        if (is(call, packings[i].pack) || is(call, packings[i].unpack))
            return &packings[i];
    return NULL;
}

static void pack(Call *call, const Packing *packing) {
    int count = packing->count, bits = 32 / count;
    bool half = packing->field == HALF, is_signed = packing->field == SNORM;
    double top = exp2(bits - is_signed) - 1, low = is_signed ? -1 : 0;
    for (int i = 0; i < count; i++) {
        if (is(call, packing->pack)) {
            double x = call->in[0][i], code = half ? encode_half(x) : rint(clamp(x, low, 1) * top);
            call->out[0][0] += field(code, 0, bits) * exp2(i * bits);
        } else {
            double code = field(call->in[0][0], i * bits, bits);
            double number = is_signed ? sign_extended(code, bits) : code;
            call->out[0][i] = half ? decode_half(code) : fmax(number / top, low);
        }
    }
}

/* ---- Calls ---- */

static double load(GlslScalar scalar, GlslValue value) {
    if (scalar >= SCALAR_FLOAT)
        return value.f;
    return scalar == SCALAR_INT ? (double)value.i : (double)value.u;
}

/* Returns the place after the last component. An undefined integer is 0. */
static GlslValue *store(GlslValue *to, const GlslType *type, const double *values) {
    for (unsigned i = 0; i < component_count(type); i++) {
        to[i] = (GlslValue){.f = 0};
        if (type->scalar >= SCALAR_FLOAT)
            to[i].f = type->scalar == SCALAR_FLOAT ? (float)values[i] : values[i];
        else if (isfinite(values[i]))
            to[i].u = bits_of(values[i]);
    }
    return to + component_count(type);
}

static bool interpolates(BuiltinCode code) {
    return code == BUILTIN_interpolateAtOffset || code == BUILTIN_interpolateAtCentroid ||
           code == BUILTIN_interpolateAtSample;
}

static bool compute(Call *call, const BuiltinOverload *overload) {
    const GlslType *result = &glsl_types[overload->result];
    const Packing *packing = packing_of(call);
    if (interpolates(call->code))
        memcpy(call->out[0], call->in[0], sizeof call->in[0]);
    else if (is(call, BUILTIN_packDouble2x32) || is(call, BUILTIN_unpackDouble2x32))
        pack_double(call);
    else if (packing)
        pack(call, packing);
    else if (!overload->derivative) /* a constant's derivatives are 0 */
        return geometry(call) || matrix(call, result) ||
               componentwise(call, component_count(overload->result ? result : call->types[0]));
    return true;
}

static bool evaluate(const BuiltinOverload *overload, const GlslValue *const *arguments,
                     GlslValue *result, bool strict) {
    const GlslType *first = &glsl_types[overload->parameters[0].type];
    if (first->shape)
        return false;
    Call call = {.code = overload->code, .strict = strict, .types = {first, first, first, first}};
    for (; call.count < overload->parameter_count && !overload->parameters[call.count].out;
         call.count++) {
        const GlslType *type = &glsl_types[overload->parameters[call.count].type];
        call.types[call.count] = type;
        for (unsigned i = 0; i < component_count(type); i++)
            call.in[call.count][i] = load(type->scalar, arguments[call.count][i]);
    }
    if (!compute(&call, overload))
        return false;
    result = store(result, &glsl_types[overload->result], call.out[0]);
    for (size_t i = call.count; i < overload->parameter_count; i++)
        result =
            store(result, &glsl_types[overload->parameters[i].type], call.out[1 + i - call.count]);
    return true;
}

bool builtin_reference(const BuiltinOverload *overload, const GlslValue *const *arguments,
                       GlslValue *result) {
    return evaluate(overload, arguments, result, true);
}

bool builtin_evaluate(const BuiltinOverload *overload, const GlslValue *const *arguments,
                      GlslValue *result) {
    return !overload->parameters[overload->parameter_count - 1].out &&
           !interpolates(overload->code) && evaluate(overload, arguments, result, false);
}

/* Calls one overload on ordinary and edge values, against builtin_reference. */
#include "runtime-viewer/conform/generated/probe.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Where a function's error is bounded. Ordinary values lie within `range`, and edge values within
 * `limit`. With `steps`, all are multiples of 1 / steps, so that sums of products are exact and a
 * branch on one has only one right outcome. */
typedef struct Domain {
    const char *names;
    double range, limit, steps;
} Domain;

static const Domain domains[] = {
    {" sin cos ", M_PI, M_PI, 0},
    {" tan ", 1.3, 1.3, 0},
    {" asin acos atanh ", 1, 1, 0},
    {" exp exp2 sinh cosh ", 8, 80, 0},
    {" pow ", 8, 8, 0},
    {" atan tanh log log2 sqrt inversesqrt radians degrees fract frexp ", 8, 1e30, 0},
    {" asinh acosh length distance normalize ", 8, 1e10, 0},
    {" abs sign floor ceil trunc round roundEven min max clamp step modf isnan isinf lessThan"
     " lessThanEqual greaterThan greaterThanEqual equal notEqual floatBitsToInt floatBitsToUint ",
     8, INFINITY, 0},
    {" packHalf2x16 ", 8, 65504, 0},
    {" packUnorm2x16 packSnorm2x16 packUnorm4x8 packSnorm4x8 ", 1.25, INFINITY, 64},
    {" faceforward refract inverse dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse"
     " dFdyCoarse fwidthCoarse ",
     2, 2, 8},
    {" interpolateAtOffset ", 0.4, 0.4, 8},
};

static bool is(const BuiltinOverload *overload, const char *name) {
    return strcmp(overload->name, name) == 0;
}

static Domain domain_of(const BuiltinOverload *overload) {
    char word[sizeof overload->name + 2];
    snprintf(word, sizeof word, " %s ", overload->name);
    for (size_t i = 0; i < sizeof domains / sizeof *domains; i++)
        if (strstr(domains[i].names, word))
            return domains[i];
    return (Domain){NULL, 8, 100, 0};
}

/* ---- Inputs ---- */

static double pick_real(Sample *sample, const BuiltinOverload *overload, Domain domain, bool edge) {
    static const double edges[] = {0,    1,  0.5,   0.49999997, 1.5,       2,       2.5,  1e-15,
                                   1e-5, 79, 65504, 0.99999994, 8388607.5, 8388609, 1e30, INFINITY};
    double value = edges[sample_random(sample, sizeof edges / sizeof *edges)];
    if (edge && is(overload, "isnan") && sample_random(sample, 2))
        return NAN;
    if (!edge || value > domain.limit)
        value = domain.range * (sample_random(sample, 1 << 30) / 0x1p30);
    if (domain.steps)
        value = round(value * domain.steps) / domain.steps;
    return sample_random(sample, 2) ? value : -value;
}

static uint32_t pick_whole(Sample *sample, bool edge) {
    static const uint32_t edges[] = {0,         1,          2,     UINT32_MAX, UINT32_MAX - 1,
                                     INT32_MAX, 0x80000000, 0x7c00};
    return edge ? edges[sample_random(sample, sizeof edges / sizeof *edges)]
                : sample_random(sample, UINT64_C(1) << 32);
}

static double as_double(GlslScalar scalar, GlslValue value) {
    if (scalar >= SCALAR_FLOAT)
        return value.f;
    return scalar == SCALAR_INT ? (double)value.i : (double)value.u;
}

/* The first round is ordinary; later ones have ever more edge values. */
static GlslValue pick(Sample *sample, const BuiltinOverload *overload, GlslScalar scalar) {
    bool edge = sample_random(sample, maths_probe.rounds - 1) < sample->round;
    if (scalar == SCALAR_BOOL)
        return (GlslValue){.u = sample_random(sample, 2)};
    if (is(overload, "ldexp") && scalar == SCALAR_INT)
        return (GlslValue){.i = (int)sample_random(sample, 121) - 60};
    if (scalar < SCALAR_FLOAT)
        return (GlslValue){.u = pick_whole(sample, edge)};
    double value = pick_real(sample, overload, domain_of(overload), edge);
    return (GlslValue){.f = scalar == SCALAR_FLOAT ? (float)value : value};
}

static unsigned components(GlslTypeId id) {
    return glsl_types[id].rows * glsl_types[id].columns;
}

typedef GlslValue Arguments[BUILTIN_MAX_PARAMETERS][16];

static void pick_arguments(Sample *sample, const BuiltinOverload *overload, Arguments arguments) {
    size_t count = overload->parameter_count;
    for (size_t n = 0; n < count; n++)
        for (unsigned i = 0; i < components(overload->parameters[n].type); i++)
            arguments[n][i] =
                pick(sample, overload, glsl_types[overload->parameters[n].type].scalar);
    if (is(overload, "bitfieldExtract") || is(overload, "bitfieldInsert")) {
        uint32_t bits = sample->index < 4 ? 32 * (sample->index % 2) : sample_random(sample, 33);
        arguments[count - 1][0].u = bits;
        arguments[count - 2][0].u = sample_random(sample, 33 - bits);
    }
    for (size_t n = 0; n < count && !overload->parameters[n].out; n++) {
        GlslScalar scalar = glsl_types[overload->parameters[n].type].scalar;
        for (unsigned i = 0; i < components(overload->parameters[n].type); i++)
            sample_add_input(sample, scalar, as_double(scalar, arguments[n][i]));
    }
}

/* ---- Bounds ---- */

static double largest_term(const BuiltinOverload *overload, Arguments arguments) {
    double term = 1;
    if (is(overload, "smoothstep") || is(overload, "inverse"))
        return term;
    for (size_t n = 0; n < overload->parameter_count; n++) {
        double largest = 1;
        for (unsigned i = 0; i < components(overload->parameters[n].type); i++)
            largest = fmax(largest, fabs(arguments[n][i].f));
        term *= pow(largest, glsl_types[overload->parameters[n].type].columns);
    }
    return term;
}

static double tolerance(const BuiltinOverload *overload, Arguments arguments, unsigned component,
                        GlslScalar scalar, double value) {
    BuiltinBound bound = overload->bound;
    if (scalar < SCALAR_FLOAT || !isfinite(value))
        return 0;
    double size = bound.inherited ? fmax(fabs(value), largest_term(overload, arguments)) : value;
    double ulp = size ? ldexp(scalar == SCALAR_FLOAT ? FLT_EPSILON : DBL_EPSILON, ilogb(size)) : 0;
    double ulps = bound.ulps;
    if (bound.ulps_per_x)
        ulps += bound.ulps_per_x * fabs(arguments[0][component].f);
    double flushed = fabs(value) < (scalar == SCALAR_FLOAT ? FLT_MIN : DBL_MIN) ? fabs(value) : 0;
    return fmax(fmax(ulps * ulp, bound.absolute), flushed);
}

/* A division's error may take a quotient that is all but whole to the other side. */
static double jump_of_mod(const BuiltinOverload *overload, Arguments arguments, unsigned i) {
    double divisor = arguments[1][components(overload->parameters[1].type) > 1 ? i : 0].f;
    double quotient = arguments[0][i].f / divisor;
    return fabs(quotient - rint(quotient)) < 3 * FLT_EPSILON * fabs(quotient) ? fabs(divisor) : 0;
}

/* ---- Derivatives: the argument changes by twice itself along x, and -3 times itself along y ----
 */

static double derivative(const BuiltinOverload *overload, Arguments arguments, double p) {
    if (is(overload, "interpolateAtOffset"))
        return p * (1 + 2 * arguments[1][0].f - 3 * arguments[1][1].f);
    if (strstr(overload->name, "fwidth"))
        return 5 * fabs(p);
    return strstr(overload->name, "dFdx") ? 2 * p : -3 * p;
}

static void prepare(const Probe *probe, Sample *sample) {
    const BuiltinOverload *overload = probe->overload;
    Arguments arguments = {0};
    GlslValue results[32] = {0}; /* noise leaves them 0, as it should */
    pick_arguments(sample, overload, arguments);
    const GlslValue *pointers[] = {arguments[0], arguments[1], arguments[2], arguments[3]};
    builtin_reference(overload, pointers, results);
    for (int n = -1; n < overload->parameter_count; n++) {
        if (n >= 0 && !overload->parameters[n].out)
            continue;
        GlslTypeId type = n < 0 ? overload->result : overload->parameters[n].type;
        GlslScalar scalar = glsl_types[type].scalar;
        for (unsigned i = 0; i < components(type); i++) {
            double value = overload->derivative ? derivative(overload, arguments, arguments[0][i].f)
                                                : as_double(scalar, results[sample->result_count]);
            Expected *result = sample_expect(sample, scalar, value,
                                             tolerance(overload, arguments, i, scalar, value));
            if (is(overload, "mod"))
                result->jump = jump_of_mod(overload, arguments, i);
        }
    }
}

static void write_probe(const Probe *probe, FILE *out) {
    const BuiltinOverload *overload = probe->overload;
    unsigned word = 0;
    for (int n = 0; n < overload->parameter_count; n++) {
        fprintf(out, "    %s %c", glsl_types[overload->parameters[n].type].name, 'a' + n);
        if (!overload->parameters[n].out) {
            fputs(" = ", out);
            write_input(out, overload->parameters[n].type, &word);
        }
        fputs(n == 0 && overload->derivative ? " * (1. + 2. * corner.x - 3. * corner.y);\n" : ";\n",
              out);
    }
    if (overload->result)
        fprintf(out, "    %s result =", glsl_types[overload->result].name);
    fprintf(out, " %s(", overload->name);
    for (int n = 0; n < overload->parameter_count; n++)
        fprintf(out, "%s%c", n ? ", " : "", 'a' + n);
    fputs(");\n", out);
    write_puts(out, overload->result, "result");
    for (int n = 0; n < overload->parameter_count; n++)
        if (overload->parameters[n].out)
            write_puts(out, overload->parameters[n].type, (char[]){(char)('a' + n), '\0'});
}

const ProbeKind maths_probe = {8, write_probe, prepare};

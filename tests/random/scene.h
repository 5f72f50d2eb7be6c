/* A seeded generator of shaders like real ones: fractions, noise, distance fields and loops. Their
 * results hang on every rounding, so they can only be held to another translation.
 *
 * They keep clear of the identities that an optimiser may use. No factor is a constant 0 or 1, no
 * exponent is whole, a constant divisor is a power of two, and every built-in has an operand that
 * is known only at run time. */
#ifndef G2C_TESTS_RANDOM_SCENE_H
#define G2C_TESTS_RANDOM_SCENE_H

#include "tests/random/generator.h"

/* What a value may depend on, besides the uniforms. */
typedef enum Axes { ON_NEITHER, ON_X, ON_Y, ON_BOTH } Axes;

typedef enum ValueKind {
    VALUE_VARIABLE,
    VALUE_COUNTER, /* its name is an expression of type float; constant if the loop is unrolled */
    VALUE_ARRAY,   /* of ARRAY_LENGTH floats */
    VALUE_FUNCTION /* float NAME(vec2 p, float q, int count) */
} ValueKind;

enum { ARRAY_LENGTH = 4 };

typedef struct Value {
    ValueKind kind;
    const char *name;
    unsigned size; /* of a variable: 1 to 3 floats */
    Axes axes;
} Value;

typedef struct Scene {
    Generator g;
    LIST(Value) values; /* in scope */
    Axes axes;          /* of the expression being written */
    bool in_function;
} Scene;

/* ---- scene.c ---- */

/* A ShaderToy image pass. */
const char *random_scene(Context *cx, unsigned seed);

/* ---- scene_values.c ---- */

/* Replaces $ and a letter by a random operand:
 *
 *   1 2 3  so many floats      g  `size` floats          T  the type of `size` floats
 *   k      a costly float      u  one of uniforms only   z  a float that is often 0 or 1
 *   c      a constant          ?  a condition            i  an array's index
 *   n      a small count */
const char *fill(Scene *s, const char *pattern, unsigned size, int depth);
/* A value in scope that depends on no more than `s->axes`, or NULL. */
const Value *pick_value(Scene *s, ValueKind kind, unsigned size);

#endif

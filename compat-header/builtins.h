/* GLSL's built-in types and functions, as the checker and the header's generator both see them. */
#ifndef G2C_COMPAT_BUILTINS_H
#define G2C_COMPAT_BUILTINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the order of g2c_scalar. */
typedef enum GlslScalar {
    SCALAR_BOOL,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
} GlslScalar;

/* In the order of g2c_shape. */
typedef enum GlslShape {
    SHAPE_NONE,
    SHAPE_1D,
    SHAPE_2D,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_RECT
} GlslShape;

/* One component. A bool is 0 or 1 in `u`; a float is held in `f`, already rounded to 32 bits. */
typedef union GlslValue {
    int32_t i;
    uint32_t u;
    double f;
} GlslValue;

typedef struct GlslType {
    const char *name; /* the same in GLSL and in the header; mat2, not mat2x2 */
    GlslScalar scalar;
    uint8_t rows, columns; /* a vec3 has 3 rows and 1 column; void and samplers have none */
    GlslShape shape;       /* of a sampler */
    bool layered, shadow;
} GlslType;

/* void first, then every scalar, vector, matrix and sampler. A GlslTypeId indexes it. */
typedef uint8_t GlslTypeId;
extern const GlslType glsl_types[];
extern const size_t glsl_type_count;

/* The scalar, vector or matrix of that shape; 0 (void) if there is none. */
GlslTypeId glsl_type_id(GlslScalar scalar, unsigned rows, unsigned columns);

/* 0 (void) if no type has that name. */
GlslTypeId glsl_type_named(const char *name);

typedef enum GlslExtension {
#define EXTENSION(name, es_since, desktop_since) EXTENSION_##name,
#include "compat-header/extensions.def"
#undef EXTENSION
    EXTENSION_COUNT
} GlslExtension;

/* Which function an overload is of. */
typedef enum BuiltinCode {
    BUILTIN_SAMPLING, /* any that takes a sampler */
#define CODE(name) BUILTIN_##name,
#include "compat-header/codes.def"
#undef CODE
} BuiltinCode;

enum { BUILTIN_MAX_PARAMETERS = 6 };

typedef struct BuiltinParameter {
    GlslTypeId type;
    uint8_t array_length; /* 0 for no array */
    bool out;
    bool constant; /* the argument must be a constant expression */
} BuiltinParameter;

/* How far a result may be from the true value: by the larger of an absolute error, and
 * ulps + ulps_per_x * |x| units in the last place. All zero: it must be exact. */
typedef struct BuiltinBound {
    float ulps, ulps_per_x, absolute;
    bool inherited; /* from a formula, so the units are those of its largest term */
} BuiltinBound;

/* The names are arrays, so that loading a program relocates nothing. */
typedef struct BuiltinOverload {
    char name[26];
    char cuda_name[24]; /* in namespace glsl */
    BuiltinCode code;
    GlslTypeId result;
    uint8_t parameter_count;
    BuiltinParameter parameters[BUILTIN_MAX_PARAMETERS];
    uint16_t es_since, es_until, desktop_since, desktop_until; /* inclusive; since 9999: never */
    uint64_t extensions; /* any of these also provides it: bit n is GlslExtension n */
    bool derivative;     /* reads the other pixels of its quad */
    BuiltinBound bound;
} BuiltinOverload;

/* Sorted by name. */
extern const BuiltinOverload builtin_overloads[];
extern const size_t builtin_overload_count;

/* The first of `*count` overloads of that name, in any version; NULL if there are none. */
const BuiltinOverload *builtin_find(const char *name, size_t *count);

/* Computes a call in double precision, rounded once to the result's type. An undefined result is
 * what GL drivers make of a constant. Returns false for a function that is no constant expression.
 */
bool builtin_evaluate(const BuiltinOverload *overload, const GlslValue *const *arguments,
                      GlslValue *result);

/* The same for any function but a texture or noise function: the components of `out` parameters
 * follow those of the result, and an undefined result is NaN. */
bool builtin_reference(const BuiltinOverload *overload, const GlslValue *const *arguments,
                       GlslValue *result);

#endif

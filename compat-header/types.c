/* GLSL's built-in types. */
#include "compat-header/builtins.h"

#include <string.h>

/* clang-format off */
#define NUMERIC(name, scalar, rows, columns) {name, scalar, rows, columns, SHAPE_NONE, false, false}
#define VECTORS(name, prefix, scalar)                                                              \
    NUMERIC(name, scalar, 1, 1), NUMERIC(prefix "vec2", scalar, 2, 1),                             \
    NUMERIC(prefix "vec3", scalar, 3, 1), NUMERIC(prefix "vec4", scalar, 4, 1)
#define MATRICES(prefix, scalar)                                                                   \
    NUMERIC(prefix "mat2", scalar, 2, 2), NUMERIC(prefix "mat2x3", scalar, 3, 2),                  \
    NUMERIC(prefix "mat2x4", scalar, 4, 2), NUMERIC(prefix "mat3x2", scalar, 2, 3),                \
    NUMERIC(prefix "mat3", scalar, 3, 3), NUMERIC(prefix "mat3x4", scalar, 4, 3),                  \
    NUMERIC(prefix "mat4x2", scalar, 2, 4), NUMERIC(prefix "mat4x3", scalar, 3, 4),                \
    NUMERIC(prefix "mat4", scalar, 4, 4)
#define SAMPLERS(suffix, shape, layered)                                                           \
    {"sampler" suffix, SCALAR_FLOAT, 0, 0, shape, layered, false},                                 \
    {"isampler" suffix, SCALAR_INT, 0, 0, shape, layered, false},                                  \
    {"usampler" suffix, SCALAR_UINT, 0, 0, shape, layered, false}
#define SAMPLERS_AND_SHADOW(suffix, shape, layered)                                                \
    SAMPLERS(suffix, shape, layered),                                                              \
    {"sampler" suffix "Shadow", SCALAR_FLOAT, 0, 0, shape, layered, true}
/* clang-format on */

enum { FIRST_VECTOR = 1, FIRST_MATRIX = FIRST_VECTOR + 5 * 4 };

const GlslType glsl_types[] = {
    NUMERIC("void", SCALAR_BOOL, 0, 0),
    VECTORS("bool", "b", SCALAR_BOOL),
    VECTORS("int", "i", SCALAR_INT),
    VECTORS("uint", "u", SCALAR_UINT),
    VECTORS("float", "", SCALAR_FLOAT),
    VECTORS("double", "d", SCALAR_DOUBLE),
    MATRICES("", SCALAR_FLOAT),
    MATRICES("d", SCALAR_DOUBLE),
    SAMPLERS_AND_SHADOW("1D", SHAPE_1D, false),
    SAMPLERS_AND_SHADOW("2D", SHAPE_2D, false),
    SAMPLERS("3D", SHAPE_3D, false),
    SAMPLERS_AND_SHADOW("Cube", SHAPE_CUBE, false),
    SAMPLERS_AND_SHADOW("2DRect", SHAPE_RECT, false),
    SAMPLERS_AND_SHADOW("1DArray", SHAPE_1D, true),
    SAMPLERS_AND_SHADOW("2DArray", SHAPE_2D, true),
    SAMPLERS_AND_SHADOW("CubeArray", SHAPE_CUBE, true),
};

const size_t glsl_type_count = sizeof glsl_types / sizeof *glsl_types;

GlslTypeId glsl_type_id(GlslScalar scalar, unsigned rows, unsigned columns) {
    if (rows < 1 || rows > 4 || columns < 1 || columns > 4)
        return 0;
    if (columns == 1)
        return FIRST_VECTOR + scalar * 4 + rows - 1;
    if (rows == 1 || scalar < SCALAR_FLOAT)
        return 0;
    return FIRST_MATRIX + (scalar - SCALAR_FLOAT) * 9 + (columns - 2) * 3 + rows - 2;
}

GlslTypeId glsl_type_named(const char *name) {
    for (size_t i = 1; i < glsl_type_count; i++)
        if (strcmp(glsl_types[i].name, name) == 0)
            return i;
    return 0;
}

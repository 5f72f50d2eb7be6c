/* The generator's types, and the ways from a variable to its parts. */
#include "tests/random/generator.h"

#include <string.h>

enum { VEC2 = 1, VEC3 = 2, MAT2 = 16, MAT3, FLOATS, VECTORS, INTS, INNER, OUTER };

#define VECTORS_OF(base, scalar, prefix)                                                           \
    {scalar, base, 1, NULL, {0}}, {prefix "vec2", base, 2, &shapes[4 * (base)], {0}},              \
        {prefix "vec3", base, 3, &shapes[4 * (base)], {0}}, {                                      \
        prefix "vec4", base, 4, &shapes[4 * (base)], {                                             \
            0                                                                                      \
        }                                                                                          \
    }

static const Shape shapes[OUTER + 1] = {
    VECTORS_OF(FLOAT, "float", ""),
    VECTORS_OF(INT, "int", "i"),
    VECTORS_OF(UINT, "uint", "u"),
    VECTORS_OF(BOOL, "bool", "b"),
    [MAT2] = {"mat2", AGGREGATE, 2, &shapes[VEC2], {0}},
    [MAT3] = {"mat3", AGGREGATE, 3, &shapes[VEC3], {0}},
    [FLOATS] = {"float[3]", AGGREGATE, 3, &shapes[0], {0}},
    [VECTORS] = {"vec2[2]", AGGREGATE, 2, &shapes[VEC2], {0}},
    [INTS] = {"int[2]", AGGREGATE, 2, &shapes[4 * INT], {0}},
    [INNER] = {"Frame", AGGREGATE, 2, NULL, {&shapes[VEC3], &shapes[4 * INT]}},
    [OUTER] = {"Pixel", AGGREGATE, 3, NULL, {&shapes[INNER], &shapes[VECTORS], &shapes[4 * UINT]}},
};

const char *const struct_definitions = "struct Frame { vec3 a; int b; };\n"
                                       "struct Pixel { Frame a; vec2 b[2]; uint c; };";

const Shape *shape_at(unsigned index) {
    return index < COUNT_OF(shapes) ? &shapes[index] : NULL;
}

const Shape *vector_of(Base base, unsigned count) {
    return &shapes[4 * base + count - 1];
}

const Shape *random_shape(Generator *g) {
    if (chance(g, 45))
        return vector_of(FLOAT, 1 + below(g, 4));
    return chance(g, 30) ? vector_of(INT, 1) : &PICK(g, shapes);
}

const Shape *part_of(const Shape *shape, unsigned index) {
    return shape->element ? shape->element : shape->parts[index];
}

bool is_matrix(const Shape *shape) {
    return shape == &shapes[MAT2] || shape == &shapes[MAT3];
}

static bool reaches(const Shape *from, const Shape *to, bool to_store) {
    if (from == to)
        return true;
    if (from->base != AGGREGATE)
        return from->base == to->base && from->count > 1 && (!to_store || to->count < from->count);
    for (unsigned i = 0; i < from->count; i++)
        if (reaches(part_of(from, i), to, to_store))
            return true;
    return false;
}

static const char *swizzle(Generator *g, unsigned from, unsigned count, bool distinct) {
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    const char *letters = PICK(g, sets);
    char chosen[5] = "";
    for (unsigned i = 0; i < count;) {
        char letter = letters[below(g, from)];
        if (!distinct || !strchr(chosen, letter))
            chosen[i++] = letter;
    }
    return TEXT(g, ".%s", chosen);
}

/* Drivers differ on when a value is read whose own index changes it, so only a place's may. */
static const char *subscript(Generator *g, unsigned count, bool to_store) {
    if (chance(g, 55))
        return TEXT(g, "[%u]", below(g, count));
    bool pure = g->pure;
    g->pure |= !to_store;
    const char *index = expression(g, vector_of(INT, 1), HELD, to_store && chance(g, 40));
    g->pure = pure;
    return TEXT(g, "[%s((%s & 7) %% %u)]", to_store ? "ORACLE(same)" : "", index, count);
}

static const char *descend(Generator *g, const Shape *from, const Shape *to, bool to_store) {
    bool is_vector = from->base != AGGREGATE && from->count > 1;
    if (from == to && (!is_vector || chance(g, 60)))
        return "";
    if (is_vector && to->count == 1 && chance(g, 30))
        return subscript(g, from->count, to_store);
    if (is_vector && chance(g, 15)) {
        const char *shuffle = swizzle(g, from->count, from->count, true);
        return TEXT(g, "%s%s", shuffle, swizzle(g, from->count, to->count, to_store));
    }
    if (is_vector)
        return swizzle(g, from->count, to->count, to_store);
    unsigned part = below(g, from->count);
    while (!reaches(part_of(from, part), to, to_store))
        part = below(g, from->count);
    const char *step =
        from->element ? subscript(g, from->count, to_store) : TEXT(g, ".%c", 'a' + part);
    return TEXT(g, "%s%s", step, descend(g, part_of(from, part), to, to_store));
}

bool is_visible(const Generator *g, const Variable *variable) {
    if (!variable->shape)
        return false;
    for (const Variable *later = variable + 1; later < g->variables.items + g->variables.count;
         later++)
        if (strcmp(later->name, variable->name) == 0)
            return false;
    return true;
}

/* A few stores cross between uniform variables and the rest, to catch an optimiser that misses
 * them. */
static bool suits(Generator *g, const Variable *variable, bool to_store) {
    if (!to_store)
        return variable->uniform || !g->uniform;
    bool is_global = variable < g->variables.items + g->globals;
    return !variable->fixed && (!is_global || g->routine->has_effects) &&
           (variable->uniform == g->uniform || chance(g, 10));
}

const char *random_access(Generator *g, const Shape *shape, bool to_store) {
    const Variable *chosen = NULL;
    FOR_EACH (variable, g->variables)
        if (is_visible(g, variable) && reaches(variable->shape, shape, to_store) &&
            suits(g, variable, to_store) && (!chosen || chance(g, 45)))
            chosen = variable;
    if (!chosen)
        return NULL;
    if (chosen->halves)
        return TEXT(g, "(%s * 2.0)", chosen->name);
    return TEXT(g, "%s%s", chosen->name, descend(g, chosen->shape, shape, to_store));
}

const char *digest(Generator *g, const char *value, const Shape *shape) {
    if (shape->count == 1)
        return TEXT(g, shape->base == FLOAT ? "uint(int(%s))" : "uint(%s)", value);
    const char *sum = NULL;
    for (unsigned i = 0; i < shape->count; i++) {
        const char *part =
            shape->element ? TEXT(g, "%s[%u]", value, i) : TEXT(g, "%s.%c", value, 'a' + i);
        part = digest(g, part, part_of(shape, i));
        sum = sum ? TEXT(g, "(%s * 7u + %s)", sum, part) : part;
    }
    return sum;
}

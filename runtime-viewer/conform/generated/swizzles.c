/* Reads and writes every swizzle of one vector type in one letter set. Components are below 16, and
 * a result is a word with a hexadecimal digit for each. */
#include "runtime-viewer/conform/generated/probe.h"

typedef struct Swizzle {
    unsigned length, components[4];
    char letters[5];
    bool stores;
} Swizzle;

static size_t list_swizzles(const Probe *probe, Swizzle all[MAX_RESULTS]) {
    unsigned size = glsl_types[probe->vector].rows;
    size_t count = 0;
    for (unsigned length = 1, total = size; length <= 4; length++, total *= size)
        for (unsigned number = 0; number < total; number++) {
            Swizzle swizzle = {.length = length};
            unsigned seen = 0;
            for (unsigned i = 0, rest = number; i < length; i++, rest /= size) {
                swizzle.components[i] = rest % size;
                swizzle.letters[i] = probe->letters[rest % size];
                seen |= 1U << rest % size;
            }
            all[count++] = swizzle;
            swizzle.stores = true;
            if ((unsigned)__builtin_popcount(seen) == length)
                all[count++] = swizzle;
        }
    return count;
}

static void write_probe(const Probe *probe, FILE *out) {
    const GlslType *type = &glsl_types[probe->vector];
    Swizzle all[MAX_RESULTS];
    size_t count = list_swizzles(probe, all);
    unsigned word = 0;
    fprintf(out, "    %s v = ", type->name);
    write_input(out, probe->vector, &word);
    for (unsigned length = 1; length <= type->rows; length++) {
        GlslTypeId part = glsl_type_id(type->scalar, length, 1);
        unsigned first = word;
        fprintf(out, ";\n    %s new%u = ", glsl_types[part].name, length);
        write_input(out, part, &first);
    }
    fputs(";\n    switch (word) {\n", out);
    for (size_t i = 0; i < count; i++) {
        const Swizzle *it = &all[i];
        if (it->stores)
            fprintf(out, "    case %zu: v.%s = new%u; kept = digits(uvec%u(v)); break;\n", i,
                    it->letters, it->length, type->rows);
        else
            fprintf(out, "    case %zu: kept = digits(%s(v.%s)); break;\n", i,
                    glsl_types[glsl_type_id(SCALAR_UINT, it->length, 1)].name, it->letters);
    }
    fputs("    }\n", out);
}

static void prepare(const Probe *probe, Sample *sample) {
    const GlslType *type = &glsl_types[probe->vector];
    unsigned size = type->rows;
    for (unsigned i = 0; i < 2 * size; i++)
        sample_add_input(sample, type->scalar,
                         sample_random(sample, type->scalar == SCALAR_BOOL ? 2 : 16));
    Swizzle all[MAX_RESULTS];
    size_t count = list_swizzles(probe, all);
    for (const Swizzle *it = all; it < all + count; it++) {
        double parts[4] = {0}, digits = 0;
        for (unsigned i = 0; it->stores && i < size; i++)
            parts[i] = sample->inputs[i];
        for (unsigned i = 0; i < it->length; i++) {
            if (it->stores)
                parts[it->components[i]] = sample->inputs[size + i];
            else
                parts[i] = sample->inputs[it->components[i]];
        }
        for (unsigned i = 4; i--;)
            digits = 16 * digits + parts[i];
        Expected *result = sample_expect(sample, SCALAR_UINT, digits, 0);
        snprintf(result->label, sizeof result->label, "%s .%s", it->stores ? "write" : "read",
                 it->letters);
    }
}

const ProbeKind swizzle_probe = {1, write_probe, prepare};

/* What all kinds of probe share. */
#include "runtime-viewer/conform/generated/probe.h"

#include <string.h>
#include <xxhash.h>

uint32_t sample_random(Sample *sample, uint64_t limit) {
    sample->random = XXH3_64bits(&sample->random, sizeof sample->random);
    return (uint32_t)(sample->random % limit);
}

void sample_add_input(Sample *sample, GlslScalar scalar, double value) {
    uint32_t *word = &sample->words[sample->word_count];
    float single = (float)value;
    if (scalar == SCALAR_DOUBLE)
        memcpy(word, &value, sizeof value);
    else if (scalar == SCALAR_FLOAT)
        memcpy(word, &single, sizeof single);
    else
        *word = (uint32_t)(int64_t)value;
    sample->word_count += scalar == SCALAR_DOUBLE ? 2 : 1;
    sample->inputs[sample->input_count++] = value;
}

Expected *sample_expect(Sample *sample, GlslScalar scalar, double value, double tolerance) {
    Expected *result = &sample->results[sample->result_count++];
    *result = (Expected){.scalar = scalar, .value = value, .tolerance = tolerance};
    return result;
}

void write_input(FILE *out, GlslTypeId id, unsigned *word) {
    const GlslType *type = &glsl_types[id];
    fprintf(out, "%s(", type->name);
    for (int i = 0; i < type->rows * type->columns; i++) {
        fprintf(out, "%sto_%s(%u)", i ? ", " : "",
                glsl_types[glsl_type_id(type->scalar, 1, 1)].name, *word);
        *word += type->scalar == SCALAR_DOUBLE ? 2 : 1;
    }
    fputc(')', out);
}

void write_puts(FILE *out, GlslTypeId id, const char *variable) {
    const GlslType *type = &glsl_types[id];
    for (int i = 0; i < type->rows * type->columns; i++) {
        fprintf(out, "    put(%s", variable);
        if (type->columns > 1)
            fprintf(out, "[%d]", i / type->rows);
        if (type->rows > 1)
            fprintf(out, ".%c", "xyzw"[i % type->rows]);
        fputs(");\n", out);
    }
}

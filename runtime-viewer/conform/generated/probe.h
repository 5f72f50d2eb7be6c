/* A probe is one case of the generated suite: some GLSL, its inputs, and the right results.
 *
 * Its GLSL is the body of a function. That reads the sample's input words with to_float(n),
 * to_int(n), to_uint(n), to_bool(n) and to_double(n), and hands over its result words in order with
 * put(value). `word` is the only one that the pixel keeps, and `corner` its place in its quad; the
 * pixel at (0, 0) is the one that counts. */
#ifndef G2C_RUN_CONFORM_GENERATED_PROBE_H
#define G2C_RUN_CONFORM_GENERATED_PROBE_H

#include "compat-header/builtins.h"
#include "runtime-viewer/backend/backend.h"

#include <stdio.h>

enum { INPUT_WORDS = 64, MAX_RESULTS = 404, SAMPLES_PER_ROUND = 32 };

typedef struct Expected {
    GlslScalar scalar;
    double value;     /* NaN where it is undefined */
    double tolerance; /* absolute */
    double jump;      /* at a discontinuity, it may also be off by this much */
    char label[12];   /* says which result this is; empty: its number does */
} Expected;

typedef struct Sample {
    unsigned round, index;
    uint64_t random;
    uint32_t words[INPUT_WORDS];
    double inputs[INPUT_WORDS]; /* for messages */
    Expected results[MAX_RESULTS];
    size_t word_count, input_count, result_count;
} Sample;

typedef struct Probe Probe;

typedef struct ProbeKind {
    unsigned rounds;
    void (*write)(const Probe *probe, FILE *out);
    void (*prepare)(const Probe *probe, Sample *sample);
} ProbeKind;

struct Probe {
    const ProbeKind *kind;
    char name[96];
    const BuiltinOverload *overload; /* NULL for swizzles */
    GlslTypeId vector;               /* for swizzles */
    const char *letters;
};

extern const ProbeKind maths_probe, swizzle_probe, texture_probe;

/* A number below `limit`, from a sequence that is the same in every run. */
uint32_t sample_random(Sample *sample, uint64_t limit);

void sample_add_input(Sample *sample, GlslScalar scalar, double value);
Expected *sample_expect(Sample *sample, GlslScalar scalar, double value, double tolerance);

/* Writes a constructor that reads the input words from *word on, and advances that. */
void write_input(FILE *out, GlslTypeId id, unsigned *word);

/* Writes a put() of each of a variable's components. */
void write_puts(FILE *out, GlslTypeId id, const char *variable);

#endif

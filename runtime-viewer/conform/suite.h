/* Conformance cases, in the one form that the readers make and the runner takes. */
#ifndef G2C_RUN_CONFORM_SUITE_H
#define G2C_RUN_CONFORM_SUITE_H

#include "runtime-viewer/base/pixels.h"
#include "translator/base/context.h"

typedef LIST(double) NumberList;

/* Each pixel of the region must be within absolute + relative * |expected| of the colour. */
typedef struct Probe {
    const char *label; /* what the pixel holds, or NULL for a plain colour */
    unsigned channels;
    double absolute, relative;
    bool clamped; /* compare what an 8-bit window would show */
} Probe;

typedef enum StepKind { STEP_SET, STEP_CLEAR, STEP_DRAW, STEP_PROBE } StepKind;

typedef struct Step {
    StepKind kind;
    const char *uniform; /* set */
    NumberList values;   /* set */
    unsigned instance;   /* set: which element, in order, if the uniform is in an array of blocks */
    Region region;       /* draw, probe; inside the case's picture */
    double color[4];     /* clear, probe */
    Probe probe;
} Step;

typedef enum Expectation { EXPECT_TO_RUN, EXPECT_TO_BUILD, EXPECT_REFUSAL } Expectation;

typedef enum Verdict { VERDICT_PENDING, VERDICT_PASSED, VERDICT_FAILED, VERDICT_SKIPPED } Verdict;

/* Holds no pointer, since it travels between processes. */
typedef struct Outcome {
    Verdict verdict;
    char reason[508];
} Outcome;

typedef struct Case {
    const char *file, *name; /* the name is NULL where the file is one case */
    const char *source;      /* a fragment shader with main() */
    const char *std;         /* its version, if the source does not say */
    Expectation expectation;
    bool tests_linking; /* so that it cannot be judged here if the shader reads an input */
    unsigned width, height;
    LIST(Step) steps;
    Outcome outcome; /* a reader settles what it cannot read or must skip */
} Case;

/* Everything in it lives in the context. */
typedef struct Suite {
    Context *cx;
    LIST(Case *) cases;
} Suite;

Case *suite_add(Suite *suite, const char *file, const char *name);

/* The first verdict stands. */
void settle(Outcome *outcome, Verdict verdict, const char *format, ...) PRINTF_LIKE(3, 4);

#define NEEDS_VERTEX_SHADER "needs a vertex shader"

/* Each adds the cases of one file, whose text is NUL-terminated. */
void read_deqp(Suite *suite, const char *path, const char *text);
void read_piglit(Suite *suite, const char *path, const char *text);

/* ---- For the readers ---- */

/* If the text starts so, moves past that. */
bool take_prefix(const char **text, const char *prefix);

/* For a vertex shader that only sets gl_Position: what to, without spaces. Otherwise NULL. */
const char *vertex_position(Context *cx, const char *source);

/* Skips the case unless the translator has the extension. */
void require_extension(Case *test, const char *name);

/* A scalar, vector or matrix type, by its GLSL name. */
typedef struct ValueType {
    const char *name;
    g2c_scalar scalar;
    unsigned rows, columns;
} ValueType;

bool find_value_type(const char *name, ValueType *type);

#endif

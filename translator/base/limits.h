/* How much the translator takes. Each limit is far above what real shaders need, and keeps the
 * time, memory and stack that any input can claim in bounds. */
#ifndef G2C_BASE_LIMITS_H
#define G2C_BASE_LIMITS_H

enum {
    LIMIT_FILE_SIZE = 32 << 20,   /* bytes, of one input and of all that a pass includes */
    LIMIT_TOKENS = 6000000,       /* of one pass, after preprocessing */
    LIMIT_MACRO_TOKENS = 4000000, /* that macros take and give in one pass, in all their steps */
    LIMIT_MACRO_DEPTH = 1000,     /* macros within macros or within their arguments */
    LIMIT_MACRO_PARAMETERS = 256,
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_INCLUDES = 20000,         /* #include lines followed in one pass */
    LIMIT_BRACKET_DEPTH = 1000,     /* of (), [] and {} together */
    LIMIT_EXPRESSION_HEIGHT = 5000, /* a sum has one level a term */
    LIMIT_STATEMENT_HEIGHT = 5000,  /* an else-if chain has one level an arm */
    LIMIT_ARRAY_DIMENSIONS = 32,
    LIMIT_LAYOUT_VALUE = 32767,
    LIMIT_TYPE_COMPONENTS = 1 << 22, /* scalars in one array or struct */
    LIMIT_TYPE_NESTING = 64,
    LIMIT_FIELDS = 4096,
    LIMIT_PARAMETERS = 256,
    LIMIT_OVERLOADS = 256, /* of one name */
    /* A few lines can ask for very many of these two. */
    LIMIT_CONSTANT_VALUES = 1 << 24, /* scalars of constant arrays and structs, built or compared */
    LIMIT_GLOBAL_USES = 1 << 24,     /* calls, each times the written globals that it reaches */
    LIMIT_CALL_DEPTH = 1000,
    LIMIT_INLINED_CALLS = 1500000,
    LIMIT_UNIFORM_BYTES = 32000,  /* a kernel's parameters take 32,764 */
    LIMIT_PIXEL_BYTES = 500000,   /* of one pixel's variables; a CUDA thread has 512 KiB */
    LIMIT_COPIED_BYTES = 4000000, /* of the unnamed arrays and structs along one chain of calls */
    /* Past these two, -O2 gives the port. */
    LIMIT_OPTIMISER_EFFORT = 60000000, /* visits to nodes of the IR, in one pass */
    LIMIT_OPTIMISER_DEPTH = 200,       /* regions within each other; clang takes 256 braces */
    LIMIT_ERRORS = 20,                 /* then the translation stops */
    LIMIT_WARNINGS = 100,              /* then no more are shown */
};

#endif

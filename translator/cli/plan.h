/* Which input becomes which files. */
#ifndef G2C_CLI_PLAN_H
#define G2C_CLI_PLAN_H

#include "support/files.h"
#include "support/inputs.h"
#include "translator/cli/command.h"
#include "translator/cli/exports.h"

typedef enum Outcome {
    OUTCOME_PENDING,
    OUTCOME_TRANSLATED,
    OUTCOME_FAILED,
    OUTCOME_SKIPPED, /* found in a directory, and no shader of its own */
    OUTCOME_SEVERAL, /* an export with several shaders, each of which needs a job */
    OUTCOME_SPLIT,   /* they have their jobs */
} Outcome;

typedef enum Destination { TO_OUTPUT, TO_REFLECTION, TO_DEPFILE, DESTINATION_COUNT } Destination;

/* One shader. It owns its texts. */
typedef struct Job {
    char *input, *name_space;              /* `name_space` may be NULL */
    char *destinations[DESTINATION_COUNT]; /* NULL where there is no such file */
    bool found;                            /* in a directory, rather than named */
    size_t shader_number;                  /* from 1; 0 until an export is split */
    size_t parent;                         /* the job of that export */
    ShaderList shaders;                    /* of an export that has been split */
    /* What running it leaves. */
    Outcome outcome;
    bool is_invalid; /* it failed as GLSL, rather than in reading or writing */
    size_t shader_count;
    char *text;                        /* for standard output */
    char *messages;                    /* for standard error */
    char *export;                      /* the input, if it holds several shaders */
    char *contents[DESTINATION_COUNT]; /* of files that are still to be written */
    PathList dependencies;
    g2c_definition *definitions; /* of a library */
    size_t definition_count;
} Job;

typedef struct Plan {
    const Command *command;
    Job *jobs;
    size_t count;
    bool is_batch;       /* several inputs, or a directory */
    char *header;        /* where glsl_compat.cuh goes, or NULL */
    uint64_t *set_apart; /* see g2c_options */
    size_t set_apart_count;
    Inputs inputs;
} Plan;

/* Returns an exit status, having reported any fault. */
int plan_make(const Command *command, Plan *plan);

/* Adds a job for each shader of the exports that hold several. False if outputs then collide. */
bool plan_split_exports(Plan *plan);

void plan_free(Plan *plan);

/* The caller frees the text. */
char *new_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif

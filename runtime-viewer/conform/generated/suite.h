/* The conformance suite that is generated from the table of built-ins. */
#ifndef G2C_RUN_CONFORM_GENERATED_SUITE_H
#define G2C_RUN_CONFORM_GENERATED_SUITE_H

#include "runtime-viewer/backend/backend.h"

#include <stdio.h>

typedef struct SuiteRequest {
    const g2c_options *options;
    const char *only; /* run the cases whose names contain this; NULL: all */
    unsigned jobs;    /* compilers at a time */
    void (*verdict)(void *context, const char *name, const char *failure); /* NULL: it passed */
    void *context;
    FILE *table; /* gets each built-in's worst error */
} SuiteRequest;

/* Returns false if there is no such case, or the back end could not go on. */
bool run_generated_suite(Backend *backend, const SuiteRequest *request, Error *error);

#endif

/* The conformance suite that is generated from the table of built-ins. */
#ifndef G2C_RUN_CONFORM_GENERATED_SUITE_H
#define G2C_RUN_CONFORM_GENERATED_SUITE_H

#include "runtime-viewer/backend/backend.h"

#include <stdio.h>

/* `failure` is NULL for a case that passed. */
typedef void SuiteVerdict(void *context, const char *name, const char *failure);

/* Runs the cases whose names contain `only`, or with NULL, all. Writes each built-in's worst error
 * to `table`. Returns false if the back end could not go on. */
bool run_generated_suite(Backend *backend, const g2c_options *options, const char *only,
                         SuiteVerdict *verdict, void *context, FILE *table, Error *error);

#endif

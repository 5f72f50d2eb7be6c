/* Runs conformance cases on a back end, and reports on them. */
#ifndef G2C_RUN_CONFORM_RUN_H
#define G2C_RUN_CONFORM_RUN_H

#include "runtime-viewer/app/setup.h"
#include "runtime-viewer/conform/suite.h"

#include <stdio.h>

/* Settles every case, many to a compiler run. Returns the exit status of a failure to run any. */
int suite_run(Suite *suite, const Arguments *arguments);

/* Carries out a case's steps. */
void case_perform(const Case *test, Backend *backend, Kernel *kernel, Outcome *outcome);

/* The skips, the failures and the closing line. Returns whether nothing failed. */
bool suite_print(const Suite *suite, FILE *out);
void suite_print_junit(const Suite *suite, FILE *out);

#endif

/* Translates a plan's shaders and writes their files. */
#ifndef G2C_CLI_JOB_H
#define G2C_CLI_JOB_H

#include "translator/cli/plan.h"

/* Runs the pending jobs on the command's threads. Prints nothing: each job keeps its own text. */
void run_jobs(Plan *plan);

/* Only gives the jobs that share a namespace their definitions. */
void survey_jobs(Plan *plan);

#endif

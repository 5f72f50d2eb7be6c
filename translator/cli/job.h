/* Translates one of a plan's shaders. */
#ifndef G2C_CLI_JOB_H
#define G2C_CLI_JOB_H

#include "translator/cli/plan.h"

/* Writes its files, and leaves its outcome and messages in the job. */
void run_job(const Plan *plan, Job *job);

/* Writes the files that run_job() has held back, unless one of them is an input. */
void save_contents(const Plan *plan, Job *job);

/* Only lists the definitions of a library's file. The job stays pending. */
void survey_job(const Plan *plan, Job *job);

/* Gives the job an error about its input, in the form that the user asked for. Frees the text, and
 * returns false. */
bool fail_job(const Plan *plan, Job *job, const char *code, char *text);

#endif

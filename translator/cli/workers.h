/* Runs a plan's jobs in processes of their own, so that a crash costs only the job that met it. */
#ifndef G2C_CLI_WORKERS_H
#define G2C_CLI_WORKERS_H

#include "translator/cli/plan.h"

typedef void JobAction(const Plan *plan, Job *job);

/* Does the action for each pending job, and takes back what it leaves in the job. Returns false,
 * having said why, if no process can be started. */
bool run_pending(Plan *plan, JobAction *action);

#endif

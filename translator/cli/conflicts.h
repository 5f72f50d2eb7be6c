/* Settles which definition keeps its name where the files of one library disagree. */
#ifndef G2C_CLI_CONFLICTS_H
#define G2C_CLI_CONFLICTS_H

#include "translator/cli/plan.h"

/* From the jobs' definitions, fills in the plan's `set_apart`. */
void settle_conflicts(Plan *plan);

#endif

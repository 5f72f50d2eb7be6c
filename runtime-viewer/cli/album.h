/* The pictures that `filter` reads from a folder, and the names of their outputs. */
#ifndef G2C_RUN_CLI_ALBUM_H
#define G2C_RUN_CLI_ALBUM_H

#include "runtime-viewer/cli/plan.h"

/* The plan's source, or the pictures under it, with numbers in their order. */
bool album_list(const Plan *plan, PathList *pictures, Error *error);

/* For OUTLET_NAMED: a path for each picture. Fails if two are the same, or if one is an input. */
bool album_name_outputs(const Plan *plan, const PathList *pictures, const Inputs *inputs,
                        PathList *outputs, Error *error);

#endif

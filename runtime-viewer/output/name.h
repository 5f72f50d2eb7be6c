/* An output's name, in which %d or %0Nd is a frame's number, %s an input's name, and %% a percent
 * sign. Any other percent sign is itself. */
#ifndef G2C_RUN_OUTPUT_NAME_H
#define G2C_RUN_OUTPUT_NAME_H

#include "runtime-viewer/base/error.h"

/* `letter` is 'd' or 's'. */
bool name_has_place(const char *pattern, char letter);

/* A path for free(). A place whose value is NULL stays as it is written. */
char *name_fill(const char *pattern, const unsigned *number, const char *stem, Error *error);

#endif

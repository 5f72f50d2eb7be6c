/* A stage that is written in CUDA, made to look like a translated shader. */
#ifndef G2C_RUN_GRAPH_HAND_WRITTEN_H
#define G2C_RUN_GRAPH_HAND_WRITTEN_H

#include "runtime-viewer/base/error.h"

/* The result is one block, for free(). */
g2c_result *hand_written_result(const char *path, const char *text, bool exact_math, Error *error);

#endif

/* The generated suite's probes, in batches that each make one shader. */
#ifndef G2C_RUN_CONFORM_GENERATED_BATCH_H
#define G2C_RUN_CONFORM_GENERATED_BATCH_H

#include "runtime-viewer/conform/generated/probe.h"

/* The probes whose names contain `only`, for free(). Those that may share a shader are adjacent. */
Probe *list_probes(const char *only, size_t *count, Error *error);

/* How many of the probes, from the first, go into one shader. */
size_t batch_length(const Probe *probes, size_t count);

/* A shader that runs the probe that its uniform `probe` names, on the samples in its uniform
 * `data`. The quad at (2 * sample, 2 * word) gets that result word's halves in red and green. */
void write_batch(FILE *out, const Probe *probes, size_t count);

#endif

/* What the runtime asks of the machine: time and memory. */
#ifndef G2C_RUN_BASE_SYSTEM_H
#define G2C_RUN_BASE_SYSTEM_H

#include <stddef.h>

/* Seconds on a clock that never goes back. */
double monotonic_seconds(void);

size_t physical_memory(void);

#endif

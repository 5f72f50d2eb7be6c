/* The middle of a set of timings. */
#ifndef G2C_RUN_BASE_MEDIAN_H
#define G2C_RUN_BASE_MEDIAN_H

#include <stddef.h>

/* Sorts the values, of which there must be at least one. */
double median(double *values, size_t count);

#endif

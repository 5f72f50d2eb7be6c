/* How many threads or jobs to start by default. */
#ifndef G2C_SUPPORT_THREADS_H
#define G2C_SUPPORT_THREADS_H

/* The cores that this process may run on. */
unsigned usable_cores(void);

#endif

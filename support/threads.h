/* Cores and threads. */
#ifndef G2C_SUPPORT_THREADS_H
#define G2C_SUPPORT_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* The cores that this process may run on. */
unsigned usable_cores(void);

bool thread_start(pthread_t *thread, size_t stack_size, void *(*work)(void *), void *data);

/* Joins the thread if it ends within JOIN_MILLISECONDS. A time-out should count these calls rather
 * than read the clock, since the process may be suspended. */
enum { JOIN_MILLISECONDS = 50 };
bool thread_join_soon(pthread_t thread);

#endif

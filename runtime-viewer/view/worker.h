/* A thread that does one task at a time for the display thread. */
#ifndef G2C_RUN_VIEW_WORKER_H
#define G2C_RUN_VIEW_WORKER_H

#include "runtime-viewer/base/error.h"

typedef struct Worker Worker;

Worker *worker_open(Error *error);
void worker_close(Worker *worker); /* takes NULL; waits for its task */

/* What the task touches is the worker's own until worker_wait() has returned true. */
void worker_start(Worker *worker, void (*task)(void *data), void *data);

/* Waits for at most `seconds`, and says whether the worker is idle. */
bool worker_wait(Worker *worker, double seconds);

#endif

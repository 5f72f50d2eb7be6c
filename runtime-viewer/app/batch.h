/* Runs jobs in other processes, and reports them in order. */
#ifndef G2C_RUN_APP_BATCH_H
#define G2C_RUN_APP_BATCH_H

#include "runtime-viewer/base/error.h"

/* Runs job() for each index below `count`, each in a process of its own and `jobs` at a
 * time, so that a shader that hangs or breaks a device does not stop the rest. A job opens its own
 * back end, and the caller must not have opened one. It fills in `result`, which is
 * `result_size` zeroed bytes. done() is then called in the caller's process, in
 * order, with `crashed` true if the job did not return. */
typedef struct Batch {
    size_t count, result_size;
    unsigned jobs;
    void (*job)(size_t index, void *result, void *data);
    void (*done)(size_t index, const void *result, bool crashed, void *data);
    void *data;
    /* If this is given, and true of a job's result, its process takes another job. That spares
     * starting the drivers again, which they do for one process at a time. */
    bool (*is_harmless)(const void *result);
} Batch;
bool run_batch(const Batch *batch, Error *error);

#endif

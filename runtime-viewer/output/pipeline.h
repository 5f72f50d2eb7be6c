/* Hands numbered jobs to other threads, so that decoding, rendering and encoding overlap. */
#ifndef G2C_RUN_OUTPUT_PIPELINE_H
#define G2C_RUN_OUTPUT_PIPELINE_H

#include "runtime-viewer/base/error.h"

enum { MAX_PIPELINE_THREADS = 256, MAX_PIPELINE_JOBS = 2 * MAX_PIPELINE_THREADS };

/* Jobs count from 0 and start in order, until one fails. */
typedef bool Work(size_t job, void *data, Error *error);
typedef struct Pipeline Pipeline;

Pipeline *pipeline_start(unsigned threads, Work *work, void *data, Error *error);

/* Adds the next job. At most MAX_PIPELINE_JOBS may be waiting to be awaited. */
void pipeline_submit(Pipeline *pipeline);

/* Whether pipeline_await() would return at once. */
bool pipeline_is_done(Pipeline *pipeline, size_t job);

/* Fails if that job or an earlier one has. */
bool pipeline_await(Pipeline *pipeline, size_t job, Error *error);

/* Waits for all jobs and frees the pipeline. An error is given only if `ok` so far. */
bool pipeline_finish(Pipeline *pipeline, bool ok, Error *error);

/* Starts no more jobs, and frees the pipeline. A job that may wait for ever enables its thread's
 * cancellation while it does. Takes NULL. */
void pipeline_cancel(Pipeline *pipeline);

#endif

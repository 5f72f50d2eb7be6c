/* Hands rendered pixels to encoder threads, so that rendering and encoding overlap. */
#ifndef G2C_RUN_OUTPUT_PIPELINE_H
#define G2C_RUN_OUTPUT_PIPELINE_H

#include "runtime-viewer/base/error.h"

/* A frame, or a strip of one. */
typedef struct Chunk {
    void *pixels;
    unsigned frame, rows;
} Chunk;

typedef bool Encode(const Chunk *chunk, void *data, Error *error);
typedef struct Pipeline Pipeline;

/* With one thread, chunks are encoded in order. */
Pipeline *pipeline_start(unsigned threads, size_t chunk_size, Encode *encode, void *data,
                         Error *error);

/* Waits for a free chunk, to be filled in and then submitted. NULL once an encoder has failed. */
Chunk *pipeline_next(Pipeline *pipeline, Error *error);
void pipeline_submit(Pipeline *pipeline);

/* Waits for the encoders and frees the pipeline. An error is given only if `ok` so far. */
bool pipeline_finish(Pipeline *pipeline, bool ok, Error *error);

#endif

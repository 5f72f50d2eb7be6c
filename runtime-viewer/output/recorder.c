/* Takes frames from a camera to files, through a ring of chunks. */
#include "runtime-viewer/output/recorder.h"

#include "runtime-viewer/output/pipeline.h"

#include <stdlib.h>
#include <sys/param.h>

enum { STRIP_PIXELS = 2 << 20, STRIP_ROW_MULTIPLE = 16, SPARE_CHUNKS = 2 };

/* A frame, or a strip of a picture. */
typedef struct Chunk {
    Staging staging;
    int64_t stamp;
    Still *still;
    unsigned rows;
    bool owns_still; /* it is the last strip, and has not been written */
} Chunk;

struct Recorder {
    Camera *camera;
    VideoFile *video;
    Pipeline *pipeline;
    bool in_order;
    Chunk chunks[MAX_PIPELINE_THREADS + SPARE_CHUNKS];
    size_t chunk_count, drawn, submitted;
    Still *unfinished; /* a picture that no chunk owns yet */
    StripDone *strip_done;
    void *watcher;
};

static bool encode(size_t job, void *data, Error *error) {
    Recorder *recorder = data;
    Chunk *chunk = &recorder->chunks[job % recorder->chunk_count];
    if (recorder->video)
        return video_file_write(recorder->video, chunk->staging.host, chunk->stamp, error);
    bool ok = still_write(chunk->still, chunk->staging.host, chunk->rows, error);
    if (!chunk->owns_still)
        return ok;
    chunk->owns_still = false;
    return still_close(chunk->still, ok, error);
}

Recorder *recorder_open(Camera *camera, VideoFile *video, unsigned threads, Error *error) {
    Recorder *recorder = new_zeroed(1, sizeof *recorder, error);
    if (!recorder)
        return NULL;
    threads = video ? 1 : MIN(threads, MAX_PIPELINE_THREADS);
    *recorder = (Recorder){.camera = camera,
                           .video = video,
                           .in_order = threads == 1,
                           .chunk_count = threads + SPARE_CHUNKS};
    if ((recorder->pipeline = pipeline_start(threads, encode, recorder, error)))
        return recorder;
    free(recorder);
    return NULL;
}

void recorder_watch(Recorder *recorder, StripDone *done, void *data) {
    recorder->strip_done = done;
    recorder->watcher = data;
}

/* Hands chunks to the encoders as they reach the host, until `left` remain. */
static bool submit(Recorder *recorder, size_t left, Error *error) {
    for (; recorder->submitted + left < recorder->drawn; recorder->submitted++) {
        Chunk *chunk = &recorder->chunks[recorder->submitted % recorder->chunk_count];
        if (!staging_await(recorder->camera->backend, &chunk->staging, error))
            return false;
        pipeline_submit(recorder->pipeline);
    }
    return true;
}

bool recorder_flush(Recorder *recorder, Error *error) {
    return submit(recorder, 0, error);
}

/* `contents` is all of the chunk but its memory. */
static bool add_chunk(Recorder *recorder, const Print *print, unsigned first_row, Chunk contents,
                      Error *error) {
    Backend *backend = recorder->camera->backend;
    size_t job = recorder->drawn;
    if (job >= recorder->chunk_count &&
        !pipeline_await(recorder->pipeline, job - recorder->chunk_count, error))
        return false;
    Chunk *chunk = &recorder->chunks[job % recorder->chunk_count];
    contents.staging = chunk->staging;
    *chunk = contents;
    if (chunk->owns_still)
        recorder->unfinished = NULL;
    Layout layout = print->layout;
    layout.height = chunk->rows;
    size_t size = layout_size(&layout);
    if (!staging_reserve(backend, &chunk->staging, size, true, error) ||
        !camera_develop(recorder->camera, print, first_row, chunk->rows, &chunk->staging, error) ||
        !staging_fetch(backend, &chunk->staging, size, error))
        return false;
    recorder->drawn++;
    /* Where the host is the device, the chunk is there already. */
    return submit(recorder, chunk->staging.host != chunk->staging.device, error);
}

bool recorder_add_frame(Recorder *recorder, const g2c_frame *frame, const Print *print,
                        int64_t stamp, Error *error) {
    return camera_expose(recorder->camera, frame, print, error) &&
           add_chunk(recorder, print, 0, (Chunk){.stamp = stamp, .rows = frame->height}, error);
}

bool recorder_add_picture(Recorder *recorder, const g2c_frame *frame, const Print *print,
                          Still *still, Error *error) {
    recorder->unfinished = still;
    bool last = ++still->pictures_added >= still->stacked;
    unsigned height = frame->height, most = height;
    if (recorder->in_order && !still->format->whole)
        most = roundup(STRIP_PIXELS / frame->width, STRIP_ROW_MULTIPLE);
    bool ok = camera_expose(recorder->camera, frame, print, error);
    for (unsigned row = 0, rows = 0; ok && row < height; row += rows) {
        rows = (height - row - 1) % most + 1;
        Chunk strip = {.still = still, .rows = rows, .owns_still = last && row + rows == height};
        ok = add_chunk(recorder, print, row, strip, error);
        if (recorder->strip_done)
            recorder->strip_done(recorder->watcher, (double)(row + rows) / height);
    }
    return ok;
}

bool recorder_close(Recorder *recorder, bool ok, Error *error) {
    /* A picture that was drawn before a failure is still written. */
    Error later;
    ok &= recorder_flush(recorder, ok ? error : &later);
    ok = pipeline_finish(recorder->pipeline, ok, error);
    for (Chunk *chunk = recorder->chunks; chunk < recorder->chunks + recorder->chunk_count;
         chunk++) {
        if (chunk->owns_still)
            still_close(chunk->still, false, &later);
        staging_free(recorder->camera->backend, &chunk->staging);
    }
    if (recorder->unfinished)
        still_close(recorder->unfinished, false, &later);
    free(recorder);
    return ok;
}

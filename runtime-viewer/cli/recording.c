/* Renders a range of a player's frames into files, while other threads encode them. */
#include "runtime-viewer/cli/recording.h"

#include "runtime-viewer/base/system.h"
#include "runtime-viewer/output/pipeline.h"
#include "runtime-viewer/output/sound.h"
#include "runtime-viewer/output/still.h"
#include "runtime-viewer/output/video.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Frames above LARGEST_CHUNK go in strips, and those that wait for an encoder have a budget. */
enum { STRIP_BYTES = 32 << 20, LARGEST_CHUNK = 256 << 20, STRIP_ROW_MULTIPLE = 16 };
enum { MEMORY_SHARE = 8, MAX_WIDTH_DIGITS = 3 };

/* ---- Paths ---- */

/* Finds the placeholder, and gives the length of its width. */
static const char *find_placeholder(const char *path, size_t *digits) {
    for (const char *at = path; (at = strchr(at, '%')); at++) {
        *digits = strspn(at + 1, "0123456789");
        if (*digits <= MAX_WIDTH_DIGITS && at[1 + *digits] == 'd')
            return at;
    }
    return NULL;
}

bool is_numbered_path(const char *path) {
    size_t digits = 0;
    return find_placeholder(path, &digits) != NULL;
}

char *numbered_path(const char *pattern, unsigned frame, Error *error) {
    size_t digits = 0;
    const char *at = find_placeholder(pattern, &digits);
    if (!at)
        return new_text(error, "%s", pattern);
    return new_text(error, "%.*s%0*u%s", (int)(at - pattern), pattern,
                    (int)strtol(at + 1, NULL, 10), frame, at + digits + 2);
}

/* ---- Frames ---- */

static void show_progress(Recording *recording, double frames_run) {
    unsigned skipped = player_has_feedback(recording->player) ? 0 : recording->first;
    progress_show(&recording->progress, frames_run - skipped,
                  recording->first + recording->count - skipped);
}

/* Runs a frame, after those before it if it depends on them. */
static bool run_frame(Recording *recording, unsigned index, const Pixels *pixels, Error *error) {
    if (!player_has_feedback(recording->player))
        recording->next = index;
    Backend *backend = recording->backend;
    for (; recording->next <= index; recording->next++) {
        g2c_frame frame = frame_at(recording->arguments, recording->next);
        show_progress(recording, recording->next);
        if (!player_draw(recording->player, &frame, recording->next == index ? pixels : NULL,
                         error) ||
            !backend->ops->finish(backend, error))
            return false;
    }
    return true;
}

static size_t frame_bytes(const Arguments *arguments, g2c_format format) {
    return pixel_size(format) * arguments->width * arguments->height;
}

static bool record_frames(Recording *recording, g2c_format format, unsigned threads, Encode *encode,
                          void *data, Error *error) {
    const Arguments *arguments = recording->arguments;
    Pipeline *pipeline =
        pipeline_start(threads, frame_bytes(arguments, format), encode, data, error);
    if (!pipeline)
        return false;
    bool ok = true;
    for (unsigned i = 0; ok && i < recording->count; i++) {
        Chunk *chunk = pipeline_next(pipeline, error);
        if (!(ok = chunk != NULL))
            break;
        chunk->frame = recording->first + i;
        Pixels pixels =
            pixels_top_first(chunk->pixels, format, arguments->width, arguments->height);
        if ((ok = run_frame(recording, chunk->frame, &pixels, error)))
            pipeline_submit(pipeline);
    }
    return pipeline_finish(pipeline, ok, error);
}

/* ---- Pictures ---- */

static bool encode_strip(const Chunk *chunk, void *still, Error *error) {
    return still_write(still, chunk->pixels, chunk->rows, error);
}

static bool record_strips(Recording *recording, Still *still, g2c_format format, Error *error) {
    unsigned width = recording->arguments->width, height = recording->arguments->height;
    size_t row_bytes = pixel_size(format) * width;
    unsigned most = (unsigned)MIN(roundup(STRIP_BYTES / row_bytes, STRIP_ROW_MULTIPLE), height);
    Pipeline *pipeline = pipeline_start(1, most * row_bytes, encode_strip, still, error);
    if (!pipeline)
        return false;
    bool ok = true;
    for (unsigned top = height; ok && top > 0;) {
        Chunk *chunk = pipeline_next(pipeline, error);
        if (!(ok = chunk != NULL))
            break;
        chunk->rows = (top - 1) % most + 1;
        top -= chunk->rows;
        Pixels pixels = pixels_top_first(chunk->pixels, format, width, chunk->rows);
        if ((ok = player_redraw(recording->player, (Region){0, top, width, chunk->rows}, &pixels,
                                error)))
            pipeline_submit(pipeline);
        show_progress(recording, recording->next - (double)top / height);
    }
    return pipeline_finish(pipeline, ok, error);
}

static bool record_still(Recording *recording, unsigned index, Error *error) {
    const Arguments *arguments = recording->arguments;
    char *path = numbered_path(arguments->out, index, error);
    Still still;
    bool ok = path && still_open(&still, path, arguments->width, arguments->height, error);
    if (ok) {
        ok = run_frame(recording, index, NULL, error) &&
             record_strips(recording, &still, still_format(path), error);
        ok = still_close(&still, ok, error);
    }
    free(path);
    return ok;
}

bool record_last_frame(Recording *recording, Error *error) {
    recording->first += recording->count - 1;
    recording->count = 1;
    return record_still(recording, recording->first, error);
}

static bool encode_numbered(const Chunk *chunk, void *data, Error *error) {
    const Arguments *arguments = data;
    char *path = numbered_path(arguments->out, chunk->frame, error);
    Still still;
    bool ok =
        path && still_open(&still, path, arguments->width, arguments->height, error) &&
        still_close(&still, still_write(&still, chunk->pixels, arguments->height, error), error);
    free(path);
    return ok;
}

bool record_numbered_frames(Recording *recording, Error *error) {
    const Arguments *arguments = recording->arguments;
    g2c_format format = still_format(arguments->out);
    size_t size = frame_bytes(arguments, format);
    if (size <= LARGEST_CHUNK) {
        size_t affordable = MAX(physical_memory() / MEMORY_SHARE / size, 1);
        unsigned threads = (unsigned)MIN(MIN(arguments->jobs, recording->count), affordable);
        return record_frames(recording, format, threads, encode_numbered, (void *)arguments, error);
    }
    for (unsigned i = 0; i < recording->count; i++)
        if (!record_still(recording, recording->first + i, error))
            return false;
    return true;
}

/* ---- Sound and video ---- */

static Excerpt excerpt_of(const Recording *recording) {
    return (Excerpt){frame_at(recording->arguments, recording->first).time, recording->seconds,
                     recording->arguments->date};
}

bool record_sound(Recording *recording, Error *error) {
    Destination file;
    return destination_open(&file, recording->arguments->out, error) &&
           destination_close(
               &file, wav_write(recording->player, excerpt_of(recording), &file, error), error);
}

static bool encode_video_frame(const Chunk *chunk, void *video, Error *error) {
    return video_file_write(video, chunk->pixels, error);
}

/* The sound of the frames, in a file that has no name. */
static FILE *make_soundtrack(Recording *recording, Error *error) {
    int file = memory_file("", 0, error);
    Destination track = {.path = "the video's sound",
                         .output.stream = file < 0 ? NULL : fdopen(file, "wb")};
    if (!track.output.stream) {
        fail_out_of_memory(error);
        return NULL;
    }
    if (wav_write(recording->player, excerpt_of(recording), &track, error) &&
        (fflush(track.output.stream) == 0 || fail_out_of_memory(error)))
        return track.output.stream;
    fclose(track.output.stream);
    return NULL;
}

bool record_video(Recording *recording, Error *error) {
    const Arguments *arguments = recording->arguments;
    if (frame_bytes(arguments, G2C_RGBA8) > LARGEST_CHUNK)
        return fail(error, G2C_BAD_INPUT,
                    "%ux%u is too large for a video; choose a smaller --size, or numbered pictures",
                    arguments->width, arguments->height);
    FILE *sound = NULL;
    if (is_audible(recording->player) && video_file_takes_sound(arguments->out) &&
        !(sound = make_soundtrack(recording, error)))
        return false;
    VideoFile video = {.width = arguments->width,
                       .height = arguments->height,
                       .fps = arguments->fps,
                       .sound = sound ? fileno(sound) : -1};
    bool ok = video_file_open(&video, arguments->out, error) &&
              video_file_close(
                  &video, record_frames(recording, G2C_RGBA8, 1, encode_video_frame, &video, error),
                  error);
    if (sound)
        fclose(sound);
    return ok;
}

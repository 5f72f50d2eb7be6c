/* Writes films: YUV4MPEG2 itself, and the others through ffmpeg. */
#ifndef G2C_RUN_OUTPUT_VIDEO_H
#define G2C_RUN_OUTPUT_VIDEO_H

#include "runtime-viewer/media/probe.h"
#include "runtime-viewer/output/codec.h"
#include "runtime-viewer/output/container.h"
#include "runtime-viewer/output/destination.h"

/* Where a film's sound comes from. With neither, it is silent. */
typedef struct Soundtrack {
    FILE *wav;        /* which a child process inherits */
    const char *film; /* whose subtitles, chapters and titles come along */
    const Probe *probe;
    double start;   /* the time in that film at which ours starts */
    double seconds; /* INFINITY for all of it */
} Soundtrack;

typedef struct VideoFile {
    const Container *container;
    Codec codec;
    Encoding encoding;
    FilmFormat format;
    Ratio input_tick;
    int64_t last_stamp;
    bool has_frames;
    bool retimed; /* some frame has lost its time, or its place, to the container */
    Destination destination;
    Process encoder;
    FILE *stream;
} VideoFile;

/* ---- video_plan.c ---- */

/* Refuses what can be told from the name alone. */
bool video_file_check(const char *path, const Encoding *encoding, Error *error);

/* Chooses `video->format`, as near to the input's as the file and the encoding allow. */
bool video_file_plan(VideoFile *video, const char *path, const Encoding *encoding,
                     const FilmFormat *input, Error *error);

/* ---- video_encoder.c ---- */

/* Opens `video->stream`, which takes NUT, once the destination is open. */
bool video_file_start_encoder(VideoFile *video, const Soundtrack *sound, Error *error);

/* ---- video.c ---- */

/* The path must outlive the file. */
bool video_file_open(VideoFile *video, const char *path, const Soundtrack *sound, Error *error);

/* The stamp counts the input's ticks. */
bool video_file_write(VideoFile *video, const void *frame, int64_t stamp, Error *error);

/* As destination_close(). */
bool video_file_close(VideoFile *video, bool complete, Error *error);

#endif

/* Asks ffprobe what a file holds. */
#ifndef G2C_RUN_MEDIA_PROBE_H
#define G2C_RUN_MEDIA_PROBE_H

#include "runtime-viewer/media/ffmpeg.h"
#include "runtime-viewer/media/format.h"

/* A file for ffmpeg to decode. */
typedef struct Footage {
    const char *path;
    /* A picture is given as this open file, since ffmpeg would take "%d" in its name for a series
     * of files. Otherwise -1. */
    int picture;
} Footage;

enum { MAX_SOUND_TRACKS = 32 };

typedef struct Probe {
    /* With the nearest coding that we unpack. Its sizes are left to the decoder, which turns a film
     * upright. */
    FilmFormat format;
    Tag pixel_format;    /* to ask of the decoder */
    const char *decoder; /* or NULL for the usual one */
    int stream;
    bool by_ffmpeg;        /* without it, only the format is known */
    double start, seconds; /* as the container says; 0 where it does not */
    Tag sound_codecs[MAX_SOUND_TRACKS];
    size_t sound_count;
} Probe;

void words_footage(Words *words, Footage footage);

/* Describes the first stream of video. */
bool probe_file(Footage footage, Probe *probe, Error *error);

/* The seconds from the start of its first frame to the end of its last. This reads the whole file,
 * but decodes nothing. */
bool probe_length(Footage footage, const Probe *probe, double first, double *seconds, Error *error);

#endif

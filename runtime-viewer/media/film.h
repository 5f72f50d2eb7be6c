/* Reads a film's frames in order, in its own pixel format and with their time stamps. */
#ifndef G2C_RUN_MEDIA_FILM_H
#define G2C_RUN_MEDIA_FILM_H

#include "runtime-viewer/media/nut.h"
#include "runtime-viewer/media/probe.h"

/* Zeroed, it is closed. */
typedef struct Film {
    Probe probe; /* whose format has the sizes too */
    bool ended;
    int64_t stamp; /* of the next frame, unless it has ended; in the format's ticks */

    Footage footage;
    FILE *stream;
    Process decoder;
    NutReader nut;
    long frames_read, frames_trusted; /* the second: before the decoder complained */
    double skipped;                   /* seconds, by a seek */
} Film;

/* These fail unless there is a frame. Call film_close() after a failure too. The footage or the
 * path must outlive the film. The second needs no ffmpeg, and takes "-" for standard input. */
bool film_open(Film *film, Footage footage, Error *error);
bool film_open_y4m(Film *film, const char *path, Error *error);
void film_close(Film *film);

/* Starts ffmpeg again, at the first frame that is this many seconds into the file or later. */
bool film_seek(Film *film, double seconds, Error *error);

/* Reading a frame takes two steps, so that the first need not wait for the frame after it. The
 * second moves `stamp` on, or sets `ended`. Both fail on a file that is damaged or cut short. */
bool film_read(Film *film, void *frame, Error *error);
bool film_advance(Film *film, Error *error);

/* The next frame's time stamp, in seconds. */
double film_time(const Film *film);

bool is_film_path(const char *path);

#endif

/* A film that loops, and gives the frame for any time. */
#include "runtime-viewer/media/video.h"

#include "runtime-viewer/media/film.h"

#include <math.h>
#include <stdlib.h>

/* In seconds. A seek lands a little early, to find the frame that is still on show. */
static const double longest_decoded_step = 2, first_lead = 0.25;

struct Video {
    Film film;
    double first;  /* the first frame's time stamp; other times here count from it */
    double shown;  /* when the caller's frame starts; -INFINITY before there is one */
    double length; /* 0 until it is needed */
};

Video *video_open(const char *path, Error *error) {
    Video *video = new_zeroed(1, sizeof *video, error);
    if (!video || !film_open(&video->film, (Footage){path, -1}, error)) {
        video_close(video);
        return NULL;
    }
    video->first = film_time(&video->film);
    video->shown = -INFINITY;
    return video;
}

void video_close(Video *video) {
    if (video)
        film_close(&video->film);
    free(video);
}

const Layout *video_layout(const Video *video) {
    return &video->film.probe.format.layout;
}

static double next_time(const Video *video) {
    return video->film.ended ? INFINITY : film_time(&video->film) - video->first;
}

/* Afterwards, the next frame is not later than `time`. */
static bool seek(Video *video, double time, Error *error) {
    Film *film = &video->film;
    video->shown = -INFINITY;
    for (int attempt = 0;; attempt++) {
        double from = time - ldexp(first_lead, 3 * attempt);
        if (from <= 0)
            return film_seek(film, 0, error);
        if (!film_seek(film, video->first + from - film->probe.start, error))
            return false;
        if (next_time(video) <= time)
            return true;
    }
}

static bool go_to(Video *video, double time, void *frame, bool *changed, Error *error) {
    if ((time < video->shown || time > next_time(video) + longest_decoded_step) &&
        !seek(video, time, error))
        return false;
    while (next_time(video) <= time) {
        video->shown = next_time(video);
        *changed = true;
        if (!film_read(&video->film, frame, error) || !film_advance(&video->film, error))
            return false;
    }
    return true;
}

static bool measure(Video *video, Error *error) {
    const Film *film = &video->film;
    return video->length > 0 ||
           probe_length(film->footage, &film->probe, video->first, &video->length, error);
}

static bool follow(Video *video, double *time, void *frame, bool *changed, Error *error) {
    bool surely_inside = *time + STAMP_SLACK >= 0 && *time < video->film.probe.seconds;
    if (surely_inside && video->length <= 0) {
        if (!go_to(video, *time + STAMP_SLACK, frame, changed, error))
            return false;
        if (!video->film.ended)
            return true;
    }
    if (!measure(video, error))
        return false;
    double position = fmod(*time + STAMP_SLACK, video->length);
    position += position < 0 ? video->length : 0;
    *time = fmax(position - STAMP_SLACK, 0);
    return go_to(video, position, frame, changed, error);
}

bool video_show(Video *video, double *time, void *frame, bool *changed, Error *error) {
    *changed = false;
    if (follow(video, time, frame, changed, error))
        return true;
    /* The viewer goes on after an error, and must then start the decoder afresh. */
    video->shown = INFINITY;
    return false;
}

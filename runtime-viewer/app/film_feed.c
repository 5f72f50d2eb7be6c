/* Feeds a film's frames, which a thread reads straight into the memory that they are sent from. */
#include "runtime-viewer/app/feed.h"
#include "runtime-viewer/media/film.h"
#include "runtime-viewer/media/y4m.h"
#include "runtime-viewer/output/pipeline.h"
#include "support/paths.h"

#include <math.h>
#include <pthread.h>

/* The device may still be reading the last two frames. */
enum { SLOT_COUNT = 5, SLOTS_IN_USE = 2 };

typedef struct Slot {
    Staging frame;
    int64_t stamp;
    bool filled;
} Slot;

typedef struct FilmFeed {
    Feed base;
    Film film; /* the reading thread's, but for its probe */
    int64_t origin, first;
    Pipeline *reader;
    Slot slots[SLOT_COUNT];
    size_t requested, given;
    Staging scratch;
} FilmFeed;

static bool read_frame(size_t job, void *data, Error *error) {
    FilmFeed *feed = data;
    Slot *slot = &feed->slots[job % SLOT_COUNT];
    Film *film = &feed->film;
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL); /* a pipe may stay silent */
    bool ok = job == 0 || film->ended || film_advance(film, error);
    slot->stamp = film->stamp;
    slot->filled = !film->ended;
    ok = ok && (film->ended || film_read(film, slot->frame.host, error));
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    return ok;
}

static bool read_ahead(FilmFeed *feed, Backend *backend, size_t size, Error *error) {
    size_t end = feed->given + 1 + SLOT_COUNT - SLOTS_IN_USE;
    for (; feed->requested < end; feed->requested++) {
        Staging *frame = &feed->slots[feed->requested % SLOT_COUNT].frame;
        if (!staging_reserve(backend, frame, size, true, error))
            return false;
        pipeline_submit(feed->reader);
    }
    return true;
}

static bool next(Feed *base, Backend *backend, Shot *shot, Error *error) {
    FilmFeed *feed = (FilmFeed *)base;
    const FilmFormat *format = &base->probe->format;
    const Layout *layout = &format->layout;
    *shot = (Shot){0};
    if (!read_ahead(feed, backend, layout_size(layout), error) ||
        !pipeline_await(feed->reader, feed->given, error))
        return false;
    Slot *slot = &feed->slots[feed->given++ % SLOT_COUNT];
    if (!slot->filled)
        return true;
    bool bytes = layout->coding.model == MODEL_PACKED;
    TextureInfo info =
        texture_info_2d(bytes ? TEXEL_RGBA8 : TEXEL_RGBA32F, layout->width, layout->height);
    if (!feed_fit_texture(base, backend, &info, error))
        return false;
    /* ffmpeg gives every GIF an alpha. */
    bool gif = has_extension(feed->film.footage.path, (const char *[]){".gif", NULL});
    *shot = (Shot){.texture = base->texture,
                   .format = *format,
                   .see_through = layout->coding.alpha && !gif,
                   .stamp = slot->stamp - feed->origin,
                   .time = (double)(slot->stamp - feed->first) * ratio_value(format->tick),
                   .planes = layout_planes(layout, slot->frame.device)};
    return staging_send(backend, &slot->frame, layout_size(layout), error) &&
           backend_unpack(backend, base->texture, &shot->planes, true, &feed->scratch, error);
}

static bool is_ready(Feed *base) {
    FilmFeed *feed = (FilmFeed *)base;
    return feed->given < feed->requested && pipeline_is_done(feed->reader, feed->given);
}

static void close_feed(Feed *base, Backend *backend) {
    FilmFeed *feed = (FilmFeed *)base;
    pipeline_cancel(feed->reader);
    film_close(&feed->film);
    for (size_t i = 0; backend && i < SLOT_COUNT; i++)
        staging_free(backend, &feed->slots[i].frame);
    if (backend)
        staging_free(backend, &feed->scratch);
}

static bool start(FilmFeed *feed, const char *path, const char *matrix, Error *error) {
    Film *film = &feed->film;
    FilmFormat *format = &film->probe.format;
    if (!(is_y4m_path(path) || is_stream(path) ? film_open_y4m(film, path, error)
                                               : film_open(film, (Footage){path, -1}, error)))
        return false;
    if (matrix && !*format->matrix.text)
        format->matrix = tag_of(matrix);
    feed->first = film->stamp;
    /* A broadcast may start at any hour. */
    feed->origin = llround(fmax(film->probe.start, 0) / ratio_value(format->tick));
    feed->base.start = (double)feed->origin * ratio_value(format->tick);
    feed->base.probe = &film->probe;
    return format_follow_tags(format, path, error) &&
           (feed->reader = pipeline_start(1, read_frame, feed, error));
}

Feed *film_feed_open(const char *path, const char *matrix, Error *error) {
    static const FeedOps ops = {next, is_ready, close_feed};
    FilmFeed *feed = new_zeroed(1, sizeof *feed, error);
    if (!feed)
        return NULL;
    feed->base.ops = &ops;
    if (start(feed, path, matrix, error))
        return &feed->base;
    feed_close(&feed->base, NULL);
    return NULL;
}

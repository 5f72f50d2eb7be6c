/* What `filter` reads: a film, a picture or a folder of pictures, as a texture for each frame.
 * Other threads decode ahead. */
#ifndef G2C_RUN_APP_FEED_H
#define G2C_RUN_APP_FEED_H

#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/media/bitmap.h"
#include "runtime-viewer/media/probe.h"

/* It lasts until the next one. The device must have finished with it before the next but one. */
typedef struct Shot {
    Texture *texture;  /* NULL after the last */
    FilmFormat format; /* a picture's has only the layout */
    bool see_through;

    /* Of a film's frame. */
    int64_t stamp;
    double time;   /* from the first frame */
    Planes planes; /* on the device */

    /* Of a picture. */
    const char *path;
    Profile profile;
    bool unreadable; /* `next` failed for this picture alone, and can go on */
} Shot;

typedef struct Feed Feed;

typedef struct FeedOps {
    bool (*next)(Feed *feed, Backend *backend, Shot *shot, Error *error);
    bool (*is_ready)(Feed *feed); /* `next` would not wait */
    void (*close)(Feed *feed, Backend *backend);
} FeedOps;

/* A kind's own struct begins with this one. */
struct Feed {
    const FeedOps *ops;
    const Probe *probe; /* NULL for pictures */
    double start;       /* the time in the film at which stamps are 0 */
    Texture *texture;
};

/* `matrix` is for a film that names none, or NULL. */
Feed *film_feed_open(const char *path, const char *matrix, Error *error);

/* The paths must outlive the feed. */
Feed *picture_feed_open(char *const *paths, size_t count, unsigned threads, Error *error);

/* Takes NULL for either. */
void feed_close(Feed *feed, Backend *backend);

/* For the kinds: gives the feed's texture this size and format. */
bool feed_fit_texture(Feed *feed, Backend *backend, const TextureInfo *info, Error *error);

#endif

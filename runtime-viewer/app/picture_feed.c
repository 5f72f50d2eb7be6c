/* Feeds pictures, which several threads decode. */
#include "runtime-viewer/app/feed.h"
#include "runtime-viewer/media/image.h"
#include "runtime-viewer/output/pipeline.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct Slot {
    Bitmap bitmap; /* whose pixels have gone to the image */
    Image image;
    bool see_through;
    Error error; /* if there are no texels */
} Slot;

typedef struct PictureFeed {
    Feed base;
    char *const *paths;
    size_t count, requested, given;
    Pipeline *readers;
    size_t slot_count;
    Slot slots[];
} PictureFeed;

static bool is_see_through(const Image *image) {
    size_t size = texel_size(image->info.format);
    const char *end = (char *)image->texels + texture_level_bytes(&image->info, 0);
    for (const char *texel = image->texels; texel < end; texel += size) {
        float rgba[4];
        texel_load(texel, (int)size, rgba);
        if (rgba[3] < 1)
            return true;
    }
    return false;
}

static bool read_picture(size_t job, void *data, Error *error) {
    (void)error;
    PictureFeed *feed = data;
    Slot *slot = &feed->slots[job % feed->slot_count];
    bitmap_free(&slot->bitmap);
    if (bitmap_read(feed->paths[job], &slot->bitmap, &slot->error)) {
        slot->image = image_from_bitmap(&slot->bitmap, true);
        slot->see_through = slot->bitmap.alpha && is_see_through(&slot->image);
    }
    return true;
}

/* Every slot but that of the last shot. */
static void read_ahead(PictureFeed *feed) {
    for (; feed->requested < MIN(feed->given + feed->slot_count - 1, feed->count);
         feed->requested++)
        pipeline_submit(feed->readers);
}

static bool next(Feed *base, Backend *backend, Shot *shot, Error *error) {
    PictureFeed *feed = (PictureFeed *)base;
    *shot = (Shot){0};
    if (feed->given == feed->count)
        return true;
    if (!pipeline_await(feed->readers, feed->given, error))
        return false;
    Slot *slot = &feed->slots[feed->given % feed->slot_count];
    const Bitmap *bitmap = &slot->bitmap;
    *shot = (Shot){.format.layout = layout_packed(bitmap->depth, bitmap->width, bitmap->height),
                   .see_through = slot->see_through,
                   .path = feed->paths[feed->given++],
                   .profile = bitmap->profile,
                   .unreadable = !slot->image.texels};
    read_ahead(feed);
    if (shot->unreadable)
        *error = slot->error;
    bool ok = !shot->unreadable && feed_fit_texture(base, backend, &slot->image.info, error) &&
              backend->ops->upload(backend, base->texture, 0, slot->image.texels, error);
    shot->texture = base->texture;
    free(slot->image.texels);
    slot->image.texels = NULL;
    return ok;
}

static bool is_ready(Feed *base) {
    PictureFeed *feed = (PictureFeed *)base;
    return feed->given == feed->count || pipeline_is_done(feed->readers, feed->given);
}

static void close_feed(Feed *base, Backend *backend) {
    (void)backend;
    PictureFeed *feed = (PictureFeed *)base;
    pipeline_cancel(feed->readers);
    for (size_t i = 0; i < feed->slot_count; i++) {
        bitmap_free(&feed->slots[i].bitmap);
        free(feed->slots[i].image.texels);
    }
}

Feed *picture_feed_open(char *const *paths, size_t count, unsigned threads, Error *error) {
    static const FeedOps ops = {next, is_ready, close_feed};
    threads = (unsigned)MIN(MIN(threads, count), MAX_PIPELINE_THREADS);
    size_t slot_count = threads + 1;
    PictureFeed *feed = new_zeroed(1, sizeof *feed + slot_count * sizeof *feed->slots, error);
    if (!feed)
        return NULL;
    *feed =
        (PictureFeed){.base.ops = &ops, .paths = paths, .count = count, .slot_count = slot_count};
    if (!(feed->readers = pipeline_start(threads, read_picture, feed, error))) {
        free(feed);
        return NULL;
    }
    read_ahead(feed);
    return &feed->base;
}

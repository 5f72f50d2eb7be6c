/* What the kinds of feed share. */
#include "runtime-viewer/app/feed.h"

#include <stdlib.h>

bool feed_fit_texture(Feed *feed, Backend *backend, const TextureInfo *info, Error *error) {
    const TextureInfo *old = feed->texture ? &feed->texture->info : NULL;
    if (old && old->format == info->format && old->width == info->width &&
        old->height == info->height)
        return true;
    backend_free_texture(backend, feed->texture);
    return (feed->texture = backend->ops->create_texture(backend, info, error)) != NULL;
}

void feed_close(Feed *feed, Backend *backend) {
    if (!feed)
        return;
    feed->ops->close(feed, backend);
    backend_free_texture(backend, feed->texture);
    free(feed);
}

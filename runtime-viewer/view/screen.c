/* The pixel buffer object that a frame is drawn into. */
#include "runtime-viewer/view/screen.h"

static size_t buffer_bytes(const Screen *screen) {
    return pixel_size(G2C_RGBA8) * screen->width * screen->height;
}

static bool take_back(Screen *screen, Error *error) {
    bool mapped = screen->lent.data && screen->lent.on_device;
    screen->lent = (Pixels){0};
    return !mapped || interop_unmap(screen->shared, error);
}

static void free_buffer(Screen *screen) {
    Error ignored;
    take_back(screen, &ignored);
    if (screen->shared)
        interop_unregister(screen->shared);
    if (screen->buffer)
        glDeleteBuffers(1, &screen->buffer);
    free(screen->host);
    screen->shared = screen->host = NULL;
    screen->buffer = screen->width = screen->height = 0;
}

static bool make_buffer(Screen *screen, unsigned width, unsigned height, Error *error) {
    free_buffer(screen);
    screen->host = new_zeroed((size_t)width * height, pixel_size(G2C_RGBA8), error);
    if (!screen->host)
        return false;
    screen->width = width;
    screen->height = height;
    glGenBuffers(1, &screen->buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, screen->buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, buffer_bytes(screen), screen->host,
                 screen->interop ? GL_DYNAMIC_COPY : GL_STREAM_DRAW);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (!screen->interop)
        return true;
    free(screen->host);
    screen->host = NULL;
    screen->shared = interop_register(screen->device, screen->buffer, error);
    if (!screen->shared)
        free_buffer(screen);
    return screen->shared != NULL;
}

bool screen_share(Screen *screen, int device, Error *error) {
    screen->interop = true;
    screen->device = device;
    screen->interop = screen_lend(screen, 1, 1, error);
    free_buffer(screen);
    return screen->interop;
}

bool screen_lend(Screen *screen, unsigned width, unsigned height, Error *error) {
    if ((width != screen->width || height != screen->height) &&
        !make_buffer(screen, width, height, error))
        return false;
    if (screen->lent.data)
        return true;
    void *data = screen->interop ? interop_map(screen->shared, error) : screen->host;
    screen->lent = pixels_bottom_first(data, G2C_RGBA8, width);
    screen->lent.on_device = screen->interop;
    return data != NULL;
}

bool screen_show(Screen *screen, Error *error) {
    if (!take_back(screen, error))
        return false;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, screen->buffer);
    if (screen->host)
        glBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, buffer_bytes(screen), screen->host);
    picture_store(&screen->picture, screen->width, screen->height, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return true;
}

void screen_free(Screen *screen) {
    free_buffer(screen);
    picture_free(&screen->picture);
}

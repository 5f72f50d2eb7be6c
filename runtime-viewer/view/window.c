/* The window, its OpenGL context, and pictures of it. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/system.h"
#include "runtime-viewer/output/still.h"

#include <limits.h>
#include <math.h>
#include <unistd.h>

enum { ORDINARY_DPI = 96, HIGH_DPI = 140, ORDINARY_REFRESH_RATE = 60 };

static void choose_path(View *view, bool copy) {
    Error error;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (copy || strcmp(view->ours.backend->name, "cuda") != 0)
        note("display: frames are copied from the host into the pixel buffer (%s)", renderer);
    else if (screen_share(&view->screen, view->arguments->run.device, &error))
        note("display: CUDA interop; kernels write straight into the pixel buffer (%s)", renderer);
    else
        note(
            "display: frames are copied through the host into the pixel buffer (%s). %s. On a "
            "laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia",
            renderer, error.text);
}

/* --size counts pixels, but some desktops measure windows in larger points. */
static void match_size(View *view) {
    const Arguments *arguments = view->arguments;
    window_measure(view);
    int width = 0, height = 0;
    SDL_GetWindowSize(view->window, &width, &height);
    double density = (double)view->width / width;
    if (arguments->size_given && density > 1)
        SDL_SetWindowSize(view->window, (int)lround(arguments->width / density),
                          (int)lround(arguments->height / density));
}

static bool fail_window(Error *error) {
    return fail(error, G2C_DEVICE_FAILED,
                "cannot open a window with OpenGL 2.1: %s; run this on a desktop, or use 'render'",
                SDL_GetError());
}

/* Without a display SDL falls back to a window that nobody sees. That must be asked for. */
static bool start_video(Error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_MOUSE_AUTO_CAPTURE", "0"); /* input.c does that, and can undo it */
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fail_window(error);
    const char *driver = SDL_GetCurrentVideoDriver();
    if (getenv("SDL_VIDEODRIVER") ||
        (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
        return true;
    SDL_SetError("there is no display");
    return fail_window(error);
}

bool window_open(View *view, bool full_screen, bool copy, Error *error) {
    const Arguments *arguments = view->arguments;
    if (!start_video(error))
        return false;
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    char title[PATH_MAX];
    snprintf(title, sizeof title, "%s - glsl2cuda", basename(arguments->inputs[0]));
    view->window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, arguments->width,
                         arguments->height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                             (full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (!view->window || !(view->context = SDL_GL_CreateContext(view->window)))
        return fail_window(error);
    SDL_GL_SetSwapInterval(view_is_scripted(view) ? 0 : 1);
    SDL_StopTextInput();
    match_size(view);
    choose_path(view, copy);
    return true;
}

void window_close(View *view) {
    if (view->context) {
        screen_free(&view->screen);
        picture_free(&view->other);
        painter_free(&view->painter);
        SDL_GL_DeleteContext(view->context);
    }
    if (view->window)
        SDL_DestroyWindow(view->window);
    SDL_Quit();
}

void window_measure(View *view) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(view->window, &width, &height);
    width = SDL_max(width, 1);
    height = SDL_max(height, 1);
    view->transport.redraw |= (unsigned)width != view->width || (unsigned)height != view->height;
    view->width = width;
    view->height = height;
    view->dirty = true;

    int points = 0;
    float dpi = ORDINARY_DPI;
    SDL_GetWindowSize(view->window, &points, NULL);
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(view->window), NULL, &dpi, NULL);
    view->density = (float)width / SDL_max(points, 1);
    float scale = view->density > 1 ? view->density : dpi >= HIGH_DPI ? dpi / ORDINARY_DPI : 1;
    view->scale = fminf(roundf(scale * 4) / 4, 4);

    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(view->window), &mode);
    /* A little too fast, so that where swaps wait for the display, they set the pace. */
    view->refresh_seconds =
        1 / ((mode.refresh_rate ? mode.refresh_rate : ORDINARY_REFRESH_RATE) + 0.4);
}

void window_toggle_full_screen(View *view) {
    bool full = SDL_GetWindowFlags(view->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(view->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void paint(View *view) {
    paint_begin(&view->painter, view->width, view->height, view->scale);
    paint_picture(&view->painter, &view->screen.picture, 0);
    if (view->mode != MODE_PLAIN)
        paint_picture(&view->painter, &view->other, view->mode == MODE_SPLIT ? view->split : 0);
    overlay_paint(view);
}

void window_present(View *view) {
    paint(view);
    SDL_GL_SwapWindow(view->window);
    view->dirty = false;
    view->presented = monotonic_seconds();
}

bool window_save(View *view, const char *path, Error *error) {
    void *data = new_zeroed((size_t)view->width * view->height, pixel_size(G2C_RGBA8), error);
    if (!data)
        return false;
    view->overlay.toast[0] = '\0';
    paint(view);
    glReadPixels(0, 0, view->width, view->height, GL_RGBA, GL_UNSIGNED_BYTE, data);
    Pixels pixels = pixels_bottom_first(data, G2C_RGBA8, view->width);
    bool ok = png_save(path, pixels, view->width, view->height, error);
    free(data);
    return ok;
}

static bool save_picture(const Picture *picture, const char *path, Error *error) {
    if (!picture->texture)
        return fail(error, G2C_BAD_INPUT, "there is no picture to save yet");
    Pixels pixels = picture_fetch(picture, error);
    bool ok = pixels.data && png_save(path, pixels, picture->width, picture->height, error);
    free(pixels.data);
    return ok;
}

void window_screenshot(View *view, bool with_overlay) {
    const char *name = basename(view->arguments->inputs[0]);
    char path[PATH_MAX];
    unsigned number = 1;
    do
        snprintf(path, sizeof path, "%.*s-%03u.png", (int)(path_extension(name) - name), name,
                 number++);
    while (access(path, F_OK) == 0);
    Error error;
    if (with_overlay ? window_save(view, path, &error)
                     : save_picture(&view->screen.picture, path, &error)) {
        note("saved %s", path);
        overlay_toast(view, "Saved %s", path);
    } else {
        report(&error);
        overlay_toast(view, "%s", error.text);
    }
}

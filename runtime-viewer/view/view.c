/* The viewer's main loop. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/median.h"
#include "runtime-viewer/base/system.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* The longest that the loop sleeps, and that the window waits for a slow frame before it shows
 * what else has changed. */
static const double nap_seconds = 0.008, patience_seconds = 0.04;

void view_fail(View *view, const Error *error) {
    if (view->status == STATUS_OK)
        view->status = report(error);
    view->quit = true;
}

static void rest(View *view) {
    double wait = view->next_frame_at - monotonic_seconds();
    if (view->drawing)
        worker_wait(view->renderer, nap_seconds);
    else if (view->load.step != LOAD_NONE || wait <= 0 || wait > 2 * nap_seconds)
        SDL_WaitEventTimeout(NULL, view->load.step == LOAD_NONE ? (int)(nap_seconds * 2000) : 2);
    else
        usleep((useconds_t)(wait * 1e6));
}

static void present_if_due(View *view) {
    double now = monotonic_seconds();
    if (view->overlay.toast[0] && now > view->overlay.toast_until) {
        view->overlay.toast[0] = '\0';
        view->dirty = true;
    }
    double pause = view->drawing || !view->transport.paused ? patience_seconds : nap_seconds;
    if (view->dirty && now - view->presented > pause)
        window_present(view);
}

/* ---- The timings of a run with --frames ---- */

typedef struct FrameTimes {
    double *frames, *others; /* each frame's seconds: in all, and outside its kernels */
    size_t count;
} FrameTimes;

static void time_frame(FrameTimes *timing, const View *view) {
    if (!timing->frames || timing->count == view->frames_shown)
        return;
    glFinish();
    double seconds = monotonic_seconds() - view->job.began;
    timing->frames[timing->count] = seconds;
    for (size_t stage = 0; stage < view->stage_count; stage++)
        for (size_t pass = 0; pass < TIMED_PASSES; pass++)
            seconds -= view->files[stage].seconds[pass];
    timing->others[timing->count++] = seconds;
}

static void report_timing(FrameTimes *timing, const View *view) {
    if (timing->count > 0)
        printf(
            "%zu frames of %ux%u; the median took %.3f ms, of which %.3f ms outside its kernels\n",
            timing->count, view->shown.width, view->shown.height,
            1e3 * median(timing->frames, timing->count),
            1e3 * median(timing->others, timing->count));
}

/* ---- The loop ---- */

static void loop(View *view, FrameTimes *timing) {
    while (!view->quit) {
        input_poll(view);
        frames_tick(view);
        if (view->drawing && worker_wait(view->renderer, 0)) {
            frames_collect(view);
            time_frame(timing, view);
        }
        view->quit |= view_is_scripted(view) && view->frames_shown == view->arguments->frames;
        if (view->quit)
            break;
        reload_step(view);
        frames_start(view);
        present_if_due(view);
        const Transport *transport = &view->transport;
        audio_feed(&view->audio, transport->time,
                   view->frames_shown > 0 && !view->halted && !transport->paused &&
                       !transport->reversed && view->input.drag != DRAG_TIME);
        rest(view);
    }
}

/* Returns false if a device is stuck or broken, and nothing more should be asked of it. */
static bool stop_workers(View *view) {
    static const double last_wait_seconds = 2;
    view->ours.backend->interrupted = true;
    /* Loading ends by itself, and so does an interrupted draw on the CPU. */
    bool may_be_stuck =
        view->drawing && (strcmp(view->ours.backend->name, "cpu") != 0 || view->mode != MODE_PLAIN);
    if (may_be_stuck && !worker_wait(view->renderer, last_wait_seconds))
        return false;
    worker_close(view->renderer);
    worker_close(view->compiler);
    return !view->ours.backend->lost;
}

static void free_view(View *view) {
    frames_drop_driver(view);
    backend_close(view->driver.backend);
    player_close(view->ours.player);
    reload_free(view);
    audio_free(&view->audio);
    free(view->job.sound);
    free(view->halted);
    window_close(view);
}

static bool start(View *view, FrameTimes *timing, bool full_screen, bool copy, Error *error) {
    const Arguments *arguments = view->arguments;
    view->stage_count = arguments->input_count;
    for (size_t i = 0; i < view->stage_count; i++)
        view->files[i].stale = true;
    view->solo = -1;
    view->split = 0.5F;
    view->transport.time = arguments->time;
    view->transport.restart = true;
    memcpy(view->input.mouse, arguments->mouse, sizeof view->input.mouse);
    if (view_is_scripted(view) &&
        !((timing->frames = new_zeroed(arguments->frames, sizeof(double), error)) &&
          (timing->others = new_zeroed(arguments->frames, sizeof(double), error))))
        return false;
    return (view->ours.player = player_open(view->ours.backend, &arguments->run, error)) &&
           window_open(view, full_screen, copy, error) && (view->compiler = worker_open(error)) &&
           (view->renderer = worker_open(error));
}

int view_run(View *view, bool full_screen, bool copy) {
    Error error;
    FrameTimes timing = {0};
    if (!start(view, &timing, full_screen, copy, &error))
        view_fail(view, &error);
    loop(view, &timing);
    const char *out = view->arguments->out;
    bool stopped = stop_workers(view);
    if (!stopped && view->status == STATUS_OK) {
        fail(&error, G2C_TIMED_OUT,
             "the shader was still running at the end; it may loop endlessly");
        view_fail(view, &error);
    }
    if (view->status == STATUS_OK && out &&
        !(check_out(view->arguments, view->shaders, view->installed, view->ours.player, &error) &&
          window_save(view, out, &error)))
        view_fail(view, &error);
    report_timing(&timing, view);
    free(timing.frames);
    free(timing.others);
    if (!stopped) {
        fflush(NULL);
        _exit(view->status);
    }
    free_view(view);
    return view->status;
}

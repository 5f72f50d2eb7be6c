/* Decides which frame comes next, has the renderer draw it, and takes it in. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/system.h"

#include <math.h>

/* The aim for one launch, which is far below any display's watchdog; how long the renderer keeps
 * at a frame before it reports back; and the age from which a frame is shown as it grows. */
static const double launch_seconds = 0.03, job_seconds = 0.2, slow_frame_seconds = 0.7;

enum { TIME_BAR_SECONDS = 60 };

/* The driver's chain lacks the stages that are written in CUDA. */
static bool has_stage(const View *view, const Lane *lane, size_t stage) {
    return lane == &view->ours || !view->shaders[stage]->hand_written;
}

/* ---- On the renderer ---- */

static bool open_driver(View *view) {
    Lane *lane = &view->driver;
    const Arguments *arguments = view->arguments;
    g2c_run_options options = {.backend = "gl", .timeout = arguments->run.timeout};
    if (!lane->backend && !(lane->backend = backend_open(&options, &lane->error)))
        return false;
    lane->player = player_open(lane->backend, &arguments->run, &lane->error);
    bool ok = lane->player != NULL;
    for (size_t i = 0, place = 0; ok && i < view->stage_count; i++)
        if (has_stage(view, lane, i))
            ok = player_set_stage(lane->player, place++, view->shaders[i], NULL, &lane->error);
    return ok;
}

static void advance(Lane *lane, const Job *job, double deadline) {
    if (!lane->begun)
        lane->failed = !player_begin(lane->player, &job->frame, &lane->error);
    lane->begun = true;
    while (!lane->failed && !lane->finished && monotonic_seconds() < deadline)
        lane->failed = !player_advance(lane->player, &lane->pixels, launch_seconds, &lane->finished,
                                       &lane->error);
}

static void probe(Lane *lane, Region pixel) {
    Pixels pixels = pixels_bottom_first(lane->probe, G2C_RGBA32F, 1);
    player_debug_pixel(lane->player, -1, -1);
    lane->failed = !player_redraw(lane->player, pixel, &pixels, &lane->error);
}

static void make_sound(Lane *lane, Job *job, double date) {
    job->sound = new_zeroed(SOUND_BLOCK_SAMPLES, 2 * sizeof *job->sound, &lane->error);
    lane->failed =
        !job->sound || !player_sound(lane->player, (size_t)job->sound_block * SOUND_BLOCK_SAMPLES,
                                     date, job->sound, &lane->error);
}

static void work(void *data) {
    View *view = data;
    Job *job = &view->job;
    Lane *lanes[] = {&view->ours, &view->driver};
    if (job->opens_driver) {
        view->driver.failed = !open_driver(view);
        return;
    }
    if (job->sound_block >= 0) {
        make_sound(&view->ours, job, view->arguments->date);
        return;
    }
    double deadline = monotonic_seconds() + job_seconds;
    job->unfinished = false;
    for (size_t i = 0; i < SDL_arraysize(lanes) && lanes[i]->player; i++) {
        if (job->draws)
            advance(lanes[i], job, deadline);
        job->unfinished |= !lanes[i]->finished && !lanes[i]->failed;
        if (job->probes && lanes[i]->finished && !lanes[i]->failed)
            probe(lanes[i], job->probe);
    }
}

/* ---- Time ---- */

void frames_tick(View *view) {
    Transport *transport = &view->transport;
    double now = monotonic_seconds(), passed = now - transport->ticked;
    transport->ticked = now;
    if (view->input.drag == DRAG_TIME)
        return;
    if (!transport->paused && !transport->restart && view->frames_shown > 0 && !view->halted &&
        !view_is_scripted(view))
        transport->time += transport->reversed ? -passed : passed;
    if (transport->reversed && transport->time < 0) {
        transport->time = 0;
        transport->reversed = false;
        transport->paused = transport->redraw = true;
    }
    transport->span = (floor(fmax(transport->time, 0) / TIME_BAR_SECONDS) + 1) * TIME_BAR_SECONDS;
}

/* Buffers cannot run backwards, so a shader that has them counts its frames up regardless. */
static int next_index(const View *view, int direction) {
    if (view->transport.restart)
        return 0;
    if (direction < 0 && player_has_feedback(view->ours.player))
        direction = 1;
    return SDL_max(view->shown.index + direction, 0);
}

static g2c_frame next_frame(View *view) {
    Transport *transport = &view->transport;
    Input *input = &view->input;
    int step = SDL_clamp(transport->step, -1, 1);
    int direction = !transport->paused ? (transport->reversed ? -1 : 1) : step;
    g2c_frame frame = frame_at(view->arguments, view->frames_shown);
    if (!view_is_scripted(view)) {
        transport->time += step / view->arguments->fps;
        frame.index = next_index(view, direction);
        frame.time = transport->time;
        frame.date = view->arguments->date + frame.time;
        double passed = fabs(frame.time - view->shown.time);
        if (!transport->paused && !transport->restart && !transport->jumped && passed > 0)
            frame.time_delta = passed;
    }
    frame.width = view->width;
    frame.height = view->height;
    memcpy(frame.mouse, input->mouse, sizeof frame.mouse);
    if (input->clicked) { /* so that a click within one frame is seen too */
        frame.mouse[2] = fabsf(frame.mouse[2]);
        frame.mouse[3] = fabsf(frame.mouse[3]);
    }
    transport->time = frame.time;
    transport->step -= step;
    transport->redraw = input->clicked;
    transport->restart = transport->jumped = input->clicked = false;
    return frame;
}

/* ---- Starting ---- */

static void update_player(View *view, Lane *lane, size_t key_count) {
    const Input *input = &view->input;
    lane->begun = lane->finished = false;
    for (size_t i = 0, place = 0; i < view->stage_count; i++)
        if (has_stage(view, lane, i))
            player_enable_stage(lane->player, place++, view_stage_runs(view, i));
    for (size_t i = 0; i < key_count; i++)
        player_key(lane->player, input->keys[i].code, input->keys[i].down);
    knobs_apply(&view->knobs, lane->player, false);
}

/* A key that goes down and up within one frame comes up in the next, or no frame would see it. */
static size_t keys_for_frame(const Input *input) {
    for (size_t i = 0; i < input->key_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (input->keys[earlier].code == input->keys[i].code)
                return i;
    return input->key_count;
}

static void hand_over_input(View *view) {
    Input *input = &view->input;
    size_t keys = keys_for_frame(input);
    update_player(view, &view->ours, keys);
    if (view->driver.player)
        update_player(view, &view->driver, keys);
    knobs_settle(&view->knobs);
    input->key_count -= keys;
    memmove(input->keys, input->keys + keys, input->key_count * sizeof *input->keys);
    view->transport.redraw |= input->key_count > 0;
    const int *pixel = input->print_once ? input->print_pixel : view->arguments->debug_pixel;
    player_debug_pixel(view->ours.player, pixel[0], pixel[1]);
    input->print_once = false;
}

static bool lend_pixels(View *view, Error *error) {
    const g2c_frame *frame = &view->job.frame;
    if (!screen_lend(&view->screen, frame->width, frame->height, error))
        return false;
    view->ours.pixels = view->screen.lent;
    if (!view->driver.player || view->driver.begun)
        return true;
    free(view->driver.pixels.data);
    void *data = new_zeroed((size_t)frame->width * frame->height, pixel_size(G2C_RGBA8), error);
    view->driver.pixels = pixels_bottom_first(data, G2C_RGBA8, frame->width);
    return data != NULL;
}

static void aim_probe(View *view) {
    Job *job = &view->job;
    const g2c_frame *frame = job->draws ? &job->frame : &view->shown;
    Point pixel = input_pixel(view);
    job->probe = (Region){(unsigned)pixel.x, (unsigned)pixel.y, 1, 1};
    job->probes = view->overlay.shown && view->input.inside && pixel.x < frame->width &&
                  pixel.y < frame->height;
    view->overlay.probe_stale = false;
}

static bool frame_is_due(const View *view, double now) {
    const Transport *transport = &view->transport;
    if (view_is_scripted(view))
        return true;
    return now >= view->next_frame_at &&
           !(SDL_GetWindowFlags(view->window) & SDL_WINDOW_MINIMIZED) &&
           (!transport->paused || transport->redraw || transport->restart || transport->step);
}

static void measure_rate(View *view, double now) {
    static const double period_seconds = 0.5;
    Overlay *overlay = &view->overlay;
    bool steady = view->frames_shown > 0 && !view->transport.paused && !view->transport.jumped;
    if (steady && now - overlay->counted_at < period_seconds)
        return;
    if (steady)
        overlay->rate = (view->frames_shown - overlay->counted) / (now - overlay->counted_at);
    overlay->counted = view->frames_shown;
    overlay->counted_at = now;
}

static void plan_frame(View *view, double now) {
    measure_rate(view, now);
    view->next_frame_at =
        fmax(view->next_frame_at + view->refresh_seconds, now + view->refresh_seconds / 2);
    view->job.draws = true;
    view->job.frame = next_frame(view);
    hand_over_input(view);
}

static void end_comparison(View *view) {
    const char *text = view->driver.error.text;
    if (view_is_scripted(view))
        view_fail(view, &view->driver.error);
    else
        report(&view->driver.error);
    overlay_toast(view, "No comparison: %.*s", (int)strcspn(text, "\n"), text);
    view->mode = MODE_PLAIN;
    frames_drop_driver(view);
}

static void check_driver_is_wanted(View *view) {
    for (size_t i = 0; view->mode != MODE_PLAIN && i < view->stage_count; i++) {
        if (view_stage_runs(view, i) && !has_stage(view, &view->driver, i)) {
            fail(&view->driver.error, G2C_BAD_INPUT,
                 "the GL driver cannot run %s; switch it off with the key %zu",
                 basename(view->shaders[i]->path), i + 1);
            end_comparison(view);
        }
    }
    if (view->mode == MODE_PLAIN)
        frames_drop_driver(view);
}

/* Returns whether there is anything to do. */
static bool plan(View *view) {
    double now = monotonic_seconds();
    Job *job = &view->job;
    if (job->unfinished && job->frame.width == view->width && job->frame.height == view->height &&
        !view->transport.restart)
        return true;
    *job =
        (Job){.began = now, .sound_block = audio_wanted_block(&view->audio, view->transport.time)};
    check_driver_is_wanted(view);
    job->opens_driver = view->mode != MODE_PLAIN && !view->driver.player;
    if (job->opens_driver || job->sound_block >= 0)
        return true;
    if (frame_is_due(view, now))
        plan_frame(view, now);
    else if (!view->overlay.probe_stale || !view->transport.paused || view->transport.redraw)
        return false;
    aim_probe(view);
    return job->draws || job->probes;
}

void frames_start(View *view) {
    if (view->drawing || view->halted || view->quit || view->installed < view->stage_count ||
        view->load.step == LOAD_INSTALLING || !plan(view))
        return;
    Error error;
    if (view->job.draws && !lend_pixels(view, &error)) {
        view_fail(view, &error);
        return;
    }
    view->drawing = true;
    worker_start(view->renderer, work, view);
}

/* ---- Collecting ---- */

void frames_drop_driver(View *view) {
    player_close(view->driver.player);
    free(view->driver.pixels.data);
    view->driver.player = NULL;
    view->driver.pixels.data = NULL;
    view->driver.failed = false;
}

void frames_set_mode(View *view, Mode mode) {
    view->mode = view->mode == mode ? MODE_PLAIN : mode;
    picture_free(&view->other);
    view->transport.redraw = true;
}

void frames_resume(View *view) {
    free(view->halted);
    view->halted = NULL;
    view->transport.redraw = view->transport.jumped = true;
}

/* The cpu back end survives a shader that never ends, and the next save may mend it. */
static void take_our_failure(View *view, bool interrupted) {
    Lane *lane = &view->ours;
    lane->failed = view->job.unfinished = false;
    view->transport.redraw = true;
    if (lane->backend->lost || view_is_scripted(view) || lane->error.status == G2C_DEVICE_FAILED) {
        view_fail(view, &lane->error);
    } else if (!interrupted) {
        report(&lane->error);
        view->halted = or_exit(strdup(lane->error.text));
    }
}

/* Both sides need the same values, and the same history in their buffers. */
static void take_driver(View *view) {
    Error ignored; /* a reload may have removed a uniform */
    const Settings *settings = &view->arguments->settings;
    for (const Setting *set = settings->items; set < settings->items + settings->count; set++)
        player_set_uniform(view->driver.player, set->name, set->values, set->count, &ignored);
    knobs_apply(&view->knobs, view->driver.player, true);
    view->transport.restart |= player_has_feedback(view->ours.player);
    view->transport.redraw = true;
}

static void show_comparison(View *view) {
    const Picture *picture = &view->screen.picture;
    Pixels theirs = view->driver.pixels;
    if (view->mode == MODE_DIFFERENCE) {
        Error error;
        Pixels ours = picture_fetch(picture, &error);
        if (!ours.data)
            return;
        view->difference = difference_map(ours, theirs, theirs, picture->width, picture->height,
                                          DEFAULT_TOLERANCE);
        free(ours.data);
    }
    picture_store(&view->other, picture->width, picture->height, theirs.data);
}

static void take_frame(View *view) {
    view->shown = view->job.frame;
    view->frames_shown++;
    for (size_t stage = 0; stage < view->stage_count; stage++) {
        size_t passes = SDL_min(view->shaders[stage]->result->pass_count, TIMED_PASSES);
        for (size_t pass = 0; pass < passes; pass++)
            view->files[stage].seconds[pass] =
                view_stage_runs(view, stage) ? player_pass_seconds(view->ours.player, stage, pass)
                                             : 0;
    }
    if (view->mode != MODE_PLAIN && view->driver.player)
        show_comparison(view);
    panels_count_histogram(view);
    fflush(stdout); /* for debugPrintfEXT */
}

static void take_picture(View *view) {
    const Job *job = &view->job;
    if (job->unfinished && monotonic_seconds() - job->began < slow_frame_seconds)
        return;
    Error error;
    if (!screen_show(&view->screen, &error)) {
        view_fail(view, &error);
        return;
    }
    if (!job->unfinished)
        take_frame(view);
    window_present(view);
}

static void take_probe(View *view) {
    Overlay *overlay = &view->overlay;
    overlay->probed = view->job.probes;
    overlay->probe = view->job.probe;
    memcpy(overlay->values[0], view->ours.probe, sizeof view->ours.probe);
    memcpy(overlay->values[1], view->driver.probe, sizeof view->driver.probe);
}

void frames_collect(View *view) {
    Job *job = &view->job;
    bool interrupted = atomic_exchange(&view->ours.backend->interrupted, false);
    view->drawing = false;
    view->dirty = true;
    if (job->sound) {
        view->audio.blocks[job->sound_block] = job->sound;
        job->sound = NULL;
    }
    if (view->driver.failed)
        end_comparison(view);
    else if (job->opens_driver)
        take_driver(view);
    if (view->ours.failed) {
        take_our_failure(view, interrupted);
        return;
    }
    if (!job->unfinished && (job->draws || job->probes))
        take_probe(view);
    if (job->draws)
        take_picture(view);
}

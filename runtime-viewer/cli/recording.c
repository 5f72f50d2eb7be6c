/* A run of `render` or `filter`: its shaders on a back end, and the files that their frames go to.
 */
#include "runtime-viewer/cli/recording.h"

#include "runtime-viewer/base/system.h"
#include "runtime-viewer/output/name.h"
#include "runtime-viewer/output/sound.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Pictures above LARGEST_WHOLE go in strips, and those that wait for an encoder have a budget. */
enum { LARGEST_WHOLE = 256 << 20, MEMORY_SHARE = 8 };

/* ---- Opening ---- */

static bool check_content(const Recording *recording, Error *error) {
    const Shader *last = recording->shaders[recording->plan->arguments.input_count - 1];
    if (recording->plan->outlet == OUTLET_SOUND)
        return is_audible(recording->camera.player) ||
               fail(error, G2C_BAD_INPUT, "%s has no Sound pass; render it to a .png or a video",
                    last->path);
    return shader_pass(last, G2C_PASS_IMAGE) ||
           fail(error, G2C_BAD_INPUT, "%s has no Image pass; render its sound to a .wav",
                last->path);
}

static void note_surprises(const Recording *recording) {
    const Player *player = recording->camera.player;
    note_silent_inputs(player);
    if (recording->feed && !player_reads_input(player))
        note("%s does not read its first channel, iChannel0, where %s arrives",
             recording->shaders[0]->path, recording->plan->arguments.source);
    if (recording->plan->exposure.moments > 1 && player_reads_earlier_frames(player))
        note("buffers that feed back step once a frame, so --shutter blurs only what the last "
             "Image pass moves by iTime");
}

int recording_open(Recording *recording) {
    const Plan *plan = recording->plan;
    const Arguments *arguments = &plan->arguments;
    Camera *camera = &recording->camera;
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < arguments->input_count; i++)
        status = read_shader(arguments, arguments->inputs[i], i > 0 || arguments->source,
                             &recording->shaders[i]);
    if (status != STATUS_OK || (status = open_backend(arguments, &camera->backend)) != STATUS_OK)
        return status;
    Error error;
    camera->exposure = plan->exposure;
    camera->player =
        open_player(arguments, camera->backend, recording->shaders, arguments->input_count, &error);
    if (!camera->player || !check_content(recording, &error))
        return report(&error);
    recording->inputs =
        inputs_of(arguments, recording->shaders, arguments->input_count, camera->player);
    note_surprises(recording);
    player_pace_launches(camera->player);
    if (plan->first + plan->count == 1 || plan->outlet == OUTLET_NAMED)
        player_promise_single_frame(camera->player);
    recording->progress = progress_start();
    return STATUS_OK;
}

/* ---- Pictures ---- */

static void show_progress(void *data, double share) {
    Recording *recording = data;
    progress_show(&recording->progress, recording->frames_run + share, recording->frames_expected);
}

static unsigned picture_threads(const Plan *plan, const Layout *layout) {
    size_t size = layout_size(layout);
    size_t affordable = size > LARGEST_WHOLE ? 1 : MAX(physical_memory() / MEMORY_SHARE / size, 1);
    return (unsigned)MIN(MIN(plan->arguments.jobs, plan->count), affordable);
}

static void note_lost_alpha(Recording *recording, const Take *take) {
    if (!take->shot || !take->shot->see_through || recording->noted_alpha)
        return;
    progress_clear(&recording->progress);
    note("%s has transparent parts; to keep them, give --alpha",
         take->shot->path ? take->shot->path : recording->plan->arguments.source);
    recording->noted_alpha = true;
}

static bool save_picture(Recording *recording, const Take *take, const char *path, Error *error) {
    const Plan *plan = recording->plan;
    const Encoding *encoding = &plan->encoding;
    const StillFormat *format = still_format(path);
    const Shot *shot = take->shot;
    Print print = {.layout =
                       still_layout(path, encoding, shot ? shot->format.layout.coding.depth : 8,
                                    take->frame.width, take->frame.height),
                   .opaque = !encoding->alpha && !format->raw &&
                             player_shows_opaque(recording->camera.player)};
    print.covers = encoding->alpha || (!print.opaque && format->holds_alpha && !format->raw);
    if (print.opaque || !format->holds_alpha)
        note_lost_alpha(recording, take);
    if (!recording->recorder) {
        recording->recorder =
            recorder_open(&recording->camera, NULL, picture_threads(plan, &print.layout), error);
        if (!recording->recorder)
            return false;
        recorder_watch(recording->recorder, show_progress, recording);
    }
    Still *still =
        check_spared(&recording->inputs, path, error)
            ? still_open(path, encoding, print.layout, shot ? shot->profile : (Profile){0}, error)
            : NULL;
    return still && recorder_add_picture(recording->recorder, &take->frame, &print, still, error);
}

static bool take_picture(Recording *recording, const Take *take, Error *error) {
    if (take->path)
        return save_picture(recording, take, take->path, error);
    char *path =
        name_fill(recording->plan->arguments.out, &(unsigned){take->frame.index}, NULL, error);
    bool ok = path && save_picture(recording, take, path, error);
    free(path);
    return ok;
}

/* ---- Films ---- */

bool recording_write_sound(Recording *recording, Destination *destination, Error *error) {
    const Plan *plan = recording->plan;
    Excerpt excerpt = {frame_at(&plan->arguments, plan->first).time, plan->seconds,
                       plan->arguments.date};
    return wav_write(recording->camera.player, excerpt, destination, error);
}

static bool choose_sound(Recording *recording, Soundtrack *sound, Error *error) {
    const Plan *plan = recording->plan;
    const Feed *feed = recording->feed;
    const Container *container = recording->video.container;
    *sound = (Soundtrack){0};
    if (feed && feed->probe) {
        if (!container->muxer && feed->probe->sound_count)
            note("YUV4MPEG2 holds no sound, so that of %s is left out", plan->arguments.source);
        if (container->sounds && feed->probe->by_ffmpeg)
            *sound = (Soundtrack){.film = plan->arguments.source,
                                  .probe = feed->probe,
                                  .start = feed->start,
                                  .seconds = plan->count < INT_MAX ? plan->seconds : 0};
        return true;
    }
    if (!container->sounds || !is_audible(recording->camera.player))
        return true;
    if (!(sound->wav = recording->wav = tmpfile()))
        return fail(error, G2C_DEVICE_FAILED, "cannot make a temporary file: %s", strerror(errno));
    Destination track = {.path = "the video's sound", .output.stream = sound->wav};
    return recording_write_sound(recording, &track, error) && destination_flush(&track, error);
}

/* What a shader draws, and what a picture holds, is taken for sRGB. */
static FilmFormat format_of(const Recording *recording, const Take *take) {
    Ratio rate = ratio_near(recording->plan->arguments.fps);
    FilmFormat format = {.layout = layout_packed(8, 0, 0),
                         .rate = rate,
                         .tick = {rate.below, rate.above},
                         .aspect = {1, 1},
                         .primaries = tag_of("bt709"),
                         .transfer = tag_of("iec61966-2-1")};
    if (recording->feed && recording->feed->probe)
        format = recording->feed->probe->format;
    /* A new shape is one of square pixels, and new rows belong to no field. */
    if ((uint64_t)format.layout.width * take->frame.height !=
        (uint64_t)format.layout.height * take->frame.width)
        format.aspect = (Ratio){1, 1};
    if (format.layout.height != take->frame.height)
        format.field_order = tag_of(NULL);
    format.layout.width = take->frame.width;
    format.layout.height = take->frame.height;
    return format;
}

static void note_losses(const VideoFile *video, const FilmFormat *input) {
    const Layout *layout = &video->format.layout;
    if (!video->encoding.depth && layout->coding.depth < input->layout.coding.depth)
        note("%s holds %d of the input's %d bits", video->codec.name, layout->coding.depth,
             input->layout.coding.depth);
    if (video->codec.even && (layout->width | layout->height) % 2)
        note("a side of %ux%u is odd, which rules out 4:2:0, and many players need that",
             layout->width, layout->height);
}

static bool open_film(Recording *recording, const Take *take, Error *error) {
    const Plan *plan = recording->plan;
    FilmFormat input = format_of(recording, take);
    Soundtrack sound;
    char *path = name_fill(plan->arguments.out, NULL, NULL, error);
    if (!path ||
        !check_spared(&recording->inputs, strcmp(path, "-") == 0 ? "/dev/stdout" : path, error) ||
        !video_file_plan(&recording->video, path, &plan->encoding, &input, error) ||
        !choose_sound(recording, &sound, error) ||
        !video_file_open(&recording->video, path, &sound, error)) {
        free(path);
        return false;
    }
    recording->film_path = path;
    note_losses(&recording->video, &input);
    return (recording->recorder = recorder_open(&recording->camera, &recording->video, 1, error)) !=
           NULL;
}

static bool take_film_frame(Recording *recording, const Take *take, Error *error) {
    if (!recording->recorder && !open_film(recording, take, error))
        return false;
    const Shot *shot = take->shot;
    Print print = {.layout = recording->video.format.layout,
                   .covers = recording->plan->encoding.alpha,
                   .original = shot && shot->planes.of[0].data ? &shot->planes : NULL};
    if (take->frame.width != print.layout.width || take->frame.height != print.layout.height)
        return fail(error, G2C_BAD_INPUT,
                    "%s is %ux%u, but the film began at %ux%u; to scale every picture, give --size",
                    shot ? shot->path : "a frame", take->frame.width, take->frame.height,
                    print.layout.width, print.layout.height);
    if (!print.covers)
        note_lost_alpha(recording, take);
    return recorder_add_frame(recording->recorder, &take->frame, &print, take->stamp, error);
}

static bool close_film(Recording *recording, bool ok, Error *error) {
    const VideoFile *video = &recording->video;
    ok = video_file_close(&recording->video, ok, error);
    if (ok && video->retimed && video->container->timing == TIMING_GIF)
        note("a GIF plays at most %d frames a second, so some are left out", FASTEST_GIF);
    else if (ok && video->retimed)
        note(
            "the input's rate varies, and a %s file's cannot, so some frames have lost their times",
            video->container->extension);
    free(recording->film_path);
    return ok;
}

/* ---- Frames ---- */

Take recording_frame(const Recording *recording, unsigned index, const Shot *shot) {
    const Plan *plan = recording->plan;
    Take take = {frame_at(&plan->arguments, index), shot, .stamp = (int64_t)index - plan->first};
    if (shot && !plan->arguments.size_given) {
        take.frame.width = shot->format.layout.width;
        take.frame.height = shot->format.layout.height;
    }
    return take;
}

bool recording_take(Recording *recording, const Take *take, Error *error) {
    const Plan *plan = recording->plan;
    show_progress(recording, 0);
    if (take->shot)
        player_feed(recording->camera.player, take->shot->texture, take->shot->time);
    bool ok = (unsigned)take->frame.index < plan->first
                  ? camera_expose(&recording->camera, &take->frame, NULL, error)
              : plan->outlet == OUTLET_FILM ? take_film_frame(recording, take, error)
                                            : take_picture(recording, take, error);
    recording->frames_run++;
    return ok;
}

/* So that a run does not stop half way. */
static bool check_numbered_paths(const Recording *recording, Error *error) {
    const Plan *plan = recording->plan;
    bool ok = true;
    for (unsigned i = plan->first; ok && i < plan->first + plan->count; i++) {
        char *path = name_fill(plan->arguments.out, &i, NULL, error);
        ok = path && check_spared(&recording->inputs, path, error);
        free(path);
    }
    return ok;
}

bool recording_take_all(Recording *recording, const Shot *shot, Error *error) {
    const Plan *plan = recording->plan;
    unsigned from = player_has_feedback(recording->camera.player) ? 0 : plan->first;
    unsigned end = plan->first + plan->count;
    recording->frames_expected = end - from;
    bool ok = plan->outlet == OUTLET_FILM || check_numbered_paths(recording, error);
    for (unsigned i = from; ok && i < end; i++) {
        Take take = recording_frame(recording, i, shot);
        ok = recording_take(recording, &take, error);
    }
    return ok;
}

int recording_close(Recording *recording, const Error *failure) {
    Camera *camera = &recording->camera;
    Error error = failure ? *failure : (Error){0};
    bool ok = !failure;
    if (recording->recorder)
        ok = recorder_close(recording->recorder, ok, &error);
    progress_clear(&recording->progress);
    if (recording->film_path)
        ok = close_film(recording, ok, &error);
    int status = ok ? STATUS_OK : report(&error);
    if (recording->wav)
        fclose(recording->wav);
    inputs_free(&recording->inputs);
    feed_close(recording->feed, camera->backend);
    if (camera->backend)
        camera_free(camera);
    player_close(camera->player);
    backend_close(camera->backend);
    for (size_t i = 0; i < MAX_STAGES; i++)
        shader_free(recording->shaders[i]);
    return status;
}

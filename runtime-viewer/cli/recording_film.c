/* Saves a recording's frames as a film, with its sound. */
#include "runtime-viewer/cli/recording.h"
#include "runtime-viewer/output/name.h"
#include "runtime-viewer/output/sound.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool choose_sound(Recording *recording, const Take *first, Soundtrack *sound, Error *error) {
    const Plan *plan = recording->plan;
    const Feed *feed = recording->feed;
    const Container *container = recording->video.container;
    *sound = (Soundtrack){0};
    if (feed && feed->probe) {
        if (!container->muxer && feed->probe->sound_count)
            note("YUV4MPEG2 holds no sound, so that of %s is left out", plan->arguments.source);
        if (container->sounds && feed->probe->by_ffmpeg)
            *sound =
                (Soundtrack){.film = plan->arguments.source,
                             .probe = feed->probe,
                             .start = feed->start,
                             .seconds = plan->seconds + (double)first->stamp *
                                                            ratio_value(feed->probe->format.tick)};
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
    FilmFormat format = {
        .layout = layout_packed(take->shot ? take->shot->format.layout.coding.depth : 8, 0, 0),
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
        note("the film has %d of the input's %d bits; for more, see --depth and --codec",
             layout->coding.depth, input->layout.coding.depth);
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
        !choose_sound(recording, take, &sound, error) ||
        !video_file_open(&recording->video, path, &sound, error)) {
        free(path);
        return false;
    }
    recording->film_path = path;
    note_losses(&recording->video, &input);
    return (recording->recorder = recorder_open(&recording->camera, &recording->video, 1, error)) !=
           NULL;
}

bool take_film_frame(Recording *recording, const Take *take, Error *error) {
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
        recording_note_lost_alpha(recording, take);
    return recorder_add_frame(recording->recorder, &take->frame, &print, take->stamp, error);
}

bool close_film(Recording *recording, bool ok, Error *error) {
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

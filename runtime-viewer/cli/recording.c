/* A run of `render` or `filter`: its shaders on a back end, and the files that their frames go to.
 */
#include "runtime-viewer/cli/recording.h"

#include "runtime-viewer/output/name.h"
#include "runtime-viewer/output/sound.h"

#include <stdlib.h>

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

static int open_recording(Recording *recording) {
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

/* ---- Frames ---- */

void recording_show_progress(void *data, double share) {
    Recording *recording = data;
    progress_show(&recording->progress, recording->frames_run + share, recording->frames_expected);
}

void recording_note_lost_alpha(Recording *recording, const Take *take) {
    if (!take->shot || !take->shot->see_through || recording->noted_alpha)
        return;
    progress_clear(&recording->progress);
    note("%s has transparent parts; to keep them, give --alpha",
         take->shot->path ? take->shot->path : recording->plan->arguments.source);
    recording->noted_alpha = true;
}

bool recording_write_sound(Recording *recording, Destination *destination, Error *error) {
    const Plan *plan = recording->plan;
    Excerpt excerpt = {frame_at(&plan->arguments, plan->first).time, plan->seconds,
                       plan->arguments.date};
    return wav_write(recording->camera.player, excerpt, destination, error);
}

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
    recording_show_progress(recording, 0);
    if (take->shot)
        player_feed(recording->camera.player, take->shot->texture, take->shot->time);
    bool ok = (unsigned)take->frame.index < plan->first
                  ? camera_expose(&recording->camera, &take->frame, NULL, error)
              : plan->outlet == OUTLET_FILM ? take_film_frame(recording, take, error)
                                            : take_picture(recording, take, error);
    recording->frames_run++;
    return ok;
}

bool recording_check_paths(const Recording *recording, unsigned first, unsigned count,
                           Error *error) {
    bool ok = true;
    for (unsigned i = first; ok && i < first + count; i++) {
        char *path = name_fill(recording->plan->arguments.out, &i, NULL, error);
        ok = path && check_spared(&recording->inputs, path, error);
        free(path);
    }
    return ok;
}

unsigned recording_first_needed(const Recording *recording) {
    return player_has_feedback(recording->camera.player) ? 0 : recording->plan->first;
}

bool recording_take_all(Recording *recording, const Shot *shot, Error *error) {
    const Plan *plan = recording->plan;
    unsigned from = recording_first_needed(recording), end = plan->first + plan->count;
    recording->frames_expected = end - from;
    bool ok = plan->outlet == OUTLET_FILM ||
              recording_check_paths(recording, plan->first, plan->count, error);
    for (unsigned i = from; ok && i < end; i++) {
        Take take = recording_frame(recording, i, shot);
        ok = recording_take(recording, &take, error);
    }
    return ok;
}

/* ---- The run ---- */

/* `failure` is NULL if there was none, or if it has been reported. */
static int close_recording(Recording *recording, const Error *failure) {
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

int recording_run(Recording *recording, Record *record, void *data) {
    Error error;
    int status = open_recording(recording);
    bool failed = status == STATUS_OK && !record(recording, data, &error);
    int ending = close_recording(recording, failed ? &error : NULL);
    return status == STATUS_OK ? ending : status;
}

/* glsl2cuda-run render: a shader, or a chain of them, into pictures, a video or a sound file. */
#include "runtime-viewer/cli/recording.h"
#include "runtime-viewer/output/sound.h"
#include "runtime-viewer/output/still.h"
#include "runtime-viewer/output/video.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { OWN_FIRST_FRAME, OWN_DURATION };
enum { DEFAULT_VIDEO_SECONDS = 10 };

static const OwnOption options[] = {
    {"first-frame", "N", "save frames from this one on, as in a run from frame 0 (default: 0)"},
    {"duration", "S", "seconds, in place of --frames (default: 10 for video, 180 for .wav)"},
    {0},
};

typedef bool Record(Recording *recording, Error *error);

static Record *recorder_for(const char *path) {
    if (has_extension(path, still_extensions))
        return is_numbered_path(path) ? record_numbered_frames : record_last_frame;
    if (has_extension(path, (const char *[]){".wav", NULL}))
        return record_sound;
    return is_video_path(path) ? record_video : NULL;
}

static int choose_frames(const Arguments *arguments, Record *record, Recording *recording) {
    const char *first = arguments->own[OWN_FIRST_FRAME], *duration = arguments->own[OWN_DURATION];
    double seconds = record == record_sound   ? SOUND_SECONDS
                     : record == record_video ? DEFAULT_VIDEO_SECONDS
                                              : 0;
    if (duration && arguments->frames)
        return report_usage("give either --frames or --duration, not both");
    if ((first && !parse_whole("--first-frame", first, 0, &recording->first)) ||
        (duration && !parse_number("--duration", duration, 0, &seconds)))
        return STATUS_USAGE;
    double count = arguments->frames ? arguments->frames : fmax(round(seconds * arguments->fps), 1);
    if (recording->first + count > INT_MAX)
        return report_usage("frames are numbered up to %d; ask for fewer", INT_MAX);
    recording->count = (unsigned)count;
    recording->seconds =
        record == record_sound && !arguments->frames ? seconds : count / arguments->fps;
    return STATUS_OK;
}

static bool check_inputs_are_spared(const Recording *recording, Record *record,
                                    Shader *const *shaders, Error *error) {
    const Arguments *arguments = recording->arguments;
    if (record != record_numbered_frames)
        return check_out(arguments, shaders, arguments->input_count, recording->player, error);
    Inputs inputs = inputs_of(arguments, shaders, arguments->input_count, recording->player);
    bool ok = true;
    for (unsigned i = 0; ok && i < recording->count; i++) {
        char *path = numbered_path(arguments->out, recording->first + i, error);
        ok = path && check_spared(&inputs, path, error);
        free(path);
    }
    inputs_free(&inputs);
    return ok;
}

static bool check_content(const Recording *recording, Record *record, Shader *const *shaders,
                          Error *error) {
    const Shader *last = shaders[recording->arguments->input_count - 1];
    if (record == record_sound)
        return is_audible(recording->player) ||
               fail(error, G2C_BAD_INPUT, "%s has no Sound pass; render it to a .png or a video",
                    last->path);
    return shader_pass(last, G2C_PASS_IMAGE) ||
           fail(error, G2C_BAD_INPUT, "%s has no Image pass; render its sound to a .wav",
                last->path);
}

static int play(Recording *recording, Record *record, Shader *const *shaders) {
    const Arguments *arguments = recording->arguments;
    Error error;
    recording->player =
        open_player(arguments, recording->backend, shaders, arguments->input_count, &error);
    bool ok = recording->player && check_content(recording, record, shaders, &error) &&
              check_inputs_are_spared(recording, record, shaders, &error);
    if (ok) {
        note_silent_inputs(recording->player);
        if (recording->first + recording->count == 1)
            player_promise_single_frame(recording->player);
        recording->progress = progress_start();
        ok = record(recording, &error);
        progress_clear(&recording->progress);
    }
    int status = ok ? STATUS_OK : report(&error);
    player_close(recording->player);
    return status;
}

static int run(const Arguments *arguments) {
    if (arguments->input_count == 0 || arguments->input_count > MAX_STAGES)
        return report_usage("render takes a shader, or a chain of up to %d", MAX_STAGES);
    if (!arguments->out)
        return report_usage("render needs an output file, such as -o picture.png");
    Record *record = recorder_for(arguments->out);
    if (!record)
        return report_usage(
            "cannot tell what to write from '%s'; end it in .png, .npy, .wav, .mp4, "
            ".mov, .mkv, .webm, .avi or .gif",
            arguments->out);
    destinations_guard();
    Recording recording = {.arguments = arguments};
    Shader *shaders[MAX_STAGES] = {NULL};
    int status = choose_frames(arguments, record, &recording);
    for (size_t i = 0; status == STATUS_OK && i < arguments->input_count; i++)
        status = read_shader(arguments, arguments->inputs[i], i > 0, &shaders[i]);
    if (status == STATUS_OK)
        status = open_backend(arguments, &recording.backend);
    if (status == STATUS_OK)
        status = play(&recording, record, shaders);
    backend_close(recording.backend);
    for (size_t i = 0; i < arguments->input_count; i++)
        shader_free(shaders[i]);
    return status;
}

const Command render_command = {
    .name = "render",
    .operands = "SHADER... -o OUT",
    .summary = "Render a shader, or a chain of them, to .png, .npy, .wav, video or frame-%04d.png",
    .examples =
        "  glsl2cuda-run render scene.glsl -o scene.png --size 3840x2160 --time 12.5\n"
        "  glsl2cuda-run render export.json --media media --duration 20 -o film.mp4\n"
        "  glsl2cuda-run render scene.glsl --first-frame 600 --frames 300 -o frame-%04d.png\n"
        "  glsl2cuda-run render scene.glsl blur.glsl grade.cu -o graded.png\n",
    .options = options,
    .width = 1280,
    .height = 720,
    .run = run,
};

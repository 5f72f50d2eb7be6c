/* glsl2cuda-run render: a shader, or a chain of them, into pictures, a video or a sound file. */
#include "runtime-viewer/cli/recording.h"
#include "runtime-viewer/output/name.h"

#include <stdlib.h>

enum { OWN_FIRST_FRAME = PLAN_OPTION_COUNT, OWN_TABLE };

static const OwnOption options[] = {
    PLAN_OPTIONS("10 for a film, 180 for .wav"),
    {"first-frame", "N", "save frames from this one on, as in a run from frame 0 (default: 0)"},
    {"table", "FILE.csv", "a picture for each row, whose columns are named after uniforms"},
    {0},
};

static bool record_sound(Recording *recording, Error *error) {
    char *path = name_fill(recording->plan->arguments.out, NULL, NULL, error);
    Destination file;
    bool ok = path && check_spared(&recording->inputs, path, error) &&
              destination_open(&file, path, error) &&
              destination_close(&file, recording_write_sound(recording, &file, error), error);
    free(path);
    return ok;
}

static bool record(Recording *recording, void *unused, Error *error) {
    (void)unused;
    return recording->plan->outlet == OUTLET_SOUND ? record_sound(recording, error)
                                                   : recording_take_all(recording, NULL, error);
}

/* Each row gives the last of its frames, as a single picture does. */
static bool plan_table(Plan *plan) {
    const Arguments *arguments = &plan->arguments;
    if (arguments->own[OWN_FIRST_FRAME])
        return complain("--table starts each row at frame 0; --frames N saves the Nth");
    if (plan->outlet != OUTLET_NUMBERED &&
        !(plan->outlet == OUTLET_PICTURE && still_format(arguments->out) == &npy_format))
        return complain(
            "--table writes numbered pictures, such as -o row-%%04d.png, or one .npy, not '%s'",
            arguments->out);
    plan->outlet = OUTLET_PICTURE;
    return true;
}

static int run(const Arguments *arguments) {
    if (arguments->input_count == 0 || arguments->input_count > MAX_STAGES)
        return report_usage("render takes a shader, or a chain of up to %d", MAX_STAGES);
    if (!arguments->out)
        return report_usage("render needs an output file, such as -o picture.png");
    const char *first = arguments->own[OWN_FIRST_FRAME], *table = arguments->own[OWN_TABLE];
    Plan plan;
    if (!plan_outputs(arguments, &plan) || (table && !plan_table(&plan)) ||
        (first && !parse_whole("--first-frame", first, 0, &plan.first)) ||
        !plan_frames(&plan, plan_usual_frames(&plan)))
        return STATUS_USAGE;
    destinations_guard();
    return recording_run(&(Recording){.plan = &plan}, table ? record_table : record, (void *)table);
}

const Command render_command = {
    .name = "render",
    .operands = "SHADER... -o OUT",
    .summary = "Render a shader, or a chain of them, to a picture, frame-%04d.png, a film or .wav",
    .examples =
        "  glsl2cuda-run render scene.glsl -o scene.png --size 3840x2160 --time 12.5\n"
        "  glsl2cuda-run render export.json --media media --duration 20 -o film.mp4\n"
        "  glsl2cuda-run render scene.glsl --samples 4 --shutter 0.5 --fps 24 -o smooth.mp4\n"
        "  glsl2cuda-run render scene.glsl --first-frame 600 --frames 300 -o frame-%04d.png\n"
        "  glsl2cuda-run render scene.glsl --table variants.csv --size 64x64 -o stack.npy\n"
        "  glsl2cuda-run render scene.glsl blur.glsl grade.cu -o graded.png\n",
    .options = options,
    .width = 1280,
    .height = 720,
    .run = run,
};

/* glsl2cuda-run filter: a picture, a folder of pictures or a film through a chain of shaders. */
#include "runtime-viewer/cli/album.h"
#include "runtime-viewer/cli/recording.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const OwnOption options[] = {PLAN_OPTIONS("all, or 10 of one picture"), {0}};

typedef struct Filter {
    Plan plan;
    Recording recording;
    PathList pictures, outputs;
    size_t unreadable;
} Filter;

/* ---- Frames ---- */

/* The last frame leaves at once, rather than wait for an input that is slow. */
static bool next_shot(Recording *recording, Shot *shot, Error *error) {
    Feed *feed = recording->feed;
    *shot = (Shot){0};
    return (!recording->recorder || feed->ops->is_ready(feed) ||
            recorder_flush(recording->recorder, error)) &&
           feed->ops->next(feed, recording->camera.backend, shot, error);
}

/* A film's frames have their own times, and pictures those of --fps. */
static bool filter_sequence(Filter *filter, Error *error) {
    const Plan *plan = &filter->plan;
    Recording *recording = &filter->recording;
    const Probe *film = recording->feed->probe;
    unsigned index = 0, end = plan->first + plan->count;
    recording->frames_expected =
        film ? fmin(round(fmin(film->seconds, plan->seconds) * plan->arguments.fps), end) : end;
    for (double before = 0; index < end; index++) {
        Shot shot;
        if (!next_shot(recording, &shot, error))
            return false;
        if (!shot.texture ||
            (end == INT_MAX && index > 0 && shot.time + STAMP_SLACK >= plan->seconds))
            break;
        Take take = recording_frame(recording, index, &shot);
        if (film) {
            take.stamp = shot.stamp;
            take.frame.time = plan->arguments.time + shot.time;
            take.frame.date = plan->arguments.date + take.frame.time;
            take.frame.time_delta = shot.time > before ? shot.time - before : take.frame.time_delta;
            before = shot.time;
        }
        if (!recording_take(recording, &take, error))
            return false;
    }
    return index > plan->first ||
           fail(error, G2C_BAD_INPUT, "%s has only %u frames", plan->arguments.source, index);
}

/* One picture that cannot be read does not stop the others. */
static bool filter_each(Filter *filter, Error *error) {
    Recording *recording = &filter->recording;
    recording->frames_expected = filter->plan.count;
    if (!album_name_outputs(&filter->plan, &filter->pictures, &recording->inputs, &filter->outputs,
                            error))
        return false;
    for (size_t i = 0; i < filter->plan.count; i++) {
        Shot shot;
        if (next_shot(recording, &shot, error)) {
            Take take = recording_frame(recording, 0, &shot);
            take.path = filter->outputs.paths[i];
            if (!recording_take(recording, &take, error))
                return false;
        } else if (shot.unreadable) {
            progress_clear(&recording->progress);
            report(error);
            filter->unreadable++;
        } else {
            return false;
        }
    }
    return true;
}

static bool filter_all(Recording *recording, void *data, Error *error) {
    Filter *filter = data;
    const PathList *pictures = &filter->pictures;
    const char *source = filter->plan.arguments.source;
    require_memory(
        inputs_add(&recording->inputs, source) &&
        inputs_add_all(&recording->inputs, (const char *const *)pictures->paths, pictures->count));
    if (filter->plan.outlet == OUTLET_NAMED)
        return filter_each(filter, error);
    if (recording->feed->probe || is_directory(source))
        return filter_sequence(filter, error);
    Shot shot;
    return next_shot(recording, &shot, error) && recording_take_all(recording, &shot, error);
}

/* ---- The input ---- */

static bool limits_frames(const Arguments *arguments) {
    return arguments->frames || arguments->own[OWN_DURATION];
}

static int refuse_one_picture(const Arguments *arguments, const char *pattern) {
    return report_usage(
        "%s is one picture, and %s has many; write -o %s, or pick one with --frames",
        arguments->out, arguments->source, pattern);
}

static int open_film(Filter *filter) {
    Plan *plan = &filter->plan;
    Arguments *arguments = &plan->arguments;
    if (arguments->fps_given)
        return report_usage("a film keeps its frames and their times; --fps is for pictures");
    if (plan->outlet == OUTLET_NAMED)
        return report_usage(
            "a film's frames have no names; number them, as in -o frames/%%04d.png");
    if (plan->outlet == OUTLET_PICTURE && !limits_frames(arguments))
        return refuse_one_picture(arguments, "frames/%04d.png");
    if (strcmp(arguments->source, "-") == 0 && isatty(STDIN_FILENO))
        return report_usage("'-' reads raw video; pipe it in from a program such as ffmpeg");
    Error error;
    Feed *feed = filter->recording.feed =
        film_feed_open(arguments->source, plan->encoding.matrix, &error);
    if (!feed)
        return report(&error);
    arguments->fps = ratio_value(feed->probe->format.rate);
    if (!plan_frames(plan, INT_MAX))
        return STATUS_USAGE;
    if (!limits_frames(arguments))
        plan->seconds = INFINITY;
    else if (!arguments->frames && plan->outlet != OUTLET_PICTURE)
        plan->count = INT_MAX; /* the rate may vary, so the time decides */
    return STATUS_OK;
}

static int open_pictures(Filter *filter) {
    Plan *plan = &filter->plan;
    const Arguments *arguments = &plan->arguments;
    bool one_each = plan->outlet == OUTLET_NAMED || is_directory(arguments->source);
    if (one_each && plan->outlet == OUTLET_PICTURE && !limits_frames(arguments))
        return refuse_one_picture(arguments, "FOLDER/");
    Error error;
    if (!album_list(plan, &filter->pictures, &error))
        return report(&error);
    size_t count = filter->pictures.count;
    if (!plan_frames(plan, one_each ? (double)count : plan_usual_frames(plan)))
        return STATUS_USAGE;
    if (one_each && plan->count > count) {
        plan->count = (unsigned)count;
        plan->seconds = (double)count / arguments->fps;
    }
    filter->recording.feed =
        picture_feed_open(filter->pictures.paths, count, arguments->jobs, &error);
    return filter->recording.feed ? STATUS_OK : report(&error);
}

static int open_input(Filter *filter) {
    const char *source = filter->plan.arguments.source;
    if (strcmp(source, "-") != 0 && access(source, R_OK) != 0) {
        complain("cannot read %s: %s", source, strerror(errno));
        return STATUS_FAILED;
    }
    return is_directory(source) || is_picture_path(source) ? open_pictures(filter)
                                                           : open_film(filter);
}

/* ---- The command ---- */

static int check_usage(const Arguments *arguments) {
    if (arguments->input_count < 2 || arguments->input_count > MAX_STAGES + 1)
        return report_usage("filter takes an input and then a shader, or a chain of up to %d",
                            MAX_STAGES);
    if (has_extension(arguments->inputs[0], shader_extensions))
        return report_usage("filter takes the input first, and %s is a shader",
                            arguments->inputs[0]);
    if (!arguments->out)
        return report_usage("filter needs an output, such as -o filtered.mp4");
    if (arguments->run.channel_files[0])
        return report_usage("filter's input is iChannel0; give other files as --channel1 to 3");
    for (size_t i = 1; i < arguments->input_count; i++)
        if (strcmp(arguments->inputs[i], "-") == 0 && strcmp(arguments->inputs[0], "-") == 0)
            return report_usage("standard input can be the film or a shader, but not both");
    return STATUS_OK;
}

/* A folder as the output stands for the inputs' names inside it. */
static char *folder_pattern(const Arguments *arguments) {
    const char *out = arguments->out;
    bool slash = *out && out[strlen(out) - 1] == '/';
    bool bare = *out && !*path_extension(out) && !strchr(out, '%') && strcmp(out, "-") != 0;
    if (!slash && !is_directory(out) && !(bare && is_directory(arguments->source)))
        return NULL;
    Error error;
    return or_exit(new_text(&error, "%s%s%%s", out, slash ? "" : "/"));
}

static int run_plan(Filter *filter) {
    destinations_guard();
    Recording *recording = &filter->recording;
    recording->plan = &filter->plan;
    int status = open_input(filter);
    if (status == STATUS_OK)
        status = recording_run(recording, filter_all, filter);
    else
        feed_close(recording->feed, NULL);
    if (filter->unreadable && filter->plan.count > 1)
        note("%zu of %u pictures could not be read", filter->unreadable, filter->plan.count);
    path_list_free(&filter->pictures);
    path_list_free(&filter->outputs);
    return status == STATUS_OK && filter->unreadable ? STATUS_FAILED : status;
}

static int run(const Arguments *given) {
    int status = check_usage(given);
    if (status != STATUS_OK)
        return status;
    Arguments arguments = *given;
    arguments.source = *arguments.inputs++;
    arguments.input_count--;
    char *pattern = folder_pattern(&arguments);
    arguments.out = pattern ? pattern : arguments.out;
    Filter filter = {0};
    status = plan_outputs(&arguments, &filter.plan) ? run_plan(&filter) : STATUS_USAGE;
    free(pattern);
    return status;
}

const Command filter_command = {
    .name = "filter",
    .operands = "INPUT SHADER... -o OUT",
    .summary = "Run a picture, a folder of pictures or a film through shaders, as their iChannel0",
    .examples =
        "  glsl2cuda-run filter film.mp4 grade.glsl -o graded.mp4\n"
        "  glsl2cuda-run filter film.mkv sharpen.glsl --size 3840x2160 --codec hevc_nvenc -o 4k.mkv\n"
        "  glsl2cuda-run filter photos/ grade.glsl -o graded/\n"
        "  ffmpeg -i film.mp4 -f yuv4mpegpipe - | glsl2cuda-run filter - crt.glsl -o - | mpv -\n",
    .options = options,
    .sized_by_input = true,
    .run = run,
};

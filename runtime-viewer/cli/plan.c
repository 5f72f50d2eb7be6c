/* What `render` and `filter` are to save, from the options that they share. */
#include "runtime-viewer/cli/plan.h"

#include "runtime-viewer/output/name.h"
#include "runtime-viewer/output/still.h"
#include "runtime-viewer/output/video.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_FILM_SECONDS = 10, USUAL_MOMENTS = 16, MOST_SAMPLES = 4096, BEST_QUALITY = 100 };

/* Leaves the number alone if the option was not given. */
static bool take_count(const char *option, const char *text, size_t largest, unsigned *count) {
    size_t value = *count;
    bool ok = !text || parse_count(option, text, largest, &value);
    *count = (unsigned)value;
    return ok;
}

static bool take_matrix(const char *text, Encoding *encoding) {
    static const char *const names[][2] = {
        {"bt601", "smpte170m"}, {"bt709", "bt709"}, {"bt2020", "bt2020nc"}};
    for (size_t i = 0; text && i < sizeof names / sizeof *names; i++)
        if (strcmp(text, names[i][0]) == 0)
            encoding->matrix = names[i][1];
    return !text || encoding->matrix ||
           complain("--matrix takes bt601, bt709 or bt2020, not '%s'", text);
}

static bool take_encoding(const char *const *own, Encoding *encoding) {
    *encoding =
        (Encoding){.codec = own[OWN_CODEC], .has_crf = own[OWN_CRF], .alpha = own[OWN_ALPHA]};
    if ((own[OWN_CRF] && !parse_whole("--crf", own[OWN_CRF], 0, &encoding->crf)) ||
        !take_count("--quality", own[OWN_QUALITY], BEST_QUALITY, &encoding->quality) ||
        !take_count("--depth", own[OWN_DEPTH], FLOAT_DEPTH, &encoding->depth) ||
        !take_matrix(own[OWN_MATRIX], encoding))
        return false;
    unsigned depth = encoding->depth;
    return !depth || depth == 8 || depth == 10 || depth == 12 || depth == 16 ||
           depth == FLOAT_DEPTH || complain("--depth takes 8, 10, 12, 16 or 32, not %u", depth);
}

static bool take_shutter(const char *text, Exposure *exposure) {
    const char *comma = strchr(text, ',');
    char *share = or_exit(strndup(text, strcspn(text, ",")));
    exposure->moments = USUAL_MOMENTS;
    bool ok =
        parse_number("--shutter", share, 0, &exposure->shutter) &&
        (exposure->shutter <= 1 ||
         complain("--shutter takes a share of a frame up to 1, such as 0.5, not '%s'", share)) &&
        take_count("--shutter's count", comma ? comma + 1 : NULL, MOST_SAMPLES, &exposure->moments);
    free(share);
    if (exposure->shutter == 0)
        exposure->moments = 1;
    return ok;
}

static bool take_exposure(const char *const *own, Exposure *exposure) {
    unsigned samples = 1;
    bool ok = take_count("--samples", own[OWN_SAMPLES], MOST_SAMPLES, &samples);
    *exposure = (Exposure){.grid = (unsigned)ceil(sqrt(samples)), .moments = 1};
    return ok && (!own[OWN_SHUTTER] || take_shutter(own[OWN_SHUTTER], exposure));
}

static bool check_sound_options(const char *const *own) {
    static const OwnOption options[] = {PLAN_OPTIONS("")};
    for (size_t i = OWN_CODEC; i < PLAN_OPTION_COUNT; i++)
        if (own[i])
            return complain("--%s is for pictures and films, not for a .wav file", options[i].name);
    return true;
}

static bool choose_film(Plan *plan) {
    Arguments *arguments = &plan->arguments;
    plan->outlet = OUTLET_FILM;
    if (strcmp(arguments->out, "-") == 0 && isatty(STDOUT_FILENO))
        return complain("'-o -' writes raw video; pipe it into a program such as ffmpeg or mpv");
    if (strcmp(arguments->out, "-") == 0 && arguments->debug_pixel[0] >= 0)
        return complain("--debug-pixel prints to standard output, where '-o -' writes the film");
    if (container_of(arguments->out)->timing == TIMING_GIF && arguments->fps > FASTEST_GIF) {
        if (arguments->fps_given)
            return complain("a GIF cannot hold --fps %g; browsers play at most %d", arguments->fps,
                            FASTEST_GIF);
        arguments->fps = FASTEST_GIF;
    }
    Error error;
    return video_file_check(arguments->out, &plan->encoding, &error) || complain("%s", error.text);
}

static bool choose_outlet(Plan *plan) {
    const Arguments *arguments = &plan->arguments;
    const char *out = arguments->out;
    if (container_of(out))
        return choose_film(plan);
    if (!arguments->source && has_extension(out, (const char *[]){".wav", NULL})) {
        plan->outlet = OUTLET_SOUND;
        return check_sound_options(arguments->own);
    }
    bool named = arguments->source && name_has_place(out, 's');
    plan->outlet = named                      ? OUTLET_NAMED
                   : name_has_place(out, 'd') ? OUTLET_NUMBERED
                                              : OUTLET_PICTURE;
    if (named && !*path_extension(out))
        return true; /* each input gives its own */
    if (!still_format(out))
        return complain("cannot tell what to write from '%s'; end it in %s.png, .jpg, .exr, .npy, "
                        ".mp4, .mov, .mkv, .webm, .avi, .gif, .nut or .y4m",
                        out, arguments->source ? "a slash for a folder, or in " : ".wav, ");
    Error error;
    return still_check(out, &plan->encoding, &error) || complain("%s", error.text);
}

bool plan_outputs(const Arguments *arguments, Plan *plan) {
    *plan = (Plan){.arguments = *arguments};
    return take_encoding(arguments->own, &plan->encoding) &&
           take_exposure(arguments->own, &plan->exposure) && choose_outlet(plan);
}

double plan_usual_frames(const Plan *plan) {
    return plan->outlet == OUTLET_SOUND  ? SOUND_SECONDS * plan->arguments.fps
           : plan->outlet == OUTLET_FILM ? USUAL_FILM_SECONDS * plan->arguments.fps
                                         : 1;
}

bool plan_frames(Plan *plan, double usual) {
    const Arguments *arguments = &plan->arguments;
    const char *duration = arguments->own[OWN_DURATION];
    double count = arguments->frames ? arguments->frames : usual;
    if (duration && arguments->frames)
        return complain("give either --frames or --duration, not both");
    if (duration && !parse_number("--duration", duration, 0, &plan->seconds))
        return false;
    if (duration)
        count = plan->seconds * arguments->fps;
    else
        plan->seconds = count / arguments->fps;
    count = fmax(round(count), 1);
    if (plan->first + count > INT_MAX)
        return complain("frames are numbered up to %d; ask for fewer", INT_MAX);
    plan->count = (unsigned)count;
    if (plan->outlet != OUTLET_SOUND)
        plan->seconds = count / arguments->fps;
    if (plan->outlet == OUTLET_PICTURE) {
        plan->first += plan->count - 1;
        plan->count = 1;
    }
    return true;
}

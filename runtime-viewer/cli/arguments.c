/* Parses the options that the commands share, and each command's own. */
#include "runtime-viewer/cli/command.h"
#include "support/threads.h"
#include "translator/cli/options.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_FPS = 60 };

enum {
    OPTION_BACKEND = OPTION_PROGRAM,
    OPTION_DEVICE,
    OPTION_SIZE,
    OPTION_TIME,
    OPTION_FRAMES,
    OPTION_FPS,
    OPTION_SET,
    OPTION_MEDIA,
    OPTION_MOUSE,
    OPTION_DATE,
    OPTION_DEBUG_PIXEL,
    OPTION_TIMEOUT,
    OPTION_OUTPUT,
    OPTION_CHANNEL,
    OPTION_OWN = OPTION_CHANNEL + G2C_CHANNEL_COUNT,
};

static const struct option shared_options[] = {
    TRANSLATOR_LONG_OPTIONS,
    {"help", no_argument, NULL, 'h'},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"device", required_argument, NULL, OPTION_DEVICE},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"time", required_argument, NULL, OPTION_TIME},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"fps", required_argument, NULL, OPTION_FPS},
    {"set", required_argument, NULL, OPTION_SET},
    {"media", required_argument, NULL, OPTION_MEDIA},
    {"mouse", required_argument, NULL, OPTION_MOUSE},
    {"date", required_argument, NULL, OPTION_DATE},
    {"debug-pixel", required_argument, NULL, OPTION_DEBUG_PIXEL},
    {"timeout", required_argument, NULL, OPTION_TIMEOUT},
    {"out-variable", required_argument, NULL, OPTION_OUTPUT},
    {"channel0", required_argument, NULL, OPTION_CHANNEL},
    {"channel1", required_argument, NULL, OPTION_CHANNEL + 1},
    {"channel2", required_argument, NULL, OPTION_CHANNEL + 2},
    {"channel3", required_argument, NULL, OPTION_CHANNEL + 3},
};
enum { SHARED_COUNT = sizeof shared_options / sizeof *shared_options };

static const char shared_help[] =
    "  --backend NAME      auto, cuda, cpu or gl (default: auto, which prefers cuda to cpu)\n"
    "  --device N          which GPU, from 0\n"
    "  --time T            iTime of frame 0, in seconds (default: 0)\n"
    "  --frames N          how many frames\n"
    "  --fps F             frames a second, such as 24 or 30000/1001 (default: 60)\n"
    "  --set NAME=V[,V...] set a uniform, such as tint=1,0.5,0 or lights[1].on=true\n"
    "  --channel0..3 FILE  a picture, cubemap, volume, video or music file as iChannel0..3\n"
    "  --media DIR         look here for the files that a shader names, then beside it\n"
    "  --mouse X,Y         hold the mouse down at this pixel; X,Y,Z,W gives all of iMouse\n"
    "  --date D            iDate at time 0, as YYYY-MM-DD[THH:MM[:SS]] (default: now)\n"
    "  --debug-pixel X,Y   let this pixel's debugPrintfEXT calls print\n"
    "  --out-variable NAME which of a shader's several outputs to show (default: the first)\n"
    "  --timeout S         stop a frame's work after S seconds; 0 for no limit (default: stop\n"
    "                      once nothing has finished for 30 seconds). Compiling gets as long,\n"
    "                      but at least 10 seconds (default: 600)\n"
    "  -j N                encoder threads, or shaders at a time (default: all cores)\n";

static void show_help(const Command *command) {
    printf("Usage: glsl2cuda-run %s [options] %s\n%s\n", command->name, command->operands,
           command->summary);
    if (!*command->operands)
        return;
    puts("\nOptions:");
    for (const OwnOption *own = command->options; own && own->name; own++) {
        int width = printf("  --%s %s", own->name, own->argument ? own->argument : "");
        printf("%*s%s\n", width < 22 ? 22 - width : 1, "", own->help);
    }
    if (command->width)
        printf("  --size WxH          the picture's size (default: %ux%u)\n", command->width,
               command->height);
    else if (command->sized_by_input)
        puts("  --size WxH          the output's size (default: the input's)");
    printf("%s\nOptions of the translator:\n%s", shared_help, translator_options_help);
    if (command->examples)
        printf("\nExamples:\n%s", command->examples);
}

static bool parse_size(const char *text, Arguments *arguments) {
    char *end = NULL;
    long width = strtol(text, &end, 10),
         height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1)
        return complain("--size takes WIDTHxHEIGHT, such as 1920x1080, not '%s'", text);
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE)
        return complain("--size %s is too large: a side can be at most %d pixels", text,
                        MAX_PICTURE_SIDE);
    arguments->width = (unsigned)width;
    arguments->height = (unsigned)height;
    return arguments->size_given = true;
}

/* Reads numbers, true and false, with commas between. Returns how many, or 0 if it is no list. */
static size_t parse_list(const char *text, double *values, size_t capacity) {
    for (size_t count = 0; count < capacity; count++) {
        char *end = NULL;
        text += strspn(text, " ");
        values[count] = strtod(text, &end);
        size_t length = (size_t)(end - text);
        if (strncmp(text, "true", 4) == 0 || strncmp(text, "false", 5) == 0) {
            values[count] = *text == 't';
            length = *text == 't' ? 4 : 5;
        }
        text += length + strspn(text + length, " ");
        if (length == 0 || (*text && *text != ','))
            return 0;
        if (!*text++)
            return count + 1;
    }
    return 0;
}

static bool parse_setting(const char *text, Settings *settings) {
    const char *equals = strchr(text, '=');
    size_t capacity = strlen(text) + 1;
    double *values = or_exit(calloc(capacity, sizeof *values));
    size_t count = equals && equals > text ? parse_list(equals + 1, values, capacity) : 0;
    char *name = or_exit(strndup(text, strcspn(text, "= ")));
    Error error;
    bool ok =
        count ? settings_put(settings, name, values, count, &error) || complain("%s", error.text)
              : complain("--set takes NAME=V[,V...], such as tint=1,0.5,0, not '%s'", text);
    free(name);
    free(values);
    return ok;
}

static bool parse_mouse(const char *text, float mouse[4]) {
    double values[4];
    size_t count = parse_list(text, values, 4);
    if (count != 2 && count != 4)
        return complain("--mouse takes X,Y in pixels from the bottom left, not '%s'", text);
    if (count == 2) { /* pressed here, on an earlier frame */
        values[2] = values[0];
        values[3] = -values[1];
    }
    for (size_t i = 0; i < 4; i++)
        mouse[i] = (float)values[i];
    return true;
}

static bool parse_pixel(const char *text, int pixel[2]) {
    double values[2];
    bool ok = parse_list(text, values, 2) == 2;
    for (size_t i = 0; ok && i < 2; i++) {
        ok = values[i] >= 0 && values[i] < MAX_PICTURE_SIDE;
        pixel[i] = ok ? (int)values[i] : -1;
    }
    return ok || complain("--debug-pixel takes X,Y in pixels from the bottom left, not '%s'", text);
}

static bool parse_date(const char *text, double *date) {
    static const char *const forms[] = {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M",
                                        "%Y-%m-%d %H:%M", "%Y-%m-%d"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        struct tm local = {.tm_isdst = -1};
        const char *end = strptime(text, forms[i], &local);
        int day = local.tm_mday;
        *date = (double)mktime(&local);
        if (end && !*end && local.tm_mday == day)
            return true;
    }
    return complain("--date takes a local time as YYYY-MM-DD[THH:MM[:SS]], not '%s'", text);
}

static bool parse_backend(const char *text, g2c_run_options *run) {
    run->backend = strcmp(text, "auto") == 0 ? NULL : text;
    return !run->backend || backend_exists(text) ||
           complain("--backend takes auto, cuda, cpu or gl, not '%s'", text);
}

static bool parse_timeout(const char *text, double *timeout) {
    bool ok = parse_number("--timeout", text, 0, timeout);
    if (*timeout == 0)
        *timeout = INFINITY;
    return ok;
}

static bool parse_rate(const char *text, double *rate) {
    static const double slowest = 1e-6;
    if (!strchr(text, '/'))
        return parse_number("--fps", text, slowest, rate);
    char *end = NULL;
    *rate = strtod(text, &end);
    *rate /= *end == '/' ? strtod(end + 1, &end) : 0;
    return (!*end && isfinite(*rate) && *rate >= slowest) ||
           complain("--fps takes a number or a ratio, such as 30000/1001, not '%s'", text);
}

static bool take_shared(Arguments *arguments, TranslatorOptions *translator, int code,
                        const char *text) {
    g2c_run_options *run = &arguments->run;
    switch (code) {
    case 'o': arguments->out = text; return true;
    case 'j': return parse_whole("-j", text, 1, &arguments->jobs);
    case OPTION_BACKEND: return parse_backend(text, run);
    case OPTION_DEVICE: return parse_whole("--device", text, 0, (unsigned *)&run->device);
    case OPTION_SIZE: return parse_size(text, arguments);
    case OPTION_TIME: return parse_number("--time", text, -INFINITY, &arguments->time);
    case OPTION_FRAMES: return parse_whole("--frames", text, 1, &arguments->frames);
    case OPTION_FPS: return arguments->fps_given = parse_rate(text, &arguments->fps);
    case OPTION_SET: return parse_setting(text, &arguments->settings);
    case OPTION_MEDIA: run->media_dir = text; return true;
    case OPTION_MOUSE: return parse_mouse(text, arguments->mouse);
    case OPTION_DATE: return parse_date(text, &arguments->date);
    case OPTION_DEBUG_PIXEL: return parse_pixel(text, arguments->debug_pixel);
    case OPTION_TIMEOUT: return parse_timeout(text, &run->timeout);
    case OPTION_OUTPUT: run->output = text; return true;
    default: break;
    }
    if (code >= OPTION_OWN)
        arguments->own[code - OPTION_OWN] = text ? text : "";
    else if (code >= OPTION_CHANNEL)
        run->channel_files[code - OPTION_CHANNEL] = text;
    else
        return translator_options_take(translator, code, text);
    return true;
}

static void list_options(const Command *command, struct option *options) {
    memcpy(options, shared_options, sizeof shared_options);
    for (int i = 0; command->options && command->options[i].name; i++) {
        const OwnOption *own = &command->options[i];
        options[SHARED_COUNT + i] = (struct option){
            own->name, own->argument ? required_argument : no_argument, NULL, OPTION_OWN + i};
    }
}

bool arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                     int *status) {
    struct option options[SHARED_COUNT + MAX_OWN_OPTIONS + 1] = {{0}};
    list_options(command, options);
    *arguments = (Arguments){.width = command->width,
                             .height = command->height,
                             .fps = DEFAULT_FPS,
                             .debug_pixel = {-1, -1},
                             .date = (double)time(NULL),
                             .jobs = usable_cores()};
    TranslatorOptions translator = translator_options_new();
    int code = 0;
    while ((code = getopt_long(count, words, TRANSLATOR_SHORT_OPTIONS "ho:j:", options, NULL)) >=
               0 &&
           code != 'h' && take_shared(arguments, &translator, code, optarg)) {
    }
    arguments->run.translator = translator.options;
    arguments->style = translator.style;
    arguments->shader_chosen = translator.shader_chosen;
    arguments->inputs = words + optind;
    arguments->input_count = (size_t)(count - optind);
    /* A command that is sized by its input names that before the shaders. */
    arguments->run.translator.one_of_many =
        arguments->input_count > 1U + command->sized_by_input ||
        (arguments->input_count && !command->sized_by_input && is_directory(arguments->inputs[0]));
    if (code == 'h')
        show_help(command);
    *status = code < 0 || code == 'h' ? STATUS_OK : STATUS_USAGE;
    return code < 0;
}

void arguments_free(Arguments *arguments) {
    translator_options_free(&(TranslatorOptions){.options = arguments->run.translator});
    settings_free(&arguments->settings);
}

/* The Book of Shaders' dialect, as glslCanvas and glslViewer run it: one file, compiled once for
 * each pass with a macro that names the pass. */
#include "translator/base/diagnostics.h"
#include "translator/project/dialect.h"
#include "translator/project/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BUFFERS = 16, MOST_SAMPLERS = 1024 };

typedef struct Target {
    const char *sampler, *macro, *name; /* `macro` is NULL for the main picture */
} Target;

typedef LIST(Target) TargetList;

static void find_buffers(const Survey *survey, TargetList *targets, Target prefix) {
    Context *cx = survey->cx;
    for (unsigned i = 0; i < MOST_BUFFERS; i++) {
        const char *sampler = format_text(cx, "%s%u", prefix.sampler, i);
        if (survey_has(survey, sampler, SEEN_SAMPLER))
            PUSH(cx, *targets,
                 (Target){sampler, format_text(cx, "%s%u", prefix.macro, i),
                          format_text(cx, "%s %u", prefix.name, i)});
    }
}

/* The comment after a buffer's declaration may be a size, WxH, or a scale. */
static void read_size(Draft *draft, const char *comment) {
    char width[16], height[16];
    int end = 0;
    bool is_size = sscanf(comment, "%15[0-9]x%15[0-9] %n", width, height, &end) == 2;
    if (is_size && !comment[end]) {
        draft->pass.info.width = copy_text(draft->cx, width, strlen(width));
        draft->pass.info.height = copy_text(draft->cx, height, strlen(height));
    } else if (isdigit((uint8_t)*comment) && formula_is_valid(comment)) {
        draft->pass.info.width = format_text(draft->cx, "$WIDTH * (%s)", comment);
        draft->pass.info.height = format_text(draft->cx, "$HEIGHT * (%s)", comment);
    }
}

/* A comment that is one word with a picture's extension names a local file. */
static const char *picture_in(Context *cx, const char *comment) {
    size_t length = strcspn(comment, " \t\r");
    const char *path = copy_text(cx, comment, length), *dot = strrchr(path, '.');
    bool picture = dot && (strcasecmp(dot, ".png") == 0 || strcasecmp(dot, ".jpg") == 0 ||
                           strcasecmp(dot, ".jpeg") == 0);
    return picture && !strstr(path, "://") ? path : NULL;
}

static void offer_picture(Draft *draft, const Token *name) {
    Context *cx = draft->cx;
    const char *text = name->text->text;
    bool numbered = strncmp(text, "u_tex", 5) == 0 && isdigit((uint8_t)text[5]) && !text[6];
    g2c_input input = glslviewer_dialect.sampler;
    if ((input.path = picture_in(cx, comment_after(cx, name))))
        input.kind = G2C_INPUT_PICTURE;
    unsigned channel = pass_add_input(cx, &draft->pass, numbered ? text[5] - '0' : 0, input);
    draft_offer(draft, (HostName){text, .role = G2C_ROLE_CHANNEL, .channel = channel});
    draft_offer(draft, (HostName){format_text(cx, "%sResolution", text),
                                  .role = G2C_ROLE_CHANNEL_RESOLUTION, .channel = channel});
}

static void offer_sampler(Draft *draft, const TargetList *targets, size_t own, const Token *name) {
    const char *text = name->text->text;
    if (draft->pass.inputs.count > MOST_SAMPLERS)
        report_fatal(draft->cx, name->at, "too-many-samplers",
                     "a shader may have at most %d samplers", MOST_SAMPLERS);
    if (strncmp(text, "u_pyramid", 9) == 0 || strncmp(text, "u_flood", 7) == 0) {
        report_error(draft->cx, name->at, "unsupported",
                     "glslViewer's pyramid and flood passes are not supported");
        return;
    }
    for (size_t i = 0; i < targets->count; i++) {
        if (strcmp(targets->items[i].sampler, text) != 0)
            continue;
        draft_offer_pass(draft, (HostName){.name = text},
                         (g2c_input){.pass = i, .wrap = G2C_WRAP_CLAMP});
        if (i == own)
            read_size(draft, comment_after(draft->cx, name));
        return;
    }
    offer_picture(draft, name);
}

static void load(Draft *image, const Survey *trial) {
    Context *cx = image->cx;
    TargetList targets = {0};
    if (!cx->options->library) {
        find_buffers(trial, &targets, (Target){"u_buffer", "BUFFER_", "Buffer"});
        find_buffers(trial, &targets,
                     (Target){"u_doubleBuffer", "DOUBLE_BUFFER_", "Double buffer"});
    }
    bool postprocessing = !cx->options->library && survey_has(trial, "u_scene", SEEN_SAMPLER);
    if (postprocessing)
        PUSH(cx, targets, (Target){"u_scene", NULL, "Scene"});
    PUSH(cx, targets, (Target){"", postprocessing ? "POSTPROCESSING" : NULL, "Image"});

    for (uint32_t i = 0; i < targets.count && !cx->error_count; i++) {
        const Target *target = &targets.items[i];
        Draft *draft =
            *target->sampler ? draft_new(cx, image->project, G2C_PASS_BUFFER, target->name) : image;
        if (target->macro)
            PUSH(cx, draft->macros, (g2c_define){target->macro, "1"});
        draft_read(draft);
        FOR_EACH (declared, draft->survey.declared)
            if (declared->sightings & SEEN_SAMPLER)
                offer_sampler(draft, &targets, i, declared->name);
        draft_finish(draft, &main_entry);
    }
}

static bool recognises(const Draft *trial) {
    return survey_has(&trial->survey, "main", SEEN_DEFINED) &&
           survey_has_any(&trial->survey, WORDS("u_resolution", "u_time", "u_mouse", "u_tex0"),
                          SEEN_UNIFORM);
}

static const double one = 1;

static const HostName names[] = {
    {"u_resolution", .role = G2C_ROLE_RESOLUTION},
    {"u_time", .role = G2C_ROLE_TIME},
    {"u_delta", .role = G2C_ROLE_TIME_DELTA},
    {"u_mouse", .role = G2C_ROLE_MOUSE},
    {"u_date", .role = G2C_ROLE_DATE},
    {"u_frame", .role = G2C_ROLE_FRAME},
    {"u_pixelDensity", .values = &one, .value_count = 1},
    {"u_view2d", .values = &one, .value_count = 1},
    {0},
};

const Dialect glslviewer_dialect = {
    .name = "glslviewer",
    .recognises = recognises,
    .load = load,
    .language = ANY_VERSION,
    .macro = {"GLSLVIEWER", "1"},
    .names = names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .vflip = true},
    .opaque = true,
};

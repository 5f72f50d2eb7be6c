/* The dialects of one pass: plain GLSL, GLSL Sandbox, Bonzomatic and GL Transitions. */
#include "translator/project/dialect.h"
#include "translator/project/numbers.h"

static bool has_main(const Draft *trial) {
    return survey_has(&trial->survey, "main", SEEN_DEFINED);
}

/* ---- Plain ---- */

static bool recognises_plain(const Draft *trial) {
    /* With gl_FragColor or an output, a missing entry point is main. */
    return has_main(trial) || trial->cx->options->library ||
           trial->survey.sightings & SEEN_OUTPUT ||
           survey_has(&trial->survey, "gl_FragColor", SEEN_ANYWHERE);
}

static void load_plain(Draft *image, const Survey *trial) {
    (void)trial;
    draft_finish(image, &main_entry);
}

const Dialect plain_dialect = {
    .name = "plain",
    .recognises = recognises_plain,
    .load = load_plain,
    .language = ANY_VERSION,
    .sampler = {.filter = G2C_FILTER_MIPMAP, .vflip = true},
};

/* ---- GLSL Sandbox ---- */

static bool recognises_sandbox(const Draft *trial) {
    return has_main(trial) &&
           survey_has_any(&trial->survey, WORDS("resolution", "time", "mouse", "surfacePosition"),
                          SEEN_UNIFORM | SEEN_INPUT);
}

static void load_with_last_frame(Draft *image, const Survey *trial, const char *name,
                                 g2c_input last_frame) {
    if (survey_has(trial, name, SEEN_SAMPLER)) {
        image->pass.info.eight_bit = true;
        draft_offer_pass(image, (HostName){.name = name}, last_frame);
    }
    draft_finish(image, &main_entry);
}

static void load_sandbox(Draft *image, const Survey *trial) {
    load_with_last_frame(image, trial, "backbuffer", (g2c_input){.wrap = G2C_WRAP_CLAMP});
}

static const double centre = 0.5;

static const HostName sandbox_names[] = {
    {"time", .role = G2C_ROLE_TIME},
    {"resolution", .role = G2C_ROLE_RESOLUTION},
    {"mouse", .role = G2C_ROLE_POINTER, .values = &centre, .value_count = 1},
    {"surfaceSize", .role = G2C_ROLE_ASPECT},
    {"surfacePosition", .role = G2C_ROLE_SURFACE_CORNER},
    {0},
};

const Dialect sandbox_dialect = {
    .name = "sandbox",
    .recognises = recognises_sandbox,
    .load = load_sandbox,
    .language = WEBGL_1,
    .names = sandbox_names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .vflip = true},
    .opaque = true,
};

/* ---- Bonzomatic ---- */

static bool recognises_bonzomatic(const Draft *trial) {
    return has_main(trial) &&
           survey_has_any(&trial->survey, WORDS("fGlobalTime", "v2Resolution"), SEEN_UNIFORM);
}

static void load_bonzomatic(Draft *image, const Survey *trial) {
    /* The template declares the spectra first, but the first channels are for the pictures. */
    const char *const *spectra = WORDS("texFFT", "texFFTSmoothed", "texFFTIntegrated");
    g2c_input silence = {.shape = G2C_SHAPE_1D, .filter = G2C_FILTER_LINEAR};
    for (; *spectra; spectra++) {
        unsigned channel = pass_add_input(image->cx, &image->pass, G2C_CHANNEL_COUNT, silence);
        draft_offer(image, (HostName){*spectra, .role = G2C_ROLE_CHANNEL, .channel = channel});
    }
    load_with_last_frame(image, trial, "texPreviousFrame",
                         (g2c_input){.filter = G2C_FILTER_LINEAR});
}

static const HostName bonzomatic_names[] = {
    {"fGlobalTime", .role = G2C_ROLE_TIME},
    {"fFrameTime", .role = G2C_ROLE_TIME_DELTA},
    {"v2Resolution", .role = G2C_ROLE_RESOLUTION},
    {0},
};

const Dialect bonzomatic_dialect = {
    .name = "bonzomatic",
    .recognises = recognises_bonzomatic,
    .load = load_bonzomatic,
    .language = {.version = 410},
    .names = bonzomatic_names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .srgb = true},
    .opaque = true,
};

/* ---- GL Transitions ---- */

static bool recognises_transition(const Draft *trial) {
    const Survey *survey = &trial->survey;
    if (has_main(trial))
        return false;
    return survey_lacks_any(survey, WORDS("getFromColor", "getToColor")) ||
           (survey_has(survey, "transition", SEEN_DEFINED) &&
            !survey_has(survey, "mainImage", SEEN_DEFINED) && !trial->cx->options->library);
}

static void load_transition(Draft *image, const Survey *trial) {
    static const Entry entry = {"transition", "vec4 transition(vec2 uv)",
                                "    gl_color = transition(gl_coord / gl_resolution);\n"};
    Context *cx = image->cx;
    pass_add_input(cx, &image->pass, 0, transition_dialect.sampler);
    pass_add_input(cx, &image->pass, 1, transition_dialect.sampler);
    FOR_EACH (declared, trial->declared) {
        if (!(declared->sightings & SEEN_UNIFORM))
            continue;
        HostName parameter = {.name = declared->name->text->text};
        const char *comment = comment_after(cx, declared->name);
        if (*comment == '=' && read_default(cx, comment + 1, &parameter))
            draft_offer(image, parameter);
    }
    draft_finish(image, &entry);
}

static const HostName transition_names[] = {
    {"progress", "uniform float progress;", .role = G2C_ROLE_PROGRESS, .always = true},
    {"ratio", "uniform float ratio;", .role = G2C_ROLE_ASPECT, .always = true},
    {"gl_resolution", "uniform vec2 gl_resolution;", .role = G2C_ROLE_RESOLUTION},
    {"gl_from_picture", "uniform sampler2D gl_from_picture;", .role = G2C_ROLE_CHANNEL},
    {"gl_to_picture", "uniform sampler2D gl_to_picture;", .role = G2C_ROLE_CHANNEL, .channel = 1},
    {"gl_from_size", "uniform vec2 gl_from_size;", .role = G2C_ROLE_CHANNEL_RESOLUTION},
    {"gl_to_size", "uniform vec2 gl_to_size;", .role = G2C_ROLE_CHANNEL_RESOLUTION, .channel = 1},
    {.name = "gl_cover",
     .declaration = "// Scales a picture about its centre until it covers the frame.\n"
                    "vec2 gl_cover(vec2 uv, vec2 size) {\n"
                    "    vec2 scale = gl_resolution / max(size, 1.0);\n"
                    "    return 0.5 + (uv - 0.5) * scale / max(scale.x, scale.y);\n"
                    "}"},
    {.name = "getFromColor",
     .declaration = "vec4 getFromColor(vec2 uv) {\n"
                    "    return texture2D(gl_from_picture, gl_cover(uv, gl_from_size));\n"
                    "}"},
    {.name = "getToColor",
     .declaration = "vec4 getToColor(vec2 uv) {\n"
                    "    return texture2D(gl_to_picture, gl_cover(uv, gl_to_size));\n"
                    "}"},
    {0},
};

const Dialect transition_dialect = {
    .name = "transition",
    .recognises = recognises_transition,
    .load = load_transition,
    .language = WEBGL_1,
    .names = transition_names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .wrap = G2C_WRAP_CLAMP, .vflip = true},
};

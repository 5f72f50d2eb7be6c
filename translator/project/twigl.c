/* twigl's twelve modes. A shader does not say which it was written in, so its names tell. */
#include "translator/project/dialect.h"

static const HostName classic_names[] = {
    {"resolution", .role = G2C_ROLE_RESOLUTION},
    {"mouse", .role = G2C_ROLE_POINTER},
    {"time", .role = G2C_ROLE_TIME},
    {"frame", .role = G2C_ROLE_FRAME_NUMBER},
    {0},
};

/* In the geek style the author declares these, which then replace the host's. */
static const HostName short_names[] = {
    {"r", "uniform vec2 r;", .role = G2C_ROLE_RESOLUTION},
    {"m", "uniform vec2 m;", .role = G2C_ROLE_POINTER},
    {"t", "uniform float t;", .role = G2C_ROLE_TIME},
    {"f", "uniform float f;", .role = G2C_ROLE_FRAME_NUMBER},
    {"s", "uniform float s;", .role = G2C_ROLE_USER},
    {0},
};

/* The noises are McEwan, Sheets, Gustavson and Richardson's simplex noise ("Efficient computational
 * noise in GLSL", 2012), with its constants, written here as a loop over the simplex's corners.
 * Some gradients lie on a fold, where rounding decides, so their arithmetic must not be tidied. */
static const HostName geekest_names[] = {
    {.name = "PI", .declaration = "const float PI = 3.141592653589793;"},
    {.name = "PI2", .declaration = "const float PI2 = 6.283185307179586;"},
    {.name = "gl_permute",
     .declaration =
         "float gl_wrap(float x) { return x - floor(x * (1.0 / 289.0)) * 289.0; }\n"
         "float gl_permute(float hash, float cell, float corner) {\n"
         "    float x = hash + gl_wrap(cell) + corner;\n"
         "    return gl_wrap((34.0 * x + 1.0) * x);\n"
         "}\n"
         "float gl_corner(vec4 gradient, vec4 offset, float reach) {\n"
         "    float weight = max(reach - dot(offset, offset), 0.0);\n"
         "    float scale = 1.79284291400159 - 0.85373472095314 * dot(gradient, gradient);\n"
         "    return weight * weight * weight * weight * scale * dot(gradient, offset);\n"
         "}"},
    {.name = "snoise2D",
     .declaration =
         "float snoise2D(vec2 p) {\n"
         "    const float skew = 0.366025403784439, unskew = 0.211324865405187;\n"
         "    vec2 cell = floor(p + dot(p, vec2(skew)));\n"
         "    vec2 inside = p - cell + dot(cell, vec2(unskew));\n"
         "    vec2 rank = inside.x > inside.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);\n"
         "    float sum = 0.0;\n"
         "    for (float k = 0.0; k < 3.0; k++) {\n"
         "        vec2 corner = step(2.0 - k, rank);\n"
         "        float hash = gl_permute(gl_permute(0.0, cell.y, corner.y), cell.x, corner.x);\n"
         "        float x = 2.0 * fract(hash * 0.024390243902439) - 1.0;\n"
         "        vec4 gradient = vec4(x - floor(x + 0.5), abs(x) - 0.5, 0.0, 0.0);\n"
         "        sum += gl_corner(gradient, vec4(inside - corner + k * unskew, 0.0, 0.0), 0.5);\n"
         "    }\n"
         "    return 130.0 * sum;\n"
         "}"},
    {.name = "snoise3D",
     .declaration =
         "float snoise3D(vec3 p) {\n"
         "    vec3 cell = floor(p + dot(p, vec3(1.0 / 3.0)));\n"
         "    vec3 inside = p - cell + dot(cell, vec3(1.0 / 6.0));\n"
         "    vec3 beats = step(inside.yzx, inside), rank = beats + 1.0 - beats.zxy;\n"
         "    float sum = 0.0;\n"
         "    for (float k = 0.0; k < 4.0; k++) {\n"
         "        vec3 corner = step(3.0 - k, rank);\n"
         "        float hash = 0.0;\n"
         "        for (int i = 2; i >= 0; i--) hash = gl_permute(hash, cell[i], corner[i]);\n"
         "        // A point of a 7 x 7 grid, folded onto an octahedron.\n"
         "        vec2 grid = floor(mod(vec2((hash + 0.5) / 7.0, hash + 0.5), 7.0));\n"
         "        vec2 g = grid * (2.0 * 0.142857142857) + (0.5 * 0.142857142857 - 1.0);\n"
         "        float z = 1.0 - abs(g.x) - abs(g.y);\n"
         "        if (z <= 0.0) g -= sign(g);\n"
         "        sum += gl_corner(vec4(g, z, 0.0), vec4(inside - corner + k / 6.0, 0.0), 0.6);\n"
         "    }\n"
         "    return 42.0 * sum;\n"
         "}"},
    {.name = "snoise4D",
     .declaration =
         "float snoise4D(vec4 p) {\n"
         "    const float skew = 0.309016994374947, unskew = 0.138196601125011;\n"
         "    vec4 cell = floor(p + dot(p, vec4(skew)));\n"
         "    vec4 inside = p - cell + dot(cell, vec4(unskew));\n"
         "    vec3 x = step(inside.yzw, inside.xxx), rest = step(inside.zww, inside.yyz);\n"
         "    vec4 rank = vec4(x.x + x.y + x.z, 1.0 - x.x + rest.x + rest.y,\n"
         "                     2.0 - x.y - rest.x + rest.z, 3.0 - x.z - rest.y - rest.z);\n"
         "    float sum = 0.0;\n"
         "    for (float k = 0.0; k < 5.0; k++) {\n"
         "        vec4 corner = step(4.0 - k, rank);\n"
         "        float hash = 0.0;\n"
         "        for (int i = 3; i >= 0; i--) hash = gl_permute(hash, cell[i], corner[i]);\n"
         "        // A point of a 7 x 7 x 6 grid, folded onto a cross polytope.\n"
         "        vec3 g = floor(fract(hash * (1.0 / vec3(294.0, 49.0, 7.0))) * 7.0) * (1.0 / 7.0) - 1.0;\n"
         "        float w = 1.5 - dot(abs(g), vec3(1.0));\n"
         "        if (w < 0.0) g -= sign(g);\n"
         "        sum += gl_corner(vec4(g, w), inside - corner + k * unskew, 0.6);\n"
         "    }\n"
         "    return 49.0 * sum;\n"
         "}"},
    {.name = "fsnoise",
     .declaration = "float fsnoise(vec2 p) {\n"
                    "    return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453);\n"
                    "}"},
    {.name = "fsnoiseDigits",
     .declaration = "float fsnoiseDigits(vec2 p) {\n"
                    "    return fract(sin(dot(p, vec2(0.129898, 0.78233))) * 437.585453);\n"
                    "}"},
    {.name = "hsv",
     .declaration = "vec3 hsv(float hue, float saturation, float value) {\n"
                    "    vec3 sector = fract(hue + vec3(3.0, 2.0, 1.0) / 3.0) * 6.0;\n"
                    "    vec3 pure = clamp(abs(sector - 3.0) - 1.0, 0.0, 1.0);\n"
                    "    return value * mix(vec3(1.0), pure, saturation);\n"
                    "}"},
    {.name = "rotate2D",
     .declaration = "mat2 rotate2D(float angle) {\n"
                    "    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));\n"
                    "}"},
    {.name = "rotate3D",
     .declaration =
         "mat3 rotate3D(float angle, vec3 axis) {\n"
         "    vec3 n = normalize(axis), turn = n * sin(angle);\n"
         "    vec3 along = n * (1.0 - cos(angle));\n"
         "    return mat3(cos(angle)) + mat3(along * n.x, along * n.y, along * n.z) +\n"
         "           mat3(0.0, turn.z, -turn.y, -turn.z, 0.0, turn.x, turn.y, -turn.x, 0.0);\n"
         "}"},
    {0},
};

static bool has_two_targets(const Survey *survey) {
    return survey_has(survey, "o0", SEEN_ANYWHERE) && survey_has(survey, "o1", SEEN_ANYWHERE) &&
           !survey_has_any(survey, WORDS("o", "gl_FragColor"), SEEN_ANYWHERE);
}

static bool recognises(const Draft *trial) {
    const Survey *survey = &trial->survey;
    bool writes = survey_has_any(survey, WORDS("o", "gl_FragColor"), SEEN_ANYWHERE) ||
                  has_two_targets(survey);
    if (!(survey->sightings & SEEN_DEFINED))
        return writes && !trial->cx->options->library;
    if (!survey_has(survey, "main", SEEN_DEFINED) || trial->text.version_at.source)
        return false;
    bool declares_host_names = survey->sightings & (SEEN_UNIFORM | SEEN_INPUT | SEEN_OUTPUT);
    if (!declares_host_names) /* geeker or geekest */
        return writes && survey_lacks_any(survey, WORDS("r", "t", "FC", "o", "o0"));
    if (survey_has(survey, "r", SEEN_UNIFORM)) /* geek */
        return true;
    /* The classic style is GLSL Sandbox's, unless it has more. */
    return survey_has(survey, "resolution", SEEN_UNIFORM) &&
           (survey->sightings & SEEN_OUTPUT ||
            survey_has_any(survey, WORDS("frame", "sound"), SEEN_UNIFORM));
}

static void offer_outputs(Draft *image, const Survey *trial) {
    static const HostName two[] = {
        {.name = "o0", .declaration = "layout(location = 0) out vec4 o0;"},
        {.name = "o1", .declaration = "layout(location = 1) out vec4 o1;"},
        {0},
    };
    if (has_two_targets(trial))
        draft_offer_all(image, two);
    else
        draft_offer(image, (HostName){"o", "out vec4 o;", .always = true});
}

static void offer_last_frames(Draft *image, bool two_targets) {
    static const char *const samplers[] = {"b",           "backbuffer", "b0",
                                           "backbuffer0", "b1",         "backbuffer1"};
    const Survey *survey = &image->survey;
    for (unsigned i = 0; i < COUNT_OF(samplers); i++) {
        /* `b` is also many a local's name. */
        bool from_host =
            survey_may_lack(survey, samplers[i]) && i % 2 == 0 && (i > 0) == two_targets &&
            survey_has_any(survey,
                           WORDS("texture", "texture2D", "textureLod", "texelFetch", "textureGrad",
                                 "textureProj", "textureOffset", "textureSize"),
                           SEEN_ANYWHERE);
        if (!from_host && !survey_has(survey, samplers[i], SEEN_SAMPLER))
            continue;
        HostName name = {.name = samplers[i]};
        name.declaration = format_text(image->cx, "uniform sampler2D %s;", name.name);
        draft_offer_pass(
            image, name,
            (g2c_input){.output = i / 4, .filter = G2C_FILTER_LINEAR, .wrap = G2C_WRAP_CLAMP});
    }
}

static void load(Draft *image, const Survey *trial) {
    Context *cx = image->cx;
    bool webgl_2 = !survey_has(trial, "gl_FragColor", SEEN_ANYWHERE);
    if (webgl_2)
        image->language.version = 300;
    if (!survey_has(trial, "main", SEEN_DEFINED)) {
        image->sources.items[0] = host_source(image, "void main() {");
        PUSH(cx, image->sources, image->project->source);
        Source *close = host_source(image, "}");
        PUSH(cx, image->sources, close);
    }
    if (survey_lacks_any(trial, WORDS("FC")))
        PUSH(cx, image->macros, (g2c_define){"FC", "gl_FragCoord"});
    draft_read(image);

    draft_offer_all(image, short_names);
    if (!(image->survey.sightings & SEEN_UNIFORM))
        draft_offer_all(image, geekest_names);
    if (webgl_2 && !(image->survey.sightings & SEEN_OUTPUT))
        offer_outputs(image, trial);
    offer_last_frames(image, has_two_targets(trial));
    draft_finish(image, &main_entry);
}

const Dialect twigl_dialect = {
    .name = "twigl",
    .recognises = recognises,
    .load = load,
    .language = WEBGL_1,
    .names = classic_names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .vflip = true},
    .opaque = true,
};

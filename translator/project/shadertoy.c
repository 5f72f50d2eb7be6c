/* The ShaderToy dialect: what the site declares, and how it calls each kind of pass. */
#include "translator/project/shadertoy.h"

#include "translator/project/dialect.h"
#include "translator/project/vscode.h"

#define UNIFORM(type, word, ...)                                                                   \
    { .name = #word, .declaration = "uniform " #type " " #word ";", __VA_ARGS__ }

/* Image, buffer and cube passes always have the first rows, so their Uniforms look alike. */
static const HostName names[] = {
    UNIFORM(vec3, iResolution, .role = G2C_ROLE_RESOLUTION, .always = true),
    UNIFORM(float, iTime, .role = G2C_ROLE_TIME, .always = true),
    UNIFORM(float, iTimeDelta, .role = G2C_ROLE_TIME_DELTA, .always = true),
    UNIFORM(float, iFrameRate, .role = G2C_ROLE_FRAME_RATE, .always = true),
    UNIFORM(int, iFrame, .role = G2C_ROLE_FRAME, .always = true),
    UNIFORM(vec4, iMouse, .role = G2C_ROLE_MOUSE, .always = true),
    UNIFORM(vec4, iDate, .role = G2C_ROLE_DATE, .always = true),
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];",
     .role = G2C_ROLE_CHANNEL_RESOLUTION},
    {"iChannelTime", "uniform float iChannelTime[4];", .role = G2C_ROLE_CHANNEL_TIME},
    /* Retired. */
    UNIFORM(float, iGlobalTime, .role = G2C_ROLE_TIME),
    UNIFORM(float, iGlobalDelta, .role = G2C_ROLE_TIME_DELTA),
    UNIFORM(int, iGlobalFrame, .role = G2C_ROLE_FRAME),
    UNIFORM(float, iBlockOffset, .role = G2C_ROLE_TIME_OFFSET),
    {0},
};

static const HostName sound_names[] = {
    UNIFORM(float, iTimeOffset, .role = G2C_ROLE_TIME_OFFSET, .always = true),
    UNIFORM(int, iSampleOffset, .role = G2C_ROLE_SAMPLE_OFFSET, .always = true),
    {0},
};

static const HostName cube_names[] = {
    UNIFORM(int, gl_face, .role = G2C_ROLE_CUBE_FACE),
    {.name = "gl_cube_direction",
     .declaration = "vec3 gl_cube_direction(vec2 coord) {\n"
                    "    vec2 p = coord / 512.0 - 1.0;\n"
                    "    if (gl_face == 0) return normalize(vec3(1.0, -p.y, -p.x));\n"
                    "    if (gl_face == 1) return normalize(vec3(-1.0, -p.y, p.x));\n"
                    "    if (gl_face == 2) return normalize(vec3(p.x, 1.0, p.y));\n"
                    "    if (gl_face == 3) return normalize(vec3(p.x, -1.0, -p.y));\n"
                    "    if (gl_face == 4) return normalize(vec3(p.x, -p.y, 1.0));\n"
                    "    return normalize(vec3(-p.x, -p.y, -1.0));\n"
                    "}"},
    {0},
};

static const HostName assertion_names[] = {
    {.name = "gl_failed", .declaration = "bvec4 gl_failed = bvec4(false);"},
    {.name = "st_assert",
     .declaration = "void st_assert(bool holds, int color) {\n"
                    "    if (!holds) gl_failed[color >= 0 && color < 3 ? color : 3] = true;\n"
                    "}\n"
                    "void st_assert(bool holds) { st_assert(holds, 0); }"},
    {0},
};

#define IMAGE_SIGNATURE "void mainImage(out vec4 fragColor, in vec2 fragCoord)"
#define CALL_IMAGE "    mainImage(gl_color, gl_coord);\n"
#define FIND_SAMPLE                                                                                \
    "    int gl_index = int(gl_coord.y) * 512 + int(gl_coord.x);\n"                                \
    "    float gl_time = iTimeOffset + float(gl_index) / iSampleRate;\n"
_Static_assert(G2C_SOUND_BLOCK_SIDE == 512, "FIND_SAMPLE spells out the side");

static const Entry image_entry = {"mainImage", IMAGE_SIGNATURE, CALL_IMAGE};

static const Entry asserting_entry = {
    "mainImage", IMAGE_SIGNATURE,
    CALL_IMAGE "    if (gl_failed.x) gl_color = vec4(1.0, 0.0, 0.0, 1.0);\n"
               "    if (gl_failed.y) gl_color = vec4(0.0, 1.0, 0.0, 1.0);\n"
               "    if (gl_failed.z) gl_color = vec4(0.0, 0.0, 1.0, 1.0);\n"
               "    if (gl_failed.w) gl_color = vec4(1.0, 1.0, 0.0, 1.0);\n"};

static const Entry cube_entry = {
    "mainCubemap",
    "void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir)",
    "    mainCubemap(gl_color, gl_coord, vec3(0.0), gl_cube_direction(gl_coord));\n"};

static const Entry sound_entry = {
    "mainSound", "vec2 mainSound(int samp, float time)",
    FIND_SAMPLE "    gl_color = vec4(mainSound(iSampleOffset + gl_index, gl_time), 0.0, 1.0);\n"};

static const Entry old_sound_entry = {"mainSound", "vec2 mainSound(float time)",
                                      FIND_SAMPLE
                                      "    gl_color = vec4(mainSound(gl_time), 0.0, 1.0);\n"};

/* Until 2015 the author wrote main(). */
static bool has_own_main(const Survey *survey) {
    return survey_has(survey, "main", SEEN_DEFINED);
}

/* The site once called mainImage after the author's text, so it could be a macro. */
static void call_macro_entry(Draft *draft) {
    if (draft->pass.info.kind == G2C_PASS_SOUND || draft->cx->options->library ||
        survey_has_any(&draft->survey, WORDS("mainImage", "main"), SEEN_DEFINED))
        return;
    const Name *entry = intern_text(draft->cx, "mainImage");
    for (uint32_t i = 0; i < draft->text.macros.count; i++)
        if (draft->text.macros.items[i]->name == entry && draft->text.macros.items[i]->lasts) {
            draft_append(draft, "void mainImageMacro(out vec4 imageColor, vec2 imageCoord) {\n"
                                "    mainImage(imageColor, imageCoord);\n"
                                "}\n"
                                "#undef mainImage\n"
                                "void mainImage(out vec4 imageColor, vec2 imageCoord) {\n"
                                "    mainImageMacro(imageColor, imageCoord);\n"
                                "}\n");
            return;
        }
}

static const Entry *entry_of(const Draft *draft) {
    const Survey *survey = &draft->survey;
    if (draft->pass.info.kind == G2C_PASS_CUBE)
        return &cube_entry;
    if (draft->pass.info.kind == G2C_PASS_SOUND) {
        bool old = survey_has(survey, "mainSound", SEEN_DEFINED) &&
                   !survey_has(survey, "mainSound", SEEN_TWO_PARAMETERS);
        return old ? &old_sound_entry : &sound_entry;
    }
    if (has_own_main(survey))
        return &main_entry;
    return survey_lacks_any(survey, WORDS("st_assert")) ? &asserting_entry : &image_entry;
}

static void offer_channel_struct(Draft *draft, unsigned channel, const char *type) {
    static const double loaded = 1;
    static const HostName fields[] = {
        {"sampler", .role = G2C_ROLE_CHANNEL},
        {"size", .role = G2C_ROLE_CHANNEL_RESOLUTION},
        {"time", .role = G2C_ROLE_CHANNEL_TIME},
        {"loaded", .values = &loaded, .value_count = 1},
    };
    Context *cx = draft->cx;
    const char *name = format_text(cx, "iCh%u", channel);
    if (!survey_has(&draft->survey, name, SEEN_ANYWHERE))
        return;
    draft_offer_uniform(
        draft,
        format_text(cx, "struct gl_channel%u { %s sampler; vec3 size; float time; int loaded; }",
                    channel, type),
        (HostName){.name = name});
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        HostName field = fields[i];
        field.name = format_text(cx, "%s.%s", name, field.name);
        field.channel = channel;
        draft_offer(draft, field);
    }
}

static void offer_channel(Draft *draft, unsigned channel, g2c_input input) {
    Context *cx = draft->cx;
    if (cx->options->channel_shapes[channel] != G2C_SHAPE_NONE)
        input.shape = cx->options->channel_shapes[channel];
    pass_add_input(cx, &draft->pass, channel, input);
    const char *type = input.shape == G2C_SHAPE_CUBE ? "samplerCube"
                       : input.shape == G2C_SHAPE_3D ? "sampler3D"
                                                     : "sampler2D";
    const char *name = format_text(cx, "iChannel%u", channel);
    draft_offer_uniform(draft, type,
                        (HostName){name, .role = G2C_ROLE_CHANNEL, .channel = channel});
    offer_channel_struct(draft, channel, type);
}

void shadertoy_finish(Draft *draft, const g2c_input inputs[G2C_CHANNEL_COUNT]) {
    bool sound = draft->pass.info.kind == G2C_PASS_SOUND;
    call_macro_entry(draft);
    if (sound) {
        FOR_EACH (name, draft->pass.host_names)
            name->always = false;
        draft_offer_all(draft, sound_names);
    }
    draft_offer(draft, (HostName)UNIFORM(float, iSampleRate, .role = G2C_ROLE_SAMPLE_RATE,
                                         .always = sound));
    draft_offer_all(draft, cube_names);
    draft_offer_all(draft, assertion_names);
    for (unsigned channel = 0; channel < G2C_CHANNEL_COUNT; channel++)
        offer_channel(draft, channel, inputs[channel]);
    draft_finish(draft, entry_of(draft));
}

void shadertoy_load_export(Context *cx, Project *project, const Export *export) {
    for (uint32_t i = 0; i < export->tabs.count && !cx->error_count; i++) {
        const Tab *tab = &export->tabs.items[i];
        Draft *draft = draft_new(cx, project, tab->kind, tab->name);
        draft->sources.count = 0;
        if (export->common)
            PUSH(cx, draft->sources, export->common);
        PUSH(cx, draft->sources, tab->source);
        draft_read(draft);
        shadertoy_finish(draft, tab->inputs);
    }
}

static bool recognises(const Draft *trial) {
    const Survey *survey = &trial->survey;
    const char *const *uniforms =
        WORDS("iResolution", "iTime", "iGlobalTime", "iFrame", "iMouse", "iChannel0");
    if (trial->directives.count || survey_lacks_any(survey, uniforms))
        return true;
    if (has_own_main(survey))
        return survey_has_any(survey, uniforms, SEEN_UNIFORM);
    return survey_has_any(survey, WORDS("mainImage", "mainSound", "mainCubemap"), SEEN_DEFINED);
}

static void load(Draft *image, const Survey *trial) {
    (void)trial;
    vscode_load(image);
}

const Dialect shadertoy_dialect = {
    .name = "shadertoy",
    .recognises = recognises,
    .load = load,
    .language = {.version = 300, .es = true, .declared = true},
    .macro = {"HW_PERFORMANCE", "1"},
    .names = names,
    .sampler = {.shape = G2C_SHAPE_2D, .filter = G2C_FILTER_MIPMAP, .vflip = true},
    .opaque = true,
};

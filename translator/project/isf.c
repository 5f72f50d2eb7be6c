/* The Interactive Shader Format: a comment of JSON lists the inputs and the passes. */
#include "translator/base/diagnostics.h"
#include "translator/base/utf8.h"
#include "translator/project/dialect.h"
#include "translator/project/export.h"
#include "translator/project/numbers.h"

#include <jansson.h>
#include <string.h>

enum { MOST_PASSES = 64, MOST_INPUTS = 1024 };

typedef struct IsfInput {
    HostName host;
    const char *type; /* GLSL's */
    g2c_input input;  /* of a sampler */
} IsfInput;

typedef struct IsfPass {
    const char *target, *width, *height; /* each may be NULL */
    bool floating;
} IsfPass;

typedef struct Header {
    Context *cx;
    Location at;
    LIST(IsfInput) inputs;
    LIST(IsfPass) passes;
} Header;

/* The header's opening brace, or NULL. Comment lines, such as a licence, may stand before it. */
static const char *header_start(const Source *source) {
    const char *text = text_start(source);
    while (strncmp(text, "//", 2) == 0) {
        text += strcspn(text, "\r\n");
        text += strspn(text, " \t\r\n");
    }
    if (strncmp(text, "/*", 2) != 0)
        return NULL;
    text += 2 + strspn(text + 2, " \t\r\n");
    return *text == '{' ? text : NULL;
}

static bool recognises(const Draft *trial) {
    const Survey *survey = &trial->survey;
    const char *header = header_start(trial->project->source);
    return header && survey_has(survey, "main", SEEN_DEFINED) &&
           (strstr(header, "\"INPUTS\"") || strstr(header, "\"ISFVSN\"") ||
            survey_lacks_any(survey,
                             WORDS("RENDERSIZE", "TIME", "isf_FragNormCoord", "vv_FragNormCoord")));
}

/* ---- The header ---- */

static const char *text_of(Context *cx, const json_t *json) {
    const char *text = json_string_value(json);
    return text && *text ? copy_text(cx, text, strlen(text)) : NULL;
}

/* A name becomes GLSL, so it must be a word. */
static const char *checked_name(Header *header, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (name && *name && !name[strspn(name, letters)] && !strchr("0123456789", *name) &&
        strncmp(name, "gl_", 3) != 0)
        return name;
    if (!header->cx->error_count)
        report_error(header->cx, header->at, "bad-header",
                     "'%.80s' in the ISF header cannot be a name in GLSL", name ? name : "");
    return "";
}

static double number_of(Context *cx, const json_t *json) {
    HostName text = {0};
    if (json_is_string(json) && read_default(cx, json_string_value(json), &text))
        return text.values[0];
    return json_is_true(json) ? 1 : json_number_value(json);
}

static void read_value(Context *cx, const json_t *json, HostName *host) {
    enum { MOST = 4 };
    double *values = NEW_ARRAY(cx, double, MOST);
    host->values = values;
    host->value_count = json_is_array(json) ? MOST : 1;
    for (unsigned i = 0; i < host->value_count; i++)
        values[i] = number_of(cx, json_is_array(json) ? json_array_get(json, i) : json);
}

static void read_input(Header *header, const json_t *json) {
    static const struct {
        const char *isf, *glsl;
    } types[] = {
        {"event", "bool"},      {"bool", "bool"},       {"long", "int"},
        {"float", "float"},     {"point2D", "vec2"},    {"color", "vec4"},
        {"image", "sampler2D"}, {"audio", "sampler2D"}, {"audioFFT", "sampler2D"},
    };
    Context *cx = header->cx;
    IsfInput input = {.host.always = true, .input = isf_dialect.sampler};
    input.host.name = checked_name(header, text_of(cx, json_object_get(json, "NAME")));
    const char *type = json_string_value(json_object_get(json, "TYPE"));
    for (size_t i = 0; type && i < COUNT_OF(types); i++)
        if (strcmp(type, types[i].isf) == 0)
            input.type = types[i].glsl;
    if (!input.type && !cx->error_count)
        report_error(cx, header->at, "bad-header",
                     "the input '%s' needs a TYPE: event, bool, long, float, point2D, color, "
                     "image, audio or audioFFT",
                     input.host.name);
    if (input.type && strncmp(type, "audio", strlen("audio")) == 0) {
        input.input.kind = G2C_INPUT_MICROPHONE;
        input.input.rows = strcmp(type, "audio") == 0 ? G2C_ROWS_WAVE : G2C_ROWS_SPECTRUM;
    }
    read_value(cx, json_object_get(json, "DEFAULT"), &input.host);
    PUSH(cx, header->inputs, input);
}

static void read_import(Header *header, const char *name, const json_t *json) {
    Context *cx = header->cx;
    IsfInput import = {.type = "sampler2D", .input = isf_dialect.sampler};
    import.host.name = checked_name(header, name ? copy_text(cx, name, strlen(name)) : NULL);
    import.input.kind = G2C_INPUT_PICTURE;
    import.input.path = text_of(cx, json_object_get(json, "PATH"));
    if (!import.input.path && !cx->error_count)
        report_error(cx, header->at, "bad-header", "the import '%s' needs the PATH of one picture",
                     import.host.name);
    PUSH(cx, header->inputs, import);
}

/* An object by name or, in version 1, a list. */
static void read_imports(Header *header, json_t *imports) {
    const char *name;
    json_t *json;
    json_object_foreach(imports, name, json) read_import(header, name, json);
    for (size_t i = 0; (json = json_array_get(imports, i)); i++)
        read_import(header, json_string_value(json_object_get(json, "NAME")), json);
}

static const char *read_formula(Header *header, const json_t *json) {
    Context *cx = header->cx;
    if (json_number_value(json) > 0)
        return format_text(cx, "%.0f", json_number_value(json));
    const char *formula = text_of(cx, json);
    if (formula && !formula_is_valid(formula) && !cx->error_count)
        report_error(cx, header->at, "bad-header",
                     "cannot read the size \"%.80s\"; write arithmetic over $WIDTH, $HEIGHT and "
                     "inputs, such as \"floor($WIDTH / 2)\"",
                     formula);
    return formula;
}

/* Version 1 describes a target under PERSISTENT_BUFFERS. */
static const json_t *pass_field(const json_t *pass, const json_t *buffer, const char *key) {
    const json_t *field = json_object_get(pass, key);
    return field ? field : json_object_get(buffer, key);
}

static void read_pass(Header *header, const json_t *json, const json_t *buffers) {
    IsfPass pass = {.target = text_of(header->cx, json_object_get(json, "TARGET"))};
    const json_t *buffer = NULL;
    if (pass.target)
        buffer = json_object_get(buffers, checked_name(header, pass.target));
    pass.width = read_formula(header, pass_field(json, buffer, "WIDTH"));
    pass.height = read_formula(header, pass_field(json, buffer, "HEIGHT"));
    pass.floating = number_of(header->cx, pass_field(json, buffer, "FLOAT")) != 0;
    PUSH(header->cx, header->passes, pass);
}

static void read_root(Header *header, Project *project, json_t *root) {
    Context *cx = header->cx;
    json_t *inputs = json_object_get(root, "INPUTS"), *passes = json_object_get(root, "PASSES");
    json_t *imports = json_object_get(root, "IMPORTED");
    if (json_array_size(passes) > MOST_PASSES ||
        json_array_size(inputs) + json_array_size(imports) + json_object_size(imports) >
            MOST_INPUTS) {
        report_error(cx, header->at, "bad-header",
                     "an ISF file may have at most %d passes and %d inputs", MOST_PASSES,
                     MOST_INPUTS);
        return;
    }
    project->author = text_of(cx, json_object_get(root, "CREDIT"));
    for (size_t i = 0; i < json_array_size(inputs); i++)
        read_input(header, json_array_get(inputs, i));
    read_imports(header, imports);
    for (size_t i = 0; i == 0 || i < json_array_size(passes); i++)
        read_pass(header, json_array_get(passes, i), json_object_get(root, "PERSISTENT_BUFFERS"));
}

/* The header is a comment, which may hold line ends within strings, no-break spaces and any other
 * bytes. What JSON does not allow becomes spaces, so that places in it stay the same. */
static const char *as_strict_json(Context *cx, const char *header) {
    enum { NO_BREAK_SPACE = 0xA0 };
    char *text = copy_text(cx, header, strlen(header));
    for (char *at = text; *at;) {
        Character character = utf8_decode(at);
        if (!character.valid || character.code < ' ' || character.code == NO_BREAK_SPACE)
            memset(at, ' ', character.size);
        at += character.size;
    }
    return text;
}

static void read_header(Header *header, Project *project) {
    Source *source = project->source;
    const char *text = header_start(source);
    uint32_t offset = text ? (uint32_t)(text - source->text) : 0;
    header->at = (Location){source, offset, 1, NULL};
    json_error_t error;
    json_t *root =
        json_loads(text ? as_strict_json(header->cx, text) : "{}", JSON_DISABLE_EOF_CHECK, &error);
    if (root) {
        read_root(header, project, root);
        json_decref(root);
        return;
    }
    header->at.offset += error.position ? error.position - 1 : 0;
    report_error(header->cx, header->at, "bad-json", "the ISF header is not valid JSON: %s",
                 error.text);
}

/* ---- The passes ---- */

static void offer_image(Draft *draft, const char *name, unsigned first, g2c_input input) {
    Context *cx = draft->cx;
    const char *size = format_text(cx, "_%s_imgSize", name);
    /* The user's channels keep their numbers even where they are not read. */
    if (first >= G2C_CHANNEL_COUNT &&
        !survey_has_any(&draft->survey, WORDS(name, size), SEEN_ANYWHERE))
        return;
    unsigned channel = pass_add_input(cx, &draft->pass, first, input);
    draft_offer_uniform(draft, "sampler2D",
                        (HostName){name, .role = G2C_ROLE_CHANNEL, .channel = channel});
    draft_offer_uniform(draft, "vec2",
                        (HostName){size, .role = G2C_ROLE_CHANNEL_RESOLUTION, .channel = channel});
    const char *rect = format_text(cx, "_%s_imgRect", name),
               *flip = format_text(cx, "_%s_flip", name);
    draft_offer(draft, (HostName){.name = rect,
                                  .declaration =
                                      format_text(cx, "const vec4 %s = vec4(0, 0, 1, 1);", rect)});
    draft_offer(draft, (HostName){.name = flip,
                                  .declaration = format_text(cx, "const bool %s = false;", flip)});
}

/* Of the passes that write a target, the reader sees the one that ran last. */
static void offer_targets(Draft *draft, const Header *header, uint32_t reader) {
    uint32_t count = header->passes.count;
    for (uint32_t age = 1; age <= count; age++) {
        uint32_t writer = (reader + count - age) % count;
        const char *target = header->passes.items[writer].target;
        FOR_EACH (offered, draft->pass.host_names)
            if (target && strcmp(offered->name, target) == 0)
                target = NULL;
        g2c_input input = {.kind = G2C_INPUT_PASS,
                           .pass = writer,
                           .filter = G2C_FILTER_LINEAR,
                           .wrap = G2C_WRAP_CLAMP};
        if (target)
            offer_image(draft, target, G2C_CHANNEL_COUNT, input);
    }
}

static void refuse_varyings(const Draft *draft) {
    FOR_EACH (declared, draft->survey.declared) {
        if (!(declared->sightings & SEEN_INPUT))
            continue;
        report_error(draft->cx, declared->name->at, "unsupported",
                     "'%s' comes from this shader's own vertex shader, which is not supported; "
                     "compute it in main() from isf_FragNormCoord",
                     declared->name->text->text);
        return;
    }
}

static void load_pass(Draft *draft, const Header *header, uint32_t index) {
    Context *cx = draft->cx;
    const IsfPass *pass = &header->passes.items[index];
    draft->pass.info.eight_bit = pass->target && !pass->floating;
    if (draft->pass.info.kind == G2C_PASS_BUFFER) {
        draft->pass.info.width = pass->width;
        draft->pass.info.height = pass->height;
    }
    draft_read(draft);
    refuse_varyings(draft);
    draft_offer(draft,
                (HostName){.name = "PASSINDEX",
                           .declaration = format_text(cx, "const int PASSINDEX = %u;", index)});
    FOR_EACH (input, header->inputs) {
        if (strcmp(input->type, "sampler2D") == 0)
            offer_image(draft, input->host.name, input->input.path ? G2C_CHANNEL_COUNT : 0,
                        input->input);
        else
            draft_offer_uniform(draft, input->type, input->host);
    }
    offer_targets(draft, header, index);
    draft_finish(draft, &main_entry);
}

static void load(Draft *image, const Survey *trial) {
    (void)trial;
    Context *cx = image->cx;
    Header header = {.cx = cx};
    read_header(&header, image->project);
    for (uint32_t i = 0; i < header.passes.count && !cx->error_count; i++) {
        bool last = i + 1 == header.passes.count;
        load_pass(
            last ? image
                 : draft_new(cx, image->project, G2C_PASS_BUFFER, format_text(cx, "Pass %u", i)),
            &header, i);
    }
}

static const HostName names[] = {
    {"RENDERSIZE", "uniform vec2 RENDERSIZE;", .role = G2C_ROLE_RESOLUTION, .always = true},
    {"TIME", "uniform float TIME;", .role = G2C_ROLE_TIME, .always = true},
    {"TIMEDELTA", "uniform float TIMEDELTA;", .role = G2C_ROLE_TIME_DELTA},
    {"DATE", "uniform vec4 DATE;", .role = G2C_ROLE_CALENDAR_DATE},
    {"FRAMEINDEX", "uniform int FRAMEINDEX;", .role = G2C_ROLE_FRAME},
    {.name = "isf_FragNormCoord",
     .declaration = "vec2 isf_FragNormCoord = gl_FragCoord.xy / RENDERSIZE;"},
    {.name = "vv_FragNormCoord",
     .declaration = "vec2 vv_FragNormCoord = gl_FragCoord.xy / RENDERSIZE;"},
    {.name = "IMG_SIZE",
     .declaration = "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }"},
    {.name = "IMG_NORM_PIXEL",
     .declaration = "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) {\n"
                    "    return textureLod(image, uv, 0.0);\n"
                    "}"},
    {.name = "IMG_PIXEL",
     .declaration = "vec4 IMG_PIXEL(sampler2D image, vec2 coord) {\n"
                    "    return textureLod(image, coord / vec2(textureSize(image, 0)), 0.0);\n"
                    "}"},
    {.name = "IMG_THIS_PIXEL",
     .declaration = "vec4 IMG_THIS_PIXEL(sampler2D image) {\n"
                    "    return textureLod(image, gl_FragCoord.xy / RENDERSIZE, 0.0);\n"
                    "}"},
    {.name = "IMG_THIS_NORM_PIXEL",
     .declaration = "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) {\n"
                    "    return textureLod(image, gl_FragCoord.xy / RENDERSIZE, 0.0);\n"
                    "}"},
    {0},
};

const Dialect isf_dialect = {
    .name = "isf",
    .recognises = recognises,
    .load = load,
    .language = ANY_VERSION,
    .names = names,
    .sampler = {.filter = G2C_FILTER_LINEAR, .wrap = G2C_WRAP_CLAMP, .vflip = true},
};

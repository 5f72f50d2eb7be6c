/* Reads ShaderToy's JSON. Every field is a stranger's, so any may be missing or of another type. */
#include "translator/project/export.h"

#include "translator/base/diagnostics.h"
#include "translator/project/dialect.h"

#include <jansson.h>
#include <string.h>

enum { MOST_TABS = 16 };

typedef struct Reader {
    Context *cx;
    Source *file;
    Export *export;
    const char *output_ids[MOST_TABS]; /* by tab */
    json_t *inputs[MOST_TABS];
} Reader;

static const struct {
    const char *site_id, *api_id, *name;
} targets[] = {
    {"4dXGR8", "257", "Buffer A"}, {"XsXGR8", "258", "Buffer B"}, {"4sXGR8", "259", "Buffer C"},
    {"XdfGR8", "260", "Buffer D"}, {"4dX3Rr", "41", "Cube A"},
};

const char *text_start(const Source *source) {
    return source->text + strspn(source->text, " \t\r\n");
}

bool is_json(const Source *source) {
    const char *extension = strrchr(source->path, '.'), *first = text_start(source);
    if (extension && strcasecmp(extension, ".json") == 0)
        return true;
    if (*first != '{' && *first != '[')
        return false;
    char second = first[1 + strspn(first + 1, " \t\r\n")];
    return *first == '[' || second == '"' || second == '}';
}

bool is_red_only_picture(const char *path) {
    /* The Bayer matrix, the two grey noises and the pebbles, by their present and old names. */
    static const char *const names[] = {"85a6d68622b36995", "0a40562379b63dfb", "0c7bf5fe9462d5bf",
                                        "ad56fba948dfba9a", "presets/tex10.",   "presets/tex12.",
                                        "presets/tex15."};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(path, names[i]))
            return true;
    return false;
}

/* The site and the API name some fields differently. "" if there is neither. */
static const char *text_field(const json_t *object, const char *key, const char *other_key) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text && other_key)
        text = json_string_value(json_object_get(object, other_key));
    return text ? text : "";
}

static bool field_is(const json_t *object, const char *key, const char *value) {
    return strcmp(text_field(object, key, NULL), value) == 0;
}

static const char *keep(Context *cx, const char *text) {
    return *text ? copy_text(cx, text, strlen(text)) : NULL;
}

/* The tab's name for one of the site's five targets, otherwise the id as text. */
static const char *id_of(Context *cx, const json_t *object) {
    const json_t *id = json_object_get(object, "id");
    const char *text = json_is_number(id) ? format_text(cx, "%.0f", json_number_value(id))
                                          : text_field(object, "id", NULL);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(text, targets[i].site_id) == 0 || strcmp(text, targets[i].api_id) == 0)
            return targets[i].name;
    return text;
}

static bool is_target(const char *id) {
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (id == targets[i].name)
            return true;
    return false;
}

static void read_sampler(const json_t *sampler, g2c_input *input) {
    if (!json_is_object(sampler))
        return;
    input->filter = field_is(sampler, "filter", "mipmap")   ? G2C_FILTER_MIPMAP
                    : field_is(sampler, "filter", "linear") ? G2C_FILTER_LINEAR
                                                            : G2C_FILTER_NEAREST;
    input->wrap = field_is(sampler, "wrap", "clamp") ? G2C_WRAP_CLAMP : G2C_WRAP_REPEAT;
    input->vflip =
        field_is(sampler, "vflip", "true") || json_is_true(json_object_get(sampler, "vflip"));
}

/* A buffer that no tab writes leaves the channel unbound. */
static void connect_to_tab(const Reader *reader, const char *id, g2c_input *input) {
    input->kind = G2C_INPUT_NONE;
    input->path = NULL;
    input->vflip = false;
    for (size_t i = 0; i < reader->export->tabs.count; i++) {
        bool cube = reader->export->tabs.items[i].kind == G2C_PASS_CUBE;
        if (reader->output_ids[i] && strcmp(reader->output_ids[i], id) == 0 &&
            cube == (input->shape == G2C_SHAPE_CUBE)) {
            input->kind = G2C_INPUT_PASS;
            input->pass = i;
        }
    }
}

static g2c_input_kind input_kind(const char *type) {
    static const char *const types[] = {
        [G2C_INPUT_PICTURE] = "texture", [G2C_INPUT_CUBEMAP] = "cubemap",
        [G2C_INPUT_VOLUME] = "volume",   [G2C_INPUT_VIDEO] = "video",
        [G2C_INPUT_MUSIC] = "music",     [G2C_INPUT_KEYBOARD] = "keyboard",
        [G2C_INPUT_WEBCAM] = "webcam",   [G2C_INPUT_MICROPHONE] = "mic",
        [G2C_INPUT_PASS] = "buffer",     [G2C_INPUT_MUSIC_STREAM] = "musicstream"};
    for (g2c_input_kind kind = G2C_INPUT_PICTURE; kind < COUNT_OF(types); kind++)
        if (strcmp(type, types[kind]) == 0)
            return kind;
    return G2C_INPUT_NONE;
}

static g2c_input read_input(const Reader *reader, const json_t *json, g2c_input_kind kind) {
    g2c_input input = shadertoy_dialect.sampler;
    input.kind = kind;
    input.path = keep(reader->cx, text_field(json, "src", "filepath"));
    input.shape = kind == G2C_INPUT_CUBEMAP  ? G2C_SHAPE_CUBE
                  : kind == G2C_INPUT_VOLUME ? G2C_SHAPE_3D
                                             : G2C_SHAPE_2D;
    input.vflip = kind != G2C_INPUT_CUBEMAP;
    input.red_only = kind == G2C_INPUT_PICTURE && input.path && is_red_only_picture(input.path);
    read_sampler(json_object_get(json, "sampler"), &input);

    const char *id = id_of(reader->cx, json);
    if (kind == G2C_INPUT_PASS || (kind == G2C_INPUT_CUBEMAP && is_target(id)))
        connect_to_tab(reader, id, &input);
    if (kind == G2C_INPUT_VOLUME)
        input.vflip = false;
    if (kind == G2C_INPUT_KEYBOARD || kind == G2C_INPUT_MUSIC || kind == G2C_INPUT_MICROPHONE ||
        kind == G2C_INPUT_MUSIC_STREAM) {
        input.filter = kind == G2C_INPUT_KEYBOARD ? G2C_FILTER_NEAREST : G2C_FILTER_LINEAR;
        input.wrap = G2C_WRAP_CLAMP;
        input.vflip = false;
    }
    return input;
}

/* Old exports give it as text. -1 if there is no such channel. */
static int channel_of(const json_t *input) {
    const json_t *number = json_object_get(input, "channel");
    for (int channel = 0; channel < G2C_CHANNEL_COUNT; channel++)
        if (json_is_number(number) ? json_number_value(number) == channel
                                   : field_is(input, "channel", (char[]){'0' + channel, 0}))
            return channel;
    return -1;
}

static void read_inputs(const Reader *reader, Tab *tab, const json_t *inputs) {
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *json = json_array_get(inputs, i);
        int channel = channel_of(json);
        g2c_input_kind kind = input_kind(text_field(json, "ctype", "type"));
        if (channel < 0 || kind == G2C_INPUT_NONE) {
            report_error(reader->cx, whole_file(reader->file), "bad-input",
                         "input %zu of %s needs a \"channel\" from 0 to 3 and one of ShaderToy's "
                         "types, such as \"texture\" or \"buffer\"",
                         i + 1, tab->name);
            return;
        }
        tab->inputs[channel] = read_input(reader, json, kind);
    }
}

/* The site keeps a buffer's wrap mode with the buffer, where the last reader to load sets it. */
static void share_wrap_modes(Export *export, const Tab *last_reader) {
    for (const g2c_input *set = last_reader->inputs; set < last_reader->inputs + G2C_CHANNEL_COUNT;
         set++)
        FOR_EACH (tab, export->tabs)
            for (g2c_input *input = tab->inputs; input < tab->inputs + G2C_CHANNEL_COUNT; input++)
                if (set->kind == G2C_INPUT_PASS && input->kind == G2C_INPUT_PASS &&
                    input->pass == set->pass)
                    input->wrap = set->wrap;
}

static Source *read_code(const Reader *reader, const json_t *pass, const char *name) {
    const json_t *code = json_object_get(pass, "code");
    if (!json_is_string(code)) {
        report_error(reader->cx, whole_file(reader->file), "bad-export",
                     "the %s tab has no \"code\"; export the shader again", name);
        return NULL;
    }
    Source *source = source_new(reader->cx, reader->file->path, name, json_string_value(code),
                                json_string_length(code));
    if (source)
        source->may_include = false;
    return source;
}

static const char *tab_name(const Reader *reader, g2c_pass_kind kind, const char *id) {
    if (kind == G2C_PASS_IMAGE || kind == G2C_PASS_SOUND)
        return kind == G2C_PASS_IMAGE ? "Image" : "Sound";
    bool usable = is_target(id);
    FOR_EACH (tab, reader->export->tabs)
        usable &= tab->name != id;
    return usable ? id
                  : format_text(reader->cx, "%s %u", kind == G2C_PASS_CUBE ? "Cube" : "Buffer",
                                reader->export->tabs.count + 1);
}

static void read_tab(Reader *reader, json_t *pass, g2c_pass_kind kind) {
    size_t index = reader->export->tabs.count;
    const char *id = id_of(reader->cx, json_array_get(json_object_get(pass, "outputs"), 0));
    Tab tab = {.kind = kind, .name = tab_name(reader, kind, id)};
    tab.source = read_code(reader, pass, tab.name);
    for (size_t i = 0; i < G2C_CHANNEL_COUNT; i++)
        tab.inputs[i] = shadertoy_dialect.sampler;
    if (kind == G2C_PASS_BUFFER || kind == G2C_PASS_CUBE)
        reader->output_ids[index] = id;
    reader->inputs[index] = json_object_get(pass, "inputs");
    PUSH(reader->cx, reader->export->tabs, tab);
}

/* Returns how many passes have the type. The oldest exports give the Image none. */
static size_t read_tabs(Reader *reader, json_t *passes, const char *type, g2c_pass_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(passes); i++) {
        json_t *pass = json_array_get(passes, i);
        if (field_is(pass, "type", type) ||
            (kind == G2C_PASS_IMAGE && field_is(pass, "type", ""))) {
            read_tab(reader, pass, kind);
            count++;
        }
    }
    return count;
}

static bool read_passes(Reader *reader, json_t *passes) {
    Export *export = reader->export;
    size_t total = json_array_size(passes), commons = 0;
    if (total > MOST_TABS)
        return false;
    for (size_t i = 0; i < total; i++)
        if (field_is(json_array_get(passes, i), "type", "common") && commons++ == 0)
            export->common = read_code(reader, json_array_get(passes, i), "Common");
    size_t sounds = read_tabs(reader, passes, "sound", G2C_PASS_SOUND);
    read_tabs(reader, passes, "buffer", G2C_PASS_BUFFER);
    read_tabs(reader, passes, "cubemap", G2C_PASS_CUBE);
    size_t images = read_tabs(reader, passes, "image", G2C_PASS_IMAGE);
    if (images > 1 || sounds > 1 || commons > 1 || images + sounds == 0 ||
        export->tabs.count + commons != total)
        return false;

    for (size_t i = 0; i < export->tabs.count; i++)
        read_inputs(reader, &export->tabs.items[i], reader->inputs[i]);
    for (size_t i = total; i-- > 0;)
        for (size_t tab = 0; tab < export->tabs.count; tab++)
            if (reader->inputs[tab] == json_object_get(json_array_get(passes, i), "inputs"))
                share_wrap_modes(export, &export->tabs.items[tab]);
    return true;
}

/* Takes off the wrappers of the API and of an account's export. */
static json_t *unwrap(json_t *json) {
    json_t *inner = json_object_get(json, "Shader");
    if (!inner)
        inner = json_object_get(json, "shaders");
    return inner ? inner : json;
}

static void report_no_shader(Context *cx, Source *file, json_t *root) {
    const char *refusal = text_field(root, "Error", NULL);
    if (*refusal)
        report_error(cx, whole_file(file), "api-error",
                     "this is no shader but ShaderToy's answer \"%.200s\"; check the id and the "
                     "key, and that the shader is published as 'public + api'",
                     refusal);
    else if (json_is_array(unwrap(root)) && json_array_size(unwrap(root)) == 0)
        report_error(cx, whole_file(file), "empty-export",
                     "this export holds no shader; check the id, and that the shader is public");
    else
        report_error(cx, whole_file(file), "not-a-shader",
                     "this JSON is not a ShaderToy export: it has no \"renderpass\" list");
}

static void read_root(Reader *reader, Project *project, json_t *root) {
    Context *cx = reader->cx;
    json_t *shader = unwrap(root);
    if (json_array_size(shader)) {
        project->shader_count = json_array_size(shader);
        shader = unwrap(json_array_get(shader, cx->options->shader_index));
    }
    json_t *passes = json_object_get(shader, "renderpass"), *info = json_object_get(shader, "info");
    project->title = keep(cx, text_field(info, "name", NULL));
    project->author = keep(cx, text_field(info, "username", NULL));
    if (!project->author)
        project->author = keep(cx, text_field(root, "userName", NULL));
    project->id = keep(cx, text_field(info, "id", NULL));

    if (cx->options->shader_index >= project->shader_count)
        report_error(cx, whole_file(reader->file), "no-such-shader",
                     "there is no shader %zu: the export holds %zu", cx->options->shader_index + 1,
                     project->shader_count);
    else if (!json_is_array(passes))
        report_no_shader(cx, reader->file, root);
    else if (!read_passes(reader, passes))
        report_error(cx, whole_file(reader->file), "bad-export",
                     "\"renderpass\" must list one image pass, and besides only buffer and cubemap "
                     "passes, one common and one sound; export the shader again");
}

bool export_read(Context *cx, Project *project, Export *export) {
    Source *file = project->source;
    const char *text = text_start(file);
    json_error_t error;
    json_t *root = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!root) {
        uint32_t offset = (uint32_t)(text - file->text) + (error.position ? error.position - 1 : 0);
        report_error(cx, (Location){file, offset, 1, NULL}, "bad-json",
                     "this is not valid JSON: %s; download or export the shader again", error.text);
        return false;
    }
    read_root(&(Reader){.cx = cx, .file = file, .export = export}, project, root);
    json_decref(root);
    return cx->error_count == 0;
}

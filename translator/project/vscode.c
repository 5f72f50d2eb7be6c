/* Follows #iChannel lines from file to file, and turns the files into passes. */
#include "translator/project/vscode.h"

#include "support/paths.h"
#include "translator/base/diagnostics.h"
#include "translator/base/files.h"
#include "translator/project/dialect.h"
#include "translator/project/numbers.h"
#include "translator/project/shadertoy.h"

#include <ctype.h>
#include <string.h>

enum { MOST_FILES = 26 };

const char *const live_input_words[] = {[G2C_INPUT_KEYBOARD] = "keyboard",
                                        [G2C_INPUT_WEBCAM] = "webcam",
                                        [G2C_INPUT_MICROPHONE] = "microphone",
                                        [G2C_INPUT_MUSIC_STREAM] = "stream",
                                        [G2C_INPUT_PASS] = "self"};
const char *const pass_words[] = {
    [G2C_PASS_SOUND] = "sound", [G2C_PASS_BUFFER] = "buffer", [G2C_PASS_CUBE] = "cube", NULL};
const char *const wrap_words[] = {
    [G2C_WRAP_REPEAT] = "Repeat", [G2C_WRAP_CLAMP] = "Clamp", [G2C_WRAP_MIRROR] = "Mirror"};

typedef struct File {
    Draft *draft;
    g2c_input inputs[G2C_CHANNEL_COUNT]; /* `pass` is an index into the files */
    bool visited, placed;
} File;

typedef struct Graph {
    Context *cx;
    Project *project;
    File files[MOST_FILES]; /* the first is the one that the user named */
    size_t order[MOST_FILES];
    size_t count, placed;
} Graph;

/* What one file says about one channel. */
typedef struct ChannelLines {
    const Token *input, *filter, *wrap, *vflip, *type; /* strings, or NULL */
} ChannelLines;

static int index_of(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (words[i] && strcasecmp(word, words[i]) == 0)
            return (int)i;
    return -1;
}

static bool is_channel_line(const Token *first) {
    return first->kind == TOKEN_WORD && strncmp(first->text->text, "iChannel", 8) == 0 &&
           isdigit((uint8_t)first->text->text[8]);
}

/* `#pragma buffer "file://a.glsl"` is our own: the extension has no way to order passes. */
static int listed_kind(const Token *first) {
    if (!token_is(first, "pragma") || first[1].kind != TOKEN_WORD || first[2].kind != TOKEN_STRING)
        return -1;
    return index_of(first[1].text->text, pass_words, COUNT_OF(pass_words));
}

bool is_vscode_directive(const HostDirective *directive) {
    const Token *first = directive->tokens;
    return is_channel_line(first) || token_is(first, "iUniform") || listed_kind(first) >= 0;
}

static const char *unquoted(Context *cx, const Token *string) {
    return copy_text(cx, string->text->text + 1,
                     string->text->length < 2 ? 0 : string->text->length - 2);
}

static const char *without_scheme(const char *address) {
    return strncmp(address, "file://", 7) == 0 ? address + 7 : address;
}

static void place(Graph *graph, size_t index) {
    if (!graph->files[index].placed)
        graph->order[graph->placed++] = index;
    graph->files[index].placed = true;
}

static size_t add_file(Graph *graph, Source *source, g2c_pass_kind kind) {
    Draft *draft = draft_new(graph->cx, graph->project, kind, NULL);
    draft->sources.items[0] = source;
    graph->files[graph->count].draft = draft;
    return graph->count++;
}

/* After an error, the first file. */
static size_t find_file(Graph *graph, const Token *address, g2c_pass_kind kind) {
    Context *cx = graph->cx;
    const char *path =
        path_beside(cx, address->at.source->path, without_scheme(unquoted(cx, address)));
    for (size_t i = 0; i < graph->count; i++)
        if (same_file(graph->files[i].draft->sources.items[0]->path, path))
            return i;
    if (graph->count + 1 >= MOST_FILES) {
        report_error(cx, address->at, "too-many-passes", "a shader may have at most %d files",
                     MOST_FILES - 1);
        return 0;
    }
    Source *source = source_read(cx, path, address->at);
    return source ? add_file(graph, source, kind) : 0;
}

static g2c_input_kind kind_of_file(const char *path) {
    static const struct {
        g2c_input_kind kind;
        const char *extensions[6];
    } kinds[] = {{G2C_INPUT_PASS, {".glsl", ".frag", ".fs", ".fsh"}},
                 {G2C_INPUT_VOLUME, {".bin"}},
                 {G2C_INPUT_VIDEO, {".mp4", ".webm", ".ogv", ".mov", ".mkv", ".avi"}},
                 {G2C_INPUT_MUSIC, {".mp3", ".wav", ".ogg", ".flac", ".m4a", ".opus"}}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(kinds); i++)
        if (index_of(dot, kinds[i].extensions, COUNT_OF(kinds[i].extensions)) >= 0)
            return kinds[i].kind;
    return G2C_INPUT_PICTURE;
}

/* The runtime looks for media from the directory of the first file. */
static const char *media_path(const Graph *graph, const Token *address, const char *name) {
    const char *path = path_beside(graph->cx, address->at.source->path, name);
    const char *base = path_beside(graph->cx, graph->project->source->path, "");
    return *name != '/' && strncmp(path, base, strlen(base)) == 0 ? path + strlen(base) : path;
}

static void visit(Graph *graph, size_t index);

static void connect_file(Graph *graph, const Token *address, g2c_input *input) {
    const char *name = without_scheme(unquoted(graph->cx, address));
    bool cube = input->shape == G2C_SHAPE_CUBE;
    input->kind = kind_of_file(name);
    if (strstr(name, "://")) {
        report_error(graph->cx, address->at, "remote-input",
                     "nothing is downloaded; save the file beside the shader and name it as "
                     "\"file://NAME\"");
    } else if (input->kind == G2C_INPUT_PASS) {
        input->pass = find_file(graph, address, cube ? G2C_PASS_CUBE : G2C_PASS_BUFFER);
        visit(graph, input->pass);
    } else {
        input->kind = cube ? G2C_INPUT_CUBEMAP : input->kind;
        input->path = media_path(graph, address, name);
        input->red_only = is_red_only_picture(name);
    }
}

static void connect_input(Graph *graph, size_t index, const Token *address, g2c_input *input) {
    int live = index_of(unquoted(graph->cx, address), live_input_words, COUNT_OF(live_input_words));
    if (live >= 0) {
        input->kind = live;
        input->pass = index;
    } else {
        connect_file(graph, address, input);
    }
    g2c_input_kind kind = input->kind;
    bool picture = kind == G2C_INPUT_PICTURE || kind == G2C_INPUT_VIDEO || kind == G2C_INPUT_WEBCAM;
    input->vflip = picture;
    input->filter = kind == G2C_INPUT_KEYBOARD ? G2C_FILTER_NEAREST : G2C_FILTER_LINEAR;
    input->wrap = picture || kind == G2C_INPUT_VOLUME ? G2C_WRAP_REPEAT : G2C_WRAP_CLAMP;
    if (kind == G2C_INPUT_VOLUME)
        input->shape = G2C_SHAPE_3D;
    if (kind == G2C_INPUT_PASS)
        input->shape = graph->files[input->pass].draft->pass.info.kind == G2C_PASS_CUBE
                           ? G2C_SHAPE_CUBE
                           : G2C_SHAPE_2D;
}

/* The index of the setting's value among the words, or 0 after an error that names the second. */
static int setting(Context *cx, const Token *value, const char *const *words, size_t count) {
    int index = index_of(unquoted(cx, value), words, count);
    if (index < 0)
        report_error(cx, value->at, "bad-directive", "unknown value; try \"%s\" or \"%s\"",
                     words[0], words[1]);
    return index < 0 ? 0 : index;
}

static g2c_input read_channel(Graph *graph, size_t index, const ChannelLines *lines) {
    static const char *const filters[] = {"Nearest",
                                          "Linear",
                                          "LinearMipMapLinear",
                                          "LinearMipMapNearest",
                                          "NearestMipMapLinear",
                                          "NearestMipMapNearest"};
    Context *cx = graph->cx;
    g2c_input input = shadertoy_dialect.sampler;
    if (lines->type && setting(cx, lines->type, WORDS("Texture2D", "CubeMap"), 2))
        input.shape = G2C_SHAPE_CUBE;
    if (lines->input)
        connect_input(graph, index, lines->input, &input);
    if (lines->filter) {
        int filter = setting(cx, lines->filter, filters, COUNT_OF(filters));
        input.filter = filter < G2C_FILTER_MIPMAP ? filter : G2C_FILTER_MIPMAP;
    }
    if (lines->wrap)
        input.wrap = setting(cx, lines->wrap, wrap_words, COUNT_OF(wrap_words));
    if (lines->vflip)
        input.vflip = setting(cx, lines->vflip, WORDS("false", "true"), 2);
    return input;
}

/* One filter serves both ways, so MagFilter counts only where there is no MinFilter. */
static void read_channel_line(Context *cx, const HostDirective *directive, ChannelLines *channels) {
    const Token *token = directive->tokens, *unused = NULL;
    const char *digits = token->text->text + strlen("iChannel");
    if (digits[1] || *digits - '0' >= G2C_CHANNEL_COUNT) {
        report_error(cx, token->at, "bad-directive", "the channels are iChannel0 to iChannel3");
        return;
    }
    ChannelLines *lines = &channels[*digits - '0'];
    const Token **field = &lines->input;
    if (token_is(++token, ":") && token_is(token + 1, ":") && token[2].kind == TOKEN_WORD) {
        token += 2;
        field = token_is(token, "MinFilter")   ? &lines->filter
                : token_is(token, "MagFilter") ? (lines->filter ? &unused : &lines->filter)
                : token_is(token, "WrapMode")  ? &lines->wrap
                : token_is(token, "VFlip")     ? &lines->vflip
                : token_is(token, "Type")      ? &lines->type
                                               : NULL;
        token++;
    }
    if (field && token->kind == TOKEN_STRING)
        *field = token;
    else
        report_error(cx, directive->line, "bad-directive",
                     "expected a quoted input, or ::MinFilter, ::MagFilter, ::WrapMode, ::VFlip or "
                     "::Type and a quoted value");
}

/* #iUniform TYPE NAME [= VALUE] [in {MIN, MAX}] [step STEP] */
static void read_uniform_line(Draft *draft, const HostDirective *directive) {
    const char *const *types =
        WORDS("float", "vec2", "vec3", "vec4", "int", "ivec2", "ivec3", "ivec4", "bool", "color3");
    const Token *type = directive->tokens + 1, *name = type + 1;
    while (*types && !token_is(type, *types))
        types++;
    bool valid = *types && name->kind == TOKEN_WORD;
    HostName uniform = {.name = valid ? name->text->text : NULL, .always = true};
    if (valid && token_is(name + 1, "="))
        valid = read_default(draft->cx, name->at.source->text + name[1].at.offset + 1, &uniform);
    if (valid)
        draft_offer_uniform(draft, token_is(type, "color3") ? "vec3" : *types, uniform);
    else
        report_error(draft->cx, directive->line, "bad-directive",
                     "expected a line such as: #iUniform vec2 centre = vec2(0.5, 0.5)");
}

/* Unless it is listed, a file runs after those that it reads. */
static void visit(Graph *graph, size_t index) {
    File *file = &graph->files[index];
    Draft *draft = file->draft;
    if (file->visited)
        return;
    file->visited = true;
    draft_read(draft);
    if (index > 0 && draft->pass.info.kind == G2C_PASS_BUFFER &&
        survey_has(&draft->survey, "mainCubemap", SEEN_DEFINED) &&
        !survey_has(&draft->survey, "mainImage", SEEN_DEFINED))
        draft->pass.info.kind = G2C_PASS_CUBE;

    ChannelLines channels[G2C_CHANNEL_COUNT] = {0};
    FOR_EACH (directive, draft->directives) {
        int kind = listed_kind(directive->tokens);
        if (kind >= 0)
            place(graph, find_file(graph, directive->tokens + 2, kind));
        else if (is_channel_line(directive->tokens))
            read_channel_line(graph->cx, directive, channels);
        else
            read_uniform_line(draft, directive);
    }
    for (size_t i = 0; i < G2C_CHANNEL_COUNT; i++)
        file->inputs[i] = read_channel(graph, index, &channels[i]);
    place(graph, index);
}

/* A file that defines mainSound is a Sound pass, and with mainImage an Image pass as well. */
static void find_sound(Graph *graph) {
    Draft *first = graph->files[0].draft;
    if (!survey_has(&first->survey, "mainSound", SEEN_DEFINED) || graph->cx->options->library)
        return;
    for (size_t i = 0; i < graph->count; i++)
        if (graph->files[i].draft->pass.info.kind == G2C_PASS_SOUND)
            return;
    if (survey_has_any(&first->survey, WORDS("mainImage", "main"), SEEN_DEFINED))
        visit(graph, add_file(graph, graph->project->source, G2C_PASS_SOUND));
    else
        first->pass.info.kind = G2C_PASS_SOUND;
}

/* Names the passes, and sorts them by kind while keeping their order within it. */
static void sort_passes(Graph *graph) {
    static const char *const names[] = {"Sound", "Buffer", "Cube", "Image"};
    size_t sorted[MOST_FILES], count = 0;
    for (g2c_pass_kind kind = G2C_PASS_SOUND; kind <= G2C_PASS_IMAGE; kind++) {
        char letter = 'A';
        for (size_t i = 0; i < graph->placed; i++) {
            g2c_pass *info = &graph->files[graph->order[i]].draft->pass.info;
            if (info->kind != kind)
                continue;
            bool lettered = kind == G2C_PASS_BUFFER || kind == G2C_PASS_CUBE || letter > 'A';
            info->name =
                lettered ? format_text(graph->cx, "%s %c", names[kind], letter) : names[kind];
            letter++;
            sorted[count++] = graph->order[i];
        }
    }
    memcpy(graph->order, sorted, count * sizeof *sorted);
}

static void renumber_input(const Graph *graph, g2c_input *input) {
    if (input->kind != G2C_INPUT_PASS)
        return;
    const Draft *writer = graph->files[input->pass].draft;
    if (writer->pass.info.kind == G2C_PASS_SOUND)
        report_error(graph->cx, whole_file(writer->sources.items[0]), "bad-input",
                     "a Sound pass cannot be the input of a channel");
    size_t position = 0;
    while (graph->order[position] != input->pass)
        position++;
    input->pass = position;
}

void vscode_load(Draft *image) {
    Graph graph = {.cx = image->cx, .project = image->project, .files = {{image}}, .count = 1};
    for (size_t i = 0; i < graph.count; i++)
        visit(&graph, i);
    find_sound(&graph);
    sort_passes(&graph);
    for (size_t i = 0; i < graph.placed && !graph.cx->error_count; i++) {
        File *file = &graph.files[graph.order[i]];
        for (size_t channel = 0; channel < G2C_CHANNEL_COUNT; channel++)
            renumber_input(&graph, &file->inputs[channel]);
        shadertoy_finish(file->draft, file->inputs);
    }
}

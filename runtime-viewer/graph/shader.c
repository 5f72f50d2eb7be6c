/* A shader file, read and translated. */
#include "runtime-viewer/graph/shader.h"

#include "runtime-viewer/graph/hand_written.h"
#include "runtime-viewer/media/media.h"
#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Errs towards yes, which only confines the paths in the file. */
static bool looks_like_json(const char *path, const char *text) {
    while (*text && (*text <= ' ' || *text > '~'))
        text++;
    return *text == '{' || *text == '[' || has_extension(path, (const char *[]){".json", NULL});
}

/* A plain file does not say what its channels hold. Returns whether the user's files do. */
static bool take_shapes_from_files(const g2c_run_options *options, bool chained,
                                   g2c_options *translator) {
    bool any = false;
    for (size_t i = chained ? 1 : 0; i < G2C_CHANNEL_COUNT; i++) {
        if (options->channel_files[i] && !translator->channel_shapes[i]) {
            translator->channel_shapes[i] = media_file_shape(options->channel_files[i]);
            any |= translator->channel_shapes[i] != G2C_SHAPE_NONE;
        }
    }
    return any;
}

static g2c_result *translate(const char *path, const char *text, size_t size,
                             const g2c_run_options *options, bool chained) {
    g2c_options translator = options->translator;
    translator.level = runtime_level(&translator);
    translator.standalone = true; /* the part of the header in use compiles sooner than the whole */
    translator.no_pipeline = true;
    g2c_result *flat = g2c_translate(path, text, size, &translator);
    if (!flat || flat->ok || !take_shapes_from_files(options, chained, &translator))
        return flat;
    g2c_result *shaped = g2c_translate(path, text, size, &translator);
    bool better = shaped && (shaped->ok || shaped->message_count < flat->message_count);
    g2c_free(better ? flat : shaped);
    return better ? shaped : flat;
}

static void fail_with_messages(const g2c_result *result, Error *error) {
    char *messages = g2c_format_messages(result, G2C_STYLE_PLAIN);
    size_t length = messages ? strlen(messages) : 0;
    if (length)
        fail(error, G2C_BAD_INPUT, "%.*s", (int)(length - 1), messages);
    else
        fail_out_of_memory(error);
    free(messages);
}

/* A copy with a NUL after it, for free(). */
static char *text_of(const g2c_source *source, size_t *size) {
    if (!source->text)
        return file_read(source->path, size);
    *size = source->size ? source->size : strlen(source->text);
    char *text = calloc(*size + 1, 1);
    return text ? memcpy(text, source->text, *size) : NULL;
}

static bool load(Shader *shader, const g2c_source *source, const g2c_run_options *options,
                 bool chained, Error *error) {
    const char *path = shader->path;
    size_t size = 0;
    char *text = text_of(source, &size);
    if (!text)
        return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    shader->exported = looks_like_json(path, text);
    shader->hand_written = has_extension(path, (const char *[]){".cu", NULL});
    shader->result = shader->hand_written
                         ? hand_written_result(path, text, options->translator.exact_math, error)
                         : translate(path, text, size, options, chained);
    free(text);
    if (!shader->result)
        return fail_out_of_memory(error);
    if (!shader->result->ok)
        fail_with_messages(shader->result, error);
    return true;
}

Shader *shader_read(const char *path, const g2c_run_options *options, bool chained, Error *error) {
    return shader_open(&(g2c_source){.path = path}, options, chained, error);
}

Shader *shader_open(const g2c_source *source, const g2c_run_options *options, bool chained,
                    Error *error) {
    const char *path = source->path ? source->path : "source.glsl";
    Shader *shader = new_zeroed(1, sizeof *shader, error);
    if (shader && (shader->path = new_text(error, "%s", path)) &&
        load(shader, source, options, chained, error))
        return shader;
    shader_free(shader);
    return NULL;
}

void shader_free(Shader *shader) {
    if (!shader)
        return;
    if (shader->hand_written)
        free((g2c_result *)shader->result);
    else if (shader->result)
        g2c_free((g2c_result *)shader->result);
    free(shader->path);
    free(shader);
}

const g2c_pass *shader_pass(const Shader *shader, g2c_pass_kind kind) {
    for (size_t i = 0; i < shader->result->pass_count; i++)
        if (shader->result->passes[i].kind == kind)
            return &shader->result->passes[i];
    return NULL;
}

const char *shader_unset_reads(const Shader *shader) {
    for (size_t i = 0; i < shader->result->pass_count; i++)
        if (shader->result->passes[i].unset_reads)
            return shader->result->passes[i].unset_reads;
    return NULL;
}

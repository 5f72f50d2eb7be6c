/* Opens a stage: loads its kernels, and links its channels to passes and media. */
#include "runtime-viewer/graph/stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool covers_channel(const g2c_uniform *uniform, size_t channel) {
    return channel >= uniform->channel && channel - uniform->channel < uniform->count;
}

const g2c_uniform *channel_sampler(const g2c_pass *pass, size_t channel) {
    const g2c_uniform *found = NULL;
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        if (uniform->role == G2C_ROLE_CHANNEL && covers_channel(uniform, channel) &&
            (!found || !found->used))
            found = uniform;
    }
    return found;
}

bool reads_channel(const g2c_pass *pass, size_t channel) {
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        if (uniform->used && covers_channel(uniform, channel) &&
            (uniform->role == G2C_ROLE_CHANNEL || uniform->role == G2C_ROLE_CHANNEL_RESOLUTION ||
             uniform->role == G2C_ROLE_CHANNEL_TIME))
            return true;
    }
    return false;
}

static void link_surface(Stage *stage, Link *link, const g2c_input *input) {
    if (input->pass >= stage->pass_count || input->output >= MAX_OUTPUTS)
        return;
    Surface *surface = link->surface = &stage->passes[input->pass].surfaces[input->output];
    surface->read = true;
    surface->mipmapped |= input->filter == G2C_FILTER_MIPMAP;
    surface->wrap = input->wrap;
}

static bool link_media(Stage *stage, Link *link, const MediaRequest *request,
                       const g2c_run_options *options, Error *error) {
    for (size_t i = 0; i < stage->media_count; i++) {
        if (media_requests_match(&stage->media[i].request, request)) {
            link->media = &stage->media[i];
            return true;
        }
    }
    MediaSearch search = {options->media_dir, stage->shader->path, stage->shader->exported};
    Media *media = &stage->media[stage->media_count];
    if (!media_open(media, stage->backend, request, &search, error)) {
        media_close(media, stage->backend);
        return false;
    }
    link->media = media;
    stage->media_count++;
    return true;
}

/* A user's file or the stage before replaces media, but never a buffer or the keyboard. */
static bool link_channel(Stage *stage, StagePass *pass, unsigned channel,
                         const g2c_run_options *options, bool chained, Error *error) {
    Link *link = &pass->links[channel];
    MediaRequest request = {.input = pass->info->inputs[channel],
                            .sampler = channel_sampler(pass->info, channel),
                            .channel = channel};
    g2c_input_kind kind = request.input.kind;
    if (kind == G2C_INPUT_PASS) {
        link_surface(stage, link, &request.input);
        return true;
    }
    bool needed = reads_channel(pass->info, channel);
    if (kind != G2C_INPUT_KEYBOARD && channel < G2C_CHANNEL_COUNT) {
        if (chained && channel == 0)
            return link->previous_stage = true;
        request.file = options->channel_files[channel];
    }
    if (kind == G2C_INPUT_NONE && !request.file)
        return true;
    if (link_media(stage, link, &request, options, error))
        return true;
    /* Many shaders have music that only plays along: the picture is right without it. */
    return error->status == G2C_MISSING_MEDIA &&
           ((!needed && (kind == G2C_INPUT_MUSIC || options->batches)) ||
            (options->batches && (link->missing = new_text(error, "%s", error->text))));
}

static bool choose_output(const Stage *stage, StagePass *pass, const char *name, Error *error) {
    const g2c_pass *info = pass->info;
    char names[G2C_ERROR_CAPACITY / 2] = "";
    for (size_t i = 0; i < info->output_count && i < MAX_OUTPUTS; i++) {
        if (strcmp(info->outputs[i].name, name) == 0) {
            pass->shown = i;
            return true;
        }
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, " %s", info->outputs[i].name);
    }
    return fail(error, G2C_BAD_INPUT, "%s has no output '%s'; it has:%s", stage->shader->path, name,
                names);
}

static bool open_pass(Stage *stage, StagePass *pass, const g2c_run_options *options, bool chained,
                      Error *error) {
    const g2c_pass *info = pass->info;
    size_t samplers = 0;
    for (size_t i = 0; i < info->uniform_count; i++)
        samplers += info->uniforms[i].role == G2C_ROLE_CHANNEL ? info->uniforms[i].count : 0;
    if (!(pass->uniforms = new_zeroed(info->uniforms_size, 1, error)) ||
        !(pass->links = new_zeroed(info->input_count, sizeof *pass->links, error)) ||
        !(pass->bindings = new_zeroed(samplers, sizeof *pass->bindings, error)))
        return false;
    if (info->uniforms_size)
        memcpy(pass->uniforms, info->defaults, info->uniforms_size);
    for (unsigned channel = 0; channel < info->input_count; channel++)
        if (!link_channel(stage, pass, channel, options, chained, error))
            return false;
    /* In a chain, the name is for the stages that have a choice. */
    bool chooses = pass == stage->image && options->output && (info->output_count > 1 || !chained);
    return !chooses || choose_output(stage, pass, options->output, error);
}

static bool list_passes(Stage *stage, Error *error) {
    const g2c_result *result = stage->shader->result;
    if (!(stage->passes = new_zeroed(result->pass_count, sizeof *stage->passes, error)))
        return false;
    stage->pass_count = result->pass_count;
    size_t inputs = 0;
    for (size_t i = 0; i < stage->pass_count; i++) {
        const g2c_pass *info = stage->passes[i].info = &result->passes[i];
        inputs += info->input_count;
        if (info->kind == G2C_PASS_IMAGE)
            stage->image = &stage->passes[i];
        if (info->kind == G2C_PASS_SOUND)
            stage->sound = &stage->passes[i];
    }
    return (stage->media = new_zeroed(inputs, sizeof *stage->media, error)) != NULL;
}

static Program *compile(Stage *stage, Variant variant, Error *error) {
    const g2c_result *result = stage->shader->result;
    if (variant == VARIANT_BATCHED) {
        free((char *)stage->batched.text);
        stage->batched = *result;
        if (!(stage->batched.text = new_text(error, "#define GLSL_BATCHED\n%s", result->text)))
            return NULL;
        stage->batched.text_size = strlen(stage->batched.text);
        result = &stage->batched;
    }
    return stage->backend->ops->compile(stage->backend, &result, 1, error);
}

bool stage_load(Stage *stage, Variant variant, Error *error) {
    Backend *backend = stage->backend;
    Program **program = &stage->programs[variant];
    bool ok = *program || (*program = compile(stage, variant, error));
    for (size_t i = 0; ok && i < stage->pass_count; i++) {
        Kernel **kernel = &stage->passes[i].kernels[variant];
        ok = *kernel || (*kernel = backend->ops->load_kernel(
                             backend, *program, stage->passes[i].info, (BlockShape){0}, error));
    }
    return ok;
}

static bool check_runnable(const Stage *stage, Error *error) {
    if (stage->shader->hand_written && strcmp(stage->backend->name, "gl") == 0)
        return fail(error, G2C_BAD_INPUT, "%s is CUDA, which only the cuda and cpu back ends run",
                    stage->shader->path);
    return true;
}

Stage *stage_open(Backend *backend, const Shader *shader, Program *program,
                  const g2c_run_options *options, bool chained, Error *error) {
    Stage *stage = new_zeroed(1, sizeof *stage, error);
    if (!stage) {
        backend_free_program(backend, program);
        return NULL;
    }
    *stage = (Stage){.backend = backend, .shader = shader, .programs = {program}};
    /* Media come first, so that a missing file is reported without the wait for a compiler. */
    bool ok = check_runnable(stage, error) && list_passes(stage, error);
    for (size_t i = 0; ok && i < stage->pass_count; i++)
        ok = open_pass(stage, &stage->passes[i], options, chained, error);
    if (ok && stage_load(stage, options->batches ? VARIANT_BATCHED : VARIANT_PLAIN, error))
        return stage;
    stage_close(stage);
    return NULL;
}

void stage_close(Stage *stage) {
    if (!stage)
        return;
    stage_free_surfaces(stage);
    exchange_free(stage->backend, &stage->exchange);
    for (size_t i = 0; i < stage->pass_count; i++) {
        StagePass *pass = &stage->passes[i];
        for (size_t variant = 0; variant < VARIANT_COUNT; variant++)
            backend_free_kernel(stage->backend, pass->kernels[variant]);
        for (size_t channel = 0; pass->links && channel < pass->info->input_count; channel++)
            free(pass->links[channel].missing);
        free(pass->shared.items);
        free(pass->varying.items);
        free(pass->uniforms);
        free(pass->links);
        free(pass->bindings);
    }
    for (size_t i = 0; i < stage->media_count; i++)
        media_close(&stage->media[i], stage->backend);
    for (size_t variant = 0; variant < VARIANT_COUNT; variant++)
        backend_free_program(stage->backend, stage->programs[variant]);
    free((char *)stage->batched.text);
    free(stage->media);
    free(stage->passes);
    free(stage);
}

bool stage_discards(const Stage *stage) {
    for (size_t i = 0; i < stage->pass_count; i++)
        if (stage->passes[i].info->discards)
            return true;
    return false;
}

bool stage_reads_earlier_frames(const Stage *stage) {
    for (size_t i = 0; i < stage->pass_count; i++) {
        const g2c_pass *pass = stage->passes[i].info;
        for (size_t channel = 0; channel < pass->input_count; channel++)
            if (pass->inputs[channel].kind == G2C_INPUT_PASS && pass->inputs[channel].pass >= i)
                return true;
    }
    return false;
}

bool stage_reads_previous(const Stage *stage) {
    for (const StagePass *pass = stage->passes; pass < stage->passes + stage->pass_count; pass++)
        if (pass->info->input_count && pass->links[0].previous_stage &&
            reads_channel(pass->info, 0))
            return true;
    return false;
}

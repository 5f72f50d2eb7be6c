/* The way from a command's arguments to a player. */
#include "runtime-viewer/app/setup.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int open_backend(const Arguments *arguments, Backend **backend) {
    Error error;
    if (!(*backend = backend_open(&arguments->run, &error)))
        return report(&error);
    if (!arguments->run.backend)
        note("using the %s back end (%s)", (*backend)->name,
             error.status == G2C_OK ? (*backend)->device_name : error.text);
    return STATUS_OK;
}

void print_messages(const Arguments *arguments, const Shader *shader) {
    const g2c_result *result = shader->result;
    if (result->message_count) {
        char *messages = or_exit(g2c_format_messages(result, arguments->style));
        fputs(messages, stderr);
        free(messages);
    }
    if (result->shader_count > 1 && !arguments->shader_chosen)
        note("%s holds %zu shaders, and this is the first; choose another with --shader N",
             shader->path, result->shader_count);
}

int read_shader(const Arguments *arguments, const char *path, bool chained, Shader **shader) {
    Error error;
    if (!(*shader = shader_read(path, &arguments->run, chained, &error)))
        return report(&error);
    print_messages(arguments, *shader);
    if ((*shader)->result->ok)
        return STATUS_OK;
    shader_free(*shader);
    *shader = NULL;
    return STATUS_FAILED;
}

Inputs inputs_of(const Arguments *arguments, Shader *const *shaders, size_t count,
                 const Player *player) {
    Inputs inputs = {0};
    bool ok =
        inputs_add_all(&inputs, (const char *const *)arguments->inputs, arguments->input_count) &&
        inputs_add_all(&inputs, arguments->run.channel_files, G2C_CHANNEL_COUNT);
    for (size_t i = 0; ok && i < count; i++) {
        const g2c_result *result = shaders[i]->result;
        ok = inputs_add(&inputs, shaders[i]->path) &&
             inputs_add_all(&inputs, result->dependencies, result->dependency_count);
    }
    const MediaInfo *media;
    for (size_t i = 0; ok && player && (media = player_media(player, i)); i++)
        ok = inputs_add_all(&inputs, (const char *const *)media->paths, CUBE_FACES);
    require_memory(ok);
    return inputs;
}

bool check_spared(const Inputs *inputs, const char *output, Error *error) {
    return !would_overwrite(inputs, output) || fail(error, G2C_BAD_INPUT, OUTPUT_IS_INPUT, output);
}

bool check_out(const Arguments *arguments, Shader *const *shaders, size_t count,
               const Player *player, Error *error) {
    if (!arguments->out)
        return true;
    Inputs inputs = inputs_of(arguments, shaders, count, player);
    bool spared = check_spared(&inputs, arguments->out, error);
    inputs_free(&inputs);
    return spared;
}

bool apply_settings(const Arguments *arguments, Player *player, Error *error) {
    for (size_t i = 0; i < arguments->settings.count; i++) {
        const Setting *setting = &arguments->settings.items[i];
        if (!player_set_uniform(player, setting->name, setting->values, setting->count, error))
            return fail(error, error->status, "--set: %s", error->text);
    }
    const int *pixel = arguments->debug_pixel;
    return pixel[0] < 0 || player_debug_pixel(player, pixel[0], pixel[1]) ||
           fail(error, G2C_BAD_INPUT, "--debug-pixel: the shader does not call debugPrintfEXT");
}

Player *open_player(const Arguments *arguments, Backend *backend, Shader *const *shaders,
                    size_t count, Error *error) {
    Player *player = player_open(backend, &arguments->run, error);
    bool ok = player != NULL;
    if (ok && arguments->source)
        player_expect_input(player);
    for (size_t i = 0; ok && i < count; i++)
        ok = player_set_stage(player, i, shaders[i], NULL, error);
    if (ok && apply_settings(arguments, player, error))
        return player;
    player_close(player);
    return NULL;
}

int list_shaders(const Arguments *arguments, PathList *list) {
    for (size_t i = 0; i < arguments->input_count; i++) {
        const char *input = arguments->inputs[i];
        if (is_directory(input) ? find_files(input, shader_extensions, list)
                                : path_list_add(list, input))
            continue;
        complain("cannot read %s: %s", input, strerror(errno));
        return STATUS_FAILED;
    }
    if (arguments->input_count == 0)
        return report_usage("name a shader, or a directory of them");
    return list->count || complain("there is no shader in %s", arguments->inputs[0])
               ? STATUS_OK
               : STATUS_FAILED;
}

void note_silent_inputs(const Player *player) {
    const MediaInfo *media;
    for (size_t i = 0; (media = player_media(player, i)); i++) {
        const char *state = media->kind == G2C_INPUT_WEBCAM       ? "a webcam, and stays black"
                            : media->kind == G2C_INPUT_MICROPHONE ? "a microphone, and stays silent"
                            : media->kind == G2C_INPUT_MUSIC_STREAM
                                ? "streamed music, and stays silent"
                                : NULL;
        if (state)
            note("iChannel%u is %s until --channel%u gives it a file", media->channel, state,
                 media->channel);
    }
}

g2c_frame frame_at(const Arguments *arguments, unsigned index) {
    const float *mouse = arguments->mouse;
    double time = arguments->time + index / arguments->fps;
    return (g2c_frame){.width = arguments->width,
                       .height = arguments->height,
                       .index = (int)index,
                       .time = time,
                       .time_delta = 1 / arguments->fps,
                       .mouse = {mouse[0], mouse[1], mouse[2], mouse[3]},
                       .date = arguments->date + time};
}

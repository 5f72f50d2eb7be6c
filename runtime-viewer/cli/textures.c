/* glsl2cuda-run textures: a shader's media as the arrays that its Pipeline's inputs take. */
#include "runtime-viewer/cli/command.h"
#include "runtime-viewer/output/still.h"

#include <stdlib.h>
#include <string.h>

typedef struct Export {
    const Arguments *arguments;
    const Shader *shader;
    Backend *backend;
    Inputs spared;
    PathList done;
} Export;

static bool save(const Texture *texture, const char *path, Error *error) {
    const TextureInfo *info = &texture->info;
    Destination file;
    return destination_open(&file, path, error) &&
           destination_close(&file,
                             npy_write_header(&file, info->format == TEXEL_RGBA8,
                                              info->shape == G2C_SHAPE_2D ? 0 : info->depth,
                                              info->height, info->width, error) &&
                                 destination_write(&file, texture->host_texels,
                                                   texture_level_bytes(info, 0), error),
                             error);
}

/* As the file has it: what the shader asks to be done to it is left to the Pipeline. */
static bool export_input(Export *export, g2c_input input, unsigned channel, Error *error) {
    static const Keyboard no_keys;
    const Arguments *arguments = export->arguments;
    input.vflip = input.red_only = input.srgb = false;
    input.filter = G2C_FILTER_LINEAR;
    MediaRequest request = {.input = input, .channel = channel};
    MediaSearch search = {arguments->run.media_dir, export->shader->path, export->shader->exported};
    Media media;
    char *path = or_exit(new_text(error, "%s/%s.npy", arguments->out, input.name));
    bool ok = media_open(&media, export->backend, &request, &search, error) &&
              media_update(&media, export->backend, arguments->time, &no_keys, error);
    require_memory(
        inputs_add_all(&export->spared, (const char *const *)media.info.paths, CUBE_FACES));
    ok = ok && check_spared(&export->spared, path, error) && save(media.texture, path, error);
    media_close(&media, export->backend);
    free(path);
    return ok;
}

static bool export_pass(Export *export, const g2c_pass *pass, Error *error) {
    for (unsigned channel = 0; channel < pass->input_count; channel++) {
        const g2c_input *input = &pass->inputs[channel];
        bool wanted = input->name && input->kind != G2C_INPUT_NONE;
        for (size_t i = 0; wanted && i < export->done.count; i++)
            wanted = strcmp(export->done.paths[i], input->name) != 0;
        if (!wanted)
            continue;
        require_memory(path_list_add(&export->done, input->name));
        if (!export_input(export, *input, channel, error))
            return false;
    }
    return true;
}

static int run(const Arguments *given) {
    if (given->input_count != 1 || !given->out || !*given->out)
        return report_usage("textures takes one shader, and a folder after -o");
    Arguments arguments = *given;
    arguments.run.backend = "cpu";
    arguments.run.translator.check_only = true;
    arguments.run.translator.level = G2C_LEVEL_PORT;
    Export export = {.arguments = &arguments};
    Shader *shader = NULL;
    int status = read_shader(&arguments, arguments.inputs[0], false, &shader);
    if (status == STATUS_OK && (status = open_backend(&arguments, &export.backend)) == STATUS_OK) {
        Error error;
        export.shader = shader;
        export.spared = inputs_of(&arguments, &shader, 1, NULL);
        destinations_guard();
        for (size_t i = 0; status == STATUS_OK && i < shader->result->pass_count; i++)
            if (!export_pass(&export, &shader->result->passes[i], &error))
                status = report(&error);
    }
    path_list_free(&export.done);
    inputs_free(&export.spared);
    backend_close(export.backend);
    shader_free(shader);
    return status;
}

const Command textures_command = {
    .name = "textures",
    .operands = "SHADER -o DIRECTORY",
    .summary = "Decode a shader's media to NumPy files, for the inputs of its Pipeline",
    .examples = "  glsl2cuda-run textures export.json --media media --time 2 -o project/media\n",
    .run = run,
};

/* What feeds each channel: the names of a Pipeline's inputs, and their descriptions. */
#include "translator/emit/printer.h"

#include <string.h>

static const char *const kind_words[] = {
    [G2C_INPUT_PICTURE] = "picture",     [G2C_INPUT_CUBEMAP] = "cubemap",
    [G2C_INPUT_VOLUME] = "volume",       [G2C_INPUT_VIDEO] = "video",
    [G2C_INPUT_MUSIC] = "music",         [G2C_INPUT_KEYBOARD] = "keyboard",
    [G2C_INPUT_WEBCAM] = "webcam",       [G2C_INPUT_MICROPHONE] = "microphone",
    [G2C_INPUT_MUSIC_STREAM] = "stream",
};

bool is_file_input(const g2c_input *input) {
    return input->kind >= G2C_INPUT_PICTURE && input->kind <= G2C_INPUT_MUSIC;
}

bool is_sound_input(const g2c_input *input) {
    return input->kind == G2C_INPUT_MUSIC || input->kind == G2C_INPUT_MICROPHONE ||
           input->kind == G2C_INPUT_MUSIC_STREAM;
}

/* The channel's sampler, if it is for the user to feed; otherwise any uniform in use that tells of
 * the channel. */
static const g2c_uniform *reader_of(const g2c_pass *pass, unsigned channel) {
    bool is_free = pass->inputs[channel].kind == G2C_INPUT_NONE;
    for (const g2c_uniform *each = pass->uniforms; each < pass->uniforms + pass->uniform_count;
         each++) {
        bool tells =
            each->role == G2C_ROLE_CHANNEL_RESOLUTION || each->role == G2C_ROLE_CHANNEL_TIME;
        if (channel - each->channel < each->count &&
            (each->role == G2C_ROLE_CHANNEL ? is_free || each->used
                                            : tells && each->used && !is_free))
            return each;
    }
    return NULL;
}

static const char *wished_name(Context *cx, const g2c_input *input, const g2c_uniform *reader,
                               unsigned channel) {
    if (input->kind != G2C_INPUT_NONE)
        return kind_words[input->kind];
    const char *name = reader->count > 1
                           ? format_text(cx, "%s %u input", reader->name, channel - reader->channel)
                           : format_text(cx, "%s input", reader->name);
    return as_identifier(cx, name, strlen(name));
}

/* Channels that would hold the same texels share one input. */
void name_inputs(Context *cx, Project *project) {
    Table *names = table_new(cx), *counts = table_new(cx);
    FOR_EACH (pass, project->passes) {
        for (unsigned i = 0; i < pass->inputs.count && pass->info.kind != G2C_PASS_SOUND; i++) {
            g2c_input *input = &pass->inputs.items[i];
            const g2c_uniform *reader = reader_of(&pass->info, i);
            if (input->kind == G2C_INPUT_PASS || !reader)
                continue;
            const char *wish = wished_name(cx, input, reader, i);
            const char *key =
                format_text(cx, "%s %d %d %d %d %d %d %s", wish, input->shape,
                            input->filter == G2C_FILTER_MIPMAP, input->vflip, input->red_only,
                            input->srgb, input->rows, input->path ? input->path : "");
            const char **name = ENTRY(names, const char *, intern_text(cx, key));
            if (!*name) {
                unsigned number = ++*ENTRY(counts, unsigned, intern_text(cx, wish));
                *name = is_file_input(input) || number > 1 ? format_text(cx, "%s_%u", wish, number)
                                                           : wish;
            }
            input->name = *name;
        }
    }
}

Sampling sampling_of(const Project *project, const g2c_input *input) {
    Sampling sampling = {input->filter, input->wrap};
    if (input->kind == G2C_INPUT_KEYBOARD || is_sound_input(input))
        return (Sampling){is_sound_input(input) ? G2C_FILTER_LINEAR : G2C_FILTER_NEAREST,
                          G2C_WRAP_CLAMP};
    /* All readers of a buffer share the last one's wrap. */
    for (unsigned i = 0; input->kind == G2C_INPUT_PASS && i < project->passes.count; i++)
        FOR_EACH (other, project->passes.items[i].inputs)
            if (other->kind == G2C_INPUT_PASS && other->pass == input->pass &&
                other->output == input->output)
                sampling.wrap = other->wrap;
    return sampling;
}

const char *describe_channel(const Printer *p, unsigned channel) {
    static const char *const filters[] = {"nearest", "linear", "mipmapped"};
    static const char *const wraps[] = {"repeating", "clamped", "mirrored"};
    const Pass *pass = p->shader->pass;
    const g2c_input *input = &pass->inputs.items[channel];
    const char *source = input->name;
    if (input->kind == G2C_INPUT_PASS) {
        const Pass *writer = &p->project->passes.items[input->pass];
        source = format_text(p->cx, "%s of %s", writer < pass ? "this frame" : "the last frame",
                             writer->info.name);
    } else if (!input->name) {
        return input->kind ? kind_words[input->kind] : "not fed";
    }
    Sampling sampling = sampling_of(p->project, input);
    return format_text(p->cx, "%s; %s, %s", source, filters[sampling.filter], wraps[sampling.wrap]);
}

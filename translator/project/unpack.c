/* Writes an export's tabs as plain files that vscode.c reads back. */
#include "translator/base/buffer.h"
#include "translator/project/vscode.h"

#include <string.h>

static const char *file_name(Context *cx, const Tab *tab) {
    char *name = format_text(cx, "%s.glsl", tab->name);
    for (char *c = name; *c; c++)
        *c = *c == ' ' ? '-' : *c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c;
    return name;
}

/* A stranger's text must end neither a comment's line nor a string. */
static void put_harmless(Buffer *out, const char *text, const char *forbidden) {
    for (; *text; text++)
        buffer_put_char(out, (uint8_t)*text < ' ' || strchr(forbidden, *text) ? '_' : *text);
}

static void put_credit(Buffer *out, const char *label, const char *text) {
    if (!text)
        return;
    buffer_printf(out, "// %s", label);
    put_harmless(out, text, "\\");
    buffer_put_char(out, '\n');
}

static void put_address(Buffer *out, const Export *export, const g2c_input *input) {
    if (input->kind == G2C_INPUT_PASS) {
        buffer_printf(out, "file://%s", file_name(out->cx, &export->tabs.items[input->pass]));
    } else if (live_input_words[input->kind]) {
        buffer_put(out, live_input_words[input->kind]);
    } else {
        buffer_put(out, "file://");
        put_harmless(out, basename(input->path ? input->path : ""), "\\\"");
    }
}

static void put_channel(Buffer *out, const Export *export, int channel, const g2c_input *input) {
    static const char *const filters[] = {"Nearest", "Linear", "LinearMipMapLinear"};
    if (input->kind != G2C_INPUT_NONE) {
        buffer_printf(out, "#iChannel%d \"", channel);
        put_address(out, export, input);
        buffer_printf(out, "\"\n#iChannel%d::MinFilter \"%s\"\n", channel, filters[input->filter]);
        if (input->filter == G2C_FILTER_NEAREST)
            buffer_printf(out, "#iChannel%d::MagFilter \"Nearest\"\n", channel);
        buffer_printf(out, "#iChannel%d::WrapMode \"%s\"\n", channel, wrap_words[input->wrap]);
        bool flips_by_default = input->kind == G2C_INPUT_PICTURE ||
                                input->kind == G2C_INPUT_VIDEO || input->kind == G2C_INPUT_WEBCAM;
        if (input->vflip != flips_by_default)
            buffer_printf(out, "#iChannel%d::VFlip \"%s\"\n", channel,
                          input->vflip ? "true" : "false");
    }
    if (input->shape == G2C_SHAPE_CUBE)
        buffer_printf(out, "#iChannel%d::Type \"CubeMap\"\n", channel);
}

static const char *file_text(Context *cx, const Project *project, const Export *export,
                             const Tab *tab) {
    Buffer out = {.cx = cx};
    if (tab == &export->tabs.items[export->tabs.count - 1]) {
        put_credit(&out, "", project->title);
        put_credit(&out, "by ", project->author);
        put_credit(&out, "https://www.shadertoy.com/view/", project->id);
        for (const Tab *earlier = export->tabs.items; earlier < tab; earlier++)
            buffer_printf(&out, "#pragma %s \"file://%s\"\n", pass_words[earlier->kind],
                          file_name(cx, earlier));
    }
    for (int channel = 0; channel < G2C_CHANNEL_COUNT; channel++)
        put_channel(&out, export, channel, &tab->inputs[channel]);
    if (export->common)
        buffer_put(&out, "#include \"common.glsl\"\n");
    buffer_printf(&out, "%s%s", out.size ? "\n" : "", tab->source->text);
    return buffer_text(&out);
}

void vscode_unpack(Context *cx, Project *project, const Export *export) {
    if (export->common)
        PUSH(cx, project->files, (g2c_file){"common.glsl", export->common->text});
    FOR_EACH (tab, export->tabs)
        PUSH(cx, project->files,
             (g2c_file){file_name(cx, tab), file_text(cx, project, export, tab)});
}

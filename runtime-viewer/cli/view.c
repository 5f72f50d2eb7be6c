/* The view command: a shader, or a chain of them, live in a window. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/backend/gl/gl.h"
#include "runtime-viewer/cli/command.h"

enum { OPTION_PAUSED, OPTION_FULLSCREEN, OPTION_OVERLAY, OPTION_AGAINST, OPTION_MUTE, OPTION_COPY };

static const OwnOption options[] = {
    {"paused", NULL, "start paused"},
    {"fullscreen", NULL, "start in full screen"},
    {"overlay", NULL, "start with the timings, the histogram and the uniforms on show"},
    {"against-gl", "VIEW", "start in the 'split' or the 'difference' view against the GL driver"},
    {"mute", NULL, "start without sound"},
    {"no-interop", NULL, "copy frames through the host, even where CUDA and GL share a GPU"},
    {0},
};

static int check_usage(const Arguments *arguments, Mode *mode) {
    const char *against = arguments->own[OPTION_AGAINST], *out = arguments->out;
    if (arguments->input_count == 0 || arguments->input_count > MAX_STAGES)
        return report_usage("name a shader to view, or a chain of up to %d", MAX_STAGES);
    if (out && !has_extension(out, (const char *[]){".png", NULL}))
        return report_usage("view saves the window as a PNG; end the name after -o in .png");
    if (against && strcmp(against, "split") != 0 && strcmp(against, "difference") != 0)
        return report_usage("--against-gl takes 'split' or 'difference', not '%s'", against);
    *mode = !against ? MODE_PLAIN : strcmp(against, "split") == 0 ? MODE_SPLIT : MODE_DIFFERENCE;
    return STATUS_OK;
}

static int run(const Arguments *arguments) {
    Mode mode = MODE_PLAIN;
    Backend *backend = NULL;
    gl_prepare_environment();
    int status = check_usage(arguments, &mode);
    if (status != STATUS_OK || (status = open_backend(arguments, &backend)) != STATUS_OK)
        return status;
    View *view = or_exit(calloc(1, sizeof *view));
    view->arguments = arguments;
    view->ours.backend = backend;
    view->mode = mode;
    view->transport.paused = arguments->own[OPTION_PAUSED];
    view->overlay.shown = arguments->own[OPTION_OVERLAY];
    view->audio.muted = arguments->own[OPTION_MUTE] || view_is_scripted(view);
    status = view_run(view, arguments->own[OPTION_FULLSCREEN], arguments->own[OPTION_COPY]);
    free(view);
    backend_close(backend);
    return status;
}

const Command view_command = {
    .name = "view",
    .operands = "SHADER...",
    .summary = "show a shader in a window, and reload it on every save",
    .examples = "  glsl2cuda-run view scene.glsl                       F1 shows the keys\n"
                "  glsl2cuda-run view scene.glsl blur.glsl grade.cu    a chain of stages\n"
                "  glsl2cuda-run view scene.glsl --frames 60 -o window.png\n",
    .options = options,
    .width = 1280,
    .height = 720,
    .run = run,
};

/* Tells an input's dialect, and has that dialect load it. */
#include "translator/base/diagnostics.h"
#include "translator/project/dialect.h"
#include "translator/project/export.h"
#include "translator/project/overrides.h"
#include "translator/project/shadertoy.h"
#include "translator/project/shown.h"
#include "translator/project/vscode.h"

#include <string.h>

/* The first row that recognises a text takes it. */
static const Dialect *const dialects[] = {
    &isf_dialect,        &transition_dialect, &shadertoy_dialect, &bonzomatic_dialect,
    &glslviewer_dialect, &twigl_dialect,      &sandbox_dialect,   &plain_dialect,
};

static const Dialect *dialect_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (strcmp(dialects[i]->name, name) == 0)
            return dialects[i];
    return NULL;
}

static const Dialect *dialect_of(const Draft *trial) {
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (dialects[i]->recognises(trial))
            return dialects[i];
    /* The checker then says that mainImage is missing, and looks for a near miss. */
    return &shadertoy_dialect;
}

const char *project_check_options(const g2c_options *options) {
    Language language = {0};
    if (options->dialect && !dialect_named(options->dialect))
        return "no dialect; choose shadertoy, plain, sandbox, glslviewer, twigl, isf, transition "
               "or bonzomatic";
    if (options->std && !language_parse(options->std, &language))
        return "no version of GLSL; write it as 100, 300es, 330 or 450compatibility";
    return NULL;
}

void report_unmatched_option(Context *cx, const Project *project, const char *code,
                             const char *text) {
    (cx->options->one_of_many ? report_warning : report_error)(cx, whole_file(project->source),
                                                               code, "%s", text);
}

static void set_dialect(Project *project, const Dialect *dialect) {
    project->dialect = dialect;
    project->dialect_name = dialect->name;
    project->opaque = dialect->opaque;
}

static void load_glsl(Context *cx, Project *project) {
    const Dialect *chosen = cx->options->dialect ? dialect_named(cx->options->dialect) : NULL;
    const Dialect *guess =
        cx->options->library || chosen == &plain_dialect ? &plain_dialect : &shadertoy_dialect;
    set_dialect(project, guess);
    MessageMark mark = messages_mark(cx);
    Draft *trial = draft_new(cx, project, G2C_PASS_IMAGE, "Image"), *image = trial;
    draft_read(trial);
    set_dialect(project, chosen ? chosen : dialect_of(trial));
    if (project->dialect != guess) {
        messages_rewind(cx, mark);
        image = draft_new(cx, project, G2C_PASS_IMAGE, "Image");
    }
    project->dialect->load(image, &trial->survey);
}

static void load_json(Context *cx, Project *project) {
    set_dialect(project, &shadertoy_dialect);
    Export export = {0};
    if (!export_read(cx, project, &export))
        return;
    if (cx->options->unpack)
        vscode_unpack(cx, project, &export);
    else
        shadertoy_load_export(cx, project, &export);
}

bool project_load(Context *cx, const char *path, const char *text, size_t size, Project *project) {
    project->shader_count = 1;
    project->source = source_new(cx, path, NULL, text, size);
    if (!project->source)
        return false;
    project->source->may_include = true;
    Location file = whole_file(project->source);
    const char *fault = project_check_options(cx->options);
    if (fault)
        report_error(cx, file, "bad-option", "the options name %s", fault);
    else if (!*text_start(project->source))
        report_error(cx, file, "empty-file", "the file is empty; was it saved?");
    else if (is_json(project->source))
        load_json(cx, project);
    else if (cx->options->unpack)
        report_error(cx, file, "not-json", "only a ShaderToy JSON export can be unpacked");
    else if (cx->options->shader_index)
        report_error(cx, file, "no-such-shader", "a GLSL file holds one shader; drop --shader");
    else
        load_glsl(cx, project);
    if (!cx->error_count && !cx->options->unpack)
        report_idle_overrides(cx, project);
    if (!cx->error_count && cx->options->shown_pass && project->passes.count &&
        !cx->options->library)
        show_pass(cx, project, cx->options->shown_pass);
    return cx->error_count == 0;
}

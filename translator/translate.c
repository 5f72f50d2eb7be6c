/* The library's entry: runs the steps. */
#include "compat-header/pieces.h"
#include "translator/check/check.h"
#include "translator/emit/emit.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* The result lives in its context's memory. */
typedef struct Translation {
    g2c_result result;
    Context cx;
    Project project;
} Translation;

static void set_text(g2c_result *result, const char *text, size_t size) {
    result->text = text;
    result->text_size = size;
}

static bool compile(Context *cx, Project *project, g2c_result *result) {
    Types *types = types_new(cx);
    LoweredList lowered = {0};
    g2c_pass *passes = NEW_ARRAY(cx, g2c_pass, project->passes.count);
    name_passes(cx, project);
    FOR_EACH (pass, project->passes) {
        Shader *shader = check_pass(cx, types, pass);
        Lowered *done = shader ? lower_shader(shader) : NULL;
        if (!done)
            continue;
        pass_state(done);
        result->definitions = done->definitions.items;
        result->definition_count = done->definitions.count;
        passes[lowered.count] = pass->info;
        PUSH(cx, lowered, done);
    }
    if (cx->error_count)
        return false;
    result->passes = passes;
    result->pass_count = lowered.count;
    if (!cx->options->check_only) {
        Buffer text = {.cx = cx};
        emit_file(&text, project, lowered);
        set_text(result, buffer_text(&text), text.size);
    }
    return true;
}

static bool translate(Translation *t, const char *path, const char *text, size_t size) {
    if (setjmp(t->cx.abandon))
        return false;
    if (!project_load(&t->cx, path, text, size, &t->project))
        return false;
    if (t->cx.options->preprocess_only)
        set_text(&t->result, t->project.preprocessed, strlen(t->project.preprocessed));
    return t->cx.options->unpack || t->cx.options->preprocess_only ||
           compile(&t->cx, &t->project, &t->result);
}

g2c_result *g2c_translate(const char *path, const char *text, size_t size,
                          const g2c_options *options) {
    static const g2c_options defaults;
    Translation *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->cx.options = options ? options : &defaults;
    g2c_result *result = &t->result;
    /* Letters and their cases must not follow the calling program's locale. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), callers = uselocale(plain);
    result->ok = translate(t, path, text, size);
    uselocale(callers);
    if (plain)
        freelocale(plain);
    if (!result->ok && !t->cx.error_count) {
        g2c_free(result);
        return NULL;
    }
    result->messages = t->cx.messages.items;
    result->message_count = t->cx.messages.count;
    result->dependencies = t->cx.dependencies.items;
    result->dependency_count = t->cx.dependencies.count;
    result->dialect = t->project.dialect_name;
    result->title = t->project.title;
    result->author = t->project.author;
    result->id = t->project.id;
    result->opaque = t->project.opaque;
    result->shader_count = t->project.shader_count;
    result->files = t->project.files.items;
    result->file_count = t->project.files.count;
    return result;
}

void g2c_free(g2c_result *result) {
    if (!result)
        return;
    context_release(&((Translation *)result)->cx);
    free(result);
}

const char *g2c_header(void) {
    return header_text();
}

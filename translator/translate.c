/* The library's entry: runs the steps. */
#include "compat-header/pieces.h"
#include "translator/check/check.h"
#include "translator/emit/emit.h"
#include "translator/expose.h"
#include "translator/ir/optimise.h"
#include "translator/ir/print/print.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* The result lives in its context's memory. */
typedef struct Translation {
    g2c_result result;
    Context cx;
    Project project;
    Workspace workspace;
} Translation;

static void set_text(g2c_result *result, const char *text, size_t size) {
    result->text = text;
    result->text_size = size;
}

static PassCode code_for(Translation *t, Lowered *lowered, Buffer *dump) {
    const Module *module = lowered->editable ? NULL : ir_optimise(&t->workspace, lowered, dump);
    if (module)
        return (PassCode){lowered, ir_print, module};
    pass_state(lowered);
    return (PassCode){lowered, print_port, NULL};
}

static bool compile(Translation *t) {
    Context *cx = &t->cx;
    g2c_result *result = &t->result;
    Types *types = types_new(cx);
    PassCodeList codes = {0};
    Buffer text = {.cx = cx};
    g2c_pass *passes = NEW_ARRAY(cx, g2c_pass, t->project.passes.count);
    name_passes(cx, &t->project);
    FOR_EACH (pass, t->project.passes) {
        Shader *shader = check_pass(cx, types, pass);
        Lowered *lowered = shader ? lower_shader(shader) : NULL;
        if (!lowered)
            continue;
        PassCode code = code_for(t, lowered, &text);
        result->definitions = lowered->definitions.items;
        result->definition_count = lowered->definitions.count;
        passes[codes.count] = pass->info;
        PUSH(cx, codes, code);
    }
    if (cx->error_count) {
        blame_exposed(cx, t->project.exposed);
        return false;
    }
    name_inputs(cx, &t->project);
    result->passes = passes;
    result->pass_count = codes.count;
    if (cx->options->check_only)
        return true;
    if (!cx->options->dump_ir)
        emit_file(&text, &t->project, codes);
    set_text(result, buffer_text(&text), text.size);
    return true;
}

static bool translate(Translation *t, const char *path, const char *text, size_t size) {
    if (setjmp(t->cx.abandon))
        return false;
    t->project.exposed = find_exposed(&t->cx, path, text, size);
    if (t->cx.error_count || !project_load(&t->cx, path, text, size, &t->project))
        return false;
    if (t->cx.options->preprocess_only)
        set_text(&t->result, t->project.preprocessed, strlen(t->project.preprocessed));
    return t->cx.options->unpack || t->cx.options->preprocess_only || compile(t);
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
    result->ok = translate(t, path ? path : "shader", text, size);
    workspace_release(&t->workspace);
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
    result->unfused = t->cx.options->unfused;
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

const char *g2c_check_options(const g2c_options *options) {
    if (options->dump_ir && !ir_is_step_name(options->dump_ir))
        return "no step of the optimiser; --dump-ir=all shows them";
    return project_check_options(options);
}

const char *g2c_header(void) {
    return header_text();
}

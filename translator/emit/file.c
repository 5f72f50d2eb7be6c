/* The frame of the emitted file: credit, the header, and a namespace for each pass. */
#include "translator/emit/printer.h"

#include <stdlib.h>
#include <string.h>

static void print_comment_line(Printer *p, const char *text) {
    print_as_comment(p, text, strlen(text));
}

static void print_credit(Printer *p, const Project *project) {
    Context *cx = p->cx;
    if (project->title || project->author)
        print_comment_line(p, format_text(cx, "\"%s\"%s%s", project->title ? project->title : "",
                                          project->author ? " by " : "",
                                          project->author ? project->author : ""));
    if (project->id)
        print_comment_line(p, format_text(cx, "https://www.shadertoy.com/view/%s", project->id));
    const char *path = project->source->path, *slash = strrchr(path, '/');
    print_comment_line(
        p, format_text(cx, "Translated from %s by glsl2cuda.", slash ? slash + 1 : path));
}

static int alphabetically(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* By name, so that they hide C's functions instead of competing with them. */
static void print_imports(Printer *file, Printer *pass) {
    if (pass->imports.count)
        qsort((void *)pass->imports.items, pass->imports.count, sizeof(char *), alphabetically);
    FOR_EACH (name, pass->imports) {
        if (column(file) + strlen(*name) + strlen(", glsl::;") > LINE_WIDTH)
            put_line(file, ";");
        put(file, at_line_start(file) ? "using glsl::" : ", glsl::");
        put(file, *name);
    }
    if (pass->imports.count)
        put_line(file, ";");
}

static void print_namespace(Printer *file, const PassCode *code) {
    const Lowered *lowered = code->lowered;
    Printer *pass = NEW(file->cx, Printer);
    *pass = (Printer){.cx = file->cx,
                      .lowered = lowered,
                      .shader = lowered->shader,
                      .path = file->path,
                      .out = {.cx = file->cx},
                      .uses = file->uses};
    code->print(pass, code->code);

    const char *name_space = lowered->shader->pass->info.name_space;
    file->blank_line = true;
    put_line(file, "namespace %s {", name_space);
    print_imports(file, pass);
    buffer_put_char(&file->out, '\n');
    buffer_append(&file->out, pass->out.bytes, pass->out.size);
    file->line_start = file->out.size;
    file->blank_line = true;
    put_line(file, "} // namespace %s", name_space);
}

static void append_piece(void *out, const char *text, size_t size) {
    buffer_append(out, text, size);
}

/* Even a pasted header gives way to one that was included before it. */
static void print_whole_header(Buffer *out, bool pasted) {
    buffer_put(out, pasted ? header_text() : "#include \"glsl_compat.cuh\"\n");
    buffer_put(out,
               "#ifndef GLSL_EDITION_2\n"
               "#error \"Another version's glsl_compat.cuh: translate again with --emit-header.\"\n"
               "#endif\n");
}

void emit_file(Buffer *out, const Project *project, PassCodeList passes) {
    Context *cx = out->cx;
    Printer body = {.cx = cx, .path = project->source->path, .out = {.cx = cx}},
            head = {.cx = cx, .out = *out};
    /* A library's callers, and the other files beside it, need more of the header than it does. */
    if (cx->options->standalone && !cx->options->library) {
        body.uses = allocate(cx, header_uses_size());
        header_use_name(body.uses, "GLSL_FN");
        header_use_name(body.uses, "GLSL_BEGIN_SHADER");
        header_use_name(body.uses, "GLSL_END_SHADER");
    }
    bool prints = false;
    FOR_EACH (pass, passes) {
        print_namespace(&body, pass);
        prints |= pass->lowered->prints;
    }

    print_credit(&head, project);
    *out = head.out;
    buffer_put(out, "\n");
    if (cx->options->library) {
        const char *guard = file_guard(project->passes.items->info.name_space, &body.out);
        buffer_printf(out, "#ifndef %s\n#define %s\n\n", guard, guard);
    }
    if (prints)
        buffer_put(out, "#ifndef __CUDACC_RTC__\n#include <stdio.h>\n#endif\n");
    if (cx->options->exact_math)
        buffer_put(out, "#ifndef GLSL_MATH_EXACT\n#define GLSL_MATH_EXACT\n#endif\n");
    if (body.uses)
        header_write(body.uses, append_piece, out);
    else
        print_whole_header(out, cx->options->standalone);
    buffer_put(out, "\nGLSL_BEGIN_SHADER\n");
    buffer_append(out, body.out.bytes, body.out.size);
    buffer_put(out, cx->options->library ? "GLSL_END_SHADER\n\n#endif\n" : "GLSL_END_SHADER\n");
}

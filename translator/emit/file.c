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
        if (name > pass->imports.items && strcmp(*name, name[-1]) == 0)
            continue;
        if (column(file) + strlen(*name) + strlen(", glsl::;") > LINE_WIDTH)
            put_line(file, ";");
        put(file, at_line_start(file) ? "using glsl::" : ", glsl::");
        put(file, *name);
    }
    if (pass->imports.count)
        put_line(file, ";");
}

static void print_namespace(Printer *file, const char *name_space, Printer *inside) {
    file->blank_line = true;
    put_line(file, "namespace %s {", name_space);
    print_imports(file, inside);
    if (strncmp(buffer_text(&inside->out), "using ", strlen("using ")) != 0)
        buffer_put_char(&file->out, '\n');
    buffer_append(&file->out, inside->out.bytes, inside->out.size);
    file->line_start = file->out.size;
    file->blank_line = true;
    put_line(file, "} // namespace %s", name_space);
}

static Printer new_printer(const Printer *file) {
    return (Printer){
        .cx = file->cx, .project = file->project, .out = {.cx = file->cx}, .uses = file->uses};
}

static void print_passes(Printer *file, PassCodeList codes) {
    Printer *passes = NEW_ARRAY(file->cx, Printer, codes.count), common = new_printer(file);
    bool shares = codes.count > 1 && codes.items->lowered->editable;
    if (shares)
        pool_premises(file->cx, codes);
    for (unsigned i = 0; i < codes.count; i++) {
        const PassCode *code = &codes.items[i];
        passes[i] = new_printer(file);
        passes[i].lowered = code->lowered;
        passes[i].shader = code->lowered->shader;
        passes[i].shares = shares;
        begin_part(&passes[i], (Location){0}, "");
        code->print(&passes[i], code->code);
    }
    if (shares)
        find_common(&common, passes, codes.count);
    if (common.out.size)
        print_namespace(file,
                        format_text(file->cx, "%s::" COMMON_NAMESPACE, file->project->name_space),
                        &common);
    bool whole = has_pipeline(file->cx, file->project);
    if (whole && codes.count == 1)
        print_pipeline(passes, passes, 1);
    for (Printer *pass = passes; pass < passes + codes.count; pass++) {
        Printer rest = new_printer(file);
        if (shares)
            leave_out_common(&rest, pass);
        print_namespace(file, pass->shader->pass->info.name_space, shares ? &rest : pass);
    }
    if (whole && codes.count > 1) {
        Printer outer = new_printer(file);
        print_pipeline(&outer, passes, codes.count);
        print_namespace(file, file->project->name_space, &outer);
    }
}

static void append_piece(void *out, const char *text, size_t size) {
    buffer_append(out, text, size);
}

static void print_used_header(Buffer *out, HeaderUses *uses, bool with_pipeline) {
    buffer_put(
        out,
        "// Up to GLSL_BEGIN_SHADER, this is only the part of glsl_compat.cuh that the shader uses,\n"
        "// so an edit that needs another built-in, overload or swizzle will not compile. For the\n"
        "// whole header, run `glsl2cuda --emit-header -o .` and remove the // from the next line.\n"
        "// #include \"glsl_compat.cuh\"\n");
    if (with_pipeline)
        use_pipeline(uses);
    header_write(uses, append_piece, out);
    if (with_pipeline)
        buffer_put(out, header_pipeline_text());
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
    Printer body = {.cx = cx, .project = project, .out = {.cx = cx}},
            head = {.cx = cx, .out = *out};
    /* A library's callers, and the other files beside it, need more of the header than it does. */
    if (cx->options->standalone && !cx->options->library) {
        body.uses = allocate(cx, header_uses_size());
        header_use_name(body.uses, "GLSL_FN");
        header_use_name(body.uses, "GLSL_BEGIN_SHADER");
        header_use_name(body.uses, "GLSL_END_SHADER");
    }
    print_passes(&body, passes);
    bool prints = false;
    FOR_EACH (pass, passes)
        prints |= pass->lowered->prints;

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
        print_used_header(out, body.uses, has_pipeline(cx, project));
    else
        print_whole_header(out, cx->options->standalone);
    buffer_put(out, "\nGLSL_BEGIN_SHADER\n");
    buffer_append(out, body.out.bytes, body.out.size);
    buffer_put(out, cx->options->library ? "GLSL_END_SHADER\n\n#endif\n" : "GLSL_END_SHADER\n");
}

/* Prints a pass's kernel and its launcher. */
#include "translator/emit/printer.h"

#include <string.h>

static void use(Printer *p, const char *name) {
    if (p->uses)
        header_use_name(p->uses, name);
}

static void print_indented(Printer *p, const char *text) {
    p->indent++;
    put_line(p, "%s", text);
    p->indent--;
}

/* For callers that shade single pixels, and so have no frame to share. */
static void print_unprepared(Printer *p) {
    const Lowered *lowered = p->lowered;
    SymbolList parameters = p->shader->entry->function->parameters;
    const Symbol *coord = parameters.items[1], *color = parameters.items[2];
    const char *frame = parameters.items[0]->cuda_name;
    p->blank_line = true;
    put_line(p, "// " SHADE_PIXEL_COMMENT);
    put_line(p, "GLSL_FN bool shade_pixel(const Uniforms &uniform, %s %s, %s &%s) {",
             type_text(p, coord->type), coord->cuda_name, type_text(p, color->type),
             color->cuda_name);
    p->indent++;
    put_line(p, "%s %s;", type_text(p, lowered->frame), frame);
    put_line(p, "%s(uniform, %s);", lowered->prepare->cuda_name, frame);
    put_line(p, "return %s(uniform, %s, %s, %s);", p->shader->entry->cuda_name, frame,
             coord->cuda_name, color->cuda_name);
    p->indent--;
    put_line(p, "}");
}

static void print_launcher(Printer *p, const char *rows) {
    use(p, "launch");
    p->blank_line = true;
    put_line(p, "#ifdef GLSL_HAS_LAUNCH");
    put_line(p, "inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,");
    put_line(p, "%27scudaStream_t stream = nullptr) {", "");
    print_indented(p, format_text(p->cx, "return glsl::launch(%s, uniform, target, stream%s);",
                                  p->shader->pass->info.kernel, rows));
    put_line(p, "}");
    put_line(p, "#endif");
}

void print_kernel(Printer *p) {
    const g2c_pass *pass = &p->shader->pass->info;
    const Symbol *prepare = p->lowered->prepare;
    const char *body = pass->uses_derivatives ? "render_quads" : "render_pixels";
    const char *rows =
        pass->rows_per_thread > 1 ? format_text(p->cx, ", %u", pass->rows_per_thread) : "";
    use(p, body);
    use(p, "target");
    use(p, "GLSL_PARAM");
    if (prepare)
        print_unprepared(p);
    p->blank_line = true;
    put_line(p, "extern \"C\" __global__ void %s(GLSL_PARAM(Uniforms) uniform,", pass->kernel);
    put_line(p, "%*sGLSL_PARAM(glsl::target) target) {", (int)(strlen(pass->kernel) + 29), "");
    p->indent++;
    if (prepare) {
        use(p, "GLSL_SHARED");
        use(p, "prepare_once");
        put_line(p, "GLSL_SHARED %s shared;", type_text(p, p->lowered->frame));
        put_line(p, "glsl::prepare_once<%s>(uniform, shared);", prepare->cuda_name);
    }
    put_line(p, "glsl::%s<%s%s>(uniform, target%s);", body, p->shader->entry->cuda_name, rows,
             prepare ? ", shared" : "");
    p->indent--;
    put_line(p, "}");
    print_launcher(p, rows);
}

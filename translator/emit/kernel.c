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

static void print_launcher(Printer *p) {
    use(p, "launch");
    p->blank_line = true;
    put_line(p, "#ifdef GLSL_HAS_LAUNCH");
    put_line(p, "inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,");
    put_line(p, "%27scudaStream_t stream = nullptr) {", "");
    print_indented(p, format_text(p->cx, "return glsl::launch(%s, uniform, target, stream);",
                                  p->shader->pass->info.kernel));
    put_line(p, "}");
    put_line(p, "#endif");
}

void print_kernel(Printer *p) {
    const g2c_pass *pass = &p->shader->pass->info;
    const char *body = pass->uses_derivatives ? "render_quads" : "render_pixels";
    use(p, body);
    use(p, "target");
    use(p, "GLSL_PARAM");
    p->blank_line = true;
    put_line(p, "extern \"C\" __global__ void %s(GLSL_PARAM(Uniforms) uniform,", pass->kernel);
    put_line(p, "%*sGLSL_PARAM(glsl::target) target) {", (int)(strlen(pass->kernel) + 29), "");
    p->indent++;
    put_line(p, "glsl::%s<%s>(uniform, target);", body, name_of(p, p->shader->entry));
    p->indent--;
    put_line(p, "}");
    print_launcher(p);
}

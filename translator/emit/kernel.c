/* Prints a pass's kernels and its launcher. */
#include "translator/emit/printer.h"

#include <string.h>

static const char *use(Printer *p, const char *name) {
    if (p->uses)
        header_use_name(p->uses, name);
    return name;
}

static bool has_tables(const g2c_pass *pass) {
    return pass->frame_tables.kernel || pass->lasting_tables.kernel;
}

static const char *tables_text(Printer *p, const g2c_tables *tables) {
    return tables->kernel
               ? format_text(p->cx, "{%s, %zu, %u}", tables->kernel, tables->bytes, tables->entries)
               : "{}";
}

static void print_launcher(Printer *p, const char *rows) {
    const g2c_pass *pass = &p->shader->pass->info;
    p->blank_line = true;
    put_line(p, "#ifdef GLSL_HAS_LAUNCH");
    put_line(p, "inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,");
    put_line(p, "%27scudaStream_t stream = nullptr) {", "");
    p->indent++;
    if (has_tables(pass)) {
        put_line(p, "static glsl::%s<Uniforms> launcher = {%s, %s, %s};", use(p, "table_launcher"),
                 pass->kernel, tables_text(p, &pass->frame_tables),
                 tables_text(p, &pass->lasting_tables));
        put_line(p, "return launcher.launch(uniform, target, stream%s);", rows);
    } else {
        put_line(p, "return glsl::%s(%s, uniform, target, stream%s);", use(p, "launch"),
                 pass->kernel, rows);
    }
    p->indent--;
    put_line(p, "}");
    put_line(p, "#endif");
}

void print_kernel_around(Printer *p, const char *name, const char *body) {
    bool tabled = has_tables(&p->shader->pass->info);
    int indent = (int)(strlen(name) + strlen("extern \"C\" __global__ void (")) + 1;
    p->blank_line = true;
    put_line(p, "extern \"C\" __global__ void %s(%s(Uniforms) uniform,", name,
             use(p, "GLSL_PARAM"));
    put_line(p, "%*sGLSL_PARAM(glsl::%s) target%s", indent, "", use(p, "target"),
             tabled ? "," : ") {");
    if (tabled)
        put_line(p, "%*sGLSL_PARAM(%s) tables) {", indent, "", use(p, "GlslTables"));
    p->indent++;
    put_line(p, "glsl::%s;", body);
    p->indent--;
    put_line(p, "}");
}

void print_kernel(Printer *p, const char *shade) {
    const g2c_pass *pass = &p->shader->pass->info;
    const char *body = use(p, pass->uses_derivatives ? "render_quads" : "render_pixels");
    const char *rows =
        pass->rows_per_thread > 1 ? format_text(p->cx, ", %u", pass->rows_per_thread) : "";
    print_kernel_around(p, pass->kernel,
                        format_text(p->cx, "%s<%s%s>(uniform, target%s)", body, shade, rows,
                                    has_tables(pass) ? ", tables, true" : ""));
    print_launcher(p, rows);
}

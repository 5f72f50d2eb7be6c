/* --pass: the Image pass becomes a buffer, and a new last pass shows the chosen one. Every back end
 * and command can run that. */
#include "translator/project/shown.h"

#include "translator/base/buffer.h"
#include "translator/base/diagnostics.h"
#include "translator/project/draft.h"

#include <strings.h>

static const Entry flat_entry = {
    "shown", "void shown()", "    gl_color = textureLod(gl_source, gl_coord / gl_size, 0.0);\n"};

/* +X, -X and +Y in the lower row, and -Y, +Z and -Z above them. */
static const Entry cube_entry = {
    "shown", "void shown()",
    "    vec2 gl_cell = gl_coord / gl_size * vec2(3.0, 2.0), gl_p = 2.0 * fract(gl_cell) - 1.0;\n"
    "    int gl_side = int(gl_cell.x) + 3 * int(gl_cell.y);\n"
    "    float gl_way = gl_side % 2 == 0 ? 1.0 : -1.0;\n"
    "    vec3 gl_ray = gl_side < 2 ? vec3(gl_way, -gl_p.y, -gl_way * gl_p.x)\n"
    "        : gl_side < 4 ? vec3(gl_p.x, gl_way, gl_way * gl_p.y)\n"
    "        : vec3(gl_way * gl_p.x, -gl_p.y, gl_way);\n"
    "    gl_color = textureLod(gl_source, gl_ray, 0.0);\n"};

static void add_shower(Context *cx, Project *project, size_t index) {
    bool is_cube = project->passes.items[index].info.kind == G2C_PASS_CUBE;
    g2c_input input = {.shape = is_cube ? G2C_SHAPE_CUBE : G2C_SHAPE_2D, .pass = index};
    FOR_EACH (pass, project->passes) {
        pass->info.kind = pass->info.kind == G2C_PASS_IMAGE ? G2C_PASS_BUFFER : pass->info.kind;
        /* All readers share the last one's wrap, which must stay as it was. */
        FOR_EACH (other, pass->inputs)
            if (other->kind == G2C_INPUT_PASS && other->pass == index && !other->output)
                input.wrap = other->wrap;
    }
    Draft *draft = draft_new(cx, project, G2C_PASS_IMAGE, "Shown");
    draft->language = (Language){.version = 300, .es = true, .declared = true};
    draft->pass.host_names.count = 0;
    draft->sources.items[0] = host_source(draft, "void shown() {}\n");
    draft_offer_uniform(draft, "vec2", (HostName){.name = "gl_size", .role = G2C_ROLE_RESOLUTION});
    draft_offer_pass(draft,
                     (HostName){.name = "gl_source",
                                .declaration = is_cube ? "uniform samplerCube gl_source;"
                                                       : "uniform sampler2D gl_source;"},
                     input);
    draft_finish(draft, is_cube ? &cube_entry : &flat_entry);
}

void show_pass(Context *cx, Project *project, const char *name) {
    Buffer names = {.cx = cx};
    FOR_EACH (pass, project->passes) {
        if (pass->info.kind == G2C_PASS_SOUND)
            continue;
        if (strcasecmp(pass->info.name, name) == 0) {
            if (pass->info.kind != G2C_PASS_IMAGE)
                add_shower(cx, project, (size_t)(pass - project->passes.items));
            return;
        }
        buffer_printf(&names, "%s'%s'", names.size ? ", " : "", pass->info.name);
    }
    report_unmatched_option(cx, project, "no-such-pass",
                            format_text(cx,
                                        "--pass: no pass '%s' draws a picture; the shader has %s",
                                        name, names.size ? buffer_text(&names) : "none"));
}

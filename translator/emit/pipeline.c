/* Prints the struct Passes, which tells the header's pipeline what a frame consists of. */
#include "translator/emit/printer.h"
#include "translator/project/numbers.h"

#include <string.h>

enum { MOST_OUTPUTS = 8 };

typedef struct Output {
    const char *name; /* of its buffer; NULL where no pass reads it */
    bool mipmapped;
} Output;

typedef struct Step {
    const Printer *printer;
    const g2c_pass *info;
    const char *name;      /* of its uniforms */
    const char *qualifier; /* for what its namespace holds */
    Output outputs[MOST_OUTPUTS];
    const char *first_output; /* the first that is read, or NULL */
    const char **paths;       /* of each leaf of its uniforms, in C++ */
} Step;

typedef struct Plan {
    Printer *p;
    Step *steps;
    size_t count;
} Plan;

/* In the order of the reflection's leaves. */
static const char **add_paths(const Printer *pass, const char **next, const char *path,
                              const Type *type) {
    if (type->kind == TYPE_STRUCT)
        FOR_EACH (field, type->fields)
            next =
                add_paths(pass, next, format_text(pass->cx, "%s.%s", path, name_of(pass, *field)),
                          (*field)->type);
    else if (type->kind == TYPE_ARRAY && type->element->nesting)
        for (unsigned i = 0; i < type->length; i++)
            next = add_paths(pass, next, format_text(pass->cx, "%s[%u]", path, i), type->element);
    else /* An array's ends in a bracket, for its index. */
        *next++ = type->kind == TYPE_ARRAY ? format_text(pass->cx, "%s[", path) : path;
    return next;
}

static const char *path_of(const Step *step, const g2c_uniform *leaf, size_t element) {
    Context *cx = step->printer->cx;
    const char *path = step->paths[leaf - step->info->uniforms];
    return path[strlen(path) - 1] == '[' ? format_text(cx, "%s.%s%zu]", step->name, path, element)
                                         : format_text(cx, "%s.%s", step->name, path);
}

static Plan make_plan(Printer *p, const Printer *passes, size_t count) {
    Plan plan = {p, NEW_ARRAY(p->cx, Step, count), count};
    for (size_t i = 0; i < count; i++) {
        Step *step = &plan.steps[i];
        step->printer = &passes[i];
        step->info = &passes[i].shader->pass->info;
        step->name = pass_identifier(p->cx, step->info);
        step->qualifier = count > 1 ? format_text(p->cx, "%s::", step->name) : "";
        const char **next = step->paths = NEW_ARRAY(p->cx, const char *, step->info->uniform_count);
        FOR_EACH (uniform, passes[i].lowered->uniforms)
            next = add_paths(&passes[i], next, name_of(&passes[i], *uniform), (*uniform)->type);
    }
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (input, passes[i].shader->pass->inputs) {
            if (input->kind != G2C_INPUT_PASS || input->output >= MOST_OUTPUTS)
                continue;
            Step *writer = &plan.steps[input->pass];
            Output *output = &writer->outputs[input->output];
            output->name = input->output
                               ? format_text(p->cx, "%s_output_%u", writer->name, input->output)
                               : format_text(p->cx, "%s_output", writer->name);
            output->mipmapped |= input->filter == G2C_FILTER_MIPMAP;
            writer->first_output = writer->first_output ? writer->first_output : output->name;
        }
    }
    return plan;
}

/* ---- Members ---- */

static void put_trait(Printer *p, const char **separator, bool holds, const char *trait) {
    if (!holds)
        return;
    put_format(p, "%sglsl::%s", *separator, trait);
    *separator = " | ";
}

static void print_buffer(Printer *p, const g2c_pass *pass, const Output *output) {
    bool is_cube = pass->kind == G2C_PASS_CUBE;
    const char *separator = ", ";
    put_format(p, "glsl::buffer %s{%s", output->name,
               is_cube           ? "GLSL_RGBA16F"
               : pass->eight_bit ? "GLSL_RGBA8"
                                 : "GLSL_RGBA32F");
    put_trait(p, &separator, is_cube, "CUBE");
    put_trait(p, &separator, output->mipmapped, "MIPMAPPED");
    put_trait(p, &separator, pass->discards, "DISCARDS");
    put_line(p, "};");
}

static const g2c_uniform *sampler_of(const g2c_pass *pass, size_t channel) {
    for (const g2c_uniform *each = pass->uniforms; each < pass->uniforms + pass->uniform_count;
         each++)
        if (each->role == G2C_ROLE_CHANNEL && channel - each->channel < each->count)
            return each;
    return NULL;
}

static bool is_integer_sampler(const g2c_uniform *sampler) {
    return sampler && (sampler->scalar == G2C_INT || sampler->scalar == G2C_UINT);
}

static void print_input(Printer *p, const g2c_input *input, const g2c_uniform *sampler) {
    bool is_flat = input->shape != G2C_SHAPE_CUBE && input->shape != G2C_SHAPE_3D;
    bool is_picture = !is_sound_input(input) && input->kind != G2C_INPUT_KEYBOARD;
    const char *separator = "";
    if (input->path && is_file_input(input))
        print_as_comment(p, input->path, strlen(input->path));
    put_format(p, "glsl::input %s{", input->name);
    put_trait(p, &separator, input->shape == G2C_SHAPE_CUBE, "CUBE");
    put_trait(p, &separator, input->shape == G2C_SHAPE_3D, "VOLUME");
    put_trait(p, &separator, sampler && sampler->layered, "LAYERED");
    put_trait(p, &separator,
              is_picture && input->filter == G2C_FILTER_MIPMAP && input->shape != G2C_SHAPE_RECT &&
                  !is_integer_sampler(sampler),
              "MIPMAPPED");
    put_trait(p, &separator,
              is_picture && input->vflip && (is_flat || input->kind == G2C_INPUT_CUBEMAP),
              "FLIPPED");
    put_trait(p, &separator, input->red_only && input->kind == G2C_INPUT_PICTURE, "RED_ONLY");
    put_trait(p, &separator, input->srgb && !is_sound_input(input), "SRGB");
    put_line(p, "};");
}

static void print_members(const Plan *plan) {
    Printer *p = plan->p;
    const Step *end = plan->steps + plan->count;
    Table *printed = table_new(p->cx);
    put_line(p, "static constexpr bool opaque = %s;", p->project->opaque ? "true" : "false");
    for (const Step *step = plan->steps; step < end; step++)
        if (step->info->kind != G2C_PASS_SOUND)
            put_line(p, "%sUniforms %s;", step->qualifier, step->name);
    for (const Step *step = plan->steps; step < end; step++)
        for (const Output *output = step->outputs; output < step->outputs + MOST_OUTPUTS; output++)
            if (output->name)
                print_buffer(p, step->info, output);
    for (const Step *step = plan->steps; step < end; step++)
        for (size_t i = 0; i < step->info->input_count; i++) {
            const g2c_input *input = &step->info->inputs[i];
            if (input->name && !(*ENTRY(printed, unsigned, intern_text(p->cx, input->name)))++)
                print_input(p, input, sampler_of(step->info, i));
        }
}

/* ---- A frame ---- */

static const char *formula_variable(const void *data, const char *name) {
    const Step *step = data;
    if (strcmp(name, "WIDTH") == 0 || strcmp(name, "HEIGHT") == 0)
        return *name == 'W' ? "run.width()" : "run.height()";
    for (size_t i = 0; i < step->info->uniform_count; i++) {
        const g2c_uniform *leaf = &step->info->uniforms[i];
        if (strcmp(leaf->name, name) == 0 && !leaf->shape && leaf->columns == 1)
            return format_text(step->printer->cx, "double(%s%s)", path_of(step, leaf, 0),
                               leaf->rows > 1 ? ".x" : "");
    }
    return "0.0";
}

static void print_sizes(Printer *p, const Step *step) {
    const g2c_pass *pass = step->info;
    bool is_sized = pass->kind == G2C_PASS_BUFFER && (pass->width || pass->height);
    for (const Output *output = step->outputs; output < step->outputs + MOST_OUTPUTS; output++) {
        if (output->name && is_sized)
            put_line(p, "run.size(%s, %s, %s);", output->name,
                     formula_as_cxx(p->cx, pass->width ?: "$WIDTH", formula_variable, step),
                     formula_as_cxx(p->cx, pass->height ?: "$HEIGHT", formula_variable, step));
        else if (output->name)
            put_line(p, "run.size(%s);", output->name);
    }
}

/* The member that feeds the channel, or NULL. */
static const char *source_of(const Plan *plan, const g2c_pass *pass, size_t channel) {
    const g2c_input *input = channel < pass->input_count ? &pass->inputs[channel] : NULL;
    if (!input || input->kind != G2C_INPUT_PASS)
        return input ? input->name : NULL;
    return input->output < MOST_OUTPUTS ? plan->steps[input->pass].outputs[input->output].name
                                        : NULL;
}

static void print_binding(const Plan *plan, const Step *step, const g2c_uniform *leaf,
                          size_t element) {
    static const char *const filters[] = {"GLSL_NEAREST", "GLSL_LINEAR", "GLSL_MIPMAP"};
    static const char *const wraps[] = {"GLSL_REPEAT", "GLSL_CLAMP", "GLSL_MIRROR"};
    const char *source = source_of(plan, step->info, leaf->channel + element);
    if (!source)
        return;
    const g2c_input *input = &step->info->inputs[leaf->channel + element];
    const char *path = path_of(step, leaf, element);
    Sampling sampling = sampling_of(plan->p->project, input);
    bool suits =
        input->kind != G2C_INPUT_PASS ||
        leaf->shape ==
            (plan->steps[input->pass].info->kind == G2C_PASS_CUBE ? G2C_SHAPE_CUBE : G2C_SHAPE_2D);
    if (leaf->role == G2C_ROLE_CHANNEL && suits)
        put_line(plan->p, "run.bind(%s, %s, %s, %s);", path, source,
                 filters[is_integer_sampler(leaf) ? G2C_FILTER_NEAREST : sampling.filter],
                 wraps[leaf->shape == G2C_SHAPE_RECT ? G2C_WRAP_CLAMP : sampling.wrap]);
    /* ShaderToy gives no size for a cubemap file. */
    if (leaf->role == G2C_ROLE_CHANNEL_RESOLUTION && input->kind != G2C_INPUT_CUBEMAP)
        put_line(plan->p, "run.feed(%s, run.resolution_of(%s));", path, source);
    if (leaf->role == G2C_ROLE_CHANNEL_TIME && input->kind != G2C_INPUT_PASS)
        put_line(plan->p, "run.feed(%s, {{%s.time}});", path, source);
}

/* How many of the leaves, from the first, are those that feed_shadertoy() sets: all or none. */
static size_t shadertoy_leaves(const Step *step) {
    static const struct {
        const char *name;
        g2c_role role;
    } usual[] = {{"iResolution", G2C_ROLE_RESOLUTION},
                 {"iTime", G2C_ROLE_TIME},
                 {"iTimeDelta", G2C_ROLE_TIME_DELTA},
                 {"iFrameRate", G2C_ROLE_FRAME_RATE},
                 {"iFrame", G2C_ROLE_FRAME},
                 {"iMouse", G2C_ROLE_MOUSE},
                 {"iDate", G2C_ROLE_DATE}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (i == step->info->uniform_count || strcmp(step->paths[i], usual[i].name) != 0 ||
            step->info->uniforms[i].role != usual[i].role)
            return 0;
    return COUNT_OF(usual);
}

static void print_feed(const Plan *plan, const Step *step, const g2c_uniform *leaf) {
    Printer *p = plan->p;
    g2c_role role = leaf->role;
    if (role == G2C_ROLE_CHANNEL || role == G2C_ROLE_CHANNEL_RESOLUTION ||
        role == G2C_ROLE_CHANNEL_TIME) {
        for (size_t i = 0; i < leaf->count; i++)
            print_binding(plan, step, leaf, i);
    } else if (role == G2C_ROLE_USER && strncmp(leaf->name, "iCh", 3) == 0 &&
               strchr(leaf->name, '.') && ((const char *)step->info->defaults)[leaf->offset] == 1) {
        /* No initialiser can hold the default of iCh0.loaded, which stands beside a sampler. */
        put_line(p, "run.feed(%s, {{1}});", path_of(step, leaf, 0));
    } else if (role != G2C_ROLE_USER && role != G2C_ROLE_DEBUG_PIXEL &&
               role != G2C_ROLE_CUBE_FACE && !leaf->shape) {
        char *field = format_text(p->cx, "%s", role_name(role));
        if (strchr(field, '-'))
            *strchr(field, '-') = '_';
        put_line(p, "%srun.feed(%s, run.values.%s);",
                 role == G2C_ROLE_POINTER ? "if (run.values.has_pointer) " : "",
                 path_of(step, leaf, 0), field);
    }
}

static void print_faces(Printer *p, const Step *step) {
    put_line(p, "for (int face = 0; face < 6; face++) {");
    p->indent++;
    for (size_t i = 0; i < step->info->uniform_count; i++)
        if (step->info->uniforms[i].role == G2C_ROLE_CUBE_FACE)
            put_line(p, "%s = face;", path_of(step, &step->info->uniforms[i], 0));
    put_line(p, "run.draw_face(%slaunch, %s, %s, face);", step->qualifier, step->name,
             step->first_output);
    p->indent--;
    put_line(p, "}");
}

static void print_draws(Printer *p, const Step *step) {
    const char *start = format_text(p->cx, "%slaunch, %s", step->qualifier, step->name);
    const char *first = step->outputs[0].name;
    if (step->info->kind == G2C_PASS_IMAGE)
        put_line(p, "run.show(%s%s%s);", start, first ? ", " : "", first ? first : "");
    else if (first)
        put_line(p, "run.draw(%s, %s);", start, first);
    for (size_t i = 1; i < MOST_OUTPUTS && i < step->info->output_count; i++)
        if (step->outputs[i].name)
            put_line(p, "run.draw(%s, %s, %zu, %zu);", start, step->outputs[i].name, i,
                     step->info->output_count);
}

static void print_step(const Plan *plan, const Step *step) {
    Printer *p = plan->p;
    const g2c_pass *pass = step->info;
    p->blank_line = true;
    if (pass->kind != G2C_PASS_IMAGE && !step->first_output) {
        put_line(p, "// No pass reads %s.", step->name);
        return;
    }
    if (plan->count > 1)
        put_line(p, "run.begin(%s);", pass->kind == G2C_PASS_IMAGE ? "" : step->first_output);
    size_t usual = shadertoy_leaves(step);
    if (usual)
        put_line(p, "run.feed_shadertoy(%s);", step->name);
    for (size_t i = usual; i < pass->uniform_count; i++)
        print_feed(plan, step, &pass->uniforms[i]);
    if (pass->kind == G2C_PASS_CUBE)
        print_faces(p, step);
    else
        print_draws(p, step);
}

bool has_pipeline(const Context *cx, const Project *project) {
    return !cx->options->library && !cx->options->no_pipeline && project->passes.count &&
           project->passes.items[project->passes.count - 1].info.kind == G2C_PASS_IMAGE;
}

void use_pipeline(HeaderUses *uses) {
    static const char *const names[] = {
        "GLSL_HAS_LAUNCH", "GlslSampler", "GlslFormat", "GlslFilter",    "GlslWrap",
        "GlslCompare",     "target",      "vec4",       "detail::store", "detail::in_region"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        header_use_name(uses, names[i]);
}

void print_pipeline(Printer *p, const Printer *passes, size_t count) {
    Plan plan = make_plan(p, passes, count);
    p->blank_line = true;
    put_line(p, "#ifdef GLSL_PIPELINE_CUH");
    put_line(
        p,
        "// What a frame consists of. Pipeline has these members, and its render() calls draw().");
    put_line(p, "struct Passes {");
    p->indent++;
    print_members(&plan);
    p->blank_line = true;
    put_line(p, "template <class Run> void draw(Run &run) {");
    p->indent++;
    for (const Step *step = plan.steps; step < plan.steps + count; step++)
        print_sizes(p, step);
    for (const Step *step = plan.steps; step < plan.steps + count; step++)
        if (step->info->kind != G2C_PASS_SOUND)
            print_step(&plan, step);
    p->indent--;
    put_line(p, "}");
    p->indent--;
    put_line(p, "};");
    put_line(p, "using Pipeline = glsl::pipeline<Passes>;");
    put_line(p, "#endif");
}

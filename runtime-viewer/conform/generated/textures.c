/* Calls one texture function, against sampling.c. Places keep clear of texel borders, and gradients
 * follow the axes, so that every approximation that OpenGL allows has the same answer. */
#include "runtime-viewer/conform/generated/probe.h"
#include "runtime-viewer/conform/generated/sampling.h"

#include <math.h>
#include <string.h>

/* Texture units weigh texels and levels with eight bits. */
#define FILTER_TOLERANCE 0x1p-6

/* The input words. */
enum { P = 0, DPDX = 4, DPDY = 8, LOD = 12, BIAS, REFERENCE, INPUT_COUNT };

static const int offset[3] = {3, -2, 1};
static const int four_offsets[4][2] = {{1, 2}, {-3, 0}, {7, -8}, {0, -1}};

/* What a function does, as its name and types tell. */
typedef struct Lookup {
    const BuiltinOverload *overload;
    const GlslType *sampler;
    bool size, fetch, gather, projective, gradient, lod, offset, reference;
    bool last; /* it has the optional parameter: a bias, or the component to gather */
    unsigned component;
} Lookup;

static bool named(const Lookup *lookup, const char *part) {
    return strstr(lookup->overload->cuda_name, part) != NULL;
}

static Lookup describe(const BuiltinOverload *overload) {
    Lookup it = {.overload = overload, .sampler = &glsl_types[overload->parameters[0].type]};
    it.size = named(&it, "Size");
    it.fetch = named(&it, "Fetch");
    it.gather = named(&it, "Gather");
    it.projective = named(&it, "Proj");
    it.gradient = named(&it, "Grad");
    it.offset = named(&it, "Offset");
    it.lod = it.size || it.fetch ? it.sampler->shape != SHAPE_RECT
                                 : named(&it, "Lod") && !named(&it, "Query");
    it.reference = it.sampler->shadow && !it.size && !named(&it, "Query") &&
                   (it.gather || (it.sampler->shape == SHAPE_CUBE && it.sampler->layered));
    it.last = overload->parameter_count > 2 + it.reference + it.lod + 2 * it.gradient + it.offset;
    it.component = it.gather && it.last ? (unsigned)(overload - builtin_overloads) % 4 : 0;
    return it;
}

/* ---- GLSL ---- */

/* The next parameter's value, made from the float inputs at `word`. */
static void write_argument(FILE *out, const BuiltinParameter **parameter, unsigned word) {
    const GlslType *type = &glsl_types[(*parameter)++->type];
    fprintf(out, ", %s(", type->name);
    write_input(out, glsl_type_id(SCALAR_FLOAT, type->rows, 1), &word);
    fputc(')', out);
}

static void write_offset(FILE *out, const BuiltinParameter *parameter) {
    if (!parameter->array_length) {
        fprintf(out, ", %s(ivec3(%d, %d, %d))", glsl_types[parameter->type].name, offset[0],
                offset[1], offset[2]);
        return;
    }
    for (int i = 0; i < 4; i++)
        fprintf(out, "%sivec2(%d, %d)", i ? ", " : ", ivec2[](", four_offsets[i][0],
                four_offsets[i][1]);
    fputc(')', out);
}

static void write_arguments(FILE *out, const Lookup *it) {
    const BuiltinParameter *parameter = &it->overload->parameters[1];
    if (!it->size && it->overload->parameter_count > 1)
        fprintf(out, ", %s(p)", glsl_types[parameter++->type].name);
    if (it->reference)
        write_argument(out, &parameter, REFERENCE);
    if (it->lod)
        write_argument(out, &parameter, LOD);
    if (it->gradient) {
        write_argument(out, &parameter, DPDX);
        write_argument(out, &parameter, DPDY);
    }
    if (it->offset)
        write_offset(out, parameter++);
    if (it->last && it->gather)
        fprintf(out, ", %u", it->component);
    else if (it->last)
        write_argument(out, &parameter, BIAS);
}

static void write_probe(const Probe *probe, FILE *out) {
    const BuiltinOverload *overload = probe->overload;
    Lookup it = describe(overload);
    unsigned word = P;
    fputs("    vec4 p = ", out);
    write_input(out, glsl_type_named("vec4"), &word);
    for (int axis = 0; overload->derivative && axis < 2; axis++) {
        fprintf(out, " + corner.%c * ", "xy"[axis]);
        write_input(out, glsl_type_named("vec4"), &word);
    }
    fputs(";\n", out);
    /* A bias is tried in control flow that only whole quads can differ in. */
    if (overload->derivative && it.last)
        fputs("    if (word < 0) return;\n", out);
    fprintf(out, "    %s result = %s(the_%s", glsl_types[overload->result].name, overload->name,
            it.sampler->name);
    write_arguments(out, &it);
    fputs(");\n", out);
    write_puts(out, overload->result, "result");
}

/* ---- Inputs and results ---- */

typedef struct Trial {
    Lookup lookup;
    TestTexture texture;
    Sample *sample;
    double inputs[INPUT_COUNT];
    double results[4];
} Trial;

static void try_size(Trial *trial) {
    const TestTexture *texture = &trial->texture;
    unsigned level = sample_random(trial->sample, texture_level_count(&texture->info));
    trial->inputs[LOD] = level;
    for (unsigned axis = 0; axis < texture->axes; axis++)
        trial->results[axis] = test_size(texture, level, axis);
    if (texture->sampler->layered)
        trial->results[texture->axes] =
            texture->info.depth / (texture->sampler->shape == SHAPE_CUBE ? 6.0 : 1.0);
}

static void try_fetch(Trial *trial) {
    const TestTexture *texture = &trial->texture;
    unsigned level = sample_random(trial->sample, texture_level_count(&texture->info));
    int at[3] = {0};
    bool inside = true;
    trial->inputs[LOD] = level;
    for (unsigned i = 0; i < 3 && i < texture->axes + texture->sampler->layered; i++) {
        unsigned axis = i < texture->axes ? i : 2;
        int size = test_size(texture, level, axis);
        at[axis] = (int)sample_random(trial->sample, size);
        if (sample_random(trial->sample, 16) == 0) {
            at[axis] = at[axis] % 2 ? -1 : size;
            inside = false;
        }
        trial->inputs[P + i] =
            at[axis] - (trial->lookup.offset && i < texture->axes ? offset[i] : 0);
    }
    for (unsigned channel = 0; channel < 4; channel++)
        trial->results[channel] = inside ? test_texel(texture, level, at, channel) : 0;
}

/* Puts a point or a step, in normalised coordinates, into the form that the function takes. */
static void set_coordinates(Trial *trial, int word, const double value[3], int face) {
    const TestTexture *texture = &trial->texture;
    double *to = &trial->inputs[word], point = word == P;
    if (texture->sampler->shape == SHAPE_CUBE) {
        cube_direction(face, 3 * (2 * value[0] - point), 3 * (2 * value[1] - point), 3 * point, to);
        return;
    }
    for (unsigned axis = 0; axis < texture->axes; axis++)
        to[axis] =
            value[axis] * (texture->sampler->shape == SHAPE_RECT ? test_size(texture, 0, axis) : 1);
}

static TestPlace pick_place(Trial *trial) {
    static const int copies[8] = {0, 0, 0, 0, 1, 2, -1, -2}; /* of the texture, to try wrapping */
    const GlslType *sampler = trial->texture.sampler;
    bool cube = sampler->shape == SHAPE_CUBE;
    TestPlace place = {.slice = cube ? (int)sample_random(trial->sample, 6) : 0,
                       .reference = (2 * sample_random(trial->sample, 256) + 1) / 512.0};
    for (unsigned axis = 0; axis < trial->texture.axes; axis++) {
        place.at[axis] = (2 * sample_random(trial->sample, 32) + 1) / 64.0;
        place.at[axis] += cube ? 0 : copies[sample_random(trial->sample, 8)];
        place.offset[axis] = trial->lookup.offset ? offset[axis] : 0;
    }
    set_coordinates(trial, P, place.at, place.slice);
    unsigned used = cube ? 3 : trial->texture.axes;
    if (sampler->layered) {
        double layer = sample_random(trial->sample, 10) / 2.0 - 1.25;
        trial->inputs[P + used++] = layer;
        place.slice += (int)fmax(0, fmin(round(layer), 2)) * (cube ? 6 : 1);
    }
    if (sampler->shadow)
        trial
            ->inputs[trial->lookup.reference || used == 4 ? REFERENCE : P + (used < 2 ? 2 : used)] =
            place.reference;
    return place;
}

/* One step is 2^lod texels long, and the other shorter. */
static void set_gradients(Trial *trial, double lod, int face) {
    const TestTexture *texture = &trial->texture;
    unsigned axis = sample_random(trial->sample, texture->axes),
             longer = sample_random(trial->sample, 2);
    for (unsigned i = 0; i < 2; i++, axis = (axis + 1) % texture->axes) {
        double step[3] = {0};
        step[axis] = exp2(lod) / test_size(texture, 0, axis) * (i == longer ? -1 : 0.5);
        set_coordinates(trial, i ? DPDY : DPDX, step, face);
    }
}

/* Explicit gradients are of the coordinates after the division. */
static void project(Trial *trial) {
    double q = sample_random(trial->sample, 2) ? 4 : -0.5;
    for (int word = P; word < (trial->lookup.gradient ? DPDX : LOD); word++)
        trial->inputs[word] *= q;
    trial->inputs[P + glsl_types[trial->lookup.overload->parameters[1].type].rows - 1] = q;
}

static void try_gather(Trial *trial) {
    TestPlace place = pick_place(trial);
    bool separate = named(&trial->lookup, "Offsets");
    for (int i = 0; i < 4; i++) {
        if (separate)
            memcpy(place.offset, four_offsets[i], sizeof four_offsets[i]);
        trial->results[i] = test_gather(&trial->texture, &place, !separate && (i == 1 || i == 2),
                                        !separate && i < 2, trial->lookup.component);
    }
}

static void try_sample(Trial *trial) {
    static const double lods[] = {-1, 0, 0.25, 0.75, 1, 1.25, 2, 2.75, 4};
    const Lookup *lookup = &trial->lookup;
    TestPlace place = pick_place(trial);
    double lod = lods[sample_random(trial->sample, sizeof lods / sizeof *lods)];
    trial->inputs[LOD] = lod;
    trial->inputs[BIAS] = lookup->last ? sample_random(trial->sample, 3) * 1.5 - 0.5 : 0;
    set_gradients(trial, lod - trial->inputs[BIAS], place.slice % 6);
    if (lookup->projective)
        project(trial);
    for (unsigned channel = 0; channel < 4; channel++)
        trial->results[channel] =
            test_sample(&trial->texture, &place, lod, lookup->sampler->shadow ? 0 : channel);
    if (lookup->sampler->shadow)
        trial->results[3] = 1;
    if (named(lookup, "Query")) {
        trial->results[0] = test_level(&trial->texture, lod);
        trial->results[1] = lod;
    }
}

static void prepare(const Probe *probe, Sample *sample) {
    Trial trial = {.lookup = describe(probe->overload), .sample = sample};
    trial.texture = test_texture(trial.lookup.sampler, sample->round);
    if (named(&trial.lookup, "Levels"))
        trial.results[0] = texture_level_count(&trial.texture.info);
    else if (trial.lookup.size)
        try_size(&trial);
    else if (trial.lookup.fetch)
        try_fetch(&trial);
    else if (trial.lookup.gather)
        try_gather(&trial);
    else
        try_sample(&trial);
    for (size_t i = 0; i < INPUT_COUNT; i++)
        sample_add_input(sample, SCALAR_FLOAT, trial.inputs[i]);
    const GlslType *type = &glsl_types[probe->overload->result];
    double tolerance = trial.lookup.fetch || trial.lookup.gather ? 0x1p-23 : FILTER_TOLERANCE;
    for (size_t i = 0; i < type->rows; i++)
        sample_expect(sample, type->scalar, trial.results[i],
                      type->scalar == SCALAR_FLOAT ? tolerance : 0);
}

const ProbeKind texture_probe = {9, write_probe, prepare};

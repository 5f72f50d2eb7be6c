/* Writes each texture function as a call into cuda/texture.cuh, going by its parameters' names. */
#include "compat-header/generate/expand.h"
#include "compat-header/generate/wrappers.h"

/* Where a function with an implicit level gets it from. */
typedef enum Variant { UNIFORM, DIVERGENT, FLAT } Variant;

typedef struct Lookup {
    const Overload *overload;
    const GlslType *sampler;
    Variant variant;
    const char *kind, *content; /* the template arguments */
} Lookup;

static bool has(const Lookup *lookup, const char *parameter) {
    return overload_parameter(lookup->overload, parameter) != NULL;
}

static bool named(const Lookup *lookup, const char *part) {
    return strstr(lookup->overload->entry.name, part) != NULL;
}

static const char *component(const Lookup *lookup, const char *parameter, unsigned index) {
    return parameter_component(lookup->overload, parameter, index);
}

static const char *kind_of(const GlslType *sampler) {
    if (sampler->shape == SHAPE_CUBE)
        return sampler->layered ? "detail::CUBE | detail::LAYERS" : "detail::CUBE";
    if (sampler->shape == SHAPE_3D)
        return "detail::VOLUME";
    return sampler->layered ? "detail::LAYERS" : "detail::PLANE";
}

static const char *content_of(const GlslType *sampler) {
    if (sampler->shadow)
        return "detail::SHADOW";
    return sampler->scalar == SCALAR_FLOAT ? "detail::COLOR" : "detail::INTEGER";
}

/* A gradient's or an offset's components, padded to three. */
static const char *padded(const Lookup *lookup, const char *parameter) {
    const char *parts[] = {"0", "0", "0"};
    for (unsigned i = 0; has(lookup, parameter) && i < sampler_axes(lookup->sampler); i++)
        parts[i] = component(lookup, parameter, i);
    return format("{%s, %s, %s}", parts[0], parts[1], parts[2]);
}

static const char *coordinate(const Lookup *lookup, unsigned index) {
    const char *value = component(lookup, "P", index);
    unsigned last = glsl_types[overload_parameter(lookup->overload, "P")->type].rows - 1;
    if (named(lookup, "Proj"))
        value = format("div(%s, %s)", value, component(lookup, "P", last));
    if (lookup->sampler->shape == SHAPE_RECT && index < 2)
        value = format("div(%s, float(sampler.%s))", value, index ? "height" : "width");
    return value;
}

static const char *place(const Lookup *lookup) {
    const GlslType *sampler = lookup->sampler;
    const char *parts[] = {"0", "0.5f", "0", "0", "0"};
    unsigned axes = sampler_axes(sampler), used = axes + sampler->layered;
    bool query = named(lookup, "Query");
    for (unsigned i = 0; i < axes; i++)
        parts[i] = coordinate(lookup, i);
    if (sampler->layered && !query)
        parts[3] = coordinate(lookup, axes);
    if (sampler->shadow && !query)
        parts[4] = has(lookup, "reference") ? "reference" : coordinate(lookup, used < 2 ? 2 : used);
    return format("{%s, %s, %s, %s, %s}", parts[0], parts[1], parts[2], parts[3], parts[4]);
}

static const char *level(const Lookup *lookup) {
    if (has(lookup, "lod"))
        return "lod";
    if (has(lookup, "dPdx"))
        return format("detail::level_of_slopes<%s>(sampler, p, {%s, %s})", lookup->kind,
                      padded(lookup, "dPdx"), padded(lookup, "dPdy"));
    if (!lookup->overload->entry.derivative || lookup->variant == FLAT)
        return has(lookup, "bias") ? "bias" : "0";
    return format("detail::%s<%s, %s)%s",
                  named(lookup, "Query") ? "level_of_quad" : "implicit_level", lookup->kind,
                  lookup->variant == DIVERGENT ? "detail::DIVERGENT>(sampler, p, call"
                                               : "0>(sampler, p",
                  has(lookup, "bias") ? " + bias" : "");
}

static const char *call(const Lookup *lookup, const char *function, const char *arguments) {
    return format("detail::%s<%s, %s>(sampler, %s)", function, lookup->kind, lookup->content,
                  arguments);
}

static const char *fetch(const Lookup *lookup) {
    const char *parts[] = {"0", "0", "0"};
    unsigned axes = sampler_axes(lookup->sampler);
    for (unsigned i = 0; i < axes; i++) {
        parts[i] = component(lookup, "P", i);
        if (has(lookup, "offset"))
            parts[i] = format("add(%s, %s)", parts[i], component(lookup, "offset", i));
    }
    if (lookup->sampler->layered)
        parts[2] = component(lookup, "P", axes);
    return call(lookup, "fetch",
                format("%s, %s, %s, %s", parts[0], parts[1], parts[2], level(lookup)));
}

static const char *gather(const Lookup *lookup) {
    const char *which = has(lookup, "component") ? "component" : "0";
    if (!has(lookup, "offsets"))
        return call(lookup, "gather_square", format("p, %s, %s", which, padded(lookup, "offset")));
    const char *offsets = "";
    for (int i = 0; i < 4; i++)
        offsets = format("%s%s{offsets[%d].x, offsets[%d].y, 0}", offsets, i ? ", " : "", i, i);
    return call(lookup, "gather", format("p, %s, {%s}", which, offsets));
}

static const char *texels(const Lookup *lookup) {
    if (named(lookup, "Fetch"))
        return fetch(lookup);
    if (named(lookup, "Gather"))
        return gather(lookup);
    if (has(lookup, "offset"))
        return call(lookup, "sample_shifted", format("p, lod, %s", padded(lookup, "offset")));
    return call(lookup, "sample", "p, lod");
}

static const char *size(const Lookup *lookup) {
    const GlslType *sampler = lookup->sampler;
    const char *lod = level(lookup), *sizes = format("detail::level_size(sampler.width, %s)", lod);
    if (sampler->shape != SHAPE_1D)
        sizes = format("%s, detail::level_size(sampler.height, %s)", sizes, lod);
    if (sampler->shape == SHAPE_3D)
        sizes = format("%s, detail::level_size(sampler.depth, %s)", sizes, lod);
    if (sampler->layered)
        sizes = format("%s, sampler.depth", sizes);
    return sampler->shape == SHAPE_1D && !sampler->layered ? sizes : format("{%s}", sizes);
}

static const char *result(const Lookup *lookup) {
    const GlslType *type = &glsl_types[lookup->overload->entry.result];
    if (named(lookup, "Size"))
        return size(lookup);
    if (named(lookup, "QueryLevels"))
        return "sampler.levels";
    if (named(lookup, "QueryLod"))
        return "detail::describe_level(sampler, lod)";
    if (type->scalar != SCALAR_FLOAT)
        return format("detail::bit_cast<%s>(%s)", type->name, texels(lookup));
    if (named(lookup, "shadow"))
        return format("detail::grey(%s)", texels(lookup));
    return format("%s%s", texels(lookup), type->rows == 1 ? ".x" : "");
}

static void write_function(FILE *out, const Overload *overload, Variant variant) {
    const GlslType *sampler = &glsl_types[overload->entry.parameters[0].type];
    Lookup lookup = {overload, sampler, variant, kind_of(sampler), content_of(sampler)};
    fputs("\ntemplate <class = void>\n", out);
    write_declaration(out, overload);
    fputs(variant == DIVERGENT ? ", detail::site call = GLSL_HERE) {\n" : ") {\n", out);
    if (has(&lookup, "P") && !named(&lookup, "Fetch")) {
        bool unused = named(&lookup, "Query") && variant == FLAT;
        fprintf(out, "    %sdetail::place p = %s;\n", unused ? "[[maybe_unused]] " : "",
                place(&lookup));
        if (!has(&lookup, "lod") && !named(&lookup, "Gather"))
            fprintf(out, "    float lod = %s;\n", level(&lookup));
    }
    fprintf(out, "    return %s;\n}\n", result(&lookup));
}

static void write_variant(FILE *out, Overloads overloads, Variant variant) {
    for (const Overload *it = overloads.items; it < overloads.items + overloads.count; it++)
        if (it->row->kind == ROW_TEXTURE && (variant == UNIFORM || it->entry.derivative))
            write_function(out, it, variant);
}

void write_textures(FILE *out, Overloads overloads) {
    for (size_t i = 0; i < glsl_type_count; i++)
        if (glsl_types[i].shape)
            fprintf(out, "struct %s : GlslSampler {};\n", glsl_types[i].name);
    write_variant(out, overloads, UNIFORM);
    fputs("\n/* For control flow that differs between pixels. */\nnamespace divergent {", out);
    write_variant(out, overloads, DIVERGENT);
    fputs("} // namespace divergent\n", out);
    fputs("\n/* For textures without mipmaps: these need no quad. */\nnamespace flat {", out);
    write_variant(out, overloads, FLAT);
    fputs("} // namespace flat\n", out);
}

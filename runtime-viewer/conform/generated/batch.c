/* Lists the generated suite's probes, and writes their shaders. */
#include "runtime-viewer/conform/generated/batch.h"

#include <string.h>

/* A batch is limited by its compile time, and by the 16 samplers that OpenGL promises. */
enum { BATCH_PROBES = 120, BATCH_SWIZZLE_PROBES = 9 };
enum {
    MATHS,
    INTERPOLATION,
    FIRST_TEXTURES,
    RETIRED = FIRST_TEXTURES + SHAPE_RECT + 1,
    SWIZZLES,
    GROUP_COUNT
};

static const char *const extension_names[] = {
#define EXTENSION(name, es_since, desktop_since) #name,
#include "compat-header/extensions.def"
#undef EXTENSION
};

static const uint64_t desktop_extensions = 0
#define EXTENSION(name, es_since, desktop_since)                                                   \
    | (uint64_t)((desktop_since) != 9999) << EXTENSION_##name
#include "compat-header/extensions.def"
#undef EXTENSION
    ;

static const char prologue[] =
    "uniform int probe;\n"
    "out vec4 color;\n"
    "int first_input, word, next_word;\n"
    "vec2 corner;\n"
    "uint kept;\n"
    "uint to_uint(int n) { return data[first_input + n / 4][n % 4]; }\n"
    "int to_int(int n) { return int(to_uint(n)); }\n"
    "bool to_bool(int n) { return to_uint(n) != 0u; }\n"
    "float to_float(int n) { return uintBitsToFloat(to_uint(n)); }\n"
    "void put(uint x) { kept = next_word++ == word ? x : kept; }\n"
    "void put(int x) { put(uint(x)); }\n"
    "void put(bool x) { put(uint(x)); }\n"
    "void put(float x) { put(floatBitsToUint(x)); }\n"
    "#if __VERSION__ >= 400\n"
    "double to_double(int n) { return packDouble2x32(uvec2(to_uint(n), to_uint(n + 1))); }\n"
    "void put(double x) { put(unpackDouble2x32(x).x); put(unpackDouble2x32(x).y); }\n"
    "#endif\n"
    "uint digits(uint v) { return v; }\n"
    "uint digits(uvec2 v) { return v.x | v.y << 4; }\n"
    "uint digits(uvec3 v) { return v.x | v.y << 4 | v.z << 8; }\n"
    "uint digits(uvec4 v) { return v.x | v.y << 4 | v.z << 8 | v.w << 12; }\n";

static int group_of(const BuiltinOverload *overload) {
    if (!overload)
        return SWIZZLES;
    GlslShape shape = glsl_types[overload->parameters[0].type].shape;
    if (!shape)
        return strstr(overload->name, "interpolateAt") ? INTERPOLATION : MATHS;
    bool renamed = strcmp(overload->name, overload->cuda_name) != 0;
    return renamed || strstr(overload->name, "shadow") ? RETIRED : FIRST_TEXTURES + (int)shape;
}

static Probe overload_probe(const BuiltinOverload *overload) {
    Probe probe = {.kind = group_of(overload) < FIRST_TEXTURES ? &maths_probe : &texture_probe,
                   .overload = overload};
    char *end = stpcpy(probe.name, overload->name);
    for (size_t i = 0; i < overload->parameter_count; i++)
        end = stpcpy(stpcpy(end, i ? ", " : "("), glsl_types[overload->parameters[i].type].name);
    stpcpy(end, ")");
    return probe;
}

/* The shaders are desktop GLSL. What only ES has is another name for what they do try. */
static bool on_desktop(const BuiltinOverload *overload) {
    return overload->desktop_since != 9999 || overload->extensions & desktop_extensions;
}

Probe *list_probes(const char *only, size_t *count, Error *error) {
    static const char *const letter_sets[] = {"xyzw", "rgba", "stpq"};
    Probe *probes = new_zeroed(builtin_overload_count + 3 * glsl_type_count, sizeof *probes, error);
    *count = 0;
    for (int group = 0; probes && group < GROUP_COUNT; group++)
        for (size_t i = 0; i < builtin_overload_count; i++)
            if (group_of(&builtin_overloads[i]) == group && on_desktop(&builtin_overloads[i])) {
                probes[*count] = overload_probe(&builtin_overloads[i]);
                *count += strstr(probes[*count].name, only) != NULL;
            }
    for (size_t id = 0; probes && id < glsl_type_count; id++)
        for (size_t set = 0; glsl_types[id].rows > 1 && glsl_types[id].columns == 1 && set < 3;
             set++) {
            Probe *probe = &probes[*count];
            *probe = (Probe){.kind = &swizzle_probe, .vector = id, .letters = letter_sets[set]};
            snprintf(probe->name, sizeof probe->name, "swizzles of %s.%.*s", glsl_types[id].name,
                     glsl_types[id].rows, probe->letters);
            *count += strstr(probe->name, only) != NULL;
        }
    return probes;
}

size_t batch_length(const Probe *probes, size_t count) {
    size_t length = 1, limit = probes->overload ? BATCH_PROBES : BATCH_SWIZZLE_PROBES;
    while (length < count && length < limit &&
           group_of(probes[length].overload) == group_of(probes->overload))
        length++;
    return length;
}

static void write_declarations(FILE *out, const Probe *probes, size_t count) {
    bool used[UINT8_MAX + 1] = {false};
    uint64_t extensions = UINT64_C(1) << EXTENSION_ARB_shader_bit_encoding;
    for (size_t i = 0; i < count && probes[i].overload; i++) {
        used[probes[i].overload->parameters[0].type] = true;
        extensions |= probes[i].overload->extensions & desktop_extensions;
    }
    if (group_of(probes->overload) == RETIRED) {
        extensions |= UINT64_C(1) << EXTENSION_ARB_texture_cube_map_array |
                      UINT64_C(1) << EXTENSION_ARB_texture_rectangle;
        fputs("#version 130\n", out);
        for (size_t i = 0; i < EXTENSION_COUNT; i++)
            if (extensions >> i & 1)
                fprintf(out, "#extension GL_%s : enable\n", extension_names[i]);
    } else {
        fputs("#version 450\n", out);
    }
    for (size_t id = 0; id < glsl_type_count; id++)
        if (used[id] && glsl_types[id].shape)
            fprintf(out, "uniform %s the_%s;\n", glsl_types[id].name, glsl_types[id].name);
    fprintf(out, "uniform uvec4 data[%d];\n", SAMPLES_PER_ROUND * INPUT_WORDS / 4);
}

void write_batch(FILE *out, const Probe *probes, size_t count) {
    write_declarations(out, probes, count);
    fputs(prologue, out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "void probe%zu() {\n", i);
        probes[i].kind->write(&probes[i], out);
        fputs("}\n", out);
    }
    fprintf(out,
            "void main() {\n"
            "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
            "    first_input = (at.x >> 1) * %d;\n"
            "    word = at.y >> 1;\n"
            "    corner = vec2(at & 1);\n"
            "    next_word = 0;\n"
            "    kept = 0u;\n",
            INPUT_WORDS / 4);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "    if (probe == %zu) probe%zu();\n", i, i);
    fputs("    color = vec4(kept & 0xffffu, kept >> 16, 0, 1);\n}\n", out);
}

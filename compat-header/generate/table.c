/* Reads builtins.def. */
#include "compat-header/generate/table.h"

#include "compat-header/generate/expand.h"

/* clang-format off */
#define EXT(name) (UINT64_C(1) << EXTENSION_##name)
/* Parentheses carry the commas through other macros. */
#define BRACED(...) {__VA_ARGS__}
#define SINCE(es, desktop, extensions) (es, NEVER, desktop, extensions)
#define ES100_AND(desktop, extensions) (100, 100, desktop, extensions)
#define ONLY(extensions) SINCE(NEVER, NEVER, extensions)

#define EXACT {0, 0, 0, false}
#define ULPS(ulps) {ulps, 0, 0, false}
#define ABSOLUTE(error) {0, 0, error, false}
#define EITHER(ulps, error) {ulps, 0, error, false}
#define GROWING(ulps, ulps_per_x, error) {ulps, ulps_per_x, error, false}
#define INHERITED(ulps) {ulps, 0, 0, true}

#define SECTION(title) {.kind = ROW_SECTION, .signature = (title)},
#define EACH(signature, loops, versions, bound) {ROW_EACH, signature, loops, BRACED versions, bound, NULL},
#define WHOLE(signature, loops, versions, bound) {ROW_WHOLE, signature, loops, BRACED versions, bound, NULL},
#define DERIVATIVE(signature, versions) {ROW_DERIVATIVE, signature, "", BRACED versions, EXACT, NULL},
#define TEXTURE(signature, loops, versions) {ROW_TEXTURE, signature, loops, BRACED versions, EXACT, NULL},
#define RETIRED(signature, loops, versions, name) {ROW_RETIRED, signature, loops, BRACED versions, EXACT, name},
/* clang-format on */

const Row table_rows[] = {
#include "compat-header/builtins.def"
};
const size_t table_row_count = sizeof table_rows / sizeof *table_rows;

const BuiltinParameter *overload_parameter(const Overload *overload, const char *name) {
    for (size_t i = 0; i < overload->entry.parameter_count; i++)
        if (same(overload->parameter_names[i], name))
            return &overload->entry.parameters[i];
    return NULL;
}

static GlslTypeId parse_type(const char *text) {
    const char *name = format("%.*s", (int)word_length(text), text);
    GlslTypeId id = glsl_type_named(name);
    if (!id && !same(name, "void"))
        fail("unknown type in builtins.def: %s", text);
    return id;
}

/* Such as "out vec2 whole" or "const ivec2[4] offsets". */
static void add_parameter(Overload *overload, const char *text) {
    Strings words = split(text, ' ');
    const char *type = words.items[words.count - 2], *name = words.items[words.count - 1];
    const char *brackets = strchr(type, '[');
    size_t index = overload->entry.parameter_count++;
    overload->parameter_names[index] = format("%.*s", (int)word_length(name), name);
    overload->entry.parameters[index] = (BuiltinParameter){
        .type = parse_type(type),
        .array_length = brackets ? brackets[1] - '0' : 0,
        .out = same(words.items[0], "out"),
        .constant = same(words.items[0], "const"),
    };
}

static bool uses_doubles(const BuiltinOverload *entry) {
    return glsl_types[entry->result].scalar == SCALAR_DOUBLE ||
           glsl_types[entry->parameters[0].type].scalar == SCALAR_DOUBLE;
}

static bool has_implicit_level(const Overload *overload) {
    const BuiltinOverload *entry = &overload->entry;
    GlslShape shape = glsl_types[entry->parameters[0].type].shape;
    return shape != SHAPE_NONE && shape != SHAPE_RECT && overload_parameter(overload, "P") &&
           !overload_parameter(overload, "lod") && !overload_parameter(overload, "dPdx") &&
           !strstr(entry->name, "Gather");
}

static void finish(Overloads *all, Overload overload) {
    static const Versions doubles = {NEVER, NEVER, 400, EXT(ARB_gpu_shader_fp64)};
    BuiltinOverload *entry = &overload.entry;
    const Versions *versions = uses_doubles(entry) ? &doubles : &overload.row->versions;
    entry->es_since = versions->es_since;
    entry->es_until = versions->es_until;
    entry->desktop_since = versions->desktop_since;
    entry->desktop_until = NEVER;
    entry->extensions = versions->extensions;
    entry->derivative = overload.row->kind == ROW_DERIVATIVE || has_implicit_level(&overload);
    APPEND(*all, overload);
}

static void copy_name(char *to, size_t room, const char *name) {
    if (strlen(name) >= room)
        fail("BuiltinOverload has no room for the name %s", name);
    memcpy(to, name, strlen(name) + 1);
}

static void add_signature(Overloads *all, const Row *row, const char *signature) {
    Strings halves = split(signature, '(');
    const char *name = strchr(halves.items[0], ' ') + 1;
    const char *cuda_name = same(name, "not") ? "not_" : name;
    Overload overload = {.row = row,
                         .entry = {.result = parse_type(signature), .bound = row->bound}};
    copy_name(overload.entry.name, sizeof overload.entry.name, name);
    copy_name(overload.entry.cuda_name, sizeof overload.entry.cuda_name,
              row->modern_name ? row->modern_name : cuda_name);
    Strings parameters = split(halves.items[1], ',');
    for (size_t i = 0; i < parameters.count; i++) {
        bool optional = parameters.items[i][0] == '[';
        if (optional)
            finish(all, overload);
        add_parameter(&overload, parameters.items[i] + optional);
    }
    finish(all, overload);
}

Overloads table_overloads(void) {
    Overloads all = {0};
    for (const Row *row = table_rows; row < table_rows + table_row_count; row++) {
        if (row->kind == ROW_SECTION)
            continue;
        Strings signatures = expand(row->signature, row->loops);
        for (size_t i = 0; i < signatures.count; i++)
            add_signature(&all, row, signatures.items[i]);
    }
    return all;
}

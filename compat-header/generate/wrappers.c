/* Writes the swizzles, and the built-ins that work component by component. */
#include "compat-header/generate/wrappers.h"

static bool has_repeats(const char *letters) {
    for (; *letters; letters++)
        if (strchr(letters + 1, *letters))
            return true;
    return false;
}

/* `name` is in any letter set; `members` is the same in x, y, z and w. */
static void write_swizzle(FILE *out, const char *name, const char *members) {
    size_t count = strlen(name);
    fprintf(out, "    GLSL_CONSTEXPR tvec%zu<T> %s() const { return {", count, name);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%c", i ? ", " : "", members[i]);
    fputs("}; }\n", out);
    if (has_repeats(name))
        return;
    fprintf(out, "    GLSL_CONSTEXPR tvec%zu<T> set_%s(tvec%zu<T> v) { return {", count, name,
            count);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%c = v.%c", i ? ", " : "", members[i], "xyzw"[i]);
    fputs("}; }\n", out);
}

void write_swizzles(FILE *out, unsigned size) {
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    for (size_t set = 0; set < 3; set++)
        for (unsigned length = 2, total = size * size; length <= 4; length++, total *= size)
            for (unsigned number = 0; number < total; number++) {
                char name[5] = "", members[5] = "";
                for (unsigned i = length, rest = number; i--; rest /= size) {
                    name[i] = sets[set][rest % size];
                    members[i] = sets[0][rest % size];
                }
                write_swizzle(out, name, members);
            }
}

void write_declaration(FILE *out, const Overload *overload) {
    const BuiltinOverload *entry = &overload->entry;
    fprintf(out, "GLSL_INLINE %s %s(", glsl_types[entry->result].name, entry->cuda_name);
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const BuiltinParameter *parameter = &entry->parameters[i];
        const GlslType *type = &glsl_types[parameter->type];
        fputs(i ? ", " : "", out);
        if (parameter->array_length)
            fprintf(out, "array<%s, %d> ", type->name, parameter->array_length);
        else if (type->shape)
            fprintf(out, "const %s &", type->name);
        else
            fprintf(out, "%s %s", type->name, parameter->out ? "&" : "");
        fputs(overload->parameter_names[i], out);
    }
}

const char *parameter_component(const Overload *overload, const char *name, unsigned index) {
    bool scalar = glsl_types[overload_parameter(overload, name)->type].rows == 1;
    return scalar ? name : format("%s.%c", name, "xyzw"[index]);
}

static void write_scalar_call(FILE *out, const Overload *overload, unsigned component) {
    fprintf(out, "%s(", overload->entry.cuda_name);
    for (size_t i = 0; i < overload->entry.parameter_count; i++)
        fprintf(out, "%s%s", i ? ", " : "",
                parameter_component(overload, overload->parameter_names[i], component));
    fputc(')', out);
}

static void write_lifted(FILE *out, const Overload *overload, unsigned size) {
    bool returns = overload->entry.result != 0;
    write_declaration(out, overload);
    fputs(returns ? ") { return {" : ") { ", out);
    for (unsigned i = 0; i < size; i++) {
        fputs(i == 0 ? "" : returns ? ", " : "; ", out);
        write_scalar_call(out, overload, i);
    }
    fputs(returns ? "}; }\n" : "; }\n", out);
}

void write_componentwise(FILE *out, Overloads overloads) {
    for (const Overload *it = overloads.items; it < overloads.items + overloads.count; it++) {
        const BuiltinOverload *entry = &it->entry;
        unsigned size = glsl_types[entry->result ? entry->result : entry->parameters[0].type].rows;
        if (it->row->kind == ROW_EACH && size > 1)
            write_lifted(out, it, size);
    }
}

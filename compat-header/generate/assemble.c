/* Puts the text of glsl_compat.cuh together. */
#include "compat-header/generate/assemble.h"

#include "compat-header/generate/expand.h"
#include "compat-header/generate/wrappers.h"

enum { LINE_WIDTH = 100 };

typedef struct Assembly {
    FILE *out;
    const char *directory;
    Overloads overloads;
} Assembly;

static const char *read_source(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t room = 0;
    if (!file || getdelim(&text, &room, '\0', file) < 0)
        fail("cannot read %s", path);
    fclose(file);
    return text;
}

static const char *take_line(const char **text) {
    const char *start = *text, *end = strchrnul(start, '\n');
    *text = end + (*end != '\0');
    return format("%.*s", (int)(end - start), start);
}

static void include(const Assembly *assembly, const char *name);

static void generate(const Assembly *assembly, const char *what) {
    if (starts_with(what, "swizzles "))
        write_swizzles(assembly->out, what[strlen("swizzles ")] - '0');
    else if (same(what, "componentwise"))
        write_componentwise(assembly->out, assembly->overloads);
    else if (same(what, "textures"))
        write_textures(assembly->out, assembly->overloads);
    else
        fail("cannot generate %s", what);
}

static void assemble(const Assembly *assembly, const char *text) {
    while (*text) {
        const char *line = take_line(&text);
        if (starts_with(line, "#ifndef GLSL_") && starts_with(text, "#include \"compat-header/")) {
            /* What a C header needs stands before it already. */
            text = strstr(text, "#endif\n\n") + strlen("#endif\n\n");
        } else if (starts_with(line, "#include \"")) {
            include(assembly, split(line, '"').items[1]);
        } else if (starts_with(line, "#pragma generate ")) {
            generate(assembly, line + strlen("#pragma generate "));
        } else if (starts_with(line, "#when ")) {
            Strings words = split(line, ' ');
            if (!same(words.items[1], words.items[2]))
                take_line(&text);
        } else if (starts_with(line, "#for ")) {
            const char *end = strstr(text, "#end\n");
            if (!end)
                fail("no #end after %s", line);
            Strings copies =
                expand(format("%.*s", (int)(end - text), text), line + strlen("#for "));
            for (size_t i = 0; i < copies.count; i++)
                assemble(assembly, copies.items[i]);
            text = end + strlen("#end\n");
        } else if (!starts_with(line, "/* clang-format ")) {
            fprintf(assembly->out, "%s\n", line);
        }
    }
}

static void include(const Assembly *assembly, const char *name) {
    assemble(assembly, read_source(format("%s/%s", assembly->directory, name)));
}

/* Breaks a line that stamping made too long after its last fitting comma. */
static void write_folded(FILE *out, const char *line, int indent) {
    int margin = (int)strspn(line, " ") + indent + 8;
    while (indent + strlen(line) > LINE_WIDTH) {
        const char *cut = line + LINE_WIDTH - indent - 1;
        while (cut > line && !starts_with(cut, ", "))
            cut--;
        if (cut == line)
            break;
        fprintf(out, "%*s%.*s,\n", indent, "", (int)(cut - line), line);
        line = cut + 2;
        indent = margin;
    }
    fprintf(out, "%*s%s\n", indent, "", line);
}

/* A function stays on one line only if it fits there and has one statement. */
static void write_line(FILE *out, const char *line) {
    const char *body = starts_with(line, "GLSL_") ? strstr(line, ") { ") : NULL;
    Strings statements = split(body ? body + strlen(") { ") : "", ';');
    if (!body || (strlen(line) <= LINE_WIDTH && statements.count <= 2)) {
        write_folded(out, line, 0);
        return;
    }
    write_folded(out, format("%.*s) {", (int)(body - line), line), 0);
    for (size_t i = 0; i + 1 < statements.count; i++)
        write_folded(out, format("%s;", statements.items[i]), 4);
    fputs("}\n", out);
}

char *assemble_header(const char *directory, const char *name, Overloads overloads) {
    char *raw, *text;
    size_t size;
    Assembly assembly = {open_memstream(&raw, &size), directory, overloads};
    include(&assembly, name);
    fclose(assembly.out);

    FILE *out = open_memstream(&text, &size);
    for (const char *rest = raw; *rest;)
        write_line(out, take_line(&rest));
    fclose(out);
    return text;
}

/* Makes glsl_compat.cuh, the C tables of built-ins and of pieces, or the manual's page. */
#include "compat-header/generate/assemble.h"
#include "compat-header/generate/manual.h"
#include "compat-header/generate/split.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_overloads(const void *left, const void *right) {
    const Overload *a = left, *b = right;
    int order = strcmp(a->entry.name, b->entry.name);
    for (size_t i = 0; !order && i < BUILTIN_MAX_PARAMETERS; i++)
        order = a->entry.parameters[i].type - b->entry.parameters[i].type;
    return order;
}

static void write_overload(const BuiltinOverload *it) {
    bool samples = glsl_types[it->parameters[0].type].shape != SHAPE_NONE;
    printf("{\"%s\", \"%s\", BUILTIN_%s, %d, %d, {", it->name, it->cuda_name,
           samples ? "SAMPLING" : it->name, it->result, it->parameter_count);
    for (const BuiltinParameter *p = it->parameters; p < it->parameters + it->parameter_count; p++)
        printf("{%d, %d, %d, %d}, ", p->type, p->array_length, p->out, p->constant);
    printf("}, %d, %d, %d, %d, %#" PRIx64 ", %d, {%a, %a, %a, %d}},\n", it->es_since, it->es_until,
           it->desktop_since, it->desktop_until, it->extensions, it->derivative, it->bound.ulps,
           it->bound.ulps_per_x, it->bound.absolute, it->bound.inherited);
}

static void write_overloads(Overloads all) {
    qsort(all.items, all.count, sizeof *all.items, compare_overloads);
    puts("const BuiltinOverload builtin_overloads[] = {");
    for (size_t i = 0; i < all.count; i++) {
        if (i && compare_overloads(&all.items[i - 1], &all.items[i]) == 0)
            fail("builtins.def has an overload of %s twice", all.items[i].entry.name);
        write_overload(&all.items[i].entry);
    }
    printf("};\nconst size_t builtin_overload_count = %zu;\n", all.count);
}

static void write_text(const char *text) {
    fputs("const char piece_text[] = \"", stdout);
    for (; *text; text++) {
        if (*text == '\n')
            fputs("\\n\"\n\"", stdout);
        else
            printf("%s%c", strchr("\"\\?", *text) ? "\\" : "", *text);
    }
    puts("\";");
}

static void write_pieces(const Header *header) {
    const Piece *first = header->pieces.items, *end = first + header->pieces.count;
    size_t needs = 0;
    puts("const PieceEntry piece_entries[] = {");
    for (const Piece *piece = first; piece < end; needs += piece++->needs.count)
        printf("{%zu, %zu},\n", piece->start, needs);
    printf("{%zu, %zu}};\nconst size_t piece_count = %zu;\n", strlen(header->text), needs,
           header->pieces.count);
    puts("const uint16_t piece_needs[] = {");
    for (const Piece *piece = first; piece < end; piece++)
        for (size_t i = 0; i < piece->needs.count; i++)
            printf("%zu,\n", piece->needs.items[i]);
    puts("};");
}

/* A key's name and parameters are offsets into one string, so that nothing needs relocating. */
static void write_keys(const Header *header) {
    char *strings;
    size_t size;
    long name = 0;
    FILE *pool = open_memstream(&strings, &size);
    puts("const PieceKey piece_keys[] = {");
    for (size_t i = 0; i < header->names.count; i++) {
        const PieceName *key = &header->names.items[i];
        const Piece *piece = &header->pieces.items[key->piece];
        if (i == 0 || !same(key[-1].name, key->name)) {
            name = ftell(pool);
            fwrite(key->name, 1, strlen(key->name) + 1, pool);
        }
        printf("{%ld, %ld, %zu, %d, %zu},\n", name, ftell(pool), key->piece, piece->owner,
               piece->parameter_count);
        fwrite(piece->parameters, 1, piece->parameter_count, pool);
    }
    fclose(pool);
    printf("};\nconst size_t piece_key_count = %zu;\n", header->names.count);
    puts("const char piece_strings[] = {");
    for (size_t i = 0; i < size; i++)
        printf("%d,%s", strings[i], i % 32 == 31 ? "\n" : "");
    puts("};");
}

/* The header ends with this, which is not cut into pieces. */
static const char *with_pipeline(const char *text, const char *directory) {
    return format("%s%s", text, assemble_header(directory, "glsl_pipeline.cuh.in", (Overloads){0}));
}

static void write_tables(const char *directory) {
    Overloads overloads = table_overloads();
    Header header = split_header(assemble_header(directory, "glsl_compat.cuh.in", overloads));
    find_needs(&header);
    puts("/* Generated from builtins.def and cuda/. */\n#include \"compat-header/tables.h\"");
    write_overloads(overloads);
    write_text(with_pipeline(header.text, directory));
    write_pieces(&header);
    write_keys(&header);
}

int main(int argc, char **argv) {
    if (argc == 3 && same(argv[1], "header"))
        fputs(with_pipeline(assemble_header(argv[2], "glsl_compat.cuh.in", table_overloads()),
                            argv[2]),
              stdout);
    else if (argc == 3 && same(argv[1], "tables"))
        write_tables(argv[2]);
    else if (argc == 2 && same(argv[1], "manual"))
        write_manual(stdout);
    else
        fail("usage: generate header|tables CUDA_DIRECTORY, or generate manual");
    return fflush(stdout) != 0;
}

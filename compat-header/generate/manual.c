/* Writes docs/builtins.md from the table. */
#include "compat-header/generate/manual.h"

#include "compat-header/generate/expand.h"
#include "compat-header/generate/table.h"

#include <math.h>

static const char introduction[] =
    "# Built-in functions\n\n"
    "Every built-in function that glsl2cuda translates, with the first version that has it.\n"
    "`make -C build update-builtins-page` writes this page from `compat-header/builtins.def`.\n"
    "Functions on images, atomic counters, and multisample and buffer samplers are not supported.\n\n"
    "| Placeholder | Stands for |\n|---|---|\n"
    "| `genT`, `vecT` | A scalar or vector, and a vector only, of `T` |\n"
    "| `genF`, `genI`, `genU`, `genB`, `vecB` | The same of `float`, `int`, `uint` and `bool` |\n"
    "| `matT`, `squareT` | Any matrix of `T`, and a square one |\n"
    "| `colT`, `rowT`, `transposedT` | That matrix's column, row and transpose |\n"
    "| `samplerS`, `gsamplerS` | The sampler with the suffix `S`; also its `i` and `u` forms |\n"
    "| `gvec4` | `vec4`, `ivec4` or `uvec4` to match; `float` for a shadow sampler |\n"
    "| `placeS`, `coordS` | Coordinates with the layer; with a shadow sampler's reference too |\n"
    "| `projS`, `gradS` | One more `float` than the texture has axes; as many as it has |\n"
    "| `offsetS`, `sizeS` | An `int` for each axis; with the layer too |\n\n"
    "A parameter in square brackets is optional, and a `const` one takes a constant expression.\n"
    "Overloads on `double` need desktop 4.00 or `ARB_gpu_shader_fp64`, and any overload needs a\n"
    "version that has its types.\n\n"
    "The error is the most that `glsl2cuda-run conform` accepts, in units in the last place\n"
    "(ulp) or as an absolute figure, whichever is larger. It is GLSL's bound, and for\n"
    "trigonometry, Vulkan's; where those only name a formula, the figure is ours. \"Of the\n"
    "terms\" counts in units of the formula's largest term.\n";

static const char *const extension_names[] = {
#define EXTENSION(name, es_since, desktop_since) #name,
#include "compat-header/extensions.def"
#undef EXTENSION
};

static void write_version(FILE *out, unsigned since, unsigned until) {
    if (since != NEVER)
        fprintf(out, " %u.%02u%s", since / 100, since % 100, since == until ? " only" : "");
    fputs(" |", out);
}

static void write_bound(FILE *out, BuiltinBound bound) {
    if (bound.ulps)
        fprintf(out, " %g", bound.ulps);
    if (bound.ulps_per_x)
        fprintf(out, " + %g abs(x)", bound.ulps_per_x);
    if (bound.ulps)
        fprintf(out, " ulp%s%s", bound.inherited ? " of the terms" : "",
                bound.absolute ? " or" : "");
    if (bound.absolute)
        fprintf(out, " 2^%d", ilogbf(bound.absolute));
    fputs(bound.ulps || bound.absolute ? " |" : " exact |", out);
}

/* The loop over types gets a column; one over names gives a line for each. */
static void write_row(FILE *out, const Row *row) {
    Strings loops = split(row->loops, ';');
    const char *last = loops.items[loops.count - 1], *types = "", *others = row->loops;
    if ((starts_with(last, "T in") || starts_with(last, "S in")) && !strstr(row->signature, "$S")) {
        types = format("`%c`: %s", *last, last + strlen("T in "));
        others = format("T in T;%s", loops.count > 1 ? loops.items[0] : "");
    }
    Strings signatures = expand_variables(row->signature, others);
    for (size_t line = 0; line < signatures.count; line++) {
        if (!*types && *last == 'S')
            fprintf(out, "| `%s` | `S`: %s |", signatures.items[line],
                    expand_variables("$S", others).items[line]);
        else
            fprintf(out, "| `%s` | %s |", signatures.items[line], types);
        write_version(out, row->versions.es_since, row->versions.es_until);
        write_version(out, row->versions.desktop_since, NEVER);
        for (size_t i = 0; i < EXTENSION_COUNT; i++)
            if (row->versions.extensions >> i & 1)
                fprintf(out, " `%s`", extension_names[i]);
        fputs(" |", out);
        if (row->kind == ROW_EACH || row->kind == ROW_WHOLE)
            write_bound(out, row->bound);
        else
            fputs(" |", out);
        fputc('\n', out);
    }
}

void write_manual(FILE *out) {
    fputs(introduction, out);
    for (const Row *row = table_rows; row < table_rows + table_row_count; row++) {
        if (row->kind != ROW_SECTION)
            write_row(out, row);
        else
            fprintf(out,
                    "\n## %s\n\n| Function | For | ES | Desktop | Or with | Error |\n"
                    "|---|---|---|---|---|---|\n",
                    row->signature);
    }
}

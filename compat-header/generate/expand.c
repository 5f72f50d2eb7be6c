/* Stamps a pattern out for many types. */
#include "compat-header/generate/expand.h"

enum { MAX_VARIABLES = 16 };

typedef struct Variable {
    const char *name, *value;
} Variable;

/* The ranges that a pattern turned out to need. */
typedef struct Ranges {
    bool scalar, rows, columns, inner, texel_types;
} Ranges;

typedef struct Instance {
    Variable variables[MAX_VARIABLES];
    size_t variable_count;
    unsigned rows, columns, inner;
    unsigned row, column; /* inside $rows() and $columns() */
    GlslScalar texel_type;
    bool keep_placeholders;
    Ranges *needs;
} Instance;

static const char *value_of(const Instance *instance, const char *name) {
    for (size_t i = 0; i < instance->variable_count; i++)
        if (same(instance->variables[i].name, name))
            return instance->variables[i].value;
    fail("no loop sets $%s", name);
}

unsigned sampler_axes(const GlslType *sampler) {
    if (sampler->shape == SHAPE_1D)
        return 1;
    return sampler->shape == SHAPE_3D || sampler->shape == SHAPE_CUBE ? 3 : 2;
}

/* ---- Placeholders ---- */

static GlslScalar scalar_of_letter(const Instance *instance, char letter) {
    static const char letters[] = "BIUF";
    if (letter == 'T')
        return glsl_types[glsl_type_named(value_of(instance, "T"))].scalar;
    return (GlslScalar)(strchr(letters, letter) - letters);
}

static GlslTypeId vector_placeholder(const Instance *instance, const char *word) {
    bool general = starts_with(word, "gen");
    if (strlen(word) != 4 || !(general || starts_with(word, "vec")) || !strchr("TBIUF", word[3]))
        return 0;
    instance->needs->rows = true;
    instance->needs->scalar |= general;
    return glsl_type_id(scalar_of_letter(instance, word[3]), instance->rows, 1);
}

static GlslTypeId matrix_placeholder(const Instance *instance, const char *word) {
    /* Each shape is its rows and its columns: R, C, the inner size K, or 1. */
    static const Variable shapes[] = {{"matT", "RC"},    {"colT", "R1"},        {"rowT", "C1"},
                                      {"squareT", "RR"}, {"transposedT", "CR"}, {"leftT", "RK"},
                                      {"rightT", "KC"}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const char *shape = shapes[i].value;
        if (!same(word, shapes[i].name))
            continue;
        instance->needs->rows |= strchr(shape, 'R') != NULL;
        instance->needs->columns |= strchr(shape, 'C') != NULL;
        instance->needs->inner |= strchr(shape, 'K') != NULL;
        unsigned sizes[128] = {
            ['R'] = instance->rows, ['C'] = instance->columns, ['K'] = instance->inner, ['1'] = 1};
        return glsl_type_id(scalar_of_letter(instance, 'T'), sizes[(int)shape[0]],
                            sizes[(int)shape[1]]);
    }
    return 0;
}

static GlslTypeId coordinate_placeholder(const GlslType *sampler, const char *word) {
    unsigned axes = sampler_axes(sampler), place = axes + sampler->layered;
    unsigned with_reference = place < 3 ? 3 : 4;
    if (same(word, "placeS"))
        return glsl_type_id(SCALAR_FLOAT, place, 1);
    if (same(word, "coordS"))
        return glsl_type_id(SCALAR_FLOAT, sampler->shadow ? with_reference : place, 1);
    if (same(word, "projS") || same(word, "gradS"))
        return glsl_type_id(SCALAR_FLOAT, axes + same(word, "projS"), 1);
    if (same(word, "offsetS"))
        return glsl_type_id(SCALAR_INT, axes, 1);
    return glsl_type_id(SCALAR_INT, place - (sampler->shape == SHAPE_CUBE), 1);
}

static GlslTypeId sampler_placeholder(const Instance *instance, const char *word) {
    if (!strstr(" gsamplerS samplerS gvec4 placeS coordS projS gradS offsetS sizeS ",
                format(" %s ", word)))
        return 0;
    GlslTypeId id = glsl_type_named(format("sampler%s", value_of(instance, "S")));
    const GlslType *sampler = &glsl_types[id];
    if (same(word, "gvec4"))
        return glsl_type_id(instance->texel_type, sampler->shadow ? 1 : 4, 1);
    if (same(word, "samplerS"))
        return id;
    if (!same(word, "gsamplerS"))
        return coordinate_placeholder(sampler, word);
    instance->needs->texel_types = !sampler->shadow;
    const char *prefixes[] = {[SCALAR_INT] = "i", [SCALAR_UINT] = "u", [SCALAR_FLOAT] = ""};
    return glsl_type_named(format("%s%s", prefixes[instance->texel_type], sampler->name));
}

static const char *replace_word(const Instance *instance, const char *word) {
    if (instance->keep_placeholders)
        return word;
    GlslTypeId id = vector_placeholder(instance, word);
    if (!id)
        id = matrix_placeholder(instance, word);
    if (!id)
        id = sampler_placeholder(instance, word);
    return id ? glsl_types[id].name : word;
}

/* ---- Substitution ---- */

static void substitute(FILE *out, const char *text, const Instance *instance);

/* `text` follows $rows or $columns. Returns what follows the closing parenthesis. */
static const char *repeat(FILE *out, const char *text, Instance instance, bool over_rows) {
    const char *open = strchr(text, '('), *close = open + 1;
    for (int depth = 1; (depth += (*close == '(') - (*close == ')')) > 0; close++)
        if (!*close)
            fail("no closing parenthesis in %s", text);
    const char *body = format("%.*s", (int)(close - open - 1), open + 1);
    const char *joiner = open == text ? ", " : format(" %.*s ", (int)(open - text), text);
    if (!over_rows && *body == '\n')
        joiner = ",";
    for (unsigned n = 0; n < (over_rows ? instance.rows : instance.columns); n++) {
        *(over_rows ? &instance.row : &instance.column) = n;
        fputs(n ? joiner : "", out);
        substitute(out, body, &instance);
    }
    return close + 1;
}

/* The variable with the longest name that the text starts with. */
static Variable longest_match(const Variable *variables, size_t count, const char *text,
                              Variable best) {
    for (size_t i = 0; i < count; i++)
        if (starts_with(text, variables[i].name) && strlen(variables[i].name) > strlen(best.name))
            best = variables[i];
    return best;
}

/* `text` follows a dollar sign. Returns what follows the variable. */
static const char *substitute_variable(FILE *out, const char *text, const Instance *instance) {
    static const char *const digits[] = {"0", "1", "2", "3", "4"};
    static const char *const members[] = {".x", ".y", ".z", ".w"};
    const Variable own[] = {
        {"R", digits[instance->rows]},
        {"C", digits[instance->columns]},
        {"mat", glsl_types[glsl_type_id(SCALAR_FLOAT, instance->rows, instance->columns)].name},
        {"r", members[instance->row] + 1},
        {"c", members[instance->column] + 1},
        {"dot", instance->rows == 1 ? "" : members[instance->row]},
        {"j", digits[instance->row]},
        {"i", digits[instance->column]},
        {"diagonal", instance->row == instance->column ? "d" : "0"},
    };
    Variable found = longest_match(own, sizeof own / sizeof *own, text, (Variable){"", NULL});
    found = longest_match(instance->variables, instance->variable_count, text, found);
    if (!found.value)
        fail("unknown variable at $%.20s", text);
    instance->needs->rows |= same(found.name, "R") || same(found.name, "mat");
    instance->needs->columns |= same(found.name, "C") || same(found.name, "mat");
    fputs(found.value, out);
    return text + strlen(found.name);
}

static void substitute(FILE *out, const char *text, const Instance *instance) {
    while (*text) {
        size_t length = word_length(text);
        if (length) {
            fputs(replace_word(instance, format("%.*s", (int)length, text)), out);
            text += length;
        } else if (starts_with(text, "$rows")) {
            text = repeat(out, text + strlen("$rows"), *instance, true);
        } else if (starts_with(text, "$columns")) {
            text = repeat(out, text + strlen("$columns"), *instance, false);
        } else if (*text == '$') {
            text = substitute_variable(out, text + 1, instance);
        } else {
            fputc(*text++, out);
        }
    }
}

static const char *stamp(const char *pattern, const Instance *instance) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    substitute(out, pattern, instance);
    fclose(out);
    return text;
}

/* ---- Loops ---- */

static void stamp_sizes(Strings *results, const char *pattern, Instance at) {
    Ranges needs = {0};
    at.needs = &needs;
    at.rows = at.columns = at.inner = 2;
    at.texel_type = SCALAR_FLOAT;
    stamp(pattern, &at);
    const Ranges range = needs;
    static const GlslScalar texel_types[] = {SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT};
    for (size_t type = 0; type < (range.texel_types ? 3 : 1); type++) {
        at.texel_type = texel_types[type];
        for (at.columns = 2; at.columns <= (range.columns ? 4 : 2); at.columns++)
            for (at.rows = range.scalar ? 1 : 2; at.rows <= (range.rows ? 4 : 2); at.rows++)
                for (at.inner = 2; at.inner <= (range.inner ? 4 : 2); at.inner++)
                    APPEND(*results, stamp(pattern, &at));
    }
}

static void run_loops(Strings *results, const char *pattern, Strings loops, Instance outer) {
    if (!loops.count || !*loops.items[0]) {
        stamp_sizes(results, pattern, outer);
        return;
    }
    Strings words = split(loops.items[0], ' '), names = split(words.items[0], ':');
    for (size_t word = 2; word < words.count; word++) {
        Strings values = split(words.items[word], ':');
        Instance inner = outer;
        if (values.count != names.count || inner.variable_count + names.count > MAX_VARIABLES)
            fail("bad loop: %s", loops.items[0]);
        for (size_t i = 0; i < names.count; i++)
            inner.variables[inner.variable_count++] = (Variable){names.items[i], values.items[i]};
        run_loops(results, pattern, (Strings){loops.items + 1, loops.count - 1}, inner);
    }
}

Strings expand(const char *pattern, const char *loops) {
    Strings results = {0};
    run_loops(&results, pattern, split(loops, ';'), (Instance){0});
    return results;
}

Strings expand_variables(const char *pattern, const char *loops) {
    Strings results = {0};
    run_loops(&results, pattern, split(loops, ';'), (Instance){.keep_placeholders = true});
    return results;
}

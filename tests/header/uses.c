/* Prints CUDA that uses every built-in, operator, constructor and swizzle, with its type checked.
 *
 *     uses whole STEP    after the whole header
 *     uses alone STEP    each after just the pieces that it marks, in a namespace of its own
 *
 * Only every STEP-th use is printed. */
#include "compat-header/pieces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Use {
    const char *pattern; /* an expression in a, b, c and so on */
    const char *name;
    GlslTypeId owner, result, parameters[16];
    size_t count;
    int array_parameter; /* from 1; 0 for none */
} Use;

static bool alone;
static long step, serial;

static void print(void *context, const char *text, size_t size) {
    fwrite(text, 1, size, context);
}

static void print_pieces(const Use *use) {
    HeaderUses *uses = calloc(1, header_uses_size());
    header_use_function(uses, use->owner, use->name, use->parameters, use->count);
    header_use_name(uses, "GLSL_FN");
    header_use_name(uses, glsl_types[use->result].name);
    header_use_name(uses, glsl_types[use->owner].name);
    for (size_t i = 0; i < use->count; i++)
        header_use_name(uses, glsl_types[use->parameters[i]].name);
    puts("#undef GLSL_COMPAT_CUH\n#undef GLSL_ABI_H");
    header_write(uses, print, stdout);
    free(uses);
}

static void emit(Use use) {
    if (serial++ % step)
        return;
    printf("namespace use%ld {\n", serial);
    if (alone)
        print_pieces(&use);
    printf("using namespace glsl;\nGLSL_FN void f(");
    if (use.owner)
        printf("[[maybe_unused]] %s &self%s", glsl_types[use.owner].name, use.count ? ", " : "");
    for (size_t i = 0; i < use.count; i++)
        printf((int)i + 1 == use.array_parameter ? "%sarray<%s, 4> &%c" : "%s%s &%c", i ? ", " : "",
               glsl_types[use.parameters[i]].name, (int)('a' + i));
    if (use.result)
        printf(") { auto result = %s; [[maybe_unused]] %s *typed = &result; }\n}\n", use.pattern,
               glsl_types[use.result].name);
    else
        printf(") { %s; }\n}\n", use.pattern);
}

static void emit_call(Use use, const char *callee) {
    char pattern[128];
    int length = sprintf(pattern, "%s(", callee);
    for (size_t i = 0; i < use.count; i++)
        length += sprintf(pattern + length, "%s%c", i ? ", " : "", (int)('a' + i));
    sprintf(pattern + length, ")");
    use.pattern = pattern;
    emit(use);
}

static void builtin(const BuiltinOverload *overload, const char *name_space) {
    char name[64];
    sprintf(name, "glsl::%s%s", name_space, overload->cuda_name);
    Use use = {.name = name + strlen("glsl::"), .result = overload->result};
    for (; use.count < overload->parameter_count; use.count++) {
        use.parameters[use.count] = overload->parameters[use.count].type;
        if (overload->parameters[use.count].array_length)
            use.array_parameter = (int)use.count + 1;
    }
    emit_call(use, name);
}

static void builtins(void) {
    for (size_t i = 0; i < builtin_overload_count; i++) {
        const BuiltinOverload *overload = &builtin_overloads[i];
        builtin(overload, "");
        if (overload->derivative)
            builtin(overload, "divergent::");
        if (overload->derivative && glsl_types[overload->parameters[0].type].shape)
            builtin(overload, "flat::");
    }
}

/* With the compound assignment, where the result has the left operand's type. */
static void binary(const char *symbol, GlslTypeId result, GlslTypeId left, GlslTypeId right) {
    for (int assigns = 0; assigns <= (result == left); assigns++) {
        char name[16], pattern[16];
        sprintf(name, "operator%s%s", symbol, assigns ? "=" : "");
        sprintf(pattern, "a %s b", name + strlen("operator"));
        emit((Use){pattern, name, 0, result, {left, right}, 2, 0});
    }
}

static void products(GlslTypeId id) {
    const GlslType *type = &glsl_types[id];
    GlslTypeId column = glsl_type_id(type->scalar, type->rows, 1);
    binary("*", glsl_type_id(type->scalar, type->columns, 1), column, id);
    for (unsigned columns = 1; columns <= 4; columns++)
        binary("*", glsl_type_id(type->scalar, type->rows, columns), id,
               glsl_type_id(type->scalar, type->columns, columns));
}

static void operators(GlslTypeId id) {
    static const char *const symbols[] = {"+", "-", "/", "*", "%", "&", "|", "^"};
    const GlslType *type = &glsl_types[id];
    GlslTypeId scalar = glsl_type_id(type->scalar, 1, 1), integer = glsl_type_named("int");
    bool whole = type->scalar < SCALAR_FLOAT;
    binary("==", glsl_type_named("bool"), id, id);
    binary("!=", glsl_type_named("bool"), id, id);
    if (type->scalar == SCALAR_BOOL)
        return;
    for (size_t i = 0; i < (whole ? 8 : 4); i++) {
        binary(symbols[i], id, id, scalar);
        binary(symbols[i], id, scalar, id);
        if (type->columns > 1 && *symbols[i] == '*')
            products(id);
        else
            binary(symbols[i], id, id, id);
    }
    for (int i = 0; whole && i < 8; i++)
        binary(i & 1 ? "<<" : ">>", id, id,
               glsl_type_id(i & 2 ? SCALAR_INT : SCALAR_UINT, i & 4 ? type->rows : 1, 1));
    emit((Use){"-a", "operator-", 0, id, {id}, 1, 0});
    emit((Use){"+a", "operator+", 0, id, {id}, 1, 0});
    emit((Use){"++a", "operator++", 0, id, {id}, 1, 0});
    emit((Use){"(void(b), a--)", "operator--", 0, id, {id, integer}, 2, 0});
    if (whole)
        emit((Use){"~a", "operator~", 0, id, {id}, 1, 0});
}

/* Every way to fill the remaining components with scalars and vectors. */
static void splits(Use use, unsigned remaining) {
    const GlslType *type = &glsl_types[use.owner];
    if (!remaining)
        emit_call(use, type->name);
    use.count++;
    for (unsigned size = 1; size <= remaining && size < type->rows; size++) {
        use.parameters[use.count - 1] = glsl_type_id(type->scalar, size, 1);
        splits(use, remaining - size);
    }
}

static void construct(GlslTypeId id, GlslTypeId from, size_t count) {
    Use use = {.name = glsl_types[id].name, .owner = id, .result = id, .count = count};
    memset(use.parameters, from, count);
    emit_call(use, use.name);
}

static void constructors(GlslTypeId id) {
    const GlslType *type = &glsl_types[id];
    bool is_matrix = type->columns > 1;
    construct(id, glsl_type_id(type->scalar, 1, 1), 1);
    for (size_t other = 1; other < glsl_type_count; other++) {
        const GlslType *from = &glsl_types[other];
        bool four = type->scalar == from->scalar && type->rows * type->columns == 4 &&
                    from->rows * from->columns == 4;
        if (other != id && (four || (is_matrix ? from->columns > 1
                                               : from->columns == 1 && from->rows == type->rows)))
            construct(id, other, 1);
    }
    if (is_matrix) {
        construct(id, glsl_type_id(type->scalar, 1, 1), type->rows * type->columns);
        construct(id, glsl_type_id(type->scalar, type->rows, 1), type->columns);
    } else {
        splits((Use){.name = type->name, .owner = id, .result = id}, type->rows);
    }
}

static void swizzles(GlslTypeId id, const char *set, const char *letters, bool repeats) {
    char callee[16], longer[8];
    size_t length = strlen(letters);
    GlslTypeId part = glsl_type_id(glsl_types[id].scalar, length, 1);
    for (int stores = 0; length > 1 && stores <= !repeats; stores++) {
        sprintf(callee, "self.%s%s", stores ? "set_" : "", letters);
        emit_call((Use){NULL, callee + strlen("self."), id, part, {part}, stores, 0}, callee);
    }
    for (unsigned i = 0; length < 4 && i < glsl_types[id].rows; i++) {
        sprintf(longer, "%.3s%c", letters, set[i]);
        swizzles(id, set, longer, repeats || strchr(letters, set[i]));
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    alone = strcmp(argv[1], "alone") == 0;
    step = strtol(argv[2], NULL, 10);
    if (!alone)
        fputs(header_text(), stdout);
    builtins();
    for (size_t id = 1; id < glsl_type_count; id++) {
        const GlslType *type = &glsl_types[id];
        if (type->rows < 2)
            continue;
        GlslTypeId element = glsl_type_id(type->scalar, type->columns > 1 ? type->rows : 1, 1);
        emit((Use){"self[a]", "operator[]", id, element, {glsl_type_named("uint")}, 1, 0});
        operators(id);
        constructors(id);
        for (size_t set = 0; type->columns == 1 && set < 3; set++)
            swizzles(id, &"xyzwrgbastpq"[4 * set], "", false);
    }
    return 0;
}

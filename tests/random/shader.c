/* A whole random shader: its macros, globals and functions. */
#include "tests/random/generator.h"

Generator generator_for(Context *cx, unsigned seed) {
    return (Generator){.cx = cx, .state = seed * 0x9e3779b97f4a7c15U, .text = {.cx = cx}};
}

unsigned below(Generator *g, unsigned limit) {
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((g->state >> 32) * limit >> 32);
}

bool chance(Generator *g, unsigned percent) {
    return below(g, 100) < percent;
}

static void preamble(Generator *g) {
    line(g, "#define ORACLE(text) %s", g->for_oracle ? "text" : "");
    line(g, "#define THREE 3.0\n#define LESS (1.0 - THREE)\n#define COUNT 4");
    line(g, "#define MASK (~0u >> COUNT)\n%s", struct_definitions);
    for (unsigned i = 0; g->for_oracle && shape_at(i); i++)
        line(g, "%s same(%s x) { return x; }", shape_at(i)->name, shape_at(i)->name);
    line(g, "uint trace = 1u;");
}

static void open_routine(Generator *g, Routine *routine) {
    g->routine = routine;
    g->scope = g->variables.count = g->globals;
    g->times = 1;
}

static void finish_routine(Generator *g, unsigned count) {
    line(g, "uint sum = 1u;");
    statements(g, count);
    leave_routine(g);
    g->indent = 0;
    line(g, "}");
}

static const char *parameters(Generator *g, Routine *routine) {
    static const char *const words[] = {"", "out ", "inout "};
    const char *list = "";
    for (unsigned i = 0; i < routine->parameter_count; i++) {
        Passing passing = chance(g, 60) ? PASS_IN : chance(g, 30) ? PASS_OUT : PASS_INOUT;
        Variable variable = {.name = new_name(g), .shape = random_shape(g)};
        /* Parameters of one type invite aliasing. */
        if (i && chance(g, 40))
            variable.shape = routine->parameters[i - 1].variable.shape;
        if (passing == PASS_OUT && variable.shape->base == AGGREGATE)
            passing = PASS_INOUT;
        variable.uniform = routine->uniform || (passing == PASS_IN && chance(g, 60));
        routine->parameters[i].variable = variable;
        routine->parameters[i].passing = passing;
        PUSH(g->cx, g->variables, variable);
        list = TEXT(g, "%s%s%s%s %s", list, i ? ", " : "", words[passing], variable.shape->name,
                    variable.name);
    }
    return list;
}

static void helper(Generator *g) {
    static const char *const names[] = {"prepare", "sinf", "launch"};
    Routine routine = {.name = names[g->routines.count], .parameter_count = below(g, 4)};
    routine.result = chance(g, 20)   ? NULL
                     : chance(g, 60) ? vector_of(chance(g, 70) ? FLOAT : INT, 1)
                                     : random_shape(g);
    routine.uniform = chance(g, 25);
    routine.has_effects = chance(g, routine.result ? 30 : 80);
    open_routine(g, &routine);
    line(g, "%s %s(%s) {", routine.result ? routine.result->name : "void", routine.name,
         parameters(g, &routine));
    g->indent = 1;
    for (unsigned i = 0; i < routine.parameter_count; i++) {
        const Variable *parameter = &routine.parameters[i].variable;
        if (routine.parameters[i].passing == PASS_OUT)
            line(g, "ORACLE(%s = %s(0);)", parameter->name, parameter->shape->name);
    }
    g->calls_left = 1;
    g->statements_left = 5;
    finish_routine(g, 1 + below(g, 3));
    PUSH(g->cx, g->routines, routine);
}

static void entry_point(Generator *g) {
    Routine routine = {.name = "mainImage", .has_effects = true};
    open_routine(g, &routine);
    line(g, "void mainImage(out vec4 colour, in vec2 coord) {");
    g->indent = 1;
    g->calls_left = 4;
    g->statements_left = 12;
    for (unsigned i = 0; i < g->globals; i++) {
        Variable global = g->variables.items[i];
        g->uniform = global.uniform;
        if (!global.fixed && chance(g, 70))
            line(g, "%s = %s;", global.name, expression(g, global.shape, HELD, 2));
    }
    for (unsigned i = 0; i < 2; i++) {
        g->uniform = i == 0;
        declaration(g);
    }
    finish_routine(g, 4 + below(g, 3));
}

const char *random_shader(Context *cx, unsigned seed, bool for_oracle) {
    Generator generator = generator_for(cx, seed), *g = &generator;
    g->for_oracle = for_oracle;
    preamble(g);
    for (unsigned count = below(g, 4); g->globals < count; g->globals++) {
        g->uniform = chance(g, 60);
        declaration(g);
    }
    for (unsigned count = below(g, 4); g->routines.count < count;)
        helper(g);
    entry_point(g);
    return buffer_text(&g->text);
}

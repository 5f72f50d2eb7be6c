/* Random statements. Each function folds what it sees into its own `sum`, so that few values are
 * dead. */
#include "tests/random/generator.h"

#include <string.h>

enum { MOST_TIMES = 80, MOST_INDENT = 5 };

void line(Generator *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_printf(&g->text, "%*s%s\n", (int)g->indent * 4, "",
                  format_text_list(g->cx, format, arguments));
    va_end(arguments);
}

const char *new_name(Generator *g) {
    /* What C++, CUDA, the header or the translator itself has a use for. */
    static const char *const taken[] = {
        "new",   "delete",    "auto",  "char",    "and",   "operator", "threadIdx", "NULL",
        "frame", "iteration", "index", "operand", "value", "result",   "pixel",     "call",
        "div",   "add",       "array", "glsl",    "old",   "rejoin",   "new_",      "x"};
    /* NVIDIA's driver keeps some of C++'s keywords too, and the values do not hang on names. */
    const char *name = TEXT(g, "%s%s", g->for_oracle ? "my_" : "", PICK(g, taken));
    for (unsigned i = g->scope; name && i < g->variables.count; i++)
        if (strcmp(g->variables.items[i].name, name) == 0)
            name = NULL;
    return name && chance(g, 60) ? name : TEXT(g, "v%u", ++g->names);
}

void declaration(Generator *g) {
    Variable variable = {.name = new_name(g), .shape = random_shape(g), .uniform = g->uniform};
    const char *type = variable.shape->name;
    if (chance(g, 10)) {
        variable.fixed = variable.uniform = true;
        line(g, "const %s %s = %s;", type, variable.name, literal(g, variable.shape));
    } else if (variable.shape->base != AGGREGATE && chance(g, 15)) {
        line(g, "%s %s ORACLE(= %s(0));", type, variable.name, type);
    } else {
        line(g, "%s %s = %s;", type, variable.name,
             g->routine ? expression(g, variable.shape, HELD, 2) : literal(g, variable.shape));
    }
    PUSH(g->cx, g->variables, variable);
}

static void observe(Generator *g, unsigned first, unsigned end, unsigned percent) {
    for (unsigned i = first; i < end; i++) {
        const Variable *variable = &g->variables.items[i];
        if (is_visible(g, variable) && chance(g, variable->uniform ? percent / 2 : percent))
            line(g, "sum = sum * 31u + %s;", digest(g, variable->name, variable->shape));
    }
}

void leave_routine(Generator *g) {
    const Shape *result = g->routine->result;
    if (strcmp(g->routine->name, "mainImage") == 0) {
        observe(g, 0, g->globals, g->indent == 1 ? 100 : 0);
        line(g, "colour = vec4(uvec4(sum, sum >> 16, trace, trace >> 16) & 0xffffu);");
    } else if (g->routine->has_effects) {
        line(g, "trace = trace * 33u + sum;");
    }
    if (!result)
        line(g, "return;");
    else if (result->base < BOOL)
        line(g, "return %s + %s(sum %% 13u);", expression(g, result, SMALL, 1), result->name);
    else
        line(g, "return %s;", expression(g, result, HELD, 2));
}

static const char *condition(Generator *g) {
    if (!g->uniform && chance(g, 40))
        return TEXT(g, "((sum + uint(gl_FragCoord.x + gl_FragCoord.y)) & %uu) == 0u",
                    1 + below(g, 3));
    return expression(g, vector_of(BOOL, 1), HELD, 2);
}

static unsigned open_scope(Generator *g) {
    unsigned outer = g->scope;
    g->scope = g->variables.count;
    return outer;
}

static void close_scope(Generator *g, unsigned outer) {
    g->variables.count = g->scope;
    g->scope = outer;
}

static void body(Generator *g, unsigned most) {
    g->indent++;
    statements(g, 1 + below(g, most));
    g->indent--;
}

static void block(Generator *g, unsigned most) {
    unsigned outer = open_scope(g);
    body(g, most);
    close_scope(g, outer);
}

static void jump(Generator *g) {
    line(g, "if (%s) {", condition(g));
    g->indent++;
    /* Mesa loses a continue on its way out of two switches. */
    if (g->in_loop && chance(g, 40) && g->switches < 2)
        line(g, "continue;");
    else if ((g->in_loop || g->switches) && chance(g, 70))
        line(g, "break;");
    else
        leave_routine(g);
    g->indent--;
    line(g, "}");
}

static void branch(Generator *g) {
    line(g, "if (%s) {", condition(g));
    block(g, 3);
    if (chance(g, 40)) {
        line(g, chance(g, 30) ? "} else if (iTime > 2.0) {" : "} else {");
        block(g, 2);
    }
    line(g, "}");
}

static void choice(Generator *g) {
    line(g, "switch (%s & 3) {", expression(g, vector_of(INT, 1), HELD, 1));
    g->switches++;
    unsigned outer = open_scope(g), first = below(g, 4), count = 2 + below(g, 2);
    unsigned fallback = below(g, 5);
    for (unsigned i = 0; i < count; i++) {
        line(g, i == fallback ? "default:" : "case %u:", (first + i) % 4);
        unsigned known = g->variables.count;
        body(g, 2);
        /* A jump may pass these, so later cases only keep clear of their names. */
        for (; known < g->variables.count; known++)
            g->variables.items[known].shape = NULL;
        line(g, chance(g, 60) ? "    break;" : "    sum++;");
    }
    close_scope(g, outer);
    g->switches--;
    line(g, "}");
}

static const char *observation(Generator *g) {
    const Shape *shape = vector_of(FLOAT, 1);
    g->uniform = true;
    const char *value = costly_value(g, shape, 2);
    return TEXT(g, "sum = sum * 3u + %s", digest(g, value, shape));
}

static void for_header(Generator *g, unsigned trips) {
    Variable counter = {.name = new_name(g), .uniform = true, .fixed = true};
    const char *i = counter.name, *start = NULL, *test = NULL, *step = NULL;
    unsigned form = below(g, 6);
    counter.shape = vector_of(form < 2 ? FLOAT : INT, 1);
    counter.halves = form == 0;
    if (form < 2) {
        start = "1.0";
        test = TEXT(g, "%s < %.1f", i, 1 + trips * (form ? 1 : 0.5));
        step = TEXT(g, form ? "%s++" : "%s += 0.5", i);
    } else if (form == 2) {
        start = TEXT(g, "%u", 2 * trips);
        test = TEXT(g, "%s > 0", i);
        step = TEXT(g, "%s -= 2", i);
    } else {
        start = form == 3 ? "min(iFrame, 0)" : "0";
        test = TEXT(g, "%s < %u", i, trips);
        step = TEXT(g, "++%s", i);
    }
    PUSH(g->cx, g->variables, counter);
    if (chance(g, 15))
        test = TEXT(g, "%s && %s", test, chance(g, 50) ? condition(g) : "sum != 5u");
    const char *more = chance(g, 75)   ? NULL
                       : chance(g, 50) ? observation(g)
                                       : random_store(g, random_shape(g), 1);
    if (more)
        step = chance(g, 50) ? TEXT(g, "%s, %s", step, more) : TEXT(g, "%s, %s", more, step);
    line(g, "for (%s %s = %s; %s; %s) {", counter.shape->name, i, start, test, step);
}

static void loop(Generator *g) {
    unsigned trips = chance(g, 60) ? 9 + below(g, 6) : 2 + below(g, 3), form = below(g, 10);
    if (g->times * trips > MOST_TIMES)
        trips = 2;
    bool in_loop = g->in_loop;
    unsigned switches = g->switches;
    unsigned outer = open_scope(g), number = ++g->names;
    g->times *= trips;
    if (form > 1)
        for_header(g, trips);
    else
        line(g, form ? "int n%u = 0; while (n%u++ < %u) {" : "int n%u = 0; do {", number, number,
             trips);
    g->in_loop = true;
    g->switches = 0;
    body(g, 4);
    if (chance(g, 70))
        line(g, "    %s;", observation(g));
    line(g, form ? "}" : "} while (++n%u < %u);", number, trips);
    g->in_loop = in_loop;
    g->switches = switches;
    g->times /= trips;
    close_scope(g, outer);
}

/* Products that read their own target, which is first made small. */
static void multiply_in_place(Generator *g) {
    const Shape *shape = vector_of(FLOAT, 2);
    bool pure = g->pure;
    g->pure = true;
    const char *place = random_access(g, shape, true);
    g->pure = pure;
    if (!place || strchr(place, '('))
        return;
    line(g, "%s = mod(%s, 4.0);", place, place);
    line(g, chance(g, 50) ? "%s *= %s.yx;" : "%s *= mat2(%s, 1, -2);", place, place);
}

static void effect(Generator *g) {
    const char *text = NULL;
    if (g->routines.count && chance(g, 45)) {
        const Routine *routine = &g->routines.items[below(g, g->routines.count)];
        text = random_call(g, routine, 2);
        if (text && routine->result && routine->result->count == 1 && chance(g, 80))
            text = TEXT(g, "sum += %s", digest(g, text, routine->result));
    }
    for (unsigned tries = 0; !text && tries < 4; tries++)
        text = random_store(g, random_shape(g), 2);
    if (text)
        line(g, "%s;", text);
}

static void statement(Generator *g) {
    static void (*const simple[])(Generator *) = {
        declaration, declaration, declaration, effect, effect,
        effect,      effect,      effect,      jump,   multiply_in_place};
    static void (*const compound[])(Generator *) = {loop, loop, loop, branch, branch, choice};
    g->uniform = g->routine->uniform || chance(g, 45);
    g->routine->work += g->times;
    bool nests = g->statements_left && g->indent < MOST_INDENT && g->times < MOST_TIMES;
    g->statements_left -= g->statements_left > 0;
    (nests && chance(g, 35) ? PICK(g, compound) : PICK(g, simple))(g);
}

void statements(Generator *g, unsigned count) {
    do
        statement(g);
    while (--count && (g->statements_left || g->indent == 1));
    observe(g, g->scope, g->variables.count, 80);
}

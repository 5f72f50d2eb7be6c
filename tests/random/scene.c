/* The functions and statements of a random scene. */
#include "tests/random/scene.h"

enum { MOST_TIMES = 60, MOST_INDENT = 4, DEPTH = 3 };

static void put_filled(Scene *s, const char *pattern, unsigned size, int depth) {
    line(&s->g, "%s", fill(s, pattern, size, depth));
}

static void add_value(Scene *s, ValueKind kind, const char *name, unsigned size, Axes axes) {
    PUSH(s->g.cx, s->values, (Value){kind, name, size, axes});
}

static const char *fresh(Scene *s, const char *stem) {
    return TEXT(&s->g, "%s%u", stem, ++s->g.names);
}

/* ---- The usual functions, each in several of its usual spellings ---- */

static const char *const hashes[] = {
    "return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);",
    "return fract(sin(cell.x + cell.y * 57.0) * 13758.937);",
    "uvec2 q = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);\n"
    "    return float((q.x ^ q.y) * 1597334673u >> 8) / 16777216.0;",
    "int n = int(cell.x) + int(cell.y) * 113;\n"
    "    n = n << 13 ^ n;\n"
    "    return float(n * (n * n * 15731 + 789221) & 0xffffff) / 16777216.0;",
    "vec2 q = fract(mod(cell, 64.0) * vec2(0.1031, 0.1137));\n"
    "    q += dot(q, q.yx + 19.19);\n"
    "    return fract(q.x * q.y);"};
static const char *const noises[] = {
    "return mix(mix(hash(cell), hash(cell + vec2(1, 0)), w.x),\n"
    "               mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), w.x), w.y);",
    "return mix(dot(hash2(cell) - 0.5, f), dot(hash2(cell + vec2(0, 1)) - 0.5, f - vec2(0, 1)), w.y);",
    "float sum = 0.0;\n"
    "    for (int k = 0; k < 4; k++) {\n"
    "        vec2 corner = vec2(k & 1, k >> 1), near = 1.0 - abs(w - corner);\n"
    "        sum += hash(cell + corner) * near.x * near.y;\n"
    "    }\n"
    "    return sum;"};
static const char *const octave_loops[] = {
    "for (int i = 0; i < octaves; i++)", "while (octaves-- > 0)",
    "for (float i = 0.0; i < float(octaves); i++)", "for (uint i = uint(octaves); i != 0u; i--)"};
static const char *const octave_steps[] = {"p * 2.03", "mat2(1.6, 1.2, -1.2, 1.6) * p",
                                           "p * 1.9 + iTime * $c"};
static const char *const neighbour_loops[] = {
    "for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) { vec2 step = vec2(x, y);",
    "for (float y = -1.0; y < 1.5; y++) for (float x = -1.0; x < 1.5; x++) { vec2 step = vec2(x, y);",
    "for (int k = 0; k != 9; k++) { vec2 step = vec2(k % 3 - 1, k / 3 - 1);"};
static const char *const cell_points[] = {"hash2(cell + step)",
                                          "0.5 + 0.4 * sin(iTime + 6.2831 * hash2(cell + step))"};
static const char *const nearest[] = {"best = min(best, dot(to, to));",
                                      "if (length(to) < best) best = length(to);"};
static const char *const solids[] = {"length(p - vec3($c, -$c, sin(iTime))) - $c",
                                     "box(p + $c, vec3($c, $c, $c))",
                                     "length(vec2(length(p.xz) - $c, p.y)) - 0.15",
                                     "p.y + $c + 0.1 * sin(p.x * 4.0) * cos(p.z * 3.0)",
                                     "length(mod(p, 2.0) - 1.0) - $c * 0.5",
                                     "length(p) - $c + 0.2 * noise(p.xz * 3.0)"};
static const char *const unions[] = {"d = min(d, %s);", "d = min(d, %s);", "d = max(d, -(%s));",
                                     "d = smooth_min(d, %s);",
                                     "{ float e = %s; if (e < d) d = e; }"};

static void usual_functions(Scene *s) {
    Generator *g = &s->g;
    line(g, "float hash(vec2 cell) {\n    %s\n}", PICK(g, hashes));
    line(g, "vec2 hash2(vec2 cell) { return vec2(hash(cell), hash(cell + vec2(17, 5))); }");
    line(g, "float noise(vec2 p) {");
    line(g, "    vec2 cell = floor(p), f = %s, w = f * f * (3.0 - 2.0 * f);",
         chance(g, 50) ? "fract(p)" : "p - cell");
    line(g, "    %s\n}", PICK(g, noises));
    line(g, "float fbm(vec2 p, int octaves) {\n    float sum = 0.0, gain = 0.5;");
    line(g, "    %s {\n        sum += gain * noise(p);", PICK(g, octave_loops));
    put_filled(s,
               TEXT(g, "        p = %s;\n        gain *= 0.47;\n    }\n    return sum;\n}",
                    PICK(g, octave_steps)),
               1, 0);
    line(g, "float voronoi(vec2 p) {\n    vec2 cell = floor(p);\n    float best = 8.0;");
    line(g, "    %s", PICK(g, neighbour_loops));
    line(g, "        vec2 to = step + %s - fract(p);", PICK(g, cell_points));
    line(g, "        %s\n    }\n    return best;\n}", PICK(g, nearest));
    line(g, "mat2 turn(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }");
    line(g, "float smooth_min(float a, float b) {\n    float h = max(0.25 - abs(a - b), 0.0);\n"
            "    return min(a, b) - h * h;\n}");
    line(g, "float box(vec3 p, vec3 size) {\n    vec3 q = abs(p) - size;\n"
            "    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);\n}");
    line(g, "float field(vec3 p) {");
    put_filled(s, TEXT(g, "    float d = %s;", PICK(g, solids)), 1, 0);
    for (unsigned count = 1 + below(g, 4); count--;) {
        const char *solid = PICK(g, solids);
        put_filled(s, TEXT(g, "    %s", TEXT(g, PICK(g, unions), solid)), 1, 0);
    }
    line(g, "    return d;\n}");
    line(g, "uint seen = 1u;\nvoid see(float x) {\n"
            "    seen = seen * 31u + (x == 0.0 || isnan(x) ? 0u : floatBitsToUint(x));\n}");
}

/* ---- Statements ---- */

static void block(Scene *s, unsigned count);

static Axes random_axes(Scene *s) {
    return chance(&s->g, 45) ? ON_BOTH : below(&s->g, ON_BOTH);
}

static void declare(Scene *s) {
    Generator *g = &s->g;
    const char *name = fresh(s, "v");
    unsigned size = chance(g, 50) ? 1 : 2 + below(g, 2);
    put_filled(s, TEXT(g, "$T %s = $g;", name), size, DEPTH);
    add_value(s, VALUE_VARIABLE, name, size, s->axes);
}

static void declare_array(Scene *s) {
    Generator *g = &s->g;
    const char *name = fresh(s, "a");
    if (chance(g, 50)) {
        put_filled(s, TEXT(g, "float %s[] = float[]($1, $1, $1, $1);", name), 1, DEPTH - 1);
    } else {
        line(g, "float %s[%d];", name, ARRAY_LENGTH);
        put_filled(
            s,
            TEXT(g, "for (int k = 0; k < %d; k++) %s[k] = sin($1 + float(k));", ARRAY_LENGTH, name),
            1, DEPTH - 1);
    }
    add_value(s, VALUE_ARRAY, name, 1, s->axes);
}

/* Each keeps its variable small, however often it runs. A few bring in what the variable did not
 * depend on so far. */
static void store(Scene *s) {
    static const char *const stores[] = {
        "%1$s += 0.1 * sin($g);",           "%1$s = min(%1$s, $g);",
        "%1$s = max(%1$s * 0.9, cos($g));", "%1$s = mix(%1$s, fract($g), 0.3);",
        "%1$s += $z * 0.2 * $k;",           "%1$s = abs(%1$s) * 0.8 - $c;",
        "%1$s = clamp($g, -3.0, 3.0);"};
    Generator *g = &s->g;
    const Value *array = chance(g, 20) ? pick_value(s, VALUE_ARRAY, 1) : NULL;
    const Value *target =
        array ? array : pick_value(s, VALUE_VARIABLE, chance(g, 60) ? 1 : 2 + below(g, 2));
    if (!target) {
        declare(s);
        return;
    }
    s->axes = chance(g, 85) ? target->axes : ON_BOTH;
    const char *place = array ? fill(s, TEXT(g, "%s[$i]", array->name), 1, 1) : target->name;
    put_filled(s, TEXT(g, PICK(g, stores), place), target->size, DEPTH - 1);
}

static const char *leaving(Scene *s) {
    Generator *g = &s->g;
    if (g->in_loop && chance(g, 80))
        return chance(g, 60) ? "break;" : "continue;";
    return s->in_function ? "return $1;" : "if ($?) { colour = vec4($3, seen >> 8); return; }";
}

static void jump(Scene *s) {
    static const char *const forms[] = {"if ($?) %1$s", "if ($?) %1$s", "if ($?) %1$s",
                                        "if ($? || $?) { if ($?) %1$s } else %2$s",
                                        "if ($? && $?) { %1$s } else if ($?) %2$s"};
    Generator *g = &s->g;
    const char *first = leaving(s), *second = leaving(s);
    put_filled(s, TEXT(g, PICK(g, forms), first, second), 1, 2);
}

static void branch(Scene *s) {
    put_filled(s, "if ($?) {", 1, 2);
    block(s, 1 + below(&s->g, 3));
    if (chance(&s->g, 40)) {
        line(&s->g, "} else {");
        block(s, 1 + below(&s->g, 2));
    }
    line(&s->g, "}");
}

/* The first argument is the counter, and the second the number of trips. */
static const struct {
    const char *head, *tail;
} loops[] = {
    {"for (int %1$s = 0; %1$s < %2$s; %1$s++) {", "}"},
    {"for (int %1$s = 0; %1$s != %2$s; ++%1$s) {", "}"},
    {"for (int %1$s = %2$s; %1$s >= 1; %1$s--) {", "}"},
    {"for (int %1$s = 1; %1$s <= 3 * %2$s; %1$s += 3) {", "}"},
    {"for (int %1$s = min(iFrame, 0); %1$s < %2$s; %1$s++) {", "}"},
    {"for (int %1$s = 0; %1$s < %2$s && $?; %1$s++) {", "}"},
    {"for (uint %1$s = 0u; %1$s < uint(%2$s); %1$s++) {", "}"},
    {"for (float %1$s = 0.0; %1$s < float(%2$s); %1$s++) {", "}"},
    {"for (float %1$s = 0.3; %1$s < 0.1 * float(%2$s) + 0.3; %1$s += 0.1) {", "}"},
    {"for (float %1$s = 0.7; %1$s < float(%2$s); %1$s *= 1.6) {", "}"},
    {"for (float %1$s = 0.0; %1$s++ < float(%2$s);) {", "}"},
    {"int %1$s = 0; while (%1$s < %2$s) { %1$s++;", "}"},
    {"int %1$s = 0; for (;;) { if (++%1$s > %2$s) break;", "}"},
    {"int %1$s = 0; do {", "} while (++%1$s < %2$s);"},
};

static void loop(Scene *s) {
    static const char *const open_counts[] = {"(iFrame % 4 + 1)", "int(gl_FragCoord.x) % 4"};
    Generator *g = &s->g;
    unsigned most = g->times > 1 || chance(g, 50) ? 4 + below(g, 3) : 9 + below(g, 24);
    const char *counter = fresh(s, "i"), *trips = s->in_function && chance(g, 40) ? "count"
                                                  : chance(g, 20) ? PICK(g, open_counts)
                                                                  : TEXT(g, "%u", most);
    unsigned form = below(g, COUNT_OF(loops)), outer = s->values.count;
    put_filled(s, TEXT(g, loops[form].head, counter, trips), 1, 2);
    add_value(s, VALUE_COUNTER, TEXT(g, "float(%s)", counter), 1, ON_NEITHER);
    bool in_loop = g->in_loop;
    g->in_loop = true;
    g->times *= most;
    block(s, 2 + below(g, 3));
    g->times /= most;
    g->in_loop = in_loop;
    s->values.count = outer;
    line(g, "%s", TEXT(g, loops[form].tail, counter, trips));
}

/* A ray through the distance field, as far as a surface. */
static void march(Scene *s) {
    Generator *g = &s->g;
    const char *t = fresh(s, "t");
    put_filled(s, TEXT(g, "float %s = abs($u) * 0.01;", t), 1, 1);
    line(g, "for (int k = 0; k < %u; k++) {", 8 + below(g, 20));
    put_filled(
        s,
        TEXT(g, "    float d = field(vec3(0.1, 0.3, -2.0) + %s * normalize(vec3(sin($2), 1.1)));",
             t),
        1, 1);
    line(g, "    if (d < 0.01 || %s > 6.0) break;\n%*s    %s += d;", t, 4 * g->indent, "", t);
    line(g, "}");
    add_value(s, VALUE_VARIABLE, t, 1, s->axes);
}

/* A march that stands still long before it ends. The first argument is its depth, the second what
 * it gathers on the way, and the third the distance. */
static void long_march(Scene *s) {
    static const char *const rounds[] = {
        "if (%1$s < 2.0) { %1$s += 0.3 + abs(%3$s); %2$s += 0.01; }",
        "if (%1$s > 2.0) continue; %2$s = %3$s; %1$s += 0.3 + abs(%2$s);",
        "float d = %3$s; %1$s = min(%1$s + 0.3 + abs(d), 2.0); %2$s += d / float(k + 1);",
        "float d = %3$s; %1$s = min(%1$s + 0.3 + abs(d), 2.0); if (d > 0.0) %2$s = float(k);",
        "float d = %3$s; %2$s += 0.04 * abs(d); if (%2$s > $c) break; %1$s = floor(%1$s * 0.4);",
        "float d = %3$s; if (d < -0.3) { %2$s = float(k); break; } %1$s = %1$s * %1$s + 1.5 + abs(d);"};
    static const char *const heads[] = {"for (int k = 0; k < 40; k++)",
                                        "for (int k = min(iFrame, 0); k <= 36; k++)",
                                        "for (float k = 44.0; k > 0.0; k--)"};
    Generator *g = &s->g;
    const char *t = fresh(s, "t"), *sum = fresh(s, "s");
    s->axes = ON_BOTH;
    const char *distance =
        fill(s, TEXT(g, "field(%s * normalize(vec3(sin($2), 1.1)) - 0.7)", t), 1, 1);
    put_filled(s, TEXT(g, "float %s = abs($1), %s = 0.0;", t, sum), 1, 1);
    const char *head = PICK(g, heads);
    put_filled(s, TEXT(g, "%s { %s }", head, TEXT(g, PICK(g, rounds), t, sum, distance)), 1, 1);
    put_filled(s, TEXT(g, "%1$s = min(%1$s, 9.0); %2$s = clamp(%2$s, -9.0, 9.0);", t, sum), 1, 1);
    add_value(s, VALUE_VARIABLE, t, 1, s->axes);
    add_value(s, VALUE_VARIABLE, sum, 1, s->axes);
}

/* Many small shapes. The first argument is the picture so far, and the second a distance. */
static void shapes(Scene *s) {
    static const char *const paints[] = {
        "%1$s += $c * smoothstep(0.25, 0.0, %2$s);",
        "%1$s = mix(%1$s, sin(size * $u), clamp(0.5 - 8.0 * %2$s, 0.0, 1.0));",
        "%1$s = min(%1$s, %2$s);",
        "%1$s = min(min(%1$s, %2$s), abs(to.y) + 0.3);",
        "%1$s = smooth_min(%1$s, %2$s);",
        "if (%2$s < %1$s - 1.5) %1$s = %2$s + 1.5;",
        "if (%2$s > 0.1) continue; %1$s = max(%1$s, size * 20.0); if (to.x < 0.0) %1$s += 0.1;",
        "%1$s *= 1.0 - 0.5 * step(%2$s, 0.05);",
        "%1$s -= max(0.03 / (abs(%2$s) + 0.02) - 0.3, 0.0) * $1;"};
    static const char *const distances[] = {
        "(length(to) - size)", "box(vec3(to * turn(k), 0.0), vec3(size))",
        "length(to - size * clamp(dot(to, vec2(3.0, 2.0)), 0.0, 1.0))",
        "(pow(dot(to, to), 0.45) + 0.05 * sin(to.x * 9.0))",
        "length(vec2(fract(to.x * 0.3) - 0.5, to.y))"};
    static const char *const heads[] = {
        "for (float k = 0.0; k < 70.0; k++) {", "for (float k = 0.3; k < 5.0; k += 0.1) {",
        "for (int n = min(iFrame, 0); n < 64; n++) { float k = float(n);",
        "for (int n = 90; n > 0; n--) { if (n < iFrame % 7 * 9) break; float k = float(n);"};
    Generator *g = &s->g;
    const char *name = fresh(s, "s"), *head = PICK(g, heads), *distance = PICK(g, distances);
    s->axes = ON_BOTH;
    put_filled(
        s,
        TEXT(
            g,
            "float %1$s = 2.0 + sin($1); vec2 %1$sp = gl_FragCoord.xy / iResolution.y + 0.01 * sin($2);",
            name),
        1, 0);
    put_filled(s, TEXT(g, "%s float size = 0.06 + 0.05 * sin(k * 7.1 + iTime);", head), 1, 0);
    put_filled(s, TEXT(g, "    vec2 to = %sp - 2.5 * sin(k * vec2(13.7, 5.9) + $u);", name), 1, 0);
    put_filled(s, TEXT(g, "    %s }", TEXT(g, PICK(g, paints), name, distance)), 1, 0);
    add_value(s, VALUE_VARIABLE, name, 1, s->axes);
}

/* A long sum of one of several terms. */
static void chosen_sum(Scene *s) {
    Generator *g = &s->g;
    const char *sum = fresh(s, "s");
    put_filled(s, TEXT(g, "float %1$s = $1; bool %1$sa = $?, %1$sb = $?;", sum), 1, 1);
    put_filled(
        s,
        TEXT(g,
             "for (int k = 0; k < 30; k++) if (%1$sa) %1$s = sin(%1$s + $1); else if (%1$sb) { "
             "if (%1$s > $c) break; %1$s += cos(float(k) * $u); } else %1$s = fract(%1$s * $1);",
             sum),
        1, 0);
    add_value(s, VALUE_VARIABLE, sum, 1, s->axes);
}

static void statement(Scene *s) {
    static void (*const simple[])(Scene *) = {declare, declare, declare, declare, store,
                                              store,   store,   store,   jump,    declare_array};
    static void (*const compound[])(Scene *) = {loop,   loop,  loop,       loop,       branch,
                                                branch, march, long_march, chosen_sum, shapes};
    Generator *g = &s->g;
    s->axes = random_axes(s);
    bool nests = g->statements_left && g->indent < MOST_INDENT && g->times < MOST_TIMES;
    g->statements_left -= g->statements_left > 0;
    (nests && chance(g, 35) ? PICK(g, compound) : PICK(g, simple))(s);
}

/* Half of a block's variables go into the result bit for bit. The others count only through their
 * uses, which leaves an optimiser free to skip or move them. */
static void see_values(Scene *s, unsigned first) {
    static const char *const parts[] = {NULL, "", ".y", ".z"};
    for (const Value *value = s->values.items + first; value < s->values.items + s->values.count;
         value++)
        if (value->kind == VALUE_VARIABLE && !s->in_function && chance(&s->g, 50))
            line(&s->g, "see(%s%s);", value->name, parts[value->size]);
}

static void block(Scene *s, unsigned count) {
    unsigned outer = s->values.count;
    s->g.indent++;
    while (count--)
        statement(s);
    s->axes = ON_BOTH;
    put_filled(s, "total += 0.1 * $1;", 1, 2);
    see_values(s, outer);
    s->g.indent--;
    s->values.count = outer;
}

/* ---- Functions ---- */

static void function(Scene *s) {
    Generator *g = &s->g;
    const char *name = fresh(s, "f");
    unsigned outer = s->values.count;
    line(g, "float %s(vec2 p, float q, int count) {\n    float total = q;", name);
    add_value(s, VALUE_VARIABLE, "p", 2, ON_BOTH);
    add_value(s, VALUE_VARIABLE, "q", 1, ON_NEITHER);
    g->statements_left = 5;
    g->calls_left = 2;
    g->times = 4;
    block(s, 2 + below(g, 3));
    line(g, "    return total;\n}");
    s->values.count = outer;
    add_value(s, VALUE_FUNCTION, name, 1, ON_BOTH);
}

const char *random_scene(Context *cx, unsigned seed) {
    Scene *s = &(Scene){.g = generator_for(cx, seed), .in_function = true};
    Generator *g = &s->g;
    usual_functions(s);
    for (unsigned count = below(g, 3); count--;)
        function(s);
    line(g, "void mainImage(out vec4 colour, in vec2 coord) {");
    line(g,
         "    vec2 uv = (2.0 * coord - iResolution.xy) / iResolution.y;\n    float total = 0.0;");
    add_value(s, VALUE_VARIABLE, "uv", 2, ON_BOTH);
    s->in_function = false;
    g->statements_left = 12;
    g->calls_left = 6;
    g->times = 1;
    block(s, 5 + below(g, 4));
    /* Few others keep a GPU's special-function unit busy with floors. */
    if (chance(g, 20))
        line(g, "    for (int k = 0; k < 200; k++)\n"
                "        total += 0.01 * floor(sin(floor(total * 40.0) + uv.x * uv.y) * 9.0);");
    line(g, "    colour = vec4(total, uv, seen >> 8 ^ seen & 255u);\n}");
    return buffer_text(&g->text);
}

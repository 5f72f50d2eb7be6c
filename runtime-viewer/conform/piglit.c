/* Reads piglit's .shader_test files: those that set uniforms, draw rectangles and probe colours. */
#include "runtime-viewer/conform/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW_SIDE = 250, MAX_SIDE = 4096 };

static const double tolerance = 0.01;

typedef struct Rectangle {
    double x, y, width, height;
} Rectangle;

typedef struct Reader {
    Context *cx;
    Case *test;
    unsigned version;
    bool es;
    bool projects;  /* the vertex shader applies the projection matrix */
    Rectangle view; /* the coordinates that the projection gives the window */
    double clear_color[4];
    double block_index;
    bool has_quad; /* the vertex data are the window's corners */
} Reader;

static const Rectangle clip_space = {-1, -1, 2, 2};

static void skip(Reader *r, const char *reason, const char *text) {
    settle(&r->test->outcome, VERDICT_SKIPPED, "%s'%.*s'", reason, (int)strcspn(text, " \t"), text);
}

/* Matches whole words, with any space between and after them. */
static bool take_words(const char **line, const char *words) {
    const char *at = *line;
    for (; *words; words++) {
        size_t length = *words == ' ' ? strspn(at, " \t") : *at == *words;
        if (!length)
            return false;
        at += length;
    }
    if (*at && !strchr(" \t(", *at))
        return false;
    *line = at + strspn(at, " \t");
    return true;
}

/* Brackets and commas count as space. Returns how many there were. */
static unsigned read_numbers(const char **line, double *numbers, unsigned most) {
    for (unsigned count = 0;; count++) {
        char *end = NULL;
        *line += strspn(*line, " \t(),");
        double number = strtod(*line, &end);
        if (count == most || end == *line)
            return count;
        numbers[count] = number;
        *line = end + (*end == 'f' || *end == 'u');
    }
}

static bool expect_numbers(Reader *r, const char **line, double *numbers, unsigned count) {
    if (read_numbers(line, numbers, count) == count)
        return true;
    settle(&r->test->outcome, VERDICT_FAILED, "a command lacks numbers before '%s'", *line);
    return false;
}

static unsigned clamp_to(double value, unsigned most) {
    return value > 0 ? value < most ? (unsigned)value : most : 0;
}

/* ---- [require] ---- */

static void read_requirement(Reader *r, const char *line) {
    double numbers[2] = {0};
    bool es = take_words(&line, "GLSL ES >=");
    if (es || take_words(&line, "GLSL >=")) {
        expect_numbers(r, &line, numbers, 1);
        r->version = clamp_to(numbers[0] * 100 + 0.5, 1000);
        r->es = es;
    } else if (!r->test->steps.count && take_words(&line, "SIZE")) {
        expect_numbers(r, &line, numbers, 2);
        r->test->width = 1 + clamp_to(numbers[0] - 1, MAX_SIDE - 1);
        r->test->height = 1 + clamp_to(numbers[1] - 1, MAX_SIDE - 1);
    } else if (take_words(&line, "SPIRV")) {
        if (take_words(&line, "ONLY"))
            skip(r, "needs ", "SPIR-V");
    } else if (strncmp(line, "GL_", 3) == 0 && strncmp(line, "GL_MAX_", 7) != 0) {
        require_extension(r->test, copy_text(r->cx, line, strcspn(line, " \t")));
    } else if (!take_words(&line, "GL") && !take_words(&line, "rlimit")) {
        skip(r, "has the requirement ", line);
    }
}

/* ---- [test] ---- */

/* In hexadecimal, a floating-point number is given by its bits. */
static double from_bits(unsigned long long bits, g2c_scalar scalar) {
    union {
        unsigned long long bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    if (scalar < G2C_FLOAT)
        return single.bits;
    return scalar == G2C_DOUBLE ? wide.value : single.value;
}

static const char *read_word(Reader *r, const char **line) {
    size_t length = strcspn(*line, " \t");
    const char *word = copy_text(r->cx, *line, length);
    *line += length + strspn(*line + length, " \t");
    return word;
}

static void read_uniform(Reader *r, const char *line) {
    ValueType type;
    const char *type_name = read_word(r, &line);
    if (!find_value_type(type_name, &type)) {
        skip(r, "sets a uniform of type ", type_name);
        return;
    }
    Step step = {.kind = STEP_SET, .uniform = read_word(r, &line)};
    step.instance = clamp_to(r->block_index, UINT16_MAX);
    for (unsigned i = 0; i < type.rows * type.columns; i++) {
        char *end = NULL;
        double value = 0;
        if (strncmp(line, "0x", 2) == 0) {
            value = from_bits(strtoull(line, &end, 16), type.scalar);
            line = end + strspn(end, " \t");
        } else {
            read_numbers(&line, &value, 1); /* piglit takes missing numbers for zeros */
        }
        PUSH(r->cx, step.values, value);
    }
    PUSH(r->cx, r->test->steps, step);
}

static Rectangle window(const Reader *r) {
    return (Rectangle){0, 0, r->test->width, r->test->height};
}

/* The pixels whose centres lie in the rectangle, when `view` fills the window. */
static Region covered(const Reader *r, Rectangle rectangle, Rectangle view) {
    unsigned sides[2] = {r->test->width, r->test->height}, low[2], high[2];
    const double starts[2] = {(rectangle.x - view.x) / view.width,
                              (rectangle.y - view.y) / view.height};
    const double sizes[2] = {rectangle.width / view.width, rectangle.height / view.height};
    for (int axis = 0; axis < 2; axis++) {
        double a = starts[axis] * sides[axis], b = a + sizes[axis] * sides[axis];
        low[axis] = clamp_to(ceil(fmin(a, b) - 0.5), sides[axis]);
        high[axis] = clamp_to(ceil(fmax(a, b) - 0.5), sides[axis]);
    }
    return (Region){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

static void read_draw(Reader *r, const char *line) {
    Rectangle view = take_words(&line, "ortho") ? window(r) : r->projects ? r->view : clip_space;
    take_words(&line, "tex"); /* only an input of the shader could see the coordinates */
    double n[4];
    if (!expect_numbers(r, &line, n, 4))
        return;
    if (n[2] * n[3] < 0 && r->test->source && strstr(r->test->source, "gl_FrontFacing"))
        settle(&r->test->outcome, VERDICT_SKIPPED, "draws back faces");
    PUSH(
        r->cx, r->test->steps,
        (Step){.kind = STEP_DRAW, .region = covered(r, (Rectangle){n[0], n[1], n[2], n[3]}, view)});
}

static void read_probe(Reader *r, const char *line, bool relative) {
    const char *command = line;
    unsigned places = take_words(&line, "all") ? 0 : take_words(&line, "rect") ? 4 : 2;
    unsigned channels = take_words(&line, "rgba") ? 4 : take_words(&line, "rgb") ? 3 : 0;
    if (!channels) {
        skip(r, "probes ", command);
        return;
    }
    Step step = {.kind = STEP_PROBE,
                 .probe = {.channels = channels, .absolute = tolerance, .clamped = true}};
    unsigned width = r->test->width, height = r->test->height;
    double n[4] = {0, 0, width, height};
    if (!expect_numbers(r, &line, n, places) || !expect_numbers(r, &line, step.color, channels))
        return;
    for (unsigned i = 0; relative && i < places; i++)
        n[i] *= i % 2 ? height : width;
    unsigned x = clamp_to(n[0], width - 1), y = clamp_to(n[1], height - 1);
    step.region = places == 2
                      ? (Region){x, y, 1, 1}
                      : (Region){x, y, clamp_to(n[2], width - x), clamp_to(n[3], height - y)};
    PUSH(r->cx, r->test->steps, step);
}

static void read_command(Reader *r, const char *line) {
    double n[4];
    if (take_words(&line, "uniform")) {
        read_uniform(r, line);
    } else if (take_words(&line, "ubo array index")) {
        expect_numbers(r, &line, &r->block_index, 1);
    } else if (take_words(&line, "draw rect")) {
        read_draw(r, line);
    } else if (r->has_quad && take_words(&line, "draw arrays GL_TRIANGLE_FAN 0 4")) {
        read_draw(r, "-1 -1 2 2");
    } else if (take_words(&line, "probe")) {
        read_probe(r, line, false);
    } else if (take_words(&line, "relative probe")) {
        read_probe(r, line, true);
    } else if (take_words(&line, "clear color")) {
        expect_numbers(r, &line, r->clear_color, 4);
    } else if (strcmp(line, "clear") == 0) {
        Step step = {.kind = STEP_CLEAR};
        memcpy(step.color, r->clear_color, sizeof step.color);
        PUSH(r->cx, r->test->steps, step);
    } else if (take_words(&line, "ortho")) {
        r->view = read_numbers(&line, n, 4) == 4 ? (Rectangle){n[0], n[2], n[1] - n[0], n[3] - n[2]}
                                                 : window(r);
    } else if (take_words(&line, "link error")) {
        r->test->expectation = EXPECT_REFUSAL;
    } else if (!take_words(&line, "link success")) {
        skip(r, "uses the command ", line);
    }
}

/* ---- Sections ---- */

static void read_lines(Reader *r, char *text, void (*read_line)(Reader *, const char *)) {
    char *state = NULL;
    for (char *line = strtok_r(text, "\r\n", &state); line; line = strtok_r(NULL, "\r\n", &state)) {
        size_t length = strcspn(line, "#");
        while (length && strchr(" \t;", line[length - 1]))
            length--;
        line[length] = '\0';
        if (length)
            read_line(r, line + strspn(line, " \t"));
    }
}

static void read_vertex_shader(Reader *r, const char *source) {
    const char *position = vertex_position(r->cx, source);
    position = position ? position : "";
    r->projects = strcmp(position, "ftransform()") == 0 ||
                  take_prefix(&position, "gl_ModelViewProjectionMatrix*");
    bool is_attribute = *position && !strpbrk(position, "()[.*+-/?");
    if (!r->projects && !is_attribute)
        settle(&r->test->outcome, VERDICT_SKIPPED, NEEDS_VERTEX_SHADER);
}

static void read_vertex_data(Reader *r, const char *text) {
    static const double corners[] = {-1, -1, 1, -1, 1, 1, -1, 1};
    double n[COUNT_OF(corners) + 1];
    text += strcspn(text, "\r\n");
    r->has_quad = read_numbers(&text, n, COUNT_OF(n)) == COUNT_OF(corners);
    for (size_t i = 0; r->has_quad && i < COUNT_OF(corners); i++)
        r->has_quad = n[i] == corners[i];
    if (!r->has_quad)
        settle(&r->test->outcome, VERDICT_SKIPPED, NEEDS_VERTEX_SHADER);
}

static void read_fragment_shader(Reader *r, const char *source) {
    if (r->test->source)
        settle(&r->test->outcome, VERDICT_SKIPPED, "links several fragment shaders");
    r->test->source = strstr(source, "#version ")
                          ? source
                          : format_text(r->cx, "#version %u%s\n%s", r->version,
                                        r->es && r->version > 100 ? " es" : "", source);
}

static void read_section(Reader *r, const char *name, char *text) {
    if (strcmp(name, "require") == 0)
        read_lines(r, text, read_requirement);
    else if (strcmp(name, "test") == 0)
        read_lines(r, text, read_command);
    else if (strcmp(name, "fragment shader") == 0)
        read_fragment_shader(r, text);
    else if (strcmp(name, "vertex shader") == 0)
        read_vertex_shader(r, text);
    else if (strcmp(name, "vertex data") == 0)
        read_vertex_data(r, text);
    else if (strcmp(name, "vertex shader passthrough") == 0)
        r->projects = false;
    else
        settle(&r->test->outcome, VERDICT_SKIPPED, "has a [%s] section", name);
}

static const char *next_section(const char *line) {
    while (*line && *line != '[') {
        line += strcspn(line, "\r\n");
        line += strspn(line, "\r\n");
    }
    return line;
}

void read_piglit(Suite *suite, const char *path, const char *text) {
    Case *test = suite_add(suite, path, NULL);
    test->width = test->height = WINDOW_SIDE;
    test->tests_linking = true;
    Reader reader = {.cx = suite->cx, .test = test, .projects = true, .view = clip_space};
    for (text = next_section(text); *text;) {
        const char *name = copy_text(suite->cx, text + 1, strcspn(text + 1, "]\r\n"));
        const char *body = text + strcspn(text, "\r\n");
        body += strspn(body, "\r\n");
        text = next_section(body);
        read_section(&reader, name, copy_text(suite->cx, body, (size_t)(text - body)));
    }
    if (!reader.version)
        settle(&test->outcome, VERDICT_FAILED, "there is no [require] section with a GLSL version");
    if (!test->source)
        settle(&test->outcome, VERDICT_SKIPPED, "has no fragment shader");
}

/* Reads dEQP's .test files. */
#include "runtime-viewer/conform/deqp.h"
#include "translator/base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GROUP_DEPTH = 64, TAB_WIDTH = 4 };

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct Reader {
    Suite *suite;
    Context *cx;
    const char *path, *start, *at;
    jmp_buf malformed;
} Reader;

/* The cases before it stand, and the rest of the file counts as one failure. */
static _Noreturn void give_up(Reader *r, const char *expected) {
    unsigned line = 1;
    for (const char *c = r->start; c < r->at; c++)
        line += *c == '\n';
    settle(&suite_add(r->suite, r->path, NULL)->outcome, VERDICT_FAILED,
           "line %u is not valid: expected %s", line, expected);
    longjmp(r->malformed, 1);
}

/* ---- Tokens ---- */

static void skip_space(Reader *r) {
    for (r->at += strspn(r->at, " \t\r\n"); *r->at == '#'; r->at += strspn(r->at, " \t\r\n"))
        r->at += strcspn(r->at, "\r\n");
}

/* A whole word, or a sign. */
static bool take(Reader *r, const char *token) {
    skip_space(r);
    size_t length = strspn(token, WORD_CHARACTERS);
    return (!length || strspn(r->at, WORD_CHARACTERS) == length) && take_prefix(&r->at, token);
}

static void expect(Reader *r, const char *token) {
    if (!take(r, token))
        give_up(r, format_text(r->cx, "'%s'", token));
}

static const char *read_run(Reader *r, const char *characters, const char *what) {
    skip_space(r);
    size_t length = strspn(r->at, characters);
    if (!length)
        give_up(r, what);
    r->at += length;
    return copy_text(r->cx, r->at - length, length);
}

static const char *read_name(Reader *r) {
    return read_run(r, WORD_CHARACTERS "-.", "a name");
}

/* Up to and past the closing quotes. */
static const char *read_quoted(Reader *r, const char *quotes) {
    expect(r, quotes);
    Buffer text = {.cx = r->cx};
    for (; !take_prefix(&r->at, quotes); r->at++) {
        bool escaped = *r->at == '\\';
        r->at += escaped;
        if (!*r->at)
            give_up(r, "a closing quote");
        buffer_put_char(&text, escaped && *r->at == 'n'   ? '\n'
                               : escaped && *r->at == 't' ? '\t'
                                                          : *r->at);
    }
    return buffer_text(&text);
}

static const char *skip_indent(const char *line, size_t most, size_t *width) {
    for (*width = 0; *width < most && (*line == ' ' || *line == '\t'); line++)
        *width += *line == '\t' ? TAB_WIDTH : 1;
    return line;
}

/* Drops an empty first line, and takes the next one's indent from every line. */
static const char *read_source(Reader *r) {
    const char *line = read_quoted(r, "\"\"");
    const char *first_end = line + strspn(line, " \t\r");
    if (*first_end == '\n')
        line = first_end + 1;
    size_t indent = 0, width = 0;
    skip_indent(line, SIZE_MAX, &indent);
    Buffer text = {.cx = r->cx};
    while (*line) {
        line = skip_indent(line, indent, &width);
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        buffer_append(&text, line, length);
        line += length;
    }
    return buffer_text(&text);
}

/* ---- Values ---- */

static double read_number(Reader *r) {
    if (take(r, "true"))
        return 1;
    if (take(r, "false"))
        return 0;
    char *end = NULL;
    double number = strtod(r->at, &end);
    if (end == r->at)
        give_up(r, "a number");
    r->at = end;
    return number;
}

static NumberList read_row(Reader *r, ValueType type) {
    NumberList row = {0};
    unsigned count = type.rows * type.columns;
    if (count > 1) {
        read_name(r);
        expect(r, "(");
    }
    for (unsigned i = 0; i < count; i++) {
        if (i)
            expect(r, ",");
        double number = read_number(r);
        PUSH(r->cx, row, number);
    }
    if (count > 1)
        expect(r, ")");
    return row;
}

static DeqpValue read_value(Reader *r) {
    DeqpValue value = {.role = VALUE_INPUT};
    if (take(r, "output"))
        value.role = VALUE_OUTPUT;
    else if (take(r, "uniform"))
        value.role = VALUE_UNIFORM;
    else if (!take(r, "input"))
        give_up(r, "'input', 'output', 'uniform' or '}'");
    if (!find_value_type(read_name(r), &value.type))
        give_up(r, "a scalar, vector or matrix type");
    value.name = take(r, "\"") ? (r->at--, read_quoted(r, "\""))
                               : read_run(r, WORD_CHARACTERS ".[]", "a name");
    expect(r, "=");
    bool several = take(r, "[");
    do {
        NumberList row = read_row(r, value.type);
        PUSH(r->cx, value.rows, row);
    } while (several && take(r, "|"));
    if (several)
        expect(r, "]");
    expect(r, ";");
    return value;
}

/* ---- Cases ---- */

static void read_expectation(Reader *r, Case *test) {
    test->tests_linking = take(r, "link_fail") || take(r, "compile_or_link_fail");
    if (test->tests_linking || take(r, "compile_fail"))
        test->expectation = EXPECT_REFUSAL;
    else if (take(r, "build_successful"))
        test->expectation = EXPECT_TO_BUILD;
    else if (take(r, "validation_fail"))
        settle(&test->outcome, VERDICT_SKIPPED, "tests OpenGL's validation of programs");
    else if (!take(r, "pass"))
        give_up(r, "an expectation such as 'pass' or 'compile_fail'");
}

static void skip_braces(Reader *r) {
    r->at += strcspn(r->at, "}");
    expect(r, "}");
}

static void read_requirement(Reader *r, DeqpCase *written, Case *test) {
    if (take(r, "extension")) {
        expect(r, "{");
        const char *name = read_quoted(r, "\""); /* any others are alternatives to it */
        PUSH(r->cx, written->extensions, name);
        require_extension(test, name);
        skip_braces(r);
        if (take(r, "in"))
            skip_braces(r);
    } else if (take(r, "limit")) {
        settle(&test->outcome, VERDICT_SKIPPED, "needs a limit of OpenGL's");
        r->at += strcspn(r->at, "\r\n");
    } else if (take(r, "only_glsl_es_100_support") || take(r, "exactly_one_draw_buffer")) {
        settle(&test->outcome, VERDICT_SKIPPED, "is for devices that have only GLSL ES 1.00");
    } else if (!take(r, "full_glsl_es_100_support")) {
        give_up(r, "a known requirement");
    }
}

static void read_values(Reader *r, DeqpCase *written) {
    expect(r, "{");
    while (!take(r, "}")) {
        DeqpValue value = read_value(r);
        PUSH(r->cx, written->values, value);
    }
}

static void read_case_part(Reader *r, DeqpCase *written, Case *test) {
    if (take(r, "desc")) {
        read_quoted(r, "\"");
    } else if (take(r, "version")) {
        written->version = (unsigned)strtoul(read_run(r, "0123456789", "a version"), NULL, 10);
        take(r, "es");
    } else if (take(r, "expect")) {
        read_expectation(r, test);
    } else if (take(r, "require")) {
        read_requirement(r, written, test);
    } else if (take(r, "values")) {
        read_values(r, written);
    } else if (take(r, "both")) {
        written->both = read_source(r);
    } else if (take(r, "vertex")) {
        written->vertex = read_source(r);
    } else if (take(r, "fragment")) {
        written->fragment = read_source(r);
    } else if (take(r, "geometry") || take(r, "tessellation_control") ||
               take(r, "tessellation_evaluation")) {
        read_source(r);
        settle(&test->outcome, VERDICT_SKIPPED, "needs a geometry or tessellation shader");
    } else {
        give_up(r, "a part of a case, or 'end'");
    }
}

static void read_case(Reader *r, const char *name) {
    DeqpCase written = {.version = 100};
    Case test = {.file = r->path, .name = name};
    while (!take(r, "end"))
        read_case_part(r, &written, &test);
    if (!written.both && !written.fragment)
        give_up(r, "a 'both' or 'fragment' source before 'end'");
    deqp_build(r->cx, &written, &test);
    *suite_add(r->suite, r->path, name) = test;
}

static void read_group(Reader *r, const char *prefix, unsigned depth) {
    for (;;) {
        if (take(r, "case")) {
            read_case(r, format_text(r->cx, "%s%s", prefix, read_name(r)));
        } else if (depth < MAX_GROUP_DEPTH && take(r, "group")) {
            const char *name = read_name(r);
            read_quoted(r, "\"");
            read_group(r, format_text(r->cx, "%s%.200s.", prefix, name), depth + 1);
        } else if (depth ? take(r, "end") : !*r->at) {
            return;
        } else {
            give_up(r, depth ? "'case', 'group' or 'end'" : "'case' or 'group'");
        }
    }
}

void read_deqp(Suite *suite, const char *path, const char *text) {
    Reader reader = {.suite = suite, .cx = suite->cx, .path = path, .start = text, .at = text};
    if (!setjmp(reader.malformed))
        read_group(&reader, "", 0);
}

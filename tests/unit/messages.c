/* Sources, and the collecting and rendering of messages. */
#include "tests/unit/syntax.h"
#include "translator/base/diagnostics.h"
#include "translator/base/limits.h"
#include "translator/base/spelling.h"

#include <stdlib.h>

static Location place(const char *text, const char *marked) {
    Source *source = source_new(cx, "a.json", "Buffer A", text, strlen(text));
    return (Location){source, (uint32_t)(strstr(text, marked) - text), (uint32_t)strlen(marked),
                      NULL};
}

static const char *rendered(g2c_message_style style) {
    g2c_result result = {.messages = cx->messages.items, .message_count = cx->messages.count};
    char *text = g2c_format_messages(&result, style);
    const char *copy = format_text(cx, "%s", text);
    free(text);
    return copy;
}

START_TEST(marks_the_place) {
    report_error(cx, place("a\r\nb\r\t\xC3\xA9 word;\nc", "word"), "code", "no");
    report_note(cx, (Location){0}, "why");
    ck_assert_str_eq(rendered(G2C_STYLE_PLAIN), "a.json (Buffer A):3:5: error: no\n"
                                                "    3 | \t\xC3\xA9 word;\n"
                                                "      | \t  ^~~~\n"
                                                "a.json (Buffer A): note: why\n");
    ck_assert_ptr_nonnull(strstr(rendered(G2C_STYLE_COLOR), "\033[1;31merror"));
}

START_TEST(keeps_control_bytes_from_the_terminal) {
    report_error(cx, place("\033[2J\x9B\xC2\x9B x", "x"), "code", "%s", "\033]0;\a");
    ck_assert_ptr_null(strpbrk(rendered(G2C_STYLE_PLAIN), "\033\x9B\a"));
}

START_TEST(shows_a_window_of_a_long_line) {
    const char *filler = repeat("1 + ", 1000);
    report_error(cx, place(format_text(cx, "%sbad + %s", filler, filler), "bad"), "code", "no");
    const char *text = rendered(G2C_STYLE_PLAIN), *line = strchr(text, '\n');
    const char *marks = strchr(line + 1, '\n');
    ck_assert_uint_lt(strlen(text), 300);
    ck_assert_int_eq(strstr(line, "bad") - line, strchr(marks, '^') - marks);
}

START_TEST(writes_json) {
    Location at = place("x", "x");
    report_warning(cx, at, "code", "\"caf\xE9\"");
    report_note(cx, whole_file(at.source), "why");
    ck_assert_str_eq(
        rendered(G2C_STYLE_JSON),
        "[{\"severity\": \"warning\", \"code\": \"code\", \"message\": \"\\\"caf\xEF\xBF\xBD\\\"\", "
        "\"file\": \"a.json\", \"pass\": \"Buffer A\", \"line\": 1, \"column\": 1, \"length\": 1, "
        "\"notes\": [{\"severity\": \"note\", \"code\": \"code\", \"message\": \"why\", "
        "\"file\": \"a.json\", \"pass\": \"Buffer A\", \"line\": 0, \"column\": 0, \"length\": 0}]}]\n");
}

START_TEST(names_the_macros_that_an_error_came_through) {
    read_text("#define INNER 1 1\n#define OUTER INNER\nint a = OUTER;", true);
    ck_assert_str_eq(complaints(), "3:syntax");
    ck_assert_str_eq(cx->messages.items[1].text, "expanded from macro 'INNER'");
    ck_assert_uint_eq(cx->messages.items[2].line, 2);
}

START_TEST(drops_or_raises_warnings) {
    const char *text = "#define A 1\n#define A 2";
    options.warnings_are_errors = true;
    read_text(text, false);
    ck_assert_str_eq(complaints(), "2:macro-redefined");
    options.no_warnings = true;
    read_text(text, false);
    ck_assert_uint_eq(cx->messages.count, 0);
}

START_TEST(says_a_thing_once) {
    read_text("#define TWICE(x) x + x\nint a = TWICE(09);", true);
    ck_assert_str_eq(complaints(), "2:bad-number");
}

START_TEST(stops_after_many_errors) {
    read_text(repeat("#error\n", 100), false);
    ck_assert_uint_eq(cx->messages.count, LIMIT_ERRORS + 1);
    ck_assert_str_eq(cx->messages.items[LIMIT_ERRORS].text, "too many errors; stopping here");
}

START_TEST(refuses_what_is_no_text) {
    const char *large = repeat(" ", LIMIT_FILE_SIZE + 1);
    ck_assert_ptr_nonnull(source_new(cx, "a", NULL, large, LIMIT_FILE_SIZE));
    ck_assert_ptr_null(source_new(cx, "b", NULL, large, LIMIT_FILE_SIZE + 1));
    ck_assert_ptr_null(source_new(cx, "c", NULL, "\xFF\xFE/\0", 4));
    ck_assert_ptr_null(source_new(cx, "d", NULL, "/\0/\0", 4));
    ck_assert_ptr_null(source_new(cx, "e", NULL, "ab\nc\0", 5));
    ck_assert_str_eq(complaints(), "0:file-too-large 0:utf-16 0:utf-16 2:nul-byte");
}

static const char *const misspellings[][2] = {
    {"brigthness", "brightness"},
    {"ITIME", "iTime"},
    {"colour", "color"},
    {"y", "-"},
    {"depth", "-"},
};

START_TEST(finds_the_nearest_spelling) {
    static const char *const names[] = {"x", "colors", "color", "iTime", "brightness", "length"};
    Spelling spelling = {.written = misspellings[_i][0]};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        spelling_consider(&spelling, names[i]);
    ck_assert_str_eq(spelling.nearest ? spelling.nearest : "-", misspellings[_i][1]);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, marks_the_place);
    tcase_add_test(tests, keeps_control_bytes_from_the_terminal);
    tcase_add_test(tests, shows_a_window_of_a_long_line);
    tcase_add_test(tests, writes_json);
    tcase_add_test(tests, names_the_macros_that_an_error_came_through);
    tcase_add_test(tests, drops_or_raises_warnings);
    tcase_add_test(tests, says_a_thing_once);
    tcase_add_test(tests, stops_after_many_errors);
    tcase_add_test(tests, refuses_what_is_no_text);
    tcase_add_loop_test(tests, finds_the_nearest_spelling, 0, COUNT_OF(misspellings));
}

/* Reports a suite's outcomes, for people and as JUnit XML. */
#include "runtime-viewer/conform/run.h"
#include "translator/base/utf8.h"

#include <string.h>

static size_t count_verdicts(const Suite *suite, Verdict verdict) {
    size_t count = 0;
    FOR_EACH (test, suite->cases)
        count += (*test)->outcome.verdict == verdict;
    return count;
}

/* A compiler's log has several lines. */
static void put_indented(FILE *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        utf8_put_safely(out, text, length);
        text += length + strspn(text + length, "\n");
        fputs(*text ? "\n    " : "", out);
    }
}

static void print_cases(const Suite *suite, Verdict verdict, const char *label, FILE *out) {
    FOR_EACH (each, suite->cases) {
        const Case *test = *each;
        if (test->outcome.verdict != verdict)
            continue;
        fprintf(out, "%s ", label);
        put_indented(out, format_text(suite->cx, "%s%s%s: %s", test->file, test->name ? " " : "",
                                      test->name ? test->name : "", test->outcome.reason));
        fputc('\n', out);
    }
}

bool suite_print(const Suite *suite, FILE *out) {
    print_cases(suite, VERDICT_SKIPPED, "SKIP", out);
    print_cases(suite, VERDICT_FAILED, "FAIL", out);
    size_t failed = count_verdicts(suite, VERDICT_FAILED);
    fprintf(out, "%zu passed, %zu failed, %zu skipped\n", count_verdicts(suite, VERDICT_PASSED),
            failed, count_verdicts(suite, VERDICT_SKIPPED));
    return failed == 0;
}

static void put_attribute(FILE *out, const char *name, const char *text) {
    fprintf(out, " %s=\"", name);
    while (*text) {
        Character character = utf8_decode(text);
        if (strchr("<>&\"\n", *text))
            fprintf(out, "&#%d;", *text);
        else if (character.code == 0xFFFE || character.code == 0xFFFF) /* XML has neither */
            fputs(UTF8_REPLACEMENT, out);
        else
            utf8_put_safely(out, text, 1);
        text += character.size;
    }
    fputc('"', out);
}

static void put_junit_case(FILE *out, const Case *test) {
    fputs("    <testcase", out);
    put_attribute(out, "classname", test->file);
    put_attribute(out, "name", test->name ? test->name : test->file);
    if (test->outcome.verdict == VERDICT_PASSED) {
        fputs("/>\n", out);
        return;
    }
    fputs(test->outcome.verdict == VERDICT_FAILED ? "><failure" : "><skipped", out);
    put_attribute(out, "message", test->outcome.reason);
    fputs("/></testcase>\n", out);
}

void suite_print_junit(const Suite *suite, FILE *out) {
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"conform\" tests=\"%u\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
        suite->cases.count, count_verdicts(suite, VERDICT_FAILED),
        count_verdicts(suite, VERDICT_SKIPPED));
    FOR_EACH (test, suite->cases)
        put_junit_case(out, *test);
    fputs("  </testsuite>\n</testsuites>\n", out);
}

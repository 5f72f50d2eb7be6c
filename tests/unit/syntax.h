/* Runs the preprocessor and the parser on a text, for the units that test them. */
#ifndef G2C_TESTS_SYNTAX_H
#define G2C_TESTS_SYNTAX_H

#include "tests/unit/unit.h"
#include "translator/base/buffer.h"
#include "translator/syntax/parse.h"

#include <string.h>

/* Each test has a process, and so a context, of its own. */
static g2c_options options;
static Context context = {.options = &options};
static Context *const cx = &context;

typedef struct Outcome {
    Preprocessed preprocessed;
    Unit *unit;
} Outcome;

/* Without a #version, the text is taken for ES 3.00. */
static inline Outcome read_text(const char *text, bool also_parse) {
    static Outcome outcome;
    outcome = (Outcome){0};
    cx->messages.count = cx->error_count = 0;
    if (setjmp(cx->abandon))
        return outcome;
    Source *source = source_new(cx, "test.glsl", NULL, text, strlen(text));
    source->may_include = true;
    PreprocessJob job = {.sources = &source, .source_count = 1, .language = {300, .es = true}};
    outcome.preprocessed = preprocess(cx, &job);
    if (also_parse && !cx->error_count)
        outcome.unit = parse(cx, &outcome.preprocessed);
    return outcome;
}

/* Such as "2:syntax 5:bad-number". Warnings are in brackets, and notes are left out. */
static inline const char *complaints(void) {
    Buffer text = {.cx = cx};
    FOR_EACH (message, cx->messages)
        if (message->severity != G2C_NOTE)
            buffer_printf(&text, message->severity == G2C_ERROR ? "%s%u:%s" : "%s(%u:%s)",
                          text.size ? " " : "", message->line, message->code);
    return buffer_text(&text);
}

static inline const char *repeat(const char *text, int count) {
    Buffer all = {.cx = cx};
    for (int i = 0; i < count; i++)
        buffer_put(&all, text);
    return buffer_text(&all);
}

/* What a text is told by default, and under --pedantic. */
typedef struct Verdict {
    const char *text, *lenient, *pedantic;
} Verdict;

static inline void check_verdict(Verdict verdict, bool also_parse) {
    options.pedantic = false;
    read_text(verdict.text, also_parse);
    ck_assert_str_eq(complaints(), verdict.lenient);
    options.pedantic = true;
    read_text(verdict.text, also_parse);
    ck_assert_str_eq(complaints(), verdict.pedantic ? verdict.pedantic : verdict.lenient);
}

#endif

/* Fuzzes the preprocessor and the parser. */
#include "tests/fuzz/fuzz.h"
#include "translator/syntax/parse.h"

#include <stdlib.h>

static void read_input(Context *cx, const char *text, size_t size) {
    if (setjmp(cx->abandon))
        return;
    Source *source = source_new(cx, "input", NULL, text, size);
    if (!source)
        return;
    PreprocessJob job = {.sources = &source, .source_count = 1, .language = {300, .es = true}};
    Preprocessed preprocessed = preprocess(cx, &job);
    preprocessed_text(cx, &preprocessed);
    if (!parse(cx, &preprocessed) && !cx->error_count)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g2c_options options = {.pedantic = size % 2};
    Context cx = {.options = &options};
    read_input(&cx, (const char *)data, size);
    g2c_result result = {.messages = cx.messages.items, .message_count = cx.messages.count};
    free(g2c_format_messages(&result, G2C_STYLE_PLAIN));
    context_release(&cx);
    return 0;
}

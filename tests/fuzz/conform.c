/* Fuzzes the readers of dEQP's and piglit's files. */
#include "runtime-viewer/conform/suite.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void check_case(const Case *test) {
    if (test->outcome.verdict != VERDICT_PENDING)
        return;
    if (!test->source)
        abort();
    FOR_EACH (step, test->steps)
        if (step->region.x + step->region.width > test->width ||
            step->region.y + step->region.height > test->height)
            abort();
}

static void read_input(Suite *suite, const uint8_t *data, size_t size) {
    if (setjmp(suite->cx->abandon))
        return;
    const char *text = copy_text(suite->cx, (const char *)data, size);
    read_deqp(suite, "input", text);
    read_piglit(suite, "input", text);
    FOR_EACH (test, suite->cases)
        check_case(*test);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context cx = {0};
    read_input(&(Suite){.cx = &cx}, data, size);
    context_release(&cx);
    return 0;
}

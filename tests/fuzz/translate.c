/* Fuzzes the whole translation, from the preprocessor to the printer. */
#include "tests/fuzz/fuzz.h"
#include "translator/glsl2cuda.h"

#include <stdlib.h>
#include <string.h>

/* The size picks the options, so that every input remains a plain shader file. */
static const g2c_options variants[] = {
    {0},
    {.standalone = true},
    {.level = G2C_LEVEL_FAST, .line_directives = true},
    {.library = true},
    {.exact_math = true},
    {.pedantic = true},
    {.library = true, .name_space = "shared"},
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const g2c_options *options = &variants[size % (sizeof variants / sizeof *variants)];
    g2c_result *result = g2c_translate("input", (const char *)data, size, options);
    if (!result ||
        (result->ok ? strlen(result->text) != result->text_size : !result->message_count))
        abort();
    free(g2c_format_messages(result, G2C_STYLE_PLAIN));
    free(g2c_reflect_json(result));
    g2c_free(result);
    return 0;
}

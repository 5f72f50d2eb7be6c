/* Fuzzes the loader: ShaderToy's JSON, ISF's headers, and the other dialects' directives. */
#include "tests/fuzz/fuzz.h"
#include "translator/glsl2cuda.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int unpack = 0; unpack <= 1; unpack++) {
        g2c_options options = {.unpack = unpack, .check_only = !unpack};
        g2c_result *result = g2c_translate("input", (const char *)data, size, &options);
        if (!result || (!result->ok && !result->message_count))
            abort();
        free(g2c_format_messages(result, G2C_STYLE_JSON));
        free(g2c_reflect_json(result));
        g2c_free(result);
    }
    return 0;
}

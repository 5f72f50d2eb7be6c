/* The channels and the private names of a pass. */
#include "translator/project/pass.h"

#include "translator/base/buffer.h"

#include <ctype.h>
#include <string.h>

/* A channel that is taken has a shape. */
unsigned pass_add_input(Context *cx, Pass *pass, unsigned first, g2c_input input) {
    unsigned channel = first;
    while (channel < pass->inputs.count && pass->inputs.items[channel].shape != G2C_SHAPE_NONE)
        channel++;
    while (pass->inputs.count <= channel)
        PUSH(cx, pass->inputs, (g2c_input){0});
    if (input.shape == G2C_SHAPE_NONE)
        input.shape = G2C_SHAPE_2D;
    pass->inputs.items[channel] = input;
    pass->info.inputs = pass->inputs.items;
    pass->info.input_count = pass->inputs.count;
    return channel;
}

const char *with_legal_names(Context *cx, const char *text) {
    Buffer out = {.cx = cx};
    for (const char *at = text, *found; *at; at = found + 3) {
        if (!(found = strstr(at, "gl_"))) {
            buffer_put(&out, at);
            break;
        }
        bool starts_word = found == text || !(isalnum((uint8_t)found[-1]) || found[-1] == '_');
        buffer_append(&out, at, found - at);
        buffer_put(&out, starts_word && islower((uint8_t)found[3]) ? "g2c_" : "gl_");
    }
    return buffer_text(&out);
}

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

const char *role_name(g2c_role role) {
    switch (role) {
    case G2C_ROLE_USER: return "user";
    case G2C_ROLE_RESOLUTION: return "resolution";
    case G2C_ROLE_TIME: return "time";
    case G2C_ROLE_TIME_DELTA: return "time-delta";
    case G2C_ROLE_FRAME: return "frame";
    case G2C_ROLE_FRAME_RATE: return "frame-rate";
    case G2C_ROLE_MOUSE: return "mouse";
    case G2C_ROLE_DATE: return "date";
    case G2C_ROLE_SAMPLE_RATE: return "sample-rate";
    case G2C_ROLE_SAMPLE_OFFSET: return "sample-offset";
    case G2C_ROLE_TIME_OFFSET: return "time-offset";
    case G2C_ROLE_CUBE_FACE: return "cube-face";
    case G2C_ROLE_DEBUG_PIXEL: return "debug-pixel";
    case G2C_ROLE_CHANNEL: return "channel";
    case G2C_ROLE_CHANNEL_RESOLUTION: return "channel-resolution";
    case G2C_ROLE_CHANNEL_TIME: return "channel-time";
    case G2C_ROLE_VARYING_STEP: return "varying-step";
    case G2C_ROLE_FRAME_NUMBER: return "frame-number";
    case G2C_ROLE_CALENDAR_DATE: return "calendar-date";
    case G2C_ROLE_POINTER: return "pointer";
    case G2C_ROLE_ASPECT: return "aspect";
    case G2C_ROLE_SURFACE_CORNER: return "surface-corner";
    case G2C_ROLE_SURFACE_STEP: return "surface-step";
    case G2C_ROLE_PROGRESS: return "progress";
    }
    return NULL;
}

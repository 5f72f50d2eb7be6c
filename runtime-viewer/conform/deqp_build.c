/* Fills in the placeholders of a dEQP case.
 *
 * dEQP compares inside the shader, and so can only say white or black. Here each pixel of a row
 * shows one column of an output, and the host compares by dEQP's rules. */
#include "runtime-viewer/conform/deqp.h"
#include "translator/base/buffer.h"

#include <math.h>
#include <string.h>

enum { MAX_VALUES = 256, MAX_ROWS = 256 };

static const double tolerance = 0.05;

/* What one pixel shows. */
typedef struct Slot {
    const DeqpValue *output;
    unsigned column;
    bool low_byte; /* settles an integer that a float holds only roughly */
} Slot;

typedef struct Builder {
    Context *cx;
    const DeqpCase *written;
    Case *test;
    LIST(Slot) slots;
    Buffer text;
} Builder;

static bool is_integer(const DeqpValue *value) {
    return value->type.scalar == G2C_INT || value->type.scalar == G2C_UINT;
}

static bool exceeds_floats(const DeqpValue *value) {
    bool large = false;
    FOR_EACH (row, value->rows)
        FOR_EACH (number, *row)
            large |= fabs(*number) >= 0x1p24;
    return large && is_integer(value);
}

static void plan_slots(Builder *b) {
    FOR_EACH (value, b->written->values) {
        for (unsigned column = 0; value->role == VALUE_OUTPUT && column < value->type.columns;
             column++)
            PUSH(b->cx, b->slots, (Slot){value, column, false});
        if (value->role == VALUE_OUTPUT && exceeds_floats(value) && b->written->version >= 130)
            PUSH(b->cx, b->slots, (Slot){value, 0, true});
    }
}

/* ---- The source ---- */

static const char *color_name(const Builder *b) {
    return b->written->version < 130 ? "gl_FragColor" : "dEQP_FragColor";
}

/* An input that dEQP would pass as a float is a local variable, which the case may change. */
static bool is_local_copy(const DeqpValue *value) {
    return value->role == VALUE_INPUT && value->type.scalar != G2C_FLOAT;
}

static void put_declarations(Builder *b) {
    if (b->written->version >= 130)
        buffer_printf(&b->text, "%sout highp vec4 dEQP_FragColor; ",
                      b->written->version >= 300 ? "layout(location = 0) " : "");
    FOR_EACH (value, b->written->values) {
        bool source_declares =
            value->role == VALUE_UNIFORM && (b->written->both || strchr(value->name, '.'));
        if (source_declares || (value->role == VALUE_INPUT && !b->written->both))
            continue;
        buffer_printf(&b->text, "%s%s %s%s; ", value->role == VALUE_OUTPUT ? "" : "uniform ",
                      value->type.name, is_local_copy(value) ? "v_" : "", value->name);
    }
}

static void put_setup(Builder *b) {
    FOR_EACH (value, b->written->values)
        if (is_local_copy(value))
            buffer_printf(&b->text, "%s %s = v_%s; ", value->type.name, value->name, value->name);
}

static const char *slot_expression(Context *cx, Slot slot) {
    const DeqpValue *output = slot.output;
    if (slot.low_byte)
        return format_text(cx, "%s & %s", output->name,
                           output->type.scalar == G2C_INT ? "255" : "255u");
    return output->type.columns > 1 ? format_text(cx, "%s[%u]", output->name, slot.column)
                                    : output->name;
}

static void put_output(Builder *b) {
    static const char *const paddings[] = {"", ", 0, 0, 0", ", 0, 0", ", 0", ""};
    buffer_printf(&b->text, "%s = ", color_name(b));
    for (uint32_t i = 0; i < b->slots.count; i++) {
        Slot slot = b->slots.items[i];
        if (i + 1 < b->slots.count)
            buffer_printf(&b->text, "gl_FragCoord.x < %u.0 ? ", i + 1);
        buffer_printf(&b->text, "vec4(%s%s)%s", slot_expression(b->cx, slot),
                      paddings[slot.output->type.rows], i + 1 < b->slots.count ? " : " : ";");
    }
    if (!b->slots.count)
        buffer_put(&b->text, "vec4(1.0);");
}

static void put_placeholder(Builder *b, const char *name) {
    if (take_prefix(&name, "DECLARATIONS") || take_prefix(&name, "FRAGMENT_DECLARATIONS"))
        put_declarations(b);
    else if (take_prefix(&name, "SETUP"))
        put_setup(b);
    else if (take_prefix(&name, "OUTPUT") || take_prefix(&name, "FRAGMENT_OUTPUT"))
        put_output(b);
    else if (take_prefix(&name, "POSITION_FRAG_COLOR") || take_prefix(&name, "FRAG_COLOR"))
        buffer_put(&b->text, color_name(b));
    else
        settle(&b->test->outcome, VERDICT_FAILED, "the source has an unknown placeholder");
}

/* Required extensions go before the first line that is no directive. */
static const char *put_directives(Builder *b, const char *source) {
    const char *rest = source;
    while (*rest == '#' && strchr(rest, '\n'))
        rest = strchr(rest, '\n') + 1;
    if (!b->written->extensions.count)
        return source;
    buffer_append(&b->text, source, (size_t)(rest - source));
    FOR_EACH (extension, b->written->extensions)
        buffer_printf(&b->text, "#extension %s : require\n", *extension);
    return rest;
}

static const char *fill_in(Builder *b, const char *source) {
    enum { MAX_PLACEHOLDERS = 100 };
    source = put_directives(b, source);
    for (int i = 0; i < MAX_PLACEHOLDERS; i++) {
        const char *open = strstr(source, "${"), *close = open ? strchr(open, '}') : NULL;
        if (!close)
            break;
        buffer_append(&b->text, source, (size_t)(open - source));
        put_placeholder(b, open + 2);
        source = close + 1;
    }
    buffer_put(&b->text, source);
    return buffer_text(&b->text);
}

static bool needs_vertex_shader(Context *cx, const char *vertex) {
    Buffer text = {.cx = cx};
    while (*vertex) {
        if (take_prefix(&vertex, "${VERTEX_OUTPUT}"))
            buffer_put(&text, "gl_Position = dEQP_Position;");
        else if (!take_prefix(&vertex, "${VERTEX_DECLARATIONS}") &&
                 !take_prefix(&vertex, "${VERTEX_SETUP}"))
            buffer_put_char(&text, *vertex++);
    }
    return !vertex_position(cx, buffer_text(&text));
}

/* ---- The steps ---- */

static NumberList row_of(const DeqpValue *value, uint32_t row) {
    return value->rows.items[row < value->rows.count ? row : 0];
}

static Step probe_slot(Builder *b, unsigned index, uint32_t row) {
    Slot slot = b->slots.items[index];
    ValueType type = slot.output->type;
    bool inexact = type.scalar >= G2C_FLOAT;
    Step step = {.kind = STEP_PROBE, .region = {index, 0, 1, 1}};
    step.probe =
        (Probe){.label = format_text(b->cx, "%s in run %u", slot_expression(b->cx, slot), row + 1),
                .channels = type.rows,
                .absolute = inexact ? tolerance : 0,
                .relative = inexact && type.columns == 1 ? tolerance
                            : is_integer(slot.output)    ? 0x1p-24
                                                         : 0};
    for (unsigned i = 0; i < type.rows; i++) {
        double expected = row_of(slot.output, row).items[slot.column * type.rows + i];
        step.color[i] = slot.low_byte ? expected - 256 * floor(expected / 256) : expected;
    }
    return step;
}

static void add_run(Builder *b, uint32_t row) {
    Case *test = b->test;
    Region all = {0, 0, test->width, 1};
    FOR_EACH (value, b->written->values) {
        if (value->role == VALUE_OUTPUT || (value->role == VALUE_INPUT && !b->written->both))
            continue;
        const char *name =
            is_local_copy(value) ? format_text(b->cx, "v_%s", value->name) : value->name;
        PUSH(b->cx, test->steps,
             (Step){.kind = STEP_SET, .uniform = name, .values = row_of(value, row)});
    }
    PUSH(b->cx, test->steps, (Step){.kind = STEP_CLEAR, .color = {NAN, NAN, NAN, NAN}});
    PUSH(b->cx, test->steps, (Step){.kind = STEP_DRAW, .region = all});
    for (unsigned i = 0; i < b->slots.count; i++)
        PUSH(b->cx, test->steps, probe_slot(b, i, row));
    if (!b->slots.count)
        PUSH(b->cx, test->steps,
             (Step){.kind = STEP_PROBE,
                    .region = all,
                    .color = {1, 1, 1},
                    .probe = {.channels = 3, .absolute = 0.5 / 255, .clamped = true}});
}

void deqp_build(Context *cx, const DeqpCase *written, Case *test) {
    Builder builder = {.cx = cx, .written = written, .test = test, .text = {.cx = cx}};
    if (!written->both && written->vertex && needs_vertex_shader(cx, written->vertex))
        settle(&test->outcome, VERDICT_SKIPPED, NEEDS_VERTEX_SHADER);
    plan_slots(&builder);
    uint32_t rows = builder.slots.count ? builder.slots.items[0].output->rows.count : 1;
    if (written->values.count > MAX_VALUES || rows > MAX_ROWS)
        settle(&test->outcome, VERDICT_FAILED, "the case has too many values");
    if (test->outcome.verdict != VERDICT_PENDING)
        return;
    test->source = fill_in(&builder, written->both ? written->both : written->fragment);
    if (!strstr(test->source, "#version"))
        test->std = "100";
    test->width = builder.slots.count ? builder.slots.count : 1;
    test->height = 1;
    for (uint32_t row = 0; test->expectation == EXPECT_TO_RUN && row < rows; row++)
        add_run(&builder, row);
}

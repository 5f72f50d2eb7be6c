/* The shader's own uniforms, as a panel of sliders. */
#include "runtime-viewer/view/knobs.h"

#include "runtime-viewer/graph/uniforms.h"
#include "support/cli/messages.h"

#include <math.h>

enum {
    SHORTEST_LABEL = 8,
    OTHERS_COLUMNS = 34,
    LONGEST_LABEL = 22,
    SLIDER_COLUMNS = 7,
    NARROWEST_SLIDERS = 21
};

static size_t value_count(const Knob *knob) {
    return (size_t)knob->rows * knob->columns;
}

static bool is_whole(const Knob *knob) {
    return knob->scalar != G2C_FLOAT && knob->scalar != G2C_DOUBLE;
}

/* ---- The list ---- */

static const Knob *find(const Knobs *knobs, const char *name) {
    for (size_t i = 0; i < knobs->count; i++)
        if (strcmp(knobs->items[i].name, name) == 0)
            return &knobs->items[i];
    return NULL;
}

static bool same_start(const Knob *a, const Knob *b) {
    bool same = a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns;
    for (size_t i = 0; i < value_count(a); i++)
        same &= a->initial[i] == b->initial[i];
    return same;
}

static void add_uniform(Knobs *knobs, const Knobs *old, Player *player, const g2c_pass *pass,
                        const g2c_uniform *uniform, const void *uniforms) {
    for (size_t element = 0; element < uniform->count && knobs->count < MAX_KNOBS; element++) {
        Knob knob = {.scalar = uniform->scalar, .rows = uniform->rows, .columns = uniform->columns};
        snprintf(knob.name, sizeof knob.name, uniform->count > 1 ? "%s[%zu]" : "%s", uniform->name,
                 element);
        if (find(knobs, knob.name))
            continue;
        uniform_load(uniform, element, pass->defaults, knob.initial, value_count(&knob));
        const Knob *before = find(old, knob.name);
        if (before && before->touched && !same_start(before, &knob))
            player_forget_uniform(player, knob.name);
        else if (before)
            knob.touched = before->touched;
        uniform_load(uniform, element, uniforms, knob.values, value_count(&knob));
        knobs->items[knobs->count++] = knob;
    }
}

void knobs_renew(Knobs *knobs, Player *player, Shader *const *shaders, size_t count) {
    knobs_apply(knobs, player, false);
    const Knobs old = *knobs;
    knobs->count = 0;
    knobs->held = NULL;
    for (size_t stage = 0; stage < count; stage++) {
        const g2c_result *result = shaders[stage]->result;
        for (size_t i = 0; i < result->pass_count; i++) {
            const g2c_pass *pass = &result->passes[i];
            for (size_t j = 0; j < pass->uniform_count; j++) {
                const g2c_uniform *uniform = &pass->uniforms[j];
                if (uniform->role == G2C_ROLE_USER && uniform->used && !uniform->varying &&
                    uniform->shape == G2C_SHAPE_NONE)
                    add_uniform(knobs, &old, player, pass, uniform,
                                player_uniforms(player, stage, i));
            }
        }
    }
}

void knobs_apply(const Knobs *knobs, Player *player, bool all) {
    Error ignored; /* two stages may have one name for different types */
    for (size_t i = 0; i < knobs->count; i++) {
        const Knob *knob = &knobs->items[i];
        if (all ? knob->touched : knob->changed)
            player_set_uniform(player, knob->name, knob->values, value_count(knob), &ignored);
    }
}

void knobs_settle(Knobs *knobs) {
    for (size_t i = 0; i < knobs->count; i++)
        knobs->items[i].changed = false;
}

/* ---- Sliders ---- */

/* What a slider's width stands for: a round number that holds the first values, with room to
 * grow for a single one. A drag may go on past its ends. */
static double span_of(const Knob *knob) {
    double largest = is_whole(knob) && knob->scalar != G2C_BOOL ? 10 : 0;
    for (size_t i = 0; i < value_count(knob); i++)
        largest = fmax(largest, fabs(knob->initial[i]));
    if (largest == 0 || !isfinite(largest))
        return 1;
    double span = pow(10, ceil(log10(largest)));
    return span == largest && value_count(knob) == 1 && knob->scalar != G2C_BOOL ? 2 * span : span;
}

static Box slider_box(const Knob *knob, size_t component) {
    size_t column = component / knob->rows, row = component % knob->rows;
    float width = knob->box.width / knob->rows, height = knob->box.height / knob->columns;
    return (Box){knob->box.x + row * width, knob->box.y + column * height, width, height};
}

static void paint_slider(const Knobs *knobs, const Knob *knob, size_t component, Painter *painter) {
    double value = knob->values[component];
    Box box = box_inset(slider_box(knob, component), painter->scale), fill = box;
    fill.width *= (float)fmin(fabs(value) / span_of(knob), 1);
    paint_rounded(painter, box, 3, COLOUR_WELL);
    paint_rounded(painter, fill, 3, value < 0 ? 0xff7f7f50U : COLOUR_FILL);
    Colour colour =
        knobs->held == knob && knobs->component == component ? COLOUR_ACCENT : COLOUR_TEXT;
    box.y += (box.height - painter->line) / 2;
    if (knob->scalar == G2C_BOOL)
        paint_text(painter, box, ALIGN_CENTRE, colour, "%s", value != 0 ? "true" : "false");
    else
        paint_text(painter, box, ALIGN_CENTRE, colour, "%.*g",
                   is_whole(knob)                      ? 10
                   : fabs(value) < 1 && knob->rows > 1 ? 2
                                                       : 4,
                   value);
}

static bool looks_like_colour(const Knob *knob) {
    bool colour = knob->rows >= 3 && knob->columns == 1 && !is_whole(knob);
    for (size_t i = 0; i < 3; i++)
        colour &= knob->values[i] >= 0 && knob->values[i] <= 1;
    return colour;
}

static void paint_knob(const Knobs *knobs, const Knob *knob, Painter *painter, Box label) {
    paint_text(painter, label, ALIGN_LEFT, knob->touched ? COLOUR_ACCENT : COLOUR_TEXT, "%s",
               knob->name);
    if (looks_like_colour(knob)) {
        const float rgb[] = {(float)knob->values[0], (float)knob->values[1],
                             (float)knob->values[2]};
        Box swatch = {knob->box.x - painter->line, label.y, painter->line, painter->line};
        paint_rounded(painter, box_inset(swatch, 3 * painter->scale), 6, colour_from(rgb));
    }
    for (size_t i = 0; i < value_count(knob); i++)
        paint_slider(knobs, knob, i, painter);
}

void knobs_paint(Knobs *knobs, Painter *painter) {
    static const float row_lines = 1.25F, lines_below = 9;
    knobs->panel = (Box){0};
    if (knobs->count == 0)
        return;
    size_t label = 0, sliders = NARROWEST_SLIDERS;
    for (size_t i = 0; i < knobs->count; i++) {
        knobs->items[i].box = (Box){0};
        label = SDL_max(label, SDL_min(strlen(knobs->items[i].name), LONGEST_LABEL));
        sliders = SDL_max(sliders, knobs->items[i].rows * SLIDER_COLUMNS);
    }
    /* Long names are shortened before the panel takes the room of the one beside it. */
    float spare = painter->window.width / painter->cell - OTHERS_COLUMNS - sliders;
    label = SDL_min(label, (size_t)fmaxf(spare, SHORTEST_LABEL));
    size_t first = SDL_min(knobs->first_shown, knobs->count - 1), end = first;
    float lines = row_lines, room = painter->window.height / painter->line - lines_below;
    do
        lines += row_lines * knobs->items[end++].columns;
    while (end < knobs->count && lines + row_lines * knobs->items[end].columns <= room);
    Box box = paint_panel(painter, (Point){painter->window.width, 0}, (Point){1, 0},
                          label + 3 + sliders, lines);
    knobs->panel = box;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_DIM, "uniforms");
    if (end - first < knobs->count)
        paint_text(painter, box, ALIGN_RIGHT, COLOUR_DIM, "%zu-%zu of %zu", first + 1, end,
                   knobs->count);
    float row = row_lines * painter->line, y = box.y + row, width = sliders * painter->cell;
    for (size_t i = first; i < end; i++) {
        Knob *knob = &knobs->items[i];
        knob->box = (Box){box.x + box.width - width, y, width, row * knob->columns};
        paint_knob(knobs, knob, painter,
                   (Box){box.x, y + (row - painter->line) / 2, label * painter->cell, row});
        y += knob->box.height;
    }
}

/* ---- The mouse ---- */

void knobs_press(Knobs *knobs, Point point, bool reset) {
    for (Knob *knob = knobs->items; knob < knobs->items + knobs->count; knob++) {
        for (size_t i = 0; i < value_count(knob); i++) {
            if (!box_holds(slider_box(knob, i), point))
                continue;
            if (reset)
                memcpy(knob->values, knob->initial, sizeof knob->values);
            else if (knob->scalar == G2C_BOOL)
                knob->values[i] = knob->values[i] == 0;
            knob->touched = knob->changed = true;
            knobs->held = reset ? NULL : knob;
            knobs->component = i;
            knobs->unrounded = knob->values[i];
        }
    }
}

void knobs_drag(Knobs *knobs, float pixels) {
    Knob *knob = knobs->held;
    if (!knob || knob->scalar == G2C_BOOL || knob->box.width == 0)
        return;
    double step = is_whole(knob) ? 1 : span_of(knob) / 1000;
    knobs->unrounded += pixels / knob->box.width * span_of(knob);
    if (knob->scalar == G2C_UINT)
        knobs->unrounded = fmax(knobs->unrounded, 0);
    knob->values[knobs->component] = round(knobs->unrounded / step) * step + 0.0;
    knob->changed = true;
}

/* Says how to get the same value from the command line. */
void knobs_release(Knobs *knobs) {
    const Knob *knob = knobs->held;
    knobs->held = NULL;
    if (!knob)
        return;
    char values[KNOB_VALUES * 32] = "";
    for (size_t i = 0; i < value_count(knob); i++) {
        size_t length = strlen(values);
        snprintf(values + length, sizeof values - length, "%s%.*g", i ? "," : "",
                 is_whole(knob) ? 10 : 7, knob->values[i]);
    }
    note("--set '%s=%s'", knob->name, values);
}

void knobs_scroll(Knobs *knobs, int rows) {
    long first = (long)knobs->first_shown + rows, last = (long)knobs->count - 1;
    knobs->first_shown = (size_t)SDL_max(SDL_min(first, last), 0);
}

/* The overlay's instruments: timings, the histogram, and the value under the cursor. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/system.h"

#include <math.h>

enum {
    HISTOGRAM_LINES = 3,
    NARROWEST_STATUS = 16,
    STATUS_COLUMNS = 32,
    TIME_COLUMNS = 9,
    HISTOGRAM_SAMPLES = 1 << 17
};

static const Colour channel_colours[] = {0xff6b6bffU, 0x6be07fffU, 0x6b9fffffU, COLOUR_DIM};

/* ---- Timings ---- */

static size_t timed_passes(const View *view, size_t stage) {
    return SDL_min(view->shaders[stage]->result->pass_count, TIMED_PASSES);
}

static void paint_pass(View *view, Box box, size_t stage, size_t index, double total) {
    Painter *painter = &view->painter;
    const g2c_pass *pass = &view->shaders[stage]->result->passes[index];
    double seconds = view->files[stage].seconds[index];
    Box bar = {box.x - 3 * painter->scale, box.y + painter->scale, box.width + 6 * painter->scale,
               painter->line - 2 * painter->scale};
    paint_rounded(painter, bar, 3, COLOUR_WELL);
    bar.width *= (float)(total > 0 ? seconds / total : 0);
    paint_rounded(painter, bar, 3, COLOUR_FILL);
    if (pass->kind != G2C_PASS_SOUND)
        paint_text(painter, box, ALIGN_RIGHT, COLOUR_TEXT, "%.2f ms", 1e3 * seconds);
    box.width -= (TIME_COLUMNS + 1) * painter->cell;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_TEXT, "%s", pass->name);
}

static void paint_stages(View *view, Box box, double total) {
    Painter *painter = &view->painter;
    for (size_t stage = 0; stage < view->stage_count; stage++) {
        bool runs = view_stage_runs(view, stage);
        if (view->stage_count > 1) {
            paint_text(painter, box, ALIGN_RIGHT, COLOUR_WARNING, "%s",
                       view->solo == (int)stage ? "solo"
                       : runs                   ? ""
                                                : "off");
            paint_text(painter, (Box){box.x, box.y, box.width - 5 * painter->cell, 0}, ALIGN_LEFT,
                       COLOUR_DIM, "%zu %s", stage + 1, basename(view->shaders[stage]->path));
            box.y += painter->line;
        }
        for (size_t pass = 0; runs && pass < timed_passes(view, stage);
             pass++, box.y += painter->line)
            paint_pass(view, box, stage, pass, total);
    }
}

/* Returns where the panel ends. */
static float paint_status(View *view, float columns) {
    Painter *painter = &view->painter;
    const Backend *backend = view->ours.backend;
    const Shader *first = view->shaders[0];
    float lines = 4.5F;
    double total = 0, rate = view->overlay.rate;
    for (size_t stage = 0; stage < view->stage_count; stage++) {
        lines += view->stage_count > 1;
        for (size_t i = 0; view_stage_runs(view, stage) && i < timed_passes(view, stage);
             i++, lines++)
            total += view->files[stage].seconds[i];
    }
    Box box = paint_panel(painter, (Point){0, 0}, (Point){0, 0}, columns, lines);
    float end = box.y + box.height;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_TEXT, "%s",
               first->result->title ? first->result->title : basename(first->path));
    box.y += painter->line;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_DIM, "%s: %s", backend->name, backend->device_name);
    box.y += painter->line;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_DIM, "display: %s",
               view->screen.interop ? "CUDA interop" : "copy from the host");
    box.y += painter->line;
    paint_text(painter, box, ALIGN_LEFT, COLOUR_DIM, "%u × %u", view->shown.width,
               view->shown.height);
    if (view->transport.paused)
        paint_text(painter, box, ALIGN_RIGHT, COLOUR_DIM, "paused");
    else if (rate > 0)
        paint_text(painter, box, ALIGN_RIGHT, COLOUR_ACCENT, "%.*f fps", rate < 10, rate);
    box.y += roundf(1.5F * painter->line);
    paint_stages(view, box, total);
    return end;
}

/* ---- The histogram ---- */

void panels_count_histogram(View *view) {
    static const double interval_seconds = 0.2;
    Overlay *overlay = &view->overlay;
    const Picture *picture = &view->screen.picture;
    double now = monotonic_seconds();
    if (!overlay->shown ||
        (!view->transport.paused && now - overlay->histogram_at < interval_seconds))
        return;
    overlay->histogram_at = now;
    Error ignored;
    uint8_t(*pixels)[4] = picture_fetch(picture, &ignored).data;
    size_t count = pixels ? (size_t)picture->width * picture->height : 0;
    memset(overlay->histogram, 0, sizeof overlay->histogram);
    for (size_t i = 0; i < count; i += count / HISTOGRAM_SAMPLES | 1)
        for (size_t channel = 0; channel < 3; channel++)
            overlay->histogram[channel][pixels[i][channel] * HISTOGRAM_BINS / 256]++;
    free(pixels);
}

/* Heights go by the square root, or one flat background would dwarf the rest. */
static void paint_histogram(View *view, float columns, float bottom) {
    static const Colour lights[] = {0xe03030c0U, 0x20b040c0U, 0x3060f0c0U};
    Painter *painter = &view->painter;
    Box box = paint_panel(painter, (Point){0, bottom}, (Point){0, 1}, columns, HISTOGRAM_LINES);
    float tallest = 1, width = box.width / HISTOGRAM_BINS;
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++)
            tallest = fmaxf(tallest, view->overlay.histogram[channel][bin]);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++) {
            float height = box.height * sqrtf(view->overlay.histogram[channel][bin] / tallest);
            paint_box((Box){box.x + bin * width, box.y + box.height - height, width, height},
                      lights[channel]);
        }
    }
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

/* ---- The value under the cursor ---- */

static void paint_values(Painter *painter, Box box, const float values[4]) {
    for (size_t i = 0; i < 4; i++) {
        box.y += painter->line;
        paint_text(painter, box, ALIGN_LEFT, isfinite(values[i]) ? COLOUR_TEXT : COLOUR_ERROR,
                   "% .6g", values[i]);
    }
}

static void paint_probe(View *view) {
    enum { NAME_COLUMNS = 2, VALUE_COLUMNS = 13 };
    Painter *painter = &view->painter;
    const Overlay *overlay = &view->overlay;
    Point cursor = view->input.cursor;
    size_t sides = view->mode != MODE_PLAIN && view->other.texture ? 2 : 1;
    bool left = cursor.x > painter->window.width * 0.7F,
         above = cursor.y > painter->window.height * 0.6F;
    float gap = 16 * painter->scale, cell = painter->cell;
    Box box = paint_panel(painter,
                          (Point){cursor.x + (left ? -gap : gap), cursor.y + (above ? -gap : gap)},
                          (Point){left, above}, NAME_COLUMNS + sides * VALUE_COLUMNS, 5);
    paint_rounded(painter,
                  (Box){box.x, box.y + (painter->line - 1.5F * cell) / 2, 1.5F * cell, 1.5F * cell},
                  3, colour_from(overlay->values[0]));
    for (size_t i = 0; i < 4; i++)
        paint_text(painter, (Box){box.x, box.y + (i + 1) * painter->line, cell, 0}, ALIGN_LEFT,
                   channel_colours[i], "%c", "rgba"[i]);
    Box column = {box.x + NAME_COLUMNS * cell, box.y, VALUE_COLUMNS * cell, 0};
    paint_text(painter, column, ALIGN_LEFT, COLOUR_DIM, " %u, %u", overlay->probe.x,
               overlay->probe.y);
    paint_values(painter, column, overlay->values[0]);
    if (sides == 2) {
        column.x += column.width;
        paint_text(painter, column, ALIGN_LEFT, COLOUR_DIM, " driver");
        paint_values(painter, column, overlay->values[1]);
    }
}

void panels_paint(View *view, float bottom) {
    const Input *input = &view->input;
    const Painter *painter = &view->painter;
    knobs_paint(&view->knobs, &view->painter);
    /* In a small window the others give way to the sliders. Between the texts of two panels lie a
     * padding of each and a gap, and before the first a margin and a padding. */
    float between = 30 * painter->scale, before = 20 * painter->scale;
    float right = view->knobs.panel.width ? view->knobs.panel.x - between : painter->window.width;
    float columns = fminf(floorf((right - before) / painter->cell), STATUS_COLUMNS);
    if (columns >= NARROWEST_STATUS &&
        paint_status(view, columns) + between + HISTOGRAM_LINES * painter->line + before / 2 <=
            bottom)
        paint_histogram(view, columns, bottom);
    if (view->overlay.probed && input->inside && input->cursor.y < bottom &&
        (input->drag == DRAG_NONE || input->drag == DRAG_SHADER) &&
        !box_holds(view->knobs.panel, input->cursor))
        paint_probe(view);
}

/* What is drawn over the picture: errors, messages, the time bar and the comparisons' captions. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/base/system.h"

#include <math.h>

enum { TAB_COLUMNS = 4, PROBLEM_LINE_SIZE = 1024 };

void overlay_toast(View *view, const char *format, ...) {
    static const double seconds = 2.5;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(view->overlay.toast, sizeof view->overlay.toast, format, arguments);
    va_end(arguments);
    view->overlay.toast_until = monotonic_seconds() + seconds;
    view->dirty = true;
}

static void paint_label(Painter *painter, Point at, Point anchor, Colour colour, const char *text) {
    Box box = paint_panel(painter, at, anchor, text_columns(text), 1);
    paint_text(painter, box, ALIGN_LEFT, colour, "%s", text);
}

/* ---- Errors ---- */

/* Copies what fits in one row, with tabs as spaces, and returns the rest of the text. A quoted
 * line of source is cut off rather than wrapped, so that its caret stays under it. */
static const char *take_row(const char *text, size_t columns, char row[PROBLEM_LINE_SIZE]) {
    size_t length = 0, column = 0;
    bool quoted = text[strspn(text, " 0123456789")] == '|';
    for (; *text && *text != '\n' && length + TAB_COLUMNS < PROBLEM_LINE_SIZE; text++) {
        bool starts_character = (*text & 0xc0) != 0x80;
        if (starts_character && column >= columns)
            break;
        for (int i = 0; i < (*text == '\t' ? TAB_COLUMNS : 1); i++, column += starts_character)
            row[length++] = *text == '\t' ? ' ' : *text;
    }
    row[length] = '\0';
    if (quoted)
        text = strchrnul(text, '\n');
    return text + (*text == '\n');
}

static Colour problem_colour(const char *line, bool first) {
    size_t length = strcspn(line, "\n");
    if (memmem(line, length, "warning: ", strlen("warning: ")))
        return COLOUR_WARNING;
    if (memmem(line, length, "note: ", strlen("note: ")))
        return COLOUR_DIM;
    if (first || memmem(line, length, "error", strlen("error")))
        return COLOUR_ERROR;
    return strspn(line, " \t|^~") == length ? COLOUR_ACCENT : COLOUR_TEXT;
}

static void paint_problem(Painter *painter, const char *text) {
    char row[PROBLEM_LINE_SIZE];
    size_t columns =
        (size_t)fmaxf((painter->window.width - 40 * painter->scale) / painter->cell, 1);
    size_t room = (size_t)fmaxf(painter->window.height * 0.6F / painter->line, 1), rows = 0;
    for (const char *rest = text; *rest && rows < room; rows++)
        rest = take_row(rest, columns, row);
    Box box = paint_panel(painter, (Point){0, 0}, (Point){0, 0}, columns + 1, rows);
    float unit = painter->scale;
    paint_rounded(painter, (Box){box.x - 7 * unit, box.y, 3 * unit, box.height}, 1.5F,
                  COLOUR_ERROR);
    Colour colour = COLOUR_ERROR;
    for (size_t i = 0; i < rows; i++, box.y += painter->line) {
        if (i == 0 || text[-1] == '\n')
            colour = problem_colour(text, i == 0);
        text = take_row(text, columns, row);
        paint_text(painter, box, ALIGN_LEFT, colour, "%s", row);
    }
}

static const char *first_problem(const View *view) {
    for (size_t i = 0; i < view->stage_count; i++)
        if (view->files[i].problem)
            return view->files[i].problem;
    return view->halted;
}

/* ---- The time bar ---- */

static void paint_time_bar(View *view) {
    enum { BUTTON_COLUMNS = 3, CLOCK_COLUMNS = 10, FRAME_COLUMNS = 13 };
    Painter *painter = &view->painter;
    const Transport *transport = &view->transport;
    float cell = painter->cell, unit = painter->scale;
    Box box = paint_panel(painter, (Point){0, painter->window.height}, (Point){0, 1},
                          painter->window.width / cell, 1);
    Box button = {box.x, box.y, BUTTON_COLUMNS * cell, box.height};
    view->overlay.play_button = box_inset(button, -8 * unit);
    paint_text(painter, button, ALIGN_CENTRE, COLOUR_ACCENT, "%s",
               transport->paused     ? "❚❚"
               : transport->reversed ? "◀"
                                     : "▶");
    paint_text(painter, (Box){box.x + button.width, box.y, (CLOCK_COLUMNS - 1) * cell, 0},
               ALIGN_RIGHT, COLOUR_TEXT, "%.2f s", transport->time);
    paint_text(painter, box, ALIGN_RIGHT, COLOUR_DIM, "frame %d", view->shown.index);

    float left = (BUTTON_COLUMNS + CLOCK_COLUMNS + 1) * cell, middle = box.y + box.height / 2;
    Box track = {box.x + left, middle - 2 * unit, box.width - left - FRAME_COLUMNS * cell,
                 4 * unit};
    if (track.width <= 0)
        return;
    view->overlay.time_bar = (Box){track.x, middle - 18 * unit, track.width, 36 * unit};
    paint_rounded(painter, track, 2, COLOUR_WELL);
    track.width *= (float)SDL_clamp(transport->time / transport->span, 0, 1);
    paint_rounded(painter, track, 2, COLOUR_ACCENT);
    paint_rounded(painter, box_inset((Box){track.x + track.width, middle, 0, 0}, -6 * unit), 6,
                  COLOUR_TEXT);
}

/* ---- Comparisons ---- */

static void paint_divider(View *view, float bottom) {
    Painter *painter = &view->painter;
    float x = roundf(view->split * painter->window.width), unit = painter->scale;
    Box handle = box_inset((Box){x, roundf(painter->window.height / 2), 0, 0}, -14 * unit);
    paint_box((Box){x - unit, 0, 2 * unit, painter->window.height}, COLOUR_TEXT);
    paint_rounded(painter, handle, 14, COLOUR_TEXT);
    handle.y += (handle.height - painter->line) / 2;
    paint_text(painter, handle, ALIGN_CENTRE, COLOUR_PANEL, "◂▸");
    paint_label(painter, (Point){x - 8 * unit, bottom}, (Point){1, 1}, COLOUR_ACCENT,
                view->ours.backend->name);
    paint_label(painter, (Point){x + 8 * unit, bottom}, (Point){0, 1}, COLOUR_TEXT,
                "OpenGL driver");
}

static const char *unset_reads(const View *view) {
    for (size_t stage = 0; stage < view->installed; stage++)
        if (shader_unset_reads(view->shaders[stage]))
            return shader_unset_reads(view->shaders[stage]);
    return NULL;
}

static void paint_difference(View *view, float bottom) {
    char text[TOAST_SIZE];
    const Difference *difference = &view->difference;
    const char *unset = difference->percent_off > 0 ? unset_reads(view) : NULL;
    snprintf(text, sizeof text, "%.2f%% of pixels differ from the driver's, the worst by %u%s%s",
             difference->percent_off, difference->largest, unset ? "; perhaps unset: " : "",
             unset ? unset : "");
    paint_label(&view->painter, (Point){view->painter.window.width, bottom}, (Point){1, 1},
                difference->percent_off > 1 ? COLOUR_WARNING : COLOUR_ACCENT, text);
}

/* ---- All of it ---- */

void overlay_paint(View *view) {
    Painter *painter = &view->painter;
    Overlay *overlay = &view->overlay;
    const char *problem = first_problem(view);
    bool timed = overlay->shown || view->transport.paused || view->input.drag == DRAG_TIME;
    float row = painter->line + 28 * painter->scale, middle = painter->window.width / 2;
    float bottom = painter->window.height - 10 * painter->scale - (timed ? row : 0);
    overlay->play_button = overlay->time_bar = view->knobs.panel = (Box){0};
    if (view->mode == MODE_SPLIT && view->other.texture)
        paint_divider(view, bottom);
    if (view->mode == MODE_DIFFERENCE && view->other.texture)
        paint_difference(view, bottom);
    if (timed)
        paint_time_bar(view);
    if (overlay->shown && view->installed == view->stage_count && !problem && !overlay->help)
        panels_paint(view, bottom);
    if (problem)
        paint_problem(painter, problem);
    else if (view->installed < view->stage_count)
        paint_label(painter, (Point){middle, painter->window.height / 2}, (Point){0.5F, 0.5F},
                    COLOUR_DIM, "Compiling…");
    if (overlay->toast[0])
        paint_label(painter, (Point){middle, bottom - (view->mode == MODE_PLAIN ? 0 : row)},
                    (Point){0.5F, 1}, COLOUR_TEXT, overlay->toast);
    if (overlay->help)
        keys_paint_help(view);
}

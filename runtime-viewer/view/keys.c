/* The keyboard: the viewer's own keys, and those that go to the shader. */
#include "runtime-viewer/view/view.h"

/* ---- The shader's keys ---- */

/* JavaScript's keyCode, or 0. */
static unsigned key_code(SDL_Keycode key) {
    static const struct {
        SDL_Keycode first, last;
        unsigned code;
    } runs[] = {{SDLK_a, SDLK_z, 'A'},
                {SDLK_0, SDLK_9, '0'},
                {SDLK_F1, SDLK_F12, 112},
                {SDLK_KP_1, SDLK_KP_9, 97}};
    static const SDL_Keycode others[][2] = {
        {SDLK_BACKSPACE, 8},      {SDLK_TAB, 9},           {SDLK_RETURN, 13},
        {SDLK_KP_ENTER, 13},      {SDLK_LSHIFT, 16},       {SDLK_RSHIFT, 16},
        {SDLK_LCTRL, 17},         {SDLK_RCTRL, 17},        {SDLK_LALT, 18},
        {SDLK_RALT, 18},          {SDLK_PAUSE, 19},        {SDLK_CAPSLOCK, 20},
        {SDLK_ESCAPE, 27},        {SDLK_SPACE, 32},        {SDLK_PAGEUP, 33},
        {SDLK_PAGEDOWN, 34},      {SDLK_END, 35},          {SDLK_HOME, 36},
        {SDLK_LEFT, 37},          {SDLK_UP, 38},           {SDLK_RIGHT, 39},
        {SDLK_DOWN, 40},          {SDLK_INSERT, 45},       {SDLK_DELETE, 46},
        {SDLK_KP_0, 96},          {SDLK_KP_MULTIPLY, 106}, {SDLK_KP_PLUS, 107},
        {SDLK_KP_MINUS, 109},     {SDLK_KP_PERIOD, 110},   {SDLK_KP_DIVIDE, 111},
        {SDLK_SEMICOLON, 186},    {SDLK_EQUALS, 187},      {SDLK_COMMA, 188},
        {SDLK_MINUS, 189},        {SDLK_PERIOD, 190},      {SDLK_SLASH, 191},
        {SDLK_BACKQUOTE, 192},    {SDLK_LEFTBRACKET, 219}, {SDLK_BACKSLASH, 220},
        {SDLK_RIGHTBRACKET, 221}, {SDLK_QUOTE, 222}};
    for (size_t i = 0; i < SDL_arraysize(runs); i++)
        if (key >= runs[i].first && key <= runs[i].last)
            return runs[i].code + (key - runs[i].first);
    for (size_t i = 0; i < SDL_arraysize(others); i++)
        if (key == others[i][0])
            return others[i][1];
    return 0;
}

static void pass_to_shader(View *view, const SDL_KeyboardEvent *event) {
    Input *input = &view->input;
    unsigned code = key_code(event->keysym.sym);
    if (!code || event->repeat || input->key_count == MAX_KEY_EVENTS)
        return;
    input->keys[input->key_count++] = (KeyEvent){code, event->state == SDL_PRESSED};
    view->transport.redraw = true;
}

/* ---- The viewer's keys ---- */

static void switch_stage(View *view, size_t stage, bool solo) {
    if (stage >= view->stage_count)
        return;
    StageFile *file = &view->files[stage];
    const char *name = basename(view->arguments->inputs[stage]);
    if (solo) {
        view->solo = view->solo == (int)stage ? -1 : (int)stage;
        overlay_toast(view, "Showing %s", view->solo < 0 ? "the whole chain" : name);
    } else {
        file->off = !file->off;
        view->solo = -1;
        overlay_toast(view, "%s is %s", name, file->off ? "off" : "on");
    }
    view->transport.redraw = true;
}

static void step(View *view, int frames) {
    view->transport.paused = true;
    view->transport.step += frames;
}

static void restart(View *view) {
    input_seek(view, 0);
    view->transport.restart = true;
    view->transport.reversed = false;
    frames_resume(view);
}

static void reverse(View *view) {
    view->transport.reversed = !view->transport.reversed;
    view->transport.paused = false;
    view->transport.jumped = true;
}

static void toggle_overlay(View *view) {
    view->overlay.shown = !view->overlay.shown;
    view->overlay.probe_stale = true;
    view->overlay.probed = false;
    panels_count_histogram(view);
}

static void toggle_sound(View *view) {
    view->audio.muted = !view->audio.muted;
    overlay_toast(view, "Sound is %s", view->audio.muted ? "off" : "on");
}

static void escape(View *view) {
    if (view->overlay.help)
        view->overlay.help = false;
    else if (SDL_GetWindowFlags(view->window) & SDL_WINDOW_FULLSCREEN)
        window_toggle_full_screen(view);
    else
        view->quit = true;
}

/* The keys that act again while they are held. Returns whether this is one. */
static bool move_in_time(View *view, SDL_Keycode key, bool shift) {
    double leap = shift ? 10 : 1;
    switch (key) {
    case SDLK_PERIOD: step(view, 1); return true;
    case SDLK_COMMA: step(view, -1); return true;
    case SDLK_RIGHT: input_seek(view, view->transport.time + leap); return true;
    case SDLK_LEFT: input_seek(view, view->transport.time - leap); return true;
    default: return false;
    }
}

static void command(View *view, SDL_Keycode key, bool shift) {
    switch (key) {
    case SDLK_F1:
    case SDLK_h: view->overlay.help = !view->overlay.help; break;
    case SDLK_F2:
    case SDLK_TAB: toggle_overlay(view); break;
    case SDLK_F11:
    case SDLK_f: window_toggle_full_screen(view); break;
    case SDLK_F12:
    case SDLK_s: window_screenshot(view, shift); break;
    case SDLK_SPACE: input_toggle_pause(view); break;
    case SDLK_b: reverse(view); break;
    case SDLK_r: restart(view); break;
    case SDLK_m: toggle_sound(view); break;
    case SDLK_v: frames_set_mode(view, MODE_SPLIT); break;
    case SDLK_d: frames_set_mode(view, MODE_DIFFERENCE); break;
    case SDLK_p: input_print_pixel(view); break;
    case SDLK_q: view->quit = true; break;
    case SDLK_ESCAPE: escape(view); break;
    default: break;
    }
}

void keys_handle(View *view, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool shift = key.mod & KMOD_SHIFT, pressed = event->state == SDL_PRESSED;
    bool ours = !view->input.reads_keys || key.mod & KMOD_CTRL || key.sym == SDLK_ESCAPE ||
                (key.sym >= SDLK_F1 && key.sym <= SDLK_F12);
    if (view->input.reads_keys && (!ours || !pressed || key_code(key.sym) == key_code(SDLK_LCTRL)))
        pass_to_shader(view, event);
    if (!ours || !pressed || key.mod & (KMOD_ALT | KMOD_GUI))
        return;
    view->dirty = true;
    if (move_in_time(view, key.sym, shift) || event->repeat)
        return;
    /* By position, since the digits need Shift on some layouts. */
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        switch_stage(view, key.scancode - SDL_SCANCODE_1, shift);
    else
        command(view, key.sym, shift);
}

void keys_paint_help(View *view) {
    static const char *const rows[][2] = {
        {"F1  H", "this help"},
        {"F2  Tab", "timings, histogram, pixel values, uniforms"},
        {"Space", "pause"},
        {",  .", "one frame back, one frame on"},
        {"←  →", "one second back or on; with Shift, ten"},
        {"B", "play backwards"},
        {"R", "restart"},
        {"1 … 9", "switch a stage off; with Shift, show its output"},
        {"V", "split view against the OpenGL driver"},
        {"D", "difference from the OpenGL driver"},
        {"P  right click", "run debugPrintfEXT for the pixel"},
        {"F12  S", "screenshot; with Shift, of the overlay too"},
        {"F11  F", "full screen"},
        {"M", "mute"},
        {"Esc  Q", "quit"},
    };
    enum { KEY_COLUMNS = 14, GAP_COLUMNS = 2, TEXT_COLUMNS = 48 };
    Painter *painter = &view->painter;
    bool shared = view->input.reads_keys;
    size_t lines = SDL_arraysize(rows) + (shared ? 2 : 0);
    Point centre = {painter->window.width / 2, painter->window.height / 2};
    Box box = paint_panel(painter, centre, (Point){0.5F, 0.5F},
                          KEY_COLUMNS + GAP_COLUMNS + TEXT_COLUMNS, lines);
    float indent = (KEY_COLUMNS + GAP_COLUMNS) * painter->cell;
    for (size_t i = 0; i < SDL_arraysize(rows); i++, box.y += painter->line) {
        paint_text(painter, (Box){box.x, box.y, KEY_COLUMNS * painter->cell, 0}, ALIGN_RIGHT,
                   COLOUR_ACCENT, "%s", rows[i][0]);
        paint_text(painter, (Box){box.x + indent, box.y, box.width - indent, 0}, ALIGN_LEFT,
                   COLOUR_TEXT, "%s", rows[i][1]);
    }
    box.y += painter->line;
    if (shared)
        paint_text(painter, box, ALIGN_CENTRE, COLOUR_WARNING,
                   "This shader reads the keyboard: hold Ctrl for these keys.");
}

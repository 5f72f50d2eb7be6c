/* The window's events, and what the mouse does. */
#include "runtime-viewer/view/view.h"

#include "runtime-viewer/graph/uniforms.h"

#include <math.h>

static bool uses_role(const View *view, g2c_role role, unsigned most_rows) {
    const g2c_uniform *uniform;
    for (size_t stage = 0; stage < view->installed; stage++) {
        const g2c_result *result = view->shaders[stage]->result;
        for (const g2c_pass *pass = result->passes; pass < result->passes + result->pass_count;
             pass++)
            if ((uniform = uniform_with_role(pass, role)) && uniform->rows <= most_rows)
                return true;
    }
    return false;
}

void input_renew(View *view) {
    Input *input = &view->input;
    const MediaInfo *media;
    input->reads_keys = false;
    for (size_t i = 0; (media = player_media(view->ours.player, i)); i++)
        input->reads_keys |= media->kind == G2C_INPUT_KEYBOARD;
    /* Only ShaderToy's mouse, which has four components, waits for the button. */
    input->follows_pointer =
        uses_role(view, G2C_ROLE_POINTER, 4) || uses_role(view, G2C_ROLE_MOUSE, 2);
    input->reads_mouse = input->follows_pointer || uses_role(view, G2C_ROLE_MOUSE, 4);
}

Point input_pixel(const View *view) {
    Point cursor = view->input.cursor;
    return (Point){SDL_clamp(floorf(cursor.x), 0, view->width - 1.0F),
                   SDL_clamp(view->height - 1.0F - floorf(cursor.y), 0, view->height - 1.0F)};
}

void input_seek(View *view, double time) {
    view->transport.time = fmax(time, 0);
    view->transport.redraw = view->transport.jumped = true;
}

void input_toggle_pause(View *view) {
    view->transport.paused = !view->transport.paused;
    view->transport.step = 0;
    view->transport.jumped = true;
    view->overlay.probe_stale = true;
}

void input_print_pixel(View *view) {
    if (!uses_role(view, G2C_ROLE_DEBUG_PIXEL, 2)) {
        overlay_toast(view, "The shader does not call debugPrintfEXT");
        return;
    }
    Input *input = &view->input;
    Point pixel = input_pixel(view);
    input->print_pixel[0] = (int)pixel.x;
    input->print_pixel[1] = (int)pixel.y;
    input->print_once = view->transport.redraw = true;
    note("pixel %d,%d at %.3f s:", (int)pixel.x, (int)pixel.y, view->transport.time);
    overlay_toast(view, "Pixel %d,%d prints to the terminal", (int)pixel.x, (int)pixel.y);
}

/* ---- The mouse ---- */

static void move_shader_mouse(View *view) {
    Point pixel = input_pixel(view);
    view->input.mouse[0] = pixel.x;
    view->input.mouse[1] = pixel.y;
    view->transport.redraw |= view->input.reads_mouse;
}

static bool on_divider(const View *view) {
    return view->mode == MODE_SPLIT &&
           fabsf(view->input.cursor.x - view->split * view->width) <= 12 * view->scale;
}

static void move(View *view, int x, int y) {
    Input *input = &view->input;
    float moved = x * view->density - input->cursor.x;
    input->cursor = (Point){x * view->density, y * view->density};
    input->inside = true;
    view->overlay.probe_stale = view->overlay.shown;
    view->dirty |= view->overlay.shown || input->drag != DRAG_NONE;
    Box bar = view->overlay.time_bar;
    switch (input->drag) {
    case DRAG_NONE:
        if (input->follows_pointer)
            move_shader_mouse(view);
        break;
    case DRAG_SHADER: move_shader_mouse(view); break;
    case DRAG_TIME:
        input_seek(view,
                   fmin((input->cursor.x - bar.x) / bar.width, 0.9999) * view->transport.span);
        break;
    case DRAG_SPLIT: view->split = SDL_clamp(input->cursor.x / view->width, 0, 1); break;
    case DRAG_KNOB:
        knobs_drag(&view->knobs, SDL_GetModState() & KMOD_SHIFT ? moved / 10 : moved);
        view->transport.redraw = true;
        break;
    }
}

static void press_shader(View *view) {
    Input *input = &view->input;
    move_shader_mouse(view);
    input->mouse[2] = input->mouse[0];
    input->mouse[3] = -input->mouse[1];
    input->clicked = true;
    input->drag = DRAG_SHADER;
}

static void press(View *view, bool left) {
    Input *input = &view->input;
    const Overlay *overlay = &view->overlay;
    if (box_holds(view->knobs.panel, input->cursor)) {
        knobs_press(&view->knobs, input->cursor, !left);
        input->drag = left ? DRAG_KNOB : DRAG_NONE;
        view->transport.redraw = true;
    } else if (!left) {
        input_print_pixel(view);
    } else if (box_holds(overlay->play_button, input->cursor)) {
        input_toggle_pause(view);
    } else if (box_holds(overlay->time_bar, input->cursor)) {
        input->drag = DRAG_TIME;
    } else if (on_divider(view)) {
        input->drag = DRAG_SPLIT;
    } else {
        press_shader(view);
    }
    SDL_CaptureMouse(input->drag != DRAG_NONE);
    view->dirty = true;
}

static void release(View *view) {
    Input *input = &view->input;
    if (input->drag == DRAG_SHADER) {
        input->mouse[2] = -fabsf(input->mouse[2]);
        view->transport.redraw |= input->reads_mouse;
    }
    knobs_release(&view->knobs);
    SDL_CaptureMouse(SDL_FALSE);
    input->drag = DRAG_NONE;
    view->dirty = true;
}

static void click(View *view, const SDL_MouseButtonEvent *event) {
    bool left = event->button == SDL_BUTTON_LEFT;
    move(view, event->x, event->y);
    if (event->state == SDL_RELEASED && left) {
        release(view);
    } else if (event->state == SDL_PRESSED && view->input.drag == DRAG_NONE &&
               (left || event->button == SDL_BUTTON_RIGHT)) {
        press(view, left);
        move(view, event->x, event->y);
    }
}

/* SDL can miss the end of a quick drag that has left the window. */
static bool let_go_outside(const View *view) {
    const Input *input = &view->input;
    Box window = {0, 0, view->width, view->height};
    return input->drag != DRAG_NONE && !(input->inside && box_holds(window, input->cursor)) &&
           !(SDL_GetGlobalMouseState(NULL, NULL) & SDL_BUTTON_LMASK);
}

void input_poll(View *view) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        switch (event.type) {
        case SDL_QUIT: view->quit = true; break;
        case SDL_WINDOWEVENT:
            view->input.inside &= event.window.event != SDL_WINDOWEVENT_LEAVE;
            window_measure(view);
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: keys_handle(view, &event.key); break;
        case SDL_MOUSEMOTION: move(view, event.motion.x, event.motion.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: click(view, &event.button); break;
        case SDL_MOUSEWHEEL:
            knobs_scroll(&view->knobs, -event.wheel.y);
            view->dirty = true;
            break;
        default: break;
        }
    }
    if (let_go_outside(view))
        release(view);
}

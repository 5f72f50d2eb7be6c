/* The viewer's state, and its parts.
 *
 * The display thread owns all of it. Two workers borrow a little: one compiles, and the other runs
 * the players, which the display thread touches only while that one is idle. */
#ifndef G2C_RUN_VIEW_VIEW_H
#define G2C_RUN_VIEW_VIEW_H

#include "runtime-viewer/app/setup.h"
#include "runtime-viewer/compare/difference.h"
#include "runtime-viewer/view/audio.h"
#include "runtime-viewer/view/knobs.h"
#include "runtime-viewer/view/screen.h"
#include "runtime-viewer/view/worker.h"

enum { TIMED_PASSES = 16, HISTOGRAM_BINS = 128, MAX_KEY_EVENTS = 64, TOAST_SIZE = 256 };

typedef enum Mode { MODE_PLAIN, MODE_SPLIT, MODE_DIFFERENCE } Mode;

/* The file of one stage. */
typedef struct StageFile {
    Watch watch;
    bool stale;
    char *problem;   /* why its last save is not on show, or NULL */
    double retry_at; /* when to try it again though no known file has changed; 0: never */
    bool off;
    double seconds[TIMED_PASSES];
} StageFile;

/* A stage on its way from its file into the player. */
typedef struct Load {
    enum { LOAD_NONE, LOAD_COMPILING, LOAD_COMPILED, LOAD_INSTALLING } step;
    size_t stage;
    double began;
    Shader *shader;
    Program *program;
    Stamp playing;
    Song song;
    bool ok;
    Error error;
} Load;

/* A back end, and its share of the frame under way. */
typedef struct Lane {
    Backend *backend;
    Player *player;
    Pixels pixels;
    bool begun, finished, failed;
    float probe[4];
    Error error;
} Lane;

/* What the renderer is to do. It comes back now and then from a slow frame. */
typedef struct Job {
    bool opens_driver;
    bool draws, unfinished;
    g2c_frame frame;
    double began;
    bool probes;
    Region probe;
    int sound_block; /* or -1 */
    float *sound;
} Job;

typedef struct Transport {
    double time, ticked; /* the shader's, and the clock's when that last moved */
    double span;         /* of the time bar */
    bool paused, reversed;
    bool restart; /* the next frame is frame 0 */
    bool jumped;  /* the time since the last frame is no measure of speed */
    int step;     /* frames to go, though paused */
    bool redraw;  /* the picture is out of date, though paused */
} Transport;

typedef struct KeyEvent {
    unsigned code;
    bool down;
} KeyEvent;

typedef struct Input {
    Point cursor;
    bool inside;
    enum { DRAG_NONE, DRAG_SHADER, DRAG_TIME, DRAG_SPLIT, DRAG_KNOB } drag;
    float mouse[4];
    bool clicked; /* since the last frame began */
    KeyEvent keys[MAX_KEY_EVENTS];
    size_t key_count;
    bool reads_keys, reads_mouse, follows_pointer; /* what the shaders ask for */
    bool print_once;
    int print_pixel[2];
} Input;

typedef struct Overlay {
    bool shown, help;
    char toast[TOAST_SIZE];
    double toast_until;
    double rate;      /* frames a second; 0 until it is known */
    unsigned counted; /* frames_shown when its measurement began */
    double counted_at;
    float histogram[3][HISTOGRAM_BINS];
    double histogram_at;
    bool probe_stale, probed;
    Region probe;
    float values[2][4];        /* under the cursor: ours, and the driver's */
    Box play_button, time_bar; /* as last drawn; empty while they are hidden */
} Overlay;

typedef struct View {
    const Arguments *arguments;
    bool quit;
    int status;

    SDL_Window *window;
    SDL_GLContext context;
    unsigned width, height; /* in pixels */
    float density, scale;   /* pixels in one of the desktop's points, and in one of our units */
    double refresh_seconds;
    bool dirty;
    double presented;
    Painter painter;
    Screen screen;

    size_t stage_count, installed;
    Shader *shaders[MAX_STAGES];
    StageFile files[MAX_STAGES];
    int solo; /* the stage whose output is shown, or -1 */
    double watched;
    Worker *compiler;
    Load load;

    Worker *renderer;
    bool drawing;
    Lane ours, driver;
    Job job;
    g2c_frame shown; /* the last frame that was finished */
    unsigned frames_shown;
    double next_frame_at;
    char *halted; /* why nothing is drawn until the next save or restart, or NULL */

    Mode mode;
    float split;   /* the divider's place, from 0 to 1 */
    Picture other; /* the driver's picture, or the difference map */
    Difference difference;

    Transport transport;
    Input input;
    Overlay overlay;
    Knobs knobs;
    Audio audio;
} View;

/* ---- view.c ---- */

/* Runs a view that is zero but for its arguments, its back end and the user's first choices. */
int view_run(View *view, bool full_screen, bool copy);

/* Prints the error, and ends the viewer with its status. */
void view_fail(View *view, const Error *error);

/* With --frames, time goes in fixed steps, as fast as it can, and the viewer then ends. */
static inline bool view_is_scripted(const View *view) {
    return view->arguments->frames > 0;
}

static inline bool view_stage_runs(const View *view, size_t stage) {
    if (view->solo >= 0 && stage >= (size_t)view->solo)
        return stage == (size_t)view->solo;
    return !view->files[stage].off;
}

/* ---- window.c ---- */

bool window_open(View *view, bool full_screen, bool copy, Error *error);
void window_close(View *view);
void window_measure(View *view);
void window_toggle_full_screen(View *view);
void window_present(View *view);

/* Saves into the working directory, under a name that is not taken. */
void window_screenshot(View *view, bool with_overlay);

/* Draws the window's contents again and saves them. */
bool window_save(View *view, const char *path, Error *error);

/* ---- reload.c ---- */

/* Looks at the files, and moves the stage that is being loaded one step on, if it can. */
void reload_step(View *view);
void reload_free(View *view);

/* ---- frames.c ---- */

void frames_tick(View *view);

/* Gives the idle renderer its next job, if there is one. */
void frames_start(View *view);

/* Takes in what the renderer has done. */
void frames_collect(View *view);

void frames_set_mode(View *view, Mode mode);
void frames_drop_driver(View *view); /* its player, which is made again on demand */
void frames_resume(View *view);

/* ---- input.c ---- */

void input_poll(View *view);

/* The pixel nearest to the cursor, counted from the bottom left. */
Point input_pixel(const View *view);

void input_seek(View *view, double time);
void input_toggle_pause(View *view);

/* Lets the pixel under the cursor run its debugPrintfEXT calls, once. */
void input_print_pixel(View *view);

/* Finds out what the shaders ask of the mouse and the keyboard. */
void input_renew(View *view);

/* ---- keys.c ---- */

void keys_handle(View *view, const SDL_KeyboardEvent *event);
void keys_paint_help(View *view);

/* ---- overlay.c ---- */

void overlay_paint(View *view);
void overlay_toast(View *view, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- panels.c ---- */

/* `bottom` is the lowest that they may reach. */
void panels_paint(View *view, float bottom);
void panels_count_histogram(View *view);

#endif

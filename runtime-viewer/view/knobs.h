/* The shader's own uniforms, as a panel of sliders. */
#ifndef G2C_RUN_VIEW_KNOBS_H
#define G2C_RUN_VIEW_KNOBS_H

#include "runtime-viewer/graph/player.h"
#include "runtime-viewer/view/paint.h"

enum { MAX_KNOBS = 256, KNOB_NAME_SIZE = 128, KNOB_VALUES = 16 };

/* A uniform, or one element of an array. */
typedef struct Knob {
    char name[KNOB_NAME_SIZE];
    g2c_scalar scalar;
    unsigned rows, columns;
    double values[KNOB_VALUES];
    double initial[KNOB_VALUES]; /* what the shader's text gives it */
    bool touched;                /* the user's values override those */
    bool changed;                /* since knobs_apply() */
    Box box;                     /* its sliders, as last drawn; empty while it is out of sight */
} Knob;

/* Zeroed, it is empty. */
typedef struct Knobs {
    Knob items[MAX_KNOBS];
    size_t count, first_shown;
    Box panel;
    Knob *held; /* by the mouse, with the next two */
    size_t component;
    double unrounded;
} Knobs;

/* Lists the uniforms of the player's stages, which are these shaders. The user's values are kept,
 * except where the text now has another initialiser. */
void knobs_renew(Knobs *knobs, Player *player, Shader *const *shaders, size_t count);

/* Gives the player the values that have changed, or with `all`, every value that the user chose. */
void knobs_apply(const Knobs *knobs, Player *player, bool all);
void knobs_settle(Knobs *knobs);

void knobs_paint(Knobs *knobs, Painter *painter);

/* The left button takes hold of a slider or flips a bool; the right one resets the uniform. */
void knobs_press(Knobs *knobs, Point point, bool reset);
void knobs_drag(Knobs *knobs, float pixels);
void knobs_release(Knobs *knobs);
void knobs_scroll(Knobs *knobs, int rows);

#endif

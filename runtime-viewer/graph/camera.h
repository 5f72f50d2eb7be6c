/* Takes a player's frames, with supersampling and motion blur, into the layout of a file. All of it
 * is queued on the device. */
#ifndef G2C_RUN_GRAPH_CAMERA_H
#define G2C_RUN_GRAPH_CAMERA_H

#include "runtime-viewer/graph/player.h"

typedef struct Exposure {
    unsigned grid;    /* the shader runs at this many times the width and the height */
    unsigned moments; /* and this many times a frame, */
    double shutter;   /* spread over this share of the frame's time */
} Exposure;

/* The caller fills in the first three fields, and zeroes the rest. */
typedef struct Camera {
    Backend *backend;
    Player *player;
    Exposure exposure;
    Staging sum, floats;
    unsigned width, height; /* of the last frame */
} Camera;

/* What is to become of a frame. */
typedef struct Print {
    Layout layout;
    bool opaque;            /* the layout's alpha, if it has one, is to be 1 */
    bool covers;            /* alpha is how much of the pixel the colour covers */
    const Planes *original; /* on the device: the frame that the shaders were fed; or NULL */
} Print;

/* Runs a frame. With NULL for `print`, it only leaves what later frames need. */
bool camera_expose(Camera *camera, const g2c_frame *frame, const Print *print, Error *error);

/* Puts some rows of that frame, from the top down, on the device's side of `to`. */
bool camera_develop(Camera *camera, const Print *print, unsigned first_row, unsigned rows,
                    Staging *to, Error *error);

void camera_free(Camera *camera);

#endif

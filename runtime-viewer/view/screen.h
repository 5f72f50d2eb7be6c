/* The pixel buffer object that a frame is drawn into, and the picture that it then becomes.
 *
 * Where OpenGL runs on the CUDA device, kernels write straight into the buffer. Elsewhere they
 * write to the host's memory, which is copied into it. */
#ifndef G2C_RUN_VIEW_SCREEN_H
#define G2C_RUN_VIEW_SCREEN_H

#include "runtime-viewer/view/paint.h"

/* Zeroed, it is ready, and copies. */
typedef struct Screen {
    bool interop;
    int device;
    GLuint buffer;
    unsigned width, height;
    void *shared; /* interop: the buffer as CUDA knows it */
    void *host;   /* otherwise */
    Pixels lent;  /* `data` is NULL unless the buffer is out for drawing */
    Picture picture;
} Screen;

/* Switches to interop if that works. If it does not, the error says why. */
bool screen_share(Screen *screen, int device, Error *error);

/* Makes `lent` the memory for a frame. It keeps its contents while its size stays the same. */
bool screen_lend(Screen *screen, unsigned width, unsigned height, Error *error);

/* Takes the memory back, and makes its contents the picture. */
bool screen_show(Screen *screen, Error *error);

void screen_free(Screen *screen);

/* ---- cuda_interop.c ---- */

void *interop_register(int device, GLuint buffer, Error *error);
void interop_unregister(void *shared);
void *interop_map(void *shared, Error *error);
bool interop_unmap(void *shared, Error *error);

#endif

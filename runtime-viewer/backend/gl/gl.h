/* The parts of the gl back end, which gives the author's own text to the machine's OpenGL driver.
 */
#ifndef G2C_RUN_BACKEND_GL_GL_H
#define G2C_RUN_BACKEND_GL_GL_H

#include "runtime-viewer/backend/backend.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

/* ---- context.c ---- */

typedef struct GlCurrent {
    EGLenum api;
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} GlCurrent;

typedef struct Gl {
    Backend base;
    EGLDisplay display;
    EGLContext context;
    GlCurrent callers; /* what gl_leave() puts back */
    bool software;
    GLuint framebuffer, timer;
    GLuint samplers[2][2][3][2]; /* by filter, levels, wrap and shadow; made on first use */
    Texture *scratch;            /* the target of draws that end in host memory */
} Gl;

/* Mesa takes its settings from the environment. Opening the back end sets them, which is not safe
 * beside other threads: a program that opens it late calls this before it starts any. */
void gl_prepare_environment(void);

bool gl_context_open(Gl *gl, int device, Error *error);
void gl_context_close(Gl *gl);

/* The context is current only between these two, so that any thread may use the back end next.
 * gl_leave() returns `ok`, unless GL has reported an error in between. */
bool gl_enter(Gl *gl, Error *error);
bool gl_leave(Gl *gl, bool ok, Error *error);
bool gl_check(Gl *gl, Error *error);

/* Waits for the work given so far, until `deadline` on the monotonic clock. */
bool gl_wait(Gl *gl, double deadline, Error *error);

/* ---- texture.c. From here on, functions need the context to be current. ---- */

typedef struct GlTexture {
    Texture base;
    GLuint name;
} GlTexture;

static inline GLuint gl_texture_name(const Texture *texture) {
    return texture ? ((const GlTexture *)texture)->name : 0;
}

Texture *gl_texture_create(Gl *gl, const TextureInfo *info, Error *error);
void gl_texture_free(Texture *texture);
bool gl_texture_upload(Texture *texture, unsigned level, const void *texels, Error *error);
GLenum gl_texture_format(const Texture *texture);
void gl_texture_attach(Gl *gl, const Texture *texture, unsigned slice);
void gl_texture_bind(Gl *gl, const Binding *binding, GLuint unit);

/* A region of level 0 to and from host pixels. Integers are converted by value. */
bool gl_texture_read(Gl *gl, const Texture *texture, unsigned slice, Region region, Pixels to,
                     bool opaque, Error *error);
bool gl_texture_write(Texture *texture, unsigned slice, Region region, Pixels from, Error *error);

/* ---- kernel.c ---- */

/* Where one of the pass's uniforms lies in the linked program. */
typedef struct GlSlot {
    GLint location; /* -1 if it is in a block, or unused */
    GLuint unit;    /* of a sampler's first element */
    GLint block;    /* -1 if it is in none */
    GLint offset, array_stride, matrix_stride, row_major;
} GlSlot;

typedef struct GlKernel {
    Kernel base;
    GLuint program;
    GLuint unit_count;
    GLuint *buffers; /* one for each uniform block */
    GLint block_count;
    GlSlot slots[]; /* one for each uniform */
} GlKernel;

/* Fills in a kernel that is zero but for its base. */
bool gl_kernel_build(Gl *gl, GlKernel *kernel, Error *error);

/* Makes the draw's program, uniforms and textures the ones in use. */
bool gl_kernel_use(Gl *gl, const Draw *draw, Error *error);

/* ---- draw.c ---- */

void gl_draw_prepare(Gl *gl);
bool gl_draw(Gl *gl, const Draw *draw, Error *error);

#endif

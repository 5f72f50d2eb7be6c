/* The gl back end's operations, each of which makes the context current for as long as it runs. */
#include "runtime-viewer/backend/gl/gl.h"

#include "runtime-viewer/backend/native.h"

#include <stdio.h>
#include <stdlib.h>

/* The driver compiles each pass when it is loaded, so a program holds nothing. */
static Program *compile(Backend *backend, const g2c_result *const *shaders, size_t count,
                        Error *error) {
    (void)backend, (void)shaders, (void)count;
    return new_zeroed(1, 1, error);
}

static void free_program(Backend *backend, Program *program) {
    (void)backend;
    free(program);
}

static void free_kernel(Backend *backend, Kernel *kernel) {
    Error ignored;
    GlKernel *loaded = (GlKernel *)kernel;
    if (gl_enter((Gl *)backend, &ignored)) {
        glDeleteProgram(loaded->program);
        glDeleteBuffers(loaded->block_count, loaded->buffers);
        gl_leave((Gl *)backend, true, &ignored);
    }
    free(loaded->buffers);
    free(loaded);
}

static Kernel *load_kernel(Backend *backend, Program *program, const g2c_pass *pass,
                           BlockShape block, Error *error) {
    (void)program;
    Gl *gl = (Gl *)backend;
    GlKernel *kernel = new_zeroed(1, sizeof *kernel + pass->uniform_count * sizeof(GlSlot), error);
    if (!kernel)
        return NULL;
    kernel->base = (Kernel){.pass = pass, .block = block};
    if (gl_enter(gl, error) && gl_leave(gl, gl_kernel_build(gl, kernel, error), error))
        return &kernel->base;
    free_kernel(backend, &kernel->base);
    return NULL;
}

static void free_texture(Backend *backend, Texture *texture) {
    Error ignored;
    if (!gl_enter((Gl *)backend, &ignored)) {
        free(texture);
        return;
    }
    gl_texture_free(texture);
    gl_leave((Gl *)backend, true, &ignored);
}

static Texture *create_texture(Backend *backend, const TextureInfo *info, Error *error) {
    Gl *gl = (Gl *)backend;
    if (!gl_enter(gl, error))
        return NULL;
    Texture *texture = gl_texture_create(gl, info, error);
    if (gl_leave(gl, texture != NULL, error))
        return texture;
    backend_free_texture(backend, texture);
    return NULL;
}

static bool upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                   Error *error) {
    Gl *gl = (Gl *)backend;
    return gl_enter(gl, error) &&
           gl_leave(gl, gl_texture_upload(texture, level, texels, error), error);
}

static bool build_mipmaps(Backend *backend, Texture *texture, Error *error) {
    if (!gl_enter((Gl *)backend, error))
        return false;
    if (texture->info.mipmapped)
        glGenerateTextureMipmap(gl_texture_name(texture));
    return gl_leave((Gl *)backend, true, error);
}

static bool copy(Backend *backend, Texture *to, Texture *from, Error *error) {
    if (!gl_enter((Gl *)backend, error))
        return false;
    Region overlap = native_overlap(to, from);
    glCopyImageSubData(gl_texture_name(from), GL_TEXTURE_2D, 0, 0, 0, 0, gl_texture_name(to),
                       GL_TEXTURE_2D, 0, 0, 0, 0, overlap.width, overlap.height, 1);
    return gl_leave((Gl *)backend, true, error);
}

static bool on_host(Pixels pixels, Error *error) {
    return !pixels.on_device ||
           fail(error, G2C_BAD_USAGE, "the gl back end cannot write to CUDA's device memory");
}

static bool draw_pass(Backend *backend, const Draw *draw, Error *error) {
    Gl *gl = (Gl *)backend;
    return (draw->texture || on_host(draw->pixels, error)) && gl_enter(gl, error) &&
           gl_leave(gl, gl_draw(gl, draw, error), error);
}

static bool read_texture(Backend *backend, Texture *texture, unsigned slice, Region region,
                         Pixels to, bool opaque, Error *error) {
    Gl *gl = (Gl *)backend;
    return on_host(to, error) && gl_enter(gl, error) &&
           gl_leave(gl, gl_texture_read(gl, texture, slice, region, to, opaque, error), error);
}

/* Every draw waits for its own end. */
static bool finish(Backend *backend, Error *error) {
    (void)backend, (void)error;
    return true;
}

static void close_gl(Backend *backend) {
    Gl *gl = (Gl *)backend;
    free(gl->scratch);
    gl_context_close(gl);
    free(gl);
}

Backend *gl_backend_open(int device, Error *error) {
    static const BackendOps ops = {
        .close = close_gl,
        .compile = compile,
        .free_program = free_program,
        .load_kernel = load_kernel,
        .free_kernel = free_kernel,
        .create_texture = create_texture,
        .free_texture = free_texture,
        .upload = upload,
        .build_mipmaps = build_mipmaps,
        .copy = copy,
        .draw = draw_pass,
        .read = read_texture,
        .finish = finish,
    };
    Gl *gl = new_zeroed(1, sizeof *gl, error);
    if (!gl)
        return NULL;
    gl->base = (Backend){.ops = &ops, .name = "gl"};
    if (gl_context_open(gl, device, error) && gl_enter(gl, error)) {
        snprintf(gl->base.device_name, sizeof gl->base.device_name, "%s, OpenGL %s",
                 glGetString(GL_RENDERER), glGetString(GL_VERSION));
        gl_draw_prepare(gl);
        if (gl_leave(gl, true, error))
            return &gl->base;
    }
    close_gl(&gl->base);
    return NULL;
}

/* Runs a pass on the driver, as a fragment shader or as a compute shader. */
#include "runtime-viewer/backend/gl/gl.h"

#include "runtime-viewer/base/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A pass goes in strips of about this many pixels, so that a slow one differs from a stuck one. */
enum { STRIP_PIXELS = 1 << 18, MAX_OUTPUTS = 32 };

void gl_draw_prepare(Gl *gl) {
    static const GLfloat corners[] = {0, 0, 2, 0, 0, 2}; /* one triangle over the unit square */
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glGenFramebuffers(1, &gl->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glGenQueries(1, &gl->timer);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
}

/* ---- Outputs ---- */

static const g2c_output *kept_output(const Draw *draw) {
    static const g2c_output none = {"gl_FragColor", "vec4", 0};
    const g2c_pass *pass = draw->kernel->pass;
    return draw->output < pass->output_count ? &pass->outputs[draw->output] : &none;
}

/* An integer output needs an integer texture. Any other can go into `wanted`. */
static TexelFormat output_format(const Draw *draw, TexelFormat wanted) {
    char kind = kept_output(draw)->type[0];
    return kind == 'i' ? TEXEL_RGBA32I : kind == 'u' ? TEXEL_RGBA32UI : wanted;
}

static void route_output(const Draw *draw) {
    const g2c_output *output = kept_output(draw);
    GLint location = glGetFragDataLocation(((GlKernel *)draw->kernel)->program, output->name);
    location = MIN(location >= 0 ? location : (GLint)output->location, MAX_OUTPUTS - 1);
    GLenum buffers[MAX_OUTPUTS] = {GL_NONE};
    buffers[location] = GL_COLOR_ATTACHMENT0;
    glDrawBuffers(location + 1, buffers);
}

/* Gives the components that the pass is not to write their values from (0, 0, 0, 1). */
static void fix_components(const Draw *draw, const Texture *target) {
    const char *type = kept_output(draw)->type;
    char last = type[strlen(type) - 1];
    int written = MIN(isdigit(last) ? last - '0' : 1, draw->opaque ? 3 : 4);
    if (written < 4) {
        Region region = draw->region;
        glScissor(region.x, region.y, region.width, region.height);
        glDrawBuffer(GL_COLOR_ATTACHMENT0);
        glColorMask(GL_FALSE, written < 2, written < 3, GL_TRUE);
        if (target->info.format == TEXEL_RGBA32I)
            glClearBufferiv(GL_COLOR, 0, (const GLint[]){0, 0, 0, 1});
        else if (target->info.format == TEXEL_RGBA32UI)
            glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){0, 0, 0, 1});
        else
            glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    }
    glColorMask(GL_TRUE, written >= 2, written >= 3, written >= 4);
}

/* ---- Running ---- */

static bool is_compute(const Draw *draw) {
    return draw->kernel->block.width != 0;
}

static void launch(const Draw *draw, Region region) {
    BlockShape block = draw->kernel->block;
    if (is_compute(draw)) {
        glDispatchCompute(howmany(region.width, block.width), howmany(region.height, block.height),
                          1);
    } else {
        glScissor(region.x, region.y, region.width, region.height);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

static bool run_in_strips(Gl *gl, const Draw *draw, Error *error) {
    Region all = draw->region;
    unsigned rows = is_compute(draw) ? all.height : MAX(STRIP_PIXELS / all.width, 1);
    double start = monotonic_seconds();
    for (unsigned y = 0; y < all.height; y += rows) {
        if (gl->base.timeout <= 0)
            start = monotonic_seconds();
        launch(draw, (Region){all.x, all.y + y, all.width, MIN(rows, all.height - y)});
        if (!gl_wait(gl, start + backend_patience(&gl->base), error))
            return false;
    }
    return true;
}

/* No barrier stands between the repeats, so the driver may overlap them to its advantage. */
static bool run_timed(Gl *gl, const Draw *draw, Error *error) {
    unsigned repeats = MAX(draw->repeats, 1);
    double start = monotonic_seconds();
    glBeginQuery(GL_TIME_ELAPSED, gl->timer);
    for (unsigned i = 0; i < repeats; i++)
        launch(draw, draw->region);
    glEndQuery(GL_TIME_ELAPSED);
    if (!gl_wait(gl, start + repeats * backend_patience(&gl->base), error))
        return false;
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(gl->timer, GL_QUERY_RESULT, &nanoseconds);
    /* A software driver's timer misses the work that it does on the calling thread. */
    *draw->seconds = (gl->software ? monotonic_seconds() - start : nanoseconds * 1e-9) / repeats;
    return true;
}

static bool run(Gl *gl, const Draw *draw, const Texture *target, unsigned slice, Error *error) {
    if (!gl_kernel_use(gl, draw, error))
        return false;
    if (is_compute(draw)) {
        glBindImageTexture(0, gl_texture_name(target), 0, GL_FALSE, slice, GL_WRITE_ONLY,
                           gl_texture_format(target));
    } else {
        gl_texture_attach(gl, target, slice);
        glViewport(0, 0, draw->width, draw->height);
        fix_components(draw, target);
        route_output(draw);
    }
    if (!(draw->seconds ? run_timed(gl, draw, error) : run_in_strips(gl, draw, error)))
        return false;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    gl_texture_attach(gl, NULL, 0);
    return true;
}

/* gl_FragCoord is the position in the target, so that has the whole picture's size. */
static bool fit_scratch(Gl *gl, const Draw *draw, TexelFormat format, Error *error) {
    const TextureInfo *old = gl->scratch ? &gl->scratch->info : NULL;
    if (old && old->format == format && old->width == draw->width && old->height == draw->height)
        return true;
    TextureInfo info = texture_info_2d(format, draw->width, draw->height);
    gl_texture_free(gl->scratch);
    gl->scratch = gl_texture_create(gl, &info, error);
    return gl->scratch != NULL;
}

static bool draw_to_host(Gl *gl, const Draw *draw, Pixels pixels, Error *error) {
    if (!fit_scratch(gl, draw, output_format(draw, (TexelFormat)pixels.format), error))
        return false;
    if (draw->kernel->pass->discards &&
        !gl_texture_write(gl->scratch, 0, draw->region, pixels, error))
        return false;
    return run(gl, draw, gl->scratch, 0, error) &&
           gl_texture_read(gl, gl->scratch, 0, draw->region, pixels, draw->opaque, error);
}

/* GL does not convert an integer output for a float texture, so it goes by way of the host. */
static bool draw_converted(Gl *gl, const Draw *draw, Error *error) {
    Region region = draw->region;
    void *data = new_zeroed((size_t)region.width * region.height, pixel_size(G2C_RGBA32F), error);
    Pixels pixels = pixels_bottom_first(data, G2C_RGBA32F, region.width);
    bool ok = data &&
              gl_texture_read(gl, draw->texture, draw->slice, region, pixels, false, error) &&
              draw_to_host(gl, draw, pixels, error) &&
              gl_texture_write(draw->texture, draw->slice, region, pixels, error);
    free(data);
    return ok;
}

bool gl_draw(Gl *gl, const Draw *draw, Error *error) {
    if (draw->region.width == 0 || draw->region.height == 0)
        return true;
    if (!draw->texture)
        return draw_to_host(gl, draw, draw->pixels, error);
    if (output_format(draw, draw->texture->info.format) != draw->texture->info.format)
        return draw_converted(gl, draw, error);
    return run(gl, draw, draw->texture, draw->slice, error);
}

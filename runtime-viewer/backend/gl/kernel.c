/* Has the driver compile a pass, and gives it the pass's uniforms by reflection. */
#include "runtime-viewer/backend/gl/gl.h"

#include "runtime-viewer/backend/gl/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_SIZE = 4096, NAME_SIZE = 2048 };

/* ---- Compiling ---- */

static bool fail_refused(const g2c_pass *pass, char *log, Error *error) {
    size_t length = strlen(log);
    while (length > 0 && isspace((unsigned char)log[length - 1]))
        log[--length] = '\0';
    return fail(error, G2C_BAD_INPUT, "the OpenGL driver refuses the %s pass: %s", pass->name, log);
}

/* What the compiling thread needs. */
typedef struct Build {
    EGLDisplay display;
    EGLContext context;
    GLuint program, shaders[2];
    size_t shader_count;
    GLint linked;
} Build;

/* Takes over `text`, which is NULL after an error. */
static bool attach(Build *build, GLenum type, char *text) {
    if (!text)
        return false;
    GLuint shader = build->shaders[build->shader_count++] = glCreateShader(type);
    glShaderSource(shader, 1, (const char *const *)&text, NULL);
    free(text);
    glAttachShader(build->program, shader);
    glDeleteShader(shader); /* once the program goes */
    return true;
}

static bool attach_shaders(Build *build, const Kernel *kernel, Error *error) {
    const g2c_pass *pass = kernel->pass;
    if (kernel->block.width == 0)
        return attach(build, GL_FRAGMENT_SHADER, gl_fragment_text(pass, error)) &&
               attach(build, GL_VERTEX_SHADER, gl_vertex_text(pass, error));
    if (pass->uses_derivatives && !epoxy_has_gl_extension("GL_NV_compute_shader_derivatives"))
        return fail(error, G2C_BAD_INPUT,
                    "this OpenGL driver has no derivatives in compute shaders");
    return attach(build, GL_COMPUTE_SHADER, gl_compute_text(pass, kernel->block, error));
}

static bool make_current(const Build *build, EGLContext context) {
    return eglMakeCurrent(build->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void compile_and_link(void *job) {
    Build *build = job;
    if (eglBindAPI(EGL_OPENGL_API) && make_current(build, build->context)) {
        for (size_t i = 0; i < build->shader_count; i++)
            glCompileShader(build->shaders[i]);
        glBindAttribLocation(build->program, 0, GL_TEXT_CORNER);
        glLinkProgram(build->program);
        glGetProgramiv(build->program, GL_LINK_STATUS, &build->linked);
    }
    eglReleaseThread();
}

static bool build_program(Gl *gl, const GlKernel *kernel, Error *error) {
    Build build = {.display = gl->display, .context = gl->context, .program = kernel->program};
    if (!attach_shaders(&build, &kernel->base, error))
        return false;
    make_current(&build, EGL_NO_CONTEXT);
    bool ran = compile_in_time(&gl->base, 1, compile_and_link, &build, sizeof build, error);
    if (!gl->base.lost)
        make_current(&build, gl->context);
    if (!ran || build.linked)
        return ran;
    char log[LOG_SIZE] = "";
    GLint compiled = GL_TRUE;
    for (size_t i = 0; compiled && i < build.shader_count; i++) {
        glGetShaderiv(build.shaders[i], GL_COMPILE_STATUS, &compiled);
        glGetShaderInfoLog(build.shaders[i], sizeof log, NULL, log);
    }
    if (compiled)
        glGetProgramInfoLog(build.program, sizeof log, NULL, log);
    return fail_refused(kernel->base.pass, log, error);
}

/* ---- Finding the uniforms ---- */

static void find_in_block(GLuint program, const g2c_uniform *uniform, GlSlot *slot) {
    GLuint index = glGetProgramResourceIndex(program, GL_UNIFORM, uniform->name);
    const char *member = strchr(uniform->name, '.');
    if (index == GL_INVALID_INDEX && member) {
        /* GL lists the members of an array of blocks once, without the subscript. */
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s%s", (int)strcspn(uniform->block, "["), uniform->block,
                 member);
        index = glGetProgramResourceIndex(program, GL_UNIFORM, name);
    }
    if (index == GL_INVALID_INDEX)
        return;
    /* Each element of an array of blocks is a block to GL. */
    char block[NAME_SIZE];
    snprintf(block, sizeof block, "%.*s", (int)strcspn(uniform->name, "."), uniform->name);
    size_t length = strlen(uniform->block);
    bool is_element = strncmp(block, uniform->block, length) == 0 && block[length] == '[';
    slot->block = (GLint)glGetUniformBlockIndex(program, is_element ? block : uniform->block);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &slot->offset);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_ARRAY_STRIDE, &slot->array_stride);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_MATRIX_STRIDE, &slot->matrix_stride);
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_IS_ROW_MAJOR, &slot->row_major);
}

static void find_uniform(GlKernel *kernel, size_t index) {
    const g2c_uniform *uniform = &kernel->base.pass->uniforms[index];
    GlSlot *slot = &kernel->slots[index];
    *slot = (GlSlot){.location = -1, .block = -1};
    if (gl_is_vertex_input(uniform)) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, GL_TEXT_INPUT, index);
        slot->location = glGetUniformLocation(kernel->program, name);
    } else if (uniform->block) {
        find_in_block(kernel->program, uniform, slot);
    } else {
        slot->location = glGetUniformLocation(kernel->program, uniform->name);
    }
    if (uniform->shape != G2C_SHAPE_NONE && slot->location >= 0) {
        slot->unit = kernel->unit_count;
        kernel->unit_count += uniform->count;
    }
}

static bool make_block_buffers(GlKernel *kernel, Error *error) {
    GLint count = 0;
    glGetProgramiv(kernel->program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    kernel->buffers = new_zeroed(count, sizeof *kernel->buffers, error);
    if (!kernel->buffers)
        return false;
    kernel->block_count = count;
    glCreateBuffers(count, kernel->buffers);
    for (GLint i = 0; i < count; i++) {
        GLint size = 0;
        glGetActiveUniformBlockiv(kernel->program, i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        glNamedBufferData(kernel->buffers[i], size, NULL, GL_DYNAMIC_DRAW);
        glUniformBlockBinding(kernel->program, i, i);
    }
    return true;
}

bool gl_kernel_build(Gl *gl, GlKernel *kernel, Error *error) {
    const g2c_pass *pass = kernel->base.pass;
    if (!pass->glsl)
        return fail(error, G2C_BAD_INPUT,
                    "a stage written in CUDA cannot run on the OpenGL driver");
    kernel->program = glCreateProgram();
    if (!build_program(gl, kernel, error))
        return false;
    for (size_t i = 0; i < pass->uniform_count; i++)
        find_uniform(kernel, i);
    return make_block_buffers(kernel, error);
}

/* ---- Setting them ---- */

static size_t component_size(const g2c_uniform *uniform) {
    return uniform->scalar == G2C_DOUBLE ? sizeof(GLdouble) : sizeof(GLint);
}

/* The values as GL takes them, for free(): bools widened, and a texture unit for each sampler. */
static void *packed_values(const g2c_uniform *uniform, const GlSlot *slot, const char *uniforms,
                           Error *error) {
    bool sampler = uniform->shape != G2C_SHAPE_NONE;
    size_t components = sampler ? 1 : uniform->rows * uniform->columns;
    size_t size = components * component_size(uniform);
    void *packed = new_zeroed(uniform->count, size, error);
    GLint *integers = packed;
    for (size_t i = 0; packed && i < uniform->count; i++) {
        const char *element = uniforms + uniform->offset + i * uniform->stride;
        if (sampler)
            integers[i] = (GLint)(slot->unit + i);
        else if (uniform->scalar == G2C_BOOL)
            for (size_t j = 0; j < components; j++)
                integers[i * components + j] = element[j] != 0;
        else
            memcpy((char *)packed + i * size, element, size);
    }
    return packed;
}

static void set_matrices(const g2c_uniform *uniform, GLint location, const void *values) {
    const PFNGLUNIFORMMATRIX2FVPROC floats[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    const PFNGLUNIFORMMATRIX2DVPROC doubles[3][3] = {
        {glUniformMatrix2dv, glUniformMatrix2x3dv, glUniformMatrix2x4dv},
        {glUniformMatrix3x2dv, glUniformMatrix3dv, glUniformMatrix3x4dv},
        {glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv}};
    unsigned column = uniform->columns - 2, row = uniform->rows - 2;
    if (uniform->scalar == G2C_DOUBLE)
        doubles[column][row](location, uniform->count, GL_FALSE, values);
    else
        floats[column][row](location, uniform->count, GL_FALSE, values);
}

static void set_vectors(const g2c_uniform *uniform, GLint location, const void *values) {
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1DVPROC doubles[] = {glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv};
    unsigned row = uniform->rows - 1;
    switch (uniform->scalar) {
    case G2C_BOOL:
    case G2C_INT: ints[row](location, uniform->count, values); break;
    case G2C_UINT: uints[row](location, uniform->count, values); break;
    case G2C_FLOAT: floats[row](location, uniform->count, values); break;
    case G2C_DOUBLE: doubles[row](location, uniform->count, values); break;
    }
}

static void set_in_block(const g2c_uniform *uniform, const GlSlot *slot, GLuint buffer,
                         const char *values) {
    size_t size = component_size(uniform);
    size_t row_stride = slot->row_major ? (size_t)slot->matrix_stride : size;
    size_t column_stride = slot->row_major ? size : (size_t)slot->matrix_stride;
    char *block = glMapNamedBuffer(buffer, GL_WRITE_ONLY);
    for (size_t i = 0; block && i < uniform->count; i++) {
        char *element = block + slot->offset + i * slot->array_stride;
        for (size_t column = 0; column < uniform->columns; column++)
            for (size_t row = 0; row < uniform->rows; row++, values += size)
                memcpy(element + column * column_stride + row * row_stride, values, size);
    }
    glUnmapNamedBuffer(buffer);
}

static bool set_uniform(const GlKernel *kernel, size_t index, const void *uniforms, Error *error) {
    const g2c_uniform *uniform = &kernel->base.pass->uniforms[index];
    const GlSlot *slot = &kernel->slots[index];
    if (slot->location < 0 && slot->block < 0)
        return true;
    void *values = packed_values(uniform, slot, uniforms, error);
    if (!values)
        return false;
    if (slot->block >= 0)
        set_in_block(uniform, slot, kernel->buffers[slot->block], values);
    else if (uniform->shape != G2C_SHAPE_NONE)
        glUniform1iv(slot->location, uniform->count, values);
    else if (uniform->columns > 1)
        set_matrices(uniform, slot->location, values);
    else
        set_vectors(uniform, slot->location, values);
    free(values);
    return true;
}

bool gl_kernel_use(Gl *gl, const Draw *draw, Error *error) {
    const GlKernel *kernel = (const GlKernel *)draw->kernel;
    const g2c_pass *pass = kernel->base.pass;
    glUseProgram(kernel->program);
    for (size_t i = 0; i < pass->uniform_count; i++)
        if (!set_uniform(kernel, i, draw->uniforms, error))
            return false;
    Region region = draw->region;
    glUniform2f(glGetUniformLocation(kernel->program, GL_TEXT_SIZE), draw->width, draw->height);
    glUniform4i(glGetUniformLocation(kernel->program, GL_TEXT_REGION), region.x, region.y,
                region.x + region.width, region.y + region.height);
    for (GLint i = 0; i < kernel->block_count; i++)
        glBindBufferBase(GL_UNIFORM_BUFFER, i, kernel->buffers[i]);
    for (GLuint unit = 0; unit < kernel->unit_count; unit++)
        glBindTextureUnit(unit, 0);
    for (size_t i = 0; i < draw->binding_count; i++) {
        const Binding *binding = &draw->bindings[i];
        const GlSlot *slot = &kernel->slots[binding->uniform - pass->uniforms];
        if (binding->texture && slot->location >= 0)
            gl_texture_bind(gl, binding, slot->unit + binding->element);
    }
    return true;
}

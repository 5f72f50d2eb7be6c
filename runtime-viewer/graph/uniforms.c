/* Reads and writes a pass's Uniforms struct by reflection. */
#include "runtime-viewer/graph/uniforms.h"

#include "runtime-viewer/media/media.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const Number number_types[] = {[G2C_BOOL] = NUMBER_BOOL,
                                      [G2C_INT] = NUMBER_INT32,
                                      [G2C_UINT] = NUMBER_UINT32,
                                      [G2C_FLOAT] = NUMBER_FLOAT,
                                      [G2C_DOUBLE] = NUMBER_DOUBLE};

const g2c_uniform *uniform_find(const g2c_pass *pass, const char *name, size_t *element) {
    *element = 0;
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        size_t length = strlen(uniform->name);
        if (strncmp(name, uniform->name, length) != 0)
            continue;
        const char *rest = name + length;
        if (!*rest)
            return uniform;
        char *end = NULL;
        size_t index = rest[0] == '[' && isdigit((unsigned char)rest[1])
                           ? strtoul(rest + 1, &end, 10)
                           : SIZE_MAX;
        if (index < uniform->count && strcmp(end, "]") == 0) {
            *element = index;
            return uniform;
        }
    }
    return NULL;
}

const g2c_uniform *uniform_with_role(const g2c_pass *pass, g2c_role role) {
    for (size_t i = 0; i < pass->uniform_count; i++)
        if (pass->uniforms[i].role == role && pass->uniforms[i].used)
            return &pass->uniforms[i];
    return NULL;
}

const g2c_uniform *uniform_step(const g2c_pass *pass, const g2c_uniform *uniform) {
    const g2c_uniform *step = uniform + 1;
    bool steps = step < pass->uniforms + pass->uniform_count &&
                 (step->role == G2C_ROLE_VARYING_STEP || step->role == G2C_ROLE_SURFACE_STEP);
    return steps ? step : NULL;
}

size_t uniform_components(const g2c_uniform *uniform) {
    return (size_t)uniform->rows * uniform->columns;
}

/* The offset of the index-th number from `element` on, or SIZE_MAX past the end. */
static size_t scalar_offset(const g2c_uniform *uniform, size_t element, size_t index) {
    size_t components = uniform_components(uniform);
    if (uniform->shape != G2C_SHAPE_NONE || element + index / components >= uniform->count)
        return SIZE_MAX;
    return uniform->offset + (element + index / components) * uniform->stride +
           index % components * (size_t)number_size(number_types[uniform->scalar]);
}

void uniform_store(const g2c_uniform *uniform, size_t element, void *uniforms, const double *values,
                   size_t count) {
    for (size_t i = 0, at; i < count && (at = scalar_offset(uniform, element, i)) != SIZE_MAX; i++)
        number_store((char *)uniforms + at, number_types[uniform->scalar], values[i]);
}

void uniform_load(const g2c_uniform *uniform, size_t element, const void *uniforms, double *values,
                  size_t count) {
    for (size_t i = 0, at; i < count && (at = scalar_offset(uniform, element, i)) != SIZE_MAX; i++)
        values[i] = number_load((const char *)uniforms + at, number_types[uniform->scalar]);
}

Column uniform_column(const g2c_uniform *uniform, size_t element, const Strided *from,
                      size_t count) {
    return (Column){.from = *from,
                    .offset = (int)scalar_offset(uniform, element, 0),
                    .stride = (int)uniform->stride,
                    .components = (int)uniform_components(uniform),
                    .count = (int)count,
                    .type = number_types[uniform->scalar]};
}

void uniform_store_vector(const g2c_uniform *uniform, size_t element, void *uniforms,
                          Vector vector) {
    size_t count = uniform_components(uniform);
    uniform_store(uniform, element, uniforms, vector.values, count < 4 ? count : 4);
}

/* NULL for a role that the frame does not decide. */
static const GlslNumbers *role_value(const GlslRoles *roles, g2c_role role) {
    switch (role) {
    case G2C_ROLE_RESOLUTION: return &roles->resolution;
    case G2C_ROLE_TIME: return &roles->time;
    case G2C_ROLE_TIME_DELTA: return &roles->time_delta;
    case G2C_ROLE_FRAME: return &roles->frame;
    case G2C_ROLE_FRAME_NUMBER: return &roles->frame_number;
    case G2C_ROLE_FRAME_RATE: return &roles->frame_rate;
    case G2C_ROLE_MOUSE: return &roles->mouse;
    case G2C_ROLE_DATE: return &roles->date;
    case G2C_ROLE_CALENDAR_DATE: return &roles->calendar_date;
    case G2C_ROLE_SAMPLE_RATE: return &roles->sample_rate;
    case G2C_ROLE_TIME_OFFSET: return &roles->time_offset;
    case G2C_ROLE_SAMPLE_OFFSET: return &roles->sample_offset;
    case G2C_ROLE_VARYING_STEP: return &roles->varying_step;
    case G2C_ROLE_SURFACE_STEP: return &roles->surface_step;
    case G2C_ROLE_SURFACE_CORNER: return &roles->surface_corner;
    case G2C_ROLE_ASPECT: return &roles->aspect;
    case G2C_ROLE_PROGRESS: return &roles->progress;
    case G2C_ROLE_POINTER: return roles->has_pointer ? &roles->pointer : NULL;
    case G2C_ROLE_DEBUG_PIXEL:
    case G2C_ROLE_USER:
    case G2C_ROLE_CUBE_FACE:
    case G2C_ROLE_CHANNEL:
    case G2C_ROLE_CHANNEL_RESOLUTION:
    case G2C_ROLE_CHANNEL_TIME: break;
    }
    return NULL;
}

void uniforms_store_frame(const g2c_pass *pass, void *uniforms, const g2c_frame *frame) {
    GlslFrame same = {(int)frame->width, (int)frame->height, frame->index,
                      frame->time,       frame->time_delta,  {0},
                      frame->date};
    memcpy(same.mouse, frame->mouse, sizeof same.mouse);
    GlslRoles roles = glsl_roles(&same, uniform_with_role(pass, G2C_ROLE_DATE) ||
                                            uniform_with_role(pass, G2C_ROLE_CALENDAR_DATE));
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const GlslNumbers *value = role_value(&roles, pass->uniforms[i].role);
        if (value)
            uniform_store_vector(
                &pass->uniforms[i], 0, uniforms,
                (Vector){{value->at[0], value->at[1], value->at[2], value->at[3]}});
    }
}

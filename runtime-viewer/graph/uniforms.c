/* Reads and writes a pass's Uniforms struct by reflection. */
#include "runtime-viewer/graph/uniforms.h"

#include "runtime-viewer/media/media.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_FRAME_RATE = 60 };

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

static Vector local_date(double date, int first_month) {
    static const double latest = 1e15;
    double whole = floor(fmin(fmax(date, -latest), latest));
    struct tm local = {0};
    localtime_r(&(time_t){(time_t)whole}, &local);
    double seconds = (local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec + (date - whole);
    return (Vector){{local.tm_year + 1900, local.tm_mon + first_month, local.tm_mday, seconds}};
}

static bool give(Vector *vector, double x, double y, double z, double w) {
    *vector = (Vector){{x, y, z, w}};
    return true;
}

/* Returns false for a role that the frame does not decide. */
static bool role_value(const g2c_uniform *uniform, const g2c_frame *frame, Vector *value) {
    double width = frame->width, height = frame->height, delta = fabs(frame->time_delta);
    const float *mouse = frame->mouse;
    switch (uniform->role) {
    case G2C_ROLE_RESOLUTION: return give(value, width, height, 1, 0);
    case G2C_ROLE_TIME: return give(value, frame->time, 0, 0, 0);
    case G2C_ROLE_TIME_DELTA: return give(value, frame->time_delta, 0, 0, 0);
    case G2C_ROLE_FRAME: return give(value, frame->index, 0, 0, 0);
    case G2C_ROLE_FRAME_NUMBER: return give(value, frame->index + 1.0, 0, 0, 0);
    case G2C_ROLE_FRAME_RATE:
        return give(value, delta > 0 ? 1 / delta : DEFAULT_FRAME_RATE, 0, 0, 0);
    case G2C_ROLE_MOUSE: return give(value, mouse[0], mouse[1], mouse[2], mouse[3]);
    case G2C_ROLE_POINTER:
        return (mouse[0] != 0 || mouse[1] != 0) &&
               give(value, mouse[0] / width, mouse[1] / height, 0, 0);
    case G2C_ROLE_DATE:
    case G2C_ROLE_CALENDAR_DATE:
        if (uniform->used) /* the calendar is slow */
            *value = local_date(frame->date, uniform->role == G2C_ROLE_CALENDAR_DATE);
        return uniform->used;
    case G2C_ROLE_SAMPLE_RATE: return give(value, SAMPLE_RATE, 0, 0, 0);
    case G2C_ROLE_TIME_OFFSET: return give(value, frame->time, 0, 0, 0);
    case G2C_ROLE_SAMPLE_OFFSET: return give(value, round(frame->time * SAMPLE_RATE), 0, 0, 0);
    case G2C_ROLE_VARYING_STEP: return give(value, 1 / width, 1 / height, 0, 0);
    case G2C_ROLE_SURFACE_STEP: return give(value, 1 / height, 1 / height, 0, 0);
    case G2C_ROLE_SURFACE_CORNER: return give(value, -width / height / 2, -0.5, 0, 0);
    case G2C_ROLE_ASPECT: return give(value, width / height, 1, 0, 0);
    case G2C_ROLE_PROGRESS: return give(value, progress_at(frame->time), 0, 0, 0);
    case G2C_ROLE_DEBUG_PIXEL:
    case G2C_ROLE_USER:
    case G2C_ROLE_CUBE_FACE:
    case G2C_ROLE_CHANNEL:
    case G2C_ROLE_CHANNEL_RESOLUTION:
    case G2C_ROLE_CHANNEL_TIME: break;
    }
    return false;
}

void uniforms_store_frame(const g2c_pass *pass, void *uniforms, const g2c_frame *frame) {
    for (size_t i = 0; i < pass->uniform_count; i++) {
        Vector value;
        if (role_value(&pass->uniforms[i], frame, &value))
            uniform_store_vector(&pass->uniforms[i], 0, uniforms, value);
    }
}

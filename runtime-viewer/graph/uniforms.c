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

typedef union Scalar {
    bool boolean;
    int32_t integer;
    uint32_t natural;
    float single;
    double wide;
} Scalar;

static const size_t scalar_sizes[] = {
    [G2C_BOOL] = 1, [G2C_INT] = 4, [G2C_UINT] = 4, [G2C_FLOAT] = 4, [G2C_DOUBLE] = 8};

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

size_t uniform_components(const g2c_uniform *uniform) {
    return (size_t)uniform->rows * uniform->columns;
}

/* The offset of the index-th number from `element` on, or SIZE_MAX past the end. */
static size_t scalar_offset(const g2c_uniform *uniform, size_t element, size_t index) {
    size_t components = uniform_components(uniform);
    if (uniform->shape != G2C_SHAPE_NONE || element + index / components >= uniform->count)
        return SIZE_MAX;
    return uniform->offset + (element + index / components) * uniform->stride +
           index % components * scalar_sizes[uniform->scalar];
}

static Scalar to_scalar(g2c_scalar type, double value) {
    switch (type) {
    case G2C_BOOL: return (Scalar){.boolean = value != 0};
    case G2C_INT:
    case G2C_UINT:
        return (Scalar){.natural = (uint32_t)(int64_t)fmin(fmax(value, INT32_MIN), UINT32_MAX)};
    case G2C_FLOAT: return (Scalar){.single = (float)value};
    case G2C_DOUBLE: break;
    }
    return (Scalar){.wide = value};
}

static double from_scalar(g2c_scalar type, Scalar scalar) {
    switch (type) {
    case G2C_BOOL: return scalar.boolean;
    case G2C_INT: return scalar.integer;
    case G2C_UINT: return scalar.natural;
    case G2C_FLOAT: return scalar.single;
    case G2C_DOUBLE: break;
    }
    return scalar.wide;
}

void uniform_store(const g2c_uniform *uniform, size_t element, void *uniforms, const double *values,
                   size_t count) {
    for (size_t i = 0, at; i < count && (at = scalar_offset(uniform, element, i)) != SIZE_MAX;
         i++) {
        Scalar scalar = to_scalar(uniform->scalar, values[i]);
        memcpy((char *)uniforms + at, &scalar, scalar_sizes[uniform->scalar]);
    }
}

void uniform_load(const g2c_uniform *uniform, size_t element, const void *uniforms, double *values,
                  size_t count) {
    for (size_t i = 0, at; i < count && (at = scalar_offset(uniform, element, i)) != SIZE_MAX;
         i++) {
        Scalar scalar = {.wide = 0};
        memcpy(&scalar, (const char *)uniforms + at, scalar_sizes[uniform->scalar]);
        values[i] = from_scalar(uniform->scalar, scalar);
    }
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
static bool role_value(g2c_role role, const g2c_frame *frame, Vector *value) {
    double width = frame->width, height = frame->height, delta = fabs(frame->time_delta);
    const float *mouse = frame->mouse;
    switch (role) {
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
        *value = local_date(frame->date, role == G2C_ROLE_CALENDAR_DATE);
        return true;
    case G2C_ROLE_SAMPLE_RATE: return give(value, SAMPLE_RATE, 0, 0, 0);
    case G2C_ROLE_TIME_OFFSET: return give(value, frame->time, 0, 0, 0);
    case G2C_ROLE_SAMPLE_OFFSET: return give(value, round(frame->time * SAMPLE_RATE), 0, 0, 0);
    case G2C_ROLE_VARYING_STEP: return give(value, 1 / width, 1 / height, 0, 0);
    case G2C_ROLE_SURFACE_STEP: return give(value, 1 / height, 1 / height, 0, 0);
    case G2C_ROLE_SURFACE_CORNER: return give(value, -width / height / 2, -0.5, 0, 0);
    case G2C_ROLE_ASPECT: return give(value, width / height, 1, 0, 0);
    case G2C_ROLE_PROGRESS: return give(value, fabs(remainder(frame->time, 2)), 0, 0, 0);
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
        if (role_value(pass->uniforms[i].role, frame, &value))
            uniform_store_vector(&pass->uniforms[i], 0, uniforms, value);
    }
}

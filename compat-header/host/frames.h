/* What a frame puts in the uniforms. Plain C, for the runtime and for Pipeline. */
#ifndef GLSL_FRAMES_H
#define GLSL_FRAMES_H

#include <math.h>
#include <time.h>

typedef struct GlslFrame {
    int width, height;
    int index; /* iFrame. Buffers hold what the frames before left, and are cleared at 0. */
    double time, time_delta; /* seconds */
    float mouse[4];          /* ShaderToy's iMouse */
    double date;             /* iDate, in seconds since 1970 */
} GlslFrame;

/* A uniform takes as many of these as it has components. */
typedef struct GlslNumbers {
    double at[4];
} GlslNumbers;

/* Named as the reflection names the roles. */
typedef struct GlslRoles {
    GlslNumbers resolution, aspect, time, time_delta, frame_rate, frame, frame_number, progress;
    GlslNumbers mouse, pointer, date, calendar_date, sample_rate, sample_offset, time_offset;
    GlslNumbers varying_step, surface_corner, surface_step;
    int has_pointer; /* the mouse has moved */
} GlslRoles;

enum { GLSL_SAMPLE_RATE = 44100, GLSL_USUAL_FRAME_RATE = 60 };

static inline GlslNumbers glsl_numbers(double x, double y, double z, double w) {
    GlslNumbers numbers = {{x, y, z, w}};
    return numbers;
}

/* The month counts from 0. */
static inline GlslNumbers glsl_local_date(double date) {
    double whole = floor(fmin(fmax(date, -1e15), 1e15));
    time_t seconds = (time_t)whole;
    struct tm local;
    if (!localtime_r(&seconds, &local))
        return glsl_numbers(0, 0, 0, 0);
    return glsl_numbers(local.tm_year + 1900, local.tm_mon, local.tm_mday,
                        (local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec + (date - whole));
}

/* For a pass of the frame's size. The calendar is slow, so the dates are zero unless `dated`. */
__attribute__((unused)) static inline GlslRoles glsl_roles(const GlslFrame *frame, int dated) {
    double width = frame->width, height = frame->height, delta = fabs(frame->time_delta);
    const float *mouse = frame->mouse;
    GlslRoles roles;
    roles.resolution = glsl_numbers(width, height, 1, 0);
    roles.aspect = glsl_numbers(width / height, 1, 0, 0);
    roles.time = roles.time_offset = glsl_numbers(frame->time, 0, 0, 0);
    roles.time_delta = glsl_numbers(frame->time_delta, 0, 0, 0);
    roles.frame_rate = glsl_numbers(delta > 0 ? 1 / delta : (double)GLSL_USUAL_FRAME_RATE, 0, 0, 0);
    roles.frame = glsl_numbers(frame->index, 0, 0, 0);
    roles.frame_number = glsl_numbers(frame->index + 1.0, 0, 0, 0);
    roles.progress = glsl_numbers(fabs(remainder(frame->time, 2)), 0, 0, 0);
    roles.mouse = glsl_numbers(mouse[0], mouse[1], mouse[2], mouse[3]);
    roles.pointer = glsl_numbers(mouse[0] / width, mouse[1] / height, 0, 0);
    roles.has_pointer = mouse[0] != 0 || mouse[1] != 0;
    roles.date = roles.calendar_date =
        dated ? glsl_local_date(frame->date) : glsl_numbers(0, 0, 0, 0);
    roles.calendar_date.at[1]++;
    roles.sample_rate = glsl_numbers(GLSL_SAMPLE_RATE, 0, 0, 0);
    roles.sample_offset = glsl_numbers(round(frame->time * (double)GLSL_SAMPLE_RATE), 0, 0, 0);
    roles.varying_step = glsl_numbers(1 / width, 1 / height, 0, 0);
    roles.surface_corner = glsl_numbers(-width / height / 2, -0.5, 0, 0);
    roles.surface_step = glsl_numbers(1 / height, 1 / height, 0, 0);
    return roles;
}

#endif

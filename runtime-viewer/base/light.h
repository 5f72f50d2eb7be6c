/* Averages pictures in linear light. Like texels.h, this text is compiled both as C and by NVRTC.
 */
#ifndef G2C_RUN_BASE_LIGHT_H
#define G2C_RUN_BASE_LIGHT_H

#ifndef __CUDACC_RTC__
#include "compat-header/host/texels.h"

#include <math.h>
#endif

TEXEL_FN float linear_to_srgb(float value) {
    return value <= 0.04045F / 12.92F ? value * 12.92F
                                      : 1 + 1.055F * (powf(value, 1 / 2.4F) - 1); /* 1 stays 1 */
}

/* Adds `fine`, which has grid x grid floats for each of `sum`, as one of several moments. After the
 * last, `sum` holds their mean, encoded as they were. */
typedef struct Gathering {
    Texels sum, fine;
    int grid, moment, moments;
    int clamps;   /* each sample to 0..1, as a display would */
    int weighted; /* colours count by their alpha */
} Gathering;

TEXEL_FN void gather_pixel(const Gathering *task, int x, int y) {
    float *stored = (float *)texel_at(task->sum, x, y, 0), sum[4];
    for (int c = 0; c < 4; c++)
        sum[c] = task->moment ? stored[c] : 0;
    int grid = task->grid;
    for (int row = y * grid; row < (y + 1) * grid; row++) {
        for (int column = x * grid; column < (x + 1) * grid; column++) {
            const float *sample = (const float *)texel_at(task->fine, column, row, 0);
            float alpha = task->clamps || task->weighted ? clamp_float(sample[3], 0, 1) : sample[3];
            for (int c = 0; c < 3; c++)
                sum[c] += srgb_to_linear(task->clamps ? clamp_float(sample[c], 0, 1) : sample[c]) *
                          (task->weighted ? alpha : 1);
            sum[3] += alpha;
        }
    }
    if (task->moment == task->moments - 1) {
        float count = (float)(grid * grid) * (float)task->moments;
        for (int c = 0; c < 3; c++)
            sum[c] = linear_to_srgb(sum[c] / (task->weighted && sum[3] > 0 ? sum[3] : count));
        sum[3] /= count;
    }
    for (int c = 0; c < 4; c++)
        stored[c] = sum[c];
}

#endif

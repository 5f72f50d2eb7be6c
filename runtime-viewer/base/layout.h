/* How a whole frame lies in memory, and what its samples mean. */
#ifndef G2C_RUN_BASE_LAYOUT_H
#define G2C_RUN_BASE_LAYOUT_H

#include "runtime-viewer/base/pixels.h"
#include "runtime-viewer/base/planes.h"

enum { MAX_PICTURE_SIDE = 32768 };

typedef enum Matrix { MATRIX_BT601, MATRIX_BT709, MATRIX_BT2020, MATRIX_FCC, MATRIX_240M } Matrix;

/* Tightly packed planes, one after the other, as ffmpeg's raw video has them. */
typedef struct Layout {
    Coding coding;
    unsigned width, height;
    Matrix matrix;   /* of YUV */
    bool full_range; /* of YUV and grey; RGB always has it */
} Layout;

bool coding_is_rgb(Coding coding);
bool codings_match(Coding a, Coding b);

/* RGBA, side by side. */
Layout layout_packed(int depth, unsigned width, unsigned height);

size_t layout_size(const Layout *layout);
Planes layout_planes(const Layout *layout, void *data);

#endif

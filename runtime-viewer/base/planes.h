/* The planes of a file's frame, such as YUV 4:2:0 in ten bits. Like texels.h, this text is compiled
 * both as C and by NVRTC. */
#ifndef G2C_RUN_BASE_PLANES_H
#define G2C_RUN_BASE_PLANES_H

#ifndef __CUDACC_RTC__
#include "compat-header/host/texels.h"
#endif

/* Only MODEL_PACKED has a pixel's samples side by side, as R, G, B and perhaps A. */
typedef enum Model { MODEL_YUV, MODEL_GREY, MODEL_GBR, MODEL_PACKED } Model;
typedef enum Chroma { CHROMA_444, CHROMA_422, CHROMA_420 } Chroma;

enum { FLOAT_DEPTH = 32 };

/* How the samples of a frame are stored. */
typedef struct Coding {
    Model model;
    Chroma chroma;
    int depth; /* 8 to 16 bits, the low ones of little-endian words; or FLOAT_DEPTH */
    int alpha;
} Coding;

/* One component, top row first. A sample stands for (sample - zero) / unit. */
typedef struct Plane {
    char *data;
    long long pitch;
    int width, height;
    float zero, unit;
} Plane;

typedef struct Planes {
    Coding coding;
    Plane of[4]; /* Y, U, V or R, G, B; then alpha */
    float red_weight, blue_weight;
} Planes;

/* Between `planes` and `picture`, whose row 0 is the top. */
typedef struct Conversion {
    Planes planes;
    Texels picture;
    Planes original; /* see pack_block(); without data if there is none */
    int opaque;      /* packing stores alpha as 1 */
} Conversion;

TEXEL_FN int sample_size(Coding coding) {
    return coding.depth == FLOAT_DEPTH ? 4 : coding.depth > 8 ? 2 : 1;
}

TEXEL_FN Chroma chroma_of(Coding coding, int component) {
    return component == 1 || component == 2 ? coding.chroma : CHROMA_444;
}

#endif

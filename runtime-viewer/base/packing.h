/* Converts between texels and planes. Like texels.h, this text is compiled both as C and by NVRTC.
 */
#ifndef G2C_RUN_BASE_PACKING_H
#define G2C_RUN_BASE_PACKING_H

#ifndef __CUDACC_RTC__
#include "runtime-viewer/base/planes.h"
#endif

/* The work goes in blocks of 2x2 pixels, row by row. Past an edge, the last pixel repeats. */
typedef struct Block {
    float of[4][4]; /* by component, then pixel */
} Block;

#ifdef __CUDACC__
#define EACH_OF_4(i) _Pragma("unroll") for (int i = 0; i < 4; i++)
#define BLOCK_FN __device__ __forceinline__
#else
#define EACH_OF_4(i) _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)
#define BLOCK_FN static inline __attribute__((always_inline))
#endif

BLOCK_FN int at_most(int index, int count) {
    return index < count ? index : count - 1;
}

BLOCK_FN char *sample_at(Coding coding, const Plane *plane, int x, int y) {
    int step = sample_size(coding) * (coding.model == MODEL_PACKED ? 3 + coding.alpha : 1);
    return plane->data + y * plane->pitch + (long long)x * step;
}

BLOCK_FN float sample_load(Coding coding, const Plane *plane, int x, int y) {
    const void *at = sample_at(coding, plane, at_most(x, plane->width), at_most(y, plane->height));
    return sample_size(coding) == 1   ? (float)*(const unsigned char *)at
           : sample_size(coding) == 2 ? (float)*(const unsigned short *)at
                                      : *(const float *)at;
}

BLOCK_FN void sample_store(Coding coding, const Plane *plane, int x, int y, float value) {
    void *at = sample_at(coding, plane, at_most(x, plane->width), at_most(y, plane->height));
    if (coding.depth == FLOAT_DEPTH) {
        *(float *)at = value;
        return;
    }
    float top = (float)((1 << coding.depth) - 1);
    int level = (int)clamp_float(value * plane->unit + (plane->zero + 0.5F), 0, top);
    if (coding.depth > 8)
        *(unsigned short *)at = (unsigned short)level;
    else
        *(unsigned char *)at = (unsigned char)level;
}

/* How far the two halves of a chroma sample lie from it. They keep its mean, so that packing gives
 * the sample back, and never pass its neighbours, so that edges do not ring. */
BLOCK_FN float half_step(float before, float here, float after) {
    float first = here - before, second = after - here;
    float low = first < second ? first : second, high = first < second ? second : first;
    return clamp_float((first + second) / 8, high < 0 ? high / 2 : 0, low > 0 ? low / 2 : 0);
}

BLOCK_FN void load_component(Coding coding, const Plane *plane, Chroma chroma, int x, int y,
                             float values[4]) {
    if (chroma == CHROMA_444) {
        EACH_OF_4 (i) {
            values[i] = sample_load(coding, plane, 2 * x + i % 2, 2 * y + i / 2);
        }
    } else {
        EACH_OF_4 (i) {
            int row = chroma == CHROMA_420 ? y : 2 * y + i / 2;
            float here = sample_load(coding, plane, x, row);
            float across = half_step(sample_load(coding, plane, x - (x > 0), row), here,
                                     sample_load(coding, plane, x + 1, row));
            float down = chroma == CHROMA_422
                             ? 0
                             : half_step(sample_load(coding, plane, x, row - (row > 0)), here,
                                         sample_load(coding, plane, x, row + 1));
            values[i] = here + (i % 2 ? across : -across) + (i / 2 ? down : -down);
        }
    }
    for (int i = 0; i < 4; i++)
        values[i] = (values[i] - plane->zero) / plane->unit;
}

BLOCK_FN void store_component(Coding coding, const Plane *plane, Chroma chroma, int x, int y,
                              const float values[4]) {
    if (chroma == CHROMA_420) {
        sample_store(coding, plane, x, y, (values[0] + values[1] + values[2] + values[3]) / 4);
    } else if (chroma == CHROMA_422) {
        sample_store(coding, plane, x, 2 * y, (values[0] + values[1]) / 2);
        sample_store(coding, plane, x, 2 * y + 1, (values[2] + values[3]) / 2);
    } else {
        EACH_OF_4 (i) {
            sample_store(coding, plane, 2 * x + i % 2, 2 * y + i / 2, values[i]);
        }
    }
}

/* As RGBA, which YUV may put outside 0 to 1. */
BLOCK_FN void block_load(Coding coding, const Planes *planes, int x, int y, Block *block) {
    EACH_OF_4 (c) {
        if (c == 3 ? coding.alpha : c == 0 || coding.model != MODEL_GREY)
            load_component(coding, &planes->of[c], chroma_of(coding, c), x, y, block->of[c]);
        else
            for (int i = 0; i < 4; i++)
                block->of[c][i] = c == 3 ? 1 : block->of[0][i];
    }
    if (coding.model != MODEL_YUV)
        return;
    float red = planes->red_weight, blue = planes->blue_weight, per_green = 1 / (1 - red - blue);
    for (int i = 0; i < 4; i++) {
        float luma = block->of[0][i];
        float more_blue = block->of[1][i] * (2 - 2 * blue);
        float more_red = block->of[2][i] * (2 - 2 * red);
        block->of[0][i] = luma + more_red;
        block->of[1][i] = luma - (more_red * red + more_blue * blue) * per_green;
        block->of[2][i] = luma + more_blue;
    }
}

BLOCK_FN void block_store(Coding coding, const Planes *planes, int x, int y, Block *block) {
    if (coding.model == MODEL_YUV) {
        float red = planes->red_weight, blue = planes->blue_weight;
        for (int i = 0; i < 4; i++) {
            float r = block->of[0][i], g = block->of[1][i], b = block->of[2][i];
            float luma = g + (r - g) * red + (b - g) * blue;
            block->of[0][i] = luma;
            block->of[1][i] = (b - luma) / (2 - 2 * blue);
            block->of[2][i] = (r - luma) / (2 - 2 * red);
        }
    }
    EACH_OF_4 (c) {
        if (c < 3 || coding.alpha)
            store_component(coding, &planes->of[c], chroma_of(coding, c), x, y, block->of[c]);
    }
}

BLOCK_FN void block_clamp(Block *block) {
    EACH_OF_4 (c) {
        for (int i = 0; i < 4; i++)
            block->of[c][i] = clamp_float(block->of[c][i], 0, 1);
    }
}

BLOCK_FN char *block_texel(Texels picture, int x, int y, int pixel) {
    return texel_at(picture, at_most(2 * x + pixel % 2, picture.width),
                    at_most(2 * y + pixel / 2, picture.height), 0);
}

/* `coding` is that of the planes. It comes apart from them so that it can be a constant. */
BLOCK_FN void unpack_block(Coding coding, const Conversion *task, int x, int y) {
    Block block;
    block_load(coding, &task->planes, x, y, &block);
    if (coding.depth != FLOAT_DEPTH)
        block_clamp(&block);
    EACH_OF_4 (i) {
        float rgba[4] = {block.of[0][i], block.of[1][i], block.of[2][i], block.of[3][i]};
        texel_store(block_texel(task->picture, x, y, i), task->picture.size, rgba);
    }
}

/* Gives each pixel that is still as unpack_block() left it its value from before the clamp. */
BLOCK_FN void restore_excess(Coding coding, const Planes *original, int x, int y, Block *block) {
    const float slack = 1.0F / 512; /* for a linear filter that just misses a texel's centre */
    int near_limit = 0;
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < 4; i++)
            near_limit |= (block->of[c][i] < slack) | (block->of[c][i] > 1 - slack);
    if (!near_limit)
        return;
    Block before;
    block_load(coding, original, x, y, &before);
    int same[4] = {1, 1, 1, 1};
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < 4; i++) {
            float change = block->of[c][i] - clamp_float(before.of[c][i], 0, 1);
            same[i] &= (change < slack) & (change > -slack);
        }
    }
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < 4; i++)
            block->of[c][i] +=
                (float)same[i] * (before.of[c][i] - clamp_float(before.of[c][i], 0, 1));
}

/* The picture holds floats. YUV has colours that RGB lacks, such as whites above white; with the
 * frame that the picture was made from, a pixel that the shader has left alone keeps them. */
BLOCK_FN void pack_block(Coding coding, Coding original, const Conversion *task, int x, int y) {
    Block block;
    EACH_OF_4 (i) {
        const float *rgba = (const float *)block_texel(task->picture, x, y, i);
        EACH_OF_4 (c) {
            block.of[c][i] = c == 3 && task->opaque ? 1 : rgba[c];
        }
    }
    if (coding.depth != FLOAT_DEPTH)
        block_clamp(&block);
    if (task->original.of[0].data)
        restore_excess(original, &task->original, x, y, &block);
    block_store(coding, &task->planes, x, y, &block);
}

#endif

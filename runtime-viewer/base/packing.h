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

/* Which block. On the host, the loop over a row's inner blocks becomes vector code, provided that
 * nothing below branches or loops once the codings are constants. */
typedef struct Spot {
    int x, y;
    int inner; /* it has a whole block on either side */
} Spot;

TEXEL_FN int inside(int index, int count) {
    int last = count - 1, above = index > 0 ? index : 0;
    return above < last ? above : last;
}

/* The spot's pixel, or the sample beside the spot's. */
TEXEL_FN Spot pixel_of(Spot block, int pixel) {
    Spot spot = {2 * block.x + pixel % 2, 2 * block.y + pixel / 2, block.inner};
    return spot;
}

TEXEL_FN Spot moved(Spot spot, int right, int down) {
    spot.x += right;
    spot.y += down;
    return spot;
}

TEXEL_FN char *item_at(char *data, long long pitch, int size, int width, int height, Spot spot) {
    return data + inside(spot.y, height) * pitch +
           (long long)(spot.inner ? spot.x : inside(spot.x, width)) * size;
}

TEXEL_FN char *sample_at(Coding coding, const Plane *plane, Spot spot) {
    int step = sample_size(coding) * (coding.model == MODEL_PACKED ? 3 + coding.alpha : 1);
    return item_at(plane->data, plane->pitch, step, plane->width, plane->height, spot);
}

TEXEL_FN float sample_load(Coding coding, const Plane *plane, Spot spot) {
    const void *at = sample_at(coding, plane, spot);
    return sample_size(coding) == 1   ? (float)*(const unsigned char *)at
           : sample_size(coding) == 2 ? (float)*(const unsigned short *)at
                                      : *(const float *)at;
}

TEXEL_FN void sample_store(Coding coding, const Plane *plane, Spot spot, float value) {
    void *at = sample_at(coding, plane, spot);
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
TEXEL_FN float half_step(float before, float here, float after) {
    float first = here - before, second = after - here;
    float low = float_if(first < second, first, second),
          high = float_if(first < second, second, first);
    return clamp_float((first + second) / 8, float_if(high < 0, high / 2, 0),
                       float_if(low > 0, low / 2, 0));
}

/* The chroma sample that a pixel of the block shares. */
TEXEL_FN Spot chroma_spot(Chroma chroma, Spot block, int pixel) {
    return chroma == CHROMA_444 ? pixel_of(block, pixel)
                                : moved(block, 0, chroma == CHROMA_422 ? block.y + pixel / 2 : 0);
}

TEXEL_FN void load_component(Coding coding, const Plane *plane, Chroma chroma, Spot block,
                             float values[4]) {
    EACH_OF_4 (i) {
        Spot spot = chroma_spot(chroma, block, i);
        float here = sample_load(coding, plane, spot), across = 0, down = 0;
        if (chroma != CHROMA_444)
            across = half_step(sample_load(coding, plane, moved(spot, -1, 0)), here,
                               sample_load(coding, plane, moved(spot, 1, 0)));
        if (chroma == CHROMA_420)
            down = half_step(sample_load(coding, plane, moved(spot, 0, -1)), here,
                             sample_load(coding, plane, moved(spot, 0, 1)));
        if (chroma != CHROMA_444)
            here += (i % 2 ? across : -across) + (i / 2 ? down : -down);
        values[i] = (here - plane->zero) / plane->unit;
    }
}

TEXEL_FN void store_component(Coding coding, const Plane *plane, Chroma chroma, Spot block,
                              const float values[4]) {
    if (chroma == CHROMA_420) {
        sample_store(coding, plane, block, (values[0] + values[1] + values[2] + values[3]) / 4);
    } else if (chroma == CHROMA_422) {
        sample_store(coding, plane, chroma_spot(chroma, block, 0), (values[0] + values[1]) / 2);
        sample_store(coding, plane, chroma_spot(chroma, block, 2), (values[2] + values[3]) / 2);
    } else {
        EACH_OF_4 (i)
            sample_store(coding, plane, pixel_of(block, i), values[i]);
    }
}

/* As RGBA, which YUV may put outside 0 to 1. */
TEXEL_FN void block_load(Coding coding, const Planes *planes, Spot spot, Block *block) {
    EACH_OF_4 (c) {
        if (c == 3 ? coding.alpha : c == 0 || coding.model != MODEL_GREY)
            load_component(coding, &planes->of[c], chroma_of(coding, c), spot, block->of[c]);
        else
            EACH_OF_4 (i)
                block->of[c][i] = c == 3 ? 1 : block->of[0][i];
    }
    if (coding.model != MODEL_YUV)
        return;
    float red = planes->red_weight, blue = planes->blue_weight, per_green = 1 / (1 - red - blue);
    EACH_OF_4 (i) {
        float luma = block->of[0][i];
        float more_blue = block->of[1][i] * (2 - 2 * blue);
        float more_red = block->of[2][i] * (2 - 2 * red);
        block->of[0][i] = luma + more_red;
        block->of[1][i] = luma - (more_red * red + more_blue * blue) * per_green;
        block->of[2][i] = luma + more_blue;
    }
}

TEXEL_FN void block_store(Coding coding, const Planes *planes, Spot spot, Block *block) {
    if (coding.model == MODEL_YUV) {
        float red = planes->red_weight, blue = planes->blue_weight;
        EACH_OF_4 (i) {
            float r = block->of[0][i], g = block->of[1][i], b = block->of[2][i];
            float luma = g + (r - g) * red + (b - g) * blue;
            block->of[0][i] = luma;
            block->of[1][i] = (b - luma) / (2 - 2 * blue);
            block->of[2][i] = (r - luma) / (2 - 2 * red);
        }
    }
    EACH_OF_4 (c) {
        if (c < 3 || coding.alpha)
            store_component(coding, &planes->of[c], chroma_of(coding, c), spot, block->of[c]);
    }
}

TEXEL_FN void block_clamp(Block *block) {
    EACH_OF_4 (c) {
        EACH_OF_4 (i)
            block->of[c][i] = clamp_float(block->of[c][i], 0, 1);
    }
}

TEXEL_FN char *block_texel(Texels picture, int size, Spot block, int pixel) {
    return item_at(picture.data, picture.pitch, size, picture.width, picture.height,
                   pixel_of(block, pixel));
}

/* The codings and the size of a texel repeat the task's, so that they can be constants. */
TEXEL_FN void unpack_block(Coding coding, int size, const Conversion *task, Spot spot) {
    Block block;
    block_load(coding, &task->planes, spot, &block);
    if (coding.depth != FLOAT_DEPTH)
        block_clamp(&block);
    EACH_OF_4 (i) {
        float rgba[4] = {block.of[0][i], block.of[1][i], block.of[2][i], block.of[3][i]};
        texel_store(block_texel(task->picture, size, spot, i), size, rgba);
    }
}

/* Gives each pixel that is still as unpack_block() left it its value from before the clamp. */
TEXEL_FN void restore_excess(Coding coding, const Planes *original, Spot spot, Block *block) {
    const float slack = 1.0F / 512; /* for a linear filter that just misses a texel's centre */
    Block before;
    block_load(coding, original, spot, &before);
    float same[4] = {1, 1, 1, 1};
    EACH_OF_3 (c) {
        EACH_OF_4 (i) {
            float change = block->of[c][i] - clamp_float(before.of[c][i], 0, 1);
            same[i] = float_if(change * change < slack * slack, same[i], 0);
        }
    }
    EACH_OF_3 (c)
        EACH_OF_4 (i)
            block->of[c][i] += same[i] * (before.of[c][i] - clamp_float(before.of[c][i], 0, 1));
}

/* The picture holds floats. YUV has colours that RGB lacks, such as whites above white; with the
 * frame that the picture was made from, a pixel that the shader has left alone keeps them.
 * `original` is that frame's coding, or null. */
TEXEL_FN void pack_block(Coding coding, const Coding *original, const Conversion *task, Spot spot) {
    Block block;
    EACH_OF_4 (i) {
        const float *rgba = (const float *)block_texel(task->picture, 4 * sizeof(float), spot, i);
        EACH_OF_4 (c) {
            block.of[c][i] = float_if(c == 3 && task->opaque, 1, rgba[c]);
        }
    }
    if (coding.depth != FLOAT_DEPTH)
        block_clamp(&block);
    if (original)
        restore_excess(*original, &task->original, spot, &block);
    block_store(coding, &task->planes, spot, &block);
}

#endif

/* Levels, samplers and CUDA's texture objects. Plain C, for the runtime and for Pipeline. */
#ifndef GLSL_SAMPLING_H
#define GLSL_SAMPLING_H

#ifndef GLSL_PIPELINE_CUH
#include "compat-header/abi.h"
#endif

#define GLSL_HOST_FN __attribute__((unused)) static inline

/* After the GlslFilters: linear, within levels and between them. */
enum { GLSL_MIPMAP = 2 };

/* Of one texture: wraps, filters, and with or without mipmaps. */
enum { GLSL_SAMPLING_COUNT = 3 * 2 * 2 };

enum { GLSL_CUBE_SIDE = 1024 };

/* A launch takes longer than a level of this many texels does, so all from there on share one. */
enum { GLSL_SMALL_LEVEL = 1024 };

/* Down to one texel. Only a volume's depth counts. */
GLSL_HOST_FN unsigned glsl_level_count(unsigned width, unsigned height, unsigned depth) {
    unsigned count = 1;
    while (count < 32 && (width | height | depth) >> count)
        count++;
    return count;
}

GLSL_HOST_FN unsigned glsl_halved(unsigned size, unsigned times) {
    return size >> times ? size >> times : 1;
}

/* Completes a sampler that has its texture's sizes, levels and format. */
GLSL_HOST_FN void glsl_set_sampling(GlslSampler *sampler, int filter, int wrap, int is_cube) {
    sampler->depth /= is_cube ? 6 : 1;
    sampler->levels = filter == GLSL_MIPMAP ? sampler->levels : 1;
    sampler->filter = sampler->level_filter = filter == GLSL_NEAREST ? GLSL_NEAREST : GLSL_LINEAR;
    sampler->wrap = (unsigned char)(is_cube ? (int)GLSL_CLAMP : wrap);
    sampler->compare = GLSL_LEQUAL;
}

GLSL_HOST_FN int glsl_sampling_index(const GlslSampler *sampler) {
    return sampler->wrap * 4 + sampler->filter * 2 + (sampler->levels > 1);
}

#endif

/* Loads, stores and shrinks texels. Plain C for the host, and CUDA for the runtime and Pipeline. */
#ifndef GLSL_TEXELS_H
#define GLSL_TEXELS_H

#ifdef __CUDACC__
#define TEXEL_FN __device__ __forceinline__
#define UNROLLED _Pragma("unroll")
#else
#include <math.h>
#define TEXEL_FN static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")
#endif
#define EACH_OF_3(i) UNROLLED for (int(i) = 0; (i) < 3; (i)++)
#define EACH_OF_4(i) UNROLLED for (int(i) = 0; (i) < 4; (i)++)

/* A block of texels. Its format is told by a texel's size: 4 bytes, 4 halves or 4 floats. */
typedef struct Texels {
    char *data;
    long long pitch; /* bytes from a row to the next; slices follow each other without a gap */
    int size;
    int width, height, depth;
} Texels;

/* The CUDA surfaces of some mipmap levels, the largest first. */
typedef struct LevelSurfaces {
    unsigned long long of[16];
} LevelSurfaces;

typedef union FloatBits {
    float value;
    unsigned bits;
} FloatBits;

TEXEL_FN float half_to_float(unsigned short half) {
    unsigned magnitude = half & 0x7fffU;
    FloatBits result;
    if (magnitude < 0x400U)
        result.value = (float)magnitude * 0x1p-24F;
    else
        result.bits = (magnitude << 13) + (magnitude < 0x7c00U ? 0x38000000U : 0x70000000U);
    result.bits |= (half & 0x8000U) << 16;
    return result.value;
}

/* Rounds to the nearest half, ties to even. */
TEXEL_FN unsigned short float_to_half(float value) {
    FloatBits input = {value};
    unsigned sign = (input.bits >> 16) & 0x8000U;
    input.bits &= 0x7fffffffU;
    if (input.bits >= 0x47800000U)
        return sign | (input.bits > 0x7f800000U ? 0x7e00U : 0x7c00U);
    if (input.bits >= 0x38800000U)
        return sign | ((input.bits - 0x38000000U + 0xfffU + ((input.bits >> 13) & 1)) >> 13);
    input.value += 0.5F; /* leaves a subnormal half in the lowest bits */
    return sign | (input.bits & 0x7ffU);
}

TEXEL_FN char *texel_at(Texels texels, int x, int y, int z) {
    return texels.data + ((long long)z * texels.height + y) * texels.pitch +
           (long long)x * texels.size;
}

TEXEL_FN void texel_load(const void *texel, int size, float rgba[4]) {
    for (int i = 0; i < 4; i++) {
        if (size == 4)
            rgba[i] = (float)((const unsigned char *)texel)[i] / 255;
        else if (size == 8)
            rgba[i] = half_to_float(((const unsigned short *)texel)[i]);
        else
            rgba[i] = ((const float *)texel)[i];
    }
}

/* `condition ? yes : no`, in a form that no compiler turns into a branch. */
TEXEL_FN float float_if(int condition, float yes, float no) {
    FloatBits result = {yes}, other = {no};
    result.bits = ((result.bits ^ other.bits) & -(unsigned)condition) ^ other.bits;
    return result.value;
}

/* NaN gives `low`. */
TEXEL_FN float clamp_float(float value, float low, float high) {
    value = float_if(value > low, value, low);
    return float_if(value < high, value, high);
}

TEXEL_FN unsigned char float_to_byte(float value) {
    return (unsigned char)((int)(clamp_float(value, 0, 1) * 510 + 1) >> 1);
}

TEXEL_FN void texel_store(void *texel, int size, const float rgba[4]) {
    EACH_OF_4 (i) {
        if (size == 4)
            ((unsigned char *)texel)[i] = float_to_byte(rgba[i]);
        else if (size == 8)
            ((unsigned short *)texel)[i] = float_to_half(rgba[i]);
        else
            ((float *)texel)[i] = rgba[i];
    }
}

/* sRGB's curve, which goes on above 1 and is straight below 0. */
TEXEL_FN float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

TEXEL_FN void texel_convert(Texels to, Texels from, int x, int y, int opaque) {
    float rgba[4];
    texel_load(texel_at(from, x, y, 0), from.size, rgba);
    if (opaque)
        rgba[3] = 1;
    texel_store(texel_at(to, x, y, 0), to.size, rgba);
}

/* The two texels of the larger level around the centre of texel `index`, and their weights. */
typedef struct Taps {
    int first;
    float weights[2];
} Taps;

TEXEL_FN Taps taps_at(int index, int small_size, int large_size) {
    long long scaled = (2LL * index + 1) * large_size - small_size, unit = 2LL * small_size;
    float fraction = (float)(scaled % unit) / (float)unit;
    Taps taps = {(int)(scaled / unit), {1 - fraction, fraction}};
    return taps;
}

/* The usual case of the below, which a video needs in every frame: bytes, with both sides halved.
 */
TEXEL_FN void texel_halve(Texels to, Texels from, int x, int y, int z) {
    const unsigned char *below = (const unsigned char *)texel_at(from, 2 * x, 2 * y, z);
    const unsigned char *above = below + from.pitch;
    unsigned char *mean = (unsigned char *)texel_at(to, x, y, z);
    EACH_OF_4 (i)
        mean[i] = (unsigned char)((below[i] + below[i + 4] + above[i] + above[i + 4] + 2) / 4);
}

/* Makes a texel of the next mipmap level as GL drivers do, by one linear sample at its centre. */
TEXEL_FN void texel_shrink(Texels to, Texels from, int x, int y, int z) {
    if (to.size == 4 && from.width == 2 * to.width && from.height == 2 * to.height &&
        from.depth == to.depth) {
        texel_halve(to, from, x, y, z);
        return;
    }
    Taps across = taps_at(x, to.width, from.width), up = taps_at(y, to.height, from.height);
    Taps deep = taps_at(z, to.depth, from.depth);
    float sum[4] = {0, 0, 0, 0}, rgba[4];
    for (int corner = 0; corner < 8; corner++) {
        int i = corner & 1, j = (corner >> 1) & 1, k = corner >> 2;
        float weight = across.weights[i] * up.weights[j] * deep.weights[k];
        if (weight == 0)
            continue; /* the tap may lie outside the level */
        texel_load(texel_at(from, across.first + i, up.first + j, deep.first + k), from.size, rgba);
        for (int channel = 0; channel < 4; channel++)
            sum[channel] += weight * rgba[channel];
    }
    texel_store(texel_at(to, x, y, z), to.size, sum);
}

#if defined(__CUDACC__) || defined(GLSL_PIPELINE_CUH)
/* A kernel's body: makes `count` levels of a flat picture, in the two blocks of memory by turns,
 * and has `put` copy each texel to its level's surface. Only a grid of one block can make
 * several. */
template <class Put>
TEXEL_FN void texels_descend(Texels to, Texels from, const LevelSurfaces &surfaces, int count,
                             Put put) {
    for (int level = 0; level < count; level++) {
        for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < to.height;
             y += gridDim.y * blockDim.y)
            for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < to.width;
                 x += gridDim.x * blockDim.x) {
                texel_shrink(to, from, x, y, 0);
                put(surfaces.of[level], x, y, texel_at(to, x, y, 0), to.size);
            }
        __syncthreads();
        int width = to.width > 1 ? to.width / 2 : 1, height = to.height > 1 ? to.height / 2 : 1;
        Texels next = {from.data, (long long)width * to.size, to.size, width, height, 1};
        from = to;
        to = next;
    }
}
#endif

#endif

/* Numbers in memory with any strides, and the routines that move them into pictures and uniforms.
 * This text is compiled twice: as C, and by NVRTC for the GPU. */
#ifndef G2C_RUN_BASE_STRIDED_H
#define G2C_RUN_BASE_STRIDED_H

#ifndef __CUDACC__
#include "compat-header/host/texels.h"

#include <math.h>
#endif

/* In the order of g2c_type. */
typedef enum Number {
    NUMBER_UINT8,
    NUMBER_HALF,
    NUMBER_FLOAT,
    NUMBER_DOUBLE,
    NUMBER_BOOL,
    NUMBER_UINT16,
    NUMBER_INT32,
    NUMBER_UINT32,
    NUMBER_INT64,
} Number;

enum { AXIS_PICTURE, AXIS_SLICE, AXIS_ROW, AXIS_COLUMN, AXIS_COMPONENT, AXIS_COUNT };

typedef struct Strided {
    char *data;
    long long strides[AXIS_COUNT]; /* in bytes */
    int sizes[AXIS_COUNT];
    Number type;
    int on_device;
} Strided;

TEXEL_FN int number_size(Number type) {
    if (type == NUMBER_UINT8 || type == NUMBER_BOOL)
        return 1;
    if (type == NUMBER_HALF || type == NUMBER_UINT16)
        return 2;
    return type == NUMBER_DOUBLE || type == NUMBER_INT64 ? 8 : 4;
}

TEXEL_FN double number_load(const void *at, Number type) {
    switch (type) {
    case NUMBER_UINT8: return *(const unsigned char *)at;
    case NUMBER_HALF: return half_to_float(*(const unsigned short *)at);
    case NUMBER_FLOAT: return *(const float *)at;
    case NUMBER_BOOL: return *(const unsigned char *)at != 0;
    case NUMBER_UINT16: return *(const unsigned short *)at;
    case NUMBER_INT32: return *(const int *)at;
    case NUMBER_UINT32: return *(const unsigned *)at;
    case NUMBER_INT64: return (double)*(const long long *)at;
    case NUMBER_DOUBLE: break;
    }
    return *(const double *)at;
}

TEXEL_FN unsigned integer_bits(double value) {
    return (unsigned)(long long)fmin(fmax(value, -0x1p31), 0x1p32 - 1);
}

/* Into any type that GLSL has. */
TEXEL_FN void number_store(void *at, Number type, double value) {
    if (type == NUMBER_FLOAT)
        *(float *)at = (float)value;
    else if (type == NUMBER_DOUBLE)
        *(double *)at = value;
    else if (type == NUMBER_BOOL)
        *(unsigned char *)at = value != 0;
    else
        *(unsigned *)at = integer_bits(value);
}

/* ---- Pictures ---- */

/* Copies pictures of one size. Components that `from` lacks are those of (0, 0, 0, 1). */
typedef struct Rearrangement {
    Strided to, from;
    int opaque; /* store an alpha of 1 */
    int whole;  /* `to` has aligned pixels of four components */
} Rearrangement;

/* The integers that pictures have run from 0 to 1. */
TEXEL_FN float component_load(const void *at, Number type) {
    if (type == NUMBER_FLOAT)
        return *(const float *)at;
    if (type == NUMBER_HALF)
        return half_to_float(*(const unsigned short *)at);
    if (type == NUMBER_UINT8)
        return (float)*(const unsigned char *)at / 255;
    return (float)number_load(at, type) / (type == NUMBER_UINT16 ? 65535.0F : 1.0F);
}

/* Integer textures take the numbers as they are. */
TEXEL_FN unsigned component_bits(Number type, const void *from, Number from_type) {
    if (type == NUMBER_INT32 || type == NUMBER_UINT32)
        return integer_bits(number_load(from, from_type));
    FloatBits number = {component_load(from, from_type)};
    return type == NUMBER_UINT8  ? float_to_byte(number.value)
           : type == NUMBER_HALF ? float_to_half(number.value)
                                 : number.bits;
}

TEXEL_FN unsigned bits_of_one(Number type) {
    return type == NUMBER_UINT8   ? 0xffU
           : type == NUMBER_HALF  ? 0x3c00U
           : type == NUMBER_FLOAT ? 0x3f800000U
                                  : 1U;
}

/* `row` counts on through the slices and the pictures. */
TEXEL_FN char *strided_pixel(const Strided *array, int x, int row) {
    int slice = row / array->sizes[AXIS_ROW], picture = slice / array->sizes[AXIS_SLICE];
    return array->data + picture * array->strides[AXIS_PICTURE] +
           slice % array->sizes[AXIS_SLICE] * array->strides[AXIS_SLICE] +
           row % array->sizes[AXIS_ROW] * array->strides[AXIS_ROW] +
           x * array->strides[AXIS_COLUMN];
}

typedef struct __attribute__((aligned(16))) WidePixel {
    unsigned words[4];
} WidePixel;

/* Gives the bits of each component in a word of its own. Nothing is stored between the loads, so a
 * GPU waits for them together. */
TEXEL_FN WidePixel rearranged_components(const Rearrangement *task, int x, int row) {
    const char *from = strided_pixel(&task->from, x, row);
    long long step = task->from.strides[AXIS_COMPONENT];
    int count =
        task->from.sizes[AXIS_COMPONENT] - (task->opaque && task->from.sizes[AXIS_COMPONENT] == 4);
    Number type = task->to.type;
    int copied = type == task->from.type ? number_size(type) : 0;
    WidePixel pixel = {{0, 0, 0, bits_of_one(type)}};
    if (copied == 4) {
        EACH_OF_4 (i)
            if (i < count)
                pixel.words[i] = *(const unsigned *)(const void *)(from + i * step);
    } else if (copied == 1) {
        EACH_OF_4 (i)
            if (i < count)
                pixel.words[i] = *(const unsigned char *)(from + i * step);
    } else {
        EACH_OF_4 (i)
            if (i < count)
                pixel.words[i] = component_bits(type, from + i * step, task->from.type);
    }
    return pixel;
}

/* Puts components of that size side by side. */
TEXEL_FN WidePixel pixel_joined(WidePixel pixel, int size) {
    unsigned *words = pixel.words;
    if (size == 1) {
        words[0] |= words[1] << 8 | words[2] << 16 | words[3] << 24;
    } else if (size == 2) {
        words[0] |= words[1] << 16;
        words[1] = words[2] | words[3] << 16;
    }
    return pixel;
}

TEXEL_FN void pixel_put(void *to, WidePixel joined, int size) {
    if (size == 1)
        *(unsigned *)to = joined.words[0];
    else if (size == 2)
        *(unsigned long long *)to = joined.words[0] | (unsigned long long)joined.words[1] << 32;
    else
        *(WidePixel *)to = joined;
}

TEXEL_FN void rearrange_pixel(const Rearrangement *task, int x, int row) {
    WidePixel pixel = rearranged_components(task, x, row);
    char *to = strided_pixel(&task->to, x, row);
    int size = number_size(task->to.type);
    if (task->whole) {
        pixel_put(to, pixel_joined(pixel, size), size);
        return;
    }
    EACH_OF_4 (i) {
        if (i == task->to.sizes[AXIS_COMPONENT])
            break;
        void *at = to + i * task->to.strides[AXIS_COMPONENT];
        if (size == 1)
            *(unsigned char *)at = (unsigned char)pixel.words[i];
        else if (size == 2)
            *(unsigned short *)at = (unsigned short)pixel.words[i];
        else
            *(unsigned *)at = pixel.words[i];
    }
}

/* ---- Uniforms ---- */

/* One uniform's values for each picture. They are read in order along the other axes, over again
 * if there are too few. */
typedef struct Column {
    Strided from;
    int offset, stride;    /* in the Uniforms struct, of the first element and to the next */
    int components, count; /* numbers in an element, and in all */
    Number type;           /* NUMBER_INT64 is a texture's handle */
    int folds;             /* a time becomes a transition's progress */
} Column;

TEXEL_FN double progress_at(double time) {
    return fabs(remainder(time, 2.0));
}

TEXEL_FN const char *strided_number(const Strided *array, int picture, int index) {
    const char *at = array->data + picture * array->strides[AXIS_PICTURE];
    for (int axis = AXIS_COUNT - 1; index && axis > AXIS_PICTURE; axis--) {
        at += index % array->sizes[axis] * array->strides[axis];
        index /= array->sizes[axis];
    }
    return at;
}

TEXEL_FN void column_store(const Column *column, int picture, int index, char *uniforms) {
    const void *from = strided_number(&column->from, picture, index);
    void *to = uniforms + column->offset +
               (long long)(index / column->components) * column->stride +
               (long long)(index % column->components) * number_size(column->type);
    if (column->type == NUMBER_INT64) {
        *(long long *)to = *(const long long *)from;
    } else {
        double value = number_load(from, column->from.type);
        number_store(to, column->type, column->folds ? progress_at(value) : value);
    }
}

/* Makes a Uniforms struct for each picture: a copy of the shared one, and then the columns. */
typedef struct Spread {
    char *records, *shared;
    Column *columns;
    int size; /* of each struct, as a multiple of a WidePixel's */
    int column_count, pictures;
} Spread;

#ifdef __CUDACC__
#define LANES_MEET() __syncwarp()
#else
#define LANES_MEET() (void)0
#endif

/* A warp's lanes share a picture. The host has one lane. */
TEXEL_FN void spread_picture(const Spread *task, int picture, int lane, int lanes) {
    char *record = task->records + (long long)picture * task->size;
    for (int i = lane; i < task->size; i += lanes)
        record[i] = task->shared[i];
    for (const Column *column = task->columns; column < task->columns + task->column_count;
         column++) {
        LANES_MEET();
        for (int i = lane; i < column->count; i += lanes)
            column_store(column, picture, i, record);
    }
}

#endif

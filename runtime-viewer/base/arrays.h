/* What the host works out about strided arrays. */
#ifndef G2C_RUN_BASE_ARRAYS_H
#define G2C_RUN_BASE_ARRAYS_H

#include "runtime-viewer/base/pixels.h"
#include "runtime-viewer/base/strided.h"

/* The memory from an array's lowest byte to its highest. */
typedef struct Span {
    char *start;
    size_t size;
} Span;

Span strided_span(const Strided *array);
size_t strided_bytes(const Strided *array);       /* without its gaps */
size_t strided_per_picture(const Strided *array); /* numbers */

/* Whether no two of its numbers share an address, and whether it also has no gaps. */
bool strided_is_distinct(const Strided *array);
bool strided_is_dense(const Strided *array);

/* Whether each pixel is four components side by side, aligned as a whole. */
bool strided_has_whole_pixels(const Strided *array);

bool strided_overlap(const Strided *a, const Strided *b);

/* Whether they differ in nothing but their addresses. */
bool strided_alike(const Strided *a, const Strided *b);

/* An array of the same sizes, tightly packed in the order of the axes at `data`. */
Strided strided_packed(Strided like, void *data, bool on_device);

/* The same strides, with its span moved to `start`. */
Strided strided_moved(Strided array, void *start, bool on_device);

/* The same memory, with its rows in the other order. */
Strided strided_flipped(Strided array);

/* A number of this size for each picture, in host memory. */
Strided strided_list(const void *data, Number type, unsigned count);

/* Copies between host memories of one type and the same sizes. */
void strided_copy(const Strided *to, const Strided *from);

#endif

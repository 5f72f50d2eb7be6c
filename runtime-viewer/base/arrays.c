/* What the host works out about strided arrays. */
#include "runtime-viewer/base/arrays.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

Span strided_span(const Strided *array) {
    Span span = {array->data, (size_t)number_size(array->type)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        long long reach = (array->sizes[axis] - 1LL) * array->strides[axis];
        span.start += reach < 0 ? reach : 0;
        span.size += (size_t)llabs(reach);
    }
    return span;
}

size_t strided_per_picture(const Strided *array) {
    size_t count = 1;
    for (int axis = AXIS_PICTURE + 1; axis < AXIS_COUNT; axis++)
        count *= (size_t)array->sizes[axis];
    return count;
}

size_t strided_bytes(const Strided *array) {
    return strided_per_picture(array) * array->sizes[AXIS_PICTURE] * number_size(array->type);
}

/* Each axis must step over all that the finer ones cover. */
bool strided_is_distinct(const Strided *array) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (array->sizes[axis] < 2)
            continue;
        long long step = llabs(array->strides[axis]), covered = number_size(array->type);
        for (int other = 0; other < AXIS_COUNT; other++)
            if (other != axis && llabs(array->strides[other]) <= step)
                covered += (array->sizes[other] - 1LL) * llabs(array->strides[other]);
        if (step < covered)
            return false;
    }
    return true;
}

bool strided_is_dense(const Strided *array) {
    return strided_span(array).size == strided_bytes(array) && strided_is_distinct(array);
}

bool strided_has_whole_pixels(const Strided *array) {
    long long size = number_size(array->type), pixel = 4 * size;
    uintptr_t addresses = (uintptr_t)array->data;
    for (int axis = 0; axis < AXIS_COLUMN; axis++)
        addresses |= (uintptr_t)array->strides[axis];
    return array->sizes[AXIS_COMPONENT] == 4 && array->strides[AXIS_COMPONENT] == size &&
           (array->strides[AXIS_COLUMN] == pixel || array->sizes[AXIS_COLUMN] == 1) &&
           addresses % pixel == 0;
}

bool strided_overlap(const Strided *a, const Strided *b) {
    Span first = strided_span(a), second = strided_span(b);
    return (uintptr_t)first.start < (uintptr_t)second.start + second.size &&
           (uintptr_t)second.start < (uintptr_t)first.start + first.size;
}

bool strided_alike(const Strided *a, const Strided *b) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (a->sizes[axis] != b->sizes[axis] ||
            (a->sizes[axis] > 1 && a->strides[axis] != b->strides[axis]))
            return false;
    return a->type == b->type && a->on_device == b->on_device;
}

Strided strided_packed(Strided like, void *data, bool on_device) {
    long long stride = number_size(like.type);
    for (int axis = AXIS_COUNT; axis-- > 0; stride *= like.sizes[axis])
        like.strides[axis] = stride;
    like.data = data;
    like.on_device = on_device;
    return like;
}

Strided strided_moved(Strided array, void *start, bool on_device) {
    array.data = (char *)start + (array.data - strided_span(&array).start);
    array.on_device = on_device;
    return array;
}

Strided strided_flipped(Strided array) {
    array.data += (array.sizes[AXIS_ROW] - 1) * array.strides[AXIS_ROW];
    array.strides[AXIS_ROW] = -array.strides[AXIS_ROW];
    return array;
}

Strided strided_list(const void *data, Number type, unsigned count) {
    Strided list = {.sizes = {(int)count, 1, 1, 1, 1}, .type = type};
    return strided_packed(list, (void *)data, false);
}

static void copy_axis(const Strided *to, const Strided *from, int axis, char *target,
                      const char *source) {
    size_t run = (size_t)number_size(to->type);
    int packed = AXIS_COUNT;
    for (; packed > axis; run *= (size_t)to->sizes[packed]) {
        int inner = packed - 1;
        if (to->sizes[inner] > 1 &&
            (to->strides[inner] != (long long)run || from->strides[inner] != (long long)run))
            break;
        packed = inner;
    }
    if (packed == axis)
        memcpy(target, source, run);
    for (int i = 0; packed > axis && i < to->sizes[axis]; i++)
        copy_axis(to, from, axis + 1, target + i * to->strides[axis],
                  source + i * from->strides[axis]);
}

void strided_copy(const Strided *to, const Strided *from) {
    copy_axis(to, from, 0, to->data, from->data);
}

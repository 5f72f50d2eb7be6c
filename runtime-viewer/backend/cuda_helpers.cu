// The cuda back end's own kernels. NVRTC compiles them when a run first needs one.
#include "routines.h" // texels.h, planes.h, packing.h, light.h and strided.h

__device__ inline int column() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int row() {
    return blockIdx.y * blockDim.y + threadIdx.y;
}

// Whether this thread's square of texels starts inside.
__device__ inline bool is_inside(const Texels &texels, int side = 1) {
    return column() * side < texels.width && row() * side < texels.height;
}

extern "C" __global__ void convert(Texels to, Texels from, int opaque) {
    if (is_inside(to))
        texel_convert(to, from, column(), row(), opaque);
}

extern "C" __global__ void shrink(Texels to, Texels from) {
    if (is_inside(to))
        texel_shrink(to, from, column(), row(), blockIdx.z);
}

extern "C" __global__ void unpack(Conversion task) {
    if (is_inside(task.picture, 2))
        unpack_block(task.planes.coding, task.picture.size, &task, {column(), row(), false});
}

extern "C" __global__ void pack(Conversion task) {
    Coding original = task.original.coding;
    if (is_inside(task.picture, 2))
        pack_block(task.planes.coding, task.original.of[0].data ? &original : nullptr, &task,
                   {column(), row(), false});
}

extern "C" __global__ void gather(Gathering task) {
    if (is_inside(task.sum))
        gather_pixel(&task, column(), row());
}

// Some kernels may have more rows than a grid can.
#define EACH_ROW(i, rows) for (long long i = row(); i < (rows); i += gridDim.y * blockDim.y)

extern "C" __global__ void rearrange(Rearrangement task) {
    const int *sizes = task.to.sizes;
    if (column() < sizes[AXIS_COLUMN])
        EACH_ROW (y, sizes[AXIS_PICTURE] * sizes[AXIS_SLICE] * sizes[AXIS_ROW])
            rearrange_pixel(&task, column(), int(y));
}

extern "C" __global__ void spread(Spread task) {
    EACH_ROW (picture, task.pictures)
        spread_picture(&task, int(picture), threadIdx.x, blockDim.x);
}

// `size` is that of a component.
__device__ inline void surface_store(unsigned long long surface, int x, int y, WidePixel joined,
                                     int size) {
    const unsigned *words = joined.words;
    if (size == 1)
        asm volatile("sust.b.2d.b32.zero [%0, {%1, %2}], {%3};" ::"l"(surface), "r"(4 * x), "r"(y),
                     "r"(words[0]));
    else if (size == 2)
        asm volatile("sust.b.2d.v2.b32.zero [%0, {%1, %2}], {%3, %4};" ::"l"(surface), "r"(8 * x),
                     "r"(y), "r"(words[0]), "r"(words[1]));
    else
        asm volatile("sust.b.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};" ::"l"(surface),
                     "r"(16 * x), "r"(y), "r"(words[0]), "r"(words[1]), "r"(words[2]),
                     "r"(words[3]));
}

__device__ inline WidePixel surface_load(unsigned long long surface, int x, int y, int size) {
    WidePixel joined = {};
    unsigned *words = joined.words;
    if (size == 1)
        asm volatile("suld.b.2d.b32.zero {%0}, [%1, {%2, %3}];"
                     : "=r"(words[0])
                     : "l"(surface), "r"(4 * x), "r"(y));
    else if (size == 2)
        asm volatile("suld.b.2d.v2.b32.zero {%0, %1}, [%2, {%3, %4}];"
                     : "=r"(words[0]), "=r"(words[1])
                     : "l"(surface), "r"(8 * x), "r"(y));
    else
        asm volatile("suld.b.2d.v4.b32.zero {%0, %1, %2, %3}, [%4, {%5, %6}];"
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                     : "l"(surface), "r"(16 * x), "r"(y));
    return joined;
}

// As `rearrange`, into a surface for each picture, or without that list into one.
extern "C" __global__ void fill(Rearrangement task, const unsigned long long *surfaces,
                                unsigned long long only) {
    int height = task.to.sizes[AXIS_ROW], size = number_size(task.to.type);
    if (column() < task.to.sizes[AXIS_COLUMN])
        EACH_ROW (y, task.to.sizes[AXIS_PICTURE] * height)
            surface_store(surfaces ? surfaces[int(y) / height] : only, column(), int(y) % height,
                          pixel_joined(rearranged_components(&task, column(), int(y)), size), size);
}

__device__ inline void store_texel(unsigned long long surface, int x, int y, const void *texel,
                                   int size) {
    const unsigned *words = static_cast<const unsigned *>(texel);
    surface_store(surface, x, y,
                  size == 4 ? *static_cast<const WidePixel *>(texel)
                            : WidePixel{{words[0], words[size - 1]}},
                  size);
}

// Moves each slice of `packed` to or from its own surface, where its corner is at (left, bottom).
extern "C" __global__ void transfer(Texels packed, const unsigned long long *surfaces, int left,
                                    int bottom, int stores) {
    if (!is_inside(packed))
        return;
    void *texel = texel_at(packed, column(), row(), blockIdx.z);
    int x = left + column(), y = bottom + row(), size = packed.size / 4;
    if (!stores) {
        pixel_put(texel, surface_load(surfaces[blockIdx.z], x, y, size), size);
        return;
    }
    store_texel(surfaces[blockIdx.z], x, y, texel, size);
}

extern "C" __global__ void descend(Texels to, Texels from, LevelSurfaces surfaces, int count) {
    texels_descend(to, from, surfaces, count,
                   [](unsigned long long surface, int x, int y, const void *texel, int size) {
                       store_texel(surface, x, y, texel, size / 4);
                   });
}

// The cuda back end's own kernels. NVRTC compiles them when a run first needs one.
#include "routines.h" // base/texels.h, planes.h, packing.h and light.h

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

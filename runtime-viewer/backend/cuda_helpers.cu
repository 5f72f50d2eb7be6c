// The cuda back end's own kernels. NVRTC compiles them when a run first needs one.
#include "texels.h"

extern "C" __global__ void convert(Texels to, Texels from, int opaque) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < to.width && y < to.height)
        texel_convert(to, from, x, y, opaque);
}

extern "C" __global__ void shrink(Texels to, Texels from) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < to.width && y < to.height)
        texel_shrink(to, from, x, y, blockIdx.z);
}

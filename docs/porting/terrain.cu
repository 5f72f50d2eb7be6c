// Calls a translated library from a kernel, and from the host to check the kernel's result.
#include "noise.cuh"

#include <cmath>
#include <cstdio>

const int side = 256, octaves = 5;

__global__ void raise(float *heights) {
    float2 place = make_float2(threadIdx.x / 32.0f, blockIdx.x / 32.0f);
    heights[blockIdx.x * side + threadIdx.x] = noise::fbm(place, octaves);
}

int main() {
    float *heights;
    cudaError_t status = cudaMallocManaged(&heights, side * side * sizeof *heights);
    if (status == cudaSuccess) {
        raise<<<side, side>>>(heights);
        status = cudaDeviceSynchronize();
    }
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        return 1;
    }
    float on_host = noise::fbm(glsl::vec2(100, 37) / 32.0f, octaves);
    std::printf("device %.4f, host %.4f\n", heights[37 * side + 100], on_host);
    bool same = std::fabs(heights[37 * side + 100] - on_host) < 1e-4f;
    cudaFree(heights);
    return !same;
}

// Launches one shader on two streams in turn, without waiting, each time for another moment. Every
// picture must be the one that a launch gives alone.
#include "tables.cuh"

#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr int side = 256, launches = 32, picture = side * side;

static void require(cudaError_t status) {
    if (status) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(EXIT_FAILURE);
    }
}

static float4 *draw_all(bool alone) {
    float4 *pixels = nullptr;
    cudaStream_t streams[2];
    require(cudaMallocHost(&pixels, launches * picture * sizeof *pixels));
    for (cudaStream_t &stream : streams)
        require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int i = 0; i < launches; i++) {
        tables::Uniforms uniforms;
        uniforms.iTime = 1 + 0.1f * i;
        auto target = glsl::target::picture(pixels + i * picture, side, side, GLSL_RGBA32F);
        require(tables::launch(uniforms, target, streams[i % 2]));
        if (alone)
            require(cudaDeviceSynchronize());
    }
    require(cudaDeviceSynchronize());
    return pixels;
}

int main() {
    const float4 *together = draw_all(false), *alone = draw_all(true);
    bool moves = std::memcmp(alone, alone + picture, picture * sizeof *alone) != 0;
    bool same = std::memcmp(alone, together, launches * picture * sizeof *alone) == 0;
    return moves && same ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Prints the milliseconds that a translated shader's own launcher takes for a 3840x2160 frame. */
#include "shader.cuh"

#include <algorithm>
#include <cstdio>

int main() {
    constexpr int width = 3840, height = 2160, samples = 5;
    shader::Uniforms uniforms{};
    uniforms.iResolution = glsl::vec3(width, height, 1);
    void *pixels;
    cudaEvent_t start, stop;
    cudaMalloc(&pixels, 4 * width * height);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    glsl::target target = glsl::target::picture(pixels, width, height, GLSL_RGBA8);

    /* The first round warms up, and tells how many launches fill 2 ms. */
    float times[samples + 1];
    for (int i = 0; i <= samples; i++) {
        int repeats = i ? std::min(100, 1 + int(2 / times[i - 1])) : 1;
        uniforms.iTime = 10 + i / 60.0f;
        cudaEventRecord(start);
        for (int k = 0; k < repeats; k++)
            shader::launch(uniforms, target);
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&times[i], start, stop);
        times[i] /= repeats;
    }
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        return 1;
    }
    std::sort(times + 1, times + 1 + samples);
    printf("%.3f\n", times[1 + samples / 2]);
}

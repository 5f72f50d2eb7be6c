// Launches a translated shader, and prints the pixel in the middle.
#include "rings.cuh"

#include <cstdio>

int main() {
    const int width = 641, height = 361;
    rings::Uniforms uniforms{};
    uniforms.iResolution = glsl::vec3(width, height, 1);
    uniforms.iTime = 1.5707963f;
    uniforms.tint = glsl::vec3(1.0f, 0.5f, 0.25f);

    float4 *pixels;
    cudaError_t status = cudaMallocManaged(&pixels, width * height * sizeof *pixels);
    if (status == cudaSuccess)
        status =
            rings::launch(uniforms, glsl::target::picture(pixels, width, height, GLSL_RGBA32F));
    if (status == cudaSuccess)
        status = cudaDeviceSynchronize();
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        return 1;
    }
    float4 middle = pixels[width * height / 2];
    std::printf("%.3f %.3f %.3f %.3f\n", middle.x, middle.y, middle.z, middle.w);
    cudaFree(pixels);
}

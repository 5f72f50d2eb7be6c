// Gives a translated function its uniforms, its globals and a texture.
#include "blur.cuh"

#include <cstdio>
#include <cstdlib>

__managed__ float4 color;
__managed__ int samples;

__global__ void probe(blur::Uniforms uniforms, glsl::sampler2D picture) {
    blur::Pixel globals{};
    color = blur::blur(uniforms, globals, picture, glsl::vec2(0.5f));
    samples = globals.samplesTaken;
}

static void require(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
}

int main() {
    const float4 texels[2] = {{1, 0, 0.25f, 1}, {0, 0.5f, 0, 1}};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    require(cudaMallocArray(&resource.res.array.array, &format, 2, 1));
    require(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, sizeof texels,
                                sizeof texels, 1, cudaMemcpyHostToDevice));
    cudaTextureDesc reading = {};
    reading.normalizedCoords = 1;
    cudaTextureObject_t texture;
    require(cudaCreateTextureObject(&texture, &resource, &reading, nullptr));

    glsl::sampler2D picture;
    require(glsl::make_sampler(&picture, texture));
    probe<<<1, 1>>>(blur::Uniforms{}, picture);
    require(cudaDeviceSynchronize());
    std::printf("%dx%d, %d samples: %.3f %.3f %.3f %.3f\n", picture.width, picture.height, samples,
                color.x, color.y, color.z, color.w);
}

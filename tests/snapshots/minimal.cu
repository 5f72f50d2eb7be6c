// Translated from minimal.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace minimal {
using glsl::sin, glsl::vec2, glsl::vec3, glsl::vec4;

// What the host sets: the same for every pixel.
struct Uniforms {
    vec3 iResolution{};
    float iTime = 0.0f;
    float iTimeDelta = 0.0f;
    float iFrameRate = 0.0f;
    int iFrame = 0;
    vec4 iMouse{};
    vec4 iDate{};
};

// The smallest shader: what surrounds the author's code.
GLSL_FN void mainImage(const Uniforms &uniform, vec4 &fragColor, vec2 fragCoord) {
    fragColor = vec4(fragCoord / uniform.iResolution.xy(), 0.5f + 0.5f * sin(uniform.iTime), 1.0f);
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    mainImage(uniform, color, coord);
    return true;
}

extern "C" __global__ void minimal_image(GLSL_PARAM(Uniforms) uniform,
                                         GLSL_PARAM(glsl::target) target) {
    glsl::render_pixels<shade_pixel>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(minimal_image, uniform, target, stream);
}
#endif

#ifdef GLSL_PIPELINE_CUH
// What a frame consists of. Pipeline has these members, and its render() calls draw().
struct Passes {
    static constexpr bool opaque = true;
    Uniforms image;

    template <class Run> void draw(Run &run) {
        run.feed_shadertoy(image);
        run.show(launch, image);
    }
};
using Pipeline = glsl::pipeline<Passes>;
#endif

} // namespace minimal
GLSL_END_SHADER

// Translated from optimised.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace optimised {
using glsl::vec3, glsl::vec4;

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

// Made by the optimiser. To change it, change the GLSL; -O0 gives code to edit.
namespace gl_optimised {
using glsl::detail::divisor;
using glsl::detail::quotient;
using glsl::detail::rounded_product;
using glsl::add;

GLSL_INLINE bool shade(const Uniforms &uniform, glsl::vec2 coord, glsl::vec4 &color) {
    float v2 = coord.x, v3 = coord.y;
    float v5 = divisor(uniform.iResolution.y);
    float v33;
    float v34;
    float v9 = quotient(v2, v5);
    float v10 = quotient(v3, v5);
    int v11 = 0;
    for (;;) {
        bool v20;
        if (v11 < 100) {
            v20 = (rounded_product(v9, v9) + (v10 * v10)) < 4.0f;
        } else {
            v20 = false;
        }
        if (!(v20)) {
            v33 = v9;
            v34 = v10;
            break;
        }
        float v29 = ((v9 * v9) - (v10 * v10)) + 0.3f;
        float v30 = ((v9 * 2.0f) * v10) + 0.3f;
        int v31 = add(v11, 1);
        v9 = v29;
        v10 = v30;
        v11 = v31;
    }
    float r35_0 = glsl::fwidth(float(v33));
    float v36 = r35_0;
    color.x = v33;
    color.y = v34;
    color.z = 0.0f;
    color.w = 1.0f;
    return !(1.0f < v36);
}
} // namespace gl_optimised

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, glsl::vec2 coord, glsl::vec4 &color) {
    return gl_optimised::shade(uniform, coord, color);
}

extern "C" __global__ void optimised_image(GLSL_PARAM(Uniforms) uniform,
                                           GLSL_PARAM(glsl::target) target) {
    glsl::render_quads<gl_optimised::shade, 4>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(optimised_image, uniform, target, stream, 4);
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

} // namespace optimised
GLSL_END_SHADER

// Translated from quads.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace quads {
using glsl::fwidth, glsl::reconverge, glsl::sampler2D, glsl::texture, glsl::vec2, glsl::vec3;
using glsl::vec4;

// What the host sets: the same for every pixel.
struct Uniforms {
    vec3 iResolution{};
    float iTime = 0.0f;
    float iTimeDelta = 0.0f;
    float iFrameRate = 0.0f;
    int iFrame = 0;
    vec4 iMouse{};
    vec4 iDate{};
    sampler2D iChannel0{}; // iChannel0_input; mipmapped, repeating
};

// The shader's global variables: each pixel has its own.
struct Pixel {
    bool discarded = false;
};

// Derivatives that all pixels reach, and those that only some do.
GLSL_FN void mainImage(const Uniforms &uniform, Pixel &pixel, vec4 &fragColor, vec2 fragCoord) {
    fragColor = texture(uniform.iChannel0, fragCoord) * fwidth(fragCoord.x);
    if (fragColor.a < 0.5f)
        pixel.discarded = true;
    reconverge();
    if (fragColor.r > 0.5f)
        fragColor.g = glsl::divergent::dFdx(fragColor.b);
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Pixel pixel{};
    mainImage(uniform, pixel, color, coord);
    return !pixel.discarded;
}

extern "C" __global__ void quads_image(GLSL_PARAM(Uniforms) uniform,
                                       GLSL_PARAM(glsl::target) target) {
    glsl::render_quads<shade_pixel>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(quads_image, uniform, target, stream);
}
#endif

#ifdef GLSL_PIPELINE_CUH
// What a frame consists of. Pipeline has these members, and its render() calls draw().
struct Passes {
    static constexpr bool opaque = true;
    Uniforms image;
    glsl::input iChannel0_input{glsl::MIPMAPPED | glsl::FLIPPED};

    template <class Run> void draw(Run &run) {
        run.feed_shadertoy(image);
        run.bind(image.iChannel0, iChannel0_input, GLSL_MIPMAP, GLSL_REPEAT);
        run.show(launch, image);
    }
};
using Pipeline = glsl::pipeline<Passes>;
#endif

} // namespace quads
GLSL_END_SHADER

// Translated from comments.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace comments {
using glsl::array, glsl::div, glsl::length, glsl::mat2, glsl::sin, glsl::vec2, glsl::vec3;
using glsl::vec4;

// Comments, blank lines and the names of constant macros carry over.

constexpr float PI = 3.14159265f; // near enough
constexpr float TAU = 2.0f * PI;
constexpr int RINGS = 3;

GLSL_FN float square(float x) {
    return x * x;
}

/* A ring of light. */
struct Ring {
    float radius; // from the centre
    vec3 tint;
};

GLSL_CONST vec3 sun = glsl::constant::normalize(vec3(1, 2, 2));

GLSL_FN float pulse(float phase, // in turns
    float depth) {
    // A backslash ends this line \ //
    return 1.0f - depth * square(sin(TAU * phase));
}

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

// The shader's global variables: each pixel has its own.
struct Pixel {
    // How much light has been gathered.
    vec3 gathered{}; // so far
};

GLSL_FN void mainImage(Pixel &pixel, vec4 &fragColor, vec2 fragCoord) {
    array<Ring, RINGS> rings{};
    mat2 shear = mat2(1.0f, 0.0f, // first column
        0.25f, 1.0f);

    for (int i = 0; i < RINGS; i++) {
        rings[i] = Ring{div(float(i), 3.0f), sun};
        if (length(shear * fragCoord) < rings[i].radius)
            pixel.gathered += rings[i].tint; // inside
        else
            pixel.gathered *= 0.5f;
    }
    fragColor = vec4(pixel.gathered * pulse(fragCoord.x, /* shallow */ 0.1f), 1.0f);
}

// The end (or is it? ?)

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Pixel pixel{};
    mainImage(pixel, color, coord);
    return true;
}

extern "C" __global__ void comments_image(GLSL_PARAM(Uniforms) uniform,
                                          GLSL_PARAM(glsl::target) target) {
    glsl::render_pixels<shade_pixel>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(comments_image, uniform, target, stream);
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

} // namespace comments
GLSL_END_SHADER

// Translated from meaning.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace meaning {
using glsl::add, glsl::div, glsl::mat2, glsl::mul, glsl::step, glsl::to_int, glsl::vec2, glsl::vec3;
using glsl::vec4;

// options: -O0
// Where C++ would mean something else.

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
    float seed = 0.0f;
    bool discarded = false;
};

GLSL_FN float next(Pixel &pixel) {
    return pixel.seed += 1.0f;
}

GLSL_FN void turn(vec2 &p, float &angle) {
    angle = 0.0f;
    p = p.yx();
}

GLSL_FN void mainImage(Pixel &pixel, vec4 &fragColor, vec2 fragCoord) {
    fragColor = vec4{};
    float operand = next(pixel);
    vec3 p = vec3(operand, next(pixel), 1);
    float angle = 0.0f, new_ = 2.0f, length = glsl::length(p);
    p.set_zx(p.zx() * mat2(0, 1, 1, 0));
    vec2 p_xz = p.xz();
    turn(p_xz, angle);
    p.set_xz(p_xz);
    float operand_2 = 0.0f;
    while (operand_2 = next(pixel), p.x < step(operand_2, next(pixel)))
        p.x = div(p.x, length);

    int hash = add(mul(to_int(fragCoord.x), 1103515245), 12345);
    for (int i = 0; i < 8; i++)
        hash ^= (i * 3 + 1) % 5;
    {
        float share = 1.0f;
        switch (hash & 3) {
        case 0:
        case 1:
            angle = share;
            break;
        default: {
            pixel.discarded = true;
            return;
        }
        }
    }
    fragColor = vec4(p, angle);
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Pixel pixel{};
    mainImage(pixel, color, coord);
    return !pixel.discarded;
}

extern "C" __global__ void meaning_image(GLSL_PARAM(Uniforms) uniform,
                                         GLSL_PARAM(glsl::target) target) {
    glsl::render_pixels<shade_pixel>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(meaning_image, uniform, target, stream);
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

} // namespace meaning
GLSL_END_SHADER

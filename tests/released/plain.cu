// Translated from plain.glsl by glsl2cuda.

#include "glsl_compat.cuh"

GLSL_BEGIN_SHADER
namespace plain {
using glsl::dFdx, glsl::powi, glsl::rejoin, glsl::rem, glsl::to_int, glsl::vec2, glsl::vec3;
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
};

// The shader's global variables: each pixel has its own.
struct Pixel {
    float glow = 0.0f;
};

GLSL_FN void mainImage(const Uniforms &uniform, Pixel &pixel, vec4 &c, vec2 p) {
    for (int i = 0; i < 9; i++) {
        if (p.x < float(i))
            break;
        pixel.glow += powi(p.y / 2.0f, 2);
    }
    rejoin();
    c.set_wzyx(vec4(pixel.glow, dFdx(p.x), uniform.iTime, float(rem(to_int(p.y), 3))));
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Pixel pixel{};
    mainImage(uniform, pixel, color, coord);
    return true;
}

extern "C" __global__ void plain_image(GLSL_PARAM(Uniforms) uniform,
                                       GLSL_PARAM(glsl::target) target) {
    glsl::render_quads<shade_pixel, 8>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(plain_image, uniform, target, stream, 8);
}
#endif

} // namespace plain
GLSL_END_SHADER

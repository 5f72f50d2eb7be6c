// Translated from floors.glsl by glsl2cuda.

#include "glsl_compat.cuh"

GLSL_BEGIN_SHADER
namespace floors {
using glsl::floor_fma, glsl::fract_fma, glsl::mod_fma, glsl::sin, glsl::vec2, glsl::vec3;
using glsl::vec4;

GLSL_FN void mainImage(vec4 &c, vec2 p) {
    c = sin(vec4(floor_fma(p.x), fract_fma(p.y), mod_fma(p, 3.0f)));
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

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    mainImage(color, coord);
    return true;
}

extern "C" __global__ void floors_image(GLSL_PARAM(Uniforms) uniform,
                                        GLSL_PARAM(glsl::target) target) {
    glsl::render_pixels<shade_pixel, 8>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(floors_image, uniform, target, stream, 8);
}
#endif

} // namespace floors
GLSL_END_SHADER

// Translated from one_pixel.glsl by glsl2cuda.

#include "glsl_compat.cuh"

GLSL_BEGIN_SHADER
namespace one_pixel {
using glsl::sin, glsl::vec2, glsl::vec3, glsl::vec4;

// Work that only one pixel does stays out of prepare(), which every block would run.
GLSL_FN float simulate(float time) {
    float x = 0.5f;
    for (int i = 0; i < 1000; i++)
        x = sin(x + time);
    return x;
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

GLSL_FN void mainImage(const Uniforms &uniform, vec4 &state, vec2 fragCoord) {
    state = vec4(0);
    if (fragCoord.x + fragCoord.y > 1.0f)
        return;
    state.x = simulate(uniform.iTime);
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    mainImage(uniform, color, coord);
    return true;
}

extern "C" __global__ void one_pixel_image(GLSL_PARAM(Uniforms) uniform,
                                           GLSL_PARAM(glsl::target) target) {
    glsl::render_pixels<shade_pixel>(uniform, target);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(one_pixel_image, uniform, target, stream);
}
#endif

} // namespace one_pixel
GLSL_END_SHADER

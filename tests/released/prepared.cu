// Translated from prepared.glsl by glsl2cuda.

#include "glsl_compat.cuh"

GLSL_BEGIN_SHADER
namespace prepared {
using glsl::array, glsl::cos, glsl::sin, glsl::vec2, glsl::vec3, glsl::vec4;

// What is the same for every pixel: prepare() works it out.
struct Frame {
    array<float, 24> sin;
    array<float, 24> cos;
};

GLSL_FN void mainImage(const Frame &frame, vec4 &c, vec2 p) {
    c = vec4{};
    int iteration = 0;
    for (float i = 1.0f; i <= 24.0f; i++, iteration++)
        c += p.x * frame.sin[iteration] * frame.cos[iteration];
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

// Runs once for a whole block of pixels.
GLSL_FN void prepare(const Uniforms &uniform, Frame &frame) {
    int iteration = 0;
    for (float i = 1.0f; i <= 24.0f; i++, iteration++) {
        frame.sin[iteration] = sin(i * uniform.iTime);
        frame.cos[iteration] = cos(i + uniform.iTime);
    }
}

GLSL_FN bool shade_prepared(const Uniforms &uniform, const Frame &frame, vec2 coord, vec4 &color) {
    mainImage(frame, color, coord);
    return true;
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Frame frame;
    prepare(uniform, frame);
    return shade_prepared(uniform, frame, coord, color);
}

extern "C" __global__ void prepared_image(GLSL_PARAM(Uniforms) uniform,
                                          GLSL_PARAM(glsl::target) target) {
    GLSL_SHARED Frame shared;
    glsl::prepare_once<prepare>(uniform, shared);
    glsl::render_pixels<shade_prepared, 4>(uniform, target, shared);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(prepared_image, uniform, target, stream, 4);
}
#endif

} // namespace prepared
GLSL_END_SHADER

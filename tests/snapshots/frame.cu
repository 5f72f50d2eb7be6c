// Translated from frame.glsl by glsl2cuda.

#include "glsl_compat.cuh"

GLSL_BEGIN_SHADER
namespace frame {
using glsl::array, glsl::cos, glsl::div, glsl::length, glsl::rejoin, glsl::sin, glsl::vec2;
using glsl::vec3, glsl::vec4;

// What does not depend on the pixel moves to prepare().
GLSL_FN vec2 orbit(float index, float time) {
    return vec2(cos(index + time), sin(2.0f * index + time));
}

// What is the same for every pixel in one call; see prepare().
struct glow_Frame {
    array<vec2, 24> centre;
    array<float, 24> inverse_radius;
};

GLSL_FN float glow(const glow_Frame &call, vec2 p, float time) {
    float sum = 0.0f;
    int iteration = 0;
    for (float i = 1.0f; i <= 24.0f; i++, iteration++) {
        vec2 centre = call.centre[iteration];
        sum += length(p - centre) * call.inverse_radius[iteration];
        if (sum > 100.0f)
            break;
    }
    rejoin();
    return sum;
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

// What is the same for every pixel: prepare() works it out.
struct Frame {
    glow_Frame glow;
    glow_Frame glow_2;
};

GLSL_FN void mainImage(const Uniforms &uniform, const Frame &frame, vec4 &fragColor,
        vec2 fragCoord) {
    vec2 p = fragCoord / uniform.iResolution.y;
    fragColor = vec4(glow(frame.glow, p, uniform.iTime), glow(frame.glow_2, p,
        uniform.iTime - 0.1f), 0, 1);
}

GLSL_FN void prepare_glow(glow_Frame &frame, float time) {
    int iteration = 0;
    for (float i = 1.0f; i <= 24.0f; i++, iteration++) {
        frame.centre[iteration] = orbit(i, time);
        float radius = 0.1f + 0.05f * sin(i * time);
        frame.inverse_radius[iteration] = div(1.0f, radius);
    }
}

// Runs once for a whole block of pixels.
GLSL_FN void prepare(const Uniforms &uniform, Frame &frame) {
    prepare_glow(frame.glow, uniform.iTime);
    prepare_glow(frame.glow_2, uniform.iTime - 0.1f);
}

GLSL_FN bool shade_prepared(const Uniforms &uniform, const Frame &frame, vec2 coord, vec4 &color) {
    mainImage(uniform, frame, color, coord);
    return true;
}

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, vec2 coord, vec4 &color) {
    Frame frame;
    prepare(uniform, frame);
    return shade_prepared(uniform, frame, coord, color);
}

extern "C" __global__ void frame_image(GLSL_PARAM(Uniforms) uniform,
                                       GLSL_PARAM(glsl::target) target) {
    GLSL_SHARED Frame shared;
    glsl::prepare_once<prepare>(uniform, shared);
    glsl::render_pixels<shade_prepared, 4>(uniform, target, shared);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    return glsl::launch(frame_image, uniform, target, stream, 4);
}
#endif

} // namespace frame
GLSL_END_SHADER

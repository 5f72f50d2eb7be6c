// Translated from library.glsl by glsl2cuda.

#ifndef GLSL_shapes_CUH_2D23934C
#define GLSL_shapes_CUH_2D23934C

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace shapes {
using glsl::vec2;

// options: --library --namespace shapes
#ifndef GLSL_shapes_axis_6449C7EF
#define GLSL_shapes_axis_6449C7EF
GLSL_CONST vec2 axis = vec2(0, 1);
#endif

#ifndef GLSL_shapes_Disc_ED24FCD0
#define GLSL_shapes_Disc_ED24FCD0
struct Disc {
    vec2 centre;
    float radius;
};
#endif

#ifndef GLSL_shapes_gap_28AC4D5C
#define GLSL_shapes_gap_28AC4D5C
static GLSL_FN float gap(Disc disc, vec2 p) {
    return glsl::distance(p, disc.centre) - disc.radius;
}
#endif

// Remembers the least gap.
#ifndef GLSL_shapes_cover_AFD928D2
#define GLSL_shapes_cover_AFD928D2
template <class Uniforms, class Pixel>
static GLSL_FN float cover(const Uniforms &uniform, Pixel &pixel, Disc disc, vec2 p) {
    pixel.nearest = glsl::min(pixel.nearest, gap(disc, p + axis));
    return glsl::smoothstep(uniform.softness, 0.0f, pixel.nearest);
}
#endif

// What the host sets: the same for every pixel.
struct library_Uniforms {
    float softness = 0.0f;
};

// The shader's global variables: each pixel has its own.
struct library_Pixel {
    float nearest = 0.0f;
};

// Gives the globals the first values that are no constants.
template <class Uniforms, class Pixel>
static GLSL_FN void library_initialise(const Uniforms &uniform, Pixel &pixel) {
    pixel.nearest = uniform.softness * 100.0f;
}

} // namespace shapes
GLSL_END_SHADER

#endif

/* For files that were translated by another version. */

/* A file asks for its edition. The number changes in a release whose files an older header cannot
 * serve, and the older numbers stay for as long as their files work. */
#define GLSL_EDITION_2

/* The first edition did not ask. Its files work, unless they name its optimiser's helpers. */
namespace detail {
template <class T> GLSL_INLINE T retired(T x) {
    static_assert(sizeof(T) == 0,
                  "This file is from glsl2cuda 0.1.0. "
                  "Translate the GLSL again, or use that version's glsl_compat.cuh.");
    return x;
}
} // namespace detail

#define GLSL_SHARED
template <auto, class Uniforms, class Frame>
GLSL_INLINE void prepare_once(const Uniforms &, Frame &frame) {
    detail::retired(&frame);
}
template <class T> GLSL_INLINE T floor_fma(T x) {
    return detail::retired(x);
}
template <class T> GLSL_INLINE T fract_fma(T x) {
    return detail::retired(x);
}
template <class T, class U> GLSL_INLINE T mod_fma(T x, U) {
    return detail::retired(x);
}

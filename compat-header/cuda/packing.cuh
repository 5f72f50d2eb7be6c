/* Packing. The first component takes the lowest bits. */

namespace detail {
/* Not by adding a large number, which would fuse with the product and round unlike GL drivers. */
GLSL_INLINE uint rounded_bits(float x) {
    return uint(to_int(roundEven(x)));
}

GLSL_INLINE uint to_unorm(float x, uint top) {
    return rounded_bits(saturate(x) * float(top)) & top;
}

GLSL_INLINE uint to_snorm(float x, uint top) {
    return rounded_bits(clamp(x, -1.0f, 1.0f) * float(top)) & (2 * top + 1);
}

/* A product with the reciprocal, corrected so that it rounds as the quotient does. */
GLSL_INLINE float normalized(float n, float top) {
    return GLSL_FAST_OR_EXACT(fmaf(fmaf(n * (1 / top), -top, n), 1 / top, n * (1 / top)), n / top);
}

GLSL_INLINE float from_unorm(uint bits, uint top) {
    return normalized(float(bits & top), float(top));
}

GLSL_INLINE float from_snorm(uint bits, int offset, int count) {
    float top = float((1 << (count - 1)) - 1);
    return max(normalized(float(bitfieldExtract(int(bits), offset, count)), top), -1.0f);
}

/* Rounds to the nearest binary16. */
GLSL_INLINE uint to_half(float x) {
#ifdef __CUDA_ARCH__
    unsigned short bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#else
    uint sign_bit = floatBitsToUint(x) >> 16 & 0x8000, bits = floatBitsToUint(x) & 0x7fffffff;
    if (bits >= 0x47800000) /* 65536 or more, or NaN */
        return sign_bit | (bits > 0x7f800000 ? 0x7e00 : 0x7c00);
    if (bits < 0x38800000) /* a denormal half, whose step is that of floats from 0.5 on */
        return sign_bit | (floatBitsToUint(abs(x) + 0.5f) - 0x3f000000);
    return sign_bit | (bits - 0x38000000 + 0xfff + (bits >> 13 & 1)) >> 13;
#endif
}

GLSL_INLINE float from_half(uint bits) {
#ifdef __CUDA_ARCH__
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"((unsigned short)bits));
    return x;
#else
    uint rest = bits & 0x7fff, rebias = rest >= 0x7c00 ? 0x70000000 : 0x38000000;
    float x = rest < 0x400 ? float(rest) * 0x1p-24f : uintBitsToFloat((rest << 13) + rebias);
    return bits & 0x8000 ? -x : x;
#endif
}
} // namespace detail

GLSL_INLINE uint packUnorm2x16(vec2 v) {
    return detail::to_unorm(v.x, 65535) | detail::to_unorm(v.y, 65535) << 16;
}

GLSL_INLINE uint packSnorm2x16(vec2 v) {
    return detail::to_snorm(v.x, 32767) | detail::to_snorm(v.y, 32767) << 16;
}

GLSL_INLINE uint packUnorm4x8(vec4 v) {
    return detail::to_unorm(v.x, 255) | detail::to_unorm(v.y, 255) << 8 |
           detail::to_unorm(v.z, 255) << 16 | detail::to_unorm(v.w, 255) << 24;
}

GLSL_INLINE uint packSnorm4x8(vec4 v) {
    return detail::to_snorm(v.x, 127) | detail::to_snorm(v.y, 127) << 8 |
           detail::to_snorm(v.z, 127) << 16 | detail::to_snorm(v.w, 127) << 24;
}

GLSL_INLINE uint packHalf2x16(vec2 v) {
    return detail::to_half(v.x) | detail::to_half(v.y) << 16;
}
GLSL_INLINE double packDouble2x32(uvec2 v) {
    return detail::bit_cast<double>(v);
}

GLSL_INLINE vec2 unpackUnorm2x16(uint p) {
    return {detail::from_unorm(p, 65535), detail::from_unorm(p >> 16, 65535)};
}

GLSL_INLINE vec2 unpackSnorm2x16(uint p) {
    return {detail::from_snorm(p, 0, 16), detail::from_snorm(p, 16, 16)};
}

GLSL_INLINE vec4 unpackUnorm4x8(uint p) {
    return {detail::from_unorm(p, 255), detail::from_unorm(p >> 8, 255),
            detail::from_unorm(p >> 16, 255), detail::from_unorm(p >> 24, 255)};
}

GLSL_INLINE vec4 unpackSnorm4x8(uint p) {
    return {detail::from_snorm(p, 0, 8), detail::from_snorm(p, 8, 8), detail::from_snorm(p, 16, 8),
            detail::from_snorm(p, 24, 8)};
}

GLSL_INLINE vec2 unpackHalf2x16(uint p) {
    return {detail::from_half(p), detail::from_half(p >> 16)};
}

GLSL_INLINE uvec2 unpackDouble2x32(double v) {
    return detail::bit_cast<uvec2>(v);
}

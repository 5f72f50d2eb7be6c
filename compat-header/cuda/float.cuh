/* Float functions, as precise as a GL driver's. */

namespace detail {
#ifdef __CUDA_ARCH__
/* One instruction each. CUDA's intrinsics would add three more, to handle denormals. */

#define GLSL_INSTRUCTION(name)                                                                     \
    asm(name ".approx.ftz.f32 %0, %0;" : "+f"(x));                                                 \
    return x
GLSL_INLINE float fast_reciprocal(float x) {
    GLSL_INSTRUCTION("rcp");
}
GLSL_INLINE float fast_sqrt(float x) {
    GLSL_INSTRUCTION("sqrt");
}
GLSL_INLINE float fast_inversesqrt(float x) {
    GLSL_INSTRUCTION("rsqrt");
}
GLSL_INLINE float fast_exp2(float x) {
    GLSL_INSTRUCTION("ex2");
}
GLSL_INLINE float fast_log2(float x) {
    GLSL_INSTRUCTION("lg2");
}
#endif

/* Clamps to [0, 1]; NaN gives 0. */
GLSL_INLINE float saturate(float x) {
#ifdef __CUDA_ARCH__
    return __saturatef(x);
#else
    x = x > 0 ? x : 0;
    return x < 1 ? x : 1;
#endif
}

GLSL_INLINE double saturate(double x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}

/* A product that is never fused with a sum. */
GLSL_INLINE float rounded_product(float a, float b) {
    /* The zero takes the fusing. __fmul_rn would keep the compiler from working out constants. */
    return GLSL_DEVICE_OR_HOST(a * b + 0.0f, a * b);
}
GLSL_INLINE double rounded_product(double a, double b) {
    return a * b;
}
} // namespace detail

/* A product with the reciprocal, which the compiler can share, hoist and fuse. */
GLSL_INLINE float div(float a, float b) {
    return GLSL_FAST_OR_EXACT(a * detail::fast_reciprocal(b), a / b);
}

GLSL_SCALAR float sqrt(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_sqrt(x), GLSL_C(sqrtf)(x));
}

GLSL_SCALAR float inversesqrt(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_inversesqrt(x), 1 / GLSL_C(sqrtf)(x));
}

GLSL_SCALAR float exp2(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_exp2(x), GLSL_C(exp2f)(x));
}

GLSL_SCALAR float log2(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_log2(x), GLSL_C(log2f)(x));
}

GLSL_SCALAR float exp(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_exp2(x * 1.44269504f), GLSL_C(expf)(x));
}

GLSL_SCALAR float log(float x) {
    return GLSL_FAST_OR_EXACT(detail::fast_log2(x) * 0.693147181f, GLSL_C(logf)(x));
}

/* A negative base gives NaN, as on a GPU, even where C's pow has a result. */
GLSL_SCALAR float pow(float x, float y) {
    return GLSL_FAST_OR_EXACT(detail::fast_exp2(y * detail::fast_log2(x)),
                              x < 0 ? GLSL_C(sqrtf)(x) : GLSL_C(powf)(GLSL_C(fabsf)(x), y));
}

/* A power by multiplication. With a constant exponent, only the products remain. */
GLSL_INLINE float powi(float x, int exponent) {
    uint bits = exponent < 0 ? 0u - uint(exponent) : uint(exponent);
    float product = bits & 1 ? x : 1;
    while (bits >>= 1) {
        x *= x;
        if (bits & 1)
            product *= x;
    }
    return exponent < 0 ? div(1.0f, product) : product;
}

/* pow as GL drivers have it for a constant exponent: they multiply if it is whole and small. */
GLSL_INLINE float pow_const(float x, float y) {
    return y >= 1 && y <= 8 && y == float(int(y)) ? powi(x, int(y)) : pow(x, y);
}

GLSL_SCALAR float radians(float x) {
    return x * 0.0174532925f;
}
GLSL_SCALAR float degrees(float x) {
    return x * 57.2957795f;
}

namespace detail {
/* The sine of t turns, from -0.5 to 0.5. The relative error is below 1e-8. */
GLSL_INLINE double sine_polynomial(double t) {
    double s = t * t;
    double high = (-3.14897463672 * s + 14.0416444532) * s - 38.4940887165;
    double low = (67.0764632101 * s - 64.8358175311) * s + 25.1327411272;
    return (high * (s * s * s) + low) * (t * (0.25 - s));
}

/* For the host. Unlike C's sinf it has no call and no branch, so a vector's components can share
 * instructions. */
GLSL_INLINE float sine_of_turns(double turns) {
    return float(sine_polynomial(turns - GLSL_C(rint)(turns)));
}
} // namespace detail

GLSL_SCALAR float sin(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(sinf)(x);
#else
    return GLSL_DEVICE_OR_HOST(__sinf(x), detail::sine_of_turns(x * 0.15915494309189535));
#endif
}

GLSL_SCALAR float cos(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(cosf)(x);
#else
    return GLSL_DEVICE_OR_HOST(__cosf(x), detail::sine_of_turns(x * 0.15915494309189535 + 0.25));
#endif
}

GLSL_SCALAR float tan(float x) {
    return GLSL_FAST_OR_EXACT(div(__sinf(x), __cosf(x)), GLSL_C(tanf)(x));
}

namespace detail {
/* On [0, 1], with a relative error below 1e-6. */
GLSL_INLINE float atan_polynomial(float t) {
    float s = t * t;
    float p = ((0.00810633741f * s - 0.0377966386f) * s + 0.0848409588f) * s - 0.135445726f;
    return (((p * s + 0.198978726f) * s - 0.333284919f) * s + 1) * t;
}

/* On [0, 1], with an error below 3e-6. */
GLSL_INLINE float acos_polynomial(float t) {
    float p = (-0.00597157211f * t + 0.0231009541f) * t - 0.0478749528f;
    return (((p * t + 0.0887530268f) * t - 0.21459694f) * t + 1.57079633f) * sqrt(1 - t);
}
} // namespace detail

/* The angle of (0, 0) is 0. */
GLSL_SCALAR float atan(float y, float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(atan2f)(y, x + 0.0f);
#else
    float across = GLSL_C(fabsf)(x), up = GLSL_C(fabsf)(y);
    bool steep = up > across;
    float angle = detail::atan_polynomial(div(steep ? across : up, (steep ? up : across) + 2e-38f));
    angle = steep ? 1.57079633f - angle : angle;
    return GLSL_C(copysignf)(x < 0 ? 3.14159265f - angle : angle, y);
#endif
}

GLSL_SCALAR float atan(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(atanf)(x);
#else
    float t = GLSL_C(fabsf)(x);
    float angle = detail::atan_polynomial(t > 1 ? div(1.0f, t) : t);
    return GLSL_C(copysignf)(t > 1 ? 1.57079633f - angle : angle, x);
#endif
}

GLSL_SCALAR float acos(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(acosf)(x);
#else
    float angle = detail::acos_polynomial(GLSL_C(fabsf)(x));
    return x < 0 ? 3.14159265f - angle : angle;
#endif
}

/* The polynomial's error would swamp a small result, which is x to within 2e-5. */
GLSL_SCALAR float asin(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(asinf)(x);
#else
    float t = GLSL_C(fabsf)(x);
    return t < 0.01f ? x : GLSL_C(copysignf)(1.57079633f - detail::acos_polynomial(t), x);
#endif
}

GLSL_SCALAR float sinh(float x) {
    return GLSL_FAST_OR_EXACT(0.5f * (exp(x) - exp(-x)), GLSL_C(sinhf)(x));
}

GLSL_SCALAR float cosh(float x) {
    return GLSL_FAST_OR_EXACT(0.5f * (exp(x) + exp(-x)), GLSL_C(coshf)(x));
}

/* In this form an overflow gives 1, not NaN. */
GLSL_SCALAR float tanh(float x) {
#ifdef GLSL_MATH_EXACT
    return GLSL_C(tanhf)(x);
#else
    return 1 - div(2.0f, exp2(x * 2.88539008f) + 1);
#endif
}

GLSL_SCALAR float asinh(float x) {
    return GLSL_FAST_OR_EXACT(copysignf(log(fabsf(x) + sqrt(x * x + 1)), x), GLSL_C(asinhf)(x));
}

GLSL_SCALAR float acosh(float x) {
    return GLSL_FAST_OR_EXACT(log(x + sqrt(x * x - 1)), GLSL_C(acoshf)(x));
}

GLSL_SCALAR float atanh(float x) {
    return GLSL_FAST_OR_EXACT(0.5f * log(div(1 + x, 1 - x)), GLSL_C(atanhf)(x));
}

/* Never fused with a product that made x, which could give a result below 0. */
GLSL_SCALAR float fract(float x) {
    return GLSL_DEVICE_OR_HOST(__fsub_rn(x, floorf(x)), x - __builtin_floorf(x));
}

/* Double functions, which are always exact. */

GLSL_INLINE double div(double a, double b) {
    return a / b;
}
GLSL_SCALAR double sqrt(double x) {
    return GLSL_C(sqrt)(x);
}
GLSL_SCALAR double inversesqrt(double x) {
    return 1 / GLSL_C(sqrt)(x);
}
GLSL_SCALAR double fract(double x) {
    return x - GLSL_C(floor)(x);
}

/* Spellings that differ between nvcc, NVRTC and host compilers. */

#if defined(__CUDACC_RTC__)
#define GLSL_FN __device__ inline
#define GLSL_INLINE __device__ __forceinline__
#elif defined(__CUDACC__)
#define GLSL_FN __host__ __device__ inline
#define GLSL_INLINE __host__ __device__ __forceinline__
#define GLSL_HAS_LAUNCH
#else
#define GLSL_FN inline
#define GLSL_INLINE inline __attribute__((always_inline))
#endif
#define GLSL_CONSTEXPR GLSL_INLINE constexpr

/* What a kernel consists of. */
#ifdef __CUDACC__
#define GLSL_BODY __device__ __forceinline__
#else
#define GLSL_BODY inline
#endif

/* Being a template, such a function yields to a global one of the same name, such as C's sin. */
#define GLSL_SCALAR template <class = void> GLSL_INLINE

/* A constant with a copy on the host and one on the device. */
#ifdef __CUDA_ARCH__
#define GLSL_CONST [[maybe_unused]] static __device__ constexpr
#else
#define GLSL_CONST [[maybe_unused]] static constexpr
#endif

/* What a translation took for granted about a constant. An edit that breaks it stops the build. */
#define GLSL_PREMISE(name, ...)                                                                    \
    static_assert(__VA_ARGS__, "the code was translated for " #__VA_ARGS__                         \
                               "; translate again with --define " #name "=VALUE")

/* A kernel's parameter. A host compiler makes a kernel an ordinary exported function. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define GLSL_PARAM(type) const __grid_constant__ type
#elif defined(__CUDACC__)
#define GLSL_PARAM(type) const type
#else
#define GLSL_PARAM(type) const type &
#ifndef __global__
#define __global__ __attribute__((visibility("default")))
#define __device__
#define __host__
#endif
#endif

/* clang-format off */
/* What is harmless in a shader stays free of warnings between these two. */
#ifdef __CUDACC__
#define GLSL_CUDA_QUIET _Pragma("nv_diagnostic push")                                              \
    _Pragma("nv_diag_suppress 39,61,62,63,68,69,111,128,174,177,179,186,187,221,222,514,549,550,780")
#define GLSL_CUDA_LOUD _Pragma("nv_diagnostic pop")
#else
#define GLSL_CUDA_QUIET
#define GLSL_CUDA_LOUD
#endif
#if defined(__CUDACC_RTC__)
#define GLSL_BEGIN_SHADER GLSL_CUDA_QUIET
#define GLSL_END_SHADER GLSL_CUDA_LOUD
#elif defined(__clang__)
#define GLSL_BEGIN_SHADER GLSL_CUDA_QUIET _Pragma("clang diagnostic push")                         \
    _Pragma("clang diagnostic ignored \"-Weverything\"")
#define GLSL_END_SHADER _Pragma("clang diagnostic pop") GLSL_CUDA_LOUD
#else
#define GLSL_PRAGMA(text) _Pragma(#text)
#define GLSL_ALLOW(warning) GLSL_PRAGMA(GCC diagnostic ignored warning)
#define GLSL_BEGIN_SHADER GLSL_CUDA_QUIET _Pragma("GCC diagnostic push")                           \
    GLSL_ALLOW("-Wunused-variable") GLSL_ALLOW("-Wunused-parameter") GLSL_ALLOW("-Wunused-value")  \
    GLSL_ALLOW("-Wunused-function") GLSL_ALLOW("-Wunused-but-set-variable")                        \
    GLSL_ALLOW("-Wunused-but-set-parameter") GLSL_ALLOW("-Wparentheses")                           \
    GLSL_ALLOW("-Wimplicit-fallthrough") GLSL_ALLOW("-Wempty-body") GLSL_ALLOW("-Wtype-limits")    \
    GLSL_ALLOW("-Wtautological-compare") GLSL_ALLOW("-Wdiv-by-zero") GLSL_ALLOW("-Wdangling-else") \
    GLSL_ALLOW("-Wswitch-unreachable") GLSL_ALLOW("-Woverflow")                                    \
    GLSL_ALLOW("-Wint-in-bool-context") GLSL_ALLOW("-Wbool-compare") GLSL_ALLOW("-Wsequence-point") \
    GLSL_ALLOW("-Wlogical-not-parentheses") GLSL_ALLOW("-Wmisleading-indentation")
#define GLSL_END_SHADER _Pragma("GCC diagnostic pop") GLSL_CUDA_LOUD
#endif
/* clang-format on */

/* Chooses an expression by where it runs. */

#ifdef __CUDA_ARCH__
#define GLSL_DEVICE_OR_HOST(device, host) (device)
#else
#define GLSL_DEVICE_OR_HOST(device, host) (host)
#endif
#if defined(__CUDA_ARCH__) && !defined(GLSL_MATH_EXACT)
#define GLSL_FAST_OR_EXACT(fast, exact) (fast)
#else
#define GLSL_FAST_OR_EXACT(fast, exact) (exact)
#endif

/* A function of C's maths library, without its header. */
#ifdef __CUDA_ARCH__
#define GLSL_C(name) ::name
#else
#define GLSL_C(name) __builtin_##name
#endif

/* Constants that have no literal. */

#ifdef __CUDACC_RTC__
/* Early NVRTC 12 has no __builtin_bit_cast. */
#define GLSL_INFINITY __INFINITY__
#define GLSL_NAN __NAN__
#else
#define GLSL_INFINITY __builtin_bit_cast(float, 0x7F800000u)
#define GLSL_NAN __builtin_bit_cast(float, 0x7FC00000u)
#endif

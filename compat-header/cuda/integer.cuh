/* Integers wrap, and nothing traps. */

using uint = unsigned int;
GLSL_CONSTEXPR int add(int a, int b) {
    return int(uint(a) + uint(b));
}
GLSL_CONSTEXPR int sub(int a, int b) {
    return int(uint(a) - uint(b));
}
GLSL_CONSTEXPR int mul(int a, int b) {
    return int(uint(a) * uint(b));
}
GLSL_CONSTEXPR int neg(int a) {
    return int(0u - uint(a));
}
GLSL_INLINE int post_increment(int &a) {
    return sub(a = add(a, 1), 1);
}
GLSL_INLINE int post_decrement(int &a) {
    return add(a = sub(a, 1), 1);
}
GLSL_CONSTEXPR int shl(int a, int count) {
    return int(uint(a) << (count & 31));
}
GLSL_CONSTEXPR int shl(int a, uint count) {
    return int(uint(a) << (count & 31));
}
GLSL_CONSTEXPR uint shl(uint a, int count) {
    return a << (count & 31);
}
GLSL_CONSTEXPR uint shl(uint a, uint count) {
    return a << (count & 31);
}
GLSL_CONSTEXPR int shr(int a, int count) {
    return a >> (count & 31);
}
GLSL_CONSTEXPR int shr(int a, uint count) {
    return a >> (count & 31);
}
GLSL_CONSTEXPR uint shr(uint a, int count) {
    return a >> (count & 31);
}
GLSL_CONSTEXPR uint shr(uint a, uint count) {
    return a >> (count & 31);
}
GLSL_SCALAR constexpr int div(int a, int b) {
    return b == 0 ? -1 : b == -1 ? neg(a) : a / b;
}
GLSL_CONSTEXPR uint div(uint a, uint b) {
    return b == 0 ? ~0u : a / b;
}
GLSL_CONSTEXPR uint rem(uint a, uint b) {
    return b == 0 ? ~0u : a % b;
}

/* GLSL leaves negative operands open; GL drivers take their bits as unsigned. */
GLSL_CONSTEXPR int rem(int a, int b) {
    return int(rem(uint(a), uint(b)));
}

/* Truncates. Out of range gives the nearest int, and NaN gives 0. */
template <class Real> GLSL_INLINE int to_int(Real x) {
#ifdef __CUDA_ARCH__
    return sizeof x == 4 ? __float2int_rz(float(x)) : __double2int_rz(x);
#else
    if (x > Real(-2147483648.0) && x < Real(2147483648.0))
        return int(x);
    return x > 0 ? 0x7fffffff : x < 0 ? -0x7fffffff - 1 : 0;
#endif
}

/* Truncates. Out of range gives the nearest uint, and NaN gives 0. */
template <class Real> GLSL_INLINE uint to_uint(Real x) {
#ifdef __CUDA_ARCH__
    return sizeof x == 4 ? __float2uint_rz(float(x)) : __double2uint_rz(x);
#else
    return x >= Real(4294967296.0) ? ~0u : x > 0 ? uint(x) : 0u;
#endif
}

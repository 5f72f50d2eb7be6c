/* Bits and extended precision. */

namespace detail {
template <class To, class From> GLSL_INLINE To bit_cast(From from) {
    To to;
    GLSL_C(memcpy)(&to, &from, sizeof to);
    return to;
}

GLSL_INLINE uint low_bits(int count) {
    return count >= 32 ? ~0u : shl(1u, count) - 1;
}
} // namespace detail

GLSL_INLINE int floatBitsToInt(float x) {
    return detail::bit_cast<int>(x);
}
GLSL_INLINE uint floatBitsToUint(float x) {
    return detail::bit_cast<uint>(x);
}
GLSL_INLINE float intBitsToFloat(int x) {
    return detail::bit_cast<float>(x);
}
GLSL_INLINE float uintBitsToFloat(uint x) {
    return detail::bit_cast<float>(x);
}

GLSL_INLINE uint bitfieldExtract(uint value, int offset, int bits) {
    return shr(value, offset) & detail::low_bits(bits);
}

GLSL_INLINE int bitfieldExtract(int value, int offset, int bits) {
    return bits == 0 ? 0 : shr(shl(value, neg(add(offset, bits))), neg(bits));
}

GLSL_INLINE uint bitfieldInsert(uint base, uint insert, int offset, int bits) {
    uint mask = shl(detail::low_bits(bits), offset);
    return (base & ~mask) | (shl(insert, offset) & mask);
}

GLSL_INLINE int bitfieldInsert(int base, int insert, int offset, int bits) {
    return int(bitfieldInsert(uint(base), uint(insert), offset, bits));
}

GLSL_INLINE uint bitfieldReverse(uint x) {
#ifdef __CUDA_ARCH__
    return __brev(x);
#else
    x = (x >> 1 & 0x55555555u) | (x & 0x55555555u) << 1;
    x = (x >> 2 & 0x33333333u) | (x & 0x33333333u) << 2;
    x = (x >> 4 & 0x0f0f0f0fu) | (x & 0x0f0f0f0fu) << 4;
    return __builtin_bswap32(x);
#endif
}

GLSL_INLINE int bitfieldReverse(int x) {
    return int(bitfieldReverse(uint(x)));
}
GLSL_INLINE int bitCount(uint x) {
    return GLSL_DEVICE_OR_HOST(__popc(x), __builtin_popcount(x));
}
GLSL_INLINE int bitCount(int x) {
    return bitCount(uint(x));
}
GLSL_INLINE int findLSB(int x) {
    return GLSL_DEVICE_OR_HOST(__ffs(x), __builtin_ffs(x)) - 1;
}
GLSL_INLINE int findLSB(uint x) {
    return findLSB(int(x));
}

GLSL_INLINE int findMSB(uint x) {
    return 31 - GLSL_DEVICE_OR_HOST(__clz(int(x)), x ? __builtin_clz(x) : 32);
}

GLSL_INLINE int findMSB(int x) {
    return findMSB(uint(x < 0 ? ~x : x));
}

GLSL_INLINE uint uaddCarry(uint x, uint y, uint &carry) {
    carry = x + y < x;
    return x + y;
}

GLSL_INLINE uint usubBorrow(uint x, uint y, uint &borrow) {
    borrow = x < y;
    return x - y;
}

GLSL_INLINE void umulExtended(uint x, uint y, uint &high, uint &low) {
    high = uint((unsigned long long)x * y >> 32);
    low = x * y;
}

GLSL_INLINE void imulExtended(int x, int y, int &high, int &low) {
    high = int((long long)x * y >> 32);
    low = mul(x, y);
}

/* Kernels written by hand against the header. Built by nvcc it runs on the GPU, otherwise on the
 * host. Prints each failure, and exits with 1 after any. */
#include <algorithm>
#include <cmath>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <type_traits>
#include <vector>

#include "glsl_compat.cuh"

using namespace glsl;

static_assert(sizeof(vec3) == 12 && alignof(vec4) == 4 && sizeof(bvec3) == 3, "tightly packed");
static_assert(sizeof(mat3) == 36 && sizeof(array<dvec3, 2>) == 48, "tightly packed");
static_assert(std::is_trivially_copyable<mat3>::value && std::is_trivial<vec3>::value, "plain");
static_assert(sizeof(usampler2DArray) == sizeof(GlslSampler), "one layout");
static_assert(vec3{} == vec3(0) && -vec4(vec2(1, 2), 3, 4).wzyx() * 2.0f == vec4(-8, -6, -4, -2),
              "");
static_assert(mat2(1, 2, 3, 4) * vec2(1, 10) == vec2(31, 42) && mat3(mat2(5))[2].z == 1, "");
static_assert(vec2(ivec2(1, 2))[7] == 2 && array<int, 2>{1, 2} != array<int, 2>{1, 3}, "");

GLSL_CONST array<vec2, 3> table = {vec2(1, 2), vec2(3, 4), vec2(5, 6)};

struct Uniforms {
    float zero; /* which the compiler cannot know */
    sampler2D unbound;
};

/* A failed check leaves its line in red. */
#define EXPECT(condition) (color.x = color.x == 0 && !(condition) ? __LINE__ : color.x)
#define EXPECT_NEAR(value, wanted) EXPECT(abs((value) - (wanted)) < 2e-5f)

GLSL_FN bool edge_values(const Uniforms &uniform, vec2, vec4 &color) {
    float zero = uniform.zero, one = zero + 1, infinity = div(one, zero), nan = infinity * zero;
    int none = int(zero), lowest = none - 2147483647 - 1;
    EXPECT(glsl::isinf(infinity) && glsl::isnan(nan) && div(-one, zero) < 0);
    EXPECT(min(vec2(nan, 1), vec2(1, nan)) == vec2(1) &&
           max(vec2(nan, 1), vec2(1, nan)) == vec2(1));
    EXPECT(clamp(nan, 0.25f, one) == 0.25f && smoothstep(zero, one, nan) == 0 && sign(nan) == 0);
    EXPECT(smoothstep(zero, zero, vec3(-1, 0, 1)) == vec3(0, 0, 1));
    EXPECT(tanh(vec3(-200, zero, infinity)) == vec3(-1, 0, 1));
    EXPECT(glsl::pow(zero, 0.4545f) == 0 && glsl::isnan(glsl::pow(-one, 2 * one)));
    EXPECT(powi(vec2(-2 * one, 3), 5) == vec2(-32, 243) && powi(-2 * one, -2) == 0.25f);
    EXPECT(pow_const(vec2(-2 * one), vec2(3, 8)) == vec2(-8, 256) &&
           glsl::isnan(pow_const(-one, 9)));
    EXPECT(exact::mod(vec2(41, 5), vec2(41, 0)) == vec2(0, 5) && exact::pow(10, 3) == 1000);
    EXPECT(powi(zero, 0) == 1 && atan(zero, zero) == 0 && glsl::asin(zero) == 0);
    EXPECT(glsl::sin(zero) == 0 && glsl::cos(zero) == 1 && abs(glsl::sin(3e38f * one)) <= 1);
    EXPECT(abs(glsl::sin(-100 * one) - 0.506365641f) < 1e-4f && glsl::sin(1.57079637f * one) <= 1);
    EXPECT_NEAR(atan(zero, -one), 3.14159265f);
    EXPECT_NEAR(glsl::atan(-infinity), -1.57079633f);
    EXPECT(round(vec4(0.5f, 1.5f, -2.5f, 0.49999997f) * one) == vec4(0, 2, -2, 0));
    EXPECT(floor(vec4(-1e-30f, 8388609, -8388607.5f, 3e38f) * one) ==
           vec4(-1, 8388609, -8388608, 3e38f));
    EXPECT(to_int(nan) == 0 && to_int(infinity) == 2147483647 && to_int(-3e9f * one) == lowest);
    EXPECT(uvec3(vec3(nan, infinity, 3e9f)) == uvec3(0, ~0u, 3000000000u));
    EXPECT(ivec3(7, lowest, -7) / ivec3(none, none - 1, 2) == ivec3(-1, lowest, -3));
    EXPECT(ivec4(7, lowest, -7, 7) % ivec4(none, none - 1, 5, -3) == ivec4(-1, lowest, 4, 7));
    EXPECT(-ivec2(lowest) == ivec2(lowest) && ivec2(lowest) - 1 == ivec2(2147483647));
    EXPECT(shl(-1, none + 33) == -2 && shr(lowest, uint(none - 1)) == -1 && glsl::abs(lowest) < 0);
    EXPECT(post_decrement(lowest) < 0 && lowest == 2147483647);
    EXPECT(table[none - 5] == vec2(1, 2) && table[none + 99][none + 2] == 6);
    EXPECT(flat::texture(uniform.unbound, vec2(nan)) == vec4(0, 0, 0, 1));
    EXPECT(texelFetch(uniform.unbound, ivec2(0), 0) == vec4(0, 0, 0, 1));
    return true;
}

GLSL_FN bool by_hand(const Uniforms &uniform, vec2, vec4 &color) {
    float one = uniform.zero + 1;
    EXPECT_NEAR(sin(one) + pow(one, 2.0f) + abs(-one) + min(one, 2.0f) + max(1, 2) + floor(one),
                6.84147098f);
    vec3 v = vec3(2, 4, 6) * one;
    v /= v.x;
    v.set_zx(v.xz());
    v.g += 1;
    EXPECT(v == vec3(3, 3, 1));
    mat2 m(one, 2, 3, 4);
    m *= m;
    m[5][-1]++;
    EXPECT(m == mat2(7, 10, 16, 22));
#ifdef __CUDACC__
    float3 theirs = v;
    EXPECT(theirs.z == 1 && cross(vec3(theirs), make_float3(3, 3, 1)) == vec3(0));
#endif
    return true;
}

GLSL_FN bool derivatives(const Uniforms &, vec2 coord, vec4 &color) {
    float sum = 0, product = coord.x * coord.y;
    vec2 corner = 2.0f * floor(coord * 0.5f) + 0.5f;
    for (int i = 0; i < int(coord.x) + 2 * int(coord.y); i++)
        sum += 1.5f;
    vec3 after_loop(dFdx(sum), dFdy(sum), fwidth(sum));
    vec2 fine(dFdxFine(product), dFdyFine(product)),
        coarse(dFdxCoarse(product), dFdyCoarse(product));
    EXPECT(after_loop == vec3(1.5f, 3, 4.5f));
    EXPECT(fine == coord.yx() && coarse == corner.yx());

    /* Whole quads go different ways, and then the pixels of each quad do. */
    reconverge();
    if (int(corner.x) % 4 == 0) {
        vec2 slope = divergent::dFdy(coord * 3.0f);
        EXPECT(slope == vec2(0, 3));
    }
    float harmless = 0;
    for (int i = 0; i < (int(coord.x) + int(coord.y)) % 3; i++)
        harmless += divergent::fwidth(coord.x);
    EXPECT(harmless >= 0 && harmless <= 2);
    reconverge();
    if (coord.y > 0) {
        float slope = divergent::dFdxCoarse(product);
        EXPECT(slope == corner.y);
    }
    return true;
}

GLSL_FN bool two_outputs(const Uniforms &, vec2 coord, array<vec4, 2> &colors) {
    colors = {vec4(coord * 0.125f, -1, 0.5f), vec4(dFdx(coord), 2, 0.5f)};
    return int(coord.x) != 2;
}

#define KERNEL(render, shade)                                                                      \
    __global__ void shade##_kernel(GLSL_PARAM(Uniforms) uniform, GLSL_PARAM(target) to) {          \
        render<shade>(uniform, to);                                                                \
    }
KERNEL(render_pixels, edge_values)
KERNEL(render_pixels, by_hand)
KERNEL(render_quads, derivatives)
KERNEL(render_quads, two_outputs)

enum { WIDTH = 37, HEIGHT = 21, UNTOUCHED = 0x55 };
static int failures;

/* Returns two pictures, with the top row first. The region leaves a border of one pixel. */
template <class Pixel, class Kernel>
static std::vector<Pixel> draw(Kernel kernel, GlslFormat format, bool opaque = false) {
    std::vector<Pixel> pixels(2 * WIDTH * HEIGHT);
    size_t size = pixels.size() * sizeof(Pixel);
    void *memory = memset(static_cast<void *>(pixels.data()), UNTOUCHED, size);
#ifdef __CUDACC__
    if (cudaError_t status = cudaMalloc(&memory, size)) {
        puts(cudaGetErrorString(status));
        exit(1);
    }
    cudaMemset(memory, UNTOUCHED, size);
#endif
    target to = target::picture(memory, WIDTH, HEIGHT, format);
    to.x = to.y = 1;
    to.width -= 2;
    to.height -= 2;
    to.output_stride = size / 2;
    to.opaque = opaque;
#ifdef __CUDACC__
    failures += launch(kernel, Uniforms{}, to) != cudaSuccess;
    failures += cudaMemcpy(pixels.data(), memory, size, cudaMemcpyDeviceToHost) != cudaSuccess;
    cudaFree(memory);
#else
    kernel(Uniforms{}, to);
#endif
    return pixels;
}

template <class Pixel>
static Pixel at(const std::vector<Pixel> &all, int x, int y, int output = 0) {
    return all[(output * HEIGHT + HEIGHT - 1 - y) * WIDTH + x];
}

static void report(int line) {
    if (line)
        printf("kernels.cu:%d: failed\n", line);
    failures += line != 0;
}

template <class Kernel> static void run_checks(Kernel kernel) {
    std::vector<vec4> pixels = draw<vec4>(kernel, GLSL_RGBA32F);
    int line = 0;
    for (int y = 1; y < HEIGHT - 1; y++)
        for (int x = 1; x < WIDTH - 1; x++)
            line = std::max(line, to_int(at(pixels, x, y).x));
    report(line);
}

#define REQUIRE(condition) report((condition) ? 0 : __LINE__)

static void check_stores() {
    const uint untouched = UNTOUCHED * 0x01010101u;
    std::vector<uint> bytes = draw<uint>(two_outputs_kernel, GLSL_RGBA8);
    REQUIRE(at(bytes, 1, 3) == 0x80007030 && at(bytes, 35, 19, 1) == 0x80ff00ff);
    REQUIRE(at(bytes, 2, 3) == untouched && at(bytes, 2, 3, 1) == untouched);
    REQUIRE(at(bytes, 0, 3) == untouched && at(bytes, 36, 3) == untouched);
    REQUIRE(at(bytes, 3, 0) == untouched && at(bytes, 3, 20) == untouched);
    REQUIRE(at(draw<uvec2>(two_outputs_kernel, GLSL_RGBA16F, true), 1, 3) ==
            uvec2(0x37003200, 0x3c00bc00));
    REQUIRE(at(draw<vec4>(two_outputs_kernel, GLSL_RGBA32F), 3, 1, 1) == vec4(1, 0, 2, 0.5f));
}

/* Calls of texture functions from host code read levels in host memory. */
static void check_cube_without_direction() {
    static const vec4 faces[6] = {vec4(0), vec4(1), vec4(2), vec4(3), vec4(4), vec4(5)};
    static const void *levels[] = {faces};
    samplerCube cube = {
        {(unsigned long long)levels, 1, 1, 1, 1, GLSL_RGBA32F, GLSL_LINEAR, 0, 0, 0}};
    REQUIRE(textureLod(cube, vec3(0), 0) == vec4(4) && textureLod(cube, -vec3(0), 0) == vec4(5));
}

/* At most one float away from the true value, and that value itself if a float can hold it. */
static bool is_exact(float got, double wanted) {
    float nearest = float(wanted);
    return got == nearest || (got != got && wanted != wanted) ||
           (nearest != wanted && std::nextafter(got, nearest) == nearest);
}

static void check_exact_forms() {
    std::vector<float> values = {0, 1e-30f, 3e38f, 1000, 0.5f, 0.125f};
    for (int i = 1; i < 50; i++)
        values.insert(values.end(), {float(i), -float(i), i / 47.0f, i * -0.173f});
    for (float x : values) {
        double d = x;
        REQUIRE(x > 1e6f ||
                (is_exact(exact::sin(x), ::sin(d)) && is_exact(exact::cos(x), ::cos(d))));
        REQUIRE(is_exact(exact::asin(x), ::asin(d)) && is_exact(exact::acos(x), ::acos(d)));
        REQUIRE(is_exact(exact::exp(x), ::exp(d)) && is_exact(exact::exp2(x), ::exp2(d)));
        REQUIRE(is_exact(exact::log(x), ::log(d)) && is_exact(exact::log2(x), ::log2(d)));
        for (float y : values) {
            REQUIRE(is_exact(exact::pow(x, y), ::pow(d, double(y))));
            REQUIRE(is_exact(exact::atan(x, y), ::atan2(d, double(y))));
        }
    }
}

int main() {
    check_exact_forms();
    check_cube_without_direction();
    run_checks(edge_values_kernel);
    run_checks(by_hand_kernel);
    run_checks(derivatives_kernel);
    check_stores();

    /* Host code may call the same functions, and outside a quad nothing changes. */
    vec4 color{};
    edge_values(Uniforms{}, vec2(0), color);
    report(to_int(color.x));
    REQUIRE(dFdx(table[1]) == vec2(0));
    return failures != 0;
}

/* Shading a picture. */

namespace detail {
#ifdef __CUDA_ARCH__
/* A level of 255 in the low byte. The sum rounds the rounded product, as GL drivers do, and spares
 * the special-function unit a conversion. */
#define GLSL_TO_BYTE(x)                                                                            \
    asm("{.reg .f32 f; cvt.sat.f32.f32 f, %0; mul.rn.f32 f, f, 0f437F0000;"                        \
        "add.rn.f32 f, f, 0f4B000000; mov.b32 %0, f;}"                                             \
        : "+f"(x))

#ifdef GLSL_BATCHED
GLSL_INLINE void store_apart(const GlslTarget &to, char *row, int x, vec4 c) {
    const GlslBatch &batch = batch_of(to);
    float values[] = {c.x, c.y, c.z, to.opaque ? 1 : c.w};
    char *at = row + x * batch.pixel_stride;
#pragma unroll
    for (int i = 0; i < 4 && i < batch.components; i++, at += batch.component_stride) {
        if (to.format == GLSL_RGBA8) {
            GLSL_TO_BYTE(values[i]);
            *at = char(__float_as_uint(values[i]));
        } else if (to.format == GLSL_RGBA16F) {
            asm("cvt.rn.f16.f32 %0, %1;" : "=h"(*reinterpret_cast<short *>(at)) : "f"(values[i]));
        } else {
            *reinterpret_cast<float *>(at) = values[i];
        }
    }
}
#endif

/* This is assembly, and not the header's packing functions, because each function that a kernel
 * calls adds to the time of every compilation. */
GLSL_INLINE void store(const GlslTarget &to, int x, int y, const vec4 &c, int output = 0) {
    char *row = static_cast<char *>(to.pixels) + y * to.pitch + output * to.output_stride;
#ifdef GLSL_BATCHED
    if (batch_of(to).components)
        return store_apart(to, row, x, c);
#endif
    float r = c.x, g = c.y, b = c.z, a = to.opaque ? 1 : c.w;
    uint low, high;
    if (to.format == GLSL_RGBA8) {
#if __CUDA_ARCH__ >= 860 /* where these six become two instructions */
        asm("{.reg .s32 r, g, b, a; cvt.rni.s32.f32 r, %1; cvt.rni.s32.f32 g, %2;"
            "cvt.rni.s32.f32 b, %3; cvt.rni.s32.f32 a, %4; cvt.pack.sat.u8.s32.b32 b, a, b, 0;"
            "cvt.pack.sat.u8.s32.b32 %0, g, r, b;}"
            : "=r"(low)
            : "f"(r * 255), "f"(g * 255), "f"(b * 255), "f"(a * 255));
#else
        GLSL_TO_BYTE(r);
        GLSL_TO_BYTE(g);
        GLSL_TO_BYTE(b);
        GLSL_TO_BYTE(a);
        asm("{.reg .b32 l, h; prmt.b32 l, %1, %2, 0x40; prmt.b32 h, %3, %4, 0x40;"
            "prmt.b32 %0, l, h, 0x5410;}"
            : "=r"(low)
            : "f"(r), "f"(g), "f"(b), "f"(a));
#endif
        if (to.pixels)
            reinterpret_cast<uint *>(row)[x] = low;
        else
            asm("sust.b.2d.b32.zero [%0, {%1, %2}], {%3};" ::"l"(to.surface), "r"(4 * x), "r"(y),
                "r"(low));
    } else if (to.format == GLSL_RGBA16F) {
        asm("{.reg .b16 r, g, b, a; cvt.rn.f16.f32 r, %2; cvt.rn.f16.f32 g, %3;"
            "cvt.rn.f16.f32 b, %4; cvt.rn.f16.f32 a, %5; mov.b32 %0, {r, g}; mov.b32 %1, {b, a};}"
            : "=r"(low), "=r"(high)
            : "f"(r), "f"(g), "f"(b), "f"(a));
        if (to.pixels)
            reinterpret_cast<uint2 *>(row)[x] = {low, high};
        else
            asm("sust.b.2d.v2.b32.zero [%0, {%1, %2}], {%3, %4};" ::"l"(to.surface), "r"(8 * x),
                "r"(y), "r"(low), "r"(high));
    } else if (to.pixels) {
        reinterpret_cast<float4 *>(row)[x] = {r, g, b, a};
    } else {
        asm("sust.b.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};" ::"l"(to.surface),
            "r"(16 * x), "r"(y), "f"(r), "f"(g), "f"(b), "f"(a));
    }
}
#else
GLSL_INLINE void store(const GlslTarget &to, int x, int y, vec4 c, int output = 0) {
    char *row = static_cast<char *>(to.pixels) + y * to.pitch + output * to.output_stride;
    c.w = to.opaque ? 1 : c.w;
    if (to.format == GLSL_RGBA8) {
        uint bytes = packUnorm4x8(c);
        __builtin_memcpy(row + 4ll * x, &bytes, sizeof bytes);
    } else if (to.format == GLSL_RGBA16F) {
        uint halves[] = {packHalf2x16({c.x, c.y}), packHalf2x16({c.z, c.w})};
        __builtin_memcpy(row + 8ll * x, halves, sizeof halves);
    } else {
        __builtin_memcpy(row + 16ll * x, &c, sizeof c);
    }
}
#endif

template <template <class, int> class Array, int count>
GLSL_INLINE void store(const GlslTarget &to, int x, int y, const Array<vec4, count> &colors) {
    for (int i = 0; i < count; i++)
        if (i == 0 || (to.output_stride && to.pixels))
            store(to, x, y, colors.elements[i], i);
}

GLSL_INLINE bool in_region(const GlslTarget &to, int x, int y) {
    return uint(x - to.x) < uint(to.width) && uint(y - to.y) < uint(to.height);
}

template <class Uniforms, class Output>
GLSL_FN Output blank_output(bool (*)(const Uniforms &, vec2, Output &)) {
    return {};
}

template <class Uniforms, class Tables, class Output>
GLSL_FN Output blank_output(bool (*)(const Uniforms &, const Tables &, bool, vec2, Output &)) {
    return {};
}

/* A helper may lie outside the region; it only serves its quad. */
template <auto shade, bool may_help, class Uniforms, class... Tables>
GLSL_INLINE void shade_pixel(const Uniforms &uniform, const GlslTarget &to, int x, int y,
                             const Tables &...tables) {
    decltype(blank_output(shade)) output = {};
    if (shade(uniform, tables..., {float(x) + 0.5f, float(y) + 0.5f}, output) &&
        (!may_help || in_region(to, x, y)))
        store(to, x, y, output);
}

#ifdef __CUDACC__
/* With several rows a thread, each block steps down the region by the height of the grid. */
template <auto shade, int rows, bool quads, class Uniforms, class... Tables>
GLSL_BODY void shade_thread(const Uniforms &__restrict__ uniform, const GlslTarget &to,
                            const Tables &...tables) {
    int x = (to.x & ~int(quads)) + (blockIdx.x * blockDim.z + threadIdx.z) * GLSL_WARP_WIDTH +
            threadIdx.x;
    int y = (to.y & ~int(quads)) + blockIdx.y * blockDim.y + threadIdx.y;
    /* A quad's threads all stay for as long as their block has rows. */
    int end = to.y + to.height + (quads ? threadIdx.y : 0);
    if (!quads && (x >= to.x + to.width || y >= end))
        return;
#pragma unroll 1
    do {
        shade_pixel<shade, quads>(uniform, to, x, y, tables...);
        y += gridDim.y * blockDim.y;
    } while (rows > 1 && y < end);
}
#endif
} // namespace detail

/* Where the pixels of a warp meet again after a loop with several exits. It takes no instruction,
 * but keeps the compiler from sending each exit on by itself. */
GLSL_INLINE void rejoin() {
#ifdef __CUDA_ARCH__
    asm volatile("");
#endif
}

/* Likewise after a call that returns from inside a loop. */
template <class T> GLSL_INLINE T rejoined(T result) {
    rejoin();
    return result;
}

/* A kernel's body: calls `bool shade(uniform, tables..., coord, color)` for each pixel of the
 * target's region, and stores the colour unless it returns false. With `rows` above 1, the grid may
 * be shorter than the region. */
template <auto shade, int rows = 1, class Uniforms, class... Tables>
GLSL_BODY void render_pixels(const Uniforms &uniform, const GlslTarget &to,
                             const Tables &...tables) {
#ifdef __CUDACC__
    detail::shade_thread<shade, rows, false>(detail::own_uniforms(uniform, to),
                                             detail::own_target(to),
                                             detail::own_tables(tables, to)...);
#else
    for (int y = to.y; y < to.y + to.height; y++)
        for (int x = to.x; x < to.x + to.width; x++)
            detail::shade_pixel<shade, false>(uniform, to, x, y, tables...);
#endif
}

#ifndef __CUDACC__
namespace detail {
/* Linux's calls, without <sys/mman.h>, whose macros could take a shader's names. */
extern "C" void *glsl_mmap(void *, unsigned long, int, int, int, long) __asm__("mmap");
extern "C" int glsl_mprotect(void *, unsigned long, int) __asm__("mprotect");
extern "C" int glsl_munmap(void *, unsigned long) __asm__("munmap");

constexpr unsigned long lane_stacks_size = 1ul * GLSL_LANE_STACK_COUNT * GLSL_LANE_STACK_SIZE;

inline char *map_lane_stacks() {
    constexpr int read_and_write = 3, private_and_anonymous = 0x22, guard_size = 1 << 16;
    void *memory =
        glsl_mmap(nullptr, lane_stacks_size, read_and_write, private_and_anonymous, -1, 0);
    if (memory == reinterpret_cast<void *>(-1))
        __builtin_abort();
    char *stacks = static_cast<char *>(memory);
    for (int i = 0; i < GLSL_LANE_STACK_COUNT; i++)
        glsl_mprotect(stacks + i * GLSL_LANE_STACK_SIZE, guard_size, 0);
    return stacks;
}

inline void start_lane() {
    host_quad &quad = *running_quad;
    quad.run(quad.job, quad.lane);
    meet(quad, AT_REGION_END);
}

/* Runs all four lanes, the first on this stack. */
inline void run_lanes(void (*run)(const void *, uint), const void *job, void *lent_stacks) {
    char *stacks = lent_stacks ? static_cast<char *>(lent_stacks) : map_lane_stacks();
    host_quad quad = {{}, {}, {}, {}, 0, 15, 0, run, job};
    for (int i = 1; i < 4; i++) {
        /* Staggered, so that the lanes' frames do not compete for the same cache sets. */
        char *top = stacks + i * GLSL_LANE_STACK_SIZE - i * 1024;
        void **saved = reinterpret_cast<void **>(top) - GLSL_SAVED_WORDS;
        saved[GLSL_RESUME_WORD] = reinterpret_cast<void *>(start_lane);
        quad.stack[i] = saved;
    }
    running_quad = &quad;
    run(job, 0);
    running_quad = nullptr;
    if (!lent_stacks)
        glsl_munmap(stacks, lane_stacks_size);
}
} // namespace detail
#endif

/* As render_pixels, for a shader that takes derivatives. */
template <auto shade, int rows = 1, class Uniforms, class... Tables>
GLSL_BODY void render_quads(const Uniforms &uniform, const GlslTarget &to,
                            const Tables &...tables) {
#ifdef __CUDACC__
    detail::shade_thread<shade, rows, true>(detail::own_uniforms(uniform, to),
                                            detail::own_target(to),
                                            detail::own_tables(tables, to)...);
#else
    auto shade_lane = [&](uint lane) {
        for (int y = to.y & ~1; y < to.y + to.height; y += 2)
            for (int x = to.x & ~1; x < to.x + to.width; x += 2) {
                detail::shade_pixel<shade, true>(uniform, to, x + int(lane & 1), y + int(lane >> 1),
                                                 tables...);
                detail::meet(*detail::running_quad, detail::AT_QUAD_END);
            }
    };
    auto run = [](const void *job, uint lane) {
        (*static_cast<const decltype(shade_lane) *>(job))(lane);
    };
    detail::run_lanes(run, &shade_lane, to.lane_stacks);
#endif
}

#ifdef GLSL_HAS_LAUNCH
namespace detail {
template <class Kernel>
cudaError_t launch_kernel(Kernel kernel, GlslLaunchShape shape, void **arguments,
                          cudaStream_t stream) {
    return cudaLaunchKernel(
        reinterpret_cast<const void *>(kernel), dim3(shape.grid[0], shape.grid[1], shape.grid[2]),
        dim3(shape.block[0], shape.block[1], shape.block[2]), arguments, 0, stream);
}
} // namespace detail

/* Starts a shader's kernel over the target's region. */
template <class Uniforms>
cudaError_t launch(void (*kernel)(Uniforms, target), const Uniforms &uniform, const target &to,
                   cudaStream_t stream = nullptr, unsigned rows = 1) {
    if (to.width <= 0 || to.height <= 0)
        return cudaSuccess;
    GlslLaunchShape shape = glsl_launch_shape(&to, GLSL_TILE, GLSL_TILE, rows);
    void *arguments[] = {const_cast<Uniforms *>(&uniform), const_cast<target *>(&to)};
    return detail::launch_kernel(kernel, shape, arguments, stream);
}

/* Makes any type of sampler from a texture object over a CUDA array or mipmapped array. Gives
 * cudaErrorInvalidValue unless its coordinates are normalised, and its texels read as floats or are
 * 32 bits wide. */
inline cudaError_t make_sampler(GlslSampler *sampler, cudaTextureObject_t texture) {
    cudaResourceDesc resource = {};
    cudaTextureDesc reading = {};
    cudaChannelFormatDesc texel = {};
    cudaExtent size = {};
    unsigned flags = 0;
    cudaError_t status = cudaGetTextureObjectResourceDesc(&resource, texture);
    bool mipmapped = resource.resType == cudaResourceTypeMipmappedArray;
    cudaArray_t base = resource.res.array.array;
    if (!status && mipmapped)
        status = cudaGetMipmappedArrayLevel(&base, resource.res.mipmap.mipmap, 0);
    if (!status && !mipmapped && resource.resType != cudaResourceTypeArray)
        status = cudaErrorInvalidValue;
    if (status || (status = cudaGetTextureObjectTextureDesc(&reading, texture)) ||
        (status = cudaArrayGetInfo(&texel, &size, &flags, base)))
        return status;
    if (!reading.normalizedCoords || (texel.f != cudaChannelFormatKindFloat && texel.x != 32 &&
                                      reading.readMode != cudaReadModeNormalizedFloat))
        return cudaErrorInvalidValue;

    *sampler = {};
    sampler->texture = texture;
    sampler->width = int(size.width);
    sampler->height = size.height ? int(size.height) : 1;
    sampler->depth = size.depth ? int(size.depth) / (flags & cudaArrayCubemap ? 6 : 1) : 1;
    size_t longest =
        size.width | size.height | (flags & (cudaArrayLayered | cudaArrayCubemap) ? 0 : size.depth);
    sampler->levels = 1;
    while (mipmapped && sampler->levels <= reading.maxMipmapLevelClamp && (longest >>= 1))
        sampler->levels++;
    sampler->format = texel.x == 32 ? GLSL_RGBA32F : texel.x == 16 ? GLSL_RGBA16F : GLSL_RGBA8;
    sampler->filter = reading.filterMode == cudaFilterModeLinear ? GLSL_LINEAR : GLSL_NEAREST;
    sampler->level_filter =
        reading.mipmapFilterMode == cudaFilterModeLinear ? GLSL_LINEAR : GLSL_NEAREST;
    sampler->wrap = reading.addressMode[0] == cudaAddressModeWrap     ? GLSL_REPEAT
                    : reading.addressMode[0] == cudaAddressModeMirror ? GLSL_MIRROR
                                                                      : GLSL_CLAMP;
    return cudaSuccess;
}
#endif

/* For optimised code alone: single operations, and tables. */

namespace detail {
/* A division in two steps. Only a quotient may take a divisor. */

GLSL_INLINE float divisor(float b) {
    return GLSL_FAST_OR_EXACT(fast_reciprocal(b), b);
}
GLSL_INLINE float quotient(float a, float by) {
    return GLSL_FAST_OR_EXACT(a * by, a / by);
}

GLSL_INLINE float exact_sqrt(float x) {
    return GLSL_C(sqrtf)(x);
}

/* fract(x), given its floor. */

GLSL_INLINE float fraction(float x, float whole) {
    return GLSL_DEVICE_OR_HOST(__fsub_rn(x, whole), x - whole);
}
GLSL_INLINE double fraction(double x, double whole) {
    return x - whole;
}

/* floor(x) / 2^22. Rounding down into the denormals drops the fraction, and is exact from 2^23 on.
 * As assembly, it is safe from -ftz. */
GLSL_INLINE float scaled_floor(float x) {
#ifdef __CUDA_ARCH__
    asm("{mul.rm.f32 %0, %0, 0f00000001; mul.rn.f32 %0, %0, 0f7F000000;}" : "+f"(x));
    return x;
#else
    return __builtin_floorf(x) * 0x1p-22f;
#endif
}

/* floor and fraction with the same results, on the FMA pipe. */

GLSL_INLINE float floor_fma(float x) {
    return GLSL_DEVICE_OR_HOST(scaled_floor(x) * 0x1p22f, __builtin_floorf(x));
}
GLSL_INLINE float fraction_fma(float x, [[maybe_unused]] float whole) {
    return GLSL_DEVICE_OR_HOST(__fmaf_rn(scaled_floor(x), -0x1p22f, x), x - whole);
}

template <class T, class Uniforms>
GLSL_INLINE const T &uniform_at(const Uniforms &uniform, int offset) {
    return *reinterpret_cast<const T *>(reinterpret_cast<const char *>(&uniform) + offset);
}

/* How many whole steps a key lies past the first of its axis; very far if it lies before, or is
 * NaN. */

template <class T> GLSL_INLINE uint integer_place(T key, T first) {
    return uint(key) - uint(first);
}
GLSL_INLINE uint float_place(float key, int first) {
#ifdef __CUDA_ARCH__
    /* The bits of a denormal are its whole number of steps. */
    uint place = first > 0 ? 0x80000000u | uint(first) : uint(-first);
    asm("fma.rz.f32 %0, %1, 0f00000001, %0;" : "+r"(place) : "f"(key));
    return place;
#else
    float place = key - float(first);
    return place >= 0 && place < 0x1p23f ? uint(int(place)) : ~0u;
#endif
}

/* For a key that may have a fraction. */
GLSL_INLINE float whole_or_nan(float key) {
    return GLSL_C(floorf)(key) == key ? key : GLSL_NAN;
}

/* The same for a table whose entry for -0 would differ from that for 0. */
GLSL_INLINE uint signed_place(float key, int first) {
    return floatBitsToUint(key) == 0x80000000u ? ~0u : float_place(key, first);
}

/* Of one entry. Those that are no floats hold their bits. */
template <int count> struct fields { float at[count]; };

template <int first, int count, int all>
GLSL_INLINE fields<count> some_fields(const fields<all> &from) {
    fields<count> part;
    for (int i = 0; i < count; i++)
        part.at[i] = from.at[first + i];
    return part;
}

/* An entry is `bytes` after the one before, and each four of its fields `step` after the four
 * before. They are aligned, and padded, for the widest load. */
template <int count>
GLSL_INLINE fields<count> read_fields(const void *tables, uint start, uint entry, uint bytes,
                                      uint step) {
    const float *from = reinterpret_cast<const float *>(static_cast<const char *>(tables) +
                                                        (unsigned long long)entry * bytes + start);
#ifdef __CUDA_ARCH__
    fields<count + 3> read;
#pragma unroll
    for (int i = 0; i < count; i += 4, from += step / 4) {
        float *to = read.at + i;
        if (count - i == 1)
            asm("ld.global.nc.f32 %0, [%1];" : "=f"(to[0]) : "l"(from));
        else if (count - i == 2)
            asm("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(to[0]), "=f"(to[1]) : "l"(from));
        else
            asm("ld.global.nc.v4.f32 {%0, %1, %2, %3}, [%4];"
                : "=f"(to[0]), "=f"(to[1]), "=f"(to[2]), "=f"(to[3])
                : "l"(from));
    }
    return some_fields<0, count>(read);
#else
    fields<count> read;
    for (int i = 0; i < count; i++)
        read.at[i] = from[i / 4 * (step / 4) + i % 4];
    return read;
#endif
}

template <int count>
GLSL_INLINE void write_fields(void *tables, uint start, uint step, const fields<count> &entry) {
    void *to = __builtin_assume_aligned(static_cast<char *>(tables) + start, count > 2 ? 16 : 4);
    for (int i = 0; i < count; i++)
        static_cast<float *>(to)[i / 4 * (step / 4) + i % 4] = entry.at[i];
}

/* For the pixels that a GPU shades together. The others may be called only if the first is true. */

GLSL_INLINE bool is_whole_warp() {
    return GLSL_DEVICE_OR_HOST(__activemask() == ~0u, false);
}
GLSL_INLINE float warp_min(float x) {
#ifdef __CUDA_ARCH__
#pragma unroll
    for (int step = 16; step; step /= 2)
        x = fminf(x, __shfl_xor_sync(~0u, x, step));
#endif
    return x;
}
GLSL_INLINE float warp_max(float x) {
    return -warp_min(-x);
}
GLSL_INLINE int first_lane() {
    int lane = 0;
#ifdef __CUDA_ARCH__
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
#endif
    return lane;
}
GLSL_INLINE int next_lane([[maybe_unused]] int lane) {
    return GLSL_DEVICE_OR_HOST(32, lane + 1);
}
GLSL_INLINE int ballot(int own) {
    return GLSL_DEVICE_OR_HOST(int(__ballot_sync(~0u, own)), own);
}

/* A kernel's body: calls `fill(uniform, tables, entry)` for each thread. On the host, the target's
 * region stands for the threads, with a row for each block. */
template <auto fill, class Uniforms>
GLSL_BODY void fill_entries(const Uniforms &uniform, const GlslTarget &to,
                            const GlslTables &tables) {
#ifdef __CUDACC__
    fill(own_uniforms(uniform, to), own_tables(tables, to),
         blockIdx.x * GLSL_FILL_BLOCK + threadIdx.x);
#else
    for (int y = to.y; y < to.y + to.height; y++)
        for (int x = to.x; x < to.x + to.width; x++)
            fill(uniform, tables, uint(y * GLSL_FILL_BLOCK + x));
#endif
}
} // namespace detail

#define GLSL_OUT_OF_LINE GLSL_FN __attribute__((noinline))

/* Only the host may do without its lasting tables. */
#define GLSL_FILLED(tables) GLSL_DEVICE_OR_HOST(true, (tables) != nullptr)

/* A batch of small pictures does without a frame's tables. */
#ifdef GLSL_BATCHED
#define GLSL_PREPARED(tables) ((tables) != nullptr)
#else
#define GLSL_PREPARED(tables) true
#endif

#ifdef GLSL_HAS_LAUNCH
namespace detail {
/* The runtime has no name for a context, and resetting a device makes a new one with no memory. */
inline cudaError_t current_context(unsigned long long &id) {
    static void *const get_id = [] {
        void *function = nullptr;
#if CUDART_VERSION >= 12050
        cudaGetDriverEntryPointByVersion("cuCtxGetId", &function, 12000, cudaEnableDefault,
                                         nullptr);
#else
        cudaGetDriverEntryPoint("cuCtxGetId", &function, cudaEnableDefault, nullptr);
#endif
        return function;
    }();
    auto get = reinterpret_cast<int (*)(void *, unsigned long long *)>(get_id);
    if (get && !get(nullptr, &id))
        return cudaSuccess;
    int device = 0;
    cudaError_t status = cudaGetDevice(&device);
    if (status || (status = cudaSetDevice(device)))
        return status;
    return get ? cudaError_t(get(nullptr, &id)) : cudaErrorInsufficientDriver;
}
} // namespace detail

/* Starts a kernel after those that fill its tables. Each launch has its frame's tables to itself,
 * in the order of its stream. The lasting ones are filled by the first launch on each device, and
 * kept. */
template <class Uniforms> struct table_launcher {
    using kernel = void (*)(Uniforms, target, GlslTables);
    struct filler {
        kernel fill;
        size_t bytes;
        unsigned entries;
    };
    struct device {
        unsigned long long context;
        cudaMemPool_t pool;
        void *lasting;
        device *next;
    };
    kernel shade;
    filler frame, lasting;
    device *devices = nullptr;

    static cudaError_t fill(filler with, void **arguments, cudaStream_t stream) {
        return detail::launch_kernel(with.fill, glsl_fill_shape(with.entries), arguments, stream);
    }

    /* It waits on a stream of its own, since the caller's may be captured into a graph. */
    cudaError_t fill_lasting(device &on) const {
        cudaStream_t stream = nullptr;
        cudaError_t status = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        if (status)
            return status;
        if (!(status = cudaMalloc(&on.lasting, lasting.bytes))) {
            Uniforms uniform;
            target none = {};
            GlslTables tables = {nullptr, on.lasting};
            void *arguments[] = {&uniform, &none, &tables};
            status = fill(lasting, arguments, stream);
            status = status ? status : cudaStreamSynchronize(stream);
        }
        cudaStreamDestroy(stream);
        return status;
    }

    /* The default pool would give its memory back whenever the caller waits. */
    static cudaError_t make_pool(device &on) {
        cudaMemPoolProps properties = {};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        cudaGetDevice(&properties.location.id);
        unsigned long long keep_all = ~0ull;
        cudaError_t status = cudaMemPoolCreate(&on.pool, &properties);
        return status
                   ? status
                   : cudaMemPoolSetAttribute(on.pool, cudaMemPoolAttrReleaseThreshold, &keep_all);
    }

    /* Two threads that come first at once each set the device up, which is harmless. */
    cudaError_t find_device(device &found) {
        cudaError_t status = detail::current_context(found.context);
        for (device *each = __atomic_load_n(&devices, __ATOMIC_ACQUIRE); each; each = each->next)
            if (each->context == found.context)
                return found = *each, status;
        cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
        cudaThreadExchangeStreamCaptureMode(&mode);
        status = status || !frame.fill ? status : make_pool(found);
        status = status || !lasting.fill ? status : fill_lasting(found);
        cudaThreadExchangeStreamCaptureMode(&mode);
        for (device *added = status ? nullptr : new device(found);
             added && !__atomic_compare_exchange_n(&devices, &added->next, added, false,
                                                   __ATOMIC_RELEASE, __ATOMIC_RELAXED);)
            continue;
        return status;
    }

    cudaError_t launch(const Uniforms &uniform, const target &to, cudaStream_t stream,
                       unsigned rows = 1) {
        device on = {};
        cudaError_t status = cudaSuccess;
        if (to.width <= 0 || to.height <= 0 || (status = find_device(on)))
            return status;
        GlslTables tables = {nullptr, on.lasting};
        void *arguments[] = {const_cast<Uniforms *>(&uniform), const_cast<target *>(&to), &tables};
        if (frame.fill &&
            !(status = cudaMallocFromPoolAsync(&tables.frame, frame.bytes, on.pool, stream)))
            status = fill(frame, arguments, stream);
        if (!status)
            status = detail::launch_kernel(
                shade, glsl_launch_shape(&to, GLSL_TILE, GLSL_TILE, rows), arguments, stream);
        cudaError_t freed = tables.frame ? cudaFreeAsync(tables.frame, stream) : cudaSuccess;
        return status ? status : freed;
    }
};
#endif

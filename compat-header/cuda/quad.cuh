/* Quads: 2 x 2 pixels that run together, so that each can read the others' values. */

namespace detail {
enum { ALONG_X = 1, ALONG_Y = 2, ALONG_BOTH = 3, FINE = 0, COARSE = 4, DIVERGENT = 8 };

/* Up to four values' changes from one pixel to the next. */
struct slopes {
    float x[4], y[4];
};

/* Tells one call in divergent control flow from another. Only the host needs to. */
struct site {
    int line;
};

#ifdef __CUDACC__
#define GLSL_HERE                                                                                  \
    { 0 }
#else
#define GLSL_HERE                                                                                  \
    { __builtin_LINE() }
#endif

#ifdef __CUDA_ARCH__
/* The change of a value towards the lane `step` away; 0 if divergence has taken that lane. */
template <int how> GLSL_INLINE float lane_slope(float value, uint step, uint present) {
    uint lane = (threadIdx.y & 3) * GLSL_WARP_WIDTH + threadIdx.x;
    uint corner = lane & ~uint(1 | GLSL_WARP_WIDTH), quad = (3u | 3u << GLSL_WARP_WIDTH) << corner;
    if constexpr ((how & COARSE) != 0) {
        uint from = !(how & DIVERGENT) || (present & quad) == quad ? corner : lane & ~step;
        float slope = __shfl_sync(present, value, from | step) - __shfl_sync(present, value, from);
        return !(how & DIVERGENT) || (present >> (lane ^ step) & 1) ? slope : 0;
    } else {
        float other = __shfl_xor_sync(present, value, step);
        float slope = lane & step ? value - other : other - value;
        return !(how & DIVERGENT) || (present >> (lane ^ step) & 1) ? slope : 0;
    }
}
#endif

#ifndef __CUDACC__
/* glsl_switch_lane(save, resume) stores the stack pointer in *save, and continues where the stack
 * `resume` left off. A new stack holds GLSL_SAVED_WORDS, of which one is where to start. */
#if defined(__x86_64__)
#define GLSL_SWITCH_CODE                                                                           \
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"                           \
    "mov %rsp, (%rdi); mov %rsi, %rsp\n"                                                           \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret\n"
#define GLSL_SAVED_WORDS 8
#define GLSL_RESUME_WORD 6
#elif defined(__aarch64__)
#define GLSL_SWITCH_CODE                                                                           \
    "stp x29, x30, [sp, -160]!; stp x19, x20, [sp, 16]; stp x21, x22, [sp, 32]\n"                  \
    "stp x23, x24, [sp, 48]; stp x25, x26, [sp, 64]; stp x27, x28, [sp, 80]\n"                     \
    "stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]\n"                     \
    "stp d14, d15, [sp, 144]; mov x2, sp; str x2, [x0]; mov sp, x1\n"                              \
    "ldp x19, x20, [sp, 16]; ldp x21, x22, [sp, 32]; ldp x23, x24, [sp, 48]\n"                     \
    "ldp x25, x26, [sp, 64]; ldp x27, x28, [sp, 80]; ldp d8, d9, [sp, 96]\n"                       \
    "ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"                  \
    "ldp x29, x30, [sp], 160; ret\n"
#define GLSL_SAVED_WORDS 20
#define GLSL_RESUME_WORD 1
#else
#error "derivatives on the host need x86-64 or aarch64"
#endif

/* On the host, the four lanes take turns, each on a stack of its own. */
extern "C" __attribute__((visibility("hidden"))) void glsl_switch_lane(void **save, void *resume);
__asm__(".pushsection .text\n.weak glsl_switch_lane\n.hidden glsl_switch_lane\n.balign 16\n"
        "glsl_switch_lane:\n" GLSL_SWITCH_CODE ".popsection\n");

/* Lanes wait at the line of a divergent call, or at one of these. The lowest goes on first. */
enum { AT_UNIFORM_CALL = 0x7ffffffd, AT_QUAD_END, AT_REGION_END };

struct host_quad {
    void *stack[4];
    int waits_at[4];
    float offered[4][4], shared[4][4];
    uint lane;  /* the one that is running */
    uint ready; /* a bit for each lane that may run */
    uint met;   /* a bit for each lane whose values are in `shared` */
    void (*run)(const void *job, uint lane);
    const void *job;
};

inline thread_local host_quad *running_quad;

/* Runs the other lanes until each waits too, and returns when it is this one's turn again. */
__attribute__((noinline)) inline void meet(host_quad &quad, int place) {
    uint lane = quad.lane;
    quad.waits_at[lane] = place;
    quad.ready &= ~(1u << lane);
    if (!quad.ready) {
        const int *at = quad.waits_at;
        int first = min(min(at[0], at[1]), min(at[2], at[3]));
        for (uint i = 0; i < 4; i++)
            quad.ready |= uint(at[i] == first) << i;
        quad.met = quad.ready;
        __builtin_memcpy(quad.shared, quad.offered, sizeof quad.shared);
        if (quad.ready >> lane & 1)
            return;
    }
    quad.lane = uint(__builtin_ctz(quad.ready));
    glsl_switch_lane(&quad.stack[lane], quad.stack[quad.lane]);
}

/* The change of a value towards the lane `step` away; 0 if divergence has taken that lane. */
GLSL_INLINE float met_slope(const host_quad &quad, int index, uint step, bool coarse) {
    uint from = coarse && quad.met == 15 ? 0 : quad.lane & ~step;
    float slope = quad.shared[from | step][index] - quad.shared[from][index];
    return quad.met >> (quad.lane ^ step) & 1 ? slope : 0;
}
#endif

/* The slopes of the first `count` values. Outside a quad they are 0. */
template <int count, int how>
GLSL_INLINE slopes quad_slopes([[maybe_unused]] const float (&values)[4],
                               [[maybe_unused]] site call = {}) {
    slopes result = {};
#if defined(__CUDA_ARCH__)
    uint present = how & DIVERGENT ? __activemask() : ~0u;
    for (int i = 0; i < count; i++) {
        if (how & ALONG_X)
            result.x[i] = lane_slope<how>(values[i], 1, present);
        if (how & ALONG_Y)
            result.y[i] = lane_slope<how>(values[i], GLSL_WARP_WIDTH, present);
    }
#elif !defined(__CUDACC__)
    if (host_quad *quad = running_quad) {
        __builtin_memcpy(quad->offered[quad->lane], values, sizeof values);
        meet(*quad, how & DIVERGENT ? call.line : int(AT_UNIFORM_CALL));
        for (int i = 0; i < count; i++) {
            result.x[i] = met_slope(*quad, i, 1, how & COARSE);
            result.y[i] = met_slope(*quad, i, 2, how & COARSE);
        }
    }
#endif
    return result;
}
} // namespace detail

/* Waits for the lanes that divergence has left behind. Every pixel of the launch must call it. */
GLSL_INLINE void reconverge() {
#if defined(__CUDA_ARCH__)
    __syncwarp();
#elif !defined(__CUDACC__)
    if (detail::host_quad *quad = detail::running_quad)
        detail::meet(*quad, detail::AT_UNIFORM_CALL);
#endif
}

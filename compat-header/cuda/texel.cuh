/* Texels and filtering within one level, by GL's rules. */

namespace detail {
/* How texels are arranged. 1D and rectangle textures are planes. */
enum { PLANE = 0, LAYERS = 1, VOLUME = 2, CUBE = 4 };

/* A place in a texture: normalised coordinates, or for a cube, a direction. */
struct place {
    float x, y, z;
    float layer;
    float reference; /* for a shadow sampler */
};

GLSL_INLINE int level_size(int size, int level) {
    return max(shr(size, level), 1);
}

GLSL_INLINE int nearest_layer(const GlslSampler &s, float layer) {
    return clamp(to_int(round(layer)), 0, s.depth - 1);
}

GLSL_INLINE int wrap_index(int i, int size, int mode) {
    if (uint(i) < uint(size))
        return i;
    if (mode == GLSL_CLAMP)
        return i < 0 ? 0 : size - 1;
    int period = mode == GLSL_MIRROR ? 2 * size : size;
    i = period & (period - 1) ? (i % period + period) % period : i & (period - 1);
    return i < size ? i : period - 1 - i;
}

/* A point of a cube's face. The face spans -depth to depth in s and t. */
struct face_point {
    int face;
    float s, t, depth;
};

GLSL_INLINE face_point project_onto(int face, float x, float y, float z) {
    float side = face & 1 ? -1.0f : 1.0f;
    if (face < 2)
        return {face, -side * z, -y, side * x};
    if (face < 4)
        return {face, x, side * z, side * y};
    return {face, side * x, -y, side * z};
}

GLSL_INLINE face_point hit_face(place p) {
    float x = abs(p.x), y = abs(p.y), z = abs(p.z);
    int axis = z >= x && z >= y ? 2 : y >= x;
    int face = 2 * axis + (floatBitsToInt(axis == 2 ? p.z : axis ? p.y : p.x) < 0);
    face_point hit = project_onto(face, p.x, p.y, p.z);
    hit.depth += 2e-38f; /* no direction, as from refract, hits the middle of a face */
    return hit;
}

/* The direction of a texel's centre, which may lie beyond its face. */
GLSL_INLINE place texel_direction(int face, int i, int j, int size) {
    float side = face & 1 ? -1.0f : 1.0f, depth = float(size);
    float s = float(2 * i + 1 - size), t = float(2 * j + 1 - size);
    if (face < 2)
        return {side * depth, -t, -side * s, 0, 0};
    if (face < 4)
        return {s, side * depth, side * t, 0, 0};
    return {side * s, -t, side * depth, 0, 0};
}

#ifdef __CUDA_ARCH__
#define GLSL_TEX(instruction, operands, ...)                                                       \
    asm("tex.level." instruction " {%0, %1, %2, %3}, [%4, " operands ";"                           \
        : "=f"(c.x), "=f"(c.y), "=f"(c.z), "=f"(c.w)                                               \
        : "l"(s.texture), __VA_ARGS__)

template <int kind> GLSL_INLINE vec4 hardware_sample(const GlslSampler &s, place p, float lod) {
    vec4 c;
#ifdef GLSL_BATCHED
    if (kind == PLANE && s.top_first) {
        /* A place between two rows must still take the upper one. */
        float rows = float(s.height), centre = div(floor(p.y * rows) + 0.5f, rows);
        p.y = 1 - (s.filter == GLSL_NEAREST ? centre : p.y);
    }
#endif
    if constexpr (kind == PLANE)
        GLSL_TEX("2d.v4.f32.f32", "{%5, %6}], %7", "f"(p.x), "f"(p.y), "f"(lod));
    else if constexpr (kind == VOLUME)
        GLSL_TEX("3d.v4.f32.f32", "{%5, %6, %7, %7}], %8", "f"(p.x), "f"(p.y), "f"(p.z), "f"(lod));
    else if constexpr (kind == CUBE)
        GLSL_TEX("cube.v4.f32.f32", "{%5, %6, %7, %7}], %8", "f"(p.x), "f"(p.y), "f"(p.z),
                 "f"(lod));
    else if constexpr (kind == LAYERS)
        GLSL_TEX("a2d.v4.f32.f32", "{%5, %6, %7, %7}], %8", "r"(nearest_layer(s, p.layer)),
                 "f"(p.x), "f"(p.y), "f"(lod));
    else
        GLSL_TEX("acube.v4.f32.f32", "{%5, %6, %7, %8}], %9", "r"(nearest_layer(s, p.layer)),
                 "f"(p.x), "f"(p.y), "f"(p.z), "f"(lod));
#ifdef GLSL_BATCHED
    c.w = s.lacks_alpha ? 1 : c.w;
#endif
    return c;
}
#endif

/* On the host, the texel must exist. `k` counts slices, layers or faces. */
template <int kind> GLSL_INLINE vec4 texel(const GlslSampler &s, int level, int i, int j, int k) {
    vec4 c;
#ifdef __CUDA_ARCH__
    if constexpr (kind == PLANE) {
#ifdef GLSL_BATCHED
        j = s.top_first ? s.height - 1 - j : j;
#endif
        GLSL_TEX("2d.v4.f32.s32", "{%5, %6}], %7", "r"(i), "r"(j), "r"(level));
#ifdef GLSL_BATCHED
        c.w = s.lacks_alpha ? 1 : c.w;
#endif
    } else if constexpr (kind == VOLUME) {
        GLSL_TEX("3d.v4.f32.s32", "{%5, %6, %7, %7}], %8", "r"(i), "r"(j), "r"(k), "r"(level));
    } else if constexpr (kind == LAYERS) {
        GLSL_TEX("a2d.v4.f32.s32", "{%5, %6, %7, %7}], %8", "r"(k), "r"(i), "r"(j), "r"(level));
    } else {
        place centre = texel_direction(k % 6, i, j, level_size(s.width, level));
        centre.layer = float(k / 6);
        c = hardware_sample<kind>(s, centre, float(level));
    }
#else
    const void *texels = reinterpret_cast<const void *const *>(s.texture)[level];
    long long row = (long long)k * level_size(s.height, level) + j;
    long long index = 4 * (row * level_size(s.width, level) + i);
    if (s.format == GLSL_RGBA8) {
        const unsigned char *b = static_cast<const unsigned char *>(texels) + index;
        c = {float(b[0]) / 255, float(b[1]) / 255, float(b[2]) / 255, float(b[3]) / 255};
    } else if (s.format == GLSL_RGBA16F) {
        const unsigned short *h = static_cast<const unsigned short *>(texels) + index;
        c = {from_half(h[0]), from_half(h[1]), from_half(h[2]), from_half(h[3])};
    } else {
        __builtin_memcpy(&c, static_cast<const float *>(texels) + index, sizeof c);
    }
#endif
    return c;
}

GLSL_INLINE bool passes(int compare, float reference, float depth) {
    switch (compare) {
    case GLSL_LEQUAL: return reference <= depth;
    case GLSL_GEQUAL: return reference >= depth;
    case GLSL_LESS: return reference < depth;
    case GLSL_GREATER: return reference > depth;
    case GLSL_EQUAL: return reference == depth;
    case GLSL_NOTEQUAL: return reference != depth;
    default: return compare == GLSL_ALWAYS;
    }
}

/* Reads the texels of one level around one place. Shadow samplers compare before they filter. */
template <int kind, bool shadow> struct footprint {
    const GlslSampler &s;
    int level, width, height;
    int slice = 0, face = 0;
    float u, v, reference; /* u and v are in texels */

    GLSL_INLINE footprint(const GlslSampler &s, place p, int level)
        : s(s), level(level), width(level_size(s.width, level)),
          height(level_size(s.height, level)), reference(p.reference) {
        if constexpr ((kind & LAYERS) != 0)
            slice = nearest_layer(s, p.layer) * (kind & CUBE ? 6 : 1);
        if constexpr ((kind & CUBE) != 0) {
            face_point hit = hit_face(p);
            face = hit.face;
            p.x = saturate(0.5f * div(hit.s, hit.depth) + 0.5f);
            p.y = saturate(0.5f * div(hit.t, hit.depth) + 0.5f);
        }
        u = p.x * float(width);
        v = p.y * float(height);
    }

    GLSL_INLINE vec4 read(int i, int j, int k) const {
        vec4 c = texel<kind>(s, level, i, j, k);
        if constexpr (shadow)
            c.x = float(passes(s.compare, reference, c.x));
        return c;
    }

    GLSL_INLINE int on_face(int i) const { return clamp(i, 0, width - 1); }

    /* A texel one step over an edge of the face is on the next face. */
    GLSL_FN vec4 read_over_edge(int i, int j) const {
        face_point hit = hit_face(texel_direction(face, i, j, width));
        float half = 0.5f * float(width), scale = div(half, hit.depth);
        return read(on_face(to_int(hit.s * scale + half)), on_face(to_int(hit.t * scale + half)),
                    slice + hit.face);
    }

    GLSL_INLINE vec4 at(int i, int j) const {
        if constexpr ((kind & CUBE) == 0) {
            return read(wrap_index(i, width, s.wrap), wrap_index(j, height, s.wrap), slice);
        } else {
            int near_i = on_face(i), near_j = on_face(j);
            if ((i == near_i) != (j == near_j))
                return read_over_edge(i, j);
            vec4 own = read(near_i, near_j, slice + face);
            if (i == near_i)
                return own;
            /* Only three texels meet at a corner. */
            vec4 across = read_over_edge(i, near_j), up = read_over_edge(near_i, j);
            return (own + across + up) * (1.0f / 3);
        }
    }

    GLSL_INLINE vec4 nearest() const {
        int i = to_int(floor(u)), j = to_int(floor(v));
        return kind & CUBE ? read(on_face(i), on_face(j), slice + face) : at(i, j);
    }

    GLSL_INLINE vec4 linear() const {
        int i = to_int(floor(u - 0.5f)), j = to_int(floor(v - 0.5f));
        float right = saturate(fract(u - 0.5f)), up = saturate(fract(v - 0.5f));
        vec4 below = mix(at(i, j), at(add(i, 1), j), right);
        vec4 above = mix(at(i, add(j, 1)), at(add(i, 1), add(j, 1)), right);
        return mix(below, above, up);
    }
};

template <int kind, bool shadow>
GLSL_FN vec4 filter_level(const GlslSampler &s, place p, int level, bool linear) {
    footprint<kind, shadow> around(s, p, level);
    if constexpr (kind == VOLUME) {
        int depth = level_size(s.depth, level);
        float w = p.z * float(depth) - (linear ? 0.5f : 0.0f);
        int k = to_int(floor(w));
        around.slice = wrap_index(k, depth, s.wrap);
        if (linear) {
            vec4 front = around.linear();
            around.slice = wrap_index(add(k, 1), depth, s.wrap);
            vec4 back = around.linear();
            return mix(front, back, saturate(fract(w)));
        }
    }
    return linear ? around.linear() : around.nearest();
}
} // namespace detail

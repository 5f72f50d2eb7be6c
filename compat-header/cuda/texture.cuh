/* Choosing and blending a texture's levels. An unbound sampler gives (0, 0, 0, 1). */

namespace detail {
/* What a sampler's texels hold. */
enum { COLOR, SHADOW, INTEGER };

/* In texels. */
struct texel_offset {
    int x, y, z;
};

template <int content> GLSL_INLINE vec4 unbound() {
    return {0, 0, 0, content == INTEGER ? intBitsToFloat(1) : 1};
}

/* The square of the distance in texels that a step of one pixel covers. */
template <int kind>
GLSL_INLINE float squared_span(const GlslSampler &s, place p, const float (&step)[4]) {
    float u = step[0], v = step[1], w = kind == VOLUME ? step[2] * float(s.depth) : 0;
    if constexpr ((kind & CUBE) != 0) {
        face_point hit = hit_face(p), change = project_onto(hit.face, step[0], step[1], step[2]);
        float scale = div(0.5f, hit.depth), closer = div(change.depth, hit.depth);
        u = (change.s - hit.s * closer) * scale;
        v = (change.t - hit.t * closer) * scale;
    }
    u *= float(s.width);
    v *= float(s.height);
    return kind == VOLUME ? u * u + v * v + w * w : u * u + v * v;
}

template <int kind> GLSL_INLINE float level_of_slopes(const GlslSampler &s, place p, slopes d) {
    return 0.5f * log2(max(squared_span<kind>(s, p, d.x), squared_span<kind>(s, p, d.y)));
}

/* The level of detail that the quad's places call for. */
template <int kind, int how>
GLSL_INLINE float level_of_quad(const GlslSampler &s, place p, site call = {}) {
    constexpr int count = kind & (VOLUME | CUBE) ? 3 : 2;
    slopes d = quad_slopes<count, ALONG_BOTH | COARSE | how>({p.x, p.y, p.z}, call);
    return level_of_slopes<kind>(s, p, d);
}

/* Taking turns is dear, so the host's lanes do not meet for a texture without mipmaps. */
template <int kind, int how>
GLSL_INLINE float implicit_level(const GlslSampler &s, place p, site call = {}) {
    return GLSL_DEVICE_OR_HOST(false, s.levels <= 1) ? 0 : level_of_quad<kind, how>(s, p, call);
}

/* The level that is read; a fraction blends two. */
GLSL_INLINE float accessed_level(const GlslSampler &s, float lod, bool blend) {
    lod = clamp(lod, 0.0f, float(max(s.levels - 1, 0)));
    return blend ? lod : ceil(lod + 0.5f) - 1;
}

GLSL_INLINE vec2 describe_level(const GlslSampler &s, float lod) {
    return {accessed_level(s, lod, s.level_filter == GLSL_LINEAR), lod};
}

template <int kind, int content>
GLSL_INLINE vec4 sample_level(const GlslSampler &s, place p, int level, texel_offset by) {
    if (by.x | by.y | by.z) {
        p.x += div(float(by.x), float(level_size(s.width, level)));
        p.y += div(float(by.y), float(level_size(s.height, level)));
        p.z += div(float(by.z), float(level_size(s.depth, level)));
    }
#ifdef __CUDA_ARCH__
    if constexpr (content == COLOR)
        return hardware_sample<kind>(s, p, float(level));
    else
#endif
        return filter_level<kind, content == SHADOW>(s, p, level,
                                                     content != INTEGER && s.filter == GLSL_LINEAR);
}

/* An offset counts each level's own texels, so the levels are read one by one. */
template <int kind, int content>
GLSL_INLINE vec4 sample_shifted(const GlslSampler &s, place p, float lod, texel_offset by) {
    if (!s.texture)
        return unbound<content>();
    lod = accessed_level(s, lod, content != INTEGER && s.level_filter == GLSL_LINEAR);
    int level = int(lod);
    vec4 finer = sample_level<kind, content>(s, p, level, by);
    if (lod == float(level))
        return finer;
    vec4 coarser = sample_level<kind, content>(s, p, level + 1, by);
    return mix(finer, coarser, lod - float(level));
}

template <int kind, int content> GLSL_INLINE vec4 sample(const GlslSampler &s, place p, float lod) {
#ifdef __CUDA_ARCH__
    if constexpr (content == COLOR)
        return s.texture ? hardware_sample<kind>(s, p, lod) : unbound<content>();
    else
#endif
        return sample_shifted<kind, content>(s, p, lod, {});
}

/* Outside the texture there is zero, as in WebGL. */
template <int kind, int content>
GLSL_INLINE vec4 fetch(const GlslSampler &s, int i, int j, int k, int level) {
    int depth = kind == VOLUME ? level_size(s.depth, level) : s.depth;
    bool has_level = uint(level) < uint(s.levels);
    bool inside = uint(has_level) & (uint(i) < uint(level_size(s.width, level))) &
                  (uint(j) < uint(level_size(s.height, level))) &
                  (kind == PLANE || uint(k) < uint(depth));
    /* A GPU clamps the place itself, and a fetch that only some of a warp make takes longer. */
    vec4 c = {};
    if (GLSL_DEVICE_OR_HOST(s.texture != 0, inside))
        c = texel<kind>(s, has_level ? level : 0, i, j, k);
    float alpha = s.texture ? 0 : unbound<content>().w;
    return {inside ? c.x : 0, inside ? c.y : 0, inside ? c.z : 0, inside ? c.w : alpha};
}

/* One component of each texel that linear filtering would read. */
template <int kind, int content>
GLSL_INLINE vec4 gather(const GlslSampler &s, place p, int component, const texel_offset (&by)[4]) {
    float values[4];
    for (int n = 0; n < 4; n++) {
        vec4 c = unbound<content>();
        if (s.texture) {
            footprint<kind, content == SHADOW> around(s, p, 0);
            c = around.at(add(to_int(floor(around.u - 0.5f)), by[n].x),
                          add(to_int(floor(around.v - 0.5f)), by[n].y));
        }
        values[n] = component == 0 ? c.x : component == 1 ? c.y : component == 2 ? c.z : c.w;
    }
    return {values[0], values[1], values[2], values[3]};
}

template <int kind, int content>
GLSL_INLINE vec4 gather_square(const GlslSampler &s, place p, int component, texel_offset by) {
    int right = add(by.x, 1), up = add(by.y, 1);
    return gather<kind, content>(s, p, component,
                                 {{by.x, up, 0}, {right, up, 0}, {right, by.y, 0}, by});
}

/* The retired shadow functions give a grey. */
GLSL_INLINE vec4 grey(vec4 c) {
    return {c.x, c.x, c.x, 1};
}
} // namespace detail

/* Where the pixels go. */

struct target : GlslTarget {
#if defined(GLSL_BATCHED) && defined(__CUDACC__)
    GlslBatch batch;
#endif

    /* A whole picture, tightly packed with its top row first, as picture files have it. */
    static GLSL_INLINE target picture(void *pixels, int width, int height, GlslFormat format) {
        long long row = (long long)width * (16 >> format);
        void *bottom = static_cast<char *>(pixels) + row * (height - 1);
        return {{bottom, -row, 0, 0, 0, 0, width, height, format, 0, nullptr}};
    }
};

namespace detail {
#if defined(GLSL_BATCHED) && defined(__CUDACC__)
GLSL_BODY const GlslBatch &batch_of(const GlslTarget &to) {
    return static_cast<const target &>(to).batch;
}

/* What one of a kernel's arguments is for this block's picture. */
template <class Uniforms>
GLSL_BODY const Uniforms &own_uniforms(const Uniforms &shared, const GlslTarget &to) {
    const GlslBatch &batch = batch_of(to);
    const char *own = batch.uniforms + blockIdx.z * batch.uniforms_stride;
    return *(batch.uniforms ? reinterpret_cast<const Uniforms *>(own) : &shared);
}
GLSL_BODY target own_target(const GlslTarget &to) {
    target own = static_cast<const target &>(to);
    own.pixels = static_cast<char *>(own.pixels) + blockIdx.z * own.batch.picture_stride;
    own.surface = own.batch.surfaces ? own.batch.surfaces[blockIdx.z] : own.surface;
    return own;
}
GLSL_BODY GlslTables own_tables(const GlslTables &tables, const GlslTarget &to) {
    char *frame = static_cast<char *>(tables.frame) + blockIdx.z * batch_of(to).tables_stride;
    return {frame, tables.lasting};
}
GLSL_BODY bool own_tables(bool tabled, const GlslTarget &) {
    return tabled;
}
#else
template <class Uniforms>
GLSL_BODY const Uniforms &own_uniforms(const Uniforms &shared, const GlslTarget &) {
    return shared;
}
GLSL_BODY const GlslTarget &own_target(const GlslTarget &to) {
    return to;
}
template <class Tables>
GLSL_BODY const Tables &own_tables(const Tables &tables, const GlslTarget &) {
    return tables;
}
#endif
} // namespace detail

// Translated from tables.glsl by glsl2cuda.

#include "glsl_compat.cuh"
#ifndef GLSL_EDITION_2
#error "Another version's glsl_compat.cuh: translate again with --emit-header."
#endif

GLSL_BEGIN_SHADER
namespace tables {
using glsl::vec3, glsl::vec4;

// What the host sets: the same for every pixel.
struct Uniforms {
    vec3 iResolution{};
    float iTime = 0.0f;
    float iTimeDelta = 0.0f;
    float iFrameRate = 0.0f;
    int iFrame = 0;
    vec4 iMouse{};
    vec4 iDate{};
};

// Made by the optimiser. To change it, change the GLSL; -O0 gives code to edit.
namespace gl_optimised {
using glsl::sin;
using glsl::add;
using glsl::detail::rounded_product;
using glsl::floor;

GLSL_OUT_OF_LINE glsl::detail::fields<1> table_5(const Uniforms &uniform) {
    float v2 = uniform.iTime;
    float v16;
    float v4 = 0.0f;
    int v5 = 0;
    for (;;) {
        if (!(v5 < 64)) {
            v16 = v4;
            break;
        }
        float v13 = v4 + sin(float(v5) * v2);
        int v14 = add(v5, 1);
        v4 = v13;
        v5 = v14;
    }
    return {{v16}};
}

GLSL_OUT_OF_LINE glsl::detail::fields<1> table_6(const Uniforms &uniform, float v2) {
    float v4 = v2 + uniform.iTime;
    float v18;
    float v6 = 0.0f;
    int v7 = 0;
    for (;;) {
        if (!(v7 < 64)) {
            v18 = v6;
            break;
        }
        float v15 = v6 + sin(float(v7) * v4);
        int v16 = add(v7, 1);
        v6 = v15;
        v7 = v16;
    }
    return {{v18}};
}

GLSL_OUT_OF_LINE glsl::detail::fields<1> table_4(const Uniforms &uniform, float v2, float v3) {
    float v6 = rounded_product(v2, 12.9f) + (v3 * 78.2f);
    float v20;
    float v8 = 0.0f;
    int v9 = 0;
    for (;;) {
        if (!(v9 < 64)) {
            v20 = v8;
            break;
        }
        float v17 = v8 + sin(float(v9) * v6);
        int v18 = add(v9, 1);
        v8 = v17;
        v9 = v18;
    }
    return {{v20}};
}

// Without `tabled`, it works out each table's entries as it needs them.
GLSL_INLINE bool shade(const Uniforms &uniform, const GlslTables &tables, bool tabled, glsl::vec2 coord, glsl::vec4 &color) {
    float v2 = coord.x, v3 = coord.y;
    auto f4 = tabled && GLSL_PREPARED(tables.frame) ? glsl::detail::read_fields<1>(tables.frame, 0, 0, 4, 16) : glsl::detail::some_fields<0, 1>(table_5(uniform));
    float v5 = f4.at[0];
    unsigned p6_0 = glsl::detail::float_place(v2, 0);
    auto f6 = tabled && GLSL_PREPARED(tables.frame) && p6_0 < 4096 ? glsl::detail::read_fields<1>(tables.frame, 128, p6_0 * 1, 4, 16) : glsl::detail::some_fields<0, 1>(table_6(uniform, v2));
    float v7 = f6.at[0];
    float v10 = floor(v2 * 0.0625f);
    float v11 = floor(v3 * 0.0625f);
    unsigned p12_0 = glsl::detail::float_place(v10, -1785);
    unsigned p12_1 = glsl::detail::float_place(v11, -960);
    auto f12 = tabled && GLSL_FILLED(tables.lasting) && p12_0 < 3808 && p12_1 < 2048 ? glsl::detail::read_fields<1>(tables.lasting, 0, p12_0 * 1 + p12_1 * 3808, 4, 16) : glsl::detail::some_fields<0, 1>(table_4(uniform, v10, v11));
    float v13 = f12.at[0];
    color.x = v5 * v3;
    color.y = v7 * v3;
    color.z = v13 * v3;
    color.w = v3;
    return true;
}

GLSL_INLINE void prepare(const Uniforms &uniform, const GlslTables &tables, unsigned entry) {
    if (const unsigned i = entry - 0; i < 1)
        glsl::detail::write_fields(tables.frame, 0 + i * 4, 16, table_5(uniform));
    if (const unsigned i = entry - 32; i < 4096)
        glsl::detail::write_fields(tables.frame, 128 + i * 4, 16, table_6(uniform, float(float(i / 1 % 4096) + 0.5f)));
}

GLSL_INLINE void tabulate(const Uniforms &uniform, const GlslTables &tables, unsigned entry) {
    if (const unsigned i = entry - 0; i < 7798784)
        glsl::detail::write_fields(tables.lasting, 0 + i * 4, 16, table_4(uniform, float(float(i / 1 % 3808) + -1785.0f), float(float(i / 3808 % 2048) + -960.0f)));
}
} // namespace gl_optimised

// Shades the pixel whose centre is given. Returns false if it is discarded.
GLSL_FN bool shade_pixel(const Uniforms &uniform, glsl::vec2 coord, glsl::vec4 &color) {
    return gl_optimised::shade(uniform, {}, false, coord, color);
}

extern "C" __global__ void tables_image_prepare(GLSL_PARAM(Uniforms) uniform,
                                                GLSL_PARAM(glsl::target) target,
                                                GLSL_PARAM(GlslTables) tables) {
    glsl::detail::fill_entries<gl_optimised::prepare>(uniform, target, tables);
}

extern "C" __global__ void tables_image_tabulate(GLSL_PARAM(Uniforms) uniform,
                                                 GLSL_PARAM(glsl::target) target,
                                                 GLSL_PARAM(GlslTables) tables) {
    glsl::detail::fill_entries<gl_optimised::tabulate>(uniform, target, tables);
}

extern "C" __global__ void tables_image(GLSL_PARAM(Uniforms) uniform,
                                        GLSL_PARAM(glsl::target) target,
                                        GLSL_PARAM(GlslTables) tables) {
    glsl::render_pixels<gl_optimised::shade, 8>(uniform, target, tables, true);
}

#ifdef GLSL_HAS_LAUNCH
inline cudaError_t launch(const Uniforms &uniform, const glsl::target &target,
                          cudaStream_t stream = nullptr) {
    static glsl::table_launcher<Uniforms> launcher = {tables_image, {tables_image_prepare, 16512, 4128}, {tables_image_tabulate, 31195136, 7798784}};
    return launcher.launch(uniform, target, stream, 8);
}
#endif

#ifdef GLSL_PIPELINE_CUH
// What a frame consists of. Pipeline has these members, and its render() calls draw().
struct Passes {
    static constexpr bool opaque = true;
    Uniforms image;

    template <class Run> void draw(Run &run) {
        run.feed_shadertoy(image);
        run.show(launch, image);
    }
};
using Pipeline = glsl::pipeline<Passes>;
#endif

} // namespace tables
GLSL_END_SHADER

/* What a host hands to a shader's kernel. Plain C, and part of glsl_compat.cuh too. */
#ifndef GLSL_ABI_H
#define GLSL_ABI_H

/* RGBA8 is clamped to [0, 1] and rounded. Integer textures are RGBA32F, holding the bits. */
enum GlslFormat { GLSL_RGBA32F, GLSL_RGBA16F, GLSL_RGBA8 };

/* Where the pixels go. Coordinates are the picture's, with (0, 0) at the bottom left. */
typedef struct GlslTarget {
    void *pixels;               /* pixel (0, 0), aligned as a whole pixel; null for a surface */
    long long pitch;            /* bytes from a row to the one above; negative: top row first */
    long long output_stride;    /* bytes from one output to the next; 0 keeps only the first */
    unsigned long long surface; /* a 2D cudaSurfaceObject_t, for the first output only */
    int x, y, width, height;    /* the region to shade */
    int format;                 /* a GlslFormat */
    int opaque;                 /* not 0: store an alpha of 1 */
    void *lane_stacks;          /* host only: room for a quad's lanes; null: mapped for each call */
} GlslTarget;

/* Under GLSL_BATCHED, which libglsl2cuda-run defines for batches, this follows the target on a GPU,
 * and each layer of the grid shades another picture. Strides are in bytes. */
typedef struct GlslBatch {
    const char *uniforms;               /* the first picture's; null: all share the kernel's own */
    const unsigned long long *surfaces; /* one for each picture, or null */
    long long uniforms_stride, picture_stride, tables_stride;
    long long pixel_stride, component_stride;
    int components; /* how many to store one by one, at those two strides; 0 stores whole pixels */
} GlslBatch;

/* Where the tables of an optimised kernel are. Each block is aligned to 128 bytes. On the host,
 * `lasting` may be null: the kernel then works out what it would have read. */
typedef struct GlslTables {
    void *frame, *lasting;
} GlslTables;

/* The threads in a block of a kernel that fills tables. */
enum { GLSL_FILL_BLOCK = 64 };

/* On the host, a quad's first lane runs on the caller's stack. The others get consecutive stacks
 * of this size, each of which should have a guard page at its lowest address. */
enum { GLSL_LANE_STACK_COUNT = 3, GLSL_LANE_STACK_SIZE = 8 << 20 };

/* A warp shades 8 x 4 pixels, and a block a tile of warps: by default, 16 x 16 pixels. */
enum { GLSL_WARP_WIDTH = 8, GLSL_TILE = 16, GLSL_BLOCKS_TO_FILL = 1024 };

enum GlslFilter { GLSL_NEAREST, GLSL_LINEAR };
enum GlslWrap { GLSL_REPEAT, GLSL_CLAMP, GLSL_MIRROR };

/* A shadow sampler gives 1 where `reference OP red` holds. */
enum GlslCompare {
    GLSL_LEQUAL,
    GLSL_GEQUAL,
    GLSL_LESS,
    GLSL_GREATER,
    GLSL_EQUAL,
    GLSL_NOTEQUAL,
    GLSL_ALWAYS,
    GLSL_NEVER
};

/* Every sampler type has this layout. A zeroed one is unbound, and samples as (0, 0, 0, 1).
 *
 * On a GPU, `texture` is a cudaTextureObject_t with normalised coordinates over a (mipmapped) array
 * of four channels, and the other fields repeat its settings. 1D and rectangle textures are 2D
 * arrays, and cubemaps are seamless.
 *
 * On the host, `texture` is the address of `levels` pointers, one to each level's tightly packed
 * texels: x runs fastest, then y from v = 0, then the slice, layer or face (+X, -X, +Y, -Y, +Z,
 * -Z). Each level halves the sizes, rounding down to at least 1; layers and faces stay. */
typedef struct GlslSampler {
    unsigned long long texture;
    int width, height;    /* of level 0; a 1D texture has height 1 */
    int depth;            /* the slices of a volume, the layers or cubes of an array; otherwise 1 */
    int levels;           /* 1 without mipmaps */
    unsigned char format; /* a GlslFormat */
    unsigned char filter; /* a GlslFilter, within a level */
    unsigned char level_filter; /* a GlslFilter, between levels */
    unsigned char wrap;         /* a GlslWrap */
    unsigned char compare;      /* a GlslCompare */
#if defined(GLSL_BATCHED) || !defined(__cplusplus)
    /* For a GPU's batches: its first row is v = 1; it has too few channels for an alpha. */
    unsigned char top_first, lacks_alpha;
#endif
} GlslSampler;

#ifndef __CUDACC_RTC__
typedef struct GlslLaunchShape {
    unsigned grid[3], block[3];
} GlslLaunchShape;

/* The launch that covers the target's region with tiles of whole warps. Tiles start at even
 * coordinates, as quads do. */
__attribute__((unused)) static inline GlslLaunchShape glsl_launch_shape(const GlslTarget *target,
                                                                        unsigned tile_width,
                                                                        unsigned tile_height,
                                                                        unsigned rows_per_thread) {
    unsigned columns = ((unsigned)(target->width + (target->x & 1)) + tile_width - 1) / tile_width;
    unsigned rows = ((unsigned)(target->height + (target->y & 1)) + tile_height - 1) / tile_height;
    /* A small picture needs all its blocks to fill the GPU. */
    if (columns * rows >= GLSL_BLOCKS_TO_FILL * rows_per_thread)
        rows = (rows + rows_per_thread - 1) / rows_per_thread;
    GlslLaunchShape shape = {{columns, rows, 1},
                             {GLSL_WARP_WIDTH, tile_height, tile_width / GLSL_WARP_WIDTH}};
    return shape;
}

__attribute__((unused)) static inline GlslLaunchShape glsl_fill_shape(unsigned entries) {
    GlslLaunchShape shape = {{(entries + GLSL_FILL_BLOCK - 1) / GLSL_FILL_BLOCK, 1, 1},
                             {GLSL_FILL_BLOCK, 1, 1}};
    return shape;
}
#endif

#endif

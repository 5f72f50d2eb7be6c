/* The suite's textures, and OpenGL's rules for sampling them, in double precision. This is the
 * reference for the header and for the GPU's texture units, so it shares nothing with them. */
#ifndef G2C_RUN_CONFORM_GENERATED_SAMPLING_H
#define G2C_RUN_CONFORM_GENERATED_SAMPLING_H

#include "compat-header/builtins.h"
#include "runtime-viewer/backend/backend.h"

/* Its texels are noise, which follows from their place. Each level has its own. */
typedef struct TestTexture {
    const GlslType *sampler;
    TextureInfo info;
    g2c_filter filter;
    g2c_wrap wrap;
    unsigned axes; /* of the texel grid; a cube has 2 */
} TestTexture;

/* Formats, filters and wraps change from round to round. */
TestTexture test_texture(const GlslType *sampler, unsigned round);
Texture *create_test_texture(Backend *backend, const TestTexture *texture, Error *error);

/* The size along an axis. */
int test_size(const TestTexture *texture, unsigned level, unsigned axis);

/* `at` is x, y, and the slice, layer or face. */
double test_texel(const TestTexture *texture, unsigned level, const int at[3], unsigned channel);

typedef struct TestPlace {
    double at[3]; /* normalised; on a cube, within the face */
    int slice;    /* the layer, or six times the layer plus the face */
    int offset[3];
    double reference;
} TestPlace;

/* These give NaN where a cube's corner takes part, which OpenGL leaves to the implementation. */
double test_sample(const TestTexture *texture, const TestPlace *place, double lod,
                   unsigned channel);

/* One of the four texels around the place, `right` and `up` from the lowest. */
double test_gather(const TestTexture *texture, const TestPlace *place, int right, int up,
                   unsigned channel);

/* The level that a level of detail reads; a fraction blends two. */
double test_level(const TestTexture *texture, double lod);

/* The direction for a point of a face, where s and t run from -1 to 1 and `out` is 1. */
void cube_direction(int face, double s, double t, double out, double direction[3]);

#endif

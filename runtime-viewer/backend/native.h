/* What the cuda and cpu back ends share, since both run the emitted code. */
#ifndef G2C_RUN_BACKEND_NATIVE_H
#define G2C_RUN_BACKEND_NATIVE_H

#include "compat-header/abi.h"
#include "runtime-viewer/backend/backend.h"

#define HEADER_NAME "glsl_compat.cuh"

enum { MAX_LEVELS = 32, TABLE_ALIGNMENT = 128 };

/* The shaders' texts, one after the other, for free(). */
char *native_source(const g2c_result *const *shaders, size_t count, Error *error);

/* The text of the header if the source may include it, and otherwise "". */
const char *native_header(const char *source);

/* Gives a sampler's `texture` field for each of the texture's pictures, or NULL after an error. */
typedef const unsigned long long *TextureHandles(Texture *texture, const GlslSampler *sampler,
                                                 Error *error);

/* The draw's uniforms with the samplers filled in, and its columns with those of the stacks. It has
 * no records yet. The caller frees `shared`. */
bool native_spread(const Draw *draw, TextureHandles *handles, Spread *spread, Error *error);

/* The bytes from one picture's frame tables to the next's, or 0 if the draw does without them. */
size_t native_frame_tables(const Draw *draw);

/* A target for the draw's region, whose corner is at the start of `pixels`. */
GlslTarget native_target(const Draw *draw, Pixels pixels);

/* A level of a texture, tightly packed at `data`. Of a stack, it is the first picture, or any. */
Texels native_level(const TextureInfo *info, unsigned level, void *data);
Texels native_picture(Texels first, unsigned picture);

/* The part that two textures have in common. */
Region native_overlap(const Texture *a, const Texture *b);

bool fail_texture_too_large(const TextureInfo *info, const char *memory, Error *error);

#endif

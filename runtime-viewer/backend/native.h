/* What the cuda and cpu back ends share, since both run the emitted code. */
#ifndef G2C_RUN_BACKEND_NATIVE_H
#define G2C_RUN_BACKEND_NATIVE_H

#include "compat-header/abi.h"
#include "runtime-viewer/backend/backend.h"

#define HEADER_NAME "glsl_compat.cuh"

enum { MAX_LEVELS = 32 };

/* The shaders' texts, one after the other, for free(). */
char *native_source(const g2c_result *const *shaders, size_t count, Error *error);

/* The text of the header if the source may include it, and otherwise "". */
const char *native_header(const char *source);

/* Gives a sampler's `texture` field, or 0 after an error. */
typedef unsigned long long TextureHandle(Texture *texture, const GlslSampler *sampler,
                                         Error *error);

/* A copy of the draw's uniforms with the samplers filled in, for free(). */
void *native_uniforms(const Draw *draw, TextureHandle *handle, Error *error);

/* A target for the draw's region, whose corner is at the start of `pixels`. */
GlslTarget native_target(const Draw *draw, Pixels pixels);

/* A level of a texture, tightly packed at `data`. */
Texels native_level(const TextureInfo *info, unsigned level, void *data);

/* The part that two textures have in common. */
Region native_overlap(const Texture *a, const Texture *b);

bool fail_texture_too_large(const TextureInfo *info, const char *memory, Error *error);

#endif

/* Keeps compiled code between runs, under $XDG_CACHE_HOME/glsl2cuda.
 *
 * The cache is only ever a short cut: whatever goes wrong with it counts as a miss. */
#ifndef G2C_RUN_BACKEND_CACHE_H
#define G2C_RUN_BACKEND_CACHE_H

#include <stddef.h>

/* Setting this in the environment turns the cache off. */
#define NO_CACHE_VARIABLE "GLSL2CUDA_NO_CACHE"

typedef struct CacheKey {
    char name[33];
} CacheKey;

/* The key for code that depends on these texts alone. The list ends with NULL. */
CacheKey cache_key(const char *const *texts);

/* The entry's bytes for free(), or NULL. */
char *cache_load(const CacheKey *key, size_t *size);
void cache_store(const CacheKey *key, const char *bytes, size_t size);

#endif

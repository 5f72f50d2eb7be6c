/* A hash that is the same on every run, for names that the output derives from contents. */
#ifndef G2C_BASE_HASH_H
#define G2C_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a, carried on from `hash`. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001B3);
    return hash * 31 + 1;
}

static inline unsigned short_hash(uint64_t hash) {
    return (unsigned)(hash ^ hash >> 32);
}

#endif

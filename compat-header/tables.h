/* The generated tables behind pieces.h. They hold no pointers, so loading them costs nothing. */
#ifndef G2C_COMPAT_TABLES_H
#define G2C_COMPAT_TABLES_H

#include "compat-header/builtins.h"

/* Where a piece's text and needs start. They end where the next entry's start. */
typedef struct PieceEntry {
    uint32_t text, needs;
} PieceEntry;

typedef struct PieceKey {
    uint16_t name, parameters; /* in piece_strings; a parameter of 0 takes any type */
    uint16_t piece;
    GlslTypeId owner; /* a member is keyed as in its struct's float form */
    uint8_t parameter_count;
} PieceKey;

extern const char piece_text[], piece_strings[];
extern const PieceEntry piece_entries[];
extern const uint16_t piece_needs[];
extern const PieceKey piece_keys[]; /* sorted by name */
extern const size_t piece_count, piece_key_count;

#endif

/* glsl_compat.cuh as pieces, so that a file can carry just those that it uses. */
#ifndef G2C_COMPAT_PIECES_H
#define G2C_COMPAT_PIECES_H

#include "compat-header/builtins.h"

/* A set of pieces: header_uses_size() zeroed bytes make the empty one. */
typedef struct HeaderUses HeaderUses;
size_t header_uses_size(void);

/* Marks a type, a macro, or every overload of a function, with all that it needs. */
void header_use_name(HeaderUses *uses, const char *name);

/* Marks one function, with all that it needs. `owner` is the type that it is a member of, or 0.
 * A constructor has its type's name, and an operator one like "operator*=". */
void header_use_function(HeaderUses *uses, GlslTypeId owner, const char *name,
                         const GlslTypeId *parameters, size_t count);

typedef void HeaderSink(void *context, const char *text, size_t size);
void header_write(const HeaderUses *uses, HeaderSink *sink, void *context);

/* The end of the header, which is in no piece: what a Pipeline needs. */
const char *header_pipeline_text(void);

/* The whole header, NUL-terminated. */
const char *header_text(void);

#endif

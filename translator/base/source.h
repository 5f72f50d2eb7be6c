/* Input texts, and places in them. */
#ifndef G2C_BASE_SOURCE_H
#define G2C_BASE_SOURCE_H

#include "translator/base/context.h"

typedef struct Source {
    const char *path;
    const char *pass; /* the ShaderToy tab, or NULL */
    const char *text; /* NUL-terminated */
    uint32_t size;
    bool from_host;             /* a dialect's own text rather than the author's */
    bool may_include;           /* false for downloaded JSON */
    LIST(uint32_t) line_starts; /* filled on first use */
    char *lines;                /* likewise: the text with a NUL for each line end */
} Source;

/* Where the author sees something. Text from a macro's body is placed at the macro's use. */
typedef struct Location {
    Source *source;
    uint32_t offset, length;
    const struct Expansion *expansion; /* the innermost macro that produced it, or NULL */
} Location;

/* One use of a macro. */
typedef struct Expansion {
    struct Macro *macro;
    const Name *name;
    Location definition;
    const struct Expansion *outer; /* the expansion whose body held this use, or NULL */
    uint32_t id;                   /* in the order in which they were begun */
} Expansion;

/* Copies the text, less any byte order mark. Reports, and returns NULL for, what cannot be GLSL:
 * NUL bytes, UTF-16, too much text. */
Source *source_new(Context *cx, const char *path, const char *pass, const char *text, size_t size);

/* From 1. */
unsigned source_line(Context *cx, Source *source, uint32_t offset);

/* Without its line end. */
const char *source_line_text(Context *cx, Source *source, unsigned line);

#endif

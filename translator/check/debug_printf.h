/* The format strings of debugPrintfEXT. */
#ifndef G2C_CHECK_DEBUG_PRINTF_H
#define G2C_CHECK_DEBUG_PRINTF_H

#include <stdbool.h>
#include <stddef.h>

/* What a GPU's printf takes. */
enum { FORMAT_MAX_VALUES = 32 };

/* Plain text, or one conversion with `text` its flags, width and precision. */
typedef struct FormatPiece {
    const char *text;
    size_t length;
    char conversion; /* 0 for plain text; '?' for one that is not known */
    unsigned count;  /* of components */
} FormatPiece;

/* Reads a piece and moves past it. Returns false at the end. */
bool format_next(const char **text, FormatPiece *piece);

#endif

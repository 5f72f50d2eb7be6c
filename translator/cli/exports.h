/* Cuts an export that holds several shaders into exports of one, so that none is parsed twice. */
#ifndef G2C_CLI_EXPORTS_H
#define G2C_CLI_EXPORTS_H

#include <stddef.h>

typedef struct ShaderList {
    const char *text;
    /* The list's opening bracket, its commas and its closing bracket: shader i lies between
     * marks i and i + 1. */
    const char **marks;
    size_t count; /* 0 for a text that is no list, or one that never ends */
} ShaderList;

/* Follows brackets and strings only: the translator judges the rest. The caller frees `marks`. */
ShaderList find_shaders(const char *text);

/* The text without the other shaders, for the caller to free. */
char *export_of_one(const ShaderList *list, size_t index, size_t *size);

#endif

/* The files that a run reads, and so must never write. */
#ifndef G2C_SUPPORT_INPUTS_H
#define G2C_SUPPORT_INPUTS_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is empty. */
typedef struct Inputs {
    void *tree;
} Inputs;

/* "-" is standard input. What is no regular file is passed over, and so is a NULL in a list. These
 * fail only for want of memory. */
bool inputs_add(Inputs *inputs, const char *path);
bool inputs_add_all(Inputs *inputs, const char *const *paths, size_t count);

/* Whether writing `output` would change one of them, once its missing folders are made. */
bool would_overwrite(const Inputs *inputs, const char *output);

/* The refusal, as a format that takes the output's path. */
#define OUTPUT_IS_INPUT "'%s' is an input, and is not overwritten; choose another path"

void inputs_free(Inputs *inputs);

#endif

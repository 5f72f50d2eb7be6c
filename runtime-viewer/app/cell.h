/* The numbers in a spreadsheet's cell. */
#ifndef G2C_RUN_APP_CELL_H
#define G2C_RUN_APP_CELL_H

#include "runtime-viewer/base/error.h"

/* What a file says about its numbers. */
typedef struct Notation {
    bool semicolons;     /* they part its cells, as where the decimal mark is a comma */
    bool decimal_commas; /* a number has been read with one */
} Notation;

/* Reads a number, or with `list` any number of them, and returns how many: 0 after an error.
 * `values` has room for as many as the text has characters. */
size_t cell_numbers(const char *text, bool list, Notation *notation, double *values, Error *error);

#endif

/* Writes docs/builtins.md from the table. */
#ifndef G2C_GENERATE_MANUAL_H
#define G2C_GENERATE_MANUAL_H

#include <stdio.h>

void write_manual(FILE *out);

#endif

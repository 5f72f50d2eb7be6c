/* Reads the values of command-line options. Each function complains of a value that it refuses. */
#ifndef G2C_SUPPORT_CLI_OPTIONS_H
#define G2C_SUPPORT_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* A finite number that is at least `least`. */
bool parse_number(const char *option, const char *text, double least, double *number);
bool parse_whole(const char *option, const char *text, int least, unsigned *whole);

/* A whole number from 1 to `largest`. */
bool parse_count(const char *option, const char *text, size_t largest, size_t *count);

/* One of two words. */
bool parse_either(const char *option, const char *text, const char *no, const char *yes,
                  bool *choice);

#endif

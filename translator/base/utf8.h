/* Reads users' text, which need not be valid UTF-8, one character at a time. */
#ifndef G2C_BASE_UTF8_H
#define G2C_BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define UTF8_REPLACEMENT "\xEF\xBF\xBD"

typedef struct Character {
    uint32_t code;
    unsigned size; /* in bytes; 1 where it is not valid */
    bool valid;
} Character;

/* The first character of a NUL-terminated text. */
Character utf8_decode(const char *text);

/* False for invalid bytes, and for what steers a terminal or reorders the text around it. */
bool utf8_is_printable(Character character);

/* Writes at most `size` bytes of the text, with anything that could steer a terminal replaced. */
void utf8_put_safely(FILE *out, const char *text, size_t size);

#endif

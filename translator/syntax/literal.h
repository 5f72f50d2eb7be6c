/* The values of numbers. */
#ifndef G2C_SYNTAX_LITERAL_H
#define G2C_SYNTAX_LITERAL_H

#include "translator/base/context.h"

typedef struct Number {
    const char *fault; /* why it is no number, or NULL */
    g2c_scalar scalar;
    uint64_t integer;
    double real; /* a float is already rounded to 32 bits */
    bool exceeds_32_bits;
    bool has_suffix;
    bool lacks_point; /* as in 1f, which only some drivers take */
} Number;

/* Takes the text of a TOKEN_NUMBER. The locale plays no part. */
Number number_read(Context *cx, const Name *text);

#endif

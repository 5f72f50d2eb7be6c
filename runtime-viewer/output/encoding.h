/* What the user asks of an output. */
#ifndef G2C_RUN_OUTPUT_ENCODING_H
#define G2C_RUN_OUTPUT_ENCODING_H

#include <stdbool.h>

/* Zeroed, it leaves every choice to the format and the input. */
typedef struct Encoding {
    const char *codec;
    bool has_crf;
    unsigned crf;
    unsigned quality; /* of a JPEG */
    unsigned depth;
    bool alpha;
    const char *matrix; /* as ffprobe names it; for YUV that is made from RGB */
} Encoding;

#endif

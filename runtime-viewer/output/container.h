/* The kinds of film file that we write. */
#ifndef G2C_RUN_OUTPUT_CONTAINER_H
#define G2C_RUN_OUTPUT_CONTAINER_H

#include <stdbool.h>

/* Browsers slow down a GIF whose frames last less than two hundredths of a second. */
enum { GIF_TICKS = 100, FASTEST_GIF = 50 };

typedef enum Timing { TIMING_FREE, TIMING_EVEN, TIMING_GIF } Timing;

typedef struct Container {
    const char *extension;
    const char *muxer;               /* ffmpeg's; NULL for YUV4MPEG2 */
    const char *codec, *alpha_codec; /* the defaults; without the second, it holds no alpha */
    const char *sounds;              /* the codecs that it takes as they are; "" any, NULL none */
    const char *options[5];
    Timing timing;
    bool untagged;    /* it cannot say what its colours are */
    bool for_players; /* those who open it expect 4:2:0 */
} Container;

/* NULL if the name is no film's. "-" is standard output. */
const Container *container_of(const char *path);

bool container_copies_sound(const Container *container, const char *codec);

#endif

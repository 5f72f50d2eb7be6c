/* ShaderToy's music texture: a spectrum and a waveform, as a browser's analyser gives them. */
#ifndef G2C_RUN_MEDIA_SPECTRUM_H
#define G2C_RUN_MEDIA_SPECTRUM_H

#include "runtime-viewer/base/error.h"

enum { SPECTRUM_WIDTH = 512, SPECTRUM_ROWS = 2 };

/* Mono samples that loop. With none, it is silence. */
typedef struct Music {
    float *samples;
    size_t count;
    unsigned rate;
} Music;

/* Fills in both rows for a time in seconds. The result depends on the time alone. */
bool spectrum_at(const Music *music, double time, unsigned char rows[SPECTRUM_ROWS][SPECTRUM_WIDTH],
                 Error *error);

#endif

/* Writes what a player sounds like, as WAV: its Sound pass, or else its first music file. */
#ifndef G2C_RUN_OUTPUT_SOUND_H
#define G2C_RUN_OUTPUT_SOUND_H

#include "runtime-viewer/graph/player.h"
#include "runtime-viewer/output/destination.h"

typedef struct Excerpt {
    double start, seconds;
    double date;
} Excerpt;

bool is_audible(const Player *player);
bool wav_write(Player *player, Excerpt excerpt, Destination *destination, Error *error);

#endif

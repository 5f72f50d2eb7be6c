/* Plays the Sound pass and the music in step with the shader's time. */
#ifndef G2C_RUN_VIEW_AUDIO_H
#define G2C_RUN_VIEW_AUDIO_H

#include "runtime-viewer/graph/player.h"
#include "runtime-viewer/view/watch.h"

#include <SDL.h>

enum { SOUND_BLOCKS = SOUND_SECONDS * SAMPLE_RATE / SOUND_BLOCK_SAMPLES + 1 };

/* A decoded file, in pairs of left and right. Zeroed, there is none. */
typedef struct Song {
    float *samples;
    size_t count;
    Stamp stamp;
} Song;

/* Zeroed, it is silent. The device is opened when there first is something to hear. */
typedef struct Audio {
    bool muted, tried;
    SDL_AudioDeviceID device;
    long long position; /* of the next sample to queue */
    Song song;
    bool has_sound;
    float *blocks[SOUND_BLOCKS]; /* of the Sound pass, each made shortly before it is heard */
} Audio;

/* The player's first music. If that is still `known`, it is returned without its samples. */
Song song_load(const Player *player, Stamp known);

/* After a reload: forgets the old Sound pass, and takes over the music. */
void audio_renew(Audio *audio, bool has_sound, Song song);

/* The block that will be needed next at this time, or -1. */
int audio_wanted_block(const Audio *audio, double time);

/* Keeps the device's queue filled. Call it every few milliseconds. */
void audio_feed(Audio *audio, double time, bool playing);

void audio_free(Audio *audio);

#endif

/* Plays the Sound pass and the music through SDL. */
#include "runtime-viewer/view/audio.h"

#include "runtime-viewer/media/ffmpeg.h"
#include "support/cli/messages.h"

#include <math.h>

enum { CHANNELS = 2, PAIR_BYTES = CHANNELS * sizeof(float) };

/* In samples: how much is kept queued, and how far the sound may drift from the picture. */
enum { QUEUED = SAMPLE_RATE / 8, DRIFT = SAMPLE_RATE / 5, DEVICE_BUFFER = 1024 };

Song song_load(const Player *player, Stamp known) {
    const MediaInfo *media;
    for (size_t i = 0; (media = player_media(player, i)); i++) {
        if (media->kind != G2C_INPUT_MUSIC || !media->paths[0])
            continue;
        Error ignored; /* the player has just decoded the same file */
        Song song = {.stamp = file_stamp(media->paths[0])};
        if (song.stamp != known)
            song.samples =
                music_decode(media->paths[0], SAMPLE_RATE, CHANNELS, &song.count, &ignored);
        return song;
    }
    return (Song){0};
}

void audio_renew(Audio *audio, bool has_sound, Song song) {
    for (size_t i = 0; i < SOUND_BLOCKS; i++) {
        free(audio->blocks[i]);
        audio->blocks[i] = NULL;
    }
    audio->has_sound = has_sound;
    if (song.stamp != audio->song.stamp) {
        free(audio->song.samples);
        audio->song = song;
    }
}

int audio_wanted_block(const Audio *audio, double time) {
    static const double seconds_ahead[] = {0, 2};
    if (!audio->has_sound || audio->muted || (audio->tried && !audio->device))
        return -1;
    for (size_t i = 0; i < SDL_arraysize(seconds_ahead); i++) {
        double moment = time + seconds_ahead[i];
        if (moment < 0 || moment >= SOUND_SECONDS)
            continue;
        int block = (int)(moment * SAMPLE_RATE / SOUND_BLOCK_SAMPLES);
        if (!audio->blocks[block])
            return block;
    }
    return -1;
}

static void open_device(Audio *audio) {
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = DEVICE_BUFFER};
    audio->tried = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        audio->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (audio->device)
        SDL_PauseAudioDevice(audio->device, 0);
    else
        note("there will be no sound: %s", SDL_GetError());
}

static float sample_at(const Audio *audio, long long position, int channel) {
    if (position < 0)
        return 0;
    float value = 0;
    if (audio->song.samples && audio->song.count)
        value = audio->song.samples[position % audio->song.count * CHANNELS + channel];
    if (position < (long long)SOUND_SECONDS * SAMPLE_RATE) {
        const float *block = audio->blocks[position / SOUND_BLOCK_SAMPLES];
        value += block ? block[position % SOUND_BLOCK_SAMPLES * CHANNELS + channel] : 0;
    }
    return SDL_clamp(value, -1, 1);
}

void audio_feed(Audio *audio, double time, bool playing) {
    bool heard = playing && !audio->muted && (audio->has_sound || audio->song.samples);
    if (heard && !audio->tried)
        open_device(audio);
    if (!audio->device)
        return;
    long long now = llround(time * SAMPLE_RATE);
    long long queued = SDL_GetQueuedAudioSize(audio->device) / PAIR_BYTES;
    if (!heard || llabs(audio->position - queued - now) > DRIFT) {
        SDL_ClearQueuedAudio(audio->device);
        audio->position = now;
        queued = 0;
    }
    float pairs[QUEUED][CHANNELS];
    long long count = heard ? QUEUED - queued : 0;
    for (long long i = 0; i < count; i++, audio->position++)
        for (int channel = 0; channel < CHANNELS; channel++)
            pairs[i][channel] = sample_at(audio, audio->position, channel);
    if (count > 0)
        SDL_QueueAudio(audio->device, pairs, count * PAIR_BYTES);
}

void audio_free(Audio *audio) {
    if (audio->device)
        SDL_CloseAudioDevice(audio->device);
    audio_renew(audio, false, (Song){0});
}

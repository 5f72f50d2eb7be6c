/* Writes what a player sounds like, as 16-bit stereo WAV. */
#include "runtime-viewer/output/sound.h"

#include "runtime-viewer/media/ffmpeg.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/param.h>

enum { CHANNELS = 2, FRAME_BYTES = CHANNELS * sizeof(int16_t), LONGEST_SECONDS = 6 * 3600 };

/* Little-endian, like every machine that CUDA runs on. */
typedef struct WavHeader {
    char riff[4];
    uint32_t riff_size;
    char wave_format[8];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t rate, bytes_per_second;
    uint16_t frame_bytes, bits;
    char data[4];
    uint32_t data_size;
} WavHeader;

/* The samples from `first` on, of which there are `count`. */
typedef struct Piece {
    float *samples;
    size_t first, count;
} Piece;

static const char *music_path(const Player *player) {
    const MediaInfo *media;
    for (size_t i = 0; (media = player_media(player, i)); i++)
        if (media->kind == G2C_INPUT_MUSIC)
            return media->paths[0];
    return NULL;
}

bool is_audible(const Player *player) {
    return player_has_sound(player) || music_path(player);
}

static bool write_header(Destination *destination, size_t count, Error *error) {
    uint32_t size = (uint32_t)(count * FRAME_BYTES);
    WavHeader header = {.riff = {'R', 'I', 'F', 'F'},
                        .riff_size = size + sizeof header - offsetof(WavHeader, wave_format),
                        .wave_format = {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '},
                        .format_size = offsetof(WavHeader, data) - offsetof(WavHeader, encoding),
                        .encoding = 1,
                        .channels = CHANNELS,
                        .rate = SAMPLE_RATE,
                        .bytes_per_second = SAMPLE_RATE * FRAME_BYTES,
                        .frame_bytes = FRAME_BYTES,
                        .bits = 16,
                        .data = {'d', 'a', 't', 'a'},
                        .data_size = size};
    return destination_write(destination, &header, sizeof header, error);
}

/* Makes `piece` the one that holds a sample. Blocks start where ShaderToy's do, and music loops. */
static bool fetch(Player *player, size_t sample, double date, Piece *piece, Error *error) {
    bool shaded = player_has_sound(player);
    if (!piece->samples && shaded) {
        piece->count = SOUND_BLOCK_SAMPLES;
        piece->samples = new_zeroed(piece->count, CHANNELS * sizeof(float), error);
    } else if (!piece->samples) {
        piece->samples =
            music_decode(music_path(player), SAMPLE_RATE, CHANNELS, &piece->count, error);
    }
    if (!piece->samples)
        return false;
    piece->first = sample - sample % piece->count;
    return !shaded || player_sound(player, piece->first, date, piece->samples, error);
}

/* Rounds down, as ShaderToy does. */
static bool write_samples(Destination *destination, const float *samples, size_t count,
                          Error *error) {
    int16_t *levels = new_zeroed(count, FRAME_BYTES, error);
    for (size_t i = 0; levels && i < count * CHANNELS; i++)
        levels[i] = (int16_t)fminf(fmaxf(floorf(samples[i] * -INT16_MIN), INT16_MIN), INT16_MAX);
    bool ok = levels && destination_write(destination, levels, count * FRAME_BYTES, error);
    free(levels);
    return ok;
}

bool wav_write(Player *player, Excerpt excerpt, Destination *destination, Error *error) {
    if (excerpt.start < 0 || excerpt.start + excerpt.seconds > LONGEST_SECONDS)
        return fail(error, G2C_BAD_USAGE, "sound must lie between 0 and %d seconds",
                    LONGEST_SECONDS);
    size_t at = (size_t)round(excerpt.start * SAMPLE_RATE);
    size_t end = at + (size_t)round(excerpt.seconds * SAMPLE_RATE);
    Piece piece = {0};
    bool ok = write_header(destination, end - at, error);
    while (ok && at < end && (ok = fetch(player, at, excerpt.date, &piece, error))) {
        size_t count = MIN(end, piece.first + piece.count) - at;
        ok =
            write_samples(destination, piece.samples + (at - piece.first) * CHANNELS, count, error);
        at += count;
    }
    free(piece.samples);
    return ok;
}

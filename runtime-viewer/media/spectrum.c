/* ShaderToy's music texture. */
#include "runtime-viewer/media/spectrum.h"

#include <kiss_fftr.h>
#include <math.h>
#include <stdint.h>

/* A browser blends each frame's spectrum into the last. Redoing the recent frames each time gives
 * the same bytes without a state, so that any frame can be rendered alone. */
enum { WINDOW = 2048, UPDATES_PER_SECOND = 60, UPDATES_REMEMBERED = 48 };
static const float smoothing = 0.8F, quietest_decibels = -100, loudest_decibels = -30;

/* The WINDOW samples before a time. */
static void recent_samples(const Music *music, double time, float samples[WINDOW]) {
    double start = round(time * music->rate) - WINDOW;
    size_t at = music->count && start > 0 ? (size_t)fmod(start, (double)music->count) : 0;
    for (int i = 0; i < WINDOW; i++) {
        bool playing = music->count && start + i >= 0;
        samples[i] = playing ? music->samples[at++] : 0;
        if (at >= music->count)
            at = 0;
    }
}

static unsigned char clamped_byte(float value) {
    return (unsigned char)fminf(fmaxf(value, 0), UINT8_MAX);
}

static void smoothed_spectrum(const Music *music, double time, kiss_fftr_cfg transform,
                              float magnitudes[SPECTRUM_WIDTH]) {
    float blackman[WINDOW], samples[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        float angle = (float)(2 * M_PI * i / WINDOW);
        blackman[i] = 0.42F - 0.5F * cosf(angle) + 0.08F * cosf(2 * angle);
    }
    kiss_fft_cpx bins[WINDOW / 2 + 1];
    for (int age = UPDATES_REMEMBERED - 1; age >= 0; age--) {
        recent_samples(music, time - (double)age / UPDATES_PER_SECOND, samples);
        for (int i = 0; i < WINDOW; i++)
            samples[i] *= blackman[i];
        kiss_fftr(transform, samples, bins);
        for (int i = 0; i < SPECTRUM_WIDTH; i++)
            magnitudes[i] =
                smoothing * magnitudes[i] + (1 - smoothing) * hypotf(bins[i].r, bins[i].i) / WINDOW;
    }
}

bool spectrum_at(const Music *music, double time, unsigned char rows[SPECTRUM_ROWS][SPECTRUM_WIDTH],
                 Error *error) {
    kiss_fftr_cfg transform = kiss_fftr_alloc(WINDOW, 0, NULL, NULL);
    if (!transform)
        return fail_out_of_memory(error);
    float magnitudes[SPECTRUM_WIDTH] = {0}, samples[WINDOW];
    smoothed_spectrum(music, time, transform, magnitudes);
    kiss_fftr_free(transform);
    recent_samples(music, time, samples);
    for (int i = 0; i < SPECTRUM_WIDTH; i++) {
        float loudness = 20 * log10f(magnitudes[i]) - quietest_decibels;
        rows[0][i] = clamped_byte(loudness * UINT8_MAX / (loudest_decibels - quietest_decibels));
        rows[1][i] = clamped_byte(128 * (1 + samples[i]));
    }
    return true;
}

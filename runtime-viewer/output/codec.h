/* Chooses a film's encoder, its options and its pixel format. */
#ifndef G2C_RUN_OUTPUT_CODEC_H
#define G2C_RUN_OUTPUT_CODEC_H

#include "runtime-viewer/media/ffmpeg.h"
#include "runtime-viewer/media/format.h"
#include "runtime-viewer/output/encoding.h"

enum { MAX_CODEC_WORDS = 8 };

typedef struct Codec {
    const char *name, *encoder; /* ours, and ffmpeg's */
    const char *quality;        /* the option that takes --crf; NULL if it has none */
    unsigned usual_crf, largest_crf;
    const char *lossless[MAX_CODEC_WORDS]; /* in its place, for --crf 0 */
    const char *options[MAX_CODEC_WORDS];
    bool even;       /* halved chroma needs an even side */
    bool interlaces; /* it can code fields */
    bool full_range; /* it holds no other */
    bool exact;      /* it is always lossless */
} Codec;

/* Any of ffmpeg's encoders can be named. */
Codec codec_named(const char *name);

/* Refuses a --crf that the codec does not take. */
bool codec_check(const Codec *codec, const Encoding *encoding, Error *error);

void words_codec(Words *words, const Codec *codec, const Encoding *encoding);

/* Turns `layout`, which is the input's, into the nearest that the encoder takes. What `encoding`
 * asks for is met or refused. */
bool codec_fit(const Codec *codec, const Encoding *encoding, Layout *layout, Error *error);

#endif

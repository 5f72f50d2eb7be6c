/* Chooses a film's encoder, its options and its pixel format. */
#include "runtime-viewer/output/codec.h"

#include <stdlib.h>
#include <string.h>

#define NVENC(name)                                                                                \
    { name, name, "-cq", 19, 51, {"-tune", "lossless"}, {"-b:v", "0"}, .even = true }

/* The usual qualities suit sharp pictures. */
static const Codec codecs[] = {
    {"h264", "libx264", "-crf", 18, 51, {"-qp", "0"}, .even = true, .interlaces = true},
    {"hevc",
     "libx265",
     "-crf",
     20,
     51,
     {"-x265-params", "log-level=error:lossless=1"},
     {"-x265-params", "log-level=error"},
     .even = true},
    {"vp9",
     "libvpx-vp9",
     "-crf",
     24,
     63,
     {"-lossless", "1"},
     .options = {"-b:v", "0", "-row-mt", "1", "-cpu-used", "3"}},
    {"av1", "libsvtav1", "-crf", 24, 63, .even = true},
    {"mpeg4", "mpeg4", "-q:v", 2, 31, .interlaces = true},
    {"mjpeg", "mjpeg", "-q:v", 2, 31, .full_range = true},
    {"prores", "prores_ks", .interlaces = true},
    {"ffv1", "ffv1", .options = {"-level", "3"}, .exact = true},
    {"utvideo", "utvideo", .exact = true},
    {"ffvhuff", "ffvhuff", .exact = true},
    {"rawvideo", "rawvideo", .exact = true},
    {"gif", .encoder = "gif"},
    NVENC("h264_nvenc"),
    NVENC("hevc_nvenc"),
    NVENC("av1_nvenc"),
};

Codec codec_named(const char *name) {
    const char *known = strcmp(name, "h265") == 0 ? "hevc" : name;
    for (size_t i = 0; i < sizeof codecs / sizeof *codecs; i++)
        if (strcmp(known, codecs[i].name) == 0 || strcmp(known, codecs[i].encoder) == 0)
            return codecs[i];
    return (Codec){name, name, "-crf", .largest_crf = UINT8_MAX};
}

static bool is_lossless(const Codec *codec, const Encoding *encoding) {
    return codec->exact || (encoding->has_crf && encoding->crf == 0);
}

bool codec_check(const Codec *codec, const Encoding *encoding, Error *error) {
    if (!encoding->has_crf || (codec->exact && encoding->crf == 0))
        return true;
    if (!codec->quality)
        return fail(error, G2C_BAD_USAGE, "%s takes no --crf", codec->name);
    unsigned least = codec->usual_crf && !*codec->lossless;
    return (encoding->crf >= least && encoding->crf <= codec->largest_crf) ||
           fail(error, G2C_BAD_USAGE, "%s takes a --crf from %u to %u, not %u", codec->name, least,
                codec->largest_crf, encoding->crf);
}

void words_codec(Words *words, const Codec *codec, const Encoding *encoding) {
    WORDS_ADD(words, "-c:v", codec->encoder);
    words_add_list(words, codec->options);
    if (is_lossless(codec, encoding) && *codec->lossless)
        words_add_list(words, codec->lossless);
    else if (codec->quality && (encoding->has_crf || codec->usual_crf))
        words_option(words, codec->quality, "%u",
                     encoding->has_crf ? encoding->crf : codec->usual_crf);
}

/* The encoder's pixel formats, each between spaces, for free(). "" means any. */
static char *ask_formats(const Codec *codec, const Encoding *encoding, Error *error) {
    static const char heading[] = "Supported pixel formats:";
    Words words = {0};
    WORDS_ADD(&words, "ffmpeg", "-v", "error");
    words_option(&words, "-h", "encoder=%s", codec->encoder);
    char *help = ffmpeg_collect(&words, -1, &(size_t){0}, error), *formats = NULL;
    const char *list = help ? strstr(help, heading) : NULL;
    if (help && strncmp(help, "Encoder ", strlen("Encoder ")) != 0)
        fail(error, codec->name == encoding->codec ? G2C_BAD_USAGE : G2C_DEVICE_FAILED,
             "this ffmpeg has no encoder '%s'; give --codec one that 'ffmpeg -encoders' lists",
             codec->encoder);
    else if (help && encoding->has_crf && !codec->usual_crf && !codec->exact &&
             !strstr(help, " -crf "))
        fail(error, G2C_BAD_USAGE, "%s takes no --crf", codec->name);
    else if (list)
        formats = new_text(error, "%.*s ", (int)strcspn(list + strlen(heading), "\n"),
                           list + strlen(heading));
    else if (help)
        formats = new_text(error, "%s", "");
    free(help);
    return formats;
}

static bool lists(const char *formats, const char *name) {
    char word[sizeof(Tag) + 2];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(formats, word) != NULL;
}

/* ffmpeg rearranges RGB, and NVENC's ten bits, without loss. */
static bool takes(const char *formats, Coding coding) {
    if (!*formats || lists(formats, coding_name(coding).text))
        return true;
    if (coding.model == MODEL_YUV)
        return coding.chroma == CHROMA_420 && coding.depth == 10 && !coding.alpha &&
               lists(formats, "p010le");
    if (coding.depth > 8)
        return coding.depth == 16 && strstr(formats, coding.alpha ? " rgba64" : " rgb48");
    return !coding.alpha || lists(formats, "bgra") || lists(formats, "argb") ||
           lists(formats, "gbrap");
}

/* The wanted depth and chroma, or else more than those, or else less. */
static bool find_nearest(const char *formats, bool depth_is_fixed, Coding *coding) {
    enum { SHALLOWEST = 8, DEEPEST = 16 };
    Coding wanted = *coding;
    for (int step = 0; step <= (depth_is_fixed ? 0 : DEEPEST - SHALLOWEST); step++) {
        coding->depth = wanted.depth + step <= DEEPEST ? wanted.depth + step : DEEPEST - step;
        if (coding_is_rgb(wanted))
            coding->model = coding->depth > 8 ? MODEL_GBR : MODEL_PACKED;
        for (Chroma i = CHROMA_444; i <= (coding_is_rgb(wanted) ? CHROMA_444 : CHROMA_420); i++) {
            coding->chroma = i <= wanted.chroma ? wanted.chroma - i : i;
            if (takes(formats, *coding))
                return true;
        }
    }
    return false;
}

static Coding wanted_coding(const Codec *codec, const Encoding *encoding, const Layout *input) {
    Coding from = input->coding;
    Coding wanted = {MODEL_YUV, CHROMA_420, from.depth < 16 ? from.depth : 16, encoding->alpha};
    if (from.model == MODEL_PACKED && !is_lossless(codec, encoding))
        wanted.depth = 8; /* deep pictures are no reason to make a film that few can play */
    if (encoding->depth)
        wanted.depth = (int)encoding->depth;
    /* Every player takes 4:2:0, so only a choice of encoder leads away from it. */
    if (is_lossless(codec, encoding) ? from.model != MODEL_GREY
                                     : encoding->codec && from.model == MODEL_YUV)
        wanted.chroma = from.chroma;
    if (codec->even && (input->width % 2 || (input->height % 2 && wanted.chroma == CHROMA_420)))
        wanted.chroma = CHROMA_444;
    if (codec->exact && coding_is_rgb(from))
        wanted.model = MODEL_PACKED;
    return wanted;
}

bool codec_fit(const Codec *codec, const Encoding *encoding, Layout *layout, Error *error) {
    Coding *coding = &layout->coding;
    *coding = wanted_coding(codec, encoding, layout);
    /* Asking takes as long as a short film does. */
    if (!encoding->codec && codec->usual_crf &&
        codings_match(*coding, (Coding){MODEL_YUV, CHROMA_420, 8, false}))
        return true;
    char *formats = ask_formats(codec, encoding, error);
    if (!formats)
        return false;
    for (char *at; (at = strstr(formats, " yuvj"));) /* the same planes, in the full range */
        memcpy(at, (char[]){' ', ' ', 'y', 'u', 'v'}, strlen(" yuvj"));
    if (*formats && !strstr(formats, " yuv"))
        *coding = (Coding){MODEL_PACKED, CHROMA_444, coding->depth, coding->alpha};
    bool found = find_nearest(formats, encoding->depth, coding);
    free(formats);
    if (found)
        return true;
    if (!encoding->depth)
        return fail(error, G2C_BAD_USAGE, "%s cannot hold %s; choose --codec vp9, prores or ffv1",
                    codec->name, encoding->alpha ? "--alpha" : "planar YUV or RGB");
    return fail(error, G2C_BAD_USAGE, "%s cannot hold --depth %u%s; ffv1, in a .mkv, can",
                codec->name, encoding->depth, encoding->alpha ? " with --alpha" : "");
}

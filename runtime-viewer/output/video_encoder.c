/* The command line of the ffmpeg that encodes a film. */
#include "runtime-viewer/output/video.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static void words_sound_input(Words *words, const Soundtrack *sound) {
    if (sound->wav) {
        WORDS_ADD(words, "-f", "wav");
        words_option(words, "-i", "file:/proc/self/fd/%d", fileno(sound->wav));
    } else if (sound->film) {
        words_option(words, "-itsoffset", "%.0fus", -sound->start * 1e6);
        if (isfinite(sound->seconds))
            words_option(words, "-t", "%.0fus", sound->seconds * 1e6);
        words_input(words, sound->film);
    }
}

static void words_sound(Words *words, const Container *container, const Soundtrack *sound) {
    WORDS_ADD(words, "-map", "0:v");
    if (sound->wav ||
        sound->film) /* some builds have no encoder for WebM's sound but ffmpeg's own */
        WORDS_ADD(words, "-map", "1:a?", "-strict:a", "experimental", "-map_metadata", "1");
    if (!sound->film)
        return;
    for (size_t i = 0; i < sound->probe->sound_count; i++) {
        if (container_copies_sound(container, sound->probe->sound_codecs[i].text)) {
            words_option(words, NULL, "-c:a:%zu", i);
            WORDS_ADD(words, "copy");
        } else { /* Opus refuses other layouts, such as AC-3's usual one */
            words_option(words, NULL, "-filter:a:%zu", i);
            WORDS_ADD(words, "aformat=channel_layouts=mono|stereo|3.0|quad|5.0|5.1|7.1");
        }
    }
    if (strcasecmp(path_extension(sound->film), container->extension) == 0)
        WORDS_ADD(words, "-map", "1:s?", "-map", "1:t?", "-c:s", "copy", "-c:t", "copy");
    /* The input's limit spares frames of a varying rate, but ffmpeg adds the start to it. */
    if (isfinite(sound->seconds) && sound->start > 0)
        words_option(words, "-t", "%.0fus", sound->seconds * 1e6);
}

static const char *or_unknown(const Tag *tag) {
    return *tag->text ? tag->text : "unknown";
}

static void words_tag(Words *words, const char *option, const Tag *tag) {
    if (*tag->text)
        WORDS_ADD(words, option, tag->text);
}

/* Newer ffmpegs take the tags from the frames, and older ones from the options. */
static void words_tags(Words *words, const FilmFormat *format) {
    char field = format_first_field(format);
    words_option(words, "-vf",
                 "setparams=field_mode=%s:range=%s:colorspace=%s:color_primaries=%s:color_trc=%s",
                 field == 't'   ? "tff"
                 : field == 'b' ? "bff"
                                : "prog",
                 or_unknown(&format->range), or_unknown(&format->matrix),
                 or_unknown(&format->primaries), or_unknown(&format->transfer));
    words_tag(words, "-color_range", &format->range);
    words_tag(words, "-colorspace", &format->matrix);
    words_tag(words, "-color_primaries", &format->primaries);
    words_tag(words, "-chroma_sample_location", &format->chroma_place);
    if (tag_is(format->transfer, "bt470m") || tag_is(format->transfer, "bt470bg"))
        WORDS_ADD(words, "-color_trc", tag_is(format->transfer, "bt470m") ? "gamma22" : "gamma28");
    else
        words_tag(words, "-color_trc", &format->transfer);
}

bool video_file_start_encoder(VideoFile *video, const Soundtrack *sound, Error *error) {
    const Container *container = video->container;
    Words words = {0};
    WORDS_ADD(&words, "ffmpeg", "-v", "error", "-xerror", "-y", "-copyts", "-f", "nut", "-i",
              "pipe:0");
    words_sound_input(&words, sound);
    words_sound(&words, container, sound);
    WORDS_ADD(&words, "-vsync", "passthrough");
    words_option(&words, "-enc_time_base:v", "%" PRId64 "/%" PRId64, video->format.tick.above,
                 video->format.tick.below);
    if (container->timing == TIMING_GIF)
        words_option(&words, "-final_delay", "%.0f",
                     GIF_TICKS / fmin(ratio_value(video->format.rate), FASTEST_GIF));
    else
        words_tags(&words, &video->format);
    words_codec(&words, &video->codec, &video->encoding);
    if (video->codec.interlaces && format_first_field(&video->format) != 'p')
        WORDS_ADD(&words, "-flags:v", "+ildct+ilme", "-field_order:v",
                  video->format.field_order.text);
    if (container->for_players && strncmp(video->codec.name, "hevc", strlen("hevc")) == 0)
        WORDS_ADD(&words, "-tag:v", "hvc1"); /* which Apple's players insist on */
    words_add_list(&words, container->options);
    /* Given the file's name, an ffmpeg that outlives us would make the file again. */
    WORDS_ADD(&words, "-f", container->muxer, "file:/proc/self/fd/1");
    video->stream = ffmpeg_open(&video->encoder, &words, false,
                                fileno(video->destination.output.stream), error);
    return video->stream != NULL;
}

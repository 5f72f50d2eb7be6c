/* Writes films: YUV4MPEG2 itself, and the others through ffmpeg. */
#include "runtime-viewer/output/video.h"

#include "runtime-viewer/media/nut.h"
#include "runtime-viewer/media/y4m.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_FRAME = 64 << 20 }; /* pixels */

static Codec codec_for(const Container *container, const Encoding *encoding) {
    return codec_named(encoding->codec   ? encoding->codec
                       : encoding->alpha ? container->alpha_codec
                                         : container->codec);
}

bool video_file_check(const char *path, const Encoding *encoding, Error *error) {
    const Container *container = container_of(path);
    const char *kind = container->extension;
    if (encoding->quality)
        return fail(error, G2C_BAD_USAGE, "--quality is for JPEG; a film takes --crf");
    if (encoding->alpha && !container->alpha_codec)
        return fail(error, G2C_BAD_USAGE,
                    "a %s file cannot hold --alpha; write a .webm, a .mov or a .mkv", kind);
    if (encoding->depth == FLOAT_DEPTH)
        return fail(error, G2C_BAD_USAGE, "a film cannot hold floats; write numbered .exr files");
    Codec codec = codec_for(container, encoding);
    if ((!container->muxer || container->timing == TIMING_GIF) &&
        strcmp(codec.name, container->codec) != 0)
        return fail(error, G2C_BAD_USAGE, "a %s file takes no --codec", kind);
    return codec_check(&codec, encoding, error);
}

/* ---- The format ---- */

static bool fit_y4m(const Encoding *encoding, Coding *coding, Error *error) {
    *coding = (Coding){MODEL_YUV,
                       encoding->alpha              ? CHROMA_444
                       : coding->model == MODEL_YUV ? coding->chroma
                                                    : CHROMA_420,
                       encoding->depth      ? (int)encoding->depth
                       : coding->depth < 16 ? coding->depth
                                            : 16,
                       encoding->alpha};
    return y4m_holds(*coding) ||
           fail(error, G2C_BAD_USAGE, "YUV4MPEG2 holds --alpha only at --depth 8");
}

/* Whoever reads a film without tags takes it for BT.601. YUV4MPEG2 passes a film's own values on,
 * as it does between two ffmpegs. */
static bool choose_colours(VideoFile *video, const FilmFormat *input, const char *path,
                           Error *error) {
    FilmFormat *format = &video->format;
    const Container *container = video->container;
    bool made = coding_is_rgb(input->layout.coding);
    if (coding_is_rgb(format->layout.coding)) {
        format->matrix = format->range = format->chroma_place = tag_of(NULL);
        return true;
    }
    if (made) {
        format->matrix = tag_of(video->encoding.matrix               ? video->encoding.matrix
                                : container->untagged                ? "bt470bg"
                                : tag_is(input->primaries, "bt2020") ? "bt2020nc"
                                                                     : "bt709");
        format->range = tag_of("tv");
        format->chroma_place = tag_of(NULL);
    } else if (container->untagged && container->muxer && *format->matrix.text) {
        format->matrix = tag_of("bt470bg");
    }
    if (video->codec.full_range || (!made && input->layout.full_range))
        format->range = tag_of(
            video->codec.full_range || !container->untagged || !container->muxer ? "pc" : "tv");
    return format_follow_tags(format, path, error);
}

bool video_file_plan(VideoFile *video, const char *path, const Encoding *encoding,
                     const FilmFormat *input, Error *error) {
    const Container *container = container_of(path);
    *video = (VideoFile){.container = container,
                         .codec = codec_for(container, encoding),
                         .encoding = *encoding,
                         .format = *input,
                         .input_tick = input->tick};
    FilmFormat *format = &video->format;
    Layout *layout = &format->layout;
    if ((size_t)layout->width * layout->height > LARGEST_FRAME)
        return fail(error, G2C_BAD_INPUT,
                    "%ux%u is too large for a video; choose a smaller --size, or numbered pictures",
                    layout->width, layout->height);
    if (container->for_players && !encoding->codec && video->codec.even &&
        (layout->width | layout->height) % 2)
        return fail(
            error, G2C_BAD_USAGE,
            "many players refuse a %s file of %ux%u, since a side is odd; give --size %ux%u, "
            "write a .webm or a .mkv, or insist with --codec h264",
            container->extension, layout->width, layout->height, (layout->width + 1) & ~1U,
            (layout->height + 1) & ~1U);
    if (container->timing != TIMING_FREE)
        format->tick = container->timing == TIMING_GIF
                           ? (Ratio){1, GIF_TICKS}
                           : (Ratio){format->rate.below, format->rate.above};
    return (container->muxer ? codec_fit(&video->codec, encoding, layout, error)
                             : fit_y4m(encoding, &layout->coding, error)) &&
           choose_colours(video, input, path, error);
}

/* ---- ffmpeg's command line ---- */

static void words_sound_input(Words *words, const Soundtrack *sound) {
    if (sound->wav) { /* ffmpeg has no use for its standard output, so the sound arrives there */
        WORDS_ADD(words, "-f", "wav", "-i", "/proc/self/fd/1");
    } else if (sound->film) {
        words_option(words, "-itsoffset", "%.0fus", -sound->start * 1e6);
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
    if (sound->seconds > 0)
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

static bool start_encoder(VideoFile *video, const Soundtrack *sound, Error *error) {
    const Container *container = video->container;
    const Destination *destination = &video->destination;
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
    WORDS_ADD(&words, "-f", container->muxer);
    words_option(&words, NULL, "file:%s",
                 destination->output.temporary ? destination->output.temporary : destination->path);
    video->stream =
        ffmpeg_open(&video->encoder, &words, false, sound->wav ? fileno(sound->wav) : -1, error);
    return video->stream != NULL;
}

/* ---- Frames ---- */

bool video_file_open(VideoFile *video, const char *path, const Soundtrack *sound, Error *error) {
    if (!destination_open(&video->destination, path, error))
        return false;
    if (!video->container->muxer) {
        video->stream = video->destination.output.stream;
        pipe_widen(fileno(video->stream));
        y4m_write_header(video->stream, &video->format);
    } else if (start_encoder(video, sound, error)) {
        nut_write_header(video->stream, &video->format);
    }
    return video->stream || destination_close(&video->destination, false, error);
}

/* Turns the stamp into the file's own. Returns false for a frame that has no place there. */
static bool place_frame(VideoFile *video, int64_t *stamp) {
    Timing timing = video->container->timing;
    if (timing != TIMING_FREE)
        *stamp = llround((double)*stamp * ratio_value(video->input_tick) /
                         ratio_value(video->format.tick));
    int64_t gap = timing == TIMING_GIF ? GIF_TICKS / FASTEST_GIF : 1;
    int64_t earliest = video->has_frames ? video->last_stamp + gap : 0;
    video->retimed |= video->has_frames && timing != TIMING_FREE &&
                      (*stamp < earliest || (*stamp > earliest && !video->container->muxer));
    if (timing == TIMING_GIF && video->has_frames && *stamp < earliest)
        return false;
    video->last_stamp = *stamp = *stamp > earliest ? *stamp : earliest;
    return video->has_frames = true;
}

bool video_file_write(VideoFile *video, const void *frame, int64_t stamp, Error *error) {
    size_t size = layout_size(&video->format.layout);
    if (!place_frame(video, &stamp))
        return true;
    if (!video->container->muxer) {
        y4m_begin_frame(video->stream);
        return destination_write(&video->destination, frame, size, error) &&
               destination_flush(&video->destination, error);
    }
    nut_begin_frame(video->stream, stamp, size);
    if (fwrite(frame, 1, size, video->stream) == size)
        return true;
    FILE *stream = video->stream;
    video->stream = NULL;
    return ffmpeg_close(&video->encoder, stream, video->destination.path, error);
}

bool video_file_close(VideoFile *video, bool complete, Error *error) {
    if (video->container->muxer && complete) {
        complete = ffmpeg_close(&video->encoder, video->stream, video->destination.path, error);
    } else if (video->container->muxer && video->stream) {
        process_stop(&video->encoder);
        fclose(video->stream);
    }
    return destination_close(&video->destination, complete, error);
}

/* Chooses the format of a film that is to be written. */
#include "runtime-viewer/media/y4m.h"
#include "runtime-viewer/output/video.h"

#include <string.h>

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
        const char *usual = tag_is(input->primaries, "bt2020") ? "bt2020nc" : "bt709";
        usual = container->untagged ? "bt470bg" : usual;
        format->matrix = tag_of(video->encoding.matrix ? video->encoding.matrix : usual);
        format->range = tag_of("tv");
        format->chroma_place = tag_of(NULL);
    } else if (container->untagged && container->muxer) {
        format->matrix = tag_of(*input->matrix.text ? "bt470bg" : NULL);
        format->range = tag_of("tv");
    } else if (input->layout.full_range) {
        format->range = tag_of("pc");
    }
    if (video->codec.full_range)
        format->range = tag_of("pc");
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

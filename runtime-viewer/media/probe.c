/* Asks ffprobe what a file holds. */
#include "runtime-viewer/media/probe.h"

#include "support/paths.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void words_footage(Words *words, Footage footage) {
    /* ffmpeg knows these only by their names. */
    if (has_extension(footage.path, (const char *[]){".tga", ".pam", NULL})) {
        WORDS_ADD(words, "-f", "image2", "-pattern_type", "none");
        words_option(words, "-i", "file:%s", footage.path);
    } else {
        words_input(words, footage.picture < 0 ? footage.path : "/dev/stdin");
    }
}

static json_t *ask(Footage footage, Words *words, Error *error) {
    WORDS_ADD(words, "-v", "error", "-of", "json=compact=1");
    words_footage(words, footage);
    size_t size = 0;
    char *text = ffmpeg_collect(words, footage.picture, &size, error);
    json_t *answer = text ? json_loadb(text, size, 0, NULL) : NULL;
    if (text && !answer)
        fail(error, G2C_DEVICE_FAILED, "ffprobe's answer about %s is not JSON", footage.path);
    else if (!answer)
        fail_undecodable(footage.path, error);
    free(text);
    return answer;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int whole_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

/* ffprobe prints seconds with six decimals, which strtod() would read by the caller's locale. */
static double seconds_at(const json_t *object, const char *key) {
    json_t *number = json_loads(text_at(object, key), JSON_DECODE_ANY, NULL);
    double seconds = json_number_value(number);
    json_decref(number);
    return seconds;
}

/* ffmpeg converts to each of these without loss. */
static Coding nearest_coding(const json_t *pixel_format) {
    const json_t *flags = json_object_get(pixel_format, "flags");
    int depth =
        whole_at(json_array_get(json_object_get(pixel_format, "components"), 0), "bit_depth");
    int across = whole_at(pixel_format, "log2_chroma_w");
    int down = whole_at(pixel_format, "log2_chroma_h");
    bool alpha = whole_at(flags, "alpha"), grey = whole_at(pixel_format, "nb_components") < 3;
    bool rgb = whole_at(flags, "rgb") || whole_at(flags, "palette") || (grey && alpha);
    Coding coding = {.model = rgb    ? (depth > 8 ? MODEL_GBR : MODEL_PACKED)
                              : grey ? MODEL_GREY
                                     : MODEL_YUV,
                     .chroma = across != 1 ? CHROMA_444
                               : down      ? CHROMA_420
                                           : CHROMA_422,
                     .alpha = alpha};
    coding.depth = strstr(text_at(pixel_format, "name"), "f16") || depth > 16 ? FLOAT_DEPTH
                   : depth > 12                                               ? 16
                   : depth > 10                                               ? 12
                   : depth > 8                                                ? 10
                                                                              : 8;
    return coding;
}

static bool read_pixel_format(const json_t *answer, const char *name, Probe *probe) {
    size_t i = 0;
    const json_t *known = NULL;
    json_array_foreach(json_object_get(answer, "pixel_formats"), i, known) {
        if (strcmp(text_at(known, "name"), name) != 0)
            continue;
        Tag nearest = probe->pixel_format =
            coding_name(probe->format.layout.coding = nearest_coding(known));
        /* To leave these, ffmpeg would narrow the range. */
        if (strncmp(name, "yuvj", 4) == 0) {
            snprintf(probe->pixel_format.text, sizeof nearest.text, "yuvj%.4s", nearest.text + 3);
            probe->format.range = tag_of("pc");
        }
        return true;
    }
    return false;
}

/* WebM keeps alpha beside the frames, where only libvpx looks for it. */
static const char *alpha_decoder(const json_t *stream) {
    const json_t *tags = json_object_get(stream, "tags");
    const char *codec = text_at(stream, "codec_name");
    if (*text_at(tags, "alpha_mode") != '1' && *text_at(tags, "ALPHA_MODE") != '1')
        return NULL;
    return strcmp(codec, "vp9") == 0 ? "libvpx-vp9" : strcmp(codec, "vp8") == 0 ? "libvpx" : NULL;
}

static Ratio usual_rate(const json_t *stream) {
    enum { ASSUMED_RATE = 25, FASTEST_CREDIBLE = 240 };
    Ratio even = ratio_read(text_at(stream, "r_frame_rate"));
    Ratio mean = ratio_read(text_at(stream, "avg_frame_rate"));
    /* The first counts the fields of an interlaced film, and the ticks of some that vary. */
    if (mean.above && (!even.above || ratio_value(even) > FASTEST_CREDIBLE ||
                       ratio_value(even) == 2 * ratio_value(mean)))
        return mean;
    return even.above ? even : (Ratio){ASSUMED_RATE, 1};
}

static bool read_video(const json_t *answer, const json_t *stream, Probe *probe) {
    probe->stream = whole_at(stream, "index");
    probe->decoder = alpha_decoder(stream);
    probe->format = (FilmFormat){.rate = usual_rate(stream),
                                 .tick = ratio_read(text_at(stream, "time_base")),
                                 .matrix = tag_of(text_at(stream, "color_space")),
                                 .range = tag_of(text_at(stream, "color_range")),
                                 .primaries = tag_of(text_at(stream, "color_primaries")),
                                 .transfer = tag_of(text_at(stream, "color_transfer")),
                                 .chroma_place = tag_of(text_at(stream, "chroma_location")),
                                 .field_order = tag_of(text_at(stream, "field_order"))};
    return probe->format.tick.above &&
           read_pixel_format(answer, probe->decoder ? "yuva420p" : text_at(stream, "pix_fmt"),
                             probe);
}

bool probe_file(Footage footage, Probe *probe, Error *error) {
    Words words = {0};
    WORDS_ADD(&words, "ffprobe", "-show_streams", "-show_format", "-show_pixel_formats");
    json_t *answer = ask(footage, &words, error);
    if (!answer)
        return false;
    const json_t *container = json_object_get(answer, "format"), *stream = NULL;
    *probe = (Probe){.by_ffmpeg = true,
                     .start = seconds_at(container, "start_time"),
                     .seconds = seconds_at(container, "duration")};
    bool found = false;
    size_t i = 0;
    json_array_foreach(json_object_get(answer, "streams"), i, stream) {
        const char *kind = text_at(stream, "codec_type");
        if (strcmp(kind, "audio") == 0 && probe->sound_count < MAX_SOUND_TRACKS)
            probe->sound_codecs[probe->sound_count++] = tag_of(text_at(stream, "codec_name"));
        else if (strcmp(kind, "video") == 0 && !found &&
                 !whole_at(json_object_get(stream, "disposition"), "attached_pic"))
            found = read_video(answer, stream, probe);
    }
    json_decref(answer);
    if (found)
        return format_follow_tags(&probe->format, footage.path, error);
    fail(error, G2C_BAD_INPUT, "it holds no picture that this ffmpeg can read");
    return fail_undecodable(footage.path, error);
}

/* Where time stamps count milliseconds, an error of one would grow with every loop. */
static double snap_to_frames(double seconds, Ratio rate) {
    double whole = round(seconds * ratio_value(rate)) / ratio_value(rate);
    return fabs(whole - seconds) < 2.5e-3 ? whole : seconds;
}

bool probe_length(Footage footage, const Probe *probe, double first, double *seconds,
                  Error *error) {
    Words words = {0};
    WORDS_ADD(&words, "ffprobe", "-show_entries", "packet=pts,duration,flags");
    words_option(&words, "-select_streams", "%d", probe->stream);
    json_t *answer = ask(footage, &words, error);
    if (!answer)
        return false;
    double tick = ratio_value(probe->format.tick), usual = 1 / ratio_value(probe->format.rate);
    double end = first, sum = 0;
    bool all_stamped = true;
    size_t i = 0;
    const json_t *packet = NULL;
    json_array_foreach(json_object_get(answer, "packets"), i, packet) {
        if (strchr(text_at(packet, "flags"), 'D')) /* cut by an edit list */
            continue;
        const json_t *stamp = json_object_get(packet, "pts");
        double lasts = json_number_value(json_object_get(packet, "duration")) * tick;
        lasts = lasts > 0 ? lasts : usual;
        sum += fmax(lasts, usual);
        all_stamped &= stamp != NULL;
        end = fmax(end, json_number_value(stamp) * tick + lasts);
    }
    json_decref(answer);
    *seconds = snap_to_frames(all_stamped ? end - first : sum, probe->format.rate);
    *seconds = *seconds > 0 ? *seconds : usual;
    return true;
}

/* YUV4MPEG2: raw frames at a constant rate, each after a line of text. */
#include "runtime-viewer/media/y4m.h"

#include "support/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1024 };

static const char signature[] = "YUV4MPEG2 ";
static const char *const chromas[] = {"444", "422", "420"};
static const char *const places[][2] = {
    {"420jpeg", "center"}, {"420mpeg2", "left"}, {"420paldv", "topleft"}};

bool is_y4m_path(const char *path) {
    return strcmp(path, "-") == 0 || has_extension(path, (const char *[]){".y4m", NULL});
}

bool y4m_holds(Coding coding) {
    return coding.model == MODEL_YUV &&
           (!coding.alpha || (coding.chroma == CHROMA_444 && coding.depth == 8));
}

/* Such as "420mpeg2", "422p10", "444alpha" or "mono16". */
static bool read_coding(const char *name, FilmFormat *format) {
    Coding *coding = &format->layout.coding;
    *coding = (Coding){MODEL_GREY, CHROMA_444, 8, false};
    const char *rest = strncmp(name, "mono", 4) == 0 ? name + 4 : NULL;
    for (Chroma chroma = CHROMA_444; chroma <= CHROMA_420; chroma++) {
        if (strncmp(name, chromas[chroma], 3) == 0) {
            *coding = (Coding){MODEL_YUV, chroma, 8, strcmp(name, "444alpha") == 0};
            rest = name + 3;
        }
    }
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (strcmp(name, places[i][0]) == 0)
            format->chroma_place = tag_of(places[i][1]);
    if (!rest || !*rest || coding->alpha || *format->chroma_place.text)
        return rest != NULL;
    char *end = NULL;
    long depth = strtol(rest + (*rest == 'p'), &end, 10);
    coding->depth = (int)depth;
    return !*end && depth > 8 && depth <= 16;
}

static unsigned read_side(const char *text) {
    unsigned long side = strtoul(text, NULL, 10);
    return side <= MAX_PICTURE_SIDE ? (unsigned)side : 0;
}

static bool read_field(const char *field, FilmFormat *format) {
    const char *value = field + 1;
    switch (*field) {
    case 'W': format->layout.width = read_side(value); break;
    case 'H': format->layout.height = read_side(value); break;
    case 'F': format->rate = ratio_read(value); break;
    case 'A': format->aspect = ratio_read(value); break;
    case 'I':
        format->field_order = tag_of(*value == 't' ? "tt" : *value == 'b' ? "bb" : NULL);
        break;
    case 'C': return read_coding(value, format);
    default:
        if (strncmp(field, "XCOLORRANGE=", strlen("XCOLORRANGE=")) == 0)
            format->range = tag_of(strstr(field, "=FULL") ? "pc" : "tv");
    }
    return true;
}

bool y4m_read_header(FILE *stream, const char *name, FilmFormat *format, Error *error) {
    enum { ASSUMED_RATE = 25 };
    char line[LONGEST_LINE] = "", *rest = NULL;
    bool empty = !fgets(line, sizeof line, stream);
    if (empty || strncmp(line, signature, strlen(signature)) != 0 || !strchr(line, '\n'))
        return fail(error, G2C_BAD_INPUT,
                    "%s is %s; 'ffmpeg -i FILM -f yuv4mpegpipe -strict -1 -' writes what is needed",
                    name, empty ? "empty" : "not a YUV4MPEG2 stream");
    *format = (FilmFormat){.layout.coding = {MODEL_YUV, CHROMA_420, 8, false}};
    for (char *field = strtok_r(line + strlen(signature), " \n", &rest); field;
         field = strtok_r(NULL, " \n", &rest))
        if (!read_field(field, format))
            return fail(error, G2C_BAD_INPUT,
                        "%s has the pixel format '%s'; give ffmpeg -pix_fmt yuv420p, or the like",
                        name, field);
    if (!format->layout.width || !format->layout.height)
        return fail(error, G2C_BAD_INPUT, "%s must have sides from 1 to %d", name,
                    MAX_PICTURE_SIDE);
    if (!format->rate.above)
        format->rate = (Ratio){ASSUMED_RATE, 1};
    format->tick = (Ratio){format->rate.below, format->rate.above};
    return format_follow_tags(format, name, error);
}

Y4mNext y4m_next(FILE *stream) {
    char line[LONGEST_LINE];
    if (!fgets(line, sizeof line, stream))
        return ferror(stream) ? Y4M_RUBBISH : Y4M_END;
    return strncmp(line, "FRAME", strlen("FRAME")) == 0 && strchr(line, '\n') ? Y4M_FRAME
                                                                              : Y4M_RUBBISH;
}

static void write_coding(FILE *stream, const FilmFormat *format) {
    Coding coding = format->layout.coding;
    const char *name =
        coding.chroma == CHROMA_420 && coding.depth == 8 ? places[0][0] : chromas[coding.chroma];
    for (size_t i = 1; name == places[0][0] && i < sizeof places / sizeof *places; i++)
        if (tag_is(format->chroma_place, places[i][1]))
            name = places[i][0];
    fprintf(stream, " C%s%s", name, coding.alpha ? "alpha" : "");
    if (coding.depth > 8)
        fprintf(stream, "p%d", coding.depth);
}

void y4m_write_header(FILE *stream, const FilmFormat *format) {
    fprintf(stream, "%sW%u H%u F%" PRId64 ":%" PRId64 " I%c A%" PRId64 ":%" PRId64, signature,
            format->layout.width, format->layout.height, format->rate.above, format->rate.below,
            format_first_field(format), format->aspect.above, format->aspect.below);
    write_coding(stream, format);
    if (*format->range.text)
        fprintf(stream, " XCOLORRANGE=%s", format->layout.full_range ? "FULL" : "LIMITED");
    fputc('\n', stream);
}

void y4m_begin_frame(FILE *stream) {
    fputs("FRAME\n", stream);
}

/* What a film's frames are, and ffmpeg's names for such things. */
#include "runtime-viewer/media/format.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Tag tag_of(const char *text) {
    Tag tag = {""};
    if (text && strcmp(text, "unknown") != 0 && strcmp(text, "unspecified") != 0 &&
        strcmp(text, "reserved") != 0)
        snprintf(tag.text, sizeof tag.text, "%s", text);
    return tag;
}

bool tag_is(Tag tag, const char *text) {
    return strcmp(tag.text, text) == 0;
}

double ratio_value(Ratio ratio) {
    return ratio.below ? (double)ratio.above / (double)ratio.below : 0;
}

/* By its continued fraction. ffmpeg's ratios have 32-bit parts. */
Ratio ratio_near(double number) {
    Ratio before = {0, 1}, best = {1, 0};
    for (double rest = number; fabs(ratio_value(best) - number) > number * 1e-12;) {
        double whole = floor(rest);
        if (whole * (double)(best.above + best.below) + (double)(before.above + before.below) >
            INT32_MAX)
            break;
        Ratio next = {(int64_t)whole * best.above + before.above,
                      (int64_t)whole * best.below + before.below};
        before = best;
        best = next;
        rest = 1 / (rest - whole);
    }
    return best.below ? best : (Ratio){INT32_MAX, 1};
}

Ratio ratio_read(const char *text) {
    char *end = NULL;
    int64_t above = text ? strtoll(text, &end, 10) : 0;
    int64_t below = end && (*end == '/' || *end == ':') ? strtoll(end + 1, NULL, 10) : 0;
    bool sound = above > 0 && above <= INT32_MAX && below > 0 && below <= INT32_MAX;
    return sound ? (Ratio){above, below} : (Ratio){0};
}

Tag coding_name(Coding coding) {
    static const char *const chromas[] = {"444", "422", "420"};
    const char *alpha = coding.alpha ? "a" : "";
    char depth[16] = "";
    if (coding.depth > 8)
        snprintf(depth, sizeof depth, "%s%dle", coding.depth == FLOAT_DEPTH ? "f" : "",
                 coding.depth);
    Tag name = {""};
    switch (coding.model) {
    case MODEL_YUV:
        snprintf(name.text, sizeof name.text, "yuv%s%sp%s", alpha, chromas[coding.chroma], depth);
        break;
    case MODEL_GREY: snprintf(name.text, sizeof name.text, "gray%s", depth); break;
    case MODEL_GBR: snprintf(name.text, sizeof name.text, "gbr%sp%s", alpha, depth); break;
    case MODEL_PACKED: return tag_of(coding.alpha ? "rgba" : "rgb24");
    }
    return name;
}

char format_first_field(const FilmFormat *format) {
    char first = format->field_order.text[0];
    return first == 't' || first == 'b' ? first : 'p';
}

bool format_follow_tags(FilmFormat *format, const char *name, Error *error) {
    static const struct {
        const char *tag;
        Matrix matrix;
    } matrices[] = {{"", MATRIX_BT601},          {"bt470bg", MATRIX_BT601},
                    {"smpte170m", MATRIX_BT601}, {"bt709", MATRIX_BT709},
                    {"bt2020nc", MATRIX_BT2020}, {"fcc", MATRIX_FCC},
                    {"smpte240m", MATRIX_240M}};
    Layout *layout = &format->layout;
    layout->full_range = tag_is(format->range, "pc") ||
                         (layout->coding.model == MODEL_GREY && !tag_is(format->range, "tv"));
    if (tag_is(format->matrix, "gbr"))
        format->matrix = tag_of(NULL);
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
        if (tag_is(format->matrix, matrices[i].tag)) {
            layout->matrix = matrices[i].matrix;
            return true;
        }
    }
    return layout->coding.model != MODEL_YUV ||
           fail(error, G2C_BAD_INPUT,
                "%s has the colour matrix %s; convert it to BT.709 or BT.2020 with ffmpeg", name,
                format->matrix.text);
}

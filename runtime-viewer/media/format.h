/* What a film's frames are, and ffmpeg's names for such things. */
#ifndef G2C_RUN_MEDIA_FORMAT_H
#define G2C_RUN_MEDIA_FORMAT_H

#include "runtime-viewer/base/layout.h"

#include <stdint.h>

typedef struct Ratio {
    int64_t above, below; /* zero where it is unknown */
} Ratio;

/* In seconds: many files round their time stamps to milliseconds. */
#define STAMP_SLACK 1e-3

typedef struct Tag {
    char text[32]; /* as ffprobe prints it; empty where the film does not say */
} Tag;

typedef struct FilmFormat {
    Layout layout;
    Ratio rate;   /* frames a second; the usual number where it varies */
    Ratio tick;   /* the seconds that time stamps count */
    Ratio aspect; /* of a pixel */
    Tag matrix, range, primaries, transfer, chroma_place, field_order;
} FilmFormat;

Tag tag_of(const char *text); /* NULL and "unknown" give an empty one */
bool tag_is(Tag tag, const char *text);

double ratio_value(Ratio ratio);

/* The simplest ratio that is the number, as 30000/1001, or else one that is close. */
Ratio ratio_near(double number);

/* Reads "30000/1001" or "4:3". */
Ratio ratio_read(const char *text);

/* Such as "yuv420p10le". */
Tag coding_name(Coding coding);

/* 't' for the top field, 'b' for the bottom one, or 'p' where frames are progressive. */
char format_first_field(const FilmFormat *format);

/* Sets the layout's matrix and range from the tags. A film that does not say is read as ffmpeg
 * reads it. Fails for a matrix that is no weighted sum. */
bool format_follow_tags(FilmFormat *format, const char *name, Error *error);

#endif

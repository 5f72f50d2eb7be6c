/* NUT, the container in which raw frames and their time stamps pass to and from ffmpeg. Only what
 * that needs is here: one stream of video, read and written in order. */
#ifndef G2C_RUN_MEDIA_NUT_H
#define G2C_RUN_MEDIA_NUT_H

#include "runtime-viewer/media/format.h"

#include <stdio.h>

/* A frame's first byte names a row of a table that fills in its header. */
typedef struct NutCode {
    uint64_t flags, size_unit, size, prefix;
    int64_t stamp_step;
} NutCode;

/* A small frame may leave out its first bytes, if they are one of these. */
typedef struct NutPrefix {
    unsigned char size, bytes[7];
} NutPrefix;

enum { NUT_CODES = 256, NUT_PREFIXES = 128 };

/* Zeroed but for `stream`, it is at the start. The rest is known after the first nut_next(). */
typedef struct NutReader {
    FILE *stream;
    unsigned width, height;
    Ratio tick, aspect;
    int64_t stamp; /* of the frame that is next */
    size_t size;   /* likewise */

    NutCode codes[NUT_CODES];
    NutPrefix prefixes[NUT_PREFIXES], prefix;
    uint64_t offset;
    unsigned stamp_bits;
} NutReader;

/* These return false at the stream's end. The first reads up to a frame's bytes. */
bool nut_next(NutReader *reader);
bool nut_read(NutReader *reader, void *frame);

/* These leave a failure in the stream's error flag. The frame's bytes follow the second. */
void nut_write_header(FILE *stream, const FilmFormat *format);
void nut_begin_frame(FILE *stream, int64_t stamp, size_t size);

#endif

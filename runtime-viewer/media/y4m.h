/* YUV4MPEG2: raw frames at a constant rate, each after a line of text. */
#ifndef G2C_RUN_MEDIA_Y4M_H
#define G2C_RUN_MEDIA_Y4M_H

#include "runtime-viewer/media/format.h"

#include <stdio.h>

/* "-" is a standard stream. */
bool is_y4m_path(const char *path);

bool y4m_read_header(FILE *stream, const char *name, FilmFormat *format, Error *error);

typedef enum Y4mNext { Y4M_FRAME, Y4M_END, Y4M_RUBBISH } Y4mNext;

/* Reads up to a frame's bytes. */
Y4mNext y4m_next(FILE *stream);

bool y4m_holds(Coding coding);

/* These leave a failure in the stream's error flag. The frame's bytes follow the second. */
void y4m_write_header(FILE *stream, const FilmFormat *format);
void y4m_begin_frame(FILE *stream);

#endif

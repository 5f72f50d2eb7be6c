/* Video and music files, decoded by ffmpeg as a child process. */
#ifndef G2C_RUN_MEDIA_FFMPEG_H
#define G2C_RUN_MEDIA_FFMPEG_H

#include "runtime-viewer/base/error.h"

/* Decodes a whole file's sound into interleaved floats for free(). `*count` is per channel. */
float *music_decode(const char *path, unsigned rate, unsigned channels, size_t *count,
                    Error *error);

#endif

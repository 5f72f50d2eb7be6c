/* Video and music files, decoded by ffmpeg as a child process. */
#ifndef G2C_RUN_MEDIA_FFMPEG_H
#define G2C_RUN_MEDIA_FFMPEG_H

#include "runtime-viewer/media/image.h"

#define FFMPEG_MEND "video and music files need ffmpeg: install it, and put it in PATH"

/* Decodes a whole file's sound into interleaved floats for free(). `*count` is per channel. */
float *music_decode(const char *path, unsigned rate, unsigned channels, size_t *count,
                    Error *error);

typedef struct Video Video;

/* Also reads the first frame. */
Video *video_open(const char *path, bool vflip, Error *error);
void video_close(Video *video); /* takes NULL */

/* Moves to the frame that shows at `*time` as the video loops, and turns `*time` into the position
 * in the file. The frame depends on the time alone. */
bool video_seek(Video *video, double *time, Error *error);

/* The current frame, which the video owns. */
const Image *video_frame(const Video *video);

#endif

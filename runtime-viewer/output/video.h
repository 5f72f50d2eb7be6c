/* Writes video files through ffmpeg. */
#ifndef G2C_RUN_OUTPUT_VIDEO_H
#define G2C_RUN_OUTPUT_VIDEO_H

#include "runtime-viewer/base/process.h"
#include "runtime-viewer/output/destination.h"

typedef struct VideoFile {
    unsigned width, height;
    double fps;
    int sound; /* a file that holds a WAV, or -1 */

    Destination destination;
    Process encoder;
    int frames; /* the pipe to the encoder */
} VideoFile;

bool is_video_path(const char *path);
bool video_file_takes_sound(const char *path);

/* The caller fills in the first four fields. */
bool video_file_open(VideoFile *video, const char *path, Error *error);

/* A frame is RGBA8, tightly packed, top row first. */
bool video_file_write(VideoFile *video, const void *frame, Error *error);

/* As destination_close(). */
bool video_file_close(VideoFile *video, bool complete, Error *error);

#endif

/* A film that loops, and gives the frame for any time. */
#ifndef G2C_RUN_MEDIA_VIDEO_H
#define G2C_RUN_MEDIA_VIDEO_H

#include "runtime-viewer/base/layout.h"

typedef struct Video Video;

/* The path must outlive the video. */
Video *video_open(const char *path, Error *error);
void video_close(Video *video); /* takes NULL */

const Layout *video_layout(const Video *video);

/* Gives the last frame whose time stamp `*time` has reached, and turns `*time` into the position in
 * the film. `frame` is the same memory in every call; `*changed` says whether it was written. */
bool video_show(Video *video, double *time, void *frame, bool *changed, Error *error);

#endif

/* Takes frames from a camera to files. While one frame is drawn, the one before it crosses to the
 * host, and other threads encode those before that. */
#ifndef G2C_RUN_OUTPUT_RECORDER_H
#define G2C_RUN_OUTPUT_RECORDER_H

#include "runtime-viewer/graph/camera.h"
#include "runtime-viewer/output/still.h"
#include "runtime-viewer/output/video.h"

typedef struct Recorder Recorder;

/* With a video, which must be open, it writes that; otherwise pictures. Only one thread keeps the
 * order, and so can take a large picture in strips. */
Recorder *recorder_open(Camera *camera, VideoFile *video, unsigned threads, Error *error);

/* Each of these runs a frame. When one returns, the device has finished the frames before it. The
 * first takes over the picture, also on failure. A stack is given again for each of its pictures,
 * and needs a recorder with one thread. */
bool recorder_add_picture(Recorder *recorder, const g2c_frame *frame, const Print *print,
                          Still *still, Error *error);
bool recorder_add_frame(Recorder *recorder, const g2c_frame *frame, const Print *print,
                        int64_t stamp, Error *error);

/* Is called with the share of a picture that is done, after each of its strips. */
typedef void StripDone(void *data, double share);
void recorder_watch(Recorder *recorder, StripDone *done, void *data);

/* Sends the last frame on its way, which otherwise waits for the next. */
bool recorder_flush(Recorder *recorder, Error *error);

/* Waits for the encoders, and frees it. An error is given only if `ok` so far. */
bool recorder_close(Recorder *recorder, bool ok, Error *error);

#endif

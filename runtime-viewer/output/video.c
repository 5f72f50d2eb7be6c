/* Writes films: YUV4MPEG2 itself, and the others through ffmpeg. */
#include "runtime-viewer/output/video.h"

#include "runtime-viewer/media/nut.h"
#include "runtime-viewer/media/y4m.h"

#include <math.h>

bool video_file_open(VideoFile *video, const char *path, const Soundtrack *sound, Error *error) {
    if (!destination_open(&video->destination, path, error))
        return false;
    if (!video->container->muxer) {
        video->stream = video->destination.output.stream;
        pipe_widen(fileno(video->stream));
        y4m_write_header(video->stream, &video->format);
    } else if (video_file_start_encoder(video, sound, error)) {
        nut_write_header(video->stream, &video->format);
    }
    return video->stream || destination_close(&video->destination, false, error);
}

/* Turns the stamp into the file's own. Returns false for a frame that has no place there. */
static bool place_frame(VideoFile *video, int64_t *stamp) {
    Timing timing = video->container->timing;
    if (timing != TIMING_FREE)
        *stamp = llround((double)*stamp * ratio_value(video->input_tick) /
                         ratio_value(video->format.tick));
    int64_t gap = timing == TIMING_GIF ? GIF_TICKS / FASTEST_GIF : 1;
    int64_t earliest = video->has_frames ? video->last_stamp + gap : 0;
    video->retimed |= video->has_frames && timing != TIMING_FREE &&
                      (*stamp < earliest || (*stamp > earliest && !video->container->muxer));
    if (timing == TIMING_GIF && video->has_frames && *stamp < earliest)
        return false;
    video->last_stamp = *stamp = *stamp > earliest ? *stamp : earliest;
    return video->has_frames = true;
}

bool video_file_write(VideoFile *video, const void *frame, int64_t stamp, Error *error) {
    size_t size = layout_size(&video->format.layout);
    if (!place_frame(video, &stamp))
        return true;
    if (!video->container->muxer) {
        y4m_begin_frame(video->stream);
        return destination_write(&video->destination, frame, size, error) &&
               destination_flush(&video->destination, error);
    }
    nut_begin_frame(video->stream, stamp, size);
    if (fwrite(frame, 1, size, video->stream) == size)
        return true;
    FILE *stream = video->stream;
    video->stream = NULL;
    return ffmpeg_close(&video->encoder, stream, video->destination.path, error);
}

bool video_file_close(VideoFile *video, bool complete, Error *error) {
    if (video->container->muxer && complete) {
        complete = ffmpeg_close(&video->encoder, video->stream, video->destination.path, error);
    } else if (video->container->muxer && video->stream) {
        process_stop(&video->encoder);
        fclose(video->stream);
    }
    return destination_close(&video->destination, complete, error);
}

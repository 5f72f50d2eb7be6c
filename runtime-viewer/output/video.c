/* Writes video files through ffmpeg. */
#include "runtime-viewer/output/video.h"

#include "runtime-viewer/base/pixels.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, PIPE_SIZE = 1 << 20 };

/* Each container has ffmpeg's default codec, at a quality that suits sharp pictures. */
typedef struct Container {
    const char *extension;
    const char *options[5];
    bool paletted;
} Container;

static const Container containers[] = {
    {".mp4", {"-crf", "18", "-movflags", "+faststart"}, false},
    {".mov", {"-crf", "18"}, false},
    {".mkv", {"-crf", "18"}, false},
    {".webm", {"-crf", "24", "-b:v", "0"}, false},
    {".avi", {"-q:v", "2"}, false},
    {".gif", {"-vf", "format=rgb24,split[a][b];[a]palettegen[p];[b][p]paletteuse"}, true},
};

static const Container *container_of(const char *path) {
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++)
        if (strcasecmp(path_extension(path), containers[i].extension) == 0)
            return &containers[i];
    return NULL;
}

bool is_video_path(const char *path) {
    return container_of(path) != NULL;
}

bool video_file_takes_sound(const char *path) {
    return !container_of(path)->paletted;
}

static const char **append(const char **end, const char *const *words) {
    while (*words)
        *end++ = *words++;
    return end;
}

static bool start_encoder(VideoFile *video, int frames, const char *target, Error *error) {
    const Container *container = container_of(video->destination.path);
    char size[32], rate[32];
    snprintf(size, sizeof size, "%ux%u", video->width, video->height);
    snprintf(rate, sizeof rate, "%.9g", video->fps);
    const char *arguments[MAX_ARGUMENTS] = {NULL}, **end = arguments;
    end = append(end, (const char *[]){"ffmpeg", "-v", "error", "-xerror", "-y", "-f", "rawvideo",
                                       "-pix_fmt", "rgba", "-video_size", size, "-framerate", rate,
                                       "-i", "pipe:0", NULL});
    /* ffmpeg has no use for its standard output, so the sound arrives there. */
    if (video->sound >= 0)
        end = append(end, (const char *[]){"-f", "wav", "-i", "/proc/self/fd/1", NULL});
    /* Every player takes 4:2:0, but it needs even sides. */
    const char *sampling = (video->width | video->height) & 1 ? "yuv444p" : "yuv420p";
    if (!container->paletted)
        end = append(end, (const char *[]){"-vf", "scale=out_color_matrix=bt709", "-colorspace",
                                           "bt709", "-color_primaries", "bt709", "-color_trc",
                                           "iec61966-2-1", "-pix_fmt", sampling, NULL});
    *append(end, container->options) = target;
    return process_start(
        &video->encoder, arguments, frames, video->sound,
        "video, music and the rarer kinds of picture need ffmpeg: install it, and put it in PATH",
        error);
}

bool video_file_open(VideoFile *video, const char *path, Error *error) {
    if (!destination_open(&video->destination, path, error))
        return false;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fail(error, G2C_DEVICE_FAILED, "cannot make a pipe: %s", strerror(errno));
        return destination_close(&video->destination, false, error);
    }
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_SIZE);
    video->frames = ends[1];
    const char *temporary = video->destination.output.temporary;
    char *target = new_text(error, "file:%s", temporary ? temporary : path);
    bool started = target && start_encoder(video, ends[0], target, error);
    free(target);
    close(ends[0]);
    return started || video_file_close(video, false, error);
}

static bool fail_encoding(const VideoFile *video, Error *error) {
    return fail(error, G2C_DEVICE_FAILED, "ffmpeg could not write %s:\n%s", video->destination.path,
                error->text);
}

bool video_file_write(VideoFile *video, const void *frame, Error *error) {
    if (write_fully(video->frames, frame, pixel_size(G2C_RGBA8) * video->width * video->height))
        return true;
    if (process_finish(&video->encoder, G2C_DEVICE_FAILED, error))
        fail(error, G2C_DEVICE_FAILED, "it stopped reading frames");
    return fail_encoding(video, error);
}

bool video_file_close(VideoFile *video, bool complete, Error *error) {
    close(video->frames);
    if (complete)
        complete = process_finish(&video->encoder, G2C_DEVICE_FAILED, error) ||
                   fail_encoding(video, error);
    process_stop(&video->encoder);
    return destination_close(&video->destination, complete, error);
}

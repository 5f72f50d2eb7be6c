/* Video and music files, decoded by ffmpeg as a child process. */
#include "runtime-viewer/media/ffmpeg.h"

#include "runtime-viewer/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Playlists are left out, since they would lead to other files and to the network. */
#define MEDIA_FORMATS                                                                              \
    "mov,matroska,avi,ogg,gif,apng,mpeg,mpegts,flv,asf,nut,yuv4mpegpipe,mp3,wav,flac,aac,aiff"

/* Videos are resampled to one rate, so that a time names a frame. */
enum { VIDEO_RATE = 60, LONGEST_SKIP = 2 * VIDEO_RATE, MAX_ARGUMENTS = 32 };

struct Video {
    char *path;
    bool vflip;
    Process decoder;
    FILE *stream; /* PAM pictures, one after another */
    long shown;   /* the number of the frame in `frame` */
    long count;   /* of all frames; 0 until it is needed */
    Image frame;
};

static bool start_decoder(Process *decoder, const char *path, const char *const *options,
                          int output, Error *error) {
    char *input = new_text(error, "file:%s", path);
    if (!input)
        return false;
    const char *arguments[MAX_ARGUMENTS] = {
        "ffmpeg", "-nostdin",          "-v",          "error", "-protocol_whitelist",
        "file",   "-format_whitelist", MEDIA_FORMATS, "-i",    input};
    size_t count = 0;
    while (arguments[count])
        count++;
    while (*options)
        arguments[count++] = *options++;
    arguments[count] = "pipe:1";
    bool ok = process_start(decoder, arguments, -1, output, FFMPEG_MEND, error);
    free(input);
    return ok;
}

static bool fail_unreadable(const char *path, const char *cause, Error *error) {
    return fail(error, G2C_BAD_INPUT,
                "ffmpeg cannot decode %s; replace it with a whole video or music file\n%s", path,
                cause);
}

/* Everything that ffmpeg writes, which is never nothing. */
static char *decode_all(const char *path, const char *const *options, size_t *size, Error *error) {
    int output = memory_file("", 0, error);
    if (output < 0)
        return NULL;
    Process decoder;
    char *bytes = NULL;
    if (start_decoder(&decoder, path, options, output, error)) {
        if (!process_finish(&decoder, G2C_BAD_INPUT, error))
            fail_unreadable(path, error->text, error);
        else if (lseek(output, 0, SEEK_END) <= 0)
            fail_unreadable(path, "it is empty", error);
        else
            bytes = descriptor_contents(output, size, error);
    }
    close(output);
    return bytes;
}

float *music_decode(const char *path, unsigned rate, unsigned channels, size_t *count,
                    Error *error) {
    char filter[96];
    /* Without the limit, a mix to mono would be louder than a browser's average. */
    snprintf(filter, sizeof filter, "aresample=%u:rematrix_maxval=1,aformat=channel_layouts=%s",
             rate, channels == 1 ? "mono" : "stereo");
    size_t size = 0;
    char *bytes =
        decode_all(path, (const char *[]){"-vn", "-af", filter, "-f", "f32le", NULL}, &size, error);
    *count = size / sizeof(float) / channels;
    return (float *)(void *)bytes;
}

static void stop(Video *video) {
    process_stop(&video->decoder);
    if (video->stream)
        fclose(video->stream);
    video->stream = NULL;
}

static bool start_at(Video *video, long frame, Error *error) {
    stop(video);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || !(video->stream = fdopen(ends[0], "rb")))
        return fail(error, G2C_DEVICE_FAILED, "cannot make a pipe: %s", strerror(errno));
    char filter[96];
    snprintf(filter, sizeof filter, "fps=%d,trim=start_frame=%ld,setpts=PTS-STARTPTS%s", VIDEO_RATE,
             frame, video->vflip ? ",vflip" : "");
    const char *const options[] = {"-an",  "-vf", filter, "-pix_fmt",   "rgba",
                                   "-c:v", "pam", "-f",   "image2pipe", NULL};
    bool ok = start_decoder(&video->decoder, video->path, options, ends[1], error);
    close(ends[1]);
    video->shown = frame - 1;
    return ok;
}

static bool read_header(FILE *stream, TextureInfo *info) {
    *info = texture_info_2d(TEXEL_RGBA8, 0, 0);
    for (char line[64]; fgets(line, sizeof line, stream);) {
        if (strncmp(line, "WIDTH ", 6) == 0)
            info->width = (unsigned)strtoul(line + 6, NULL, 10);
        else if (strncmp(line, "HEIGHT ", 7) == 0)
            info->height = (unsigned)strtoul(line + 7, NULL, 10);
        else if (strcmp(line, "ENDHDR\n") == 0)
            return info->width && info->height;
    }
    return false;
}

/* Returns false at the end. ffmpeg gives every frame the size of the first. */
static bool read_frame(Video *video) {
    TextureInfo info;
    if (!video->stream || !read_header(video->stream, &info))
        return false;
    size_t size = texture_level_bytes(&info, 0);
    if (!video->frame.texels)
        video->frame = (Image){info, malloc(size)};
    if (!video->frame.texels || size != texture_level_bytes(&video->frame.info, 0) ||
        fread(video->frame.texels, size, 1, video->stream) != 1)
        return false;
    video->shown++;
    return true;
}

static bool count_frames(Video *video, Error *error) {
    char filter[32];
    snprintf(filter, sizeof filter, "scale=1:1,fps=%d", VIDEO_RATE);
    const char *const options[] = {"-an",  "-vf", filter,     "-pix_fmt",
                                   "gray", "-f",  "rawvideo", NULL};
    size_t size = 0;
    free(decode_all(video->path, options, &size, error));
    video->count = (long)size;
    return size > 0;
}

/* `*reached` is false if the video ends first. */
static bool go_to(Video *video, long frame, bool *reached, Error *error) {
    if ((!video->stream || frame < video->shown || frame > video->shown + LONGEST_SKIP) &&
        !start_at(video, frame, error))
        return false;
    while (video->shown < frame && read_frame(video)) {
    }
    *reached = video->shown == frame;
    if (!*reached)
        stop(video);
    return true;
}

bool video_seek(Video *video, double *time, Error *error) {
    static const double rounding = 1e-3, latest = 1e15;
    long frame = (long)fmin(fmax(floor(*time * VIDEO_RATE + rounding), -latest), latest);
    bool reached = false;
    if (!video->count && frame >= 0 && !go_to(video, frame, &reached, error))
        return false;
    if (reached)
        return true;
    if (!video->count && !count_frames(video, error))
        return false;
    long wrapped = (frame % video->count + video->count) % video->count;
    *time -= (double)(frame - wrapped) / VIDEO_RATE;
    return go_to(video, wrapped, &reached, error) &&
           (reached || fail_unreadable(video->path, "a frame is missing", error));
}

const Image *video_frame(const Video *video) {
    return &video->frame;
}

Video *video_open(const char *path, bool vflip, Error *error) {
    Video *video = new_zeroed(1, sizeof *video, error);
    if (!video)
        return NULL;
    video->vflip = vflip;
    double start = 0;
    if ((video->path = new_text(error, "%s", path)) && video_seek(video, &start, error))
        return video;
    video_close(video);
    return NULL;
}

void video_close(Video *video) {
    if (!video)
        return;
    stop(video);
    free(video->frame.texels);
    free(video->path);
    free(video);
}

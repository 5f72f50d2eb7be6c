/* Starts ffmpeg and ffprobe as child processes. */
#include "runtime-viewer/media/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Playlists are left out, since they would lead to other files and to the network. */
#define MEDIA_FORMATS                                                                              \
    "mov,matroska,avi,ogg,gif,apng,mpeg,mpegts,flv,asf,nut,yuv4mpegpipe,mxf,dv,ivf,"               \
    "mp3,wav,flac,aac,aiff,"                                                                       \
    "ico,bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,j2k_pipe,jpegxl_pipe,pbm_pipe,"                       \
    "pcx_pipe,pgm_pipe,ppm_pipe,psd_pipe,qoi_pipe,sgi_pipe,webp_pipe,xpm_pipe"

static void add(Words *words, const char *word) {
    if (words->count + 1 < sizeof words->list / sizeof *words->list)
        words->list[words->count++] = word;
    else
        words->overflowed = true;
}

void words_add_list(Words *words, const char *const *list) {
    while (*list)
        add(words, *list++);
}

void words_option(Words *words, const char *option, const char *format, ...) {
    char *value = words->text + words->text_size;
    size_t room = sizeof words->text - words->text_size;
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(value, room, format, arguments);
    va_end(arguments);
    if (length >= room) {
        words->overflowed = true;
        return;
    }
    words->text_size += length + 1;
    if (option)
        add(words, option);
    add(words, value);
}

void words_input(Words *words, const char *path) {
    WORDS_ADD(words, "-protocol_whitelist", "file", "-format_whitelist");
    add(words, MEDIA_FORMATS);
    words_option(words, "-i", "file:%s", path);
}

bool ffmpeg_start(Process *process, const Words *words, int input, int output, Error *error) {
    if (words->overflowed)
        return fail(error, G2C_BAD_USAGE, "a file's name is too long for %s", words->list[0]);
    return process_start(process, words->list, input, output,
                         "video, music and the rarer kinds of picture need ffmpeg: install it, and "
                         "put it in PATH",
                         error);
}

FILE *ffmpeg_open(Process *process, const Words *words, bool reading, int other, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fail(error, G2C_DEVICE_FAILED, "cannot make a pipe: %s", strerror(errno));
        return NULL;
    }
    int ours = ends[!reading], theirs = ends[reading];
    pipe_widen(ours);
    FILE *stream = fdopen(ours, reading ? "rb" : "wb");
    bool started = stream ? ffmpeg_start(process, words, reading ? other : theirs,
                                         reading ? theirs : other, error)
                          : fail_out_of_memory(error);
    close(theirs);
    if (started)
        return stream;
    if (stream)
        fclose(stream);
    else
        close(ours);
    return NULL;
}

bool ffmpeg_close(Process *process, FILE *stream, const char *path, Error *error) {
    bool taken = !ferror(stream);
    taken &= fclose(stream) == 0;
    if (!process_finish(process, G2C_DEVICE_FAILED, error))
        return fail(error, G2C_DEVICE_FAILED, "ffmpeg could not write %s:\n%s", path, error->text);
    return taken || fail(error, G2C_DEVICE_FAILED, "ffmpeg stopped reading the frames of %s", path);
}

char *ffmpeg_collect(const Words *words, int input, size_t *size, Error *error) {
    int output = memory_file("", 0, error);
    if (output < 0)
        return NULL;
    Process process;
    char *bytes = ffmpeg_start(&process, words, input, output, error) &&
                          process_finish(&process, G2C_BAD_INPUT, error)
                      ? descriptor_contents(output, size, error)
                      : NULL;
    close(output);
    return bytes;
}

bool fail_undecodable(const char *path, Error *error) {
    return error->status == G2C_BAD_INPUT &&
           fail(error, G2C_BAD_INPUT, "ffmpeg cannot decode %s; replace it with a whole file\n%s",
                path, error->text);
}

float *music_decode(const char *path, unsigned rate, unsigned channels, size_t *count,
                    Error *error) {
    Words words = {0};
    WORDS_ADD(&words, "ffmpeg", "-nostdin", "-v", "error");
    words_input(&words, path);
    /* Without the limit, a mix to mono would be louder than a browser's average. */
    words_option(&words, "-af", "aresample=%u:rematrix_maxval=1,aformat=channel_layouts=%s", rate,
                 channels == 1 ? "mono" : "stereo");
    WORDS_ADD(&words, "-vn", "-f", "f32le", "pipe:1");
    size_t size = 0;
    char *bytes = ffmpeg_collect(&words, -1, &size, error);
    *count = size / sizeof(float) / channels;
    if (*count)
        return (float *)(void *)bytes;
    if (bytes)
        fail(error, G2C_BAD_INPUT, "it is empty");
    free(bytes);
    fail_undecodable(path, error);
    return NULL;
}

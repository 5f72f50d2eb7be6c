/* Reads a film's frames in order, in its own pixel format and with their time stamps. */
#include "runtime-viewer/media/film.h"

#include "runtime-viewer/media/y4m.h"
#include "support/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

bool is_film_path(const char *path) {
    static const char *const extensions[] = {".mp4", ".m4v", ".mov", ".mkv",  ".webm", ".ogv",
                                             ".avi", ".gif", ".mpg", ".mpeg", ".wmv",  ".flv",
                                             ".y4m", ".nut", ".ts",  ".mts",  ".m2ts", ".mxf",
                                             ".3gp", ".vob", ".dv",  ".ivf",  ".apng", NULL};
    return has_extension(path, extensions);
}

static bool is_y4m(const Film *film) {
    return !film->probe.by_ffmpeg;
}

double film_time(const Film *film) {
    return (double)film->stamp * ratio_value(film->probe.format.tick);
}

/* A decoder works ahead, so what it reports may lie some frames further on. */
static bool fail_damaged(const Film *film, const char *cause, Error *error) {
    const char *path = film->footage.path, *mend = "replace it with a whole file";
    if (film->skipped > 0)
        return fail(error, G2C_BAD_INPUT, "%s is damaged or cut short near %.2f s; %s\n%s", path,
                    fmax(film_time(film) - film->probe.start, film->skipped), mend, cause);
    return fail(error, G2C_BAD_INPUT, "%s is damaged or cut short %s frame %ld; %s\n%s", path,
                is_y4m(film) ? "at" : "near", film->frames_read, mend, cause);
}

/* ffmpeg stops at most damage, but only reports some, such as a Matroska file's early end. Its
 * queues then still hold good frames. After a seek, it also reports those that it has not seen. */
static bool check_decoder(Film *film, Error *error) {
    enum { MOST_QUEUED = 64 };
    long queued = MOST_QUEUED + WIDE_PIPE_SIZE / (long)(film->nut.size + 1);
    bool complained = film->skipped <= 0 && process_has_complained(&film->decoder, error);
    if (!complained)
        film->frames_trusted = film->frames_read;
    if (film->ended ? !complained && process_finish(&film->decoder, G2C_BAD_INPUT, error)
                    : film->frames_read <= film->frames_trusted + queued)
        return true;
    if (!film->ended)
        film->frames_read = film->frames_trusted;
    return fail_damaged(film, error->text, error);
}

bool film_advance(Film *film, Error *error) {
    if (is_y4m(film)) {
        Y4mNext next = y4m_next(film->stream);
        film->ended = next != Y4M_FRAME;
        film->stamp = film->frames_read;
        return next != Y4M_RUBBISH || fail_damaged(film, "it has no FRAME line there", error);
    }
    FilmFormat *format = &film->probe.format;
    if (!(film->ended = !nut_next(&film->nut))) {
        double seconds = (double)film->nut.stamp * ratio_value(film->nut.tick);
        film->stamp = llround(seconds / ratio_value(format->tick));
    }
    if (!film->ended && !format->layout.width) {
        format->layout.width = film->nut.width;
        format->layout.height = film->nut.height;
        format->aspect = film->nut.aspect;
    }
    return check_decoder(film, error) &&
           (film->ended || film->nut.size == layout_size(&format->layout) ||
            fail_damaged(film, "its frames change their size", error));
}

bool film_read(Film *film, void *frame, Error *error) {
    size_t size = layout_size(&film->probe.format.layout);
    if (is_y4m(film) ? fread(frame, 1, size, film->stream) == size : nut_read(&film->nut, frame)) {
        film->frames_read++;
        return true;
    }
    film->ended = true;
    return (is_y4m(film) || check_decoder(film, error)) &&
           fail_damaged(film, "it ends inside the frame", error);
}

void film_close(Film *film) {
    process_stop(&film->decoder);
    if (film->stream && film->stream != stdin)
        fclose(film->stream);
    film->stream = NULL;
}

bool film_seek(Film *film, double seconds, Error *error) {
    const Probe *probe = &film->probe;
    film_close(film);
    Words words = {0};
    WORDS_ADD(&words, "ffmpeg", "-nostdin", "-v", "error", "-copyts");
    if (seconds > 0)
        words_option(&words, "-ss", "%.0fus", seconds * 1e6);
    else
        WORDS_ADD(&words, "-xerror");
    if (probe->decoder)
        WORDS_ADD(&words, "-c:v", probe->decoder);
    words_footage(&words, film->footage);
    words_option(&words, "-map", "0:%d", probe->stream);
    words_option(&words, "-enc_time_base", "%" PRId64 "/%" PRId64, probe->format.tick.above,
                 probe->format.tick.below);
    /* NUT has no name for some pixel formats, and we need none. */
    WORDS_ADD(&words, "-vsync", "passthrough", "-pix_fmt", probe->pixel_format.text, "-c:v",
              "rawvideo", "-tag:v", "RGBA", "-map_metadata", "-1", "-map_chapters", "-1", "-f",
              "nut", "-write_index", "0", "pipe:1");
    film->stream = ffmpeg_open(&film->decoder, &words, true, film->footage.picture, error);
    film->nut = (NutReader){.stream = film->stream};
    film->frames_read = film->frames_trusted = film->stamp = 0;
    film->skipped = seconds;
    return film->stream && film_advance(film, error);
}

static bool check_start(const Film *film, Error *error) {
    const Layout *layout = &film->probe.format.layout;
    if (film->ended)
        return fail(error, G2C_BAD_INPUT, "%s has no frames", film->footage.path);
    return (layout->width <= MAX_PICTURE_SIDE && layout->height <= MAX_PICTURE_SIDE) ||
           fail(error, G2C_BAD_INPUT, "%s is %ux%u, and a side can be at most %d pixels",
                film->footage.path, layout->width, layout->height, MAX_PICTURE_SIDE);
}

bool film_open(Film *film, Footage footage, Error *error) {
    *film = (Film){.footage = footage};
    return probe_file(footage, &film->probe, error) && film_seek(film, 0, error) &&
           check_start(film, error);
}

bool film_open_y4m(Film *film, const char *path, Error *error) {
    bool standard = strcmp(path, "-") == 0;
    *film = (Film){.footage = {standard ? "standard input" : path, -1},
                   .stream = standard ? stdin : fopen(path, "rbe")};
    if (!film->stream)
        return fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    pipe_widen(fileno(film->stream));
    return y4m_read_header(film->stream, film->footage.path, &film->probe.format, error) &&
           film_advance(film, error) && check_start(film, error);
}

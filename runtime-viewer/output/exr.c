/* Writes OpenEXR files through ffmpeg. */
#include "runtime-viewer/media/ffmpeg.h"
#include "runtime-viewer/output/still.h"

/* Rounded here, since ffmpeg would cut the bits off. */
static void write_halves(const float *values, size_t count, FILE *stream) {
    enum { PIECE = 4096 };
    float rounded[PIECE];
    for (size_t i = 0; i < count; i++) {
        rounded[i % PIECE] = half_to_float(float_to_half(values[i]));
        if (i % PIECE == PIECE - 1 || i == count - 1)
            fwrite(rounded, sizeof *rounded, i % PIECE + 1, stream);
    }
}

static bool write_planes(Still *still, const void *planes, unsigned rows, Error *error) {
    bool halves = still->encoding.depth == 16;
    Words words = {0};
    WORDS_ADD(&words, "ffmpeg", "-v", "error", "-xerror", "-f", "rawvideo", "-pix_fmt",
              "gbrapf32le");
    words_option(&words, "-video_size", "%ux%u", still->layout.width, rows);
    WORDS_ADD(&words, "-i", "pipe:0", "-c:v", "exr", "-compression", "zip16", "-format",
              halves ? "half" : "float", "-f", "image2pipe", "pipe:1");
    Process encoder;
    FILE *stream =
        ffmpeg_open(&encoder, &words, false, fileno(still->destination.output.stream), error);
    if (!stream)
        return false;
    size_t count = layout_size(&still->layout) / sizeof(float);
    if (halves)
        write_halves(planes, count, stream);
    else
        fwrite(planes, sizeof(float), count, stream);
    return ffmpeg_close(&encoder, stream, still->path, error);
}

const StillFormat exr_format = {.extensions = {".exr"},
                                .depth_names = "32, or 16 for half floats",
                                .depths = {FLOAT_DEPTH, 16},
                                .holds_alpha = true,
                                .whole = true,
                                .write = write_planes};

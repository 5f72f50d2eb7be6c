/* Reads a picture file as it is: upright, with straight alpha, and with no colour conversion. */
#include "runtime-viewer/media/bitmap.h"

#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/base/system.h"
#include "runtime-viewer/media/film.h"
#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const picture_extensions[] = {
    ".png", ".jpg", ".jpeg", ".npy", ".hdr", ".exr", ".tif", ".tiff", ".webp", ".bmp",
    ".tga", ".ppm", ".pgm",  ".pbm", ".pam", ".pnm", ".qoi", ".jxl",  ".avif", ".jp2",
    ".dpx", ".dds", ".psd",  ".pcx", ".sgi", ".xpm", ".ico", NULL};

bool is_picture_path(const char *path) {
    return has_extension(path, picture_extensions);
}

unsigned char *media_file_read(const char *path, size_t *size, Error *error) {
    char *bytes = file_read(path, size);
    if (!bytes)
        fail(error, G2C_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    return (unsigned char *)bytes;
}

bool fail_cut_short(Error *error) {
    return fail(error, G2C_BAD_INPUT, "the file ends too early");
}

Pixels bitmap_pixels(const Bitmap *bitmap) {
    return pixels_top_first(bitmap->pixels, bitmap->depth > 8 ? G2C_RGBA32F : G2C_RGBA8,
                            bitmap->width, bitmap->height);
}

bool bitmap_allocate(Bitmap *bitmap, size_t width, size_t height, Error *error) {
    if (width < 1 || height < 1 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
        fail(error, G2C_BAD_INPUT, "it is %zux%zu, and a side must be from 1 to %d", width, height,
             MAX_PICTURE_SIDE);
        return false;
    }
    size_t size = width * height * pixel_size(bitmap->depth > 8 ? G2C_RGBA32F : G2C_RGBA8);
    bitmap->width = (unsigned)width;
    bitmap->height = (unsigned)height;
    bitmap->pixels = size < physical_memory() / 2 ? malloc(size) : NULL;
    if (!bitmap->pixels)
        fail(error, G2C_BAD_INPUT, "%zux%zu pixels do not fit in memory", width, height);
    return bitmap->pixels != NULL;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    free(bitmap->profile.bytes);
    *bitmap = (Bitmap){0};
}

Profile profile_copy(Bytes profile) {
    enum { HEADER_SIZE = 128, COLOUR_SPACE = 16 };
    bool rgb = profile.size >= HEADER_SIZE && memcmp(profile.data + COLOUR_SPACE, "RGB ", 4) == 0;
    unsigned char *bytes = rgb ? malloc(profile.size) : NULL;
    return bytes ? (Profile){memcpy(bytes, profile.data, profile.size), profile.size}
                 : (Profile){0};
}

static bool fail_unreadable(const char *name, Error *error) {
    return fail(error, G2C_BAD_INPUT,
                "%s is not a readable picture (%s); replace it with a whole file", name,
                error->text);
}

/* ffmpeg would repeat the last pixel. */
static bool qoi_is_cut_short(Bytes file) {
    static const char ending[8] = {[7] = 1};
    return file.size > sizeof ending && memcmp(file.data, "qoif", 4) == 0 &&
           memcmp(file.data + file.size - sizeof ending, ending, sizeof ending) != 0;
}

bool bitmap_parse(const char *name, Bytes file, Bitmap *bitmap, bool *known, Error *error) {
    static const struct {
        const char *signature;
        bool (*parse)(Bytes file, Bitmap *bitmap, Error *error);
    } formats[] = {{"\x89PNG", png_parse}, {"\xff\xd8", jpeg_parse}, {"II*", tiff_parse},
                   {"II+", tiff_parse},    {"MM", tiff_parse},       {"\x93NUMPY", npy_parse},
                   {"#?", radiance_parse}};
    *bitmap = (Bitmap){.depth = 8};
    *known = true;
    if (file.size == 0 || exr_is_cut_short(file) || qoi_is_cut_short(file))
        return fail_cut_short(error) || fail_unreadable(name, error);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        size_t length = strlen(formats[i].signature);
        if (file.size >= length && memcmp(file.data, formats[i].signature, length) == 0)
            return formats[i].parse(file, bitmap, error) || fail_unreadable(name, error);
    }
    return *known = false;
}

static bool take_first_frame(Film *film, Bitmap *bitmap, Error *error) {
    const Layout *layout = &film->probe.format.layout;
    int depth = layout->coding.depth;
    bitmap->depth = depth > 8 && depth < 16 ? 16 : depth;
    bitmap->alpha = layout->coding.alpha;
    if (!bitmap_allocate(bitmap, layout->width, layout->height, error))
        return fail_unreadable(film->footage.path, error);
    void *frame = new_zeroed(layout_size(layout), 1, error);
    bool ok = frame && film_read(film, frame, error) && film_advance(film, error);
    if (ok) {
        Planes planes = layout_planes(layout, frame);
        Pixels rows = pixels_flipped(bitmap_pixels(bitmap), bitmap->height);
        planes_unpack(pixels_as_texels(rows, bitmap->width, bitmap->height), &planes);
    }
    free(frame);
    return ok;
}

/* A WebP file is a header and chunks, each with a name and a size. Any other file gives nothing. */
static Bytes webp_chunk(Bytes file, const char name[4]) {
    enum { HEADER_SIZE = 12, HEAD_SIZE = 8 };
    bool webp = file.size > HEADER_SIZE && memcmp(file.data + HEAD_SIZE, "WEBP", 4) == 0;
    uint32_t size = 0;
    for (size_t at = HEADER_SIZE + HEAD_SIZE; webp && at <= file.size;
         at += HEAD_SIZE + (size_t)size + size % 2) {
        memcpy(&size, file.data + at - sizeof size, sizeof size);
        if (memcmp(file.data + at - HEAD_SIZE, name, 4) == 0 && size <= file.size - at)
            return (Bytes){file.data + at, size};
    }
    return (Bytes){0};
}

static bool read_through_ffmpeg(const char *path, Bytes file, Bitmap *bitmap, Error *error) {
    int copy = memory_file(file.data, file.size, error);
    if (copy < 0)
        return false;
    Film film;
    bool ok = film_open(&film, (Footage){path, copy}, error) &&
              take_first_frame(&film, bitmap, error) &&
              bitmap_turn_upright(bitmap, exif_orientation(webp_chunk(file, "EXIF")), error);
    bitmap->profile = profile_copy(webp_chunk(file, "ICCP"));
    film_close(&film);
    close(copy);
    return ok || (error->status == G2C_DEVICE_FAILED &&
                  fail(error, error->status, "cannot read %s: %s", path, error->text));
}

bool bitmap_read(const char *path, Bitmap *bitmap, Error *error) {
    *bitmap = (Bitmap){0};
    Bytes file = {0};
    unsigned char *bytes = media_file_read(path, &file.size, error);
    if (!(file.data = bytes))
        return false;
    bool known = false;
    bool ok = bitmap_parse(path, file, bitmap, &known, error) ||
              (!known && read_through_ffmpeg(path, file, bitmap, error));
    free(bytes);
    return ok;
}

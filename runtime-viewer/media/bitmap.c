/* Reads a picture file as it is: upright, with straight alpha, and with no colour conversion. */
#include "runtime-viewer/media/bitmap.h"

#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/base/system.h"
#include "runtime-viewer/media/film.h"
#include "support/files.h"

#include <errno.h>
#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const picture_extensions[] = {
    ".png", ".jpg", ".jpeg", ".npy", ".hdr", ".exr", ".tif", ".tiff", ".webp", ".bmp",
    ".tga", ".ppm", ".pgm",  ".pbm", ".pam", ".pnm", ".pfm", ".qoi",  ".jxl",  ".avif",
    ".jp2", ".dpx", ".dds",  ".psd", ".pcx", ".sgi", ".xpm", ".ico",  NULL};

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
    if (width < 1 || height < 1 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE)
        return fail(error, G2C_BAD_INPUT, "it is %zux%zu, and a side must be from 1 to %d", width,
                    height, MAX_PICTURE_SIDE);
    size_t size = width * height * pixel_size(bitmap->depth > 8 ? G2C_RGBA32F : G2C_RGBA8);
    bitmap->width = (unsigned)width;
    bitmap->height = (unsigned)height;
    bitmap->pixels = size < physical_memory() / 2 ? malloc(size) : NULL;
    return bitmap->pixels ||
           fail(error, G2C_BAD_INPUT, "%zux%zu pixels do not fit in memory", width, height);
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

/* From 1 to 8. `exif` starts at its TIFF header. */
static unsigned orientation_of(Bytes exif) {
    static const char opening[6] = "Exif";
    unsigned char *block = exif.size ? malloc(sizeof opening + exif.size) : NULL;
    if (!block)
        return 1;
    memcpy(mempcpy(block, opening, sizeof opening), exif.data, exif.size);
    ExifData *data = exif_data_new_from_data(block, (unsigned)(sizeof opening + exif.size));
    free(block);
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    unsigned orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                               ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                               : 1;
    exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

bool bitmap_turn_upright(Bitmap *bitmap, Bytes exif, Error *error) {
    unsigned orientation = orientation_of(exif);
    if (orientation == 1)
        return true;
    /* Which of the stored picture's axes run backwards, and whether they change places. */
    bool columns_back = (1 << orientation & 0x18c) != 0, rows_back = (1 << orientation & 0xd8) != 0;
    bool swapped = orientation >= 5;
    Bitmap turned = *bitmap;
    if (!bitmap_allocate(&turned, swapped ? bitmap->height : bitmap->width,
                         swapped ? bitmap->width : bitmap->height, error))
        return false;
    size_t size = pixel_size(bitmap_pixels(bitmap).format);
    char *to = turned.pixels;
    for (size_t y = 0; y < turned.height; y++) {
        for (size_t x = 0; x < turned.width; x++) {
            size_t column = swapped ? y : x, row = swapped ? x : y;
            column = columns_back ? bitmap->width - 1 - column : column;
            row = rows_back ? bitmap->height - 1 - row : row;
            to = mempcpy(to, (char *)bitmap->pixels + (row * bitmap->width + column) * size, size);
        }
    }
    free(bitmap->pixels);
    *bitmap = turned;
    return true;
}

static bool fail_unreadable(const char *name, Error *error) {
    return fail(error, G2C_BAD_INPUT,
                "%s is not a readable picture (%s); replace it with a whole file", name,
                error->text);
}

bool bitmap_parse(const char *name, Bytes file, Bitmap *bitmap, bool *known, Error *error) {
    static const struct {
        const char *signature;
        bool (*parse)(Bytes file, Bitmap *bitmap, Error *error);
    } formats[] = {{"\x89PNG", png_parse},
                   {"\xff\xd8", jpeg_parse},
                   {"\x93NUMPY", npy_parse},
                   {"#?", radiance_parse}};
    *bitmap = (Bitmap){.depth = 8};
    *known = true;
    if (file.size == 0)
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

static bool read_through_ffmpeg(const char *path, Bytes file, Bitmap *bitmap, Error *error) {
    int copy = memory_file(file.data, file.size, error);
    if (copy < 0)
        return false;
    Film film;
    bool ok =
        film_open(&film, (Footage){path, copy}, error) && take_first_frame(&film, bitmap, error);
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

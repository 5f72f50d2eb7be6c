/* Reads the first picture of a TIFF file. */
#include "runtime-viewer/base/process.h"
#include "runtime-viewer/media/bitmap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/param.h>
#include <tiffio.h>
#include <unistd.h>

typedef struct Samples {
    uint16_t bits, format, count, colours;
    bool premultiplied;
} Samples;

static uint16_t short_field(TIFF *tiff, ttag_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static bool fail_damaged(Error *error) {
    return fail(error, G2C_BAD_INPUT, "it is damaged or cut short");
}

static void store_pixel(Bitmap *bitmap, const Samples *samples, const char *from, size_t index) {
    float rgba[4] = {0, 0, 0, 1};
    for (int c = 0; c < 3 + bitmap->alpha; c++) {
        int i = c == 3 ? samples->colours : c % samples->colours;
        rgba[c] = samples->bits == 8    ? (float)((const uint8_t *)from)[i] / UINT8_MAX
                  : samples->bits == 16 ? (float)((const uint16_t *)from)[i] / UINT16_MAX
                                        : ((const float *)from)[i];
    }
    for (int c = 0; samples->premultiplied && rgba[3] > 0 && c < 3; c++)
        rgba[c] /= rgba[3];
    g2c_format format = bitmap_pixels(bitmap).format;
    pixel_store((char *)bitmap->pixels + index * pixel_size(format), format, rgba);
}

/* Grey or RGB with its samples side by side, in tiles or in strips. libtiff's own conversion would
 * cut these to eight bits, and premultiply them. */
static bool read_samples(TIFF *tiff, const Samples *samples, Bitmap *bitmap, Error *error) {
    uint32_t width = bitmap->width, height = 0;
    bool tiled = TIFFIsTiled(tiff);
    if (tiled)
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetFieldDefaulted(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &height);
    height = tiled ? height : MIN(height, bitmap->height);
    size_t step = (size_t)samples->count * samples->bits / 8;
    if (!width || !height || MAX(width, height) > MAX_PICTURE_SIDE)
        return fail_damaged(error);
    tmsize_t size = (tmsize_t)(step * width * height);
    char *piece = new_zeroed((size_t)size, 1, error);
    bool ok = piece != NULL;
    for (uint32_t top = 0, number = 0; ok && top < bitmap->height; top += height) {
        for (uint32_t left = 0; ok && left < bitmap->width; left += width) {
            ok = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, number++, piece, size) >
                     0 ||
                 fail_damaged(error);
            for (size_t y = 0; ok && y < MIN(height, bitmap->height - top); y++)
                for (size_t x = 0; x < MIN(width, bitmap->width - left); x++)
                    store_pixel(bitmap, samples, piece + (y * width + x) * step,
                                (top + y) * bitmap->width + left + x);
        }
    }
    free(piece);
    return ok;
}

/* Palettes, inks, single bits, separate planes and the like. */
static bool read_converted(TIFF *tiff, Bitmap *bitmap, Error *error) {
    char cause[1024] = "";
    TIFFRGBAImage image;
    if (!TIFFRGBAImageBegin(&image, tiff, true, cause))
        return fail(error, G2C_BAD_INPUT, "%s", cause);
    image.req_orientation = image.orientation;
    bool ok = TIFFRGBAImageGet(&image, bitmap->pixels, bitmap->width, bitmap->height);
    uint8_t *pixel = bitmap->pixels;
    for (size_t i = (size_t)bitmap->width * bitmap->height; ok && image.alpha && i > 0;
         i--, pixel += 4)
        for (int c = 0; c < 3 && pixel[3]; c++)
            pixel[c] = float_to_byte((float)pixel[c] / (float)pixel[3]);
    TIFFRGBAImageEnd(&image);
    return ok || fail_damaged(error);
}

static bool decode(TIFF *tiff, Bitmap *bitmap, Error *error) {
    uint32_t width = 0, height = 0, profile_size = 0;
    uint16_t extra_count = 0, *extras = NULL, kind = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    Samples samples = {short_field(tiff, TIFFTAG_BITSPERSAMPLE),
                       short_field(tiff, TIFFTAG_SAMPLEFORMAT),
                       short_field(tiff, TIFFTAG_SAMPLESPERPIXEL), kind == PHOTOMETRIC_RGB ? 3 : 1,
                       extra_count && extras[0] == EXTRASAMPLE_ASSOCALPHA};
    bool plain =
        (kind == PHOTOMETRIC_RGB || kind == PHOTOMETRIC_MINISBLACK) &&
        samples.count >= samples.colours &&
        (samples.count == 1 || short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) &&
        (samples.format == SAMPLEFORMAT_UINT
             ? samples.bits == 8 || samples.bits == 16
             : samples.format == SAMPLEFORMAT_IEEEFP && samples.bits == FLOAT_DEPTH);
    bitmap->depth = plain ? samples.bits : 8;
    bitmap->alpha =
        extra_count && extras[0] != EXTRASAMPLE_UNSPECIFIED && samples.count > samples.colours;
    void *profile = NULL;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_size, &profile))
        bitmap->profile = profile_copy((Bytes){profile, profile_size});
    return bitmap_allocate(bitmap, width, height, error) &&
           (plain ? read_samples(tiff, &samples, bitmap, error)
                  : read_converted(tiff, bitmap, error)) &&
           bitmap_turn_upright(bitmap, short_field(tiff, TIFFTAG_ORIENTATION), error);
}

bool tiff_parse(Bytes file, Bitmap *bitmap, Error *error) {
    TIFFSetErrorHandler(NULL); /* or libtiff would print */
    TIFFSetWarningHandler(NULL);
    int copy = memory_file(file.data, file.size, error);
    if (copy < 0)
        return false;
    TIFF *tiff = TIFFFdOpen(copy, "", "r");
    if (!tiff) {
        close(copy);
        return fail_damaged(error);
    }
    bool ok = decode(tiff, bitmap, error);
    TIFFClose(tiff);
    return ok;
}

/* An input of a shader that is no pass, as a texture. */
#include "runtime-viewer/media/media.h"

#include "runtime-viewer/media/film.h"
#include "support/files.h"

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WEBCAM_WIDTH = 640, WEBCAM_HEIGHT = 480 };

static const char *const volume_extensions[] = {".bin", NULL};
static const char *const music_extensions[] = {".mp3", ".wav", ".ogg", ".oga",  ".opus", ".flac",
                                               ".m4a", ".aac", ".aif", ".aiff", ".wma",  NULL};

g2c_shape media_file_shape(const char *path) {
    if (has_extension(path, volume_extensions))
        return G2C_SHAPE_3D;
    Error ignored;
    char *face = cubemap_face_path(path, 1, &ignored);
    bool cube = face && access(face, F_OK) == 0;
    free(face);
    return cube ? G2C_SHAPE_CUBE : G2C_SHAPE_NONE;
}

static g2c_input_kind kind_of(const MediaRequest *request) {
    const char *file = request->file;
    const g2c_uniform *sampler = request->sampler;
    if (!file)
        return request->input.kind;
    g2c_shape shape = sampler ? sampler->shape : media_file_shape(file);
    if (sampler && shape == G2C_SHAPE_CUBE)
        return G2C_INPUT_CUBEMAP;
    if (shape == G2C_SHAPE_3D ||
        (sampler && sampler->layered && has_extension(file, volume_extensions)))
        return G2C_INPUT_VOLUME;
    return is_film_path(file)                      ? G2C_INPUT_VIDEO
           : has_extension(file, music_extensions) ? G2C_INPUT_MUSIC
                                                   : G2C_INPUT_PICTURE;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool media_requests_match(const MediaRequest *a, const MediaRequest *b) {
    return a->input.kind == b->input.kind && same_text(a->input.path, b->input.path) &&
           same_text(a->file, b->file) && a->input.vflip == b->input.vflip &&
           a->input.red_only == b->input.red_only && a->input.srgb == b->input.srgb &&
           a->input.rows == b->input.rows &&
           (a->input.filter == G2C_FILTER_MIPMAP) == (b->input.filter == G2C_FILTER_MIPMAP) &&
           same_text(a->sampler ? a->sampler->type : NULL, b->sampler ? b->sampler->type : NULL);
}

/* In a cubemap's path, {} stands for the faces' names in one of the usual sets. */
static char *find_named_face(const MediaSearch *search, const char *pattern, unsigned face,
                             Error *error) {
    static const char *const sets[][CUBE_FACES] = {{"e", "w", "u", "d", "n", "s"},
                                                   {"east", "west", "up", "down", "north", "south"},
                                                   {"posx", "negx", "posy", "negy", "posz", "negz"},
                                                   {"px", "nx", "py", "ny", "pz", "nz"}};
    const char *gap = strstr(pattern, "{}");
    char *path = NULL;
    for (size_t i = 0; !path && i < sizeof sets / sizeof *sets; i++) {
        char *name =
            new_text(error, "%.*s%s%s", (int)(gap - pattern), pattern, sets[i][face], gap + 2);
        path = name ? media_locate(search, name, error) : NULL;
        free(name);
    }
    return path;
}

/* The path of the input, or of a cubemap's later face, for free(). */
static char *find_file(const MediaRequest *request, const MediaSearch *search, unsigned face,
                       Error *error) {
    const char *first = request->file ? request->file : request->input.path;
    first = first ? first : "";
    if (!request->file && request->input.kind == G2C_INPUT_CUBEMAP && strstr(first, "{}"))
        return find_named_face(search, first, face, error);
    char *name = face ? cubemap_face_path(first, face, error) : new_text(error, "%s", first);
    if (!name || (request->file && access(name, R_OK) == 0))
        return name;
    char *path = NULL;
    if (request->file)
        fail(error, G2C_BAD_INPUT, "cannot read %s for --channel%u: %s", name, request->channel,
             strerror(errno));
    else
        path = media_locate(search, name, error);
    free(name);
    return path;
}

static bool have_texture(Media *media, Backend *backend, TextureInfo info, Error *error) {
    info.mipmapped = media->request.input.filter == G2C_FILTER_MIPMAP &&
                     info.format <= TEXEL_RGBA32F && info.shape != G2C_SHAPE_RECT;
    return media->texture || (media->texture = backend->ops->create_texture(backend, &info, error));
}

static bool update_mipmaps(Media *media, Backend *backend, Error *error) {
    return !media->texture->info.mipmapped ||
           backend->ops->build_mipmaps(backend, media->texture, error);
}

/* Uploads an image, and takes over its texels. */
static bool show(Media *media, Backend *backend, Image image, Error *error) {
    const MediaRequest *request = &media->request;
    bool ok = !request->sampler || image_fit(&image, request->sampler, error);
    if (ok && request->input.srgb && image.info.format <= TEXEL_RGBA32F && !media_is_sound(media))
        ok = image_decode_srgb(&image, error);
    ok = ok && have_texture(media, backend, image.info, error) &&
         backend->ops->upload(backend, media->texture, 0, image.texels, error) &&
         update_mipmaps(media, backend, error);
    free(image.texels);
    return ok;
}

/* With NULL for `reds`, the texture is black. */
static bool show_reds(Media *media, Backend *backend, const void *reds, unsigned width,
                      unsigned height, Error *error) {
    size_t count = (size_t)width * height;
    unsigned char *texels = new_zeroed(count, 4, error);
    if (!texels)
        return false;
    for (size_t i = 0; i < count; i++) {
        texels[4 * i] = reds ? ((const unsigned char *)reds)[i] : 0;
        texels[4 * i + 3] = UINT8_MAX;
    }
    return show(media, backend, (Image){texture_info_2d(TEXEL_RGBA8, width, height), texels},
                error);
}

static bool read_cubemap(Media *media, const MediaSearch *search, Image *image, Error *error) {
    char **paths = media->info.paths;
    for (unsigned face = 1; face < CUBE_FACES; face++)
        if (!(paths[face] = find_file(&media->request, search, face, error)))
            return false;
    /* A channel's settings for pictures do not suit the cubemap that a user puts in their place. */
    const g2c_input *input = &media->request.input;
    return cubemap_read(paths, input->vflip && input->kind == G2C_INPUT_CUBEMAP, image, error);
}

static bool open_file(Media *media, Backend *backend, const MediaSearch *search, Error *error) {
    const MediaRequest *request = &media->request;
    const char *path = media->info.paths[0] = find_file(request, search, 0, error);
    if (!path)
        return false;
    Image image;
    switch (media->info.kind) {
    case G2C_INPUT_VIDEO: return (media->video = video_open(path, error)) != NULL;
    case G2C_INPUT_MUSIC:
        media->music.samples = music_decode(path, SAMPLE_RATE, 1, &media->music.count, error);
        return media->music.samples != NULL;
    case G2C_INPUT_CUBEMAP:
        return read_cubemap(media, search, &image, error) && show(media, backend, image, error);
    case G2C_INPUT_VOLUME:
        return volume_read(path, &image, error) && show(media, backend, image, error);
    default:
        if (!image_read(path, request->input.vflip, &image, error))
            return false;
        if (request->input.red_only && !request->file)
            image_keep_red(&image);
        return show(media, backend, image, error);
    }
}

static bool show_spectrum(Media *media, Backend *backend, double time, Error *error) {
    unsigned char rows[SPECTRUM_ROWS][SPECTRUM_WIDTH];
    if (media->music.count)
        media->time = fmod(fmax(time, 0), (double)media->music.count / SAMPLE_RATE);
    g2c_sound_rows wanted = media->request.input.rows;
    return spectrum_at(&media->music, time, rows, error) &&
           show_reds(media, backend, wanted == G2C_ROWS_WAVE ? rows + 1 : rows, SPECTRUM_WIDTH,
                     wanted == G2C_ROWS_BOTH ? SPECTRUM_ROWS : 1, error);
}

/* For the rare sampler that needs more than a plain 2D texture. */
static bool show_frame_by_host(Media *media, Backend *backend, TextureInfo info, Error *error) {
    Planes planes = layout_planes(video_layout(media->video), media->frame.host);
    Image image = {info, new_zeroed(texture_level_bytes(&info, 0), 1, error)};
    if (!image.texels)
        return false;
    Pixels rows = pixels_bottom_first(image.texels, (g2c_format)info.format, info.width);
    if (media->request.input.vflip)
        rows = pixels_flipped(rows, info.height);
    planes_unpack(pixels_as_texels(rows, info.width, info.height), &planes);
    return show(media, backend, image, error);
}

static bool show_frame(Media *media, Backend *backend, Error *error) {
    const MediaRequest *request = &media->request;
    const g2c_uniform *sampler = request->sampler;
    const Layout *layout = video_layout(media->video);
    /* A browser gives WebGL eight bits, which are also the quickest to sample. */
    TextureInfo info = texture_info_2d(layout->coding.depth > 8 ? TEXEL_RGBA32F : TEXEL_RGBA8,
                                       layout->width, layout->height);
    if (request->input.srgb || (sampler && (sampler->shape != G2C_SHAPE_2D || sampler->layered ||
                                            !sampler_takes_plain_texels(sampler))))
        return show_frame_by_host(media, backend, info, error);
    Planes planes = layout_planes(layout, media->frame.device);
    return have_texture(media, backend, info, error) && backend->ops->finish(backend, error) &&
           staging_send(backend, &media->frame, layout_size(layout), error) &&
           backend_unpack(backend, media->texture, &planes, request->input.vflip, &media->scratch,
                          error) &&
           update_mipmaps(media, backend, error);
}

static bool show_video(Media *media, Backend *backend, double time, Error *error) {
    bool changed = false;
    media->time = time;
    return staging_reserve(backend, &media->frame, layout_size(video_layout(media->video)), true,
                           error) &&
           staging_await(backend, &media->frame, error) &&
           video_show(media->video, &media->time, media->frame.host, &changed, error) &&
           (!changed || show_frame(media, backend, error));
}

bool media_open(Media *media, Backend *backend, const MediaRequest *request,
                const MediaSearch *search, Error *error) {
    *media = (Media){.info = {.kind = kind_of(request), .channel = request->channel},
                     .request = *request,
                     .music.rate = SAMPLE_RATE};
    switch (media->info.kind) {
    case G2C_INPUT_KEYBOARD: return true;
    case G2C_INPUT_WEBCAM:
        return show_reds(media, backend, NULL, WEBCAM_WIDTH, WEBCAM_HEIGHT, error);
    case G2C_INPUT_MICROPHONE:
    case G2C_INPUT_MUSIC_STREAM: return show_spectrum(media, backend, 0, error);
    default: return open_file(media, backend, search, error);
    }
}

bool media_update(Media *media, Backend *backend, double time, const Keyboard *keyboard,
                  Error *error) {
    if (media->info.kind == G2C_INPUT_KEYBOARD)
        return show_reds(media, backend, keyboard->rows, KEY_COUNT, KEYBOARD_ROWS, error);
    if (media->music.samples)
        return show_spectrum(media, backend, time, error);
    return !media->video || show_video(media, backend, time, error);
}

void media_close(Media *media, Backend *backend) {
    backend_free_texture(backend, media->texture);
    backend_free_texture(backend, media->stack);
    free(media->stack_times);
    video_close(media->video);
    staging_free(backend, &media->frame);
    staging_free(backend, &media->scratch);
    free(media->music.samples);
    for (unsigned i = 0; i < CUBE_FACES; i++)
        free(media->info.paths[i]);
    *media = (Media){0};
}

bool media_is_sound(const Media *media) {
    g2c_input_kind kind = media->info.kind;
    return kind == G2C_INPUT_MUSIC || kind == G2C_INPUT_MUSIC_STREAM ||
           kind == G2C_INPUT_MICROPHONE;
}

Binding media_binding(const Media *media, const g2c_input *settings) {
    bool keyboard = media->info.kind == G2C_INPUT_KEYBOARD;
    if (keyboard || media_is_sound(media))
        return (Binding){.texture = media->texture,
                         .filter = keyboard ? G2C_FILTER_NEAREST : G2C_FILTER_LINEAR,
                         .wrap = G2C_WRAP_CLAMP};
    return (Binding){.texture = media->texture, .filter = settings->filter, .wrap = settings->wrap};
}

/* An input of a shader that is no pass, as a texture that follows the time and the keys. */
#ifndef G2C_RUN_MEDIA_MEDIA_H
#define G2C_RUN_MEDIA_MEDIA_H

#include "compat-header/host/frames.h"
#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/media/image.h"
#include "runtime-viewer/media/locate.h"
#include "runtime-viewer/media/spectrum.h"
#include "runtime-viewer/media/video.h"

enum { KEY_COUNT = 256, SAMPLE_RATE = GLSL_SAMPLE_RATE };
enum { KEY_HELD, KEY_PRESSED, KEY_TOGGLED, KEYBOARD_ROWS };

/* 0 or 255, by row and JavaScript's keyCode. */
typedef struct Keyboard {
    unsigned char rows[KEYBOARD_ROWS][KEY_COUNT];
} Keyboard;

typedef struct MediaInfo {
    g2c_input_kind kind;
    /* The files in use, then NULLs: six for a cubemap, none for the keyboard and for a silent live
     * input, otherwise one. */
    char *paths[CUBE_FACES];
    unsigned channel;
    size_t stage; /* in the player's chain */
} MediaInfo;

typedef struct MediaRequest {
    g2c_input input;
    const char *file; /* the user's own choice, which replaces the input's kind and path; or NULL */
    const g2c_uniform *sampler; /* NULL if the shader has none for the input */
    unsigned channel;
} MediaRequest;

typedef struct Media {
    MediaInfo info;
    MediaRequest request;
    Texture *texture;
    double time; /* the position in a video or in music */
    Video *video;
    Staging frame, scratch; /* the video's */
    Music music;
    Texture *stack;      /* for a batch: the texture at each picture's time */
    double *stack_times; /* and the position */
} Media;

/* The shape that a user's file can have besides 2D: a volume's, or a cubemap's if it has six faces.
 */
g2c_shape media_file_shape(const char *path);

/* Whether one Media can serve both. */
bool media_requests_match(const MediaRequest *a, const MediaRequest *b);

/* Call media_close() after a failure too. */
bool media_open(Media *media, Backend *backend, const MediaRequest *request,
                const MediaSearch *search, Error *error);
bool media_update(Media *media, Backend *backend, double time, const Keyboard *keyboard,
                  Error *error);
void media_close(Media *media, Backend *backend);

bool media_is_sound(const Media *media);

/* How a channel with these settings samples it. */
Binding media_binding(const Media *media, const g2c_input *settings);

#endif

/* Linear memory on a back end's device, the routines that work there, and the copies that take
 * frames to and from it beside the other work. For cpu and gl, the device is the host. */
#ifndef G2C_RUN_BACKEND_STAGING_H
#define G2C_RUN_BACKEND_STAGING_H

#include "runtime-viewer/backend/backend.h"
#include "runtime-viewer/base/layout.h"
#include "runtime-viewer/base/light.h"

/* Zeroed, it is empty. */
typedef struct Staging {
    char *device;
    char *host; /* its twin, if it is mirrored; or the same memory */
    size_t size;
    void *stream, *event; /* of its copies */
} Staging;

/* The first two take a Conversion, the next a Gathering, and the last a Rearrangement. */
typedef enum Routine { ROUTINE_UNPACK, ROUTINE_PACK, ROUTINE_GATHER, ROUTINE_REARRANGE } Routine;

/* For a device with memory of its own. The functions below say what each does. */
typedef struct StagingOps {
    bool (*allocate)(Backend *backend, Staging *staging, bool mirrored, Error *error);
    void (*free)(Backend *backend, Staging *staging);
    bool (*send)(Backend *backend, Staging *staging, size_t size, Error *error);
    bool (*fetch)(Backend *backend, Staging *staging, size_t size, Error *error);
    bool (*await)(Backend *backend, Staging *staging, Error *error);
    bool (*run)(Backend *backend, Routine routine, const void *task, unsigned columns,
                unsigned rows, Error *error);
    /* Move all of level 0 from and to the device's packed memory. */
    bool (*store)(Backend *backend, Texture *texture, void *texels, Error *error);
    bool (*load)(Backend *backend, Texture *texture, void *texels, Error *error);
    /* Runs the task straight into level 0 of a flat texture. */
    bool (*fill)(Backend *backend, Texture *texture, const Rearrangement *task, Error *error);
    /* Copies between the device and any host memory, and waits. */
    bool (*move)(Backend *backend, void *to, const void *from, size_t size, Error *error);
} StagingOps;

/* Makes room for `size` bytes. Growing loses the contents. */
bool staging_reserve(Backend *backend, Staging *staging, size_t size, bool mirrored, Error *error);
void staging_free(Backend *backend, Staging *staging);

/* Starts a copy to the device at once, so no work may still be reading there. Later work follows
 * the copy. */
bool staging_send(Backend *backend, Staging *staging, size_t size, Error *error);

/* Starts a copy to the host, which follows the work so far and runs beside later work. */
bool staging_fetch(Backend *backend, Staging *staging, size_t size, Error *error);

/* Waits for its copies. Any thread may then use the host's side. */
bool staging_await(Backend *backend, Staging *staging, Error *error);

/* The device's side as a picture, tightly packed and top row first. */
Pixels staging_pixels(const Staging *staging, g2c_format format, unsigned width, unsigned height);

/* These work on the device's memory, in order with the back end's other work. */
bool backend_pack(Backend *backend, const Conversion *task, Error *error);
bool backend_gather(Backend *backend, const Gathering *task, Error *error);

/* Replaces level 0 of a 2D texture, and may need `scratch`. With `vflip`, the frame's bottom row
 * is at t = 0. */
bool backend_unpack(Backend *backend, Texture *to, const Planes *from, bool vflip, Staging *scratch,
                    Error *error);

/* Where to write all of a texture's next level 0, tightly packed: in place, if the back end allows
 * it. The second then makes it the texture's. */
bool begin_texels(Backend *backend, Texture *texture, Staging *scratch, Pixels *pixels,
                  Error *error);
bool end_texels(Backend *backend, Texture *texture, Pixels pixels, Error *error);

/* Between host memories. The first row of `to` gets the frame's top. */
void planes_unpack(Texels to, const Planes *from);

/* ---- host_routines.c ---- */

/* Runs a routine for each of columns x rows blocks or pixels, on all cores. */
void host_run(Routine routine, const void *task, unsigned columns, unsigned rows);

#endif

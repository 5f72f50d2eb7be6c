/* Moves pictures between strided arrays, in either memory, and a back end's textures. Rows are in
 * the texture's own order. */
#ifndef G2C_RUN_BACKEND_EXCHANGE_H
#define G2C_RUN_BACKEND_EXCHANGE_H

#include "runtime-viewer/backend/staging.h"

/* The device memory that these calls may need. Zeroed, it is empty. */
typedef struct Exchange {
    Staging texels, array;
} Exchange;

void exchange_free(Backend *backend, Exchange *exchange);

/* Level 0 of such a texture, tightly packed in the back end's own memory. */
Strided texture_as_array(const Backend *backend, const TextureInfo *info, void *data);

/* Replaces level 0 with an array of the same sizes. */
bool backend_fill(Backend *backend, Texture *to, const Strided *from, Exchange *exchange,
                  Error *error);

/* Copies level 0 of a 2D texture into an array in the back end's own memory. */
bool backend_export(Backend *backend, const Strided *to, Texture *from, bool opaque,
                    Exchange *exchange, Error *error);

/* Replaces level 0 of a 2D texture with that of another, of the same size and any format. */
bool backend_convert(Backend *backend, Texture *to, Texture *from, Exchange *exchange,
                     Error *error);

/* An array that the back end can draw into for `out`: itself, or else one in `exchange`. The second
 * then takes the pictures to `out`. */
bool canvas_begin(Backend *backend, const Strided *out, Exchange *exchange, Strided *canvas,
                  Error *error);
bool canvas_end(Backend *backend, const Strided *out, const Strided *canvas, Error *error);

#endif

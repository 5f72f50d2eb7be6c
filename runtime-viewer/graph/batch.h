/* Plays one frame of many pictures at once, from and into the caller's arrays. */
#ifndef G2C_RUN_GRAPH_BATCH_H
#define G2C_RUN_GRAPH_BATCH_H

#include "runtime-viewer/graph/player.h"
#include "runtime-viewer/graph/stage.h"

/* What lasts from one call to the next. The caller fills in the first two fields, and zeroes the
 * rest. */
typedef struct Batcher {
    Backend *backend;
    Player *player;
    Texture **copies; /* of the caller's textures, in the last call's order; each may be NULL */
    size_t copy_count;
    Exchange inputs, output;
} Batcher;

/* As g2c_shape_batch() and g2c_render_batch(). */
bool batch_shape(Batcher *batcher, g2c_batch *call, size_t components, Error *error);
bool batch_render(Batcher *batcher, const g2c_batch *call, Error *error);
void batcher_free(Batcher *batcher);

/* ---- For its own files ---- */

/* A call under way. */
typedef struct Batch {
    Batcher *batcher;
    const g2c_batch *call;
    g2c_frame frame;
    unsigned count;
    const char *counted_by; /* the first array with an axis of pictures, or NULL */
    Strided times;          /* without data if the frame's time serves */
    Strided out;
} Batch;

/* Runs its statement for each `pass` of each stage. */
#define EACH_PASS(pass, batch)                                                                     \
    for (Stage *const *pass##_stage = player_stages((batch)->batcher->player); *pass##_stage;      \
         pass##_stage++)                                                                           \
        for (StagePass * (pass) = (*pass##_stage)->passes;                                         \
             (pass) < (*pass##_stage)->passes + (*pass##_stage)->pass_count; (pass)++)

/* A shape as Python prints it. */
typedef struct ShapeText {
    char text[G2C_MAX_RANK * 24];
} ShapeText;
ShapeText shape_text(const g2c_array *array);
const char *type_name(Number type);

/* Checks an array, and gives each of its axes the place in a Strided that `axes` lists. An axis of
 * pictures must agree with the batch's others. */
bool batch_take(Batch *batch, const char *name, const g2c_array *array, const int *axes,
                Strided *strided, Error *error);

/* ---- batch_values.c ---- */

/* Checks the times and the values, and gives the passes their columns. */
bool batch_take_values(Batch *batch, Error *error);

/* For one number a picture. */
bool batch_add_numbers(StagePass *pass, const g2c_uniform *uniform, size_t element,
                       const Strided *numbers, Error *error);

/* ---- batch_textures.c ---- */

bool batch_check_textures(Batch *batch, Error *error);

/* Links the passes to the call's textures, and to each picture's own moment of a video or music. */
bool batch_supply_textures(Batch *batch, Error *error);

#endif

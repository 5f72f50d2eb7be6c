/* One shader of a player's chain: its kernels, its buffers, and what its channels are bound to. */
#ifndef G2C_RUN_GRAPH_STAGE_H
#define G2C_RUN_GRAPH_STAGE_H

#include "runtime-viewer/backend/exchange.h"
#include "runtime-viewer/graph/settings.h"
#include "runtime-viewer/graph/shader.h"
#include "runtime-viewer/media/media.h"

enum { MAX_OUTPUTS = 8 };

/* What is kept of one output of a pass. Passes read the front; a pass draws into the back, and the
 * two then change places. With no back, it draws into the front. */
typedef struct Surface {
    Texture *front, *back;
    /* Of a picture that is read back in eight bits: the pass draws here, and the back is a copy. */
    Texture *floats;
    bool read, mipmapped; /* what the stage's own passes ask of it */
    g2c_wrap wrap;        /* all readers share the last one's */
} Surface;

/* Where a channel's texture comes from. With none of these, it is unbound. */
typedef struct Link {
    Surface *surface;
    Media *media;
    bool previous_stage;
    Binding supplied; /* by the batch under way; with a texture, it comes before the media */
    char *missing;    /* what to say unless a batch supplies one, or NULL */
} Link;

typedef struct Columns {
    Column *items;
    size_t count, capacity;
} Columns;

/* A stage is compiled for frames, for batches, or for both. */
typedef enum Variant { VARIANT_PLAIN, VARIANT_BATCHED, VARIANT_COUNT } Variant;

typedef struct StagePass {
    const g2c_pass *info;
    Kernel *kernels[VARIANT_COUNT];
    void *uniforms;
    Columns shared, varying; /* of the batch under way; the host stores the first kind */
    Link *links;             /* by channel */
    Binding *bindings;
    size_t binding_count;
    Surface surfaces[MAX_OUTPUTS];
    size_t shown; /* the output that counts as its picture */
    unsigned width, height;
    double launch_pixels; /* how many a short launch takes on */
    double seconds, seconds_so_far;
} StagePass;

typedef struct Stage {
    Backend *backend;
    const Shader *shader;
    Program *programs[VARIANT_COUNT];
    g2c_result batched; /* the shader's result, with another text of our own */
    StagePass *passes;
    size_t pass_count;
    StagePass *image, *sound; /* each may be NULL */
    Media *media;
    size_t media_count;
    Exchange exchange;
} Stage;

/* ---- stage.c ---- */

/* Takes over `program`, also on failure. */
Stage *stage_open(Backend *backend, const Shader *shader, Program *program,
                  const g2c_run_options *options, bool chained, Error *error);
void stage_close(Stage *stage); /* takes NULL */

/* Compiles and loads the kernels, unless that has been done. */
bool stage_load(Stage *stage, Variant variant, Error *error);

bool covers_channel(const g2c_uniform *uniform, size_t channel);
const g2c_uniform *channel_sampler(const g2c_pass *pass, size_t channel); /* or NULL */
bool reads_channel(const g2c_pass *pass, size_t channel); /* its texels, its size or its time */

bool stage_discards(const Stage *stage);
bool stage_reads_earlier_frames(const Stage *stage);
bool stage_reads_previous(const Stage *stage);

/* ---- stage_frame.c ---- */

typedef struct BatchInput {
    unsigned pictures;
    Strided canvas; /* where they go, bottom row first */
    Exchange *exchange;
    bool awaited; /* the caller will wait for them */
} BatchInput;

/* What a frame's passes depend on besides their stage. */
typedef struct FrameInput {
    g2c_frame frame;
    const Settings *settings;
    const Keyboard *keyboard;
    Texture *previous;       /* the picture of the stage before, or the player's input, or NULL */
    double previous_time;    /* that input's position */
    bool single_frame;       /* none comes before or after it */
    const BatchInput *batch; /* or NULL */
} FrameInput;

/* Sizes the surfaces for a frame. With `feeds_next`, the picture is kept for the next stage. */
bool stage_begin(Stage *stage, const FrameInput *input, bool feeds_next, Error *error);

/* Moves the surfaces of the passes that have the same names. */
void stage_inherit(Stage *heir, Stage *old);
void stage_free_surfaces(Stage *stage);

/* Fills in the pass's uniforms and bindings, and returns a draw of all of it, without a target. */
Draw pass_prepare(StagePass *pass, const FrameInput *input, unsigned face);

/* After a pass: swaps its surfaces and rebuilds their mipmaps. */
bool pass_finish(Stage *stage, StagePass *pass, Error *error);

#endif

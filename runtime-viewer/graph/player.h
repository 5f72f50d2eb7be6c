/* Plays a chain of shaders on a back end: their passes, buffers, media and uniforms.
 *
 * Each stage's float picture is the next one's iChannel0. One shader is a chain of one stage. */
#ifndef G2C_RUN_GRAPH_PLAYER_H
#define G2C_RUN_GRAPH_PLAYER_H

#include "runtime-viewer/backend/staging.h"
#include "runtime-viewer/graph/shader.h"
#include "runtime-viewer/media/media.h"

enum { MAX_STAGES = 16, SOUND_SECONDS = 180 };

typedef struct Player Player;

/* The back end and the options must outlive the player. */
Player *player_open(Backend *backend, const g2c_run_options *options, Error *error);
void player_close(Player *player);

/* ---- Stages ---- */

/* Adds a stage (`stage` is the count so far) or replaces one, and loads its media afresh. A
 * replaced stage hands on its buffers and the uniforms that were set; after a failure it stays as
 * it was. Ends a frame that is under way. The shader must outlive its use here. The player takes
 * over `program`, also on failure, or compiles the shader itself if that is NULL. */
bool player_set_stage(Player *player, size_t stage, const Shader *shader, Program *program,
                      Error *error);

/* A stage that is off is skipped; the picture is that of the last one that is on, or black. */
void player_enable_stage(Player *player, size_t stage, bool on);

/* All the stages, and then NULL. */
struct Stage *const *player_stages(const Player *player);

/* What is known of each media input. Returns NULL past the last. */
const MediaInfo *player_media(const Player *player, size_t index);

/* Whether a frame depends on those before it: through a buffer, and through that or `discard`. */
bool player_reads_earlier_frames(const Player *player);
bool player_has_feedback(const Player *player);

/* With no frame after the first, a picture whose pixels may be discarded need not be kept whole. */
void player_promise_single_frame(Player *player);

/* Under a display's watchdog, keeps launches short also where `pixels` is device memory. */
void player_pace_launches(Player *player);

/* Whether RGBA8 pixels get an alpha of 1, as the last stage's host shows them. */
bool player_shows_opaque(const Player *player);

/* ---- Input ---- */

/* Before the first stage is added: its iChannel0 is to come from player_feed(). */
void player_expect_input(Player *player);
bool player_reads_input(const Player *player);

/* The texture stays the caller's. `time` is its iChannelTime. */
void player_feed(Player *player, Texture *texture, double time);

/* As g2c_set_uniform, in every stage and pass that has the name. */
bool player_set_uniform(Player *player, const char *name, const double *values, size_t count,
                        Error *error);

/* Gives the uniform its initialiser's value again. */
void player_forget_uniform(Player *player, const char *name);

/* Leaves only the initialisers and what player_set_uniform() has set. */
void player_reset_uniforms(Player *player);

/* Says which there are. */
bool fail_no_uniform(const Player *player, const char *name, Error *error);

/* Chooses the pixel whose debugPrintfEXT calls print; -1, -1 is none. Returns whether a stage has
 * such calls. */
bool player_debug_pixel(Player *player, int x, int y);

/* A pass's Uniforms struct, for uniform_load(). */
const void *player_uniforms(const Player *player, size_t stage, size_t pass);

/* `code` is JavaScript's keyCode. Auto-repeat is ignored. */
void player_key(Player *player, unsigned code, bool down);

/* ---- Frames ---- */

/* Draws a whole frame. A change of size keeps the buffers' bottom-left overlap, and frame 0 clears
 * them. With NULL for `pixels`, only what later frames or player_redraw() need is drawn.
 * Under a display's watchdog, launches are kept short unless `pixels` is device memory. */
bool player_draw(Player *player, const g2c_frame *frame, const Pixels *pixels, Error *error);

/* The same for all the pictures of a batch, which batch.h prepares. */
struct BatchInput;
bool player_draw_batch(Player *player, const g2c_frame *frame, const struct BatchInput *batch,
                       Error *error);

bool frame_check(const g2c_frame *frame, Error *error);

/* The same in steps. Each call of player_advance() draws for about `seconds`, in launches that it
 * sizes from the times of those before, waits for them, and says whether the frame is finished.
 * `pixels` may move between the calls, provided that it keeps its contents. */
bool player_begin(Player *player, const g2c_frame *frame, Error *error);
bool player_advance(Player *player, const Pixels *pixels, double seconds, bool *finished,
                    Error *error);

/* Gives a region of the last finished frame's picture again, in any format, and changes no buffer.
 * `pixels` starts at the region's corner. This serves strips, probes and screenshots. */
bool player_redraw(Player *player, Region region, const Pixels *pixels, Error *error);

/* Gives player_redraw() another time. A picture that is kept stays as it is. */
void player_retime(Player *player, const g2c_frame *frame);

/* The device's seconds for a pass, in the last frame that player_advance() finished. */
double player_pass_seconds(const Player *player, size_t stage, size_t pass);

/* For measuring the first stage. Its program, and the draw that would repeat one of its passes
 * after a frame, which changes nothing that is read. The draw has no texture if nothing keeps it.
 */
Program *player_program(const Player *player);
Draw player_repeat(Player *player, size_t pass, double seconds_later);

/* ---- Sound ---- */

enum { SOUND_BLOCK_SAMPLES = G2C_SOUND_BLOCK_SIDE * G2C_SOUND_BLOCK_SIDE };

/* Whether some stage has a Sound pass. The first such stage is the one that is heard. */
bool player_has_sound(const Player *player);

/* Gives SOUND_BLOCK_SAMPLES pairs of left and right, in -1..1, from sample `first` on. */
bool player_sound(Player *player, size_t first, double date, float *samples, Error *error);

#endif

/* Plays a chain of stages: the order of their passes, and the launches that a frame takes. */
#include "runtime-viewer/graph/player.h"

#include "runtime-viewer/base/system.h"
#include "runtime-viewer/graph/stage.h"
#include "runtime-viewer/graph/uniforms.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pass's first short launch is small, and later ones grow while they stay within their time. */
enum { FIRST_LAUNCH_PIXELS = 4096, LAUNCH_GROWTH = 4, LAUNCH_ROW_MULTIPLE = 4 };

/* A watchdog allows a few seconds, and the next rows may cost many times what the last did. */
static const double watched_launch_seconds = 0.05;

/* The next thing to draw in the frame under way. */
typedef struct Cursor {
    size_t stage, pass, output;
    unsigned face, row;
} Cursor;

struct Player {
    Backend *backend;
    const g2c_run_options *options;
    Stage *stages[MAX_STAGES + 1];
    bool off[MAX_STAGES];
    size_t stage_count;
    Settings settings;
    Keyboard keyboard;
    bool single_frame, paced, fed;
    Texture *input;
    double input_time;

    g2c_frame frame;          /* the last one begun */
    Stage *chain[MAX_STAGES]; /* the stages that it runs */
    size_t chain_length;
    Cursor cursor;
    const BatchInput *batch; /* or NULL */
};

Player *player_open(Backend *backend, const g2c_run_options *options, Error *error) {
    Player *player = new_zeroed(1, sizeof *player, error);
    if (player)
        *player = (Player){.backend = backend, .options = options};
    return player;
}

void player_close(Player *player) {
    if (!player)
        return;
    for (size_t i = 0; i < player->stage_count; i++)
        stage_close(player->stages[i]);
    settings_free(&player->settings);
    free(player);
}

/* ---- Stages ---- */

static void store_settings(const Player *player, Stage *stage) {
    for (size_t i = 0; i < stage->pass_count; i++)
        settings_apply(&player->settings, stage->passes[i].info, stage->passes[i].uniforms);
}

bool player_set_stage(Player *player, size_t stage, const Shader *shader, Program *program,
                      Error *error) {
    if (stage >= MAX_STAGES) {
        backend_free_program(player->backend, program);
        return fail(error, G2C_BAD_USAGE, "a chain can have at most %d stages", MAX_STAGES);
    }
    Stage *fresh = stage_open(player->backend, shader, program, player->options,
                              stage > 0 || player->fed, error);
    if (!fresh)
        return false;
    if (stage < player->stage_count) {
        stage_inherit(fresh, player->stages[stage]);
        stage_close(player->stages[stage]);
    } else {
        stage = player->stage_count++;
    }
    player->stages[stage] = fresh;
    for (size_t i = 0; i < fresh->media_count; i++)
        fresh->media[i].info.stage = stage;
    player->chain_length = 0;
    store_settings(player, fresh);
    return true;
}

void player_enable_stage(Player *player, size_t stage, bool on) {
    player->off[stage] = !on;
}

Stage *const *player_stages(const Player *player) {
    return player->stages;
}

const MediaInfo *player_media(const Player *player, size_t index) {
    for (size_t i = 0; i < player->stage_count; i++) {
        if (index < player->stages[i]->media_count)
            return &player->stages[i]->media[index].info;
        index -= player->stages[i]->media_count;
    }
    return NULL;
}

static bool any_stage(const Player *player, bool (*holds)(const Stage *stage)) {
    for (size_t i = 0; i < player->stage_count; i++)
        if (holds(player->stages[i]))
            return true;
    return false;
}

bool player_reads_earlier_frames(const Player *player) {
    return any_stage(player, stage_reads_earlier_frames);
}

bool player_has_feedback(const Player *player) {
    return player_reads_earlier_frames(player) || any_stage(player, stage_discards);
}

void player_promise_single_frame(Player *player) {
    player->single_frame = true;
}

void player_pace_launches(Player *player) {
    player->paced = true;
}

bool player_shows_opaque(const Player *player) {
    for (size_t i = player->stage_count; i-- > 0;)
        if (!player->off[i] && player->stages[i]->image)
            return player->stages[i]->shader->result->opaque;
    return true;
}

/* ---- Input ---- */

void player_expect_input(Player *player) {
    player->fed = true;
}

bool player_reads_input(const Player *player) {
    return player->stage_count > 0 && stage_reads_previous(player->stages[0]);
}

void player_feed(Player *player, Texture *texture, double time) {
    player->input = texture;
    player->input_time = time;
}

static void list_own_uniforms(const g2c_pass *pass, char *names, size_t capacity) {
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        size_t length = strlen(names);
        if (uniform->role == G2C_ROLE_USER && uniform->count > 1)
            snprintf(names + length, capacity - length, " %s[0..%zu]", uniform->name,
                     uniform->count - 1);
        else if (uniform->role == G2C_ROLE_USER)
            snprintf(names + length, capacity - length, " %s", uniform->name);
    }
}

bool fail_no_uniform(const Player *player, const char *name, Error *error) {
    char names[G2C_ERROR_CAPACITY / 4] = "";
    for (Stage *const *stage = player->stages; *stage; stage++)
        if ((*stage)->pass_count)
            list_own_uniforms((*stage)->passes[(*stage)->pass_count - 1].info, names, sizeof names);
    return fail(error, G2C_BAD_INPUT, "there is no uniform '%s'; the shader %s%s", name,
                *names ? "has:" : "declares none of its own", names);
}

static bool check_setting(const Player *player, const char *name, const double *values,
                          size_t count, Error *error) {
    bool found = false;
    for (size_t i = 0; i < player->stage_count; i++) {
        const Stage *stage = player->stages[i];
        for (size_t j = 0; j < stage->pass_count; j++) {
            size_t element = 0;
            const g2c_uniform *uniform = uniform_find(stage->passes[j].info, name, &element);
            if (uniform && !setting_check(uniform, element, values, count, error))
                return false;
            found |= uniform != NULL;
        }
    }
    return found || fail_no_uniform(player, name, error);
}

bool player_set_uniform(Player *player, const char *name, const double *values, size_t count,
                        Error *error) {
    if (!check_setting(player, name, values, count, error) ||
        !settings_put(&player->settings, name, values, count, error))
        return false;
    for (size_t i = 0; i < player->stage_count; i++)
        store_settings(player, player->stages[i]);
    return true;
}

void player_forget_uniform(Player *player, const char *name) {
    settings_forget(&player->settings, name);
    player_reset_uniforms(player);
}

void player_reset_uniforms(Player *player) {
    for (size_t i = 0; i < player->stage_count; i++) {
        Stage *stage = player->stages[i];
        for (StagePass *pass = stage->passes; pass < stage->passes + stage->pass_count; pass++) {
            if (pass->info->uniforms_size)
                memcpy(pass->uniforms, pass->info->defaults, pass->info->uniforms_size);
            settings_apply(&player->settings, pass->info, pass->uniforms);
        }
    }
}

bool player_debug_pixel(Player *player, int x, int y) {
    bool found = false;
    for (size_t i = 0; i < player->stage_count; i++) {
        const Stage *stage = player->stages[i];
        for (StagePass *pass = stage->passes; pass < stage->passes + stage->pass_count; pass++) {
            const g2c_uniform *uniform = uniform_with_role(pass->info, G2C_ROLE_DEBUG_PIXEL);
            if (uniform)
                uniform_store_vector(uniform, 0, pass->uniforms, (Vector){{x, y}});
            found |= uniform != NULL;
        }
    }
    return found;
}

const void *player_uniforms(const Player *player, size_t stage, size_t pass) {
    return player->stages[stage]->passes[pass].uniforms;
}

void player_key(Player *player, unsigned code, bool down) {
    unsigned char(*rows)[KEY_COUNT] = player->keyboard.rows;
    if (code >= KEY_COUNT)
        return;
    if (down && !rows[KEY_HELD][code]) {
        rows[KEY_PRESSED][code] = UINT8_MAX;
        rows[KEY_TOGGLED][code] ^= UINT8_MAX;
    }
    rows[KEY_HELD][code] = down ? UINT8_MAX : 0;
}

/* ---- Frames ---- */

/* NULL where the picture goes straight to its destination. */
static Texture *kept_picture(const Stage *stage) {
    const Surface *surface = &stage->image->surfaces[stage->image->shown];
    return surface->floats ? surface->floats : surface->front;
}

static FrameInput frame_input(const Player *player, size_t link) {
    return (FrameInput){player->frame,
                        &player->settings,
                        &player->keyboard,
                        link > 0 ? kept_picture(player->chain[link - 1]) : player->input,
                        link > 0 ? 0 : player->input_time,
                        player->single_frame,
                        player->batch};
}

bool frame_check(const g2c_frame *frame, Error *error) {
    return (frame->width >= 1 && frame->height >= 1 && frame->width <= MAX_PICTURE_SIDE &&
            frame->height <= MAX_PICTURE_SIDE) ||
           fail(error, G2C_BAD_USAGE, "a picture's sides must be from 1 to %d, not %ux%u",
                MAX_PICTURE_SIDE, frame->width, frame->height);
}

bool player_begin(Player *player, const g2c_frame *frame, Error *error) {
    player->chain_length = 0;
    if (!frame_check(frame, error))
        return false;
    player->frame = *frame;
    player->cursor = (Cursor){0};
    size_t length = 0;
    for (size_t i = 0; i < player->stage_count; i++)
        if (!player->off[i] && player->stages[i]->image)
            player->chain[length++] = player->stages[i];
    for (size_t link = 0; link < length; link++) {
        FrameInput input = frame_input(player, link);
        if (!stage_begin(player->chain[link], &input, link + 1 < length, error))
            return false;
    }
    player->chain_length = length;
    memset(player->keyboard.rows[KEY_PRESSED], 0, KEY_COUNT);
    return true;
}

static bool shows_opaque(const Stage *stage, const Pixels *pixels) {
    return stage->shader->result->opaque && pixels->format == G2C_RGBA8;
}

static bool fill_black(Backend *backend, Region region, Pixels pixels, bool opaque, Error *error) {
    TextureInfo info = texture_info_2d(TEXEL_RGBA8, region.width, region.height);
    Texture *zeros = backend->ops->create_texture(backend, &info, error);
    Region all = {0, 0, region.width, region.height};
    bool ok = zeros && backend->ops->read(backend, zeros, 0, all, pixels, opaque, error);
    backend_free_texture(backend, zeros);
    return ok;
}

/* How long a launch may be, where the caller has set no pace. Work that is only queued cannot be
 * timed. */
static double launch_seconds(const Player *player, const Pixels *pixels) {
    bool queued =
        pixels && pixels->on_device && !player->paced && !(player->batch && player->batch->awaited);
    return player->backend->has_watchdog && !queued ? watched_launch_seconds : INFINITY;
}

/* The back end limits each launch, so work that comes in several needs a limit of its own. */
static bool check_time(const Backend *backend, double start, Error *error) {
    return !(backend->timeout > 0 && monotonic_seconds() - start > backend->timeout) ||
           fail_timed_out(backend, error);
}

static unsigned launch_rows(const Backend *backend, const StagePass *pass, Region left) {
    double pixels = pass->launch_pixels > 0 ? pass->launch_pixels : FIRST_LAUNCH_PIXELS;
    double rows = fmax(pixels, backend->least_launch) / left.width;
    if (rows >= left.height)
        return left.height;
    unsigned rounded = ((unsigned)rows / LAUNCH_ROW_MULTIPLE + 1) * LAUNCH_ROW_MULTIPLE;
    return rounded < left.height ? rounded : left.height;
}

static void learn_launch_size(StagePass *pass, Region region, double taken, double allowed) {
    double pixels = (double)region.width * region.height;
    pass->launch_pixels = fmin(pixels * allowed / fmax(taken, 1e-6),
                               fmax(pixels * LAUNCH_GROWTH, pass->launch_pixels));
    pass->seconds_so_far += taken;
}

/* Draws as many of the region's rows as take about `seconds`, and shrinks the region to those. */
static bool draw_rows(Backend *backend, StagePass *pass, Draw *draw, double seconds, Error *error) {
    if (!isinf(seconds))
        draw->region.height = launch_rows(backend, pass, draw->region);
    double taken = 0;
    Draw timed = *draw;
    timed.seconds = isinf(seconds) ? NULL : &taken;
    bool starts_black = !draw->texture && pass->info->discards;
    if ((starts_black && !fill_black(backend, draw->region, draw->pixels, draw->opaque, error)) ||
        !backend->ops->draw(backend, &timed, error))
        return false;
    if (timed.seconds)
        learn_launch_size(pass, draw->region, taken, seconds);
    return true;
}

/* Shades all of the draw's region straight into its pixels. */
static bool draw_directly(const Player *player, StagePass *pass, const Draw *draw, Error *error) {
    double seconds = launch_seconds(player, &draw->pixels), start = monotonic_seconds();
    for (unsigned row = 0; row < draw->region.height;) {
        Draw part = *draw;
        part.region.y += row;
        part.region.height -= row;
        part.pixels = pixels_offset(draw->pixels, 0, row);
        if ((row && !check_time(player->backend, start, error)) ||
            !draw_rows(player->backend, pass, &part, seconds, error))
            return false;
        row += part.region.height;
    }
    return true;
}

bool player_redraw(Player *player, Region region, const Pixels *pixels, Error *error) {
    Backend *backend = player->backend;
    if (player->chain_length == 0)
        return fill_black(backend, region, *pixels, true, error);
    Stage *last = player->chain[player->chain_length - 1];
    if (kept_picture(last) && player->batch)
        return backend_export(backend, &player->batch->canvas, kept_picture(last),
                              shows_opaque(last, pixels), player->batch->exchange, error);
    if (kept_picture(last))
        return backend->ops->read(backend, kept_picture(last), 0, region, *pixels,
                                  shows_opaque(last, pixels), error);
    FrameInput input = frame_input(player, player->chain_length - 1);
    Draw draw = pass_prepare(last->image, &input, 0);
    draw.region = region;
    draw.pixels = *pixels;
    draw.opaque = shows_opaque(last, pixels);
    return draw_directly(player, last->image, &draw, error);
}

void player_retime(Player *player, const g2c_frame *frame) {
    player->frame.time = frame->time;
    player->frame.date = frame->date;
}

/* Draws the next rows at the cursor, into `texture` or else into `pixels`. */
static bool launch(Player *player, StagePass *pass, Texture *texture, const Pixels *pixels,
                   double seconds, Error *error) {
    Cursor *cursor = &player->cursor;
    FrameInput input = frame_input(player, cursor->stage);
    Draw draw = pass_prepare(pass, &input, cursor->face);
    draw.region.y = cursor->row;
    draw.region.height -= cursor->row;
    draw.output = cursor->output;
    draw.texture = texture;
    if (!texture) {
        draw.pixels = pixels_offset(*pixels, 0, cursor->row);
        draw.opaque = shows_opaque(player->chain[cursor->stage], pixels);
    }
    if (!draw_rows(player->backend, pass, &draw, seconds, error))
        return false;
    cursor->row += draw.region.height;
    return true;
}

/* Makes one launch, or moves the cursor on: by rows, faces, outputs, passes and then stages. */
static bool step(Player *player, const Pixels *pixels, double seconds, Error *error) {
    Cursor *cursor = &player->cursor;
    Stage *stage = player->chain[cursor->stage];
    if (cursor->pass == stage->pass_count) {
        *cursor = (Cursor){.stage = cursor->stage + 1};
        return true;
    }
    StagePass *pass = &stage->passes[cursor->pass];
    if (cursor->output == MAX_OUTPUTS) {
        *cursor = (Cursor){.stage = cursor->stage, .pass = cursor->pass + 1};
        pass->seconds = pass->seconds_so_far;
        return pass_finish(stage, pass, error);
    }
    const Surface *surface = &pass->surfaces[cursor->output];
    Texture *texture = surface->floats ? surface->floats
                       : surface->back ? surface->back
                                       : surface->front;
    bool direct = pixels && pass == stage->image && cursor->output == pass->shown;
    if ((texture || direct) && cursor->row < pass->height)
        return launch(player, pass, texture, pixels, seconds, error);
    cursor->row = 0;
    if (!texture || ++cursor->face == texture->info.depth) {
        cursor->face = 0;
        cursor->output++;
    }
    return true;
}

bool player_advance(Player *player, const Pixels *pixels, double seconds, bool *finished,
                    Error *error) {
    double deadline = monotonic_seconds() + seconds;
    *finished = false;
    while (player->cursor.stage < player->chain_length) {
        unsigned row = player->cursor.row;
        if (!step(player, pixels, seconds, error))
            return false;
        if (player->cursor.row > row && monotonic_seconds() > deadline)
            return true;
    }
    *finished = true;
    size_t length = player->chain_length;
    if (!pixels || (length > 0 && !kept_picture(player->chain[length - 1])))
        return true;
    return player_redraw(player, (Region){0, 0, player->frame.width, player->frame.height}, pixels,
                         error) &&
           (isinf(seconds) || player->backend->ops->finish(player->backend, error));
}

bool player_draw(Player *player, const g2c_frame *frame, const Pixels *pixels, Error *error) {
    if (!player_begin(player, frame, error))
        return false;
    double seconds = launch_seconds(player, pixels), start = monotonic_seconds();
    for (bool finished = false; !finished;)
        if (!player_advance(player, pixels, seconds, &finished, error) ||
            (!finished && !check_time(player->backend, start, error)))
            return false;
    return true;
}

bool player_draw_batch(Player *player, const g2c_frame *frame, const BatchInput *batch,
                       Error *error) {
    const Strided *canvas = &batch->canvas;
    Pixels rows = {canvas->data, canvas->strides[AXIS_ROW], (g2c_format)canvas->type,
                   canvas->on_device};
    player->batch = batch;
    bool ok = player_draw(player, frame, &rows, error);
    player->batch = NULL;
    player->chain_length = 0;
    return ok;
}

double player_pass_seconds(const Player *player, size_t stage, size_t pass) {
    return player->stages[stage]->passes[pass].seconds;
}

Program *player_program(const Player *player) {
    return player->stages[0]->programs[VARIANT_PLAIN];
}

Draw player_repeat(Player *player, size_t pass, double seconds_later) {
    StagePass *repeated = &player->stages[0]->passes[pass];
    FrameInput input = frame_input(player, 0);
    input.frame.time += seconds_later;
    Draw draw = pass_prepare(repeated, &input, 0);
    draw.texture = repeated->surfaces[repeated->shown].back;
    return draw;
}

/* ---- Sound ---- */

static Stage *sounding_stage(const Player *player) {
    for (size_t i = 0; i < player->stage_count; i++)
        if (player->stages[i]->sound)
            return player->stages[i];
    return NULL;
}

bool player_has_sound(const Player *player) {
    return sounding_stage(player) != NULL;
}

bool player_sound(Player *player, size_t first, double date, float *samples, Error *error) {
    Stage *stage = sounding_stage(player);
    if (!stage)
        return fail(error, G2C_BAD_INPUT, "the shader has no Sound pass");
    FrameInput input = {.frame = {.time = (double)first / SAMPLE_RATE, .date = date},
                        .settings = &player->settings};
    float *block = new_zeroed(SOUND_BLOCK_SAMPLES, 4 * sizeof *block, error);
    if (!block)
        return false;
    stage->sound->width = stage->sound->height = G2C_SOUND_BLOCK_SIDE;
    Draw draw = pass_prepare(stage->sound, &input, 0);
    draw.pixels = pixels_bottom_first(block, G2C_RGBA32F, G2C_SOUND_BLOCK_SIDE);
    bool ok = draw_directly(player, stage->sound, &draw, error);
    for (size_t i = 0; i < 2 * (size_t)SOUND_BLOCK_SAMPLES; i++) {
        float value = block[i / 2 * 4 + i % 2];
        samples[i] = isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
    }
    free(block);
    return ok;
}

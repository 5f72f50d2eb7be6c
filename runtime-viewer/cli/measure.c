/* Measures one shader by each route. */
#include "runtime-viewer/cli/measure.h"

#include "runtime-viewer/base/median.h"
#include "runtime-viewer/base/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { SAMPLES = 5, MAX_REPEATS = 100, MIPMAP_REPEATS = 10 };
enum { MAX_PASSES = 32, CLOSE_LEVELS = 8, DEFAULT_FRAMES = 3 };

/* A sample repeats a short pass until launching no longer counts. Long passes get fewer samples. */
static const double sample_seconds = 2e-3, pass_budget_seconds = 0.1;
static const double frame_seconds = 1.0 / 60;

static const BlockShape compute_groups[] = {{8, 8}, {16, 8}, {16, 16}, {32, 8}};
enum { GROUP_COUNT = sizeof compute_groups / sizeof *compute_groups };

const char *const route_names[ROUTE_COUNT] = {"ours", "port", "exact", "fragment", "compute"};

typedef struct Trial {
    Arguments arguments;
    Backend *backend;
    Shader *shader;
    Player *player;
    Kernel *kernels[MAX_PASSES][GROUP_COUNT]; /* each pass in each shape that is tried */
    unsigned char *picture;
    double build_seconds;
    bool ready;
    Error error;
} Trial;

/* ---- Preparing ---- */

/* The second time, since the first also loads the compiler. */
static double time_empty_build(Backend *backend) {
    static const char text[] = "#ifdef __CUDACC__\n__global__\n#endif\nvoid empty() {}\n";
    const g2c_result *empty = &(g2c_result){.text = text, .text_size = sizeof text - 1};
    double start = 0;
    for (int i = 0; i < 2; i++) {
        Error ignored;
        start = monotonic_seconds();
        backend_free_program(backend, backend->ops->compile(backend, &empty, 1, &ignored));
    }
    return monotonic_seconds() - start;
}

static bool build(Trial *trial, const char *path, Error *error) {
    Backend *backend = trial->backend;
    double start = monotonic_seconds();
    trial->shader = shader_read(path, &trial->arguments.run, false, error);
    if (!trial->shader || !trial->shader->result->ok)
        return false;
    if (!shader_pass(trial->shader, G2C_PASS_IMAGE) ||
        trial->shader->result->pass_count > MAX_PASSES)
        return fail(error, G2C_BAD_INPUT, "it needs an Image pass, and at most %d passes",
                    MAX_PASSES);
    Program *program = backend->ops->compile(backend, &trial->shader->result, 1, error);
    trial->build_seconds = monotonic_seconds() - start;
    if (!program || !(trial->player = player_open(backend, &trial->arguments.run, error))) {
        backend_free_program(backend, program);
        return false;
    }
    return player_set_stage(trial->player, 0, trial->shader, program, error) &&
           apply_settings(&trial->arguments, trial->player, error);
}

static bool load_kernels(Trial *trial, Route route, Error *error) {
    const g2c_result *result = trial->shader->result;
    for (size_t pass = 0; pass < result->pass_count; pass++) {
        size_t count = route == ROUTE_COMPUTE ? GROUP_COUNT : 1;
        for (size_t i = 0; result->passes[pass].kind != G2C_PASS_SOUND && i < count; i++) {
            BlockShape block = route == ROUTE_COMPUTE ? compute_groups[i] : (BlockShape){0};
            trial->kernels[pass][i] = trial->backend->ops->load_kernel(
                trial->backend, player_program(trial->player), &result->passes[pass], block, error);
            if (!trial->kernels[pass][i])
                return false;
        }
    }
    return true;
}

static bool prepare(Trial *trial, Route route, const char *path, Measurement *measurement) {
    g2c_run_options *run = &trial->arguments.run;
    run->translator.exact_math |= route == ROUTE_EXACT;
    if (route == ROUTE_PORT)
        run->translator.level = G2C_LEVEL_PORT;
    if (route == ROUTE_FRAGMENT || route == ROUTE_COMPUTE)
        run->backend = "gl";
    if (!(trial->backend = backend_open(run, &trial->error)))
        return false;
    snprintf(measurement->routes[route].device, sizeof measurement->routes[route].device, "%s",
             trial->backend->device_name);
    if (route == ROUTE_OURS)
        measurement->empty_build_seconds = time_empty_build(trial->backend);
    /* Its pages are touched now, since that takes long, and others wait during a turn. */
    size_t bytes = (size_t)4 * trial->arguments.width * trial->arguments.height;
    if (!(trial->picture = new_zeroed(bytes, 1, &trial->error)))
        return false;
    memset(trial->picture, 1, bytes);
    return build(trial, path, &trial->error) && load_kernels(trial, route, &trial->error);
}

/* ---- Timing ---- */

static Draw draw_of(const Trial *trial, size_t pass, Texture *picture, double seconds_later) {
    Draw draw = player_repeat(trial->player, pass, seconds_later);
    draw.kernel = trial->kernels[pass][0];
    if (trial->shader->result->passes[pass].kind == G2C_PASS_IMAGE)
        draw.texture = picture;
    return draw;
}

/* Each sample is a frame later than the one before. The first warms up, and may finish compiling.
 */
static bool time_kernel(Trial *trial, size_t pass, Kernel *kernel, Texture *picture,
                        double *seconds, Error *error) {
    double samples[1 + SAMPLES];
    size_t count = 0;
    for (double spent = 0; count <= SAMPLES && spent < pass_budget_seconds; count++) {
        Draw draw = draw_of(trial, pass, picture, frame_seconds * (double)count);
        draw.kernel = kernel;
        draw.seconds = &samples[count];
        if (count)
            draw.repeats =
                (unsigned)fmin(ceil(sample_seconds / fmax(samples[count - 1], 1e-9)), MAX_REPEATS);
        if (!trial->backend->ops->draw(trial->backend, &draw, error))
            return false;
        spent += count ? samples[count] * draw.repeats : 0;
    }
    *seconds = median(samples + 1, count - 1);
    return true;
}

/* By the host's clock, since a back end may build them in many steps. */
static bool time_mipmaps(Backend *backend, Texture *texture, Timing *timing, Error *error) {
    double samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        double start = monotonic_seconds();
        for (unsigned k = 0; k < MIPMAP_REPEATS; k++)
            if (!backend->ops->build_mipmaps(backend, texture, error))
                return false;
        if (!backend->ops->finish(backend, error))
            return false;
        samples[i] = (monotonic_seconds() - start) / MIPMAP_REPEATS;
    }
    timing->seconds += median(samples, SAMPLES);
    return true;
}

/* Adds the pass's time, in its best shape. The Image pass leaves the same moment's picture on every
 * route. */
static bool time_pass(Trial *trial, size_t pass, Texture *picture, Timing *timing, Error *error) {
    Texture *target = draw_of(trial, pass, picture, 0).texture;
    if (!target)
        return true;
    double best = INFINITY;
    for (size_t i = 0; i < GROUP_COUNT && trial->kernels[pass][i]; i++) {
        double seconds = 0;
        if (!time_kernel(trial, pass, trial->kernels[pass][i], picture, &seconds, error))
            return false;
        if (seconds < best && target == picture)
            timing->block = trial->kernels[pass][i]->block;
        best = fmin(best, seconds);
    }
    timing->seconds += best * target->info.depth;
    if (target->info.mipmapped)
        return time_mipmaps(trial->backend, target, timing, error);
    Draw last = draw_of(trial, pass, picture, 0);
    return target != picture || trial->backend->ops->draw(trial->backend, &last, error);
}

static bool time_frame(Trial *trial, Timing *timing, Error *error) {
    const Arguments *arguments = &trial->arguments;
    Backend *backend = trial->backend;
    TextureInfo info = texture_info_2d(TEXEL_RGBA8, arguments->width, arguments->height);
    Texture *picture = backend->ops->create_texture(backend, &info, error);
    bool ok = picture;
    for (unsigned i = 0; ok && i < (arguments->frames ? arguments->frames : DEFAULT_FRAMES); i++) {
        g2c_frame frame = frame_at(arguments, i);
        ok = player_draw(trial->player, &frame, NULL, error);
    }
    for (size_t pass = 0; ok && pass < trial->shader->result->pass_count; pass++)
        ok = !trial->kernels[pass][0] || time_pass(trial, pass, picture, timing, error);
    ok = ok && backend->ops->read(backend, picture, 0, (Region){0, 0, info.width, info.height},
                                  pixels_bottom_first(trial->picture, G2C_RGBA8, info.width), true,
                                  error);
    backend_free_texture(backend, picture);
    return ok;
}

/* ---- Results ---- */

static double agreement(const unsigned char *a, const unsigned char *b, size_t pixel_count) {
    size_t close = 0;
    for (size_t i = 0; i < 4 * pixel_count; i += 4)
        close += abs(a[i] - b[i]) <= CLOSE_LEVELS && abs(a[i + 1] - b[i + 1]) <= CLOSE_LEVELS &&
                 abs(a[i + 2] - b[i + 2]) <= CLOSE_LEVELS;
    return (double)close / (double)pixel_count;
}

static void note_resources(const Trial *trial, Measurement *measurement) {
    for (size_t pass = 0; pass < MAX_PASSES; pass++) {
        const Kernel *kernel = trial->kernels[pass][0];
        measurement->registers = MAX(measurement->registers, kernel ? kernel->registers : 0);
        measurement->local_bytes = MAX(measurement->local_bytes, kernel ? kernel->local_bytes : 0);
        measurement->tabulating_seconds += kernel ? kernel->tabulating_seconds : 0;
        measurement->table_bytes +=
            kernel ? kernel->pass->lasting_tables.bytes + kernel->pass->frame_tables.bytes : 0;
    }
    measurement->build_seconds = trial->build_seconds;
}

static void release(Trial *trial) {
    for (size_t pass = 0; pass < MAX_PASSES; pass++)
        for (size_t i = 0; i < GROUP_COUNT; i++)
            backend_free_kernel(trial->backend, trial->kernels[pass][i]);
    player_close(trial->player);
    backend_close(trial->backend);
    shader_free(trial->shader);
    free(trial->picture);
}

static void conclude(const Trial *trial, const Trial *ours, Timing *timing) {
    if (!trial->ready) {
        timing->seconds = 0;
        snprintf(timing->problem, sizeof timing->problem, "%.*s", (int)sizeof timing->problem - 1,
                 trial->error.text);
        for (char *line_end; (line_end = strchr(timing->problem, '\n'));)
            *line_end = ' ';
    } else if (ours->ready) {
        timing->agreement = agreement(trial->picture, ours->picture,
                                      (size_t)ours->arguments.width * ours->arguments.height);
    }
}

void measure(const Arguments *arguments, const char *path, const bool wanted[ROUTE_COUNT], int turn,
             Measurement *measurement) {
    Trial trials[ROUTE_COUNT] = {0}, *ours = &trials[ROUTE_OURS];
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        trials[route].arguments = *arguments;
        if (route == ROUTE_OURS || (wanted[route] && ours->ready))
            trials[route].ready = prepare(&trials[route], route, path, measurement);
    }
    note_resources(ours, measurement);
    bool locked = lockf(turn, F_LOCK, 0) == 0;
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        Trial *trial = &trials[route];
        trial->ready = trial->ready && ours->ready &&
                       time_frame(trial, &measurement->routes[route], &trial->error);
        /* A stuck kernel would spoil the others' times, until this process ends and its lock too.
         */
        locked = locked && !(trial->backend && trial->backend->lost);
    }
    if (locked && lockf(turn, F_ULOCK, 0) != 0)
        ours->ready = fail(&ours->error, G2C_DEVICE_FAILED, "cannot share the device");
    for (Route route = 0; route < ROUTE_COUNT; route++)
        conclude(&trials[route], ours, &measurement->routes[route]);
    measurement->status = ours->ready ? G2C_OK : ours->error.status;
    for (Route route = 0; route < ROUTE_COUNT; route++)
        release(&trials[route]);
}

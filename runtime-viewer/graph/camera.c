/* Takes a player's frames, with supersampling and motion blur, into the layout of a file. */
#include "runtime-viewer/graph/camera.h"

#include <sys/param.h>

/* The most memory for samples that wait to be gathered. */
enum { STRIP_BYTES = 64 << 20 };

static bool gathers(const Camera *camera) {
    return camera->exposure.grid > 1 || camera->exposure.moments > 1;
}

/* The frame as the shader sees it. */
static g2c_frame moment_of(const Exposure *exposure, g2c_frame frame, unsigned moment) {
    frame.width *= exposure->grid;
    frame.height *= exposure->grid;
    for (size_t i = 0; i < 4; i++)
        frame.mouse[i] *= (float)exposure->grid;
    double delay = frame.time_delta * exposure->shutter * (moment + 0.5) / exposure->moments;
    frame.time += delay;
    frame.date += delay;
    return frame;
}

/* The shader's pixels in a region, as floats. */
static bool draw_floats(Camera *camera, Region region, Pixels *pixels, Error *error) {
    size_t size = pixel_size(G2C_RGBA32F) * region.width * region.height;
    if (!staging_reserve(camera->backend, &camera->floats, size, false, error))
        return false;
    *pixels = staging_pixels(&camera->floats, G2C_RGBA32F, region.width, region.height);
    return player_redraw(camera->player, region, pixels, error);
}

static Pixels sum_from(const Camera *camera, unsigned y) {
    return pixels_offset(staging_pixels(&camera->sum, G2C_RGBA32F, camera->width, camera->height),
                         0, y);
}

static bool gather(Camera *camera, const Print *print, unsigned moment, Error *error) {
    unsigned grid = camera->exposure.grid, width = camera->width, height = camera->height;
    size_t row_bytes = pixel_size(G2C_RGBA32F) * width;
    unsigned most = (unsigned)MAX(STRIP_BYTES / (row_bytes * grid * grid), 1);
    if (!staging_reserve(camera->backend, &camera->sum, row_bytes * height, false, error))
        return false;
    for (unsigned y = 0; y < height; y += most) {
        unsigned rows = MIN(most, height - y);
        Region region = {0, y * grid, width * grid, rows * grid};
        Pixels fine;
        if (!draw_floats(camera, region, &fine, error))
            return false;
        Gathering task = {.sum = pixels_as_texels(sum_from(camera, y), width, rows),
                          .fine = pixels_as_texels(fine, region.width, region.height),
                          .grid = (int)grid,
                          .moment = (int)moment,
                          .moments = (int)camera->exposure.moments,
                          .clamps = print->layout.coding.depth != FLOAT_DEPTH,
                          .weighted = print->covers};
        /* Waiting keeps the queue short, so that an endless shader meets its time-out. */
        if (!backend_gather(camera->backend, &task, error) ||
            !camera->backend->ops->finish(camera->backend, error))
            return false;
    }
    return true;
}

bool camera_expose(Camera *camera, const g2c_frame *frame, const Print *print, Error *error) {
    const Exposure *exposure = &camera->exposure;
    if (MAX(frame->width, frame->height) > MAX_PICTURE_SIDE / exposure->grid)
        return fail(error, G2C_BAD_USAGE,
                    "--samples would run the shader at %ux%u, and a side can be at most %d pixels",
                    frame->width * exposure->grid, frame->height * exposure->grid,
                    MAX_PICTURE_SIDE);
    camera->width = frame->width;
    camera->height = frame->height;
    /* What reads its own past must not step more often than the frames do. */
    bool steps_once = player_reads_earlier_frames(camera->player);
    for (unsigned i = 0; i < exposure->moments; i++) {
        g2c_frame moment = moment_of(exposure, *frame, i);
        if (i > 0 && steps_once)
            player_retime(camera->player, &moment);
        else if (!player_draw(camera->player, &moment, NULL, error))
            return false;
        if (!(print ? !gathers(camera) || gather(camera, print, i, error)
                    : camera->backend->ops->finish(camera->backend, error)))
            return false;
    }
    return true;
}

/* Whether the player can write the layout itself. */
static bool is_drawn_directly(const Camera *camera, const Print *print) {
    Coding coding = print->layout.coding;
    return !gathers(camera) && coding.model == MODEL_PACKED && coding.alpha &&
           (coding.depth == 8 ? print->opaque == player_shows_opaque(camera->player)
                              : coding.depth == FLOAT_DEPTH && !print->opaque);
}

bool camera_develop(Camera *camera, const Print *print, unsigned first_row, unsigned rows,
                    Staging *to, Error *error) {
    Region region = {0, camera->height - first_row - rows, camera->width, rows};
    Layout layout = print->layout;
    layout.height = rows;
    if (is_drawn_directly(camera, print)) {
        Pixels pixels = staging_pixels(to, layout.coding.depth == 8 ? G2C_RGBA8 : G2C_RGBA32F,
                                       region.width, rows);
        return player_redraw(camera->player, region, &pixels, error);
    }
    Pixels floats;
    if (gathers(camera))
        floats = sum_from(camera, region.y);
    else if (!draw_floats(camera, region, &floats, error))
        return false;
    Conversion task = {.planes = layout_planes(&layout, to->device),
                       .picture =
                           pixels_as_texels(pixels_flipped(floats, rows), region.width, rows),
                       .opaque = print->opaque};
    const Planes *original = print->original;
    if (original && layout.coding.model == MODEL_YUV && !coding_is_rgb(original->coding) &&
        original->of[0].width == task.picture.width &&
        original->of[0].height == task.picture.height)
        task.original = *original;
    return backend_pack(camera->backend, &task, error);
}

void camera_free(Camera *camera) {
    staging_free(camera->backend, &camera->sum);
    staging_free(camera->backend, &camera->floats);
}

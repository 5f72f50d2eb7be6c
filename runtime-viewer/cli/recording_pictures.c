/* Saves a recording's frames as pictures. */
#include "runtime-viewer/base/system.h"
#include "runtime-viewer/cli/recording.h"
#include "runtime-viewer/output/name.h"

#include <stdlib.h>
#include <sys/param.h>

/* Pictures above LARGEST_WHOLE go in strips, and those that wait for an encoder have a budget. */
enum { LARGEST_WHOLE = 256 << 20, MEMORY_SHARE = 8 };

static bool stacks(const Recording *recording) {
    return recording->rows && !name_has_place(recording->plan->arguments.out, 'd');
}

static unsigned picture_threads(const Recording *recording, const Layout *layout) {
    const Plan *plan = recording->plan;
    unsigned files = stacks(recording) ? 1 : MAX(plan->count, recording->rows);
    size_t size = layout_size(layout);
    size_t affordable = size > LARGEST_WHOLE ? 1 : MAX(physical_memory() / MEMORY_SHARE / size, 1);
    return (unsigned)MIN(MIN(plan->arguments.jobs, files), affordable);
}

static bool save_picture(Recording *recording, const Take *take, const char *path, Error *error) {
    const Plan *plan = recording->plan;
    const Encoding *encoding = &plan->encoding;
    const StillFormat *format = still_format(path);
    const Shot *shot = take->shot;
    Print print = {.layout =
                       still_layout(path, encoding, shot ? shot->format.layout.coding.depth : 8,
                                    take->frame.width, take->frame.height),
                   .opaque = !encoding->alpha && !format->raw &&
                             player_shows_opaque(recording->camera.player)};
    print.covers = encoding->alpha || (!print.opaque && format->holds_alpha && !format->raw);
    if (print.opaque || !format->holds_alpha)
        recording_note_lost_alpha(recording, take);
    if (!recording->recorder) {
        recording->recorder = recorder_open(&recording->camera, NULL,
                                            picture_threads(recording, &print.layout), error);
        if (!recording->recorder)
            return false;
        recorder_watch(recording->recorder, recording_show_progress, recording);
    }
    Still *still = recording->stack;
    if (!still && check_spared(&recording->inputs, path, error))
        still =
            still_open(path, encoding, print.layout, shot ? shot->profile : (Profile){0}, error);
    if (still && !recording->stack && stacks(recording)) {
        recording->stack = still;
        still->stacked = recording->rows;
    }
    return still && recorder_add_picture(recording->recorder, &take->frame, &print, still, error);
}

bool take_picture(Recording *recording, const Take *take, Error *error) {
    if (take->path)
        return save_picture(recording, take, take->path, error);
    char *path =
        name_fill(recording->plan->arguments.out, &(unsigned){take->frame.index}, NULL, error);
    bool ok = path && save_picture(recording, take, path, error);
    free(path);
    return ok;
}

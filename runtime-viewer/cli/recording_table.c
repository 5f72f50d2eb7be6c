/* Records a picture for each row of a table: into numbered files, or into one stack. */
#include "runtime-viewer/app/table.h"
#include "runtime-viewer/cli/recording.h"
#include "runtime-viewer/output/name.h"

#include <stdlib.h>

/* Each row is a run of its own, from frame 0. */
static bool take_row(Recording *recording, Table *table, unsigned row, Error *error) {
    const Plan *plan = recording->plan;
    Arguments arguments = plan->arguments;
    char *path = name_fill(arguments.out, &row, NULL, error);
    bool ok = path &&
              table_apply(table, row, &arguments, recording->camera.player, &arguments.time, error);
    for (unsigned i = recording_first_needed(recording); ok && i <= plan->first; i++)
        ok = recording_take(recording, &(Take){.frame = frame_at(&arguments, i), .path = path},
                            error);
    free(path);
    return ok;
}

bool record_table(Recording *recording, void *path, Error *error) {
    const Plan *plan = recording->plan;
    Table *table = table_read(path, recording->camera.player, error);
    if (!table)
        return false;
    require_memory(inputs_add(&recording->inputs, path));
    recording->rows = (unsigned)table_rows(table);
    recording->frames_expected =
        (plan->first + 1.0 - recording_first_needed(recording)) * recording->rows;
    bool ok = recording_check_paths(recording, 0, recording->rows, error);
    for (unsigned row = 0; ok && row < recording->rows; row++)
        ok = take_row(recording, table, row, error);
    table_free(table);
    return ok;
}

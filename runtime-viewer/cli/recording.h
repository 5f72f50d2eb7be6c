/* A run of `render` or `filter`: its shaders on a back end, and the files that their frames go to.
 */
#ifndef G2C_RUN_CLI_RECORDING_H
#define G2C_RUN_CLI_RECORDING_H

#include "runtime-viewer/app/feed.h"
#include "runtime-viewer/cli/plan.h"
#include "runtime-viewer/cli/progress.h"
#include "runtime-viewer/output/recorder.h"

/* The caller fills in the first two fields, and zeroes the rest. */
typedef struct Recording {
    const Plan *plan;
    Feed *feed; /* or NULL; it is closed with the recording */

    Shader *shaders[MAX_STAGES];
    Camera camera; /* with the back end and the player */
    Inputs inputs;
    Recorder *recorder; /* from the first frame that is saved */
    VideoFile video;
    char *film_path; /* while the video is open */
    FILE *wav;
    Progress progress;
    double frames_run, frames_expected; /* for the progress bar; 0 expected is unknown */
    bool noted_alpha;
    unsigned rows; /* of its table, or 0 */
    Still *stack;  /* the file of all the rows, once the recorder has it */
} Recording;

/* One frame to run. */
typedef struct Take {
    g2c_frame frame;
    const Shot *shot; /* what the shaders are fed, or NULL */
    int64_t stamp;    /* in a film: by the shot's ticks if it has any, otherwise by frames */
    const char *path; /* of a picture, if the plan's name does not give it */
} Take;

/* Opens the shaders and the back end, calls `record`, and finishes the files. It prints its errors,
 * and gives the exit status. */
typedef bool Record(Recording *recording, void *data, Error *error);
int recording_run(Recording *recording, Record *record, void *data);

/* Runs a frame, and saves it unless it comes before the plan's first. */
bool recording_take(Recording *recording, const Take *take, Error *error);

/* Runs the plan's frames at its own rate. `shot`, which may be NULL, is fed to all of them. */
bool recording_take_all(Recording *recording, const Shot *shot, Error *error);

/* The first frame that has to run for those that are saved. */
unsigned recording_first_needed(const Recording *recording);

/* Fails if an output of one of these numbers is an input, so that a run does not stop half way. */
bool recording_check_paths(const Recording *recording, unsigned first, unsigned count,
                           Error *error);

/* Frame `index` by the plan's own rate, at the shot's size unless the plan has one. */
Take recording_frame(const Recording *recording, unsigned index, const Shot *shot);

/* The sound of the plan's frames. */
bool recording_write_sound(Recording *recording, Destination *destination, Error *error);

/* `share` is how much of the current frame is done. */
StripDone recording_show_progress;
void recording_note_lost_alpha(Recording *recording, const Take *take);

/* ---- recording_pictures.c, recording_film.c ---- */

/* The first call opens the recorder. */
bool take_picture(Recording *recording, const Take *take, Error *error);
bool take_film_frame(Recording *recording, const Take *take, Error *error);

/* As destination_close(), once the recorder is closed. */
bool close_film(Recording *recording, bool ok, Error *error);

/* ---- recording_table.c ---- */

/* Its data is the path of the table. */
Record record_table;

#endif

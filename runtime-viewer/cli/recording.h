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
} Recording;

/* One frame to run. */
typedef struct Take {
    g2c_frame frame;
    const Shot *shot; /* what the shaders are fed, or NULL */
    int64_t stamp;    /* in a film: by the shot's ticks if it has any, otherwise by frames */
    const char *path; /* of a picture, if the plan's name does not give it */
} Take;

/* These two print their errors, and give the exit status. The second follows in any case, and is
 * given NULL unless something has failed. */
int recording_open(Recording *recording);
int recording_close(Recording *recording, const Error *failure);

/* Runs a frame, and saves it unless it comes before the plan's first. */
bool recording_take(Recording *recording, const Take *take, Error *error);

/* Runs the plan's frames at its own rate. `shot`, which may be NULL, is fed to all of them. */
bool recording_take_all(Recording *recording, const Shot *shot, Error *error);

/* Frame `index` by the plan's own rate, at the shot's size unless the plan has one. */
Take recording_frame(const Recording *recording, unsigned index, const Shot *shot);

/* The sound of the plan's frames. */
bool recording_write_sound(Recording *recording, Destination *destination, Error *error);

#endif

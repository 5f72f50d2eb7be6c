/* Renders a range of a player's frames into pictures, a video or a sound file. */
#ifndef G2C_RUN_CLI_RECORDING_H
#define G2C_RUN_CLI_RECORDING_H

#include "runtime-viewer/cli/command.h"
#include "runtime-viewer/cli/progress.h"

typedef struct Recording {
    const Arguments *arguments;
    Backend *backend;
    Player *player;
    unsigned first, count; /* the frames to save */
    double seconds;        /* how long they last */
    unsigned next;         /* the first frame that has not run */
    Progress progress;
} Recording;

/* Whether the path has a %d or a %0Nd, which takes the frame's number. */
bool is_numbered_path(const char *path);

/* The path with that number filled in, if it has a place for one, for free(). */
char *numbered_path(const char *pattern, unsigned frame, Error *error);

bool record_last_frame(Recording *recording, Error *error);
bool record_numbered_frames(Recording *recording, Error *error);
bool record_video(Recording *recording, Error *error);
bool record_sound(Recording *recording, Error *error);

#endif

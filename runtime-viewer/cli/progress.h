/* A progress bar on standard error, shown only on a terminal and only for long work. */
#ifndef G2C_RUN_CLI_PROGRESS_H
#define G2C_RUN_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct Progress {
    double start, last_drawn;
    bool wanted, drawn;
} Progress;

Progress progress_start(void);

/* `done` and `total` count frames, and may be fractions. A total of 0 is unknown. */
void progress_show(Progress *progress, double done, double total);
void progress_clear(Progress *progress);

#endif

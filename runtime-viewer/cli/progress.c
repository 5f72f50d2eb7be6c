/* A progress bar on standard error. */
#include "runtime-viewer/cli/progress.h"

#include "runtime-viewer/base/system.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

Progress progress_start(void) {
    double now = monotonic_seconds();
    return (Progress){.start = now, .last_drawn = now, .wanted = isatty(STDERR_FILENO)};
}

void progress_show(Progress *progress, double done, double total) {
    static const char bar[] = "##############################";
    static const double interval = 0.2;
    double now = monotonic_seconds();
    if (!progress->wanted || done <= 0 || now < progress->last_drawn + interval)
        return;
    double rate = done / (now - progress->start), left = ceil((total - done) / rate);
    int width = (int)sizeof bar - 1;
    if (done > total)
        fprintf(stderr, "\rframe %.0f, %.1f a second\x1b[K", ceil(done), rate);
    else
        fprintf(stderr,
                "\r[%-*.*s] %3.0f%%  frame %.0f of %.0f, %.1f a second, %.0f:%02.0f left\x1b[K",
                width, (int)(width * done / total), bar, 100 * done / total, ceil(done), total,
                rate, floor(left / 60), fmod(left, 60));
    progress->last_drawn = now;
    progress->drawn = true;
}

void progress_clear(Progress *progress) {
    if (progress->drawn)
        fputs("\r\x1b[K", stderr);
    progress->drawn = false;
}

/* Starts other programs, never through a shell. */
#ifndef G2C_RUN_BASE_PROCESS_H
#define G2C_RUN_BASE_PROCESS_H

#include "runtime-viewer/base/error.h"

#include <sys/types.h>

typedef struct Process {
    pid_t id; /* 0 unless it runs */
    int log;  /* a file in memory that takes its standard error */
} Process;

/* Looks `arguments[0]` up in PATH. `input` and `output` become its standard streams; -1 means none.
 * `mend` ends the message if the program is not installed. */
bool process_start(Process *process, const char *const *arguments, int input, int output,
                   const char *mend, Error *error);

/* Waits for its end. After a failure, the error has `status` and holds what the program said. */
bool process_finish(Process *process, g2c_status status, Error *error);

/* Whether it has said anything so far. If so, the error is G2C_BAD_INPUT and holds that. */
bool process_has_complained(const Process *process, Error *error);

/* Waits for its end, but no longer than this. process_finish() must still follow. */
bool process_ends_within(const Process *process, double seconds);

/* Ends it at once, if it runs. */
void process_stop(Process *process);

/* Ends a running process and those that it has started, and lets them remove their files. */
void process_stop_family(Process *process);

/* A file in memory with these contents, positioned at its start; -1 after an error. */
int memory_file(const void *bytes, size_t size, Error *error);

/* A file's whole contents and a NUL, for free(). */
char *descriptor_contents(int file, size_t *size, Error *error);

/* If the file is a pipe, lets it hold as much as the system allows by default. */
enum { WIDE_PIPE_SIZE = 1 << 20 };
void pipe_widen(int file);

/* Loop over short transfers. The first returns the bytes read, fewer only at the end. */
size_t read_fully(int file, void *bytes, size_t size);
bool write_fully(int file, const void *bytes, size_t size);

#endif

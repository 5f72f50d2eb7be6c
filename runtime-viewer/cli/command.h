/* The commands of glsl2cuda-run, and the options that they share. */
#ifndef G2C_RUN_CLI_COMMAND_H
#define G2C_RUN_CLI_COMMAND_H

#include "runtime-viewer/graph/player.h"
#include "runtime-viewer/graph/settings.h"
#include "translator/cli/files.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_DEVICE }; /* exit statuses */
enum { MAX_OWN_OPTIONS = 16 };

typedef struct Arguments {
    char *const *inputs;
    size_t input_count;
    const char *out;        /* -o, or NULL */
    g2c_run_options run;    /* `backend` is NULL for auto */
    unsigned width, height; /* the command's default unless `size_given` */
    bool size_given;
    double time, fps;
    unsigned frames; /* 0 unless given */
    float mouse[4];
    int debug_pixel[2]; /* -1, -1 unless given */
    double date;
    unsigned jobs;     /* -j; by default the usable cores */
    Settings settings; /* --set */
    g2c_message_style style;
    bool shader_chosen; /* by --shader */
    /* The command's own options, in its order: the value, "" for a flag, or NULL if not given. */
    const char *own[MAX_OWN_OPTIONS];
} Arguments;

typedef struct OwnOption {
    const char *name;     /* without the dashes */
    const char *argument; /* for the help, such as "FILE"; NULL for a flag */
    const char *help;
} OwnOption;

typedef struct Command {
    const char *name;
    const char *operands; /* such as "SHADER... -o OUT" */
    const char *summary;
    const char *examples;                   /* indented lines for the help, or NULL */
    const OwnOption *options;               /* ends with a zeroed one; or NULL */
    unsigned width, height;                 /* the default size */
    int (*run)(const Arguments *arguments); /* returns the exit status */
} Command;

/* Each command's file defines one of these, and the table in main.c lists it. */
extern const Command render_command, view_command, compare_command, conform_command, bench_command,
    devices_command;

/* ---- What commands share. Those that return an int print the error and give the exit status. */

int exit_status(const Error *error); /* prints nothing */
int report(const Error *error);
int report_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Read a finite number that is at least `least`, or print what is wrong with it. */
bool parse_number(const char *option, const char *text, double least, double *number);
bool parse_whole(const char *option, const char *text, int least, unsigned *whole);

/* Parses a command's arguments, or shows its help. Returns whether to run it, or else the status.
 */
bool arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                     int *status);
void arguments_free(Arguments *arguments);

/* Opens the back end that the arguments name, and says which one `auto` took. */
int open_backend(const Arguments *arguments, Backend **backend);

void print_messages(const Arguments *arguments, const Shader *shader);

/* Reads a shader and prints its messages. `*shader` is NULL after a failure. */
int read_shader(const Arguments *arguments, const char *path, bool chained, Shader **shader);

/* The inputs, with each directory replaced by the shaders under it. */
int list_shaders(const Arguments *arguments, PathList *list);

/* Fails if writing `path` would replace a file that the player or its shaders have read. */
bool check_spared(const Arguments *arguments, const char *path, const Player *player,
                  Shader *const *shaders, size_t count, Error *error);

/* Gives a player the --set values and the --debug-pixel. */
bool apply_settings(const Arguments *arguments, Player *player, Error *error);

/* A player of these stages, with the --set values applied. It prints nothing. */
Player *open_player(const Arguments *arguments, Backend *backend, Shader *const *shaders,
                    size_t count, Error *error);

/* Prints a note for each live input that stays silent or black. */
void note_silent_inputs(const Player *player);

/* Frame `index` of the run that the arguments describe. */
g2c_frame frame_at(const Arguments *arguments, unsigned index);

/* Runs job() for each index below `count`, each in a process of its own and `jobs` at a
 * time, so that a shader that hangs or breaks a device does not stop the rest. A job opens its own
 * back end, and the caller must not have opened one. It fills in `result`, which is
 * `result_size` zeroed bytes. done() is then called in the caller's process, in
 * order, with `crashed` true if the job did not return. */
typedef struct Batch {
    size_t count, result_size;
    unsigned jobs;
    void (*job)(size_t index, void *result, void *data);
    void (*done)(size_t index, const void *result, bool crashed, void *data);
    void *data;
} Batch;
bool run_batch(const Batch *batch, Error *error);

#endif

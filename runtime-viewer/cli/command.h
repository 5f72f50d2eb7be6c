/* The commands of glsl2cuda-run, and the parsing of their arguments. */
#ifndef G2C_RUN_CLI_COMMAND_H
#define G2C_RUN_CLI_COMMAND_H

#include "runtime-viewer/app/batch.h"
#include "runtime-viewer/app/setup.h"
#include "support/cli/options.h"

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
    bool sized_by_input;                    /* in its place */
    int (*run)(const Arguments *arguments); /* returns the exit status */
} Command;

/* Each command's file defines one of these, and the table in main.c lists it. */
extern const Command render_command, filter_command, view_command, compare_command, conform_command,
    bench_command, textures_command, devices_command;

/* Parses a command's arguments, or shows its help. Returns whether to run it, or else the status.
 */
bool arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                     int *status);
void arguments_free(Arguments *arguments);

#endif

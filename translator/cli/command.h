/* What the user asked of glsl2cuda. */
#ifndef G2C_CLI_COMMAND_H
#define G2C_CLI_COMMAND_H

#include "support/files.h"
#include "translator/cli/options.h"

typedef struct Command {
    TranslatorOptions translator;
    char **inputs;
    size_t input_count;
    const char *output;     /* -o; NULL for standard output */
    const char *reflection; /* --reflect, or NULL */
    const char *depfile;    /* -MF, or NULL */
    const char *project;    /* --project, or NULL */
    PathList shared_words;  /* the options that glsl2cuda-run takes too */
    bool has_media;
    bool wants_depfile, wants_header;
    size_t threads;
} Command;

/* Returns false for bad usage, which it has reported. --help and --version end the program. */
bool command_parse(int argc, char **argv, Command *command);

#endif

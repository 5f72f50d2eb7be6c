/* --project: a CMake project that renders a shader. */
#ifndef G2C_CLI_PROJECT_H
#define G2C_CLI_PROJECT_H

#include "translator/cli/command.h"

/* Returns an exit status, having reported any fault. */
int write_project(const Command *command);

#endif

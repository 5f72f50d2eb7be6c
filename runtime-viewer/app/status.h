/* How an error ends a command. */
#ifndef G2C_RUN_APP_STATUS_H
#define G2C_RUN_APP_STATUS_H

#include "runtime-viewer/base/error.h"
#include "support/cli/messages.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE = EXIT_USAGE, STATUS_DEVICE }; /* exit statuses */

int exit_status(const Error *error);

/* Prints the error, and gives its exit status. */
int report(const Error *error);

#endif

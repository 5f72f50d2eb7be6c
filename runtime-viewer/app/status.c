/* How an error ends a command. */
#include "runtime-viewer/app/status.h"

int exit_status(const Error *error) {
    switch (error->status) {
    case G2C_OK: return STATUS_OK;
    case G2C_BAD_INPUT:
    case G2C_MISSING_MEDIA: return STATUS_FAILED;
    case G2C_BAD_USAGE: return STATUS_USAGE;
    case G2C_TIMED_OUT:
    case G2C_DEVICE_FAILED: break;
    }
    return STATUS_DEVICE;
}

int report(const Error *error) {
    complain("%s", error->text);
    return exit_status(error);
}

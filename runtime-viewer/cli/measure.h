/* Measures one shader by each route, for bench. */
#ifndef G2C_RUN_CLI_MEASURE_H
#define G2C_RUN_CLI_MEASURE_H

#include "runtime-viewer/cli/command.h"

typedef enum Route {
    ROUTE_OURS,
    ROUTE_PORT,
    ROUTE_EXACT,
    ROUTE_FRAGMENT,
    ROUTE_COMPUTE,
    ROUTE_COUNT
} Route;

extern const char *const route_names[ROUTE_COUNT];

typedef struct Timing {
    double seconds;   /* of all the passes of a frame; 0 if the route was not measured */
    double agreement; /* the share of its pixels that are close to ours */
    BlockShape block; /* of the Image pass */
    char device[256];
    char problem[256]; /* why a route that was wanted has no time */
} Timing;

typedef struct Measurement {
    Timing routes[ROUTE_COUNT];
    g2c_status status;               /* of our own route */
    unsigned registers, local_bytes; /* the most of any pass */
    double build_seconds;            /* from the file to compiled code */
    double empty_build_seconds;      /* of an empty kernel */
    double tabulating_seconds;       /* spent once, on the tables that last */
    size_t table_bytes;              /* of all tables */
} Measurement;

/* Processes may prepare their shaders together, but use the device only while they hold a lock on
 * the file `turn`. */
void measure(const Arguments *arguments, const char *path, const bool wanted[ROUTE_COUNT], int turn,
             Measurement *measurement);

#endif

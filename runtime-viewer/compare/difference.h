/* How far two RGBA8 pictures are from each other. */
#ifndef G2C_RUN_COMPARE_DIFFERENCE_H
#define G2C_RUN_COMPARE_DIFFERENCE_H

#include "runtime-viewer/base/pixels.h"

enum { DEFAULT_TOLERANCE = 8 };

/* A pixel's distance is the largest of its channels', in levels from 0 to 255. */
typedef struct Difference {
    double percent_off; /* the pixels whose distance is above the tolerance */
    double mean;
    unsigned largest;
} Difference;

/* Also draws a map: black where the pictures are equal, blue within the tolerance, and then from
 * red to white. The map may be one of the pictures. */
Difference difference_map(Pixels ours, Pixels theirs, Pixels map, unsigned width, unsigned height,
                          unsigned tolerance);

#endif

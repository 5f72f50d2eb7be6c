/* Counts cores. */
#include "support/threads.h"

#include <sched.h>
#include <unistd.h>

unsigned usable_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)CPU_COUNT(&cores);
}

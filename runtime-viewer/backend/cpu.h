/* The parts of the cpu back end. */
#ifndef G2C_RUN_BACKEND_CPU_H
#define G2C_RUN_BACKEND_CPU_H

#include "runtime-viewer/backend/native.h"

/* Under a host compiler, a kernel shades its target's region on the calling thread. One
 * without tables does not take them. */
typedef void HostKernel(const void *uniforms, const GlslTarget *target, const GlslTables *tables);

typedef struct CpuKernel {
    Kernel base;
    HostKernel *function;
    HostKernel *prepare, *tabulate; /* each may be NULL */
    GlslTables tables;
    size_t frame_bytes; /* that `tables` has room for */
    double pixels_shaded;
} CpuKernel;

/* A kernel's arguments for the first picture, and the bytes from each to the next picture's. */
typedef struct CpuLaunch {
    const char *uniforms;
    GlslTarget target;
    GlslTables tables;
    unsigned pictures;
    long long uniforms_stride, picture_stride, tables_stride;
} CpuLaunch;

/* ---- cpu_compile.c ---- */

Program *cpu_compile(Backend *backend, const g2c_result *const *shaders, size_t count,
                     Error *error);
void cpu_free_program(Backend *backend, Program *program);
HostKernel *cpu_find_kernel(const Program *program, const char *name, Error *error);

/* The value of a line of /proc/cpuinfo, or "". */
void cpu_property(const char *name, char *value, size_t capacity);

/* ---- cpu_threads.c ---- */

/* Shades the target's region on all cores, within the time-out. `quads`: it takes derivatives. */
bool cpu_run(const Backend *backend, HostKernel *kernel, bool quads, const CpuLaunch *launch,
             Error *error);

/* ---- cpu_tables.c ---- */

/* Fills the tables that the launch needs, and gives them to it. */
bool cpu_fill_tables(const Backend *backend, CpuKernel *kernel, CpuLaunch *launch, Error *error);

#endif

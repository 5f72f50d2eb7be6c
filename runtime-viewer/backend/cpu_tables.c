/* The tables of an optimised kernel. A large lasting one is filled only once the kernel has shaded
 * enough pixels to pay for that, so a single small picture does not wait for it. */
#include "runtime-viewer/backend/cpu.h"

#include <stdlib.h>
#include <sys/param.h>

enum { TABLE_ALIGNMENT = 128, ALWAYS_FILLED = 1 << 16 };

static bool fill(const Backend *backend, HostKernel *filler, const g2c_tables *about, void **memory,
                 const void *uniforms, const GlslTables *tables, Error *error) {
    if (!*memory &&
        !(*memory = aligned_alloc(TABLE_ALIGNMENT, roundup(about->bytes, TABLE_ALIGNMENT))))
        return fail(error, G2C_DEVICE_FAILED, "there is no memory for the shader's tables");
    GlslTarget threads = {.width = (int)MIN(about->entries, GLSL_FILL_BLOCK),
                          .height = (int)glsl_fill_shape(about->entries).grid[0]};
    return cpu_run(backend, filler, false, uniforms, &threads, tables, error);
}

bool cpu_fill_tables(const Backend *backend, CpuKernel *kernel, const void *uniforms,
                     const GlslTarget *target, Error *error) {
    const g2c_pass *pass = kernel->base.pass;
    GlslTables *tables = &kernel->tables;
    kernel->pixels_shaded += (double)target->width * target->height;
    if (kernel->tabulate && !tables->lasting &&
        kernel->pixels_shaded + ALWAYS_FILLED >= pass->lasting_tables.entries &&
        !fill(backend, kernel->tabulate, &pass->lasting_tables, &tables->lasting, uniforms, tables,
              error)) {
        free(tables->lasting);
        tables->lasting = NULL;
        return false;
    }
    return !kernel->prepare || fill(backend, kernel->prepare, &pass->frame_tables, &tables->frame,
                                    uniforms, tables, error);
}

/* The tables of an optimised kernel. A large lasting one is filled only once the kernel has shaded
 * enough pixels to pay for that, so a single small picture does not wait for it. */
#include "runtime-viewer/backend/cpu.h"

#include <stdlib.h>
#include <sys/param.h>

enum { ALWAYS_FILLED = 1 << 16 };

static bool allocate(void **memory, size_t size, Error *error) {
    free(*memory);
    return (*memory = aligned_alloc(TABLE_ALIGNMENT, roundup(size, TABLE_ALIGNMENT))) ||
           fail(error, G2C_DEVICE_FAILED, "there is no memory for the shader's tables");
}

static bool fill(const Backend *backend, HostKernel *filler, const g2c_tables *about,
                 CpuLaunch launch, Error *error) {
    launch.target = (GlslTarget){.width = (int)MIN(about->entries, GLSL_FILL_BLOCK),
                                 .height = (int)glsl_fill_shape(about->entries).grid[0]};
    launch.picture_stride = 0;
    return cpu_run(backend, filler, false, &launch, error);
}

static bool fill_lasting(const Backend *backend, CpuKernel *kernel, CpuLaunch launch,
                         Error *error) {
    const g2c_tables *about = &kernel->base.pass->lasting_tables;
    if (!allocate(&kernel->tables.lasting, about->bytes, error))
        return false;
    launch.tables = kernel->tables;
    launch.pictures = 1;
    if (fill(backend, kernel->tabulate, about, launch, error))
        return true;
    free(kernel->tables.lasting);
    kernel->tables.lasting = NULL;
    return false;
}

bool cpu_fill_tables(const Backend *backend, CpuKernel *kernel, CpuLaunch *launch, Error *error) {
    const g2c_pass *pass = kernel->base.pass;
    kernel->pixels_shaded +=
        (double)launch->target.width * launch->target.height * launch->pictures;
    if (kernel->tabulate && !kernel->tables.lasting &&
        kernel->pixels_shaded + ALWAYS_FILLED >= pass->lasting_tables.entries &&
        !fill_lasting(backend, kernel, *launch, error))
        return false;
    size_t bytes = (size_t)launch->tables_stride * launch->pictures;
    if (bytes > kernel->frame_bytes) {
        kernel->frame_bytes = 0;
        if (!allocate(&kernel->tables.frame, bytes, error))
            return false;
        kernel->frame_bytes = bytes;
    }
    launch->tables = (GlslTables){bytes ? kernel->tables.frame : NULL, kernel->tables.lasting};
    return !bytes || fill(backend, kernel->prepare, &pass->frame_tables, *launch, error);
}

/* The cpu back end: the emitted code, compiled for the host, on textures in host memory. */
#include "runtime-viewer/backend/cpu.h"

#include "runtime-viewer/base/system.h"
#include "support/threads.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Cpu {
    Backend base;
    size_t texture_bytes; /* the system promises more memory than it has, so we keep count */
} Cpu;

typedef struct CpuTexture {
    Texture base;
    size_t size;
    char *levels[MAX_LEVELS];     /* all in one block */
    char **addresses;             /* of the levels of each picture in turn */
    unsigned long long handles[]; /* where each picture's addresses start */
} CpuTexture;

static void close_cpu(Backend *backend) {
    free(backend);
}

static Kernel *load_kernel(Backend *backend, Program *program, const g2c_pass *pass,
                           BlockShape block, Error *error) {
    (void)backend, (void)block;
    CpuKernel found = {.base.pass = pass};
    const char *names[] = {pass->kernel, pass->frame_tables.kernel, pass->lasting_tables.kernel};
    HostKernel **functions[] = {&found.function, &found.prepare, &found.tabulate};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i] && !(*functions[i] = cpu_find_kernel(program, names[i], error)))
            return NULL;
    CpuKernel *kernel = new_zeroed(1, sizeof *kernel, error);
    if (kernel)
        *kernel = found;
    return (Kernel *)kernel;
}

static void free_kernel(Backend *backend, Kernel *kernel) {
    (void)backend;
    free(((CpuKernel *)kernel)->tables.frame);
    free(((CpuKernel *)kernel)->tables.lasting);
    free(kernel);
}

static Texels level_texels(const Texture *texture, unsigned level, unsigned picture) {
    char *first = ((const CpuTexture *)texture)->levels[level];
    return native_picture(native_level(&texture->info, level, first), picture);
}

static void list_addresses(CpuTexture *texture, unsigned pictures, unsigned levels) {
    texture->addresses = (char **)(void *)(texture->handles + pictures);
    for (unsigned picture = 0; picture < pictures; picture++) {
        char **own = texture->addresses + (size_t)picture * levels;
        texture->handles[picture] = (uintptr_t)own;
        for (unsigned level = 0; level < levels; level++)
            own[level] = level_texels(&texture->base, level, picture).data;
    }
}

static Texture *create_texture(Backend *backend, const TextureInfo *info, Error *error) {
    Cpu *cpu = (Cpu *)backend;
    unsigned count = texture_level_count(info), pictures = texture_pictures(info);
    size_t lists = pictures * (sizeof(unsigned long long) + count * sizeof(char *));
    CpuTexture *texture = new_zeroed(1, sizeof *texture + lists, error);
    if (!texture)
        return NULL;
    texture->base.info = *info;
    for (unsigned level = 0; level < count; level++)
        texture->size += texture_level_bytes(info, level);
    if (cpu->texture_bytes + texture->size < physical_memory() / 4 * 3)
        texture->levels[0] = new_zeroed(texture->size, 1, error);
    if (!texture->levels[0]) {
        free(texture);
        fail_texture_too_large(info, "memory", error);
        return NULL;
    }
    for (unsigned level = 1; level < count; level++)
        texture->levels[level] = texture->levels[level - 1] + texture_level_bytes(info, level - 1);
    list_addresses(texture, pictures, count);
    texture->base.host_texels = texture->levels[0];
    cpu->texture_bytes += texture->size;
    return &texture->base;
}

static void free_texture(Backend *backend, Texture *texture) {
    ((Cpu *)backend)->texture_bytes -= ((CpuTexture *)texture)->size;
    free(((CpuTexture *)texture)->levels[0]);
    free(texture);
}

/* The pixels of a picture's level 0, from the region's corner on. */
static Pixels texture_pixels(const Texture *texture, unsigned picture, unsigned slice,
                             Region region) {
    char *corner =
        texel_at(level_texels(texture, 0, picture), (int)region.x, (int)region.y, (int)slice);
    return pixels_bottom_first(corner, (g2c_format)texture->info.format, texture->info.width);
}

static bool upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                   Error *error) {
    (void)backend, (void)error;
    memcpy(level_texels(texture, level, 0).data, texels,
           texture_level_bytes(&texture->info, level));
    return true;
}

static void shrink(Texels to, Texels from) {
    for (int z = 0; z < to.depth; z++)
        for (int y = 0; y < to.height; y++)
            for (int x = 0; x < to.width; x++)
                texel_shrink(to, from, x, y, z);
}

static bool build_mipmaps(Backend *backend, Texture *texture, Error *error) {
    (void)backend, (void)error;
    for (unsigned picture = 0; picture < texture_pictures(&texture->info); picture++)
        for (unsigned level = 1; level < texture_level_count(&texture->info); level++)
            shrink(level_texels(texture, level, picture),
                   level_texels(texture, level - 1, picture));
    return true;
}

static bool fail_device_memory(Error *error) {
    return fail(error, G2C_BAD_USAGE, "the cpu back end cannot write to device memory");
}

static bool read_texture(Backend *backend, Texture *texture, unsigned slice, Region region,
                         Pixels to, bool opaque, Error *error) {
    (void)backend;
    if (to.on_device)
        return fail_device_memory(error);
    pixels_convert(to, texture_pixels(texture, 0, slice, region), region.width, region.height,
                   opaque);
    return true;
}

static bool copy(Backend *backend, Texture *to, Texture *from, Error *error) {
    (void)backend, (void)error;
    Region region = native_overlap(to, from);
    for (unsigned picture = 0; picture < texture_pictures(&to->info); picture++)
        pixels_convert(texture_pixels(to, picture, 0, region),
                       texture_pixels(from, picture, 0, region), region.width, region.height,
                       false);
    return true;
}

static const unsigned long long *texture_handles(Texture *texture, const GlslSampler *sampler,
                                                 Error *error) {
    (void)sampler, (void)error;
    return ((CpuTexture *)texture)->handles;
}

static bool run(Backend *backend, const Draw *draw, GlslTarget target, long long picture_stride,
                Error *error) {
    Spread spread;
    if (!native_spread(draw, texture_handles, &spread, error))
        return false;
    bool ok = !spread.column_count ||
              (spread.records = new_zeroed((size_t)spread.pictures, (size_t)spread.size, error));
    for (int picture = 0; spread.records && picture < spread.pictures; picture++)
        spread_picture(&spread, picture, 0, 1);
    CpuLaunch launch = {.uniforms = spread.records ? spread.records : spread.shared,
                        .target = target,
                        .pictures = (unsigned)spread.pictures,
                        .uniforms_stride = spread.records ? spread.size : 0,
                        .picture_stride = picture_stride,
                        .tables_stride = (long long)native_frame_tables(draw)};
    CpuKernel *kernel = (CpuKernel *)draw->kernel;
    unsigned repeats = draw->repeats ? draw->repeats : 1;
    double start = monotonic_seconds();
    for (unsigned i = 0; ok && i < repeats; i++)
        ok =
            cpu_fill_tables(backend, kernel, &launch, error) &&
            cpu_run(backend, kernel->function, kernel->base.pass->uses_derivatives, &launch, error);
    if (draw->seconds)
        *draw->seconds = (monotonic_seconds() - start) / repeats;
    free(spread.records);
    free(spread.shared);
    return ok;
}

/* Where a picture of the draw goes. */
static Pixels drawn_pixels(const Draw *draw, unsigned picture) {
    return draw->texture ? texture_pixels(draw->texture, picture, draw->slice, draw->region)
                         : draw->pixels;
}

/* A kernel stores either its first output or all of them. */
static bool draw_later_output(Backend *backend, const Draw *draw, Error *error) {
    unsigned width = draw->region.width, height = draw->region.height;
    unsigned pictures = draw->pictures ? draw->pictures : 1;
    g2c_format format = drawn_pixels(draw, 0).format;
    size_t size = pixel_size(format) * width * height, plane = size * pictures;
    char *planes = new_zeroed(draw->kernel->pass->output_count, plane, error);
    if (!planes)
        return false;
    Pixels kept = pixels_bottom_first(planes + draw->output * plane, format, width);
    GlslTarget target = native_target(draw, pixels_bottom_first(planes, format, width));
    target.output_stride = (long long)plane;
    for (unsigned i = 0; i < pictures; i++)
        pixels_convert(pixels_offset(kept, 0, i * height), drawn_pixels(draw, i), width, height,
                       false);
    bool ok = run(backend, draw, target, (long long)size, error);
    for (unsigned i = 0; i < pictures; i++)
        pixels_convert(drawn_pixels(draw, i), pixels_offset(kept, 0, i * height), width, height,
                       false);
    free(planes);
    return ok;
}

static bool draw_pass(Backend *backend, const Draw *draw, Error *error) {
    Pixels pixels = drawn_pixels(draw, 0);
    if (pixels.on_device)
        return fail_device_memory(error);
    if (draw->output > 0)
        return draw_later_output(backend, draw, error);
    long long stride = draw->texture  ? (char *)drawn_pixels(draw, 1).data - (char *)pixels.data
                       : draw->canvas ? draw->canvas->strides[AXIS_PICTURE]
                                      : 0;
    return run(backend, draw, native_target(draw, pixels), stride, error);
}

static bool finish(Backend *backend, Error *error) {
    (void)backend, (void)error;
    return true;
}

Backend *cpu_backend_open(int device, Error *error) {
    static const BackendOps ops = {
        .close = close_cpu,
        .compile = cpu_compile,
        .free_program = cpu_free_program,
        .load_kernel = load_kernel,
        .free_kernel = free_kernel,
        .create_texture = create_texture,
        .free_texture = free_texture,
        .upload = upload,
        .build_mipmaps = build_mipmaps,
        .copy = copy,
        .draw = draw_pass,
        .read = read_texture,
        .finish = finish,
    };
    (void)device;
    Cpu *cpu = new_zeroed(1, sizeof *cpu, error);
    if (!cpu)
        return NULL;
    cpu->base = (Backend){.ops = &ops, .name = "cpu"};
    char model[128];
    cpu_property("model name", model, sizeof model);
    snprintf(cpu->base.device_name, sizeof cpu->base.device_name, "%s, %u cores",
             *model ? model : "this processor", usable_cores());
    return &cpu->base;
}

/* Textures as CUDA arrays. A stack has an array for each picture. */
#include "runtime-viewer/backend/cuda.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct cudaChannelFormatDesc cuda_channel_format(TexelFormat format, int components) {
    int bits = (int)texel_size(format) * 2;
    bool whole = format == TEXEL_RGBA8 || texel_is_integer(format);
    return (struct cudaChannelFormatDesc){
        bits, components > 1 ? bits : 0, components > 2 ? bits : 0, components > 3 ? bits : 0,
        whole ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat};
}

static cudaError_t copy_box(const Cuda *cuda, cudaArray_t array, struct cudaPos corner, Texels box,
                            Direction direction) {
    struct cudaPitchedPtr linear = {box.data, box.pitch, box.width, box.height};
    struct cudaMemcpy3DParms copy = {.extent = {box.width, box.height, box.depth},
                                     .kind = cudaMemcpyDefault};
    if (direction == STORE) {
        copy.srcPtr = linear;
        copy.dstArray = array;
        copy.dstPos = corner;
    } else {
        copy.srcArray = array;
        copy.srcPos = corner;
        copy.dstPtr = linear;
    }
    return cudaMemcpy3DAsync(&copy, cuda->stream);
}

/* Up to `most` pictures from `first` on, as the slices of one block. */
static Texels some_pictures(const Texture *texture, Texels box, unsigned first, unsigned most) {
    box = native_picture(box, first);
    box.depth *= (int)MIN(most, texture_pictures(&texture->info) - first);
    return box;
}

static bool transfer_stack(CudaTexture *texture, unsigned level, struct cudaPos corner, Texels box,
                           Direction direction, Error *error) {
    unsigned pictures = texture->base.info.pictures;
    int left = (int)corner.x, bottom = (int)corner.y, stores = direction == STORE;
    bool ok = true;
    for (unsigned first = 0; ok && first < pictures; first += MOST_BLOCKS) {
        Texels part = some_pictures(&texture->base, box, first, MOST_BLOCKS);
        cudaSurfaceObject_t *surfaces =
            texture->surfaces_on_device + (size_t)level * pictures + first;
        ok = cuda_launch_helper(texture->cuda, "transfer", part,
                                (void *[]){&part, &surfaces, &left, &bottom, &stores}, error);
    }
    return ok;
}

/* Copies a box of each picture's level, whose corner is at `corner`, to or from packed memory. */
static bool transfer_box(CudaTexture *texture, unsigned level, struct cudaPos corner, Texels box,
                         Direction direction, Error *error) {
    if (texture->surfaces_on_device)
        return transfer_stack(texture, level, corner, box, direction, error);
    cudaError_t result = cudaSuccess;
    for (unsigned i = 0; result == cudaSuccess && i < texture_pictures(&texture->base.info); i++)
        result = copy_box(texture->cuda, texture->arrays[i].levels[level], corner,
                          native_picture(box, i), direction);
    return cuda_check(texture->cuda, result, "copying a texture", error);
}

bool cuda_transfer_level(Texture *texture, unsigned level, void *data, Direction direction,
                         Error *error) {
    return transfer_box((CudaTexture *)texture, level, (struct cudaPos){0, 0, 0},
                        native_level(&texture->info, level, data), direction, error);
}

static Texels region_texels(const Texture *texture, Region region, void *data) {
    TextureInfo info = texture_info_2d(texture->info.format, region.width, region.height);
    return native_level(&info, 0, data);
}

bool cuda_transfer(Texture *texture, unsigned slice, Region region, void *data, Direction direction,
                   Error *error) {
    return transfer_box((CudaTexture *)texture, 0, (struct cudaPos){region.x, region.y, slice},
                        region_texels(texture, region, data), direction, error);
}

static bool allocate_array(CudaTexture *texture, CudaArray *array, Error *error) {
    const TextureInfo *info = &texture->base.info;
    struct cudaChannelFormatDesc format = cuda_channel_format(info->format, 4);
    struct cudaExtent extent = {info->width, info->height, texture_is_flat(info) ? 0 : info->depth};
    unsigned flags = (texture_is_flat(info) ? cudaArraySurfaceLoadStore : 0) |
                     (info->shape == G2C_SHAPE_CUBE ? cudaArrayCubemap : 0) |
                     (info->layered ? cudaArrayLayered : 0);
    unsigned count = texture_level_count(info);
    cudaError_t result = cudaMallocMipmappedArray(&array->whole, &format, extent, count, flags);
    if (result == cudaErrorMemoryAllocation || result == cudaErrorInvalidValue)
        return fail_texture_too_large(info, "the GPU's memory", error);
    for (unsigned level = 0; result == cudaSuccess && level < count; level++)
        result = cudaGetMipmappedArrayLevel(&array->levels[level], array->whole, level);
    return cuda_check(texture->cuda, result, "making a texture", error);
}

static bool make_surfaces(CudaTexture *texture, Error *error) {
    Cuda *cuda = texture->cuda;
    size_t pictures = texture_pictures(&texture->base.info);
    size_t count = pictures * texture_level_count(&texture->base.info);
    if (!(texture->surfaces = new_zeroed(count, sizeof *texture->surfaces, error)))
        return false;
    for (size_t i = 0; i < count; i = ++texture->surface_count) {
        struct cudaResourceDesc resource = {.resType = cudaResourceTypeArray,
                                            .res.array.array =
                                                texture->arrays[i % pictures].levels[i / pictures]};
        if (!cuda_check(cuda, cudaCreateSurfaceObject(&texture->surfaces[i], &resource),
                        "making a texture", error))
            return false;
    }
    size_t size = count * sizeof *texture->surfaces;
    return pictures == 1 ||
           (cuda_check(cuda, cudaMalloc((void **)&texture->surfaces_on_device, size), "allocating",
                       error) &&
            cuda_staging.move(&cuda->base, texture->surfaces_on_device, texture->surfaces, size,
                              error));
}

bool cuda_clear(Backend *backend, Texture *texture, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    size_t size = texture_level_bytes(&texture->info, 0);
    void *zeros = cuda_enter(cuda, error) ? cuda_scratch(cuda, 0, size, error) : NULL;
    bool ok = zeros && cuda_check(cuda, cudaMemsetAsync(zeros, 0, size, cuda->stream),
                                  "clearing a texture", error);
    for (unsigned level = 0; ok && level < texture_level_count(&texture->info); level++)
        ok = cuda_transfer_level(texture, level, zeros, STORE, error);
    return ok;
}

Texture *cuda_create_texture(Backend *backend, const TextureInfo *info, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    unsigned pictures = texture_pictures(info);
    CudaTexture *texture =
        cuda_enter(cuda, error) && cuda_check_uncaptured(cuda, error)
            ? new_zeroed(1, sizeof *texture + pictures * sizeof(CudaArray), error)
            : NULL;
    if (!texture)
        return NULL;
    *texture = (CudaTexture){.base.info = *info, .cuda = cuda, .made_in_call = cuda->calls};
    bool ok = true;
    for (unsigned i = 0; ok && i < pictures; i++)
        ok = allocate_array(texture, &texture->arrays[i], error);
    if (ok && (!texture_is_flat(info) || make_surfaces(texture, error)) &&
        cuda_clear(backend, &texture->base, error))
        return &texture->base;
    cuda_free_texture(backend, &texture->base);
    return NULL;
}

static void destroy(void *thing) {
    CudaTexture *texture = thing;
    unsigned pictures = texture_pictures(&texture->base.info);
    for (size_t i = 0; i < GLSL_SAMPLING_COUNT; i++) {
        for (unsigned j = 0; texture->objects[i] && j < pictures && texture->objects[i][j]; j++)
            cudaDestroyTextureObject(texture->objects[i][j]);
        free(texture->objects[i]);
    }
    for (size_t i = 0; i < texture->surface_count; i++)
        cudaDestroySurfaceObject(texture->surfaces[i]);
    if (texture->surfaces_on_device)
        cudaFree(texture->surfaces_on_device);
    for (unsigned i = 0; !texture->viewed.data && i < pictures && texture->arrays[i].whole; i++)
        cudaFreeMipmappedArray(texture->arrays[i].whole);
    free(texture->surfaces);
    free(texture);
}

void cuda_free_texture(Backend *backend, Texture *texture) {
    cuda_release((Cuda *)backend, ((CudaTexture *)texture)->made_in_call, destroy, texture);
}

bool cuda_upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                 Error *error) {
    Cuda *cuda = (Cuda *)backend;
    return cuda_enter(cuda, error) && cuda_wait(cuda, error) &&
           cuda_transfer_level(texture, level, (void *)texels, STORE, error) &&
           cuda_wait(cuda, error);
}

/* Of one flat picture, whose first level is in `sides[0]`. */
static bool descend(Cuda *cuda, CudaTexture *texture, void *const sides[2], Error *error) {
    const TextureInfo *info = &texture->base.info;
    int levels = (int)texture_level_count(info), count = 1;
    bool ok = true;
    for (int level = 1; ok && level < levels; level += count) {
        Texels to = native_level(info, level, sides[level % 2]), grid = to;
        Texels from = native_level(info, level - 1, sides[(level - 1) % 2]);
        if (to.width * to.height <= GLSL_SMALL_LEVEL) {
            count = levels - level;
            grid.width = grid.height = 1;
        }
        LevelSurfaces surfaces = {{0}};
        memcpy(surfaces.of, texture->surfaces + level, count * sizeof *surfaces.of);
        ok = cuda_launch_helper(cuda, "descend", grid, (void *[]){&to, &from, &surfaces, &count},
                                error);
    }
    return ok;
}

/* Working in linear memory lets one kernel serve every shape and format. */
bool cuda_build_mipmaps(Backend *backend, Texture *texture, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    const TextureInfo *info = &texture->info;
    void *sides[2] = {NULL, NULL};
    bool ok = cuda_enter(cuda, error);
    for (unsigned i = 0; ok && i < 2; i++)
        ok = (sides[i] = cuda_scratch(cuda, i, texture_level_bytes(info, i), error)) != NULL;
    ok = ok && cuda_transfer_level(texture, 0, sides[0], FETCH, error);
    if (texture_is_flat(info) && texture_pictures(info) == 1)
        return ok && descend(cuda, (CudaTexture *)texture, sides, error);
    for (unsigned level = 1; ok && level < texture_level_count(info); level++) {
        Texels to = native_level(info, level, sides[level % 2]);
        Texels from = native_level(info, level - 1, sides[(level - 1) % 2]);
        /* The slices of a volume are mixed, so each picture has to go alone. */
        unsigned most = info->shape == G2C_SHAPE_3D ? 1 : MOST_BLOCKS / info->depth;
        for (unsigned first = 0; ok && first < texture_pictures(info); first += most)
            ok = cuda_shrink(cuda, some_pictures(texture, to, first, most),
                             some_pictures(texture, from, first, most), error);
        ok = ok && cuda_transfer_level(texture, level, to.data, STORE, error);
    }
    return ok;
}

/* Copies a region into the first scratch space, and returns that. */
static void *fetch(Cuda *cuda, Texture *texture, unsigned slice, Region region, Error *error) {
    size_t size = texel_size(texture->info.format) * region.width * region.height *
                  texture_pictures(&texture->info);
    void *data = cuda_enter(cuda, error) ? cuda_scratch(cuda, 0, size, error) : NULL;
    return data && cuda_transfer(texture, slice, region, data, FETCH, error) ? data : NULL;
}

bool cuda_copy(Backend *backend, Texture *to, Texture *from, Error *error) {
    Region region = native_overlap(to, from);
    void *data = fetch((Cuda *)backend, from, 0, region, error);
    return data && cuda_transfer(to, 0, region, data, STORE, error);
}

bool cuda_read(Backend *backend, Texture *texture, unsigned slice, Region region, Pixels to,
               bool opaque, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    void *data = fetch(cuda, texture, slice, region, error);
    if (!data)
        return false;
    Pixels converted = to;
    if (!to.on_device) {
        size_t size = pixel_size(to.format) * region.width * region.height;
        void *scratch = cuda_scratch(cuda, 1, size, error);
        if (!scratch)
            return false;
        converted = cuda_packed(scratch, to, region);
    }
    return cuda_convert(cuda, pixels_as_texels(converted, region.width, region.height),
                        region_texels(texture, region, data), opaque, error) &&
           (to.on_device || cuda_copy_pixels(cuda, to, converted, region, error));
}

/* Textures as CUDA arrays, with hardware texture objects. */
#include "runtime-viewer/backend/cuda.h"

#include <stdlib.h>

enum { SAMPLING_COUNT = 3 * 2 * 2 }; /* wraps, filters, and with or without mipmaps */

typedef struct CudaTexture {
    Texture base;
    Cuda *cuda;
    cudaMipmappedArray_t array;
    cudaArray_t levels[MAX_LEVELS];
    cudaSurfaceObject_t surface;
    cudaTextureObject_t objects[SAMPLING_COUNT]; /* made on demand */
} CudaTexture;

static bool is_flat(const TextureInfo *info) {
    return info->shape != G2C_SHAPE_3D && info->shape != G2C_SHAPE_CUBE && !info->layered;
}

static struct cudaChannelFormatDesc channel_format(TexelFormat format) {
    int bits = (int)texel_size(format) * 2;
    bool whole = format == TEXEL_RGBA8 || texel_is_integer(format);
    return (struct cudaChannelFormatDesc){
        bits, bits, bits, bits, whole ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat};
}

/* Copies a box of a level, whose corner is at `corner`, to or from packed memory. */
static bool transfer_box(CudaTexture *texture, unsigned level, struct cudaPos corner, Texels box,
                         Direction direction, Error *error) {
    struct cudaPitchedPtr linear = {box.data, box.pitch, box.width, box.height};
    struct cudaMemcpy3DParms copy = {.extent = {box.width, box.height, box.depth},
                                     .kind = cudaMemcpyDefault};
    if (direction == STORE) {
        copy.srcPtr = linear;
        copy.dstArray = texture->levels[level];
        copy.dstPos = corner;
    } else {
        copy.srcArray = texture->levels[level];
        copy.srcPos = corner;
        copy.dstPtr = linear;
    }
    Cuda *cuda = texture->cuda;
    return cuda_check(cuda, cudaMemcpy3DAsync(&copy, cuda->stream), "copying a texture", error);
}

static bool transfer_level(Texture *texture, unsigned level, void *data, Direction direction,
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

static bool allocate_array(CudaTexture *texture, Error *error) {
    const TextureInfo *info = &texture->base.info;
    struct cudaChannelFormatDesc format = channel_format(info->format);
    struct cudaExtent extent = {info->width, info->height, is_flat(info) ? 0 : info->depth};
    unsigned flags = (is_flat(info) ? cudaArraySurfaceLoadStore : 0) |
                     (info->shape == G2C_SHAPE_CUBE ? cudaArrayCubemap : 0) |
                     (info->layered ? cudaArrayLayered : 0);
    unsigned count = texture_level_count(info);
    cudaError_t result = cudaMallocMipmappedArray(&texture->array, &format, extent, count, flags);
    if (result == cudaErrorMemoryAllocation || result == cudaErrorInvalidValue)
        return fail_texture_too_large(info, "the GPU's memory", error);
    for (unsigned level = 0; result == cudaSuccess && level < count; level++)
        result = cudaGetMipmappedArrayLevel(&texture->levels[level], texture->array, level);
    if (result == cudaSuccess && is_flat(info)) {
        struct cudaResourceDesc resource = {.resType = cudaResourceTypeArray,
                                            .res.array.array = texture->levels[0]};
        result = cudaCreateSurfaceObject(&texture->surface, &resource);
    }
    return cuda_check(texture->cuda, result, "making a texture", error);
}

static bool clear(Cuda *cuda, Texture *texture, Error *error) {
    size_t size = texture_level_bytes(&texture->info, 0);
    void *zeros = cuda_scratch(cuda, 0, size, error);
    bool ok = zeros && cuda_check(cuda, cudaMemsetAsync(zeros, 0, size, cuda->stream),
                                  "clearing a texture", error);
    for (unsigned level = 0; ok && level < texture_level_count(&texture->info); level++)
        ok = transfer_level(texture, level, zeros, STORE, error);
    return ok;
}

Texture *cuda_create_texture(Backend *backend, const TextureInfo *info, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    CudaTexture *texture = cuda_enter(cuda, error) ? new_zeroed(1, sizeof *texture, error) : NULL;
    if (!texture)
        return NULL;
    texture->base.info = *info;
    texture->cuda = cuda;
    if (allocate_array(texture, error) && clear(cuda, &texture->base, error))
        return &texture->base;
    cuda_free_texture(backend, &texture->base);
    return NULL;
}

void cuda_free_texture(Backend *backend, Texture *texture) {
    CudaTexture *own = (CudaTexture *)texture;
    if (cuda_can_free((Cuda *)backend)) {
        for (size_t i = 0; i < SAMPLING_COUNT; i++)
            if (own->objects[i])
                cudaDestroyTextureObject(own->objects[i]);
        if (own->surface)
            cudaDestroySurfaceObject(own->surface);
        if (own->array)
            cudaFreeMipmappedArray(own->array);
    }
    free(own);
}

bool cuda_upload(Backend *backend, Texture *texture, unsigned level, const void *texels,
                 Error *error) {
    Cuda *cuda = (Cuda *)backend;
    return cuda_enter(cuda, error) && cuda_wait(cuda, error) &&
           transfer_level(texture, level, (void *)texels, STORE, error) && cuda_wait(cuda, error);
}

/* Working in linear memory lets one kernel serve every shape and format. */
bool cuda_build_mipmaps(Backend *backend, Texture *texture, Error *error) {
    Cuda *cuda = (Cuda *)backend;
    const TextureInfo *info = &texture->info;
    void *sides[2] = {NULL, NULL};
    bool ok = cuda_enter(cuda, error);
    for (unsigned i = 0; ok && i < 2; i++)
        ok = (sides[i] = cuda_scratch(cuda, i, texture_level_bytes(info, i), error)) != NULL;
    ok = ok && transfer_level(texture, 0, sides[0], FETCH, error);
    for (unsigned level = 1; ok && level < texture_level_count(info); level++) {
        Texels to = native_level(info, level, sides[level % 2]);
        ok = cuda_shrink(cuda, to, native_level(info, level - 1, sides[(level - 1) % 2]), error) &&
             transfer_level(texture, level, to.data, STORE, error);
    }
    return ok;
}

/* Copies a region into the first scratch space, and returns that. */
static void *fetch(Cuda *cuda, Texture *texture, unsigned slice, Region region, Error *error) {
    size_t size = texel_size(texture->info.format) * region.width * region.height;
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

static enum cudaTextureFilterMode filter_mode(unsigned char filter) {
    return filter == GLSL_LINEAR ? cudaFilterModeLinear : cudaFilterModePoint;
}

unsigned long long cuda_texture_handle(Texture *texture, const GlslSampler *sampler, Error *error) {
    static const enum cudaTextureAddressMode modes[] = {[GLSL_REPEAT] = cudaAddressModeWrap,
                                                        [GLSL_CLAMP] = cudaAddressModeClamp,
                                                        [GLSL_MIRROR] = cudaAddressModeMirror};
    CudaTexture *own = (CudaTexture *)texture;
    cudaTextureObject_t *object =
        &own->objects[sampler->wrap * 4 + sampler->filter * 2 + (sampler->levels > 1)];
    if (*object)
        return *object;
    struct cudaResourceDesc resource = {.resType = cudaResourceTypeMipmappedArray,
                                        .res.mipmap.mipmap = own->array};
    enum cudaTextureAddressMode mode = modes[sampler->wrap];
    struct cudaTextureDesc description = {
        .addressMode = {mode, mode, mode},
        .filterMode = filter_mode(sampler->filter),
        .mipmapFilterMode = filter_mode(sampler->level_filter),
        .readMode =
            sampler->format == GLSL_RGBA8 ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .normalizedCoords = 1,
        .maxMipmapLevelClamp = (float)(sampler->levels - 1),
        .disableTrilinearOptimization = 1,
        .seamlessCubemap = texture->info.shape == G2C_SHAPE_CUBE && sampler->filter == GLSL_LINEAR,
    };
    cudaError_t result = cudaCreateTextureObject(object, &resource, &description, NULL);
    return cuda_check(own->cuda, result, "making a texture object", error) ? *object : 0;
}

cudaSurfaceObject_t cuda_surface(const Texture *texture) {
    return ((const CudaTexture *)texture)->surface;
}

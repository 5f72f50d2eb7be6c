/* Texture objects: over our own arrays, and over a caller's memory in place. */
#include "compat-header/host/reading.h"
#include "runtime-viewer/backend/cuda.h"

#include <stdint.h>
#include <stdlib.h>

/* Below this, copying a batch's picture takes less time than making a texture object for it. */
enum { LEAST_VIEWED_BYTES = 1 << 20 };

static struct cudaResourceDesc resource_of(const CudaTexture *texture, unsigned picture) {
    const Strided *viewed = &texture->viewed;
    if (!viewed->data)
        return (struct cudaResourceDesc){.resType = cudaResourceTypeMipmappedArray,
                                         .res.mipmap.mipmap = texture->arrays[picture].whole};
    return (struct cudaResourceDesc){
        .resType = cudaResourceTypePitch2D,
        .res.pitch2D = {
            viewed->data + picture * viewed->strides[AXIS_PICTURE],
            cuda_channel_format(texture->base.info.format, viewed->sizes[AXIS_COMPONENT]),
            texture->base.info.width, texture->base.info.height,
            (size_t)viewed->strides[AXIS_ROW]}};
}

const unsigned long long *cuda_texture_handles(Texture *texture, const GlslSampler *sampler,
                                               Error *error) {
    CudaTexture *own = (CudaTexture *)texture;
    unsigned count = texture_pictures(&texture->info);
    cudaTextureObject_t **objects = &own->objects[glsl_sampling_index(sampler)];
    if (!*objects && !(*objects = new_zeroed(count, sizeof **objects, error)))
        return NULL;
    if ((*objects)[count - 1])
        return *objects;
    struct cudaTextureDesc description = {0};
    glsl_describe_reading(&description, sampler, texture->info.shape == G2C_SHAPE_CUBE);
    cudaError_t result = cudaSuccess;
    for (unsigned i = 0; result == cudaSuccess && i < count; i++) {
        struct cudaResourceDesc resource = resource_of(own, i);
        if (!(*objects)[i])
            result = cudaCreateTextureObject(&(*objects)[i], &resource, &description, NULL);
    }
    return cuda_check(own->cuda, result, "making a texture object", error) ? *objects : NULL;
}

static bool hardware_samples(const DeviceInfo *device, const Strided *texels) {
    const int *sizes = texels->sizes;
    const long long *strides = texels->strides;
    long long size = number_size(texels->type), texel = size * sizes[AXIS_COMPONENT];
    return texels->on_device && texels->type <= NUMBER_FLOAT && sizes[AXIS_COMPONENT] != 3 &&
           (sizes[AXIS_COMPONENT] == 1 || strides[AXIS_COMPONENT] == size) &&
           strides[AXIS_COLUMN] == texel && strides[AXIS_ROW] >= texel * sizes[AXIS_COLUMN] &&
           strides[AXIS_ROW] % device->pitch_alignment == 0 &&
           strides[AXIS_ROW] <= device->longest_pitch &&
           ((uintptr_t)texels->data | (uintptr_t)strides[AXIS_PICTURE]) %
                   device->texture_alignment ==
               0;
}

/* Freeing waits for the device, so all views go at once, but for those of this call. */
static CudaTexture **free_place(Cuda *cuda) {
    CudaTexture **place = NULL;
    for (CudaTexture **view = cuda->views; view < cuda->views + VIEW_COUNT; view++)
        if (!*view)
            return view;
    for (CudaTexture **view = cuda->views; view < cuda->views + VIEW_COUNT; view++) {
        if ((*view)->viewed_in_call != cuda->calls) {
            cuda_free_texture(&cuda->base, &(*view)->base);
            *(place = view) = NULL;
        }
    }
    return place;
}

static CudaTexture *find_view(const Cuda *cuda, const Strided *texels) {
    for (CudaTexture *const *view = cuda->views; view < cuda->views + VIEW_COUNT; view++)
        if (*view && (*view)->viewed.data == texels->data &&
            strided_alike(&(*view)->viewed, texels))
            return *view;
    return NULL;
}

/* Allocators hand out the same few addresses again, so views are kept. */
Texture *cuda_view(Backend *backend, const TextureInfo *info, const Strided *texels) {
    Cuda *cuda = (Cuda *)backend;
    if (!hardware_samples(&cuda->info, texels) ||
        (info->pictures > 1 && strided_bytes(texels) / info->pictures < LEAST_VIEWED_BYTES))
        return NULL;
    CudaTexture *view = find_view(cuda, texels);
    if (!view) {
        CudaTexture **place = free_place(cuda);
        if (!place || !(view = *place = malloc(sizeof *view)))
            return NULL;
        *view =
            (CudaTexture){.base = {.info = *info, .lacks_alpha = texels->sizes[AXIS_COMPONENT] < 4},
                          .cuda = cuda,
                          .made_in_call = cuda->calls,
                          .viewed = *texels};
    }
    view->viewed_in_call = cuda->calls;
    return &view->base;
}

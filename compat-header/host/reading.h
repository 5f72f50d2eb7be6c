/* How the GPU is to read a sampler's texture. Plain C, after CUDA's runtime header. */
#ifndef GLSL_READING_H
#define GLSL_READING_H

#ifndef GLSL_PIPELINE_CUH
#include "compat-header/host/sampling.h"

#include <cuda_runtime_api.h>
#endif

/* `reading` starts zeroed. */
GLSL_HOST_FN void glsl_describe_reading(struct cudaTextureDesc *reading, const GlslSampler *sampler,
                                        int is_cube) {
    for (int axis = 0; axis < 3; axis++)
        reading->addressMode[axis] = sampler->wrap == GLSL_REPEAT   ? cudaAddressModeWrap
                                     : sampler->wrap == GLSL_MIRROR ? cudaAddressModeMirror
                                                                    : cudaAddressModeClamp;
    reading->filterMode =
        sampler->filter == GLSL_LINEAR ? cudaFilterModeLinear : cudaFilterModePoint;
    reading->mipmapFilterMode =
        sampler->level_filter == GLSL_LINEAR ? cudaFilterModeLinear : cudaFilterModePoint;
    reading->readMode =
        sampler->format == GLSL_RGBA8 ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    reading->normalizedCoords = 1;
    reading->maxMipmapLevelClamp = (float)(sampler->levels - 1);
    reading->disableTrilinearOptimization = 1;
    reading->seamlessCubemap = is_cube && sampler->filter == GLSL_LINEAR;
}

#endif

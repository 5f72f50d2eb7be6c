/* The two CUDA libraries that are loaded on first use: the driver, which a machine may lack, and
 * NVRTC, which is large. The driver loads and launches our code, since the runtime's calls for that
 * only came with CUDA 12.8. */
#ifndef G2C_RUN_BACKEND_CUDA_LIBRARIES_H
#define G2C_RUN_BACKEND_CUDA_LIBRARIES_H

#include "runtime-viewer/base/error.h"

#include <cuda.h>
#include <nvrtc.h>

#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuDeviceGet)                                                                                 \
    X(cuDevicePrimaryCtxRetain)                                                                    \
    X(cuCtxSetCurrent)                                                                             \
    X(cuCtxGetCurrent)                                                                             \
    X(cuModuleLoadData)                                                                            \
    X(cuModuleUnload)                                                                              \
    X(cuModuleGetFunction)                                                                         \
    X(cuFuncGetAttribute)                                                                          \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor)                                                 \
    X(cuStreamGetId)                                                                               \
    X(cuStreamIsCapturing)                                                                         \
    X(cuEventRecord)                                                                               \
    X(cuLaunchKernel)

#define NVRTC_FUNCTIONS(X)                                                                         \
    X(nvrtcVersion)                                                                                \
    X(nvrtcGetNumSupportedArchs)                                                                   \
    X(nvrtcGetSupportedArchs)                                                                      \
    X(nvrtcCreateProgram)                                                                          \
    X(nvrtcCompileProgram)                                                                         \
    X(nvrtcDestroyProgram)                                                                         \
    X(nvrtcGetProgramLogSize)                                                                      \
    X(nvrtcGetProgramLog)                                                                          \
    X(nvrtcGetCUBINSize)                                                                           \
    X(nvrtcGetCUBIN)                                                                               \
    X(nvrtcGetPTXSize)                                                                             \
    X(nvrtcGetPTX)                                                                                 \
    X(nvrtcGetErrorString)

#define DECLARE_FUNCTION(name) __typeof__(name) *(name);

typedef struct Driver {
    DRIVER_FUNCTIONS(DECLARE_FUNCTION)
} Driver;

typedef struct Nvrtc {
    NVRTC_FUNCTIONS(DECLARE_FUNCTION)
} Nvrtc;

/* Any thread may call these. They give NULL after an error. */
const Driver *load_driver(Error *error);
const Nvrtc *load_nvrtc(Error *error);

#endif

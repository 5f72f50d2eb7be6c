/* Shares an OpenGL buffer with CUDA. */
#include "runtime-viewer/view/screen.h"

#include "config.h"

#ifdef HAVE_CUDA

#include <cuda_gl_interop.h>

static bool succeeded(cudaError_t result, Error *error) {
    if (result == cudaSuccess)
        return true;
    (void)cudaGetLastError();
    return fail(error, G2C_DEVICE_FAILED, "CUDA cannot share the window's pixel buffer: %s (%s)",
                cudaGetErrorString(result), cudaGetErrorName(result));
}

void *interop_register(int device, GLuint buffer, Error *error) {
    /* Not WriteDiscard: a slow frame is shown part-way, and then goes on in the same pixels. */
    cudaGraphicsResource_t shared = NULL;
    if (succeeded(cudaSetDevice(device), error) &&
        succeeded(cudaGraphicsGLRegisterBuffer(&shared, buffer, cudaGraphicsRegisterFlagsNone),
                  error))
        return shared;
    return NULL;
}

void interop_unregister(void *shared) {
    cudaGraphicsUnregisterResource(shared);
}

void *interop_map(void *shared, Error *error) {
    void *data = NULL;
    size_t size = 0;
    if (succeeded(cudaGraphicsMapResources(1, &(cudaGraphicsResource_t){shared}, NULL), error) &&
        succeeded(cudaGraphicsResourceGetMappedPointer(&data, &size, shared), error))
        return data;
    return NULL;
}

bool interop_unmap(void *shared, Error *error) {
    return succeeded(cudaGraphicsUnmapResources(1, &(cudaGraphicsResource_t){shared}, NULL), error);
}

#else

/* Without a registered buffer, nothing calls the other three. */
void *interop_register(int device, GLuint buffer, Error *error) {
    (void)device, (void)buffer;
    fail(error, G2C_DEVICE_FAILED, "this build has no CUDA");
    return NULL;
}

void interop_unregister(void *shared) {
    (void)shared;
}

void *interop_map(void *shared, Error *error) {
    (void)shared, (void)error;
    return NULL;
}

bool interop_unmap(void *shared, Error *error) {
    (void)shared, (void)error;
    return false;
}

#endif

/* Calls whose stream is being captured. Their work only goes into a graph, which no event of ours
 * can enter or leave, and which may run at any later time. */
#include "runtime-viewer/backend/cuda.h"

#include <stdlib.h>

struct Keepsake {
    Release *release;
    void *thing;
    Keepsake *next;
};

void cuda_begin_call(Cuda *cuda) {
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    cuda->calls++;
    cuda->capturing = cuda->driver->cuStreamIsCapturing(cuda->stream, &status) == CUDA_SUCCESS &&
                      status != CU_STREAM_CAPTURE_STATUS_NONE;
    if (!cuda->capturing)
        return;
    cuda->last_capture = cuda->calls;
    /* A graph's arrays are new to us, so its textures and parcels are made during the capture. */
    cuda->capture_mode = cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&cuda->capture_mode);
}

void cuda_end_call(Cuda *cuda) {
    if (cuda->capturing)
        cudaThreadExchangeStreamCaptureMode(&cuda->capture_mode);
    cuda->capturing = false;
}

bool cuda_check_uncaptured(const Cuda *cuda, Error *error) {
    return !cuda->capturing ||
           fail(error, G2C_BAD_USAGE,
                "this call has to wait for the GPU, so it cannot be captured in a graph; make the "
                "same call once beforehand, and keep its textures and pixels on the device");
}

/* Without the memory for a note, the thing stays until the process ends. */
void cuda_release(Cuda *cuda, unsigned long long made_in_call, Release *release, void *thing) {
    if (!cuda->last_capture || made_in_call > cuda->last_capture) {
        if (cuda_can_free(cuda))
            release(thing);
        return;
    }
    Keepsake *keepsake = malloc(sizeof *keepsake);
    if (keepsake) {
        *keepsake = (Keepsake){release, thing, cuda->keepsakes};
        cuda->keepsakes = keepsake;
    }
}

void cuda_release_keepsakes(Cuda *cuda) {
    for (Keepsake *keepsake; (keepsake = cuda->keepsakes); free(keepsake)) {
        cuda->keepsakes = keepsake->next;
        keepsake->release(keepsake->thing);
    }
}

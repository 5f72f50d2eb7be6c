/* Stands in for the cuda back end in a build without the toolkit. */
#include "runtime-viewer/backend/backend.h"

int cuda_device_count(Error *error) {
    fail(error, G2C_DEVICE_FAILED,
         "this build has no cuda back end; install the CUDA toolkit and build again");
    return 0;
}

bool cuda_device_info(int device, DeviceInfo *info, Error *error) {
    (void)info;
    return device < cuda_device_count(error);
}

bool cuda_device_check(const DeviceInfo *info, Error *error) {
    (void)info;
    return cuda_device_count(error) > 0;
}

Backend *cuda_backend_open(int device, Error *error) {
    (void)device;
    cuda_device_count(error);
    return NULL;
}

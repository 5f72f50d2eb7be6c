/* glsl2cuda-run devices: lists what the back ends can run on. */
#include "runtime-viewer/cli/command.h"

#include <stdio.h>

static void list_gpus(void) {
    Error error;
    int count = cuda_device_count(&error);
    if (count == 0)
        printf("cuda    none: %s\n", error.text);
    for (int device = 0; device < count; device++) {
        DeviceInfo info;
        if (cuda_device_info(device, &info, &error) && cuda_device_check(&info, &error))
            printf("cuda %-2d %s, sm_%d, %d multiprocessors, %.1f GiB\n", device, info.name,
                   info.architecture, info.multiprocessors, (double)info.memory / (1 << 30));
        else
            printf("cuda %-2d none: %s\n", device, error.text);
    }
}

static void list_backend(const char *name) {
    Error error;
    Backend *backend = backend_open(&(g2c_run_options){.backend = name}, &error);
    printf("%-7s %s%s\n", name,
           backend ? "" : "none: ", backend ? backend->device_name : error.text);
    backend_close(backend);
}

static int run(const Arguments *arguments) {
    if (arguments->input_count)
        return report_usage("devices takes no files");
    list_gpus();
    list_backend("cpu");
    list_backend("gl");
    return STATUS_OK;
}

const Command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "List the GPUs, or say why there are none",
    .run = run,
};
